"""The code lab in a lesson. Code from anywhere but the course runs only at the press of a Run button."""

from functools import partial

from lifeedu.core.rule import LifeLike
from lifeedu.labs.coding.exercises import STEP, Exercise
from lifeedu.labs.coding.language import Language
from lifeedu.school.scenes.code import CodeScene
from lifeedu.school.tasks.coding import Coding
from lifeedu.screens.code.duel_view import DuelView
from lifeedu.screens.code.lab import Lab
from lifeedu.screens.code.result import ResultPane, speed_in_words
from lifeedu.screens.code.source import RUN, START_AGAIN, changed_lines, draw_source
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands, action_button
from lifeedu.screens.learn.views.base import AnyView
from lifeedu.screens.panels.stage import Stage
from lifeedu.ui.area import GAP, Area, Space, Where
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, ROW
from lifeedu.ui.widgets import button

_SIDE_BY_SIDE = 1.5  # Width over height.
_SIDE_SHARE, _BELOW_SHARE = 0.36, 0.4
_BUTTONS_WIDTH = 3 * ROW + 2 * GAP
_HURRIED_SPEED = 60


class LessonCode(Stage):
    """The stage for Python or a shader: an editor, beside the board that the code steps or its report.

    Only code from the course itself may run unasked. If the step asks some other kind of question, the code
    cannot be edited until the answer is out.
    """

    def __init__(self, scene: CodeScene, task_view: AnyView) -> None:
        self._scene = scene
        self._task_view = task_view
        self._attempt = task_view.attempt
        world, task = scene.world, self._attempt.task
        self._is_task = task is not None and task.RUNS_CODE
        if isinstance(task, Coding):
            exercise = task.exercise(world)
        else:
            exercise = Exercise(STEP if scene.has_step else "", LifeLike.of(world.rule))
        self.lab = lab = Lab(task_view.shell, scene.LANGUAGE, world.code, exercise, world.pattern)
        lab.is_own_work = lab.stops_at_a_difference = False
        lab.player.speed = scene.speed
        lab.player.stop_at = scene.run or None
        self._boards = DuelView(lab)
        self._result = ResultPane(lab)
        self._may_run_unasked = self._attempt.step.origin is not None and not lab.why_off
        self._has_run_answer = False
        if scene.LANGUAGE is Language.GLSL:
            lab.editor.go_to_line(world.code.rstrip().count("\n") + 1)
        self._follow_attempt()
        if self._may_run_unasked and scene.LANGUAGE is Language.GLSL and not self._attempt.is_prediction:
            lab.run()
        elif self._may_run_unasked and not self._is_task:
            self.run_label = "Run"

    def commands(self) -> Commands:
        self._follow_attempt()
        editor, start = self.lab.editor, self._scene.world.code
        if editor.is_read_only:
            return {}
        run = self._task_view.press_check if self._is_answering else self.lab.run
        return {
            RUN: None if self.lab.why_off else run,
            actions.UNDO: editor.undo if editor.can_undo else None,
            actions.REDO: editor.redo if editor.can_redo else None,
            START_AGAIN: partial(editor.replace, start) if editor.text != editor.cleaned(start) else None,
            **self._boards.commands(),
        }

    def tick(self, seconds: float) -> bool:
        changed = self.lab.tick(seconds) | self._boards.tick(seconds)
        self._follow_attempt()
        return changed

    def draw(self, ui: Ui, area: Area) -> None:
        space = Space(area)
        commands = self.commands()
        if area.width > _SIDE_BY_SIDE * area.height:
            side = Space(space.right(area.width * _SIDE_SHARE))
            rows = [side.bottom(ROW), side.bottom(ROW)]
            upper, lower = Space(rows[1]), Space(rows[0])
            self._draw_buttons(ui, upper.left, lower.left, lower.right, commands)
        else:
            side = Space(space.bottom(area.height * _BELOW_SHARE))
            column = Space(side.right(_BUTTONS_WIDTH))
            editing, playing = Space(column.top(ROW)), Space(column.bottom(ROW))
            self._draw_buttons(ui, playing.left, editing.left, column.top(ROW), commands)
        self._draw_note(ui, space)
        is_shown = self._is_task and self._attempt.was_shown and not self._is_changed_since
        mended = changed_lines(self._scene.world.code, self.lab.editor.text) if is_shown else []
        draw_source(ui, space.rest, self.lab, mended)
        if self._shows_board:
            self._boards.draw_board(ui, side.rest, self._boards.own, is_bare=True)
        else:
            self._result.draw(ui, side.rest, has_words=self._has_news)

    def run(self) -> None:
        if self.run_label:
            self.lab.run()

    @property
    def running(self) -> bool:
        player = self.lab.player
        return bool(self.run_label) and (self.lab.is_checking or (player.playing and bool(player.stop_at)))

    @property
    def problem_to_show(self) -> Command | None:
        is_unseen = self.lab.report is None and not self.lab.is_checking
        return self.lab.run if self._is_answering and self._may_run_unasked and is_unseen else None

    def hurry(self) -> bool:
        if not self.running or self.lab.player.speed == _HURRIED_SPEED:
            return False
        self.lab.player.speed = _HURRIED_SPEED
        return True

    def close(self) -> None:
        self._boards.close()
        self.lab.close()

    @property
    def _is_answering(self) -> bool:
        return self._is_task and self._attempt.is_open

    @property
    def _is_changed_since(self) -> bool:
        """Whether the pupil has changed the code since the answer came out."""
        editor = self.lab.editor
        return (
            self._is_task
            and self._attempt.revealed
            and editor.text != editor.cleaned(self._attempt.answer.text)
        )

    @property
    def _has_news(self) -> bool:
        """Whether the last run found something that the lesson's panel does not say."""
        attempt, report = self._attempt, self.lab.report
        is_told = self._is_answering and bool(attempt.feedback or attempt.nudge) and not attempt.hint
        return report is not None and not is_told and (self._is_changed_since or not report.is_correct)

    @property
    def _shows_board(self) -> bool:
        """Whether the board is shown beside the editor. If not, the run's report is."""
        lab, report = self.lab, self.lab.report
        if lab.why_off or not lab.exercise.is_stepping:
            return False
        if report is None:
            return True
        if lab.language is Language.GLSL:
            return not (self._is_answering and self._attempt.feedback and report.example)
        return not (report.error or report.printed or (self._is_answering and report.example))

    def _follow_attempt(self) -> None:
        attempt = self._attempt
        self._task_view.follow_lab(self.lab)
        self.lab.editor.is_read_only = not (self._is_task or attempt.task is None or attempt.revealed)
        is_shown = self._is_task and attempt.was_shown and attempt.revealed
        if is_shown and self._may_run_unasked and not self._has_run_answer:
            self._has_run_answer = True
            self.lab.run()

    def _draw_note(self, ui: Ui, space: Space) -> None:
        """Write under the editor what is wrong, if the board is in the report's place, or else the speed."""
        lab, report = self.lab, self.lab.report
        words, colour = "", ui.theme.good
        if (report and report.error and self._shows_board and not self._attempt.nudge) or (
            self._is_changed_since and self._shows_board and lab.current_report and report and report.mistake
        ):
            words, colour = report.words, ui.theme.bad
        elif self._is_task and lab.language is Language.PYTHON and self._shows_board:
            words = speed_in_words(lab)
        if words:
            height = min(ui.canvas.height_of(words, CONTROL, space.rest.width), space.rest.height / 3)
            ui.canvas.paragraph(words, space.bottom(height), CONTROL, colour, may_cut=True)

    def _draw_buttons(
        self, ui: Ui, playing: Where, editing: Where, running: Where, commands: Commands
    ) -> None:
        if not commands:
            return
        for action in (actions.UNDO, actions.REDO, START_AGAIN):
            action_button(ui, editing, action, commands)
        if self._shows_board:
            action_button(ui, playing, actions.RESET, commands)
            icon = "pause" if self.lab.player.playing else "play"
            button(ui, playing, "", commands[actions.PLAY], icon=icon, tip=actions.PLAY.tip, id="Play")
            action_button(ui, playing, actions.STEP, commands)
        if not (self._is_answering or (self.run_label and not self._attempt.revealed)):
            action_button(ui, running, RUN, commands, labelled=True)
