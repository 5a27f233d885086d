"""Arrows on a board's joined edges. Edges with the same arrows are glued so that the arrows match."""

from collections.abc import Iterator

from lifeedu.core.topology import Topology
from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import Colour, Theme

Direction = tuple[int, int]


def joined_edges(topology: Topology) -> Iterator[tuple[int, Direction, Direction]]:
    """For each joined edge: which pair it is in, which way it faces, and which way its arrow points."""
    sides, done = topology.sides, set[Direction]()
    edges = (
        (sides.left, (-1, 0), (0, -1)),
        (sides.top, (0, -1), (1, 0)),
        (sides.right, (1, 0), (0, -1)),
    )
    for motion, faces, points in edges:
        if motion and faces not in done:
            turn = motion._replace(dx=0, dy=0)
            partner = turn(-faces[0], -faces[1])
            yield len(done) // 2, faces, points
            yield len(done) // 2, partner, turn(*points)
            done |= {faces, partner}


def pair_colour(theme: Theme, pair: int) -> Colour:
    return theme.second if pair else theme.accent


def draw_edges(ui: Ui, topology: Topology, board: Area) -> None:
    canvas, seen = ui.canvas, board.overlap(ui.canvas.visible)
    frame = board.inset(-5).overlap(canvas.visible.inset(-40))
    for pair, (out_x, out_y), (dx, dy) in joined_edges(topology) if topology.bounded else ():
        colour = pair_colour(ui.theme, pair)
        x = (seen.centre[0], frame.right, frame.x)[out_x]
        y = (seen.centre[1], frame.bottom, frame.y)[out_y]
        line = Area(x - 2, frame.y, 4, frame.height) if out_x else Area(frame.x, y - 2, frame.width, 4)
        canvas.box(line, colour, 2)
        for ahead in ((11,), (0, 20))[pair]:
            tip_x, tip_y = x + dx * ahead, y + dy * ahead
            barbs = [(tip_x - 22 * dx + side * dy, tip_y - 22 * dy + side * dx) for side in (-13, 13)]
            canvas.path([(tip_x, tip_y), *barbs], colour, 0)
