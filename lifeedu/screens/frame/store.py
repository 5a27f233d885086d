"""All that the app keeps between runs, and whose work it is adding to."""

from collections import deque
from functools import cached_property
from pathlib import Path
from typing import Any

from lifeedu.school.homework.upgrade import upgrade_folder
from lifeedu.school.marking import classes
from lifeedu.school.progress.scribe import Progress
from lifeedu.storage import settings
from lifeedu.storage.boards import Boards
from lifeedu.storage.folder import Folder
from lifeedu.storage.journal import Journal
from lifeedu.storage.outbox import RETRY_SECONDS
from lifeedu.storage.pupils import FIRST, Guest, Pupil, list_pupils
from lifeedu.storage.saved_file import AnyRecord, SavedFile
from lifeedu.storage.settings import Settings


class Store:
    """The user's folder, as one running app sees it: the settings, the boards and the pupils' journals.

    New work goes into the journal of the `worker`. What cannot be saved stays in memory, and is tried again.
    """

    def __init__(self, home: Path | None) -> None:
        self._troubles: deque[str] = deque()  # Some come from the threads that save.
        self.folder = Folder(self.report, home)
        self.settings = SavedFile(self.folder, settings.FILE, Settings)
        self.boards = Boards(self.folder)
        self._records: list[SavedFile[Any]] = [self.settings]
        self._behind_for = 0.0  # Seconds.
        self._opened: dict[str, Pupil] = {}
        self.has_news = False  # Something other than a screen has added to the journal.
        last = self.pupil_with(self.settings.value.pupil or FIRST)
        upgrade_folder(self.folder, last)
        self.worker: Pupil | Guest = last
        self.progress = Progress(last.journal)
        self.pupils = list_pupils(self.folder, self._opened)  # Only `list_pupils_afresh` updates this.
        # Whether someone has claimed this journal since the app opened. A first journal needs no claim.
        self.is_vouched_for = not self.pupils

    @property
    def journal(self) -> Journal:
        return self.worker.journal

    @property
    def is_shared(self) -> bool:
        """Whether anyone has given a name on this login, so that others may use it too."""
        return bool(self.journal.name) or any(pupil.name for pupil in self.pupils)

    @cached_property
    def classes(self) -> SavedFile[classes.Classes]:
        return self.saved_file(classes.FILE, classes.Classes)

    def saved_file(self, name: str, kind: type[AnyRecord]) -> SavedFile[AnyRecord]:
        """Open a record in the user's folder. A change that cannot be saved is tried again."""
        kept = SavedFile(self.folder, name, kind)
        self._records.append(kept)
        return kept

    def pupil_with(self, id: str) -> Pupil:
        if id not in self._opened:
            self._opened[id] = Pupil(self.folder, id)
            self._records.append(self._opened[id].desk_file)
        return self._opened[id]

    def take_up(self, worker: Pupil | Guest) -> None:
        """Add to this journal from now on. `Shell.change_worker` also tells the screens."""
        if worker is not self.worker:
            self.progress.note_verdicts(waits=True)
            self.worker = worker
            self.progress = Progress(worker.journal)
        self.is_vouched_for = True
        if isinstance(worker, Pupil) and worker.id != (self.settings.value.pupil or FIRST):
            self.settings.change(lambda old: old.model_copy(update={"pupil": worker.id}))

    def move_recent_work(self, source: Pupil, owner: Pupil) -> None:
        """Give what was done since the app was opened to the pupil who really did it."""
        self.save_journals()
        entries = source.recent_work()
        owner.journal.join(entries)
        if owner.flush():
            source.files.withdraw(entries)
            del self._opened[source.id]  # It is read afresh, without them, if it is wanted again.

    def list_pupils_afresh(self) -> None:
        self.save_journals()
        self.pupils = list_pupils(self.folder, self._opened)

    def report(self, trouble: str) -> None:
        """Have the user told of some trouble with the disk. Any thread may call it."""
        self._troubles.append(trouble)

    def take_troubles(self) -> list[str]:
        return [self._troubles.popleft() for _ in range(len(self._troubles))]

    def tick(self, seconds: float) -> bool:
        """Go on with saving and with reading other copies' work. Return whether a screen may have changed."""
        self.boards.outbox.tick(seconds)
        self.folder.follow_platform()
        has_verdicts = self.progress.note_verdicts()
        for pupil in self._opened.values():
            self.has_news |= pupil.tick(seconds) and pupil is self.worker
        self._behind_for = self._behind_for + seconds if any(each.is_behind for each in self._records) else 0
        return (self._behind_for > RETRY_SECONDS and self._catch_up()) or has_verdicts

    def save_journals(self) -> bool:
        """Save the journals now, and read what other copies have added. Return whether they were saved."""
        self.progress.note_verdicts(waits=True)
        self.has_news = True
        return all([pupil.flush() for pupil in self._opened.values()])  # noqa: C419  # Each must be tried.

    def flush(self) -> bool:
        """Save everything now. Return whether the journals and the drawings were saved."""
        are_journals_saved = self.save_journals()
        self._catch_up()
        self.boards.outbox.flush()
        return are_journals_saved and not self.boards.has_unsaved_drawing

    def _catch_up(self) -> bool:
        self._behind_for = 0
        for record in self._records:
            if record.is_behind:
                record.catch_up()
        return not any(record.is_behind for record in self._records)
