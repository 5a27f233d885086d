"""Timing this computer, to set beside the class."""

from contextlib import suppress

from lifeedu.core.errors import LifeError, capitalised
from lifeedu.core.topology import Topology
from lifeedu.core.work import Work
from lifeedu.life.engines.spec import Role
from lifeedu.life.engines.table import engine_for
from lifeedu.life.speed import benchmark
from lifeedu.school.classroom.activities.cells.game import Chip, MachineSpeed
from lifeedu.screens.frame import hardware
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.race.charts import rung_called


def time_this_computer(shell: Shell) -> Work[MachineSpeed]:
    """Time the very shader that the class is shown. Where that cannot run, time the CPU, and say so."""
    yield from shell.engines.getting_ready(engine_for(Role.FAST_CPU))  # Compiling would take up the cores.
    device, shader = shell.window.device, engine_for(Role.READABLE_GPU)
    if device and shell.engines.can_use_gpu(shader):
        with suppress(LifeError):
            rate = yield from _rate(shell, shader)
            if device.software:
                about = "There is no real GPU here, so the CPU ran the shader in its place."
                return MachineSpeed(chip=Chip.IMITATION, cells_a_second=rate, about=about)
            about = f"{hardware.card_name(device.name)}, timed just now."
            return MachineSpeed(chip=Chip.GPU, cells_a_second=rate, about=about)
    why = "the GPU would not run the shader" if device else hardware.no_graphics()
    side = benchmark.usual_side(None)
    rate = yield from _rate(shell, shell.engines.quick(Topology(side, side, "torus")))
    return MachineSpeed(
        chip=Chip.CPU, cells_a_second=rate, about=f"{capitalised(why)}, so the CPU was timed."
    )


def _rate(shell: Shell, engine: str) -> Work[float]:
    device = shell.window.device
    side, _ = yield from benchmark.affordable_side(rung_called(engine), benchmark.usual_side(device))
    measurement = yield from benchmark.timing(
        engine,
        Topology(side, side, "torus"),
        trial_seconds=benchmark.LADDER_SECONDS,
        settle=device.finish if device else lambda: None,
    )
    return measurement.rate()
