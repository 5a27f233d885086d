"""A Windows job, which limits a process's memory, and ends whatever it has started when it ends."""

import ctypes
import sys
from functools import cache

assert sys.platform == "win32"

_EXTENDED_LIMITS = 9
_LIMIT_PROCESS_MEMORY = 0x100
_DIE_ON_UNHANDLED_EXCEPTION = 0x400  # With no box that waits for a click.
_KILL_ON_JOB_CLOSE = 0x2000
_THIS_PROCESS = ctypes.c_void_p(-1)


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, on 64-bit Windows."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("working_set_and_scheduling", ctypes.c_uint64 * 5),
        ("io_counters", ctypes.c_uint64 * 6),
        ("process_memory", ctypes.c_size_t),
        ("other_memory", ctypes.c_size_t * 3),
    )


@cache
def _job() -> ctypes.c_void_p:
    kernel = ctypes.windll.kernel32
    kernel.CreateJobObjectW.restype = ctypes.c_void_p
    job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
    kernel.AssignProcessToJobObject(job, _THIS_PROCESS)
    return job


def join(most_bytes: int = 0) -> None:
    limits = _Limits(flags=_KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION, process_memory=most_bytes)
    if most_bytes:
        limits.flags |= _LIMIT_PROCESS_MEMORY
    set_limits = ctypes.windll.kernel32.SetInformationJobObject
    set_limits(_job(), _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits))
