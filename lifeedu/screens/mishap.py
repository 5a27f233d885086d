"""After an error that nobody expected: keep the board, write a log, and go back to safe ground."""

import platform
import traceback
from contextlib import suppress
from datetime import datetime

from lifeedu.screens.shell import Shell

LOG = "errors.log"
_LOG_BYTES = 200_000


def recover(shell: Shell, error: Exception) -> str:
    """Returns what to tell the user."""
    board = ""
    if shell.has_made("explore"):
        board = " Your board could not be saved."
        with suppress(Exception):  # It may be the very thing that is broken.
            if shell.screen_called("explore").bench.keep_now():
                board = " Your board is saved."
    device = shell.window.device
    facts = (
        datetime.now().astimezone(),
        platform.platform(),
        device.name if device else "no OpenGL",
        shell.showing,
    )
    entry = f"\n{' | '.join(map(str, facts))}\n{''.join(traceback.format_exception(error))}"
    earlier = shell.folder.read(LOG, bytes) or b""
    if shell.folder.write(LOG, earlier[-_LOG_BYTES:] + entry.encode(errors="replace")):
        details = f"The details are in {shell.folder.path / LOG}."
    else:
        details = f"No log could be written: {error!r}"
    with suppress(Exception):
        shell.cancel_job()
        shell.show_dialog(None)
    shell.job, shell.dialog, shell.showing = None, None, "home"
    return f"Something went wrong inside lifeedu.{board} {details}"
