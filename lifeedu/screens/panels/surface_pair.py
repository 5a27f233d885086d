"""A shape in space with its flat board, and the slider that folds one into the other."""

from lifeedu.ui.area import Area, Space
from lifeedu.ui.display.surface_view import SurfaceView
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import SMALL
from lifeedu.ui.widgets import slider

_WIDE = 1.9  # Times the height.
_SHARE_BESIDE = 0.46  # Of the width, for the flat board.
_SHARE_BELOW = 0.42  # Of the height, at most.
_MARGINS_ACROSS = 44  # Round the flat board.
_MARGINS_DOWN = 48
_LOWEST = 190  # Even for a thin strip, so that there is room to zoom in.


def split(area: Area, surface: SurfaceView) -> tuple[Area, Area]:
    """Divide an area between the shape and the flat board, which goes beside it or else below it."""
    space = Space(area, gap=12)
    box = surface.board.topology.box
    if area.width > _WIDE * area.height:
        flat = space.right(area.width * _SHARE_BESIDE)
    else:
        at_full_width = (area.width - _MARGINS_ACROSS) * box.height / box.width + _MARGINS_DOWN
        flat = space.bottom(min(area.height * _SHARE_BELOW, max(at_full_width, _LOWEST)))
    return space.rest, flat


def fold_slider(ui: Ui, area: Area, surface: SurfaceView) -> None:
    rows = Space(area, gap=0)
    words = rows.top(28).inset(14, 0)
    ui.canvas.text("Flat", words, SMALL, ui.theme.muted)
    ui.canvas.text("Folded", words, SMALL, ui.theme.muted, "right")
    tip = "Bring the joined edges together"
    slider(ui, rows.rest, "Fold", surface.fold, surface.set_fold, tip=tip, label="Fold")
