"""Writing bits on a loop of gliders."""

import re

from lifeedu.circuits.tape import BITS, tape
from lifeedu.core.errors import LifeError
from lifeedu.course.scene import Bits
from lifeedu.course.tasks import Answer, Feedback, Task
from lifeedu.course.world import World, as_array, as_set


def bits_on(world: World) -> str:
    """Which slots hold a glider at the start."""
    return "".join(str(int(as_set(glider) <= world.alive)) for glider in tape().gliders)


class Write(Task):
    """Fill the slots so that the reader reads `bits`. The answer's text has a digit for each slot."""

    bits: Bits

    @property
    def runs_when_wrong(self) -> bool:
        return True

    def blank(self, world: World) -> Answer:
        return Answer(text=bits_on(world))

    def model(self, world: World) -> Answer:
        return Answer(text=self.bits)

    def built(self, answer: Answer, world: World) -> World:
        if not re.fullmatch(f"[01]{{{BITS}}}", answer.text):
            raise LifeError(f"a tape holds {BITS} bits")
        return world.holding(as_set(tape().holding(answer.text)))

    def judge(self, answer: Answer, world: World) -> Feedback:
        read = tape().read(as_array(self.built(answer, world).alive))
        if read == self.bits:
            return Feedback()
        says = f"The reader reads `{read}`."
        if read == self.bits[::-1]:
            return Feedback("wrote it backwards", f"{says} That is backwards: which slot reaches it first?")
        if read in self.bits * 2:
            return Feedback("began at the wrong slot", f"{says} The order is right, but not the first slot.")
        return Feedback("wrote other bits", f"{says} It should read `{self.bits}`.")

    def suit(self, world: World) -> None:
        if not as_set(tape().snarks) <= world.alive:
            raise LifeError('board.tape: this kind of step needs a tape, such as tape = "00000000"')
