"""Draw a board on a mesh, straight from its engine's cells."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from lifeedu.core.fate import Fate
from lifeedu.life.pictures.look import Look, mix
from lifeedu.life.pictures.rotations import Floats
from lifeedu.life.pictures.surfaces import ACROSS, ALONG, normals_of
from lifeedu.life.simulation.board import Board
from lifeedu.life.simulation.editing import Cell
from lifeedu.ui.display.edges import joined_edges, pair_colour
from lifeedu.ui.display.orbit import DISTANCE, Orbit
from lifeedu.ui.display.painters import RegionRequest, load_region
from lifeedu.ui.theme import Theme

if TYPE_CHECKING:
    from lifeedu.system.gl.device import Device
    from lifeedu.system.gl.program import ShaderProgram

REACH = 2.1  # No part of a shape is further than this from the middle of the view, in its own radii.
_SKIN = {True: (52, 58, 92), False: (186, 194, 220)}  # On the dark theme, and on the light one.
_LIVE_INK = 0.44
_BIRTH_INK = 0.17
_SAMPLES = 4  # For each pixel.
_NO_INK = -1
_NO_CELL = (-9, -9)


def radius_of(mesh: Floats) -> float:
    return float(np.linalg.norm(mesh, axis=-1).max())


class SurfacePainter:
    def __init__(self, device: Device) -> None:
        from lifeedu.system.gl.scene import SceneBuffer
        from lifeedu.system.gl.texture import BYTES, FLOATS, Texture

        self._device = device
        self._program()  # If the driver refuses it, say so now.
        # Multisampling would halve software OpenGL's frame rate. The shader softens the outline there.
        self.scene = SceneBuffer(0 if device.software else _SAMPLES)
        self._codes = Texture((1, 1), BYTES)
        self._points = Texture((1, 1), FLOATS)
        self._normals = Texture((1, 1), FLOATS)
        self._region: RegionRequest | None = None
        self._mesh: Floats | None = None

    def paint(
        self,
        size: tuple[int, int],
        board: Board,
        mesh: Floats,
        orbit: Orbit,
        nearest: float,
        look: Look,
        theme: Theme,
        marked: Cell | None,
    ) -> None:
        """Draw the board on its mesh, into `scene`. What is closer than `nearest` is cut away."""
        box = board.topology.box
        if self._region != (region := RegionRequest(board.engine, board.version, box, 1)):
            self._region = region
            load_region(region, self._codes)
        if self._mesh is not mesh:
            self._mesh = mesh
            for texture, vectors in ((self._points, mesh), (self._normals, normals_of(mesh))):
                texture.replace(np.pad(vectors, ((0, 0), (0, 0), (0, 1))))
        seams = np.zeros((2, 4))
        for pair, (across, _), _ in joined_edges(board.topology):
            seams[0 if across else 1] = (*pair_colour(theme, pair)[:3], 255)
        with self.scene.drawing(size, theme.panel):
            self._program().draw_triangles(
                2 * ALONG * ACROSS,
                points=self._points,
                normals=self._normals,
                codes=self._codes,
                turn=orbit.turn,
                centre=orbit.centre,
                radius=radius_of(mesh),
                lens=orbit.lens(size),
                depths=(nearest, DISTANCE, DISTANCE + REACH),
                inks=_inks(look, board),
                skin=np.array(_SKIN[look.on_black]) / 255,
                background=np.array(theme.panel[:3]) / 255,
                grid=float(look.grid),
                seams=seams / 255,
                marked=(marked[0] - box.x, marked[1] - box.y) if marked else _NO_CELL,
                markColour=np.array(theme.text[:3]) / 255,
            )

    def _program(self) -> ShaderProgram:
        return self._device.program("surface.frag", "surface.vert", SOFT_OUTLINE=self._device.software)

    def close(self) -> None:
        for thing in (self.scene, self._codes, self._points, self._normals):
            thing.close()


def _inks(look: Look, board: Board) -> Floats:
    """For each situation: a colour, and half the width of the square that is painted in it."""
    legend = board.rule.legend
    fates = [legend.fate_of(situation) for situation in legend.situations]
    sizes = [_ink_size(look, fate) for fate in fates]
    colours = [
        mix(look.colour(fate), _SKIN[look.on_black], legend.faintness(each))
        for each, fate in enumerate(fates)
    ]
    return np.column_stack([np.array(colours) / 255, sizes])


def _ink_size(look: Look, fate: Fate) -> float:
    if fate.is_alive_now:
        return _LIVE_INK
    if fate is Fate.BORN and look.births and look.colours_fates:
        return _BIRTH_INK
    return _NO_INK
