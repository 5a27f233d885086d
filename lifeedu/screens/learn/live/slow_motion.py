"""One generation in three beats: count, colour, apply."""

from lifeedu.life.simulation.board import Board
from lifeedu.screens.learn.live.beats import Beat, Beats
from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL

_PHASES = ("1  Count", "2  Colour", "3  Apply")
_PALETTES = ("tally", "counts", "plain")
_SECONDS = (2.5, 2.5, 1.5)


class SlowMotion(Beats):
    """The beats of a board's generations, and the bar that shows which one is playing."""

    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board = board
        self._phase = 0

    @property
    def palette(self) -> str | None:
        return _PALETTES[self._phase] if self.running else None

    def play(self, generations: int = 1) -> None:
        self._phase = 0
        self.start(Beat(seconds, self._next_phase) for seconds in _SECONDS * generations)

    def _next_phase(self) -> None:
        self._phase = (self._phase + 1) % len(_PHASES)
        if self._phase == len(_PHASES) - 1:
            self._board.step(1)

    def draw(self, ui: Ui, area: Area) -> None:
        places = area.columns(len(_PHASES)) if area.width > 2 * area.height else area.rows(len(_PHASES))
        for phase, (words, place) in enumerate(zip(_PHASES, places, strict=True)):
            is_now = phase == self._phase
            ui.canvas.box(place, ui.theme.accent if is_now else ui.theme.panel)
            ui.canvas.text(
                words, place, CONTROL.bold, ui.theme.on_accent if is_now else ui.theme.muted, "centre"
            )
