"""Arrows on a board's joined edges. Edges with the same arrows are glued so that the arrows match."""

from collections.abc import Iterator

from lifeedu.core.topology import Topology
from lifeedu.ui.area import Area, Point
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import Colour, Theme

Direction = tuple[int, int]

_OFFSET = 5  # From an edge to its line.
_THICKNESS = 4
_OUT_OF_SIGHT = 40  # A line goes no further than this beyond the view.
_ARROW_LENGTH = 22
_ARROW_WIDTH = 26
_TIPS = (11,), (0, 20)  # How far ahead of an edge's middle. The first pair has one arrow, and the second two.


def joined_edges(topology: Topology) -> Iterator[tuple[int, Direction, Direction]]:
    """For each joined edge: which pair it is in, which way it faces, and which way its arrow points."""
    sides = topology.sides
    done: set[Direction] = set()
    edges = (
        (sides.left, (-1, 0), (0, -1)),
        (sides.top, (0, -1), (1, 0)),
        (sides.right, (1, 0), (0, -1)),
    )
    for motion, faces, points in edges:
        if motion and faces not in done:
            turn = motion._replace(dx=0, dy=0)
            partner = turn(-faces[0], -faces[1])
            pair = len(done) // 2
            yield pair, faces, points
            yield pair, partner, turn(*points)
            done |= {faces, partner}


def pair_colour(theme: Theme, pair: int) -> Colour:
    return theme.second if pair else theme.accent


def draw_edges(ui: Ui, topology: Topology, board: Area) -> None:
    if not topology.bounded:
        return
    canvas = ui.canvas
    middle_x, middle_y = board.overlap(canvas.visible).centre
    frame = board.inset(-_OFFSET).overlap(canvas.visible.inset(-_OUT_OF_SIGHT))
    for pair, (out_x, out_y), (dx, dy) in joined_edges(topology):
        colour = pair_colour(ui.theme, pair)
        x = {-1: frame.x, 0: middle_x, 1: frame.right}[out_x]
        y = {-1: frame.y, 0: middle_y, 1: frame.bottom}[out_y]
        if out_x:
            line = Area(x - _THICKNESS / 2, frame.y, _THICKNESS, frame.height)
        else:
            line = Area(frame.x, y - _THICKNESS / 2, frame.width, _THICKNESS)
        canvas.box(line, colour, radius=_THICKNESS / 2)
        for ahead in _TIPS[pair]:
            canvas.path(_arrowhead((x + dx * ahead, y + dy * ahead), (dx, dy)), colour, width=0)


def _arrowhead(tip: Point, direction: Direction) -> list[Point]:
    dx, dy = direction
    base_x = tip[0] - _ARROW_LENGTH * dx
    base_y = tip[1] - _ARROW_LENGTH * dy
    barbs = [(base_x + side * dy, base_y + side * dx) for side in (-_ARROW_WIDTH / 2, _ARROW_WIDTH / 2)]
    return [tip, *barbs]
