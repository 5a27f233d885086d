"""Engines by name. Numba and OpenGL are slow to load, so each loads only when an engine needs it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lifeedu.core.errors import LifeError, NoOpenGLError, quoted
from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import Rule
from lifeedu.core.topology import PLANE, Topology
from lifeedu.engines.array_shifts import NumpyEngine
from lifeedu.engines.protocol import Engine
from lifeedu.engines.python_loops import PythonEngine

if TYPE_CHECKING:
    from lifeedu.gl.device import Device

ENGINES = ("cpu", "gpu", "gpu-compute", "hashlife", "cpu-reference", "gpu-rgba", "numpy", "python")
NAMES = ("auto", *ENGINES)
COMPILED = ("cpu", "cpu-reference", "hashlife")  # By Numba, on first use.


def check_name(name: str) -> None:
    if name not in NAMES:
        raise LifeError(f"unknown engine {quoted(str(name))}; choose from {', '.join(NAMES)}")


def on_gpu(name: str) -> bool:
    return name.startswith("gpu")


def can_leap(pattern: Pattern) -> bool:
    """Whether HashLife can take it on the infinite plane."""
    return pattern.topology == PLANE and 0 not in pattern.rule.birth


def device_for(name: str) -> Device:
    from lifeedu.gl import context

    try:
        device = context.device()
    except NoOpenGLError as error:
        raise no_opengl(name, str(error)) from error
    if name == "gpu-compute" and not device.has_compute:
        raise NoOpenGLError(
            f"the {name} engine needs OpenGL 4.3, which {device.name} lacks; use the gpu engine"
        )
    return device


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
        from lifeedu.engines.gpu.compute import ComputeEngine
        from lifeedu.engines.gpu.packed import PackedEngine
        from lifeedu.engines.gpu.rgba import RgbaEngine

        return {"gpu": PackedEngine, "gpu-compute": ComputeEngine, "gpu-rgba": RgbaEngine}[name](
            topology, rule, device
        )
    if name in ("numpy", "python"):
        return (NumpyEngine if name == "numpy" else PythonEngine)(topology, rule)
    if name == "hashlife":
        from lifeedu.engines.hashlife.engine import BoundedHashLife, HashLife

        return BoundedHashLife(topology, rule) if topology.bounded else HashLife(rule)
    if name == "cpu-reference":
        from lifeedu.engines.cpu_reference import ReferenceEngine

        return ReferenceEngine(topology, rule)
    from lifeedu.engines.cpu.engine import CpuEngine

    return CpuEngine(topology, rule, threads)
