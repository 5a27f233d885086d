"""The boards that are kept: Explore's as it was left, and every one that a user drew on."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from lifeedu.core.errors import LifeError
from lifeedu.core.files import read_whole
from lifeedu.life.simulation.board import Board
from lifeedu.life.simulation.history import Chapter
from lifeedu.storage.folder import DAMAGE, Folder, OutOfReachError
from lifeedu.storage.outbox import Outbox
from lifeedu.storage.stored_board import StoredBoard

LAST_BOARD = "board.npz"
DRAWINGS = "drawings"

_LONGEST_NAME = 40
_MARGIN = 8  # Cells, round a drawing that is opened again.
_SPEED = 10  # Generations a second.


class SavedDrawing(NamedTuple):
    """A board that a user drew on.

    Each has a file of its own, so that two copies of the app never write to the same one.
    """

    path: Path
    saved: datetime
    number: int = 0  # Among those that would otherwise have the same label, counting from the oldest.

    @property
    def name(self) -> str:
        return self.path.stem.partition("~")[2]

    @property
    def when(self) -> str:
        """The day on which it was saved, or the time if that was today."""
        is_today = self.saved.date() == datetime.now().date()
        return f"{self.saved:%H:%M}" if is_today else f"{self.saved.day} {self.saved:%b}"

    @property
    def label(self) -> str:
        return f"{self.name}{f' {self.number}' if self.number else ''}, {self.when}"

    def read(self) -> StoredBoard:
        try:
            return StoredBoard.from_bytes(read_whole(self.path))
        except OSError as error:
            raise LifeError(f"cannot open {self.path}: {error.strerror}") from error
        except DAMAGE as error:
            raise LifeError(f"{self.path} is damaged or from a later version") from error


class Boards:
    """Saves and reopens the last board and the user's drawings.

    A save waits in `outbox`, so the owner must tick or flush that. A save that fails is tried again.
    """

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self.outbox = Outbox()
        self._has_read_last = False
        self._stamp: tuple[int, int] | None = None  # Of the last board's file, when this copy last used it.
        self._must_replace = False
        self._from_release_1: StoredBoard | None = None

    def last(self) -> StoredBoard | None:
        """Read Explore's board as it was left. Return None if there is none, or it cannot be read."""
        with suppress(OutOfReachError):
            board = self._read_last()
            self._stamp = self._stamp_now()
            return board
        return None

    def save_last(self, board: StoredBoard, is_users_work: bool) -> None:
        """Save Explore's board, so that it opens next time.

        If the user only watched it, and another copy of the app has saved a board since, that one stays.
        """
        self._must_replace |= is_users_work
        must_replace = self._must_replace

        def save() -> None:
            if not self._has_read_last:
                self._read_last()
            if self._from_release_1:  # It kept no drawings, and this board may be one.
                self._write_drawing("release-1", self._from_release_1)
                self._from_release_1 = None
            if must_replace or self._stamp == self._stamp_now():
                self._folder.write(LAST_BOARD, board.to_bytes())
                self._stamp = self._stamp_now()
                self._must_replace = False

        self.outbox.put(LAST_BOARD, save)

    def watch(self, board: Board) -> None:
        """From now on, save the board as a drawing after each edit. Running it saves nothing."""
        board.timeline.on_edit = self._keep_edit

    def drawings(self) -> list[SavedDrawing]:
        """List the saved drawings, the latest first. Any that are waiting are saved before that."""
        self.outbox.flush()
        return self._listed()

    def delete(self, drawing: SavedDrawing) -> None:
        self._folder.remove(f"{DRAWINGS}/{drawing.path.name}")

    @property
    def has_unsaved_drawing(self) -> bool:
        return any(name != LAST_BOARD for name in self.outbox.waiting)

    def _keep_edit(self, chapter: Chapter) -> None:
        cells = chapter.drawn_cells
        if cells is None:
            return
        about = replace(chapter.about, rule=chapter.rule, generation=chapter.start, topology=chapter.topology)
        view = cells.box.grown(_MARGIN).overlap(chapter.topology.box)
        board = StoredBoard(about, cells, view, _SPEED)
        self.outbox.put(chapter.drawing, lambda: self._write_drawing(chapter.drawing, board))

    def _write_drawing(self, id: str, board: StoredBoard) -> None:
        name = re.sub(r"[^\w ()-]", "", board.about.name)[:_LONGEST_NAME].strip()
        self._folder.write(f"{DRAWINGS}/{id}~{name or 'Drawing'}.npz", board.to_bytes())

    def _listed(self) -> list[SavedDrawing]:
        found = []
        with suppress(OSError):
            for path in (self._folder.path / DRAWINGS).glob("*~*.npz"):
                with suppress(OSError):  # Another copy may have just removed it.
                    found.append(SavedDrawing(path, datetime.fromtimestamp(path.stat().st_mtime)))
        # Some disks tell the time only to two seconds. An id starts with the time too.
        found.sort(key=lambda drawing: (drawing.saved, drawing.path))
        alike = Counter(drawing.label for drawing in found)
        numbered = Counter[str]()
        for index, drawing in enumerate(found):
            if alike[drawing.label] > 1:
                numbered[drawing.label] += 1
                found[index] = drawing._replace(number=numbered[drawing.label])
        return found[::-1]

    def _read_last(self) -> StoredBoard | None:
        board = self._folder.read(LAST_BOARD, StoredBoard.from_bytes)
        self._from_release_1 = board if board and not board.edits_are_kept else None
        self._has_read_last = True
        return board

    def _stamp_now(self) -> tuple[int, int] | None:
        """The time and size of the last board's file, which show whether another copy has saved it."""
        with suppress(OSError):
            status = (self._folder.path / LAST_BOARD).stat()
            return status.st_mtime_ns, status.st_size
        return None
