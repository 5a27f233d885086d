"""Saving a lesson's script, and opening it to be printed."""

from functools import partial
from pathlib import Path

from lifeedu import system
from lifeedu.core.files import save_bytes
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.printing import script
from lifeedu.screens.frame.shell import Shell
from lifeedu.system.files import Saving


def open_to_print(shell: Shell, path: Path) -> None:
    is_open = system.current().open_elsewhere(path)
    shell.say(f"Saved {path}." if is_open else f"Saved {path}. Open it in a browser to print it.")


def save_script(shell: Shell, lesson: Lesson) -> None:
    def save(path: Path, page: bytes) -> None:
        save_bytes(path, page)
        open_to_print(shell, path)

    def write(path: Path) -> None:
        shell.start("Writing the script", script.script(lesson), partial(save, path))

    saving = Saving(f"{lesson.path.stem}-script", {script.ENDING: "Web page"})
    shell.ask_where_to_save("Save the script", write, saving)
