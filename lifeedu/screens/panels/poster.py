"""A chart as a PNG file. It needs no window."""

from collections.abc import Callable

from lifeedu import system
from lifeedu.life.pictures.export import png_of
from lifeedu.ui.area import Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import LIGHT
from lifeedu.ui.widgets import panel

_SIZE = 1400, 900


def poster(draw: Callable[[Ui, Space], object], scale: float = 1) -> bytes:
    sheet = system.current().new_sheet()
    ui = Ui(sheet)
    ui.begin(_SIZE, scale, LIGHT)
    draw(ui, panel(ui, ui.canvas.area.inset(12)))
    return png_of(sheet.pixels())
