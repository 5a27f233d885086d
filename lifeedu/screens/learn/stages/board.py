"""A lesson's live board, with only the controls that the step asks for."""

from collections.abc import Iterator
from contextlib import contextmanager

from lifeedu.life.library.catalogue import Arrangement
from lifeedu.school.scenes.boards import LiveScene
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands, action_button
from lifeedu.screens.learn.live.before import Before, is_worth_comparing
from lifeedu.screens.learn.live.live_board import LiveBoard
from lifeedu.screens.learn.live.marks import BoardMarks
from lifeedu.screens.learn.stages.board_panels import PANELS, BoardPanels
from lifeedu.screens.learn.views.base import AnyView
from lifeedu.screens.panels.readings import counter, counters_in_a_row
from lifeedu.screens.panels.stage import Moment, Stage
from lifeedu.screens.panels.transport import (
    BAR,
    history_commands,
    player_commands,
    speed_slider,
    transport,
    zoom_commands,
)
from lifeedu.ui.area import GAP, Area, Space
from lifeedu.ui.display.tools import Pencil, Tool
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, ROW
from lifeedu.ui.widgets import button_width

_ACTIONS = {
    "play": (actions.PLAY, actions.RESET),
    "step": (actions.STEP, actions.STEP_BACK, actions.RESET),
    "slow": (actions.SLOW, actions.RESET),
    "go-to": (actions.RESET,),
    "speed": (actions.FASTER, actions.SLOWER),
}
_ON_THE_BAR = {"play", "step", "slow", "go-to"}
_FOR_LOOKING = {"legend", "plot", "peak"}
_SIDE_COLUMN = 200
_TITLES = 40  # Their height, above two boards.
_CELLS_SHARE = 0.87  # Of the height. The rest is for the counters and the buttons.
# The width that panels add to a stage's shape, as a share of its height. A legend can go below the cells.
_PANELS_SHAPE, _LEGEND_SHAPE = 0.75, 0.4
_COUNTERS = 36  # The height of their row.
_COUNTER_WIDTH = 250
_WIDTHS = {
    **dict.fromkeys((actions.RESET, actions.STEP_BACK, actions.STEP), BAR + GAP),
    actions.PLAY: 176,
    actions.GO_TO: 140,
}
_TASK_BUTTON = 200
_PHASES = 440  # The width of slow motion's three.
_SLIDER_WIDTHS = 190, 320


class BoardStage(Stage):
    """The stage for a lesson's board: the cells, their counters, and the controls that the step asks for.

    While a question is open, clicks on the board go to the task's view. While a guess is to be made, nothing
    can be played. A subclass that adds to the board overrides `draw_boards`.
    """

    def __init__(self, scene: LiveScene, task_view: AnyView, engine: str | None = None) -> None:
        self.shell = task_view.shell
        self.attempt = task_view.attempt
        self.task_view = task_view
        self.live = LiveBoard(self.shell, self.attempt, scene, engine)
        self._pencil = Pencil(self.live.board, self.live.player.interrupt)
        self._pencil.brush = scene.world.brush
        self.live.is_sandbox = lambda: "draw" in self.controls and self.tool() is self._pencil
        self._panels = BoardPanels(scene, self.live, task_view)
        self.before = Before(self.shell, self.live, scene) if is_worth_comparing(scene) else None
        self._has_run = False
        if scene.run:
            self.run_label = "Slow motion" if scene.slow else "Run"
            self.is_quick_to_replay = not scene.slow

    @property
    def controls(self) -> set[str]:
        """The names of the controls to offer now. Once the answer is out, a run can be replayed."""
        scene = self.live.scene
        if self.has_all_controls:
            return {*scene.controls, "play", "step", "speed", "draw"}
        if self.is_locked:
            return _FOR_LOOKING.intersection(scene.controls)
        if self.attempt.revealed and scene.run:
            return {*scene.controls, "play", "step"}
        return {*scene.controls}

    def commands(self) -> Commands:
        live, board = self.live, self.live.board
        is_changed = board.generation or board.timeline.history.can_undo
        every = {
            **player_commands(live.player),
            **history_commands(live.player, board),
            actions.PLAY: live.toggle_play,
            actions.SLOW: live.step_slowly,
            actions.RESET: live.rewind if is_changed else None,
        }
        shown = {action for control in self.controls for action in _ACTIONS.get(control, ())}
        is_free = not live.slow.running
        return {
            **{action: do if is_free else None for action, do in every.items() if action in shown},
            actions.FIT: live.follower.resume,
            **zoom_commands(live.view.camera),
        }

    def tick(self, seconds: float) -> bool:
        return self.live.tick(seconds)

    def draw(self, ui: Ui, area: Area) -> None:
        space = Space(area)
        self.live.follow_attempt()
        if self._has_two_boards and self._is_better_beside(area) and "speed" not in self.controls:
            self._draw_column(ui, Space(space.right(_SIDE_COLUMN)))
        else:
            self._draw_rows(ui, space)
        rest = self._panels.draw(ui, space.rest, self._panel_names, self._cells_shape)
        if self.before and self._shows_before:
            self.draw_boards(ui, self.before.draw_beside(ui, rest, self.task_view.draw_tally))
        else:
            self.draw_boards(ui, self.task_view.draw_beside(ui, rest, self.live))
        self._draw_fit(ui)

    @property
    def shape(self) -> float | None:
        cells = self._cells_shape * _CELLS_SHARE
        if panels := self._panel_names:  # Beside a panel, a tall board would be left a sliver.
            return max(cells, 1) + (_LEGEND_SHAPE if panels == {"legend"} else _PANELS_SHAPE)
        return cells

    @property
    def _panel_names(self) -> set[str]:
        """The controls to draw panels for.

        A legend's counts would be taken for the earlier board's. Before a guess, a plot has nothing to show.
        """
        names = self.controls & PANELS
        if self._is_trying_a_rule:
            names.discard("rule")
        elif self.task_view.rule_chooser():
            names.add("rule")
        if self._shows_before:
            names.discard("legend")
        if self.is_locked and self.moment is Moment.QUESTION:
            names.discard("plot")
        return names

    @property
    def _is_trying_a_rule(self) -> bool:
        """Whether a rule that is the answer is being run. Its name then stands in for its switches."""
        return self.moment is Moment.RUNNING and self.running and self.task_view.rule_chooser() is not None

    @property
    def _cells_shape(self) -> float:
        frame = self.live.framing()
        return frame.width / frame.height * (2 if self._has_two_boards else 1)

    @property
    def _shows_before(self) -> bool:
        """Whether the start stands beside the board. It does not where drawing could make it untrue.

        Nor does it take the place of a second board that holds what was answered in a poll.
        """
        is_second_taken = self.task_view.is_wide and bool(self.task_view.tally or self.attempt.has_missed)
        has_run = self.moment is Moment.ANSWER and self._has_run and not is_second_taken
        return self.before is not None and has_run and "draw" not in self.controls

    @property
    def _has_two_boards(self) -> bool:
        return self.live.scene.IS_WIDE or self.task_view.is_wide or self._shows_before

    @property
    def _counters_width(self) -> float:
        return _COUNTER_WIDTH * (1 if self._has_two_boards else 2)

    def draw_counters(self, ui: Ui, row: Area) -> None:
        if self._has_two_boards:  # A population would be taken for the wrong board's.
            counters_in_a_row(ui, row, {"Generation": self.live.board.generation})
        else:
            self.live.readings.counters_in_a_row(ui, row, self.live.board)

    def draw_boards(self, ui: Ui, area: Area) -> None:
        with self.showing(ui, area):
            pass

    def draw_bar(self, ui: Ui, bar: Space) -> None:
        commands = self.commands()
        slow = actions.SLOW
        transport(ui, bar, self.live.player, commands)
        if slow in commands:
            has_room = bar.rest.width > button_width(ui, slow.label, slow.icon)
            action_button(ui, bar.left, slow, commands, labelled=has_room)
        self.task_view.draw_button(ui, bar.left, self.live)
        narrowest, widest = _SLIDER_WIDTHS
        if "speed" in self.controls and bar.rest.width > narrowest:
            speed_slider(ui, bar.left(min(widest, bar.rest.width)), self.live.player)

    @contextmanager
    def showing(self, ui: Ui, area: Area) -> Iterator[BoardMarks]:
        with self.live.showing(ui, area, self.tool()) as marks:
            self.task_view.overlay(ui, marks, self.live)
            if not self._shows_before:
                self.task_view.draw_tally(ui, marks)
            self.live.annotate(marks)
            yield marks

    def tool(self) -> Tool | None:
        """Give the tool that clicks on the board go to.

        There is no free drawing while a question is open, since that would make its words untrue.
        """
        if self.attempt.task and not self.attempt.revealed and not self.has_all_controls:
            return self.task_view.tool(self.live) if self.attempt.is_open else None
        return self._pencil if "draw" in self.controls else None

    def run(self) -> None:
        if self.attempt.task or "draw" not in self.controls:
            self.live.rewind()
        self._has_run = True
        self.live.run(self.task_view.run_length(self.live.scene.run))

    @property
    def running(self) -> bool:
        return self.live.running

    @property
    def is_playing(self) -> bool:
        return self.running or self.live.player.playing

    def hurry(self) -> bool:
        return self.live.hurry()

    def arrangement(self) -> Arrangement:
        live = self.live
        return Arrangement(live.board.pattern(), live.view.camera.framing, live.scene.speed)

    def close(self) -> None:
        self.live.close()
        if self.before:
            self.before.close()

    def _is_better_beside(self, area: Area) -> bool:
        """Say whether two boards are larger with their buttons beside them than below them."""
        return (area.width - _SIDE_COLUMN) / self._cells_shape > area.height - _TITLES - BAR

    def _draw_column(self, ui: Ui, column: Space) -> None:
        """Draw the counter and the buttons in a column, where two boards need all the height."""
        live = self.live
        commands = self.commands()
        counter(ui, column.top(_COUNTERS), "Generation", live.board.generation)
        if live.slow.running:
            live.slow.draw(ui, column.top(3 * BAR))
            return
        for group in ((actions.PLAY,), (actions.RESET, actions.STEP_BACK), (actions.STEP,)):
            if shown := {action: commands[action] for action in group if action in commands}:
                transport(ui, Space(column.top(ROW)), live.player, shown)
        if actions.SLOW in commands:
            action_button(ui, column.top(ROW), actions.SLOW, commands)
        self.task_view.draw_button(ui, column.top(ROW), live)

    def _draw_rows(self, ui: Ui, space: Space) -> None:
        """Draw the buttons below the board, with the counters in the same row if there is room."""
        live = self.live
        buttons, counters = self._bar_width(ui), self._counters_width
        if buttons and buttons + counters > space.rest.width:
            counters = counters if self._has_two_boards else _COUNTER_WIDTH  # One above the other.
        if buttons + counters > space.rest.width:
            self.draw_counters(ui, space.top(_COUNTERS, gap=4))
            bar = Space(space.bottom(BAR)) if buttons else None
        else:
            bar = Space(space.bottom(BAR) if buttons else space.bottom(_COUNTERS, gap=2))
            self.draw_counters(ui, bar.right(counters, gap=0))
        if bar and buttons and live.slow.running:
            live.slow.draw(ui, bar.rest)
        elif bar and buttons:
            self.draw_bar(ui, bar)
        if bar and self._is_trying_a_rule:
            words = f"Rule {live.board.rule}"
            if ui.canvas.width_of(words, CONTROL.bold) + 2 * GAP < bar.rest.width:
                ui.canvas.text(words, bar.rest, CONTROL.bold, ui.theme.text, "centre")

    def _bar_width(self, ui: Ui) -> float:
        """Work out the least width that the bar needs, or give 0 if there is no bar.

        It counts buttons that drawing would bring, so that the board does not move under a pupil's hand.
        """
        commands, controls, task = self.commands(), self.controls, self.attempt.task
        has_run = self.live.scene.run or _ON_THE_BAR & controls
        widths: list[float] = [_WIDTHS[action] for action in commands if action in _WIDTHS]
        if actions.SLOW in commands:
            widths.append(button_width(ui, actions.SLOW.label, actions.SLOW.icon) + GAP)
        if has_run and task and task.HAS_MANY_SOLUTIONS and self.attempt.is_open:
            widths.append(_TASK_BUTTON)
        if "speed" in controls:
            widths.append(_SLIDER_WIDTHS[0] + GAP)
        return max(sum(widths) + 2 * GAP if widths else 0, _PHASES if self.live.slow.running else 0)

    def _draw_fit(self, ui: Ui) -> None:
        """Offer the way back, once the user has panned or zoomed. A phone has no key for it."""
        view, commands = self.live.view, self.commands()
        if not view.camera.is_framing and actions.FIT in commands:
            corner = Space(Space(view.area.inset(GAP)).bottom(ROW))
            action_button(ui, corner.right, actions.FIT, commands, labelled=True)
