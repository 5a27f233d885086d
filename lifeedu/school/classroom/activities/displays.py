"""A display is a gallery's piece, unpacked, checked, and cut down to what is cheap to keep and to draw.

No display holds a name that a pupil gave to a board or a file. Code stays text.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from lifeedu.core.bitmap import Bitmap
from lifeedu.core.errors import LifeError
from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import LIFE, Model, Wolfram
from lifeedu.core.topology import PLANE, Topology
from lifeedu.core.words import counted
from lifeedu.labs.circuits import designs
from lifeedu.labs.circuits.expression import parse
from lifeedu.labs.circuits.logic import Network
from lifeedu.labs.experiments.chart import Chart, Dot, chart_of, dots_of, warning_for
from lifeedu.labs.workshop.drawing import Drawing
from lifeedu.labs.workshop.glider_puzzle import GliderPuzzle
from lifeedu.labs.workshop.pegboard import Layout
from lifeedu.labs.workshop.wiring_puzzle import WiringPuzzle
from lifeedu.life.library.catalogue import Arrangement
from lifeedu.school.classroom.activities.sending import Sent, SentChart
from lifeedu.school.marking.papers import Judged
from lifeedu.school.progress import workshop
from lifeedu.school.progress.rivals import rival_in
from lifeedu.school.scenes.boards import LiveScene
from lifeedu.school.tasks.coding import CodeAnswer
from lifeedu.school.tasks.levels import Level
from lifeedu.school.tasks.logic import Expression, ExpressionAnswer
from lifeedu.school.tasks.making import RuleAnswer
from lifeedu.school.tasks.program_puzzle import ProgramPuzzle
from lifeedu.school.tasks.programming import ProgramAnswer
from lifeedu.storage import links
from lifeedu.storage.shared_work import SharedBoard, SharedCircuit, SharedDrawing, SharedPass

_LARGEST_SIDE, _LARGEST_SIDE_WITH_STATES = 720, 256  # A board that runs has at most this square's area.
_SHORTEST_RUN, _LONGEST_RUN = 24, 240  # Generations, for a board that was sent in.
_SLOWEST, _USUAL_SPEED, _FASTEST = 4, 15, 30  # Generations a second.
_PEGBOARD_RUN, _PEGBOARD_SPEED = 900, 90
_MOST_LISTED = 250_000  # Live cells. A pattern with more is only described.
_OVERVIEW_SIDE = 200  # Cells.
_MOST_DOTS = 400
_MOST_GATES = 100
_MOST_LINES, _LONGEST_LINE = 200, 120
_TITLES = {"program": "A program", "python": "Python", "glsl": "A shader"}


@dataclass(frozen=True, eq=False, kw_only=True)
class Display:
    """What every display has. One of no special kind has nothing to show but these words."""

    title: str
    note: str = ""  # Such as a score, or a rule.
    for_explore: Callable[[], Arrangement] | None = None  # It gives the whole board, if there is one.


@dataclass(frozen=True, eq=False, kw_only=True)
class BoardDisplay(Display):
    """A board that plays `run` generations, over and over."""

    pattern: Pattern
    run: int = 0
    speed: float | None = None
    is_plain: bool = False  # Its cells' fates are not to be coloured.
    pegs: tuple[GliderPuzzle, Layout] | None = None  # The plan that it was built from, if it is a pegboard.


@dataclass(frozen=True, eq=False, kw_only=True)
class CircuitDisplay(Display):
    """Some gates, which run by logic alone. If the pupil drew them, there is the drawing too."""

    network: Network
    drawn: tuple[WiringPuzzle, Drawing] | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class DrawingDisplay(Display):
    """A drawing with wires that carry numbers. Its gates are too many to show, so it is shown as drawn."""

    puzzle: WiringPuzzle
    drawing: Drawing


@dataclass(frozen=True, eq=False, kw_only=True)
class ChartDisplay(Display):
    """A chart of the readings that a pupil sent. They are not worked out again, and its note says so."""

    chart: Chart
    dots: list[list[Dot]] = field(default_factory=list)


@dataclass(frozen=True, eq=False, kw_only=True)
class CodeDisplay(Display):
    """The first lines of some code, or of a program."""

    language: str
    lines: tuple[str, ...]


UNREADABLE = Display(title="Some work", note="This cannot be shown")


def safely(unpack: Callable[[], Display]) -> Display:
    try:
        return unpack()
    except Exception:  # Whatever a pupil has sent, the rest of the gallery must go on.
        return UNREADABLE


def display_of_answer(judged: Judged) -> Display:
    """Make the display of a right answer. Its score is the one that this app has worked out."""
    step, answer, task = judged.step, judged.answer, judged.step.task
    assert task and answer
    score = task.score(answer, judged.feedback)
    note = counted(score, step.challenge.counts) if score is not None and step.challenge else ""
    match task, answer:
        case Level() | ProgramPuzzle(), _:
            return _of_answer_to(step.title, task, answer)
        case Expression(inputs=inputs), ExpressionAnswer(text=text):
            return _of_network(step.title, parse(text, inputs, as_typed=True), note)
        case _, CodeAnswer(text=text):
            return _of_code(step.title, str(step.scene.world.language), text)
        case _, ProgramAnswer(text=text):
            return _of_code(step.title, "program", text)
    pattern = task.built(answer, step.scene.world).pattern
    if isinstance(answer, RuleAnswer):
        note = note or str(pattern.rule)
    view = pattern.topology.box if pattern.topology.bounded else pattern.box.grown(_SHORTEST_RUN)
    board = _of_board(step.title, lambda: Arrangement(pattern, view))
    if isinstance(board, BoardDisplay) and board.pattern.topology == pattern.topology:
        board = replace(board, run=step.scene.run if isinstance(step.scene, LiveScene) else 0, speed=None)
    return replace(board, note=note)


def display_of_sent(sent: Sent) -> Display:
    if sent.chart:
        return _of_chart(sent.chart)
    work = links.work_in(sent.link)
    if isinstance(work, SharedBoard):
        return _of_board("A board", lambda: _board_in(sent.link))
    if isinstance(work, SharedCircuit):
        return _of_circuit(work)
    if isinstance(work, SharedDrawing):
        stop = next(stop for stop in workshop.bench_stops() if stop.step.id == work.level)
        design = stop.level.read_answer({"design": work.design}, stop.step.scene.world).design
        return _of_design(stop.step.title, stop.level, design)
    if isinstance(work, SharedPass):
        rival = rival_in(work)
        return _of_answer_to(rival.stop.step.title, rival.stop.level, rival.answer)
    return _of_code(_TITLES[work.kind], work.kind, work.text)


def _board_in(link: str) -> Arrangement:
    work = links.work_in(link)
    assert isinstance(work, SharedBoard)
    board = work.arrangement()
    speed = min(max(board.speed or _USUAL_SPEED, _SLOWEST), _FASTEST)
    return Arrangement(replace(board.pattern, name="From the gallery", author=""), board.view, speed)


def _of_board(title: str, whole: Callable[[], Arrangement]) -> Display:
    """Show a board as it truly runs, if that is cheap. Otherwise show it still, or only describe it."""
    board = whole()
    pattern = board.pattern
    if pattern.population > _MOST_LISTED:
        return Display(title=title, note="Too large to show here", for_explore=whole)
    small, run = _cut_down(pattern)
    if small is None:
        note = "Too large to run here"
        return BoardDisplay(
            title=title, note=note, for_explore=whole, pattern=_overview(pattern), is_plain=True
        )
    note = f"From {counted(pattern.population)}" if pattern.rule == LIFE else pattern.rule.name
    small = replace(small, live=small.bitmap(small.box)) if small.population else small  # It is smaller.
    return BoardDisplay(title=title, note=note, for_explore=whole, pattern=small, run=run, speed=board.speed)


def _cut_down(pattern: Pattern) -> tuple[Pattern | None, int]:
    """Put a pattern on a board that is cheap to run, and say for how many generations that is true to it."""
    rule, own, box = pattern.rule, pattern.topology, pattern.box
    side = _LARGEST_SIDE if rule.states == 2 else _LARGEST_SIDE_WITH_STATES
    if own.bounded and own.box.area <= side**2 and max(own.box[2:]) <= 2 * _LARGEST_SIDE:
        return pattern, _LONGEST_RUN
    if isinstance(rule, Model | Wolfram) or not rule.keeps_space_empty:  # It matters where the edges are.
        return None, 0
    # Nothing moves faster than a cell in a generation, so until then no edge makes a difference.
    run = min((side - max(box[2:])) // 2, _LONGEST_RUN)
    if own != PLANE:
        edge = own.box
        run = min(run, box.x - edge.x, box.y - edge.y, edge.right - box.right, edge.bottom - box.bottom)
    if run < _SHORTEST_RUN:
        return None, 0
    return replace(pattern.centred(), topology=Topology(*box.grown(run)[2:])), run


def _overview(pattern: Pattern) -> Pattern:
    """Shrink a pattern, so that a cell is alive if any is in the block that it stands for."""
    box = pattern.box
    block = max(box[2:]) // _OVERVIEW_SIDE + 1
    grid = np.zeros((_OVERVIEW_SIDE, _OVERVIEW_SIDE), bool)
    xs, ys = ((pattern.cells - box[:2]) // block).T
    grid[xs, ys] = True
    board = Topology(_OVERVIEW_SIDE, _OVERVIEW_SIDE)
    return Pattern(Bitmap.from_cells(np.argwhere(grid) + board.box[:2], board.box), topology=board)


def _of_answer_to(title: str, level: Level[Any] | ProgramPuzzle, answer: Any) -> Display:
    if isinstance(level, Level):
        return _of_design(title, level, answer.design)
    scores = zip(level.score_kinds, level.scores(answer), strict=True)
    note = ", ".join(kind.in_words(score) for kind, score in scores)
    return replace(_of_code(title, "program", answer.text), note=note)


def _of_design(title: str, level: Level[Any], design: Any) -> Display:
    puzzle, note = level.puzzle, level.in_words(len(design.pieces))
    if isinstance(puzzle, WiringPuzzle):
        if puzzle.goal.wide or design.wide_pins:
            return DrawingDisplay(title=title, note=note, puzzle=puzzle, drawing=design)
        gates = _of_network(title, puzzle.logic(design).network, note)
        return replace(gates, drawn=(puzzle, design)) if isinstance(gates, CircuitDisplay) else gates
    assert isinstance(puzzle, GliderPuzzle)
    circuit = puzzle.circuit(design)
    board = circuit.topology
    parts = circuit.pattern(
        dict.fromkeys(puzzle.goal.inputs, 1)
    )  # With every switch on, there is most to see.
    pattern = replace(parts.moved(board.box.x - circuit.box.x, board.box.y - circuit.box.y), topology=board)
    return BoardDisplay(
        title=title,
        note=note,
        for_explore=lambda: Arrangement(pattern, board.box, _FASTEST),
        pattern=pattern,
        run=_PEGBOARD_RUN,
        speed=_PEGBOARD_SPEED,
        pegs=(puzzle, design),
        is_plain=True,
    )


def _of_circuit(work: SharedCircuit) -> Display:
    design = designs.named(work.text)
    if design is None:
        return _of_network("A circuit", parse(work.text, as_typed=not work.simplifies))
    ready_made = designs.build(work.text)
    if ready_made.memory:  # Its gliders remember, and its gates do not.
        return Display(title=design.title, note="A ready-made circuit")
    return _of_network(design.title, ready_made.network, "Ready-made")


def _of_network(title: str, network: Network, note: str = "") -> Display:
    gates = len(network.gates())
    if not network.outputs:
        return Display(title=title, note="No lamp is wired yet")
    if gates > _MOST_GATES:
        return Display(title=title, note="Too large to show here")
    return CircuitDisplay(title=title, note=note or counted(gates, "gate"), network=network)


def _of_chart(sent: SentChart) -> Display:
    results = sent.results()
    plans = [each.plan for each in results]
    if len({plan.varied for plan in plans}) > 1:
        raise LifeError("the chart’s lines vary different things")
    dots = dots_of(results, sent.measure)
    if not all(0 <= dot.y < 2**53 for own in dots for dot in own):
        raise LifeError("the chart has a reading that no run could give")
    chart = chart_of(plans, sent.measure, dots, warning=warning_for(results, sent.measure))
    kept = [own[: _MOST_DOTS // len(dots)] for own in dots]
    return ChartDisplay(title="A chart", note="The pupil’s own figures", chart=chart, dots=kept)


def _of_code(title: str, language: str, text: str) -> Display:
    lines = text.strip("\n").splitlines()
    shown = [_printable(line[:_LONGEST_LINE].expandtabs(4)[:_LONGEST_LINE]) for line in lines[:_MOST_LINES]]
    if len(lines) > _MOST_LINES:
        shown.append("…")
    return CodeDisplay(title=title, note=counted(len(lines), "line"), language=language, lines=tuple(shown))


def _printable(line: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in line)
