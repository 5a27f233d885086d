"""How many cells are infected or burning, as time goes on. The last few runs stay faintly in view."""

from collections import deque

from lifeedu.life.simulation.board import Board
from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui
from lifeedu.ui.plot import Axis, Plot, Points, round_up
from lifeedu.ui.theme import series_colour

_MOST_EARLIER = 3
_LEAST_LENGTH = 10  # Generations. A shorter run was only a slider passing by.
_ORANGE = 0  # Among the series' colours.


class Peaks:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._earlier: deque[Points] = deque(maxlen=_MOST_EARLIER)

    def remember_run(self) -> None:
        """Add the run so far to the faint ones. Call it before the board starts again."""
        if self._board.generation >= _LEAST_LENGTH:
            self._earlier.append(self._curve())

    def draw(self, ui: Ui, area: Area) -> None:
        legend = self._board.rule.legend
        now = self._curve()
        points = [
            point for curve in (*self._earlier, now, [(_LEAST_LENGTH, _LEAST_LENGTH)]) for point in curve
        ]
        longest, highest = map(max, zip(*points, strict=True))
        label = legend.outcome(legend.fate_of(self._board.rule.active))
        plot = Plot(ui, area, Axis("generation", 0, round_up(longest)), Axis(label, 0, round_up(highest)))
        for curve in self._earlier:
            plot.line(curve, ui.theme.disabled)
        plot.line(now, series_colour(ui.theme, _ORANGE), 4)

    def _curve(self) -> Points:
        """List (generation, active cells) for this run, up to the first sample that has none."""
        rule = self._board.rule
        line = rule.legend.fates.index(rule.legend.fate_of(rule.active))
        samples = self._board.timeline.history.samples()
        curve = [(when, sample.states[line]) for when, sample in samples if sample.states]
        return curve[: 1 + len([cells for _, cells in curve if cells])]
