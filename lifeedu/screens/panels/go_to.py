"""The dialog that asks which generation to go to."""

from functools import partial

from lifeedu.core import limits
from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.typed import typed_number
from lifeedu.life.simulation.board import Board
from lifeedu.life.simulation.player import Player
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.field import Field
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW, SMALL
from lifeedu.ui.widgets import button, button_width, write

_LANDMARKS = {"A thousand": 10**3, "A million": 10**6, "A billion": 10**9}


def typed_generation(text: str) -> int:
    """Read a generation such as `1103`, `2^30` or `5e9`. Raise `LifeError` if it is not one, or too large."""
    generation = typed_number(text)
    if generation is None:
        raise LifeError(f"a generation is a whole number, such as 1103, 2^30 or 5e9, not {quoted(text)}")
    if generation > limits.TYPED_GENERATION:
        raise LifeError("the furthest that can be typed here is generation 10^30")
    return generation


class GoTo(Dialog):
    def __init__(self, shell: Shell, player: Player) -> None:
        if not isinstance(player.board, Board):
            raise TypeError("only a board has a timeline")
        self._shell = shell
        self._player = player
        self._timeline = player.board.timeline
        self._field = Field(
            "go-to/generation",
            submit=self._type,
            label="Generation",
            hint="1103, 2^30 or 5e9",
            takes_focus=True,
        )

    def draw(self, ui: Ui, area: Area) -> None:
        space = dialog_frame(self._shell, "Go to generation", width=760, height=356)
        row = Space(space.top(ROW))
        go = row.right(button_width(ui, "Go"))
        self._field.draw(ui, row.rest)  # First, so that the Tab key goes from it to the button.
        button(ui, go, "Go", lambda: self._type(self._field.text), kind="primary", id="go-to/go")
        places = space.top(ROW, gap=16).columns(len(_LANDMARKS))
        for (label, generation), place in zip(_LANDMARKS.items(), places, strict=True):
            button(ui, place, label, partial(self._go, generation), id=f"go-to/{generation}")
        if not self._player.leaps:
            words = "This engine works out every generation on the way. HashLife leaps."
        else:
            words = "HashLife leaps furthest when a pattern repeats itself. You can stop it at any time."
        write(ui, space, words, SMALL, ui.theme.muted)

    def _type(self, text: str) -> None:
        self._go(typed_generation(text))

    def _go(self, generation: int) -> None:
        first, _ = self._timeline.span
        if generation < first:
            raise LifeError(f"this board’s history starts at generation {first:,}")
        self._player.pause()
        self._timeline.seek(generation)
        self._shell.show_dialog(None)
