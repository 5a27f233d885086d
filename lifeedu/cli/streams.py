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
    """Let stdout and stderr take any text: files and pipes get UTF-8, unless the user chose otherwise.

    Windows would write to a file in its old code page, which lacks the letters of many names.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=stream.encoding if is_chosen else "utf-8", errors="replace")


def is_closed_pipe(error: OSError) -> bool:
    """Say whether an error means that the output's reader, such as `head`, has stopped reading.

    Windows reports that as an invalid argument.
    """
    is_windows_way = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or is_windows_way


def with_no_console(command: Callable[[], int]) -> int:
    """Run a command with no console, as after a double click. If it fails, its errors appear in a box."""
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
