"""The `gpu` engine: a bit for each cell, and several generations in each pass of a fragment shader."""

from lifeedu.core.rule import LIFE, Rule
from lifeedu.core.topology import Topology
from lifeedu.life.engines import packing
from lifeedu.life.engines.gpu.board import UPDATES_A_LOT, GpuBoard, as_bits, corners
from lifeedu.life.engines.packing import MARGIN
from lifeedu.system.gl.device import Device
from lifeedu.system.gl.program import ShaderProgram

_LOTS_ON_A_CARD = 8  # A real graphics card is faster, so it is sent this many lots at once.


class PackedEngine(GpuBoard):
    """The `gpu` engine for Life's family. It refills the margin only when too little is left for a pass."""

    name = "gpu"

    def __init__(self, topology: Topology, rule: Rule, device: Device) -> None:
        super().__init__(topology, rule, device)
        # A deeper pass fetches less and recomputes more. Fetching is what software OpenGL is slow at.
        self.pass_depths: tuple[int, ...] = (4, 1) if device.software else (2, 1)
        self._habitat = corners(topology.habitat(MARGIN).moved(MARGIN, MARGIN))
        self._constants = {
            "RULE": as_bits(packing.transition_terms(rule)),
            "IS_LIFE": rule == LIFE,
            "HAS_DEAD_EDGE": None in topology.sides,
        }

    def step(self, generations: int) -> None:
        programs: dict[int, ShaderProgram] = {}
        self.generation += generations
        queued = 0
        lot = UPDATES_A_LOT if self._device.software else UPDATES_A_LOT * _LOTS_ON_A_CARD
        while generations > 0:
            depth = next(depth for depth in self.pass_depths if depth <= min(generations, self._depth))
            if self._fresh < depth:
                self._fill_margin()
            if depth not in programs:
                programs[depth] = self._program(depth)
            self._pass(programs[depth])
            self._board, self._spare = self._spare, self._board
            self._fresh -= depth
            generations -= depth
            queued += depth * self._origin.area
            if queued > lot:
                self._device.flush()
                queued = 0
        self._device.finish()

    def _pass(self, program: ShaderProgram) -> None:
        program.draw(self._spare, board=self._board)

    def _program(self, depth: int) -> ShaderProgram:
        program = self._device.program("packed_step.frag", "cover.vert", DEPTH=depth, **self._constants)
        program.set(lastTexel=self._last_texel, habitat=self._habitat)
        return program
