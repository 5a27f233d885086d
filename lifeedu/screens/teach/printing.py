"""Worksheets and the unit plan, saved as web pages and opened to be printed."""

from functools import partial
from pathlib import Path

from lifeedu.core.files import save_bytes
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.printing.unit_plan import unit_plan
from lifeedu.school.printing.worksheet import key_path, save_worksheets
from lifeedu.screens.frame.questions import Menu
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.presenting.scripts import open_to_print
from lifeedu.screens.teach.registers import ask_for_register
from lifeedu.system.files import Saving

_WEB_PAGE = {".html": "Web page"}


def print_unit_plan(shell: Shell) -> None:
    def save(path: Path) -> None:
        save_bytes(path, unit_plan())
        open_to_print(shell, path)

    shell.ask_where_to_save("Save the unit plan", save, Saving("unit-plan", _WEB_PAGE))


def print_worksheets(shell: Shell, lesson: Lesson) -> None:
    def save(names: list[str], path: Path) -> None:
        save_worksheets(lesson, names, path)
        open_to_print(shell, path)
        shell.say(f"Saved {path}, to print from a browser. The answers are in {key_path(path).name}.")

    def ask_where(names: list[str]) -> None:
        saving = Saving(f"{lesson.path.stem}-worksheets", _WEB_PAGE)
        shell.ask_where_to_save("Save the worksheets", partial(save, names), saving)

    from_register = partial(ask_for_register, shell, ask_where, partial(print_worksheets, shell, lesson))
    ways = {
        "One for each pupil": ("With the names from your register.", from_register),
        "One to photocopy": ("With a line for a name.", partial(ask_where, [""])),
    }
    shell.show_dialog(Menu(shell, f"Worksheets: {lesson.title}", dict(ways)))
