"""One challenge on a page of its own, outside any lesson."""

from collections.abc import Callable

from lifeedu.school.progress.attempt import Attempt, Phase
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.lesson.division import Division
from lifeedu.screens.learn.lesson.panel import Panel
from lifeedu.screens.learn.lesson.turn import Turn
from lifeedu.storage.autosave import Autosave
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW
from lifeedu.ui.widgets import button, panel


class ChallengePage:
    """A challenge's stage and words, with Check and Hint. It never offers to show an answer."""

    def __init__(self, shell: Shell, attempt: Attempt) -> None:
        self.turn = Turn(shell, attempt)
        self.autosave = Autosave(lambda: attempt.has_unsaved_work, attempt.save_draft)
        self._panel = Panel(self.turn.view, lambda: None)
        self._division = Division(self.turn)

    def commands(self) -> Commands:
        view = self.turn.view
        check = view.press_check if self.turn.attempt.phase is Phase.OPEN else None
        return {actions.CHECK: check, **view.commands(), **self.turn.stage.commands()}

    def draw(self, ui: Ui, area: Area, heading: Callable[[Space], object] | None = None) -> None:
        """Draw the page. `heading` draws in a row above the stage."""
        turn = self.turn
        padding = 16 if ui.is_handheld else 24
        space = Space(area, gap=12)
        self._division.follow_turn(ui)

        def height_for(width: float) -> float:
            return self._panel.height_for(ui, width - 2 * padding) + 2 * padding + ROW + 12

        words, _ = self._division.cut_words(ui, space, height_for, is_projected=False)
        if heading:
            heading(Space(space.top(ROW, gap=4), gap=16))
        turn.stage.draw(ui, space.rest)
        inside = panel(ui, words, padding=padding)
        row = Space(inside.bottom(ROW, gap=12))
        self._panel.draw(ui, inside.rest)
        label, command = turn.view.check_label, self.commands()[actions.CHECK]
        if turn.is_playing_out:
            label, command = ("Hurry", turn.stage.hurry) if turn.stage.running else ("Checking…", None)
        button(ui, row.right(200), label, command, kind="primary", id="Lead", once=True)
        if turn.attempt.task and turn.attempt.task.hints:
            button(ui, row.left, "Hint", turn.attempt.give_hint, id="Hint", once=True)
