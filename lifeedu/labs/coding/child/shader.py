"""A pupil's shader, compiled and run. Each public method is a request that the app can make."""

from contextlib import closing
from time import perf_counter
from typing import TYPE_CHECKING

import numpy as np

from lifeedu import system
from lifeedu.core.errors import NoOpenGLError, RefusedShaderError
from lifeedu.labs.coding.boards import as_grid, as_rows
from lifeedu.labs.coding.child.glsl import EDGES, MOST_TURNS, STUCK, prepare
from lifeedu.labs.coding.child.serving import Channel, Rows
from lifeedu.labs.coding.error import CodeError

if TYPE_CHECKING:
    from lifeedu.system.gl.program import ShaderProgram
    from lifeedu.system.gl.texture import Texture

_DEAD_AND_ALIVE = np.array([(0, 0, 0, 255), (255, 255, 255, 255)], np.uint8)
_HALF_LIT = 128
_GENERATIONS_A_LOT = 4  # Waiting for the card after each one would slow it down.


class ShaderCode:
    """Holds a pupil's shader, and runs it on boards.

    A shader that is refused leaves the last good one in place. OpenGL is imported only after `open`.
    """

    def __init__(self, line: Channel) -> None:
        self._watchdog = line.watchdog
        self._program: ShaderProgram | None = None

    def open(self) -> str:
        """Start OpenGL. Return the reason if that cannot be done, and otherwise ""."""
        with self._watchdog.preparing():
            try:
                self._device = system.current().gl_device()
            except NoOpenGLError as error:
                return str(error)
        return ""

    def load(self, code: str, folder: str) -> None:
        from lifeedu.system.gl.program import ShaderProgram, read_source

        prepared = prepare(code, read_source(self._device.shaders / EDGES, {}))
        cover = read_source(self._device.shaders / "cover.vert", {})
        try:
            program = ShaderProgram("yours", {".vert": cover, ".frag": prepared.source})
        except RefusedShaderError as error:
            raise prepared.error_from(error.log) from None
        try:
            self._next(program, ["010", "011", "110"])  # A loop that never ends is as bad as a slip.
        except CodeError:
            program.close()
            raise
        if self._program:
            self._program.close()
        self._program = program

    def step(self, boards: list[Rows], is_shown: bool) -> list[Rows]:
        assert self._program
        return [self._next(self._program, rows) for rows in boards]

    def race(self, rows: Rows, seconds: float, most: int, keeps_arrays: bool) -> tuple[int, float, Rows]:
        assert self._program
        times: list[float] = []
        with closing(_holding(rows)) as board, closing(_holding(rows)) as spare:
            while len(times) < 2 or (sum(times) < seconds and len(times) * _GENERATIONS_A_LOT < most):
                started = perf_counter()
                for _ in range(_GENERATIONS_A_LOT // 2):
                    _draw(self._program, board, spare)
                    _draw(self._program, spare, board)
                self._device.finish()
                times.append(perf_counter() - started)
            return len(times) * _GENERATIONS_A_LOT, min(times) / _GENERATIONS_A_LOT, _cells_in(board)

    def _next(self, program: "ShaderProgram", rows: Rows) -> Rows:
        with closing(_holding(rows)) as board, closing(_holding(rows)) as following:
            following.clear()
            _draw(program, board, following)
            return _cells_in(following)


def _holding(rows: Rows) -> "Texture":
    from lifeedu.system.gl.texture import RGBA, Texture

    texture = Texture((len(rows[0]), len(rows)), RGBA)
    texture.write(_DEAD_AND_ALIVE[as_grid(rows)])
    return texture


def _draw(program: "ShaderProgram", board: "Texture", following: "Texture") -> None:
    board.bind(0)  # A sampler reads this unit, whatever its name.
    program.draw(following, size=board.size)


def _cells_in(texture: "Texture") -> Rows:
    pixels = texture.read()
    stuck = pixels[(pixels[:, :, 0] == STUCK[0]) & (pixels[:, :, 3] == STUCK[1])]
    if len(stuck):
        _, green, blue, _ = stuck[0].tolist()
        words = f"This loop may never end. It was stopped after {MOST_TURNS:,} turns for one pixel."
        raise CodeError(blue * 256 + green, words)
    return as_rows((pixels[:, :, 0] >= _HALF_LIT).astype(np.uint8))
