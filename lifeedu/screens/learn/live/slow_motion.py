"""One generation in three beats: count, colour, apply."""

from lifeedu.life.simulation.board import Board
from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL

_BEATS = ("1  Count", "2  Colour", "3  Apply")
_PALETTES = ("tally", "counts", "plain")
_SECONDS = (2.5, 2.5, 1.5)


class SlowMotion:
    def __init__(self, board: Board) -> None:
        self._board = board
        self.beat: int | None = None
        self._generations_left, self._seconds = 0, 0.0

    @property
    def palette(self) -> str | None:
        return None if self.beat is None else _PALETTES[self.beat]

    def start(self, generations: int = 1) -> None:
        self.beat, self._generations_left, self._seconds = 0, generations, 0

    def stop(self) -> None:
        self.beat = None

    def tick(self, seconds: float) -> bool:
        self._seconds += seconds
        if is_due := self.beat is not None and self._seconds >= _SECONDS[self.beat]:
            self.advance()
        return is_due

    def advance(self) -> None:
        if self.beat is None:
            return
        self.beat, self._seconds = self.beat + 1, 0
        if self.beat == len(_BEATS) - 1:
            self._board.step(1)
            self._generations_left -= 1
        elif self.beat == len(_BEATS):
            self.beat = 0 if self._generations_left else None

    def draw(self, ui: Ui, area: Area) -> None:
        places = area.columns(len(_BEATS)) if area.width > 2 * area.height else area.rows(len(_BEATS))
        for beat, (words, place) in enumerate(zip(_BEATS, places, strict=True)):
            is_now = beat == self.beat
            ui.canvas.box(place, ui.theme.accent if is_now else ui.theme.panel)
            ui.canvas.text(
                words, place, CONTROL.bold, ui.theme.on_accent if is_now else ui.theme.muted, "centre"
            )
