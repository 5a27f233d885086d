"""All that the app keeps between runs, and trying again where the user's folder was out of reach."""

from collections import deque
from functools import cached_property
from pathlib import Path
from typing import Any

from lifeedu.coding.kept import FILE as CODE_FILE
from lifeedu.coding.kept import KeptCode
from lifeedu.course.progress import Progress
from lifeedu.experiments.kept import FILE as EXPERIMENTS_FILE
from lifeedu.experiments.kept import KeptExperiments
from lifeedu.homework import assignment, attachments
from lifeedu.homework.assignment import KeptAssignments
from lifeedu.homework.attachments import KeptAttachments
from lifeedu.storage import programs, settings
from lifeedu.storage.boards import Boards
from lifeedu.storage.folder import Folder
from lifeedu.storage.kept import AnyRecord, Kept
from lifeedu.storage.outbox import RETRY_SECONDS
from lifeedu.storage.programs import KeptPrograms
from lifeedu.storage.settings import Settings


class Store:
    def __init__(self, home: Path | None) -> None:
        self._troubles: deque[str] = deque()  # Some come from the thread that saves.
        self.folder = Folder(self._troubles.append, home)
        self.settings = Kept(self.folder, settings.FILE, Settings)
        self.boards = Boards(self.folder)
        self._records: list[Kept[Any]] = [self.settings]
        self._behind_for = 0.0  # Seconds.

    @cached_property
    def progress(self) -> Progress:
        progress = Progress(self.folder)
        self._records.append(progress.file)
        return progress

    @cached_property
    def programs(self) -> Kept[KeptPrograms]:
        return self._kept(programs.FILE, KeptPrograms)

    @cached_property
    def code(self) -> Kept[KeptCode]:
        return self._kept(CODE_FILE, KeptCode)

    @cached_property
    def attachments(self) -> Kept[KeptAttachments]:
        return self._kept(attachments.FILE, KeptAttachments)

    @cached_property
    def assignments(self) -> Kept[KeptAssignments]:
        return self._kept(assignment.FILE, KeptAssignments)

    @cached_property
    def experiments(self) -> Kept[KeptExperiments]:
        return self._kept(EXPERIMENTS_FILE, KeptExperiments)

    def take_troubles(self) -> list[str]:
        return [self._troubles.popleft() for _ in range(len(self._troubles))]

    def tick(self, seconds: float) -> bool:
        """True if records that were behind have caught up."""
        self.boards.outbox.tick(seconds)
        if not any(record.is_behind for record in self._records):
            return False
        self._behind_for += seconds
        return self._behind_for > RETRY_SECONDS and self._catch_up()

    def flush(self) -> bool:
        """Save now whatever is waiting. False if a board could not be saved."""
        self._catch_up()
        return self.boards.outbox.flush()

    def _kept(self, name: str, kind: type[AnyRecord]) -> Kept[AnyRecord]:
        kept = Kept(self.folder, name, kind)
        self._records.append(kept)
        return kept

    def _catch_up(self) -> bool:
        self._behind_for = 0
        for record in self._records:
            if record.is_behind:
                record.catch_up()
        return not any(record.is_behind for record in self._records)
