"""The two large machines, compiled and at rest. To write their files: python -m lifeedu.labs.computer.settled

Laying their millions of gliders takes several seconds, so it is done beforehand. A test checks the files.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lifeedu.core.files import bundled
from lifeedu.core.pattern import Pattern
from lifeedu.labs.circuits.circuit import Circuit
from lifeedu.labs.circuits.compiler import compile_network
from lifeedu.labs.circuits.logic import Network
from lifeedu.labs.circuits.resting import at_rest
from lifeedu.labs.computer.design import design
from lifeedu.labs.computer.life_in_life import life_in_life
from lifeedu.life.formats.reading import read_file
from lifeedu.life.formats.writing import write_file


@dataclass(frozen=True)
class Settled:
    """A large machine: its circuit, and the file of its cells at rest. Each is loaded when first needed."""

    name: str
    network: Callable[[], Network]

    @property
    def path(self) -> Path:
        return bundled("patterns") / "machines" / f"{self.name}.mc.gz"

    @cached_property
    def circuit(self) -> Circuit:
        return compile_network(self.network())

    @cached_property
    def pattern(self) -> Pattern:
        return read_file(self.path)


COMPUTER = Settled("computer", lambda: design().network)
LIFE_IN_LIFE = Settled("life-in-life", life_in_life)

if __name__ == "__main__":
    for machine in (COMPUTER, LIFE_IN_LIFE):
        write_file(at_rest(machine.circuit), machine.path)
