"""A pupil's screen for the game: their cell, its neighbours, and two large buttons."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from lifeedu.core.errors import capitalised
from lifeedu.core.rule import LIFE
from lifeedu.school.classroom.activities.cells.game import ROUNDS, CellAnswer, CellGame, CellPhase, CellRound
from lifeedu.school.classroom.protocol.agenda import Activity
from lifeedu.screens.classroom.activities.cells.pictures import draw_neighbourhood
from lifeedu.screens.classroom.activities.cells.show import GameShow, draw_headline
from lifeedu.screens.classroom.activities.cells.wording import RULE
from lifeedu.screens.frame.actions import Action, Commands
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.panels.text import prose_height, write_prose
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, READING, ROW, SMALL, TITLE, Style
from lifeedu.ui.widgets import button, panel, segments

if TYPE_CHECKING:
    from lifeedu.school.classroom.pupil.membership import Membership

ALIVE_NEXT = Action("cells/alive", "Alive", "", "Your cell is alive next", ("a", "1"))
DEAD_NEXT = Action("cells/dead", "Dead", "", "Your cell is dead next", ("d", "2"))
# By whether the cell is alive now, and whether it is alive next.
_SAYINGS = {(1, True): "I survive", (1, False): "I die", (0, True): "I am born", (0, False): "I stay dead"}
_WIDEST = 1600
_TALLEST = 1200
_PICTURE_SHARE = 0.45  # Of the width, at most.
_RULE_SHARE = 0.25  # Of the height that is left, on an upright phone.
_BUTTON_HEIGHT = 170
_BUTTON_SHARE = 0.3  # Of the height, at most.
_PADDING = 16


class CellScreen(Screen):
    """The screen on which a pupil is a cell. Their answers are in their journal, so a reload loses none.

    A slip is told in small words under the usual headline, so that it does not show from the next desk.
    """

    def __init__(self, shell: Shell, membership: Membership) -> None:
        self._shell = shell
        self._membership = membership
        self._show = GameShow(shell)
        self._activity: Activity | None = None  # The one that `_read` was read from.
        self._read: CellGame | None = None
        self._chosen: int | None = None  # The cell of their hand that the pupil has turned to.

    def commands(self) -> Commands:
        game = self._game
        if not (game and game.phase is CellPhase.ASKING and self._hand(game.round)):
            return {}
        return {ALIVE_NEXT: partial(self._say, game, True), DEAD_NEXT: partial(self._say, game, False)}

    def tick(self, seconds: float) -> bool:
        return self._game is not None and self._show.tick(seconds)

    def draw(self, ui: Ui, area: Area) -> None:
        game = self._game
        if game and game.phase not in (CellPhase.ASKING, CellPhase.CHANGED):
            self._show.draw(ui, area, game)
            return
        space = Space(area.middle(_WIDEST, _TALLEST), gap=_PADDING)
        if game and self._hand(game.round):
            self._draw_hand(ui, space, game)
            return
        has_more = game is not None and game.number < ROUNDS
        headline = "You join in at the next round" if has_more else "Look up at the board"
        draw_headline(ui, space, headline, " ".join(RULE))
        if game:
            self._show.draw_boards(ui, space.rest, game)

    @property
    def _game(self) -> CellGame | None:
        activity = self._membership.agenda.activity
        if activity is not self._activity:
            if activity != self._activity:
                self._read = CellGame.of(activity)
                self._show.follow(self._read)
                self._chosen = None
            self._activity = activity
        return self._read

    def _hand(self, round: CellRound) -> tuple[int, ...]:
        seated = self._membership.seated
        return round.hands.get(seated.seat, ()) if seated else ()

    def _answers(self, round: CellRound) -> dict[int, bool]:
        return {each.cell: each.lives for each in self._membership.contributions(round.id, CellAnswer)}

    def _cell_in_view(self, game: CellGame) -> int:
        """Choose the cell that the pupil has turned to, or else the first that needs them."""
        hand, answers = self._hand(game.round), self._answers(game.round)
        if self._chosen in hand:
            return self._chosen
        if game.phase is CellPhase.ASKING:
            return next((cell for cell in hand if cell not in answers), hand[-1])
        right = game.round.by_the_rules.ravel()
        return next((cell for cell in hand if answers.get(cell, right[cell]) != right[cell]), hand[0])

    def _choose(self, cell: int) -> None:
        self._chosen = cell

    def _say(self, game: CellGame, lives: bool) -> None:
        cell = self._cell_in_view(game)
        if self._answers(game.round).get(cell) != lives:
            self._membership.contribute(game.round.id, CellAnswer(cell=cell, lives=lives))
        is_done = self._answers(game.round).keys() >= set(self._hand(game.round))
        self._chosen = cell if is_done else None

    def _draw_hand(self, ui: Ui, space: Space, game: CellGame) -> None:
        hand, cell = self._hand(game.round), self._cell_in_view(game)
        answers, cells = self._answers(game.round), game.round.neighbourhood(cell)
        is_alive, is_asking = int(cells[1, 1]), game.phase is CellPhase.ASKING
        if is_asking:
            is_done = answers.keys() >= set(hand)
            task = "Now look up. You can still change your answer." if is_done else "What do you do next?"
            headline = f"You are a {'live' if is_alive else 'dead'} cell"
            draw_headline(ui, space, headline, f"Round {game.number} of {ROUNDS}. {task}")
        else:
            draw_headline(
                ui, space, "Look up: all the cells changed", _verdict(game.round, cell, answers.get(cell))
            )
        picture = None
        if not ui.is_upright:
            side = min(space.rest.height, space.rest.width * _PICTURE_SHARE)
            space = Space(space.top(side), _PADDING)
            picture = space.left(side, gap=24)
        if is_asking:
            height = min(_BUTTON_HEIGHT, space.rest.height * _BUTTON_SHARE)
            self._draw_buttons(ui, space.bottom(height), is_alive, answers.get(cell))
        if len(hand) > 1:
            labels = {
                each: f"Cell {number} ✓" if each in answers else f"Cell {number}"
                for number, each in enumerate(hand, 1)
            }
            segments(ui, space.top(ROW), labels, cell, self._choose, id="cells/hand")
        fate = f"**{capitalised(LIFE.legend.explain(int(LIFE.situations(cells)[0, 0])))}.**"
        _draw_rule(ui, space, "\n\n".join(RULE if is_asking else (fate, RULE[1 - is_alive])))
        draw_neighbourhood(ui, picture or space.rest, cells, self._shell.look)

    def _draw_buttons(self, ui: Ui, area: Area, is_alive: int, said: bool | None) -> None:
        commands = self.commands()
        for place, action, lives in zip(
            area.columns(2, _PADDING), (ALIVE_NEXT, DEAD_NEXT), (True, False), strict=True
        ):
            is_said = lives is said
            button(
                ui,
                place,
                _SAYINGS[is_alive, lives],
                commands[action],
                icon="tick" if is_said else "",
                kind="primary" if is_said else "plain",
                id=action.id,
                style=TITLE,
                once=True,  # The second half of a double tap would answer for the next cell.
                is_on=is_said,
            )
            if not (ui.is_handheld or ui.is_touched):
                ink = ui.theme.on_accent if is_said else ui.theme.muted
                ui.canvas.text(f"Key {action.shortcut}", Space(place).bottom(44), SMALL, ink, "centre")


def _draw_rule(ui: Ui, space: Space, words: str) -> None:
    """Draw the rule in a panel: on an upright phone under the picture, or else in all of the space."""
    room = space.rest.inset(_PADDING)
    most = room.height * _RULE_SHARE if ui.is_upright else room.height
    heights = {each: prose_height(ui, words, each, room.width) for each in (READING, Style(28), CONTROL)}
    style = next((each for each, height in heights.items() if height <= most), CONTROL)
    place = space.bottom(most + 2 * _PADDING)
    write_prose(
        ui, Space(panel(ui, place, padding=_PADDING).rest.middle(height=heights[style])), words, style
    )


def _verdict(round: CellRound, cell: int, said: bool | None) -> str:
    """Tell a pupil how they did with one cell."""
    if said is None:
        return "The app stood in for you."
    is_wrong = said != round.by_the_rules.flat[cell]
    if cell not in (round.slips if is_wrong else round.answered):
        return "Your answer came too late, so the app stood in for you."
    saying = f"You said “{_SAYINGS[int(round.before.flat[cell]), said]}”"
    return f"{saying}: a slip. Nobody else is told who made it." if is_wrong else f"{saying}: that was right."
