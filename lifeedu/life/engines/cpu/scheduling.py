"""Sharing the tasks of one phase after another among threads, without going back to Python.

Any thread may take any task, so the work gets done however few of them are really running.
"""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba import types
from numba.extending import intrinsic

from lifeedu.core.arrays import Integers
from lifeedu.life.engines.compiled import inlined

_SPACING = 16  # Counters lie a cache line apart, or the cores would fight over it.
_COUNTER_BYTES = 8
_TASKS_DONE = 0  # The counter that all the tasks share.


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.gep(context.make_array(signature.args[0])(context, builder, values[0]).data, [values[1]])


def _atomic(operation: str) -> Callable[[Integers, int, int], int]:
    """Make an operation that changes a counter in one indivisible step, and returns its old value."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.atomic_rmw(
            operation, _address(context, builder, signature, values), values[2], "acq_rel"
        )

    typed = intrinsic(
        lambda _context, counters, at, value: (types.int64(counters, types.intp, types.int64), emit)
    )
    return cast(Callable[[Integers, int, int], int], typed)


def _read(_context: Any, counters: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load_atomic(_address(context, builder, signature, values), "acquire", _COUNTER_BYTES)

    return types.int64(counters, types.intp), emit


_add = _atomic("add")
_raise_to = _atomic("max")
_load = cast(Callable[[Integers, int], int], intrinsic(_read))


def new_schedule(tasks: int) -> Integers:
    """Make the threads' counters: one for all the tasks done, and one for the phases taken of each task."""
    return np.zeros((tasks + 1) * _SPACING, np.int64)


@inlined
def take(schedule: Integers, task: int, phase: int) -> bool:
    """Try to claim a task, and say whether this thread got it. Only one thread does in each phase.

    It looks at the counter first, which is cheaper than changing it.
    """
    at = (task + 1) * _SPACING
    return _load(schedule, at) <= phase and _raise_to(schedule, at, phase + 1) <= phase


@inlined
def report_done(schedule: Integers) -> None:
    _add(schedule, _TASKS_DONE, 1)


@inlined
def wait_for(schedule: Integers, tasks_done: int) -> None:
    while _load(schedule, _TASKS_DONE) < tasks_done:
        pass
