"""A drawing or a program from a link. Each can be edited and run, but records no try and earns nothing."""

from abc import abstractmethod
from functools import partial
from pathlib import Path
from typing import Any

from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.files import save_bytes
from lifeedu.school.authoring.drafting import Shown, TypedWork
from lifeedu.school.progress import workshop
from lifeedu.screens.circuits.computer.reference import REFERENCE
from lifeedu.screens.circuits.computer.stage import ComputerStage
from lifeedu.screens.circuits.workshop.bench import LevelBench
from lifeedu.screens.circuits.workshop.bench_picture import BenchPicture
from lifeedu.screens.circuits.workshop.level_page import TEST, export_design
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Action, Commands
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.storage.shared_work import SharedDrawing
from lifeedu.system.files import Saving
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, SMALL
from lifeedu.ui.widgets import button, panel, write

_SIDE_WIDTH = 400
_SIDE_SHARE = 0.3  # Of the height, in an upright window.
_TABLE_SHARE = 0.55


class Exhibit(Screen):
    """Work from a link, in its editor. It saves nothing: its owner keeps `state` in the journal."""

    buttons: tuple[Action, ...] = (actions.SAVE,)  # Its owner draws these.

    @property
    @abstractmethod
    def state(self) -> Any:
        """The work as it stands, as JSON."""

    @abstractmethod
    def show(self, state: Any) -> None:
        """Put another state in the editor, as one step of undo. Raise `LifeError` if it cannot be one."""


def text_in(state: object) -> str:
    if not isinstance(state, str):
        raise LifeError("the changes that were kept for this link cannot be read")
    return state


def saving_text(shell: Shell, text: str, name: str, formats: dict[str, str]) -> Command:
    """Make the command that asks where to save some text, and saves it."""

    def save(path: Path) -> None:
        save_bytes(path, text.encode(errors="replace"))
        shell.say(f"Saved {path}.")

    return partial(shell.ask_where_to_save, f"Save the {name}", save, Saving(f"shared-{name}", formats))


class ProgramExhibit(Exhibit):
    """A program in a glider computer of its own, which waits for Run."""

    buttons = (actions.SAVE, actions.UNDO, REFERENCE)

    def __init__(self, shell: Shell, text: str) -> None:
        self._shell = shell
        self.stage = ComputerStage(shell, text)

    @property
    def state(self) -> str:
        return self.stage.source.editor.text

    def show(self, state: Any) -> None:
        self.stage.source.editor.replace(text_in(state))

    def commands(self) -> Commands:
        save = saving_text(self._shell, self.state, "program", {".txt": "Program"})
        return {**self.stage.commands(), actions.SAVE: save}

    def tick(self, seconds: float) -> bool:
        return self.stage.tick(seconds)

    def draw(self, ui: Ui, area: Area) -> None:
        self.stage.draw(ui, area)

    def shown_work(self) -> Shown:
        return TypedWork("program", self.state)

    def close(self) -> None:
        self.stage.close()


class DrawingExhibit(Exhibit):
    """A design on its level's bench, with the level's table and a test that counts for nothing."""

    def __init__(self, shell: Shell, work: SharedDrawing) -> None:
        self._shell = shell
        stop = next((stop for stop in workshop.bench_stops() if stop.step.id == work.level), None)
        if stop is None:
            raise LifeError(f"this lifeedu has no level {quoted(work.level)}")
        self.stop = stop
        self.bench = LevelBench(shell, stop.level.puzzle, self._design_in(work.design))
        self._picture = BenchPicture(self.bench)
        self._scroller = Scroller("reply")

    @property
    def state(self) -> Any:
        return self.stop.design_as_json(self.bench.editor.design)

    def show(self, state: Any) -> None:
        editor: Any = self.bench.editor
        editor.let_go()
        editor.change(self._design_in(state))

    def commands(self) -> Commands:
        return {
            **self.bench.commands(),
            TEST: None if self.bench.running else self.bench.run,
            actions.SAVE: partial(export_design, self._shell, self.stop, self.bench),
        }

    def tick(self, seconds: float) -> bool:
        return self.bench.tick(seconds)

    def draw(self, ui: Ui, area: Area) -> None:
        space = Space(area, gap=12)
        side = ui.side(space, _SIDE_WIDTH, area.height * _SIDE_SHARE)
        self._picture.draw_for_editing(ui, space.rest)
        inside = panel(ui, side, padding=16)
        if ui.is_upright:
            table = inside.left(inside.rest.width * _TABLE_SHARE)
        else:
            table = inside.top(min(self.bench.table.height(ui), inside.rest.height * _TABLE_SHARE), gap=12)
        self.bench.draw_table(ui, table)
        label = "Testing…" if self.bench.running else "Test"
        button(ui, inside.bottom(ROW), label, self.commands()[TEST], kind="primary", id="Test")
        with self._scroller.column(ui, inside.rest) as column:
            write(ui, column, self.stop.step.title, CONTROL.bold)
            if self.bench.fault:
                write(ui, column, self.bench.fault.words, SMALL, ui.theme.bad)
            elif self.bench.trial and not self.bench.running:
                words = "Every row has been run." if self.stop.level.is_sandbox else "Every row is right."
                write(ui, column, words, SMALL, ui.theme.good)

    def shown_work(self) -> Shown:
        return self.bench.arrangement()

    def close(self) -> None:
        self.bench.close()

    def _design_in(self, state: object) -> Any:
        try:
            return self.stop.level.read_answer({"design": state}, self.stop.step.scene.world).design
        except LifeError as error:
            raise LifeError("its drawing does not fit its level") from error
