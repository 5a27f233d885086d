"""A large drawing in gliders. It is built only when it is asked for, and then takes the sheet's place."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from lifeedu.core.box import Box
from lifeedu.core.work import Work
from lifeedu.labs.circuits.lapping import BUDGET, SLOW
from lifeedu.labs.circuits.pulsed import PulsedMachine, building
from lifeedu.labs.workshop.blocks import BLOCKS
from lifeedu.labs.workshop.drawing import Logic
from lifeedu.labs.workshop.puzzle import Bits
from lifeedu.labs.workshop.widths import as_bits
from lifeedu.life.engines.spec import Role
from lifeedu.life.engines.table import engine_for
from lifeedu.life.simulation.player import Player
from lifeedu.screens.circuits.computer.machine_map import MachineMap
from lifeedu.screens.circuits.computer.plan import FloorPlan
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area
from lifeedu.ui.display.board_view import BoardView
from lifeedu.ui.display.camera import Camera
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import Colour, series_colour

_TICKS_A_SECOND = 1.5
_FLIGHT_SECONDS = 3
_CLOSE_UP = 32  # Cells from a collision to the edge of the view.
_GLIDER = 3  # Cells across.
_LEAD = 64  # Generations, at least, from the end of a dive to its collision.
_LOOKS_A_LAP = 16  # For a collision to dive to.
_ROOM_FOR_NAMES = 6  # East of the machine, one part in this many of its width is kept for the map's names.


def build(shell: Shell, logic: Logic, setting_for: Callable[[int], Bits]) -> Work[PulsedMachine]:
    """Make a finished drawing into a machine that is ready to run. Each block is a region of it."""
    yield from shell.engines.getting_ready(engine_for(Role.PLANE))
    owners = logic.owners
    names: dict[str, str] = {}  # By the block's id.
    for block in sorted(set(owners.values()), key=lambda block: block.at):
        name = label = block.label or BLOCKS[block.kind].label
        for number in range(2, len(names) + 2):
            name = f"{label} {number}" if name in names.values() else name
        names[block.id] = name
    machine = yield from building(logic.network, {gate: names[block.id] for gate, block in owners.items()})
    machine.setting_for = lambda tick: as_bits(setting_for(tick), logic.wide)
    machine.start()
    return machine


class LargeRun:
    """A large machine with its player and its map. `is_close` is True from a `dive` until `show_all`."""

    def __init__(self, shell: Shell, machine: PulsedMachine) -> None:
        self._shell = shell
        self.machine = machine
        self._plan = FloorPlan(machine.circuit)
        box = machine.circuit.box
        self._whole = box._replace(width=box.width + box.width // _ROOM_FOR_NAMES)
        self.view = BoardView(shell.window, "Board", machine.board, Camera(self._whole))
        self.is_close = False
        self.is_flat_out = False
        self._was_halted = False
        self.player = Player(machine, self._speed)
        self.player.play()

    def tick(self, seconds: float) -> bool:
        was_busy = self.player.busy
        self.player.speed = self._speed
        machine = self.machine
        if self.player.playing and self._speed == math.inf and machine.generation % machine.lap == 0:
            machine.step(machine.lap)  # In one leap, which is far quicker than in strides.
        else:
            self.player.tick(seconds, BUDGET)
        return self.view.tick(seconds, self._shell.settings.motion) or was_busy

    def rest_if(self, is_halted: bool) -> None:
        """Pause as a processor reaches its HLT. The user can still play on, or dive."""
        if is_halted and not (self._was_halted or self.is_close):
            self.player.pause()
        self._was_halted = is_halted

    def finish_tick(self) -> None:
        self.player.go_to(self.machine.end_of_lap, 2 * _TICKS_A_SECOND * self.machine.lap)

    def start_again(self) -> None:
        self.show_all()
        self.machine.start()
        self.player.play()

    def toggle_flat_out(self) -> None:
        self.is_flat_out = not self.is_flat_out

    def dive(self) -> None:
        """Fly down to where a lone glider is about to collide, and watch it slowly."""
        self.is_close = True
        self._look_for_a_collision()

    def show_all(self) -> None:
        self.view.camera.fly_to(self._whole, _FLIGHT_SECONDS / 2)
        if self.is_close:
            self.is_close = False
            self.player.play()

    def draw(self, ui: Ui, area: Area) -> None:
        """Draw the cells under their map."""
        regions = list(self._plan.regions)

        def colour_of(name: str) -> Colour:
            return series_colour(ui.theme, regions.index(name)) if name in regions else ui.theme.text

        look = replace(self._shell.look, palette="plain", grid=False)
        with self.view.showing(ui, area, look, explains=False):
            MachineMap(ui, self.view, self.machine, self._plan, colour_of).draw({}, None)

    def close(self) -> None:
        self.view.close()
        self.machine.close()

    @property
    def _speed(self) -> float:
        return SLOW if self.is_close else math.inf if self.is_flat_out else _TICKS_A_SECOND * self.machine.lap

    def _look_for_a_collision(self) -> None:
        """Run on until there is one. The pulse has gates to go through, so that takes at most a lap."""
        machine = self.machine
        haste = _TICKS_A_SECOND * machine.lap
        collision = self._plan.wavefront.next_collision(machine.cells, machine.generation, 2 * _LEAD)
        if collision is None:
            stride = machine.longest_stride
            later = (machine.generation + machine.lap // _LOOKS_A_LAP) // stride * stride + stride
            self.player.go_to(min(later, machine.end_of_lap), haste, self._look_for_a_collision)
            return
        site = Box(collision.x, collision.y, 1, 1).grown(_CLOSE_UP)
        self.player.go_to((collision.generation // _LEAD - 1) * _LEAD, haste, partial(self._fly_down, site))

    def _fly_down(self, site: Box) -> None:
        """Fly to a collision, unless its glider has been shot down on the way there."""
        gliders = self._plan.wavefront.lone_gliders(self.machine.cells, self.machine.generation)
        if any(site.grown(_GLIDER).has(glider.x, glider.y) for glider in gliders):
            self.view.camera.fly_to(site, _FLIGHT_SECONDS)
            self.player.play()
        else:
            self._look_for_a_collision()
