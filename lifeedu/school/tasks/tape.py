"""Writing bits on a loop of gliders."""

from collections.abc import Iterator

from lifeedu.core.errors import LifeError
from lifeedu.labs.circuits.tape import tape
from lifeedu.school.judging.world import World, as_array, as_set
from lifeedu.school.scenes.boards import TapeBits
from lifeedu.school.tasks.base import Answer, Feedback
from lifeedu.school.tasks.open_ended import OpenEnded
from lifeedu.school.tasks.showing import Slip


def bits_on(world: World) -> str:
    """Read the tape as it starts, with a 1 for each slot that holds a glider."""
    return "".join(str(int(as_set(glider) <= world.alive)) for glider in tape().gliders)


class TapeAnswer(Answer):
    bits: TapeBits  # A digit for each slot.


class Write(OpenEnded[TapeAnswer, TapeBits]):
    """Fill the slots so that the reader reads `bits`."""

    NAME = "write"
    UNTOUCHED = "Click a slot to put a glider in it."
    NEEDS_CLICKS = True

    bits: TapeBits

    def blank(self, world: World) -> TapeAnswer:
        return TapeAnswer(bits=bits_on(world))

    def solution(self, world: World) -> TapeAnswer:
        return TapeAnswer(bits=self.bits)

    def answer_from(self, example: str, world: World) -> TapeAnswer:
        return TapeAnswer(bits=example)

    def built(self, answer: TapeAnswer, world: World) -> World:
        return world.holding(as_set(tape().holding(answer.bits)))

    def meaning(self) -> object:
        return self.bits

    def solution_in_words(self, world: World) -> str:
        return f"`{self.bits}`"

    def answer_in_words(self, answer: TapeAnswer) -> str:
        return answer.bits

    def usual_slips(self, world: World) -> Iterator[Slip]:
        for example, feedback in self.outcomes(self.fails, world):
            yield Slip(example, feedback.words)

    def judge(self, answer: TapeAnswer, world: World) -> Feedback:
        read = tape().read(as_array(self.built(answer, world).alive))
        if read == self.bits:
            return Feedback()
        says = f"The reader reads `{read}`."
        if read == self.bits[::-1]:
            words = f"{says} That is backwards: which slot reaches it first?"
            return self.miss("wrote it backwards", words, shows="misreads-tape")
        if read in self.bits + self.bits:  # Any turn of the loop is somewhere in two laps of it.
            words = f"{says} The order is right, but not the first slot."
            return self.miss("began at the wrong slot", words, shows="misreads-tape")
        return self.miss("wrote other bits", f"{says} It should read `{self.bits}`.")

    def validate_on(self, world: World) -> None:
        if not as_set(tape().snarks) <= world.alive:
            raise LifeError('this kind of step needs a tape, such as tape = "00000000"', place="board.tape")
