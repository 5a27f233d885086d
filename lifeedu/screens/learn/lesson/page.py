"""How one step is laid out, at each of its moments: at a desk, on a projector, or as its board alone."""

from dataclasses import dataclass
from functools import partial

from lifeedu.school.course.lesson import Lesson, title_of
from lifeedu.school.scenes.base import TextScene
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import action_button
from lifeedu.screens.frame.app_commands import app_commands
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.settings_dialog import SETTINGS
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.lesson.division import Division
from lifeedu.screens.learn.lesson.dots import StepDots
from lifeedu.screens.learn.lesson.footer import StepFooter, Ways
from lifeedu.screens.learn.lesson.headline import draw_headline
from lifeedu.screens.learn.lesson.panel import Panel
from lifeedu.screens.learn.lesson.turn import Turn
from lifeedu.screens.panels.badges import draw_badge
from lifeedu.screens.panels.stage import Moment
from lifeedu.ui.area import Area, Space
from lifeedu.ui.notices import label_beside
from lifeedu.ui.theme import CONTROL, ROW
from lifeedu.ui.widgets import button, panel

_WIDEST_TEXT = 1200  # In a step that has no board.
_ROOM_FOR_LABELS = 1000  # On the heading's buttons.
_ROOM_FOR_TITLE = 160  # With less, the badge has the heading to itself.
_FOOTER = 500  # Its width, where it shares a row.
_RUNNING_FOOTER = 400
_HEADLINE = 48
_DOTS = 16
_LEAST_DOTS = 100  # Their width, on a projector.
_ROOM_FOR_COUNT = 400
_MARGIN = 16  # Beside projected words.
_TOOLS = (actions.NOTES, actions.WORDS, actions.BOARD_ONLY, actions.TO_EXPLORE)


@dataclass(frozen=True)
class StepPage:
    """The layout of one step: its stage, its words, a dot for each step, and the buttons.

    At the question, the words have a panel. While the board runs, they are one line, and the stage has the
    rest. At the answer, a projector shows only that line and the result.

    The player makes a new one each time it draws, so it keeps no state. `ways` says how to leave the step.
    """

    shell: Shell
    lesson: Lesson
    turn: Turn
    panel: Panel
    division: Division
    ways: Ways

    def draw(self, area: Area, trouble: str) -> None:
        """Draw the step. `trouble` is any mistake in the lesson's file, which is shown over the stage."""
        ui = self.shell.ui
        self.division.follow_turn(ui)
        if self.shell.projector.on and not ui.is_handheld:
            stage = self._projected(area)
        elif self.division.moment is Moment.RUNNING:
            stage = self._running_at_a_desk(area)
        else:
            stage = self._at_a_desk(area)
        if trouble:
            label_beside(ui, trouble, Space(stage).top(40), stage, CONTROL, fill=ui.theme.bad)

    def draw_board_only(self, area: Area) -> None:
        ui = self.shell.ui
        space = Space(area)
        side = Space(ui.side(space, ROW, ROW))
        cut = side.right if ui.is_upright else side.top
        self.division.follow_turn(ui)
        self._stage(space.rest)
        leave = self.ways.commands[actions.BOARD_ONLY]
        button(
            ui,
            cut(ROW),
            "",
            leave,
            icon="close",
            kind="quiet",
            id="show-text",
            tip="Bring the text back  (V)",
        )
        action_button(ui, cut(ROW), SETTINGS, app_commands(self.shell), kind="quiet")

    def _at_a_desk(self, area: Area) -> Area:
        """Draw the step for a pupil's own screen, and return the stage's area."""
        ui = self.shell.ui
        padding = 16 if ui.is_handheld else 24
        space = Space(area.middle(_WIDEST_TEXT) if self._is_text_alone else area, gap=16)

        def height_for(width: float) -> float:
            return (
                self.panel.height_for(ui, width - 2 * padding)
                + 2 * padding
                + ROW
                + 12
                + (2 * _DOTS if ui.is_upright else 0)
            )

        if self._is_text_alone:
            heading = Space(space.top(ROW), gap=4)
            side, is_below = space.rest, False
        else:
            side, is_below = self.division.cut_words(ui, space, height_for, is_projected=False)
            heading = Space(space.top(ROW, gap=0), gap=4)
        steering = self.ways.steering
        steering.draw_class_button(heading)
        self._tools(heading, labelled=heading.rest.width > _ROOM_FOR_LABELS and not steering.has_count)
        self._badge(heading)
        if steering.has_count:
            steering.draw_count(heading)
        elif heading.rest.width > _ROOM_FOR_TITLE:
            ui.canvas.text(title_of(self.lesson), heading.rest, CONTROL.bold, ui.theme.text, may_cut=True)
        self._stage(space.rest)
        inside = panel(ui, side, padding=padding)
        row = Space(inside.bottom(ROW, gap=12), gap=24)
        if is_below and not ui.is_upright:
            dots = row.left(row.rest.width - _FOOTER - 100).middle(height=_DOTS)
        else:
            dots = inside.top(_DOTS, gap=16 if ui.is_handheld else 12)
        self.panel.draw(ui, inside.rest)
        self._footer(row.rest)
        self._dots(dots)  # Last, so that the Tab key reaches the answer first.
        return space.rest

    def _running_at_a_desk(self, area: Area) -> Area:
        """Draw the stage over a strip that holds the question and the buttons, and return its area."""
        ui = self.shell.ui
        space = Space(area, gap=12)
        padding = 16 if ui.is_handheld else 8
        strip = space.bottom(_DOTS + ROW + 3 * padding + (2 * _HEADLINE if ui.is_upright else 0))
        self._stage(space.rest)
        inside = panel(ui, strip, padding=padding)
        dots = inside.top(_DOTS, gap=padding).inset(8, 0)
        row = Space(inside.bottom(ROW), gap=12)
        if not ui.is_upright:
            self.ways.steering.draw_class_button(row)
        self._way_to_the_map(row)
        footer = row.right(_RUNNING_FOOTER)
        draw_headline(ui, inside.rest if ui.is_upright else row.rest, self.turn, is_projected=False)
        self._footer(footer)
        self._dots(dots)
        return space.rest

    def _projected(self, area: Area) -> Area:
        """Draw the step for a projector, and return the stage's area.

        All the buttons share one row, to leave the rest to what is being taught.
        """
        ui, moment = self.shell.ui, self.division.moment
        space = Space(area, gap=8)
        row = Space(space.bottom(ROW), gap=4)
        is_brief = moment is Moment.ANSWER and not self._is_text_alone

        def height_for(width: float) -> float:
            return self.panel.height_for(ui, width - 2 * _MARGIN, is_brief)

        if is_brief or moment is Moment.RUNNING:
            draw_headline(ui, space.top(_HEADLINE), self.turn, is_projected=True)
        if self._is_text_alone:
            self.panel.draw(ui, space.rest.middle(_WIDEST_TEXT).inset(_MARGIN))
        elif moment is Moment.RUNNING:
            self._stage(space.rest)
        else:
            words, _ = self.division.cut_words(ui, space, height_for, is_projected=True)
            self._stage(space.rest)
            self.panel.draw(ui, words.inset(_MARGIN, 0), is_brief)
        self._projected_row(row)
        return space.rest

    def _projected_row(self, row: Space) -> None:
        """Draw a projector's buttons. A class's count takes the place of the dots, and of some tools."""
        ui, steering = self.shell.ui, self.ways.steering
        footer = StepFooter(self.shell, self.turn, self.panel, self.ways)
        footer.draw(row.right(footer.width, gap=16))
        commands = app_commands(self.shell)
        steering.draw_class_button(row)
        action_button(ui, row.left, actions.PROJECTOR, commands, kind="chosen")
        kept = _ROOM_FOR_COUNT if steering.has_count else _LEAST_DOTS
        tools = [action for action in _TOOLS if action in self.ways.commands]
        spare = int((row.rest.width - kept) // (ROW + 4))  # How many more buttons there is room for.
        if spare > len(tools) + 1:
            action_button(ui, row.left, SETTINGS, commands, kind="quiet")
        if spare > 0:
            self._way_to_the_map(row)
        for action in tools[: max(spare - 1, 0)]:
            action_button(ui, row.right, action, self.ways.commands, kind="quiet")
        if steering.has_count:
            steering.draw_count(row)
        else:
            self._dots(row.rest.inset(8, 0).middle(height=_DOTS))

    @property
    def _is_text_alone(self) -> bool:
        return isinstance(self.turn.attempt.step.scene, TextScene)

    def _stage(self, area: Area) -> None:
        """Draw the stage on its way to an area. Until it arrives, only what is in that area shows."""
        ui, glide = self.shell.ui, self.division.glide
        now = glide.towards(area, self.shell.settings.motion)
        with ui.canvas.clipped(area if glide.is_moving else ui.canvas.visible):
            self.turn.stage.draw(ui, now)

    def _way_to_the_map(self, row: Space) -> None:
        if self.ways.steering.is_led:
            return
        to_map = partial(self.shell.go, Place.LEARN)
        button(
            self.shell.ui,
            row.left,
            "",
            to_map,
            icon="shapes",
            kind="quiet",
            tip="All lessons",
            id="all-lessons",
            fades=True,
        )

    def _tools(self, row: Space, labelled: bool) -> None:
        self._way_to_the_map(row)
        for action in filter(self.ways.commands.__contains__, _TOOLS):
            action_button(self.shell.ui, row.right, action, self.ways.commands, labelled, "quiet")

    def _badge(self, row: Space) -> None:
        """Say how the step went, unless that would tell the verdict before the board has."""
        attempt = self.turn.attempt
        if not (self.shell.projector.on or attempt.is_waiting or attempt.is_held or self.shell.room):
            record = self.shell.progress.of(self.lesson, self.lesson.steps[self.ways.step_index])
            draw_badge(self.shell.ui, lambda width: row.right(min(width, row.rest.width), gap=12), record)

    def _dots(self, area: Area) -> None:
        go_to = None if self.ways.steering.is_led else self.ways.go_to
        StepDots(self.shell, self.lesson, self.ways.step_index, go_to).draw(area)

    def _footer(self, area: Area) -> None:
        StepFooter(self.shell, self.turn, self.panel, self.ways).draw(area)
