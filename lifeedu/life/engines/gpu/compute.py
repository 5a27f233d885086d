"""The `gpu-compute` engine: many generations for each trip to memory. The method is in `packed_step.comp`."""

from lifeedu.core.rule import Rule
from lifeedu.core.topology import Topology
from lifeedu.life.engines.gpu.board import join_uniforms
from lifeedu.life.engines.gpu.packed import PackedEngine
from lifeedu.life.engines.protocol import ceil_div
from lifeedu.system.gl.device import Device
from lifeedu.system.gl.program import ShaderProgram

_STEP_GROUP = 32
_MARGIN_GROUP = 64  # Invocations in a work group, as the shaders have them.


class ComputeEngine(PackedEngine):
    name = "gpu-compute"

    def __init__(self, topology: Topology, rule: Rule, device: Device) -> None:
        super().__init__(topology, rule, device)
        # Invocations that can pass words to each other work as a team, with fewer words each.
        self.team = 32 if device.has_warps else 1
        self.words = 2 if device.has_warps else 6
        self.pass_depths = (16, 4, 1) if device.has_warps else (4, 1)
        # Each strip wastes some rows in filling its pipeline, but too few strips leave the card idle.
        self.groups_wanted = 16 if device.software else 1056

    def _pass(self, program: ShaderProgram) -> None:
        width, height = self._board.size
        teams = ceil_div(width, self.team * self.words - 2)  # A team overlaps each neighbour by a word.
        across = ceil_div(teams * self.team, _STEP_GROUP)
        strip = max(4, ceil_div(height * across, self.groups_wanted))
        program.dispatch(
            (across, ceil_div(height, strip)), board=self._board, next=self._spare, stripTexels=strip
        )

    def _program(self, depth: int) -> ShaderProgram:
        program = self._device.program(
            "packed_step.comp", "", DEPTH=depth, TEAM=self.team, WORDS=self.words, **self._constants
        )
        program.set(lastTexel=self._last_texel, habitat=self._habitat)
        return program

    def _fill_margin(self) -> None:
        if len(self._joins):
            program = self._device.program("packed_margin.comp", TURNED=self.topology.edges == "sphere")
            groups = (
                ceil_div(max(strip.area for strip in self._margin_strips), _MARGIN_GROUP),
                len(self._margin_strips),
            )
            program.dispatch(
                groups, board=self._board, strips=self._margin_strips, **join_uniforms(self._joins)
            )
        self._fresh = self._depth
