"""A level in which the drawing is a processor. It is judged by running programs on it, beside a model."""

from dataclasses import dataclass, replace
from typing import Any

from lifeedu.labs.assembly.operations import Operation
from lifeedu.labs.workshop.blocks import BLOCKS
from lifeedu.labs.workshop.drawing import Block, Drawing
from lifeedu.labs.workshop.processor import ProcessorTick, assemble, run
from lifeedu.labs.workshop.puzzle import Bits, Fault, LevelGoal, Puzzle, Trouble
from lifeedu.labs.workshop.wiring_puzzle import WiringPuzzle

LAMPS = "line", "acc", "show"
_WIDE_LAMPS = "line", "acc"
_TICKS_IN_THE_TABLE = 12
_TICKS_IN_A_TEST = 40
_TICKS_FOR_THE_JOB = 1000


def program_block(design: Drawing) -> Block | None:
    return next((block for block in design.pieces if BLOCKS[block.kind].is_program), None)


def with_program(design: Drawing, text: str) -> Drawing:
    blocks = (
        replace(block, setting=text) if BLOCKS[block.kind].is_program else block for block in design.pieces
    )
    return design.with_pieces(tuple(blocks))


def table_of(text: str, lamps: tuple[str, ...]) -> LevelGoal:
    """Make the table of a program's first ticks."""
    ticks = run(assemble(text), _TICKS_IN_THE_TABLE)
    wanted = tuple({lamp: getattr(tick, lamp) for lamp in lamps} for tick in ticks)
    wide = tuple(lamp for lamp in lamps if lamp in _WIDE_LAMPS)
    return LevelGoal((), lamps, tuple({} for _ in wanted), wanted, is_timed=True, wide=wide)


@dataclass(frozen=True)
class ProcessorPuzzle(WiringPuzzle):
    """Its table follows the pupil's own program. Each of `programs` is then put in that one's place."""

    programs: tuple[str, ...] = ()
    shows: tuple[int, ...] = ()  # If there are any, the pupil's own program must show these, and halt.

    def goal_for(self, design: Drawing) -> LevelGoal:
        block = program_block(design)
        return table_of(block.text, self.goal.outputs) if block and not block.error else self.goal

    def mistake(self, design: Drawing) -> Fault | None:
        if sum(BLOCKS[block.kind].is_program for block in design.pieces) != 1:
            return Fault(Trouble.UNFINISHED, "A processor needs exactly one Program block.")
        return super().mistake(design)

    def is_tested_by_logic(self, design: Drawing) -> bool:
        return True

    def _fault_in(self, design: Drawing, goal: LevelGoal, row: int, seen: Bits) -> Fault | None:
        fault = goal.fault_in(row, seen)
        if fault is None:
            return None
        ticks = list(run(assemble(_text_of(design)), row + 1))
        words = _in_words(ticks, fault.pin, seen)
        tested = {(word.operation, word.reads_memory) for text in self.programs for word in assemble(text)}
        blamed = _blamed(ticks, fault.pin)
        if blamed and (blamed.word.operation, blamed.word.reads_memory) not in tested:
            words += " This level does not need that instruction, so you can take it out."
        return fault._replace(words=words)

    def _hidden_fault(self, design: Drawing) -> Fault | None:
        faults = (self._fault_running(design, text) for text in self.programs)
        return next(filter(None, faults), None) or self._fault_in_the_job(design)

    def _fault_running(self, design: Drawing, text: str, most_ticks: int = _TICKS_IN_A_TEST) -> Fault | None:
        ticks = list(run(assemble(text), most_ticks))
        answers = self.logic(with_program(design, text)).network.run({} for _ in ticks)
        for count, (tick, seen) in enumerate(zip(ticks, map(self._lamps_in, answers), strict=True), 1):
            for lamp in (lamp for lamp in seen if seen[lamp] != getattr(tick, lamp)):
                before = [each.word.text for each in ticks[: count - 1]]
                ran = ", ".join(before if len(before) <= 4 else ["…", *before[-4:]])
                story = f"A test ran {ran}. " if before else f"A test began with {tick.word.text}. "
                return Fault(Trouble.WRONG_OUTPUT, story + _in_words(ticks[:count], lamp, seen), pin=lamp)
        return None

    def _fault_in_the_job(self, design: Drawing) -> Fault | None:
        block = program_block(design)
        if not (block and self.shows):
            return None
        ticks = list(run(assemble(block.text), _TICKS_FOR_THE_JOB))
        shown = tuple(tick.acc for tick in ticks if tick.show)
        if shown != self.shows:
            words = f"outputs {_listed(shown)}, and it should output {_listed(self.shows)}."
        elif ticks[-1].word.operation is not Operation.HLT:
            words = "outputs the right numbers, but it never gets to a HLT."
        else:
            return self._fault_running(design, block.text, _TICKS_FOR_THE_JOB)
        return Fault(Trouble.WRONG_OUTPUT, f"Your processor works! But your program {words}", at=block.at)


def is_a_working_processor(puzzle: Puzzle[Any], design: Any) -> bool:
    """Tell whether a design is a processor whose wiring passes, whatever job its own program does."""
    if not (isinstance(puzzle, ProcessorPuzzle) and puzzle.shows) or puzzle.mistake(design):
        return False
    return replace(puzzle, shows=(), programs=(*puzzle.programs, _text_of(design))).judge(design) is None


def _text_of(design: Drawing) -> str:
    block = program_block(design)
    assert block is not None
    return block.text


def _blamed(ticks: list[ProcessorTick], lamp: str) -> ProcessorTick | None:
    """Find the instruction that set a lamp in the last tick. A register shows the work of the one before."""
    if lamp == "show":
        return ticks[-1]
    return ticks[-2] if len(ticks) > 1 else None


def _in_words(ticks: list[ProcessorTick], lamp: str, seen: Bits) -> str:
    blamed = _blamed(ticks, lamp)
    when = f"{'During' if lamp == 'show' else 'After'} {blamed.word.text}" if blamed else "At the start"
    if blamed and lamp != "show" and blamed.word.operation in (Operation.ADD, Operation.SUB, Operation.BRZ):
        when += f" with acc = {blamed.acc}"
    return f"{when}, lamp “{lamp}” is {seen[lamp]}, and should be {getattr(ticks[-1], lamp)}."


def _listed(numbers: tuple[int, ...]) -> str:
    return ", ".join(map(str, numbers[:12])) + ("…" if numbers[12:] else "") or "nothing"
