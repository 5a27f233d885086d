"""Choose a file or a folder. It is drawn in the window, so it works in full screen too."""

import os
import stat
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import platformdirs

from lifeedu import system
from lifeedu.core.errors import LifeError
from lifeedu.core.files import bundled, check_can_save
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.system.files import Recent, Saving
from lifeedu.ui.area import Area, Space
from lifeedu.ui.field import Field
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import SCROLL_BAR, Scroller
from lifeedu.ui.theme import CONTROL, ROW, SMALL
from lifeedu.ui.widgets import button, button_width, caption, list_row, segments

_LINE = 48
_PLACES_WIDTH = 320
_LONGEST_PATH = 47  # Characters.


class ListedFile(NamedTuple):
    name: str
    is_file: bool


def _places() -> dict[str, Path]:
    """Find the usual folders and the drives, each under its label."""
    usual = {
        "Home": Path.home(),
        "Desktop": platformdirs.user_desktop_path(),
        "Documents": platformdirs.user_documents_path(),
        "Downloads": platformdirs.user_downloads_path(),
    }
    found = {label: folder for label, folder in usual.items() if os.path.isdir(folder)}
    return found | {drive.name or drive.drive: drive for drive in system.current().drives()}


def _is_hidden(item: os.DirEntry[str]) -> bool:
    if (
        sys.platform == "win32"
        and item.stat(follow_symlinks=False).st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN
    ):
        return True
    return item.name.startswith(".")


class Chooser(Dialog):
    """A dialog for choosing a file to open, a folder, or a name to save under.

    It calls `choose` only with a path that exists or, when saving, one that can be written. It asks before it
    replaces a file. Screens do not make one: they call `Shell.ask_for_file` and its like.
    """

    def __init__(
        self,
        shell: Shell,
        title: str,
        choose: Callable[[Path], object],
        saving: Saving | None = None,
        folders: bool = False,
        recent: Sequence[Recent] = (),
    ) -> None:
        self._shell = shell
        self._title = title
        self._choose = choose
        self._saving = saving
        self._wants_folder = folders
        self._recent = recent
        self._places = _places()
        self._places_scroller = Scroller("chooser/places")
        self._ending = suggestion = ""
        if saving:
            self._ending = next(iter(saving.formats))
            suggestion = saving.file_name(self._ending)
        self._name = Field(
            "chooser/name",
            suggestion,
            self._submit,
            label="File name",
            hint="Type a name or a path",
            takes_focus=True,
        )
        self._scroller = Scroller("chooser/files")
        self._replacing: Path | None = None  # The user was warned of this file, and may now replace it.
        self._folder = Path.cwd()
        self._listing: list[ListedFile] = []
        with shell.reporting():
            self._enter(self._first_folder())

    def draw(self, ui: Ui, area: Area) -> None:
        space = dialog_frame(self._shell, self._title, width=1280, height=900)
        footer = Space(space.bottom(ROW, gap=12))
        formats = self._saving.formats if self._saving else {}
        formats_row = space.bottom(ROW, gap=12) if len(formats) > 1 else None
        with self._places_scroller.column(ui, space.left(_PLACES_WIDTH, gap=32)) as column:
            self._draw_places(ui, column)
        self._path(ui, Space(space.top(ROW)))
        space.right(SCROLL_BAR, gap=0)
        self._files(ui, space.rest)
        if formats_row:
            ending = Path(self._name.text).suffix.lower()
            segments(ui, formats_row, formats, ending, self._set_ending, id="chooser/format")
        label = self._confirm_label()
        confirm = footer.right(button_width(ui, label))
        self._name.draw(ui, footer.rest)  # First, so that the Tab key goes from it to the button.
        can_confirm = self._wants_folder or self._name.text.strip()
        button(
            ui, confirm, label, self._submit if can_confirm else None, kind="primary", id="chooser/confirm"
        )

    def _first_folder(self) -> Path:
        candidates = [Path(path).parent for path in self._shell.settings.recent_files]
        if self._shell.last_folder:
            candidates.insert(0, self._shell.last_folder)
        # A double click starts the downloaded app in its own folder or the system's, which is no use here.
        is_download = hasattr(sys, "frozen")
        if not is_download and Path.cwd() != bundled("lessons").parent:
            candidates.append(Path.cwd())
        candidates.append(platformdirs.user_documents_path())
        return next(filter(os.path.isdir, candidates), Path.home())

    def _confirm_label(self) -> str:
        if self._replacing == self._typed():
            return "Replace"
        if self._saving:
            return "Save"
        return "Choose" if self._wants_folder else "Open"

    def _path(self, ui: Ui, row: Space) -> None:
        parent = self._folder.parent
        go_up = partial(self._enter, parent) if parent != self._folder else None
        button(ui, row.left, "", go_up, icon="up", tip="Up a folder", id="chooser/up")
        path = str(self._folder)
        if len(path) > _LONGEST_PATH:
            path = "…" + path[1 - _LONGEST_PATH :]
        ui.canvas.text(path, row.rest, CONTROL, ui.theme.muted, may_cut=True)

    def _draw_places(self, ui: Ui, space: Space) -> None:
        for label, folder in self._places.items():
            enter = partial(self._enter, folder)
            list_row(ui, space.top(_LINE, gap=0), label, "folder", enter, id=f"chooser/place/{label.lower()}")
        if self._recent:
            space.top(16, gap=0)
            caption(ui, space, "Recent")
        for index, recent in enumerate(self._recent):
            row = space.top(_LINE, gap=0)
            open_it = partial(self._open_recent, recent)
            list_row(
                ui, row, recent.label, recent.icon, open_it, id=f"chooser/recent/{index}", tip=recent.tip
            )

    def _open_recent(self, recent: Recent) -> None:
        self._shell.show_dialog(None)
        recent.open()

    def _files(self, ui: Ui, area: Area) -> None:
        if not self._listing:
            ui.canvas.text("This folder is empty", area, SMALL, ui.theme.muted, "centre")
        with self._scroller.column(ui, area) as column:
            for index, row in self._scroller.rows(column, area, len(self._listing), _LINE):
                entry = self._listing[index]
                icon = "file" if entry.is_file else "folder"
                list_row(
                    ui, row, entry.name, icon, partial(self._click, entry), id=f"chooser/file/{entry.name}"
                )

    def _click(self, entry: ListedFile) -> None:
        if not entry.is_file:
            self._enter(self._folder / entry.name)
        elif self._saving:
            self._name.set(entry.name)
        else:
            self._finish(self._folder / entry.name)

    def _enter(self, folder: Path) -> None:
        try:
            with os.scandir(folder) as found:
                visible = (item for item in found if not _is_hidden(item))
                entries = [ListedFile(item.name, is_file=not os.path.isdir(item)) for item in visible]
        except OSError as error:
            raise LifeError(f"cannot open {folder}: {error.strerror}") from error
        if self._wants_folder:
            entries = [entry for entry in entries if not entry.is_file]
        self._folder = folder
        self._listing = sorted(entries, key=lambda entry: (entry.is_file, entry.name.casefold()))
        self._scroller.offset = 0

    def _set_ending(self, ending: str) -> None:
        self._name.set(self._name.text.removesuffix(Path(self._name.text).suffix) + ending)
        self._ending = ending

    def _typed(self) -> Path:
        """Turn the typed name into a path, and add the chosen ending if it has none.

        Quotation marks are dropped, since Windows puts them round a path that is copied.
        """
        path = Path(os.path.normpath(self._folder / os.path.expanduser(self._name.text.strip().strip('"'))))
        has_ending = path.suffix[1:2].isalpha()  # The .2 of v1.2 is not an ending.
        return path if has_ending or os.path.isdir(path) else Path(f"{path}{self._ending}")

    def _submit(self, _text: str = "") -> None:
        path = self._typed()
        if os.path.isdir(path) and not self._wants_folder:
            self._enter(path)
            self._name.set("")
            return
        if self._saving:
            self._saving.check(path)
            if not os.path.isdir(path.parent):
                raise LifeError(f"there is no folder {path.parent}")
            check_can_save(path)
            if os.path.exists(path) and self._replacing != path:
                self._replacing = path
                self._shell.say(f"{path.name} exists already. Choose Replace, or another name.")
                return
        elif self._wants_folder and not os.path.isdir(path):
            raise LifeError(f"there is no folder {path}")
        elif not os.path.exists(path):
            raise LifeError(f"there is no file {path}")
        self._finish(path)

    def _finish(self, path: Path) -> None:
        self._shell.show_dialog(None)
        self._shell.last_folder = path.parent
        self._choose(path)
