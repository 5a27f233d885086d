"""A performance is a pupil's machine doing its job in gliders, a scene at a time, for a film."""

from collections.abc import Callable, Iterator, Mapping
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from lifeedu.core.box import Box
from lifeedu.core.errors import LifeError
from lifeedu.core.work import Work
from lifeedu.labs.assembly.operations import Operation
from lifeedu.labs.circuits.circuit import BEAT, Circuit
from lifeedu.labs.circuits.lapping import Lapping
from lifeedu.labs.circuits.machine import Machine
from lifeedu.labs.circuits.pulsed import PulsedMachine
from lifeedu.labs.circuits.streams import GLIDER_PERIOD, objects
from lifeedu.labs.computer.assembler import assemble
from lifeedu.labs.computer.running import Computer
from lifeedu.labs.workshop import processor
from lifeedu.labs.workshop.glider_puzzle import GliderPuzzle
from lifeedu.labs.workshop.processor_puzzle import LAMPS, program_block
from lifeedu.labs.workshop.puzzle import LevelGoal, spelt
from lifeedu.labs.workshop.widths import as_bits, as_numbers
from lifeedu.labs.workshop.wiring_puzzle import WiringPuzzle
from lifeedu.life.engines.hashlife.making import hashlife_is_compiled
from lifeedu.life.engines.spec import Role
from lifeedu.life.engines.table import engine_for
from lifeedu.life.simulation.board import Board
from lifeedu.school.progress.workshop import Stop
from lifeedu.school.tasks.program_puzzle import ProgramPuzzle
from lifeedu.school.tasks.programming import ProgramAnswer, listed
from lifeedu.screens.circuits.workshop.large_run import build
from lifeedu.screens.frame import hardware
from lifeedu.screens.frame.shell import Shell
from lifeedu.system.background import in_thread

_SCENES = 30
_MOST_TICKS, _MOST_INSTRUCTIONS = 12, 90
_MOST_PROCESSOR_TICKS, _OUTPUTS_LISTED = 64, 12
_TICK_TIME, _PROCESSOR_TICK_TIME, _SCENE_TIME = 350, 250, 90  # Milliseconds.
_SLICE = 0.03  # Seconds.
_STRIDE = 64  # Generations. HashLife is slow to take short steps.
_ROUND_THE_PARTS = 10  # Cells.
_MOST_COLLISIONS = 40
_GLIDER_CELLS = 5


class Performance(NamedTuple):
    """A machine that is ready to be filmed.

    `script` runs it. It yields None to pause, and at the end of each of about `scenes` scenes, words for what
    its cells show. `pace` is the milliseconds for which a scene is to stand.
    """

    board: Board
    circuit: Circuit
    box: Box  # On the board.
    script: Iterator[str | None]
    scenes: int
    pace: int = _SCENE_TIME
    shift: tuple[int, int] = (0, 0)  # From the circuit's coordinates to the board's.

    def busy_place(self) -> tuple[float, float]:
        """Find somewhere near the middle for a close-up: a crossing that has gliders, or else any glider."""
        engine = self.board.engine
        middle = np.add(self.box[:2], np.divide(self.box[2:], 2))
        marks = [each.box.moved(*self.shift) for each in self.circuit.landmarks if each.kind == "collision"]
        if self.circuit.room or not marks:
            gliders = (each for each in objects(engine.read(self.box).cells()) if len(each) == _GLIDER_CELLS)
            marks = list(map(Box.around, gliders)) or [self.box]
        nearest = sorted(marks, key=lambda box: float(np.hypot(*(box[:2] - middle))))[:_MOST_COLLISIONS]
        box = nearest[0]
        if not self.circuit.room:
            box = max(
                nearest, key=lambda box: min(len(engine.read(box.grown(16)).cells()), 5 * _GLIDER_CELLS)
            )
        return box.x + box.width / 2, box.y + box.height / 2


def rehearse(shell: Shell, stop: Stop, answer: Any) -> Work[Performance]:
    """Build the machine of an answer that passes. Close the performance's board when it is over."""
    level, engines = stop.level, shell.engines
    if not isinstance(level, ProgramPuzzle) and isinstance(puzzle := level.puzzle, GliderPuzzle):
        circuit = puzzle.circuit(answer.design)
        assert circuit and circuit.room
        length = max(circuit.room.height * GLIDER_PERIOD, puzzle.longest_flight(answer.design))
        return _of_one_row(circuit, engines.quick(circuit.topology), puzzle.goal, length)
    yield from engines.getting_ready(engine_for(Role.PLANE))
    if not hashlife_is_compiled():
        raise LifeError(hardware.no_machine())
    if isinstance(level, ProgramPuzzle):
        return (yield from in_thread(lambda: _of_a_program(level, answer)))
    wiring = level.puzzle
    assert isinstance(wiring, WiringPuzzle)
    goal = wiring.goal_for(answer.design)
    logic = wiring.logic(answer.design)
    if not logic.network.registers:
        gates = yield from in_thread(lambda: wiring.circuit(answer.design))
        assert gates
        return (yield from in_thread(lambda: _of_one_row(gates, engine_for(Role.PLANE), goal)))
    ticks = min(len(goal.settings), _MOST_TICKS)
    machine = yield from build(shell, logic, lambda tick: goal.settings[min(tick, ticks - 1)])
    if (block := program_block(answer.design)) and set(LAMPS) <= set(goal.outputs):
        return _of_a_processor(machine, block.text, goal)

    def script() -> Iterator[str | None]:
        for tick in range(ticks):
            yield from _one_lap(machine)
            yield f"Tick {tick + 1}:  {_lamps_in_words(machine.answers[-1], goal)}"

    return Performance(machine.board, machine.circuit, machine.circuit.box, script(), ticks, _TICK_TIME)


def _of_one_row(circuit: Circuit, engine: str, goal: LevelGoal, length: int = 0) -> Performance:
    """Run the row of the table that has most to see, from bare guns until its lamps have settled."""
    rows = zip(goal.settings, goal.wanted, strict=True)
    setting, _ = max(rows, key=lambda row: (sum(row[1].values()), sum(row[0].values())))
    machine = Machine(circuit, engine, as_bits(setting, goal.wide))
    stride = ceil(max(length, machine.ready_at) / _SCENES)
    stride += -stride % _STRIDE if stride > _STRIDE else 0
    switches = spelt(setting)

    def script() -> Iterator[str | None]:
        for _ in range(_SCENES - 1):  # Reading the lamps takes short steps, so that is left to the end.
            for done in range(0, stride, machine.batch):
                machine.board.step(min(machine.batch, stride - done))
                yield None
            yield switches
        reading = max(probe.delay for probe in circuit.probes.values()) + 2 * BEAT
        yield from (None for _ in machine.advance(max(stride, reading)))
        yield "  →  ".join(filter(None, (switches, _lamps_in_words(machine.lamps(), goal))))

    box = machine.box
    if circuit.room:
        parts = np.concatenate([*circuit.bodies, *(probe.cells for probe in circuit.probes.values())])
        box = Box.around(parts).moved(*machine.shift).grown(_ROUND_THE_PARTS)
    return Performance(machine.board, circuit, box, script(), _SCENES, shift=machine.shift)


def _of_a_processor(machine: PulsedMachine, text: str, goal: LevelGoal) -> Performance:
    """Run the pupil's own processor to its HLT, or for a while, and list what its lamps have output."""
    words = processor.assemble(text)
    halts = {place for place, word in enumerate(words) if word.operation is Operation.HLT}
    lines = [tick.line for tick in processor.run(words, _MOST_PROCESSOR_TICKS)]
    ticks = next((count for count, line in enumerate(lines, 1) if line in halts), len(lines))

    def script() -> Iterator[str | None]:
        outputs: list[str] = []
        for tick in range(1, ticks + 1):
            yield from _one_lap(machine)
            lamps = as_numbers(machine.answers[-1], goal.outputs, goal.wide)
            outputs += [str(lamps["acc"])] * lamps["show"]
            latest = ["…"] * (len(outputs) > _OUTPUTS_LISTED) + outputs[-_OUTPUTS_LISTED:]
            end = "  (halted)" if lamps["line"] in halts else ""
            yield f"Tick {tick}.  Output: {' '.join(latest) or 'none yet'}{end}"

    circuit = machine.circuit
    return Performance(machine.board, circuit, circuit.box, script(), ticks, _PROCESSOR_TICK_TIME)


def _of_a_program(puzzle: ProgramPuzzle, answer: ProgramAnswer) -> Performance:
    """Run the shortest of the puzzle's examples, or the start of it. A hidden case stays hidden."""
    examples = zip(puzzle.cases[: puzzle.examples], puzzle.runs(answer), strict=False)
    case, run = min(examples, key=lambda example: (not example[0].output, example[1].instructions))
    computer = Computer(assemble(answer.text))
    laps = min(run.instructions, _MOST_INSTRUCTIONS) + 1
    laps_a_scene = ceil(laps / _SCENES)
    next_number: Callable[[], int] = iter(case.given).__next__
    given = f"In: {listed(case.given)}  →  " if case.given else ""

    def script() -> Iterator[str | None]:
        for lap in range(1, laps + 1):
            if computer.wants_input:
                computer.give(next_number())
            yield from _one_lap(computer)
            if lap % laps_a_scene == 0 or lap == laps:
                shown = [listed(computer.output)] if computer.output or computer.is_halted else []
                yield f"{given}Out: {', '.join(shown if computer.is_halted else [*shown, '…'])}"

    scenes = ceil(laps / laps_a_scene)
    pace = min(_SCENES * _SCENE_TIME // scenes, _TICK_TIME)
    return Performance(computer.board, computer.circuit, computer.circuit.box, script(), scenes, pace)


def _one_lap(machine: Lapping) -> Iterator[None]:
    end = machine.end_of_lap
    while machine.generation < end:
        machine.run_towards(end, _SLICE)
        yield None


def _lamps_in_words(bits: Mapping[str, int], goal: LevelGoal) -> str:
    return spelt(as_numbers(bits, goal.outputs, goal.wide))
