"""How the presenter's window is laid out: notes on the left, answers on the right, the clicker below."""

from functools import lru_cache
from typing import Any

from lifeedu.core.arrays import Pixels
from lifeedu.life.pictures.look import Look
from lifeedu.school.authoring.step_pictures import answer_picture
from lifeedu.school.course.lesson import Step
from lifeedu.school.printing import answer_key
from lifeedu.school.tasks.base import Task
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Action, Commands, action_button
from lifeedu.screens.learn.presenting.cues import Cues
from lifeedu.screens.panels.text import write_prose
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, DARK, ROW, SMALL, TITLE, Style
from lifeedu.ui.widgets import panel, progress_bar, write

LAYOUT = 1200, 860  # The least width and height that it is given, in layout units.
SCRIPT = Action("script", "Print a script", "save", "Save this lesson’s script, and open it")
_NOTES = Style(28)
_PICTURE = 240  # Its side.
_CLOCK_WIDTH = 250
_SECTION_GAP = 16


class PresenterPage:
    """The presenter's window for one step: its notes, its answer, and what the clicker does next.

    It only draws, from the `Cues` that it is given. Each step gets a new page, which starts at the top.
    """

    def __init__(self, ui: Ui, step: Step) -> None:
        self._ui = ui
        self.step = step
        self._answer = answer_key.answer(step)
        self._slips = answer_key.slips(step)
        self._notes_scroller = Scroller("notes")
        self._answers_scroller = Scroller("answers")

    def draw(self, area: Area, cues: Cues, commands: Commands) -> None:
        ui = self._ui
        space = Space(area, gap=12)
        self._heading(Space(space.top(92), gap=24), cues)
        row = Space(space.bottom(ROW))
        draw_clicker(ui, row, commands, cues.is_blank)
        action_button(ui, row.left, SCRIPT, commands, labelled=True)
        self._what_comes(panel(ui, space.bottom(100), padding=16).rest, cues)
        left, right = space.rest.columns(2, 12)
        with self._notes_scroller.column(ui, panel(ui, left).rest) as column:
            self._section(column, "Notes for this step", cues.notes, _NOTES)
            self._section(column, "The class reads", self.step.text)
            self._section(column, "Notes for the lesson", cues.lesson.notes)
        with self._answers_scroller.column(ui, panel(ui, right).rest) as column:
            self._answers(column, cues)

    def _heading(self, row: Space, cues: Cues) -> None:
        canvas, theme, lesson = self._ui.canvas, self._ui.theme, cues.lesson
        times = Space(row.right(_CLOCK_WIDTH), gap=2)
        minutes = lesson.cover.minutes
        is_late = cues.minutes_gone > minutes
        canvas.text(cues.clock, times.top(46), TITLE, theme.text, "right")
        gone = f"{cues.minutes_gone} of {minutes} min"
        canvas.text(gone, times.top(32), CONTROL, theme.bad if is_late else theme.text, "right")
        progress_bar(self._ui, times.top(8), cues.minutes_gone / minutes, theme.bad if is_late else None)
        place = f"Step {cues.index + 1} of {len(lesson.steps)} · {lesson.title}"
        canvas.text(place, row.top(34, gap=0), CONTROL, theme.muted, may_cut=True)
        canvas.text(self.step.title, row.rest, TITLE, theme.text, may_cut=True)

    def _answers(self, column: Space, cues: Cues) -> None:
        ui, step = self._ui, self.step
        if step.task is None:
            write(ui, column, "This step asks nothing.", CONTROL, ui.theme.muted, _SECTION_GAP)
        elif step.task.choices:
            self._choices(column, step.task, cues.hands)
        else:
            self._section(column, "The answer", self._answer, _NOTES)
        side = round(_PICTURE * ui.canvas.scale)
        if (pixels := _answer_picture(step, ui.theme is DARK, side)) is not None:
            height, width = (length / ui.canvas.scale for length in pixels.shape[:2])
            ui.canvas.image(pixels, column.top(height, _SECTION_GAP)._replace(width=width))
        self._section(column, "The class then reads", step.explanation)
        self._section(column, "Usual wrong answers", "\n\n".join(map(answer_key.in_one_line, self._slips)))
        self._section(column, "Hints", "\n\n".join(step.task.hints if step.task else ()))

    def _choices(self, column: Space, task: Task[Any], hands: tuple[str, ...]) -> None:
        ui, theme = self._ui, self._ui.theme
        heading = Space(column.top(SMALL.line))
        ui.canvas.text(f"Hands: {len(hands)}", heading.right(130), SMALL.bold, theme.accent, "right")
        ui.canvas.text("The choices: a digit counts a hand", heading.rest, SMALL.bold, theme.accent)
        for id, key in task.hand_keys.items():
            option = task.choices[id]
            style = _NOTES.bold
            colour = theme.good if option.right else theme.text
            line = Space(column.rest._replace(height=style.line))
            ui.canvas.text(str(hands.count(id)), line.right(56), style, theme.accent, "right")
            if option.right:
                ui.canvas.icon("tick", line.right(32), colour)
            words = key if key == option.words else f"{key}. {option.words}"
            place = column.top(ui.canvas.height_of(words, style, line.rest.width), gap=0)
            ui.canvas.paragraph(words, place._replace(width=line.rest.width), style, colour)
            write_prose(ui, column, option.reply, CONTROL, theme.muted)
            column.top(0)
        column.top(0)

    def _section(self, column: Space, heading: str, markdown: str, style: Style = CONTROL) -> None:
        if markdown.strip():
            write(self._ui, column, heading, SMALL.bold, self._ui.theme.accent, gap=4)
            write_prose(self._ui, column, markdown, style)
            column.top(0)

    def _what_comes(self, area: Area, cues: Cues) -> None:
        canvas = self._ui.canvas
        theme = self._ui.theme
        row = Space(area, gap=24)
        places = row.left(area.width * 0.6), row.rest
        parts = {"The next press": cues.next_press, "The next step": cues.coming_up}
        for place, (heading, words) in zip(map(Space, places), parts.items(), strict=True):
            canvas.text(heading, place.top(SMALL.line, gap=0), SMALL.bold, theme.accent)
            canvas.text(words, place.rest, _NOTES.bold, theme.text, may_cut=True)


def draw_clicker(ui: Ui, row: Space, commands: Commands, is_blank: bool) -> None:
    """Draw a clicker's three buttons at the two ends of a row."""
    action_button(ui, row.right(220), actions.NEXT, commands, labelled=True, kind="primary")
    action_button(ui, row.right(220), actions.PREVIOUS, commands, labelled=True)
    action_button(ui, row.left, actions.BLANK, commands, True, "chosen" if is_blank else "plain")


@lru_cache(maxsize=1)
def _answer_picture(step: Step, is_dark: bool, side: int) -> Pixels | None:
    return answer_picture(step, Look(dark=is_dark), side)
