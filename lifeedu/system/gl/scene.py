"""A picture with depth and smooth edges, for drawing solids in."""

from collections.abc import Iterator
from contextlib import contextmanager

from OpenGL import GL

from lifeedu.core.arrays import Pixels
from lifeedu.system.gl.destination import window_framebuffer
from lifeedu.system.gl.program import Viewport
from lifeedu.system.gl.texture import RGBA, Texture


class SceneBuffer:
    def __init__(self, samples: int) -> None:
        """Smooth the edges with so many `samples` a pixel. OpenGL 3.3 promises up to 4."""
        self._samples = samples
        self._picture = Texture((1, 1), RGBA)
        self._framebuffer = int(GL.glGenFramebuffers(1))
        self._buffers = [int(name) for name in GL.glGenRenderbuffers(2)]
        self._size = 0, 0

    @contextmanager
    def drawing(self, size: tuple[int, int], background: tuple[int, ...]) -> Iterator[None]:
        self._resize(size)
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self._framebuffer)
        GL.glViewport(0, 0, *size)
        GL.glClearColor(*(channel / 255 for channel in background[:3]), 1)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)
        GL.glEnable(GL.GL_DEPTH_TEST)
        try:
            yield
        finally:
            GL.glDisable(GL.GL_DEPTH_TEST)
        self._copy(self._framebuffer, self._picture.framebuffer, (0, 0, *size))

    def show(self, viewport: Viewport) -> None:
        """Copy the finished picture to a part of the window."""
        self._copy(self._picture.framebuffer, window_framebuffer(), viewport)

    def pixels(self) -> Pixels:
        return self._picture.read()[::-1, :, :3]

    def close(self) -> None:
        self._picture.close()
        GL.glDeleteFramebuffers(1, [self._framebuffer])
        GL.glDeleteRenderbuffers(2, self._buffers)

    def _copy(self, source: int, target: int, viewport: Viewport) -> None:
        x, y, width, height = viewport
        GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, source)
        GL.glBindFramebuffer(GL.GL_DRAW_FRAMEBUFFER, target)
        GL.glBlitFramebuffer(
            0, 0, *self._size, x, y, x + width, y + height, GL.GL_COLOR_BUFFER_BIT, GL.GL_NEAREST
        )

    def _resize(self, size: tuple[int, int]) -> None:
        if size == self._size:
            return
        self._size = size
        self._picture.resize(size)
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self._framebuffer)
        kinds = (GL.GL_RGBA8, GL.GL_COLOR_ATTACHMENT0), (GL.GL_DEPTH_COMPONENT16, GL.GL_DEPTH_ATTACHMENT)
        for buffer, (stored, attachment) in zip(self._buffers, kinds, strict=True):
            GL.glBindRenderbuffer(GL.GL_RENDERBUFFER, buffer)
            GL.glRenderbufferStorageMultisample(GL.GL_RENDERBUFFER, self._samples, stored, *size)
            GL.glFramebufferRenderbuffer(GL.GL_FRAMEBUFFER, attachment, GL.GL_RENDERBUFFER, buffer)
