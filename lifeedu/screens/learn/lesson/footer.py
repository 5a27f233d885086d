"""The buttons that lead through a step: Back, Hint, Show me, Check and Next."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands, action_button
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.lesson.hands import COUNT_HANDS
from lifeedu.screens.learn.lesson.panel import Panel
from lifeedu.screens.learn.lesson.steering import Offer, Steering
from lifeedu.screens.learn.lesson.turn import Turn
from lifeedu.ui.area import GAP, Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.theme import CONTROL, ROW
from lifeedu.ui.widgets import Kind, button, button_width

_ROOM_FOR_HINT = 430  # With less, its button is only an icon.
_READ_ON = "Read on"
_LEAD_WIDTH = 200
_WAY_OUT = 120
_WIDTH = 500  # With all its buttons.


class Ways(NamedTuple):
    """What the page's buttons do."""

    step_index: int
    go_to: Callable[[int], object]
    next: Command
    next_label: str
    show: Command
    commands: Commands
    skip_tip: str
    steering: Steering
    can_go_on: bool  # It is False for a pupil who must stay with their class.


@dataclass(frozen=True)
class StepFooter:
    """The row of buttons under a step. The main one is always at the right, whatever it does."""

    shell: Shell
    turn: Turn
    panel: Panel
    ways: Ways

    @property
    def width(self) -> float:
        """The width that it asks for in a shared row. It is less if a class's count needs the room."""
        steering, turn = self.ways.steering, self.turn
        if not steering.has_count:
            return _WIDTH
        if (offers := steering.offers()) is not None:
            return 2 * ROW + GAP + sum(button_width(self.shell.ui, offer.label) + GAP for offer in offers)
        return _WIDTH if turn.can_show else 2 * (ROW + GAP) + _LEAD_WIDTH

    def draw(self, area: Area) -> None:
        row = Space(area)
        ui, ways, turn = self.shell.ui, self.ways, self.turn
        if not ways.steering.is_led:
            back = partial(ways.go_to, ways.step_index - 1) if ways.step_index else None
            button(
                ui, row.left, "", back, icon="left", id="Back", once=True, fades=True, tip="The step before"
            )
        if (offers := ways.steering.offers()) is not None:
            self._draw_offers(row, offers)
            return
        if not (turn.is_playing_out or turn.can_show or turn.can_run):
            if not ways.can_go_on:
                self._draw_wait(row.rest)
                return
            ui.heir = "Next"
            button(
                ui,
                row.right(_LEAD_WIDTH),
                ways.next_label,
                ways.next,
                kind="primary",
                id="Next",
                once=True,
                fades=True,
            )
            return
        self._help(row)
        is_challenge = turn.attempt.step.challenge is not None  # A challenge never ends, so it needs a Next.
        skip = row.right(_WAY_OUT if is_challenge else ROW) if ways.can_go_on else None
        label, command = self._lead()
        if label:
            kind: Kind = "plain" if turn.is_playing_out else "primary"
            place = row.right(min(_LEAD_WIDTH, row.rest.width))
            is_cramped = label == _READ_ON and place.width < button_width(ui, label)
            shown, icon = ("", "down") if is_cramped else (label, "")
            button(
                ui, place, shown, command, icon=icon, kind=kind, id="Lead", name=label, once=True, fades=True
            )
            if not turn.attempt.is_open:
                ui.heir = "Lead"
        if skip and is_challenge:
            button(ui, skip, ways.next_label, ways.next, id="Next", once=True, fades=True)
        elif skip:
            self._draw_skip(skip)
        self._offer_hands(row)

    def _offer_hands(self, row: Space) -> None:
        if COUNT_HANDS in self.ways.commands and row.rest.width >= ROW:
            action_button(self.shell.ui, row.left, COUNT_HANDS, self.ways.commands)

    def _draw_wait(self, area: Area) -> None:
        ui = self.shell.ui
        ui.canvas.text("Wait for your teacher.", area, CONTROL, ui.theme.muted, "right", may_cut=True)

    def _draw_skip(self, area: Area) -> None:
        ui, ways = self.shell.ui, self.ways
        button(ui, area, "", ways.next, icon="right", id="Next", once=True, fades=True, tip=ways.skip_tip)

    def _draw_offers(self, row: Space, offers: tuple[Offer, ...]) -> None:
        """Draw the buttons that a class's steering has put in place of the usual ones."""
        ui, attempt = self.shell.ui, self.turn.attempt
        if self.ways.can_go_on:
            self._draw_skip(row.right(ROW))
        elif not (offers or attempt.task):
            self._draw_wait(row.rest)
        if attempt.takes_answers and not attempt.is_prediction:
            self._hint(row)
        for label, command in offers[:-1]:
            button(ui, row.left, label, command, id=label.lower().replace(" ", "-"), once=True, fades=True)
        for label, command in offers[-1:]:
            place = row.right(min(_LEAD_WIDTH, row.rest.width))
            button(ui, place, label, command, kind="primary", id="Lead", once=True, fades=True)
        self._offer_hands(row)

    def _help(self, row: Space) -> None:
        """Draw the Hint and Show me buttons, while a question is open. A guess has neither."""
        ui, attempt = self.shell.ui, self.turn.attempt
        if not (attempt.task and self.turn.can_show) or attempt.is_prediction:
            return
        self._hint(row)
        if attempt.task.HAS_SOLUTION and not attempt.step.challenge:
            button(ui, row.left, "Show me", self.ways.show, id="show-me", once=True, fades=True)

    def _hint(self, row: Space) -> None:
        """Draw the Hint button. It stays with no hint to give, so that Show me never moves into its place."""
        ui, attempt = self.shell.ui, self.turn.attempt
        hints = attempt.task.hints if attempt.task else ()
        has_more = len(hints) > 1 or (hints and not attempt.hint)
        label, icon = ("Hint", "") if row.rest.width > _ROOM_FOR_HINT else ("", "help")
        give = attempt.give_hint if has_more else None
        button(ui, row.left, label, give, icon=icon, id="Hint", once=True, fades=True, tip="A hint")

    def _lead(self) -> tuple[str, Command | None]:
        """Choose the label and the command of the main button. With an empty label, there is no button."""
        turn, attempt = self.turn, self.turn.attempt
        if turn.is_playing_out:
            return ("Hurry", turn.stage.hurry) if turn.stage.running else ("Checking…", None)
        if not attempt.is_open:
            return turn.stage.run_label or "Reveal", self.ways.commands[actions.NEXT]
        if not turn.view.has_check_button:
            can_run_unasked = attempt.is_prediction and self.shell.projector.on  # After a show of hands.
            if can_run_unasked:
                return "Run", self.ways.show
            # The choices may lie out of view, and then the only button would be the one that skips them.
            return (_READ_ON, self.panel.scroll_on) if self.panel.has_more else ("", None)
        if turn.view.is_busy:
            return "Running…", None
        return ("Guess" if attempt.is_prediction else turn.view.check_label), turn.view.press_check
