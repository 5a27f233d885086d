"""The graphics card behind the current context."""

from collections import OrderedDict
from pathlib import Path

from OpenGL import GL

from lifeedu.core.errors import NoOpenGLError
from lifeedu.core.files import bundled
from lifeedu.system.gl.program import ShaderProgram, read_source

Edits = tuple[tuple[str, str], ...]  # Words of a shader, each with what takes their place.

_KEPT_PROGRAMS = 64
_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")


class Device:
    """The graphics card: what it can do, and the shader programs that it has compiled."""

    def __init__(self) -> None:
        self.name = (GL.glGetString(GL.GL_RENDERER) or b"").decode(errors="replace")
        self.version = (GL.glGetString(GL.GL_VERSION) or b"").decode(errors="replace")
        if self.version < "3.3":
            raise NoOpenGLError(f"the driver offers version {self.version or 'none'}")
        self.software = any(word in self.name.lower() for word in _SOFTWARE)
        self.longest_side = int(GL.glGetIntegerv(GL.GL_MAX_TEXTURE_SIZE))
        count = int(GL.glGetIntegerv(GL.GL_NUM_EXTENSIONS))
        extensions = {GL.glGetStringi(GL.GL_EXTENSIONS, index) for index in range(count)}
        self.has_compute = self.version >= "4.3"
        self.has_warps = b"GL_NV_shader_thread_shuffle" in extensions
        self.shaders: Path = bundled("life/shaders")
        self._programs: OrderedDict[object, ShaderProgram] = OrderedDict()
        GL.glBindVertexArray(GL.glGenVertexArrays(1))
        GL.glPixelStorei(GL.GL_PACK_ALIGNMENT, 1)
        GL.glPixelStorei(GL.GL_UNPACK_ALIGNMENT, 1)
        GL.glDisable(GL.GL_DITHER)

    @property
    def label(self) -> str:
        return f"{self.name}, software OpenGL" if self.software else self.name

    def program(
        self, name: str, vertex: str = "cover.vert", edits: Edits = (), /, **constants: int
    ) -> ShaderProgram:
        """Get a program from the shader folder, compiling it on first use.

        Ask for it again each time, and do not keep it: the one that has gone longest unused may be closed.
        """
        key = (self.shaders, name, vertex, edits, *constants.items())
        if key not in self._programs:
            files = [name] if name.endswith(".comp") else [vertex, name]
            paths = [self.shaders / file for file in files]
            sources = {path.suffix: read_source(path, constants) for path in paths}
            for old, new in edits:
                sources[paths[-1].suffix] = sources[paths[-1].suffix].replace(old, new)
            self._programs[key] = ShaderProgram(name, sources)
            if len(self._programs) > _KEPT_PROGRAMS:
                self._programs.popitem(last=False)[1].close()
        self._programs.move_to_end(key)
        return self._programs[key]

    def flush(self) -> None:
        """Send the card what it has been asked so far, as one piece of work."""
        GL.glFlush()

    def finish(self) -> None:
        """Wait until the card has done all that it was asked."""
        GL.glFinish()
