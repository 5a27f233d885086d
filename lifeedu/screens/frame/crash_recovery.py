"""After an error that nobody expected: keep the work, write a log, and go back to safe ground."""

import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from platform import platform as system_name

from lifeedu import system
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Shell
from lifeedu.storage.folder import OutOfReachError
from lifeedu.system.abilities import Ability

LOG = "errors.log"
_LOG_BYTES = 200_000


def recover(shell: Shell, error: Exception, save_work: Callable[[], bool]) -> str:
    """Try to save the work, log the error and go to the first screen. Return what to tell the user."""
    is_saved = False
    with suppress(Exception):  # The board may be the very thing that is broken.
        is_saved = save_work()
    device = shell.window.device
    facts = (
        datetime.now().astimezone(),
        system_name(),
        device.name if device else "no OpenGL",
        shell.showing,
    )
    entry = f"\n{' | '.join(map(str, facts))}\n{''.join(traceback.format_exception(error))}"
    folder = shell.store.folder
    try:
        earlier = folder.read(LOG, bytes) or b""
        folder.write(LOG, earlier[-_LOG_BYTES:] + entry.encode(errors="replace"))
        details = f"The details are in {folder.path / LOG}."
    except OutOfReachError:
        details = f"No log could be written: {error!r}"
    if not system.has(Ability.FOLDERS):  # Nobody can open a browser's folder.
        details = f"It was {error!r}."
    with suppress(Exception):
        shell.cancel_job()
        shell.show_dialog(None)
    shell.job = None
    shell.dialog = None
    shell.showing = Place.HOME
    about_the_work = "Your work is saved." if is_saved else "Your latest work could not be saved."
    return f"Something went wrong inside lifeedu. {about_the_work} {details}"
