"""The things that a pupil made in a lesson, as its ending shows them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lifeedu.core.words import counted
from lifeedu.life.pictures.look import Look
from lifeedu.school.course.lesson import Step
from lifeedu.school.progress.made import Made
from lifeedu.school.scenes.base import Annotations
from lifeedu.school.scenes.boards import LiveScene
from lifeedu.school.tasks.coding import CodeAnswer
from lifeedu.school.tasks.levels import DesignAnswer, Gliders, Level, Wiring
from lifeedu.school.tasks.logic import ExpressionAnswer
from lifeedu.school.tasks.making import Making, RuleAnswer
from lifeedu.school.tasks.programming import ProgramAnswer
from lifeedu.school.tasks.writing import WrittenAnswer
from lifeedu.screens.circuits.workshop.peg_editor import PegEditor
from lifeedu.screens.circuits.workshop.wiring_editor import WiringEditor
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.lesson.colour_blind import with_palette
from lifeedu.screens.learn.map.small_board import SmallBoard
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import SCROLL_BAR, Scroller
from lifeedu.ui.syntax import coloured
from lifeedu.ui.theme import CONTROL, READING, SMALL, TITLE, Style
from lifeedu.ui.type import Span

_LOWEST_CIRCUIT = 400  # With less, its labels would cover each other, so it scrolls.


class Showpiece(ABC):
    """One thing that a pupil made, drawn large. `noun` says what it is, as in “Your board”."""

    noun: str
    is_picture = True
    can_play = False

    def __init__(self, shell: Shell, made: Made) -> None:
        self._shell = shell
        self.made = made

    @property
    def score_in_words(self) -> str:
        step, score = self.made.step, self.made.score
        if score is None:
            return self.made.answer.rule if isinstance(self.made.answer, RuleAnswer) else ""
        if isinstance(step.task, Level):
            return step.task.in_words(score)
        return counted(score, step.challenge.counts) if step.challenge else ""

    def tick(self, seconds: float) -> bool:
        return False

    @abstractmethod
    def draw(self, ui: Ui, area: Area) -> None: ...

    def close(self) -> None:  # noqa: B027
        """Release what it holds."""


class BoardShowpiece(Showpiece):
    """A board, or a rule on one. It plays for as long as its step ran it."""

    def __init__(self, shell: Shell, made: Made) -> None:
        super().__init__(shell, made)
        scene = made.step.scene
        self.noun = "rule" if isinstance(made.answer, RuleAnswer) else "board"
        self.board = SmallBoard(made.world.pattern, scene.run if isinstance(scene, LiveScene) else 0)
        self.can_play = self.board.run > 0

    def tick(self, seconds: float) -> bool:
        return self.board.tick(seconds)

    def draw(self, ui: Ui, area: Area) -> None:
        space = Space(area)
        if self.can_play:
            words = f"Generation {self.board.generation:,}"
            ui.canvas.text(words, space.bottom(SMALL.line), SMALL, ui.theme.muted, "centre")
        self.board.draw(ui, space.rest, look_of(self.made.step, self._shell.look))

    def close(self) -> None:
        self.board.close()


class CircuitShowpiece(Showpiece):
    noun = "circuit"

    def __init__(self, shell: Shell, made: Made, editor: PegEditor | WiringEditor) -> None:
        super().__init__(shell, made)
        self._editor = editor
        self._scroller = Scroller("made")

    def draw(self, ui: Ui, area: Area) -> None:
        with self._scroller.column(ui, area.inset(0, 4)) as column:
            self._editor.draw_for_print(ui, column.top(max(area.height - 8, _LOWEST_CIRCUIT)))


class TextShowpiece(Showpiece):
    """An expression, or some writing. It stands in the middle, or scrolls if it is long."""

    is_picture = False

    def __init__(self, shell: Shell, made: Made, noun: str, text: str, style: Style) -> None:
        super().__init__(shell, made)
        self.noun = noun
        self._text = text.strip("\n")
        self._style = style
        self._scroller = Scroller("made")

    def draw(self, ui: Ui, area: Area) -> None:
        ui.canvas.box(area, ui.theme.page)
        inside = area.inset(SCROLL_BAR + 4, 16)
        with self._scroller.column(ui, inside) as column:
            self._write(ui, column, inside.height)

    def _write(self, ui: Ui, column: Space, room: float) -> None:
        height = ui.canvas.height_of(self._text, self._style, column.rest.width)
        place = column.top(max(height, room)).middle(height=height)
        ui.canvas.paragraph(self._text, place, self._style, ui.theme.text, "centre")


class CodeShowpiece(TextShowpiece):
    """A program or some code, line by line. A line that is too long goes on below."""

    def _write(self, ui: Ui, column: Space, room: float) -> None:
        text, style = self._text.expandtabs(4), self._style
        lines: Sequence[Sequence[Span]] = [[Span(line)] for line in text.split("\n")]
        if isinstance(self.made.answer, CodeAnswer):
            lines = coloured(self.made.world.language, text, ui.theme)
        across = max(int(column.rest.width // ui.canvas.width_of("0", style)) - 1, 1)
        for spans in lines:
            for start in range(0, max(sum(len(span.text) for span in spans), 1), across):
                place = column.top(style.line, gap=0)
                if place.meets(ui.canvas.visible):
                    ui.canvas.spans(list(_part_of(spans, start, start + across)), place, style, ui.theme.text)


def _part_of(spans: Sequence[Span], start: int, end: int) -> Iterator[Span]:
    """Yield what lies between two letters of a line."""
    passed = 0
    for span in spans:
        if text := span.text[max(start - passed, 0) : max(end - passed, 0)]:
            yield span._replace(text=text)
        passed += len(span.text)


def showpiece_of(shell: Shell, made: Made) -> Showpiece | None:
    """Make the showpiece for a thing that was made. Some, such as a setting of switches, have none."""
    match made.step.task, made.answer:
        case Making(), _:
            return BoardShowpiece(shell, made)
        case Gliders() as level, DesignAnswer(design=design):
            return CircuitShowpiece(shell, made, PegEditor(shell, level.puzzle, design))
        case Wiring() as level, DesignAnswer(design=design):
            return CircuitShowpiece(shell, made, WiringEditor(shell, level.puzzle, design))
        case _, CodeAnswer(text=text):
            return CodeShowpiece(shell, made, "code", text, SMALL.mono)
        case _, ProgramAnswer(text=text):
            return CodeShowpiece(shell, made, "program", text, CONTROL.mono)
        case _, ExpressionAnswer(text=text):
            return TextShowpiece(shell, made, "expression", text, TITLE.mono)
        case _, WrittenAnswer(text=text):
            return TextShowpiece(shell, made, "writing", text, READING)
    return None


def look_of(step: Step, look: Look) -> Look:
    """Give the colours that the step used, since the first lessons come before the colours are taught."""
    palette = step.scene.palette if isinstance(step.scene, Annotations) else None
    return replace(with_palette(look, palette), grid=True) if palette else look
