"""The window's own pixels: laying a see-through picture over them, and reading them back."""

from collections.abc import Callable
from contextlib import closing

from OpenGL import GL

from lifeedu.core.arrays import Pixels
from lifeedu.system.gl.destination import in_place_of_the_window
from lifeedu.system.gl.device import Device
from lifeedu.system.gl.texture import BGRA, RGBA, Texture


class SheetOverlay:
    """Lays the sheet of widgets over whatever OpenGL has drawn in the window."""

    def __init__(self, device: Device) -> None:
        """Compile the shaders that every screen needs, so that a driver's refusal is raised at once."""
        device.program("overlay.frag", "overlay.vert")
        device.program("board.frag", FADING=False)
        self._device = device
        self._texture = Texture((1, 1), BGRA)

    def draw(self, bgra: Pixels) -> None:
        self._texture.replace(bgra)
        GL.glEnable(GL.GL_BLEND)
        GL.glBlendFuncSeparate(GL.GL_SRC_ALPHA, GL.GL_ONE_MINUS_SRC_ALPHA, GL.GL_ONE, GL.GL_ONE)
        self._device.program("overlay.frag", "overlay.vert").draw(
            None, (0, 0, *self._texture.size), picture=self._texture
        )
        GL.glDisable(GL.GL_BLEND)


def photograph(size: tuple[int, int], draw: Callable[[], None]) -> Pixels:
    """Call `draw` with a texture in place of the window, and return its pixels, top row first.

    The window itself cannot be read: OpenGL leaves its pixels undefined where it is hidden or covered.
    """
    with closing(Texture(size, RGBA)) as picture, in_place_of_the_window(picture):
        draw()
        return picture.read()[::-1, :, :3]
