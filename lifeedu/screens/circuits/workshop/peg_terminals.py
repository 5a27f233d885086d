"""Where a pegboard's switches and lamps are drawn while it is edited."""

from collections.abc import Callable

from lifeedu.labs.workshop.glider_puzzle import GliderPuzzle
from lifeedu.labs.workshop.pegboard import HEADINGS, Part
from lifeedu.labs.workshop.puzzle import Slot
from lifeedu.screens.circuits import terminals
from lifeedu.ui.area import Area, Point
from lifeedu.ui.frame import Ui

# As shares of the distance from one row of pegs to the next.
_OFFSET = 0.4
_CLEARANCE = 0.24  # Round a peg.


def terminal_width(ui: Ui, part: Part, height: float) -> float:
    return (terminals.lamp_width if part.kind == "lamp" else terminals.switch_width)(ui, part.name, height)


def in_view(ui: Ui, area: Area) -> Area:
    visible = ui.canvas.visible
    return area.nudged_into(visible) if visible.has(area.centre) else area


def place_terminals(
    ui: Ui, puzzle: GliderPuzzle, point_of: Callable[[Slot], Point], height: float
) -> dict[str, Area]:
    """Put each switch and lamp beside its peg, where it hides least. No edit moves one."""
    pitch = point_of((1, 0))[0] - point_of((0, 0))[0]
    side = 2 * pitch * _CLEARANCE
    pegs = [*puzzle.slots, *(part.at for part in puzzle.fixed)]
    hidden = {peg: terminals.about(point_of(peg), side, side) for peg in pegs}
    places: dict[str, Area] = {}
    for part in (part for part in puzzle.fixed if part.name):
        x, y = point_of(part.at)
        width = terminal_width(ui, part, height)
        away, beside = max(pitch * _OFFSET, height * 0.8), (width + side) / 2 + 1
        if part.kind == "lamp":
            down = away if part.at[1] else -away
            shifts = [(0, down), (beside, 0), (width / 3, down), (0, -down)]
        else:  # Its gun's cells lie behind it, but between two switches it could be taken for either.
            dx, dy = HEADINGS[part.facing]
            outside = [(-dx * beside, 0.0)] if part.at[0] == 0 else []
            shifts = [(-dx * away, dy * away), *outside, (0, -dy * away)]
        areas = [in_view(ui, terminals.about((x + dx, y + dy), width, height)) for dx, dy in shifts]
        others = [area for peg, area in hidden.items() if peg != part.at] + [terminals.about((x, y), 2, 2)]
        places[part.name] = min(
            areas, key=lambda area: (sum(map(area.meets, places.values())), sum(map(area.meets, others)))
        )
    return places
