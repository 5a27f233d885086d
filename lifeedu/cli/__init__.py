"""The command line: one module for each command, loaded only when that command is asked for.

A command's module has `add_options` and `main`, and its docstring is its --help text. With no command,
`window.py` opens the app. `options.py` and `terminal.py` hold what the commands share.

Read `_answer` in this file first, and then `run.py`, which is a typical command.
"""

import os
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from lifeedu.cli import streams
from lifeedu.cli.options import Parser
from lifeedu.core.errors import LifeError

_PIPE_CLOSED, _USERS_MISTAKE = 1, 2  # Exit statuses.

COMMANDS = {
    "run": "step a pattern, with no window",
    "identify": "say what a pattern does",
    "patterns": "list the pattern library",
    "lessons": "list the lessons, check them by simulation, or print a script",
    "worksheet": "write a lesson's worksheets, to print",
    "mark": "mark a folder of hand-ins",
    "serve": "run a hub for live classes, on a school's server",
    "circuit": "compile Boolean logic to a Life pattern",
    "computer": "run a program on a computer made of gliders",
    "code": "check and time your own Life, in Python or as a shader",
    "experiment": "vary something, repeat, measure, and save a table and a chart",
    "verify": "prove the engines equal on this machine",
    "bench": "measure the engines",
    "doctor": "say what this machine supports",
    "screenshot": "draw a screen into a PNG file",
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status. With no `arguments`, it uses the process's own."""
    if arguments is None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler waits for a kernel to end.
        streams.write_any_text()
    if sys.stdout is None or sys.stderr is None:
        status = streams.with_no_console(lambda: _answer(arguments))
    else:
        status = _answer(arguments)
    if arguments is None and any(thread.daemon for thread in threading.enumerate()):
        _end_at_once(status)
    return status


def _end_at_once(status: int) -> NoReturn:
    """Flush the output and end the process, without Python's own shutdown.

    That shutdown kills background work, which aborts the program if the work is in compiled code.
    """
    for stream in (sys.stdout, sys.stderr):
        if stream:
            with suppress(OSError):
                stream.flush()
    os._exit(status)


def _answer(arguments: Sequence[str] | None) -> int:
    """Find the command that the arguments name, and run it. A `LifeError` is printed as one line."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    name = words.pop(0) if words and words[0] in COMMANDS else "window"
    command = import_module(f"lifeedu.cli.{name}")
    listing = "\n".join(f"  lifeedu {other:<12}{about}" for other, about in COMMANDS.items())
    parser = Parser(
        prog="lifeedu" if name == "window" else f"lifeedu {name}",
        description=command.__doc__,
        epilog=f"commands, each with its own --help:\n{listing}" if name == "window" else None,
    )
    command.add_options(parser)
    try:
        status: int = command.main(parser.parse_args(words)) or 0
        sys.stdout.flush()
    except LifeError as error:
        print("lifeedu:", *str(error).splitlines(), file=sys.stderr)
        return _USERS_MISTAKE
    except OSError as error:
        if not streams.is_closed_pipe(error):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    return status
