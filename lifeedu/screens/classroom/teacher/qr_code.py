"""A QR code, drawn so that a phone can read it from across a room."""

import numpy as np
import segno

from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui

_QUIET_ZONE = 4  # Light modules on each side, as the standard asks.
_WHITE = 255


class QrCode:
    """A QR code of some text. It is black on white in either theme, and each module is whole pixels."""

    def __init__(self, text: str) -> None:
        self.text = text
        # A screen has no scratches to correct, and the lowest level gives the largest modules.
        is_dark = np.array(list(segno.make_qr(text, error="L").matrix_iter(border=_QUIET_ZONE)), dtype=bool)
        self._modules = np.where(is_dark, 0, _WHITE).astype(np.uint8)
        self._pixels = np.zeros((0, 0, 3), np.uint8)

    def draw(self, ui: Ui, area: Area) -> None:
        room = ui.canvas.rect(area)
        size = max(1, min(room.width, room.height) // len(self._modules))
        if len(self._pixels) != size * len(self._modules):
            self._pixels = np.kron(self._modules[..., None], np.ones((size, size, 3), np.uint8))
        ui.canvas.box(area, (_WHITE, _WHITE, _WHITE))
        ui.canvas.image(self._pixels, area)
        ui.canvas.round_off(area, ui.theme.page)
