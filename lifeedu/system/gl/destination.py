"""Where drawing "in the window" goes: there, or for a while into a texture."""

from collections.abc import Iterator
from contextlib import contextmanager

from lifeedu.system.gl.texture import Texture

_stand_ins: list[Texture] = []


def window_framebuffer() -> int:
    return _stand_ins[-1].framebuffer if _stand_ins else 0


@contextmanager
def in_place_of_the_window(texture: Texture) -> Iterator[None]:
    _stand_ins.append(texture)
    try:
        yield
    finally:
        _stand_ins.pop()
