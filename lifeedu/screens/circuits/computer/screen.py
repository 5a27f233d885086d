"""The Computer screen: choose, open and save programs."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.core.files import save_bytes
from lifeedu.core.work import Work
from lifeedu.labs.computer import programs
from lifeedu.labs.computer.assembler import assemble
from lifeedu.labs.computer.running import Computer, check_can_export
from lifeedu.labs.computer.saved import OPENED, OWN, TITLES, as_it_came, program_subject
from lifeedu.life.formats.writing import text_format
from lifeedu.life.pictures import saving
from lifeedu.school.authoring.drafting import Shown, TypedWork
from lifeedu.screens.circuits.computer.debugging import STEP
from lifeedu.screens.circuits.computer.legs import MachinePart
from lifeedu.screens.circuits.computer.reference import REFERENCE
from lifeedu.screens.circuits.computer.source import Source
from lifeedu.screens.circuits.computer.stage import ComputerStage
from lifeedu.screens.frame import actions, hardware
from lifeedu.screens.frame.actions import Action, Commands, action_button
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.frame.versions import OTHER_VERSION, swap_versions
from lifeedu.screens.panels.place_switch import circuits_switch
from lifeedu.storage.autosave import Autosave
from lifeedu.storage.drafts import Draft
from lifeedu.system.files import Saving
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW
from lifeedu.ui.widgets import button, list_row

_CHOOSE = Action("choose", "Programs", "shapes", "Your own program, or a ready-made one", ("p",))
_ROOM_FOR_LABELS = 1300
_POSED_LAPS = 29
_POSED_PART = 3  # After those laps, a posed machine runs one part in this many of another.
_GESTURES = (
    ("Click a line’s number", "Set or remove a breakpoint"),
    ("Point at a line", "Find its eaters among the cells"),
    ("Drag, wheel", "Move over the cells, and zoom"),
)


class Programs(Dialog):
    def __init__(
        self, shell: Shell, chosen: str, choose: Callable[[str], object], restore: Callable[[], object] | None
    ) -> None:
        self._shell = shell
        self._chosen = chosen
        self._choose = choose
        self._restore = restore

    def draw(self, ui: Ui, area: Area) -> None:
        space = dialog_frame(self._shell, "Choose a program", 640, 720)
        for name, title in TITLES.items():
            if name == OPENED and not self._shell.store.journal.about(program_subject(name)):
                continue
            icon = "pencil" if name == OWN else "file"
            choose = partial(self._close_and, partial(self._choose, name))
            list_row(ui, space.top(ROW), title, icon, choose, f"program/{name}", chosen=name == self._chosen)
        if self._restore:
            restore = partial(self._close_and, self._restore)
            button(
                ui, space.bottom(ROW), "Remove my changes to this one", restore, icon="reset", id="restore"
            )

    def _close_and(self, act: Callable[[], object]) -> None:
        self._shell.show_dialog(None)
        act()


class ComputerScreen(Screen):
    """The glider computer's screen. Each program keeps the user's changes, so choosing another loses none."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._worker = shell.store.worker
        self._drafts = {name: Draft(self._worker.journal, program_subject(name)) for name in TITLES}
        self._name = self._worker.desk.program if self._worker.desk.program in TITLES else "fibonacci"
        self._saved = self._text_of(self._name)
        self._autosave = Autosave(lambda: self.stage.source.editor.text != self._saved, self._save_text)
        self.stage = ComputerStage(shell, self._saved)
        self._sources = {self._name: self.stage.source}

    @property
    def gestures(self) -> tuple[tuple[str, str], ...]:
        return _GESTURES

    def commands(self) -> Commands:
        shell = self._shell
        formats = Saving(
            self._name if self._name in programs.READY_MADE else "program",
            {".txt": "Program", ".mc": "For Golly"},
            self._check,
        )
        return {
            **self.stage.commands(),
            actions.NEXT: self.stage.commands().get(STEP),  # For a clicker.
            _CHOOSE: self._show_programs,
            actions.OPEN: partial(shell.ask_for_file, "Open a program", self.open),
            actions.SAVE: partial(shell.ask_where_to_save, "Save the program", self._start_saving, formats),
            **({OTHER_VERSION: self._swap_versions} if self._drafts[self._name].has_other_version else {}),
        }

    def choose(self, name: str) -> None:
        self._autosave.save_now()
        self._name = name
        if name not in self._sources:
            self._sources[name] = Source(self._text_of(name))
        self.stage.source = self._sources[name]
        self._saved = self.stage.source.editor.text
        self._worker.change_desk(program=name)
        self.catch_up()
        if self.stage.source.program:
            self.stage.restart()

    def open(self, path: Path) -> None:
        text = programs.read(path)
        if len(text) > limits.PROGRAM_LENGTH:
            raise LifeError(f"{path.name} is longer than the limit of {limits.PROGRAM_LENGTH:,} characters")
        self.choose(OPENED)
        self.stage.source.editor.replace(text)
        self._autosave.save_now()
        self._shell.say(f"Opened {path.name}.")

    def autosaves(self) -> list[Autosave]:
        return [self._autosave]

    def catch_up(self) -> None:
        if self.stage.source.editor.text == self._saved and self._drafts[self._name].catch_up():
            self._show_saved_text()

    def tick(self, seconds: float) -> bool:
        return self.stage.tick(seconds)

    def draw(self, ui: Ui, area: Area) -> None:
        space = Space(area)
        commands = self.commands()
        top = Space(space.top(ROW))
        second = ui.rest_of(top, space.top)
        self.stage.draw(ui, space.rest)
        circuits_switch(self._shell, top)
        top = second
        title = "" if ui.is_upright else TITLES[self._name]
        button(ui, top.left, title, commands[_CHOOSE], icon="shapes", tip=_CHOOSE.tip, id="Choose")
        action_button(ui, top.left, REFERENCE, commands, labelled=area.width > _ROOM_FOR_LABELS)
        for action in (actions.SAVE, actions.OPEN, actions.REDO, actions.UNDO):
            action_button(ui, top.right, action, commands)
        if OTHER_VERSION in commands:
            action_button(ui, top.right, OTHER_VERSION, commands, kind="chosen")

    def shown_work(self) -> Shown:
        return TypedWork("program", self.stage.source.editor.text)

    def pose(self) -> None:
        while self.stage.is_loading:
            self.stage.tick(0)
        if session := self.stage.session:
            session.player.pause()
            computer = session.computer
            for _ in range(_POSED_LAPS):
                computer.finish_lap()
            computer.run_towards(computer.generation + computer.circuit.lap // _POSED_PART)
            session.close_up.look_at(MachinePart.ADDER)

    def close(self) -> None:
        self._autosave.save_now()
        self.stage.close()

    def _save_text(self) -> None:
        self._saved = self.stage.source.editor.text
        self._drafts[self._name].save(self._saved)

    def _text_of(self, name: str) -> str:
        text = self._drafts[name].value
        return text[: limits.PROGRAM_LENGTH] if isinstance(text, str) else as_it_came(name)

    def _show_saved_text(self) -> None:
        self.stage.source.editor.replace(self._text_of(self._name))
        self._saved = self.stage.source.editor.text

    def _swap_versions(self) -> None:
        self._autosave.save_now()
        swap_versions(self._shell, self._drafts[self._name])
        self._show_saved_text()

    def _show_programs(self) -> None:
        editor = self.stage.source.editor
        original = as_it_came(self._name)
        restore = (
            partial(editor.replace, original)
            if self._name in programs.READY_MADE and editor.text != original
            else None
        )
        self._shell.show_dialog(Programs(self._shell, self._name, self.choose, restore))

    def _check(self, path: Path) -> None:
        if text_format(path):
            check_can_export(assemble(self.stage.source.editor.text), path)
            if self.stage.session is None:
                raise LifeError(
                    "the machine is not ready yet" if self.stage.is_loading else hardware.no_machine()
                )

    def _start_saving(self, path: Path) -> None:
        self._shell.start_saving(path, self._save(path))

    def _save(self, path: Path) -> Work[None]:
        text = self.stage.source.editor.text
        if not text_format(path):
            save_bytes(path, text.encode(errors="replace"))
            return
        with closing(Computer(assemble(text))) as computer:
            pattern = computer.pattern()
        yield from saving.save(pattern, path, self._shell.look)
