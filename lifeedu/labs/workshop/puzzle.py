"""What the two kinds of level share: a table to meet, a design, and a trial of it in real cells."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from lifeedu.core.work import Work
from lifeedu.labs.circuits.circuit import Circuit
from lifeedu.labs.circuits.machine import Machine

Slot = tuple[int, int]  # A column and a row, where a piece can stand.
Bits = dict[str, int]
NOWHERE: Slot = (-1, -1)  # Where a piece is before it is first put down.


class Pieces(Protocol):
    """A design. Each of its pieces has a `kind`, and is `at` a slot."""

    @property
    def pieces(self) -> tuple[Any, ...]: ...

    def with_pieces(self, pieces: tuple[Any, ...]) -> Self: ...


Design = TypeVar("Design", bound=Pieces)


def spelt(bits: Mapping[str, int]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in bits.items())


@dataclass(frozen=True)
class LevelGoal:
    """The table that a design must meet: for each setting of the switches, the lamps that are wanted."""

    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    settings: tuple[Bits, ...]  # One for each row.
    wanted: tuple[Bits, ...]  # None at all in a sandbox.
    is_timed: bool = False  # The rows are ticks, one after another.
    wide: tuple[str, ...] = ()  # The switches and lamps whose values are numbers, from 0 to 15.

    def row_in_words(self, row: int) -> str:
        """Name a row as the start of a sentence, such as "With a = 0, b = 1, "."""
        if self.is_timed:
            return f"At tick {row + 1}, "
        return f"With {spelt(self.settings[row])}, " if self.inputs else ""

    def fault_in(self, row: int, seen: Bits) -> "Fault | None":
        """Describe the first lamp that is wrong in a row, if any is."""
        for name, value in self.wanted[row].items() if self.wanted else ():
            if seen[name] != value:
                words = f"lamp “{name}” is {seen[name]}, and should be {value}."
                return self.fault(Trouble.WRONG_OUTPUT, row, words, pin=name)
        return None

    def fault(
        self, trouble: "Trouble", row: int, words: str, at: Slot | None = None, pin: str = ""
    ) -> "Fault":
        words = self.row_in_words(row) + words
        return Fault(trouble, words[0].upper() + words[1:], row, at, pin)


class Trouble(IntEnum):
    """The kinds of fault, in the order in which a pupil should mend them."""

    UNFINISHED = auto()
    WRECKAGE = auto()
    NEVER_SETTLES = auto()
    WRONG_OUTPUT = auto()
    STRAY_GLIDERS = auto()

    @property
    def words(self) -> str:
        return self.name.lower().replace("_", " ")


class Fault(NamedTuple):
    trouble: Trouble
    words: str
    row: int | None = None
    at: Slot | None = None  # Where to point,
    pin: str = ""  # or at which pin or lamp.


@dataclass
class LevelTrial:
    """One test of a design in real cells. It fills with lamps and faults as the rows are run."""

    engine_for: Callable[[Circuit], str]
    machine: Machine | None = None  # The one that is running.
    seen: dict[int, Bits] = field(default_factory=dict)
    faults: dict[int, Fault] = field(default_factory=dict)
    hidden_fault: Fault | None = None  # Found by logic, in a case that is not one of the table's rows.
    is_by_logic: bool = False  # Gliders would have been too slow, so the rows were worked out by logic.

    @property
    def fault(self) -> Fault | None:
        return min(self.faults.values(), key=lambda fault: fault.trouble, default=self.hidden_fault)

    def start(self, circuit: Circuit, setting: Bits | None = None) -> Machine:
        self.close()
        self.machine = Machine(circuit, self.engine_for(circuit), setting)
        return self.machine

    def note(self, row: int, seen: Bits, fault: Fault | None) -> None:
        self.seen[row] = seen
        if fault:
            self.faults[row] = fault

    def close(self) -> None:
        if self.machine:
            self.machine.close()


@dataclass(frozen=True)
class Puzzle(ABC, Generic[Design]):
    """What every kind of level can do: check a pupil's design, build it in cells, and test it."""

    goal: LevelGoal
    size: Slot  # Columns and rows.
    tray: tuple[str, ...]  # The kinds of piece on offer.

    @property
    @abstractmethod
    def slots(self) -> list[Slot]:
        """Where a pupil's pieces may stand."""

    @abstractmethod
    def fits(self, design: Design) -> bool:
        """Whether the editor could have made this design. A file may have been changed by hand."""

    @abstractmethod
    def mistake(self, design: Design) -> Fault | None:
        """Say why a design cannot be tested yet, or return None if it can."""

    @abstractmethod
    def circuit(self, design: Design) -> Circuit | None:
        """Build a design in cells, or return None if too little of it is there."""

    @abstractmethod
    def test(self, design: Design, trial: LevelTrial) -> Work[None]:
        """Run every row of a design that has no `mistake`."""

    @abstractmethod
    def judge(self, design: Design) -> Fault | None:
        """Find the fault that `mistake` or `test` would, by the quickest way. None is a pass."""
