"""Asking the user for a file, in whichever way the platform has."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from lifeedu import system
from lifeedu.screens.frame.chooser import Chooser
from lifeedu.screens.frame.questions import Choices, Menu
from lifeedu.screens.frame.shell import Shell
from lifeedu.system.files import FileRequest, Saving
from lifeedu.ui.events import Command


def ask_for(shell: Shell, request: FileRequest) -> None:
    machine = system.current()
    if request.saving and machine.downloads:
        _offer(shell, request.title, _downloads(request, request.saving, machine.downloads))
    elif machine.file_picker:
        _offer(shell, request.title, _sources(request, machine.file_picker))
    else:
        shell.show_dialog(Chooser(shell, *request))


def hand_over_downloads(shell: Shell) -> bool:
    """Hand the user what has been saved. If it may not arrive, take back the word that it was, and say so."""
    if not system.current().downloads or system.current().deliver_downloads():
        return False
    shell.notices.toasts.clear()
    shell.say("Your file may not have been downloaded. Look for it before you leave.", is_error=True)
    return True


def _downloads(request: FileRequest, saving: Saving, folder: Path) -> Choices:
    def save(name: str) -> None:
        saving.check(folder / name)
        request.choose(folder / name)

    names = {label: saving.file_name(end) for end, label in saving.formats.items()}
    return {label: (name, partial(save, name)) for label, name in names.items()}


def _sources(request: FileRequest, pick: Callable[[FileRequest], None]) -> Choices:
    recent = {each.label: (each.tip, each.open) for each in request.recent}
    return {"A file…": ("From this device", partial(pick, request)), **recent}


def _offer(shell: Shell, title: str, choices: Choices) -> None:
    """Show a menu of choices. If there is only one, take it without asking."""

    def take(command: Command) -> None:
        shell.show_dialog(None)
        command()

    offered = {label: (words, partial(take, command)) for label, (words, command) in choices.items()}
    if len(offered) == 1:
        [(_, only)] = offered.values()
        only()
    else:
        shell.show_dialog(Menu(shell, title, dict(offered)))
