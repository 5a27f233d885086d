"""What came of marking: whose work is in doubt, and what to teach next."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lifeedu import system
from lifeedu.core.words import counted
from lifeedu.school.marking import report
from lifeedu.school.marking.answers import MarkedBoard
from lifeedu.school.marking.classes import NOBODY
from lifeedu.school.marking.papers import Marks, Paper
from lifeedu.school.marking.report import Held
from lifeedu.school.marking.results import result_paths
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import GAP, Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, SMALL, SUBHEADING
from lifeedu.ui.widgets import button, button_width, caption, list_row, write

_MOST_NOTES = 30
_BOARD = 190  # The side of the square that it is drawn in.
_BUTTON = 48
_LONGEST_QUESTION = 160  # Characters.
_LONGEST_NAME = 28  # On a button.
_GRID_LINE = 2
_WITH_GRID_FROM = 10  # The side of a cell.


class NextSteps(NamedTuple):
    """What a teacher can do about the results."""

    settle: Callable[[Paper, str | None], object]  # Say whose a paper is, or with None take that back.
    project: Callable[[Held], object]
    set_practice: Callable[[Held], object]


class Marked(Dialog):
    """A dialog with the results of one marking: whose work is in doubt, who sent nothing, and what to teach.

    It changes no marks itself. What the teacher decides goes to the functions in `NextSteps`.
    """

    def __init__(
        self,
        shell: Shell,
        marks: Marks,
        work_label: str,
        register: list[str],
        gradebook: Path,
        steps: NextSteps,
    ) -> None:
        self._shell = shell
        self._marks = marks
        self._work_label = work_label
        self._register = register
        self._gradebook = gradebook
        self._steps = steps
        self._held = [
            (held, held.example.drawn) for held in report.held_misconceptions(marks)[: report.LEADING]
        ]
        self._scroller = Scroller("marked")

    def show(self) -> None:
        self._shell.notices.clear_news()
        self._shell.show_dialog(self)

    def draw(self, ui: Ui, area: Area) -> None:
        marks = self._marks
        space = dialog_frame(self._shell, f"Marked {counted(len(marks.counted_papers), 'pupil')}", 1240, 1000)
        labels = "Open the gradebook", "Open the report", "Open pupils’ pages"
        places = space.bottom(ROW).columns(len(labels), 12)
        ui.canvas.text(f"Saved as {self._gradebook}", space.bottom(32), SMALL, ui.theme.muted, may_cut=True)
        with self._scroller.column(ui, space.rest) as column:
            if marks.is_unanswered:
                words = f"Nobody answered “{self._work_label}”. Is that the work that was set?"
                write(ui, column, words, CONTROL.bold, ui.theme.bad, gap=20)
            else:
                write(ui, column, f"Out of: {self._work_label}", SMALL, ui.theme.muted)
            self._draw_doubts(ui, column)
            if marks.missing:
                caption(ui, column, "No answers" if marks.is_live else "Nothing handed in")
                absent = (paper for paper in marks.papers if not paper.file)
                names = (paper.name + (" (but see the files)" if paper.notes[1:] else "") for paper in absent)
                write(ui, column, ";  ".join(names), CONTROL, ui.theme.bad, gap=20)
            self._draw_misconceptions(ui, column)
            self._draw_notes(ui, column)
        for label, path, place in zip(labels, result_paths(self._gradebook), places, strict=True):
            button(ui, place, label, partial(self._open, path), id=label)

    def _draw_doubts(self, ui: Ui, column: Space) -> None:
        """Draw each doubt. One that is settled keeps its place, so that no button moves under the pointer."""
        papers = (paper for paper in self._marks.papers if paper.candidates is not None or paper.is_settled)
        for number, paper in enumerate(sorted(papers, key=lambda paper: paper.file)):
            if paper.is_settled:
                self._draw_settled(ui, column, paper, number)
                continue
            write(ui, column, f"Whose is {paper.file}?", CONTROL.bold, ui.theme.second, gap=0)
            write(ui, column, _about(paper), SMALL, gap=4)
            choices: dict[str, Command] = {
                _shortened(name): partial(self._steps.settle, paper, name) for name in paper.candidates or ()
            }
            choices["Another pupil…" if choices else "Choose…"] = partial(self._choose_pupil, paper)
            row = Space(column.top(_BUTTON))
            for place, (label, choose) in enumerate(choices.items()):
                if button_width(ui, label) > row.rest.width:
                    row = Space(column.top(_BUTTON))
                button(ui, row.left, label, choose, id=f"doubt/{number}/{place}", once=True)
            column.top(GAP)

    def _draw_settled(self, ui: Ui, column: Space, paper: Paper, number: int) -> None:
        whose = f"{paper.name}’s" if paper.name in self._register else "by nobody in this class"
        write(ui, column, f"{paper.file} is {whose}", CONTROL.bold, ui.theme.good, gap=0)
        write(ui, column, "You said so, and lifeedu will remember it for this class.", SMALL, gap=4)
        undo = partial(self._steps.settle, paper, None)
        button(
            ui, Space(column.top(_BUTTON)).left, "Undo", undo, icon="undo", id=f"unsettle/{number}", once=True
        )
        column.top(GAP)

    def _draw_misconceptions(self, ui: Ui, column: Space) -> None:
        caption(
            ui, column, "What to teach next" if self._held else "No wrong answer points to a misconception"
        )
        pupils = counted(len(self._marks.counted_papers), "pupil")
        for number, (held, answer) in enumerate(self._held):
            top = column.rest.y
            words = Space(column.rest._replace(width=column.rest.width - _BOARD - 24))
            write(ui, words, held.misconception.name, SUBHEADING, gap=0)
            write(
                ui,
                words,
                f"{len(held.pupils)} of {pupils}. Teach it with {held.taught_in_words}",
                SMALL,
                ui.theme.muted,
                gap=4,
            )
            question = _shortened(" ".join(held.example.question.split()), _LONGEST_QUESTION)
            given = (
                f"“{_shortened(answer.given, _LONGEST_QUESTION)}”"
                if answer.right or not answer.board
                else "as drawn"
            )
            write(ui, words, question, SMALL, gap=0)
            write(ui, words, f"{counted(len(held.example.pupils), 'pupil')} answered {given}.", SMALL.bold)
            row = Space(words.top(_BUTTON))
            button(
                ui,
                row.left,
                "Project that step",
                partial(self._steps.project, held),
                icon="projector",
                id=f"project/{number}",
            )
            button(
                ui,
                row.left,
                "Set practice",
                partial(self._steps.set_practice, held),
                icon="dice",
                id=f"practice/{number}",
            )
            if answer.board:
                draw_marked_board(ui, Area(column.rest.right - _BOARD, top, _BOARD, _BOARD), answer.board)
            column.top(max(words.rest.y - top, _BOARD if answer.board else 0), gap=24)

    def _draw_notes(self, ui: Ui, column: Space) -> None:
        noted = [paper for paper in self._marks.noted_papers if paper.candidates is None]
        if noted:
            kind = "pupil" if self._marks.is_live else "file"
            caption(ui, column, f"The gradebook has notes on {counted(len(noted), kind)}")
        for paper in noted[:_MOST_NOTES]:
            write(ui, column, f"{paper.source}: {'; '.join(paper.notes)}", SMALL)

    def _choose_pupil(self, paper: Paper) -> None:
        absent = [each.name for each in self._marks.papers if not each.file]
        names = list(dict.fromkeys([*absent, *self._register]))
        self._shell.show_dialog(_ChoosingPupil(self._shell, names, partial(self._steps.settle, paper), self))

    def _open(self, path: Path) -> None:
        if not system.current().open_elsewhere(path):
            self._shell.say(f"No program here opens it. It is saved as {path}.", is_error=True)
        else:
            self._shell.say(f"Opening {path}.")


class _ChoosingPupil(Dialog):
    """The whole register to choose from, with those who sent nothing first."""

    def __init__(
        self, shell: Shell, names: list[str], choose: Callable[[str], object], results: Marked
    ) -> None:
        self._shell = shell
        self._labels = {name: name for name in names} | {NOBODY: "Nobody in this class"}
        self._choose = choose
        self._results = results
        self._scroller = Scroller("register")

    def draw(self, ui: Ui, area: Area) -> None:
        space = dialog_frame(self._shell, "Whose is it?", 860, 900)
        footer = Space(space.bottom(ROW))
        with self._scroller.column(ui, space.rest) as column:
            for number, (name, label) in enumerate(self._labels.items()):
                icon = "person" if name else "close"
                list_row(
                    ui, column.top(ROW, gap=0), label, icon, partial(self._choose, name), f"whose/{number}"
                )
        button(ui, footer.left, "Back", self._results.show, icon="left", id="cancel")


def _about(paper: Paper) -> str:
    typed = paper.cover.name if paper.cover else ""
    return f"Handed in as “{typed}”: {'; '.join(paper.remarks)}"


def _shortened(text: str, most: int = _LONGEST_NAME) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def draw_marked_board(ui: Ui, area: Area, board: MarkedBoard) -> None:
    canvas, theme = ui.canvas, ui.theme
    width, height = board.size
    side = area.width / max(width, height)
    whole = area.middle(width * side, height * side)

    def place(cell: tuple[int, int]) -> Area:
        return Area(whole.x + cell[0] * side, whole.y + cell[1] * side, side, side)

    canvas.box(whole, theme.control, radius=0)
    if side >= _WITH_GRID_FROM:
        for x in range(width + 1):
            canvas.box(Area(whole.x + x * side, whole.y, _GRID_LINE, whole.height), theme.line, radius=0)
        for y in range(height + 1):
            canvas.box(Area(whole.x, whole.y + y * side, whole.width, _GRID_LINE), theme.line, radius=0)
    for cell in board.alive:
        canvas.box(place(cell).inset(side * 0.07), board.colours.get(cell, theme.disabled), radius=side * 0.1)
    for cell in board.outlined:
        canvas.outline(place(cell), theme.accent, width=3, radius=0)
    for cell in board.chosen - board.wrong:
        canvas.dot(place(cell).centre, side * 0.26, theme.panel if cell in board.colours else theme.text)
    for cell in board.wrong:
        canvas.icon("close", place(cell), theme.bad, side)
    for cell in board.missed:
        canvas.dot(place(cell).centre, side * 0.32, theme.bad, stroke=3)
    for cell, letter in board.labels.items():
        canvas.text(letter, place(cell).middle(SMALL.line, SMALL.line), SMALL.bold, theme.text, "centre")
