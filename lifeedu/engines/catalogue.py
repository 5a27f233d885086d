"""Engines by name. Numba and OpenGL are slow to load, so each loads only when an engine needs it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lifeedu.core.errors import LifeError, NoOpenGLError, quoted
from lifeedu.core.rule import Rule
from lifeedu.core.topology import Topology
from lifeedu.engines.array_shifts import NumpyEngine
from lifeedu.engines.protocol import Engine

if TYPE_CHECKING:
    from lifeedu.gl.device import Device

ENGINES = ("cpu", "gpu", "cpu-reference", "gpu-rgba", "numpy")
NAMES = ("auto", *ENGINES)
COMPILED = ("cpu", "cpu-reference")  # By Numba, on first use.


def check_name(name: str) -> None:
    if name not in NAMES:
        raise LifeError(f"unknown engine {quoted(str(name))}; choose from {', '.join(NAMES)}")


def on_gpu(name: str) -> bool:
    return name.startswith("gpu")


def device_for(name: str) -> Device:
    from lifeedu.gl import context

    try:
        return context.device()
    except NoOpenGLError as error:
        raise no_opengl(name, str(error)) from error


def no_opengl(name: str, reason: str) -> NoOpenGLError:
    return NoOpenGLError(
        f"the {name} engine needs OpenGL 3.3, which is not available here ({reason}); use the cpu engine"
    )


def make_engine(name: str, topology: Topology, rule: Rule, threads: int | None = None) -> Engine:
    """An empty board. `auto` is `cpu`, which runs everywhere."""
    check_name(name)
    try:
        return _make(name, topology, rule, threads)
    except MemoryError as error:
        size = f"{topology.width}×{topology.height}"
        raise LifeError(f"there is not enough memory for a {size} board; choose a smaller size") from error


def _make(name: str, topology: Topology, rule: Rule, threads: int | None) -> Engine:
    if on_gpu(name):
        device = device_for(name)
        from lifeedu.engines.gpu.packed import PackedEngine
        from lifeedu.engines.gpu.rgba import RgbaEngine

        return (PackedEngine if name == "gpu" else RgbaEngine)(topology, rule, device)
    if name == "numpy":
        return NumpyEngine(topology, rule)
    if name == "cpu-reference":
        from lifeedu.engines.cpu_reference import ReferenceEngine

        return ReferenceEngine(topology, rule)
    from lifeedu.engines.cpu.engine import CpuEngine

    return CpuEngine(topology, rule, threads)
