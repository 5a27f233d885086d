"""Where output goes: to a terminal, a file, a pipe, or nowhere at all."""

import errno
import io
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout

from lifeedu import system

_CRASHED = 1  # An exit status.
_LONGEST_MESSAGE = 1500  # Characters. A box cannot scroll.


def write_any_text() -> None:
    """Windows would write to a file in its old code page, which has no letter for most names."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=stream.encoding if is_chosen else "utf-8", errors="replace")


def is_closed_pipe(error: OSError) -> bool:
    """Whatever read the output, such as `head`, has seen enough. Windows calls that an invalid argument."""
    is_windows_way = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or is_windows_way


def with_no_console(command: Callable[[], int]) -> int:
    """As after a double click. If the command fails, what it would have printed appears in a box."""
    complaints = io.StringIO()
    with redirect_stdout(io.StringIO()), redirect_stderr(complaints):
        try:
            status = command()
        except Exception:
            traceback.print_exc()
            status = _CRASHED
    if status:
        system.current().show_error(complaints.getvalue().strip()[-_LONGEST_MESSAGE:])
    return status
