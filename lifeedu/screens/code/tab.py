"""One tab of the Code screen: a lab that is kept as it is typed, and the file that it may belong to."""

import os
import random
from pathlib import Path

from lifeedu.coding.exercises import Exercise
from lifeedu.coding.kept import KeptCode, Page, Result
from lifeedu.coding.language import Language, read_code
from lifeedu.core.files import save_bytes
from lifeedu.core.pattern import Pattern
from lifeedu.core.soup import soup
from lifeedu.core.topology import Topology
from lifeedu.core.watching import FileWatch
from lifeedu.library import catalogue
from lifeedu.screens.code.duel_view import DuelView
from lifeedu.screens.code.lab import Lab
from lifeedu.screens.code.result import ResultPane
from lifeedu.screens.frame.shell import Shell

STARTS = {"glider": "Glider", "gosper-glider-gun": "Gun", "soup": "Soup"}
_BOARDS = {"glider": Topology(24, 14), "gosper-glider-gun": Topology(42, 24), "soup": Topology(70, 40)}
_SOUP_DENSITY = 0.35
_SECONDS_TO_KEEP = 1


def _start_called(name: str) -> Pattern:
    board = _BOARDS[name]
    if name == "soup":
        return Pattern(soup(board.box, _SOUP_DENSITY, random.getrandbits(32)).cells(), topology=board)
    cells = catalogue.load_arranged(name).pattern.cells
    return Pattern(cells - cells.min(axis=0) + (board.box.x + 3, board.box.y + 3), topology=board)


class Tab:
    def __init__(self, shell: Shell, key: str, page: Page) -> None:
        self._shell, self._key, self._page, self._kept = shell, key, page, page
        self.start = "gosper-glider-gun"
        self.lab = Lab(shell, page.language, page.earlier or page.text, Exercise(), _start_called(self.start))
        if page.earlier:
            self.lab.editor.replace(page.text)
        self.boards = DuelView(self.lab)
        self.result = ResultPane(self.lab, self._bring_back)
        self._watch: FileWatch | None = None
        self._unkept_for = 0.0
        if page.language is Language.GLSL:  # Its main() is at the end.
            self.lab.editor.go_to_line(page.text.rstrip().count("\n") + 1)
        if self.file:
            self._link(self.file, page.in_file)
            self._reload(self.file)

    @property
    def file(self) -> Path | None:
        return Path(self._page.file) if self._page.file else None

    @property
    def differs_from_file(self) -> bool:
        editor = self.lab.editor
        return self.file is not None and editor.text != editor.cleaned(self._page.in_file)

    def choose_start(self, name: str) -> None:
        self.start = name
        self.boards.open(_start_called(name))
        if self.lab.is_loaded:
            self.lab.player.play(at_once=False)

    def start_again(self) -> None:
        """Save must not then put the starting code in the place of the user's file."""
        self._replace(self.lab.language.starter)
        self._page = self._page.model_copy(update={"file": "", "in_file": ""})
        self._watch = self.lab.folder = None
        self._shell.say("Undo brings your own code back.")

    def save_as(self, path: Path) -> None:
        text = self.lab.editor.text
        save_bytes(path, text.encode(errors="replace"))
        self._link(path.absolute(), text)
        self.keep()
        self._shell.say(f"Saved {path}.")

    def tick(self, seconds: float) -> bool:
        has_changed = self._watch is not None and self._watch.tick(seconds)
        if has_changed and self.file:
            self._reload(self.file)
        return self.lab.tick(seconds) | self.boards.tick(seconds) | has_changed

    def keep(self, seconds: float = _SECONDS_TO_KEEP) -> None:
        """Store it, once it has been unstored for a moment."""
        lab, key, kept = self.lab, self._key, self._kept
        result = kept.result if kept.text == lab.editor.text else None
        if lab.current_report:
            result = Result.of(lab.current_report, lab.rate)
        page = self._page.model_copy(update={"text": lab.editor.text, "result": result})
        self._unkept_for = 0 if page == kept else self._unkept_for + seconds

        def with_page(code: KeptCode) -> KeptCode:
            return code.model_copy(update={"pages": code.pages | {key: page}})

        if self._unkept_for >= _SECONDS_TO_KEEP:
            self._kept = page
            self._shell.store.code.change(with_page)

    def close(self) -> None:
        self.keep()
        self.boards.close()
        self.lab.close()

    def _replace(self, text: str) -> None:
        editor = self.lab.editor
        if editor.text not in (text, self.lab.language.starter, editor.cleaned(self._page.in_file)):
            self._page = self._page.model_copy(update={"earlier": editor.text})
        editor.replace(text)

    def _bring_back(self, text: str) -> None:
        self._replace(text)
        self._shell.say("This is the code that set that record. Undo brings the other back.")

    def _link(self, path: Path, in_file: str) -> None:
        self._page = self._page.model_copy(update={"file": str(path), "in_file": in_file})
        self._watch = FileWatch(path)
        self.lab.folder = path.parent

    def _reload(self, path: Path) -> None:
        if not os.path.isfile(path):  # Some editors take it away for a moment, as they save.
            return
        with self._shell.reporting():
            text, _ = read_code(path)
            if text != self._page.in_file:
                advice = " Undo brings back what you had typed here." if self.differs_from_file else ""
                self._replace(text)
                self._link(path, text)
                self._shell.say(f"Reloaded {path.name}.{advice}")
