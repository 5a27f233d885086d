"""All of a pupil's work at once: saving it, forgetting it, and carrying on from a hand-in."""

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import partial
from pathlib import Path

from lifeedu import platform
from lifeedu.coding.kept import Work
from lifeedu.core.errors import LifeError
from lifeedu.course.records import Records
from lifeedu.homework import handin
from lifeedu.homework.assignment import KeptAssignments
from lifeedu.homework.attachments import KeptAttachments
from lifeedu.homework.handin import HandIn
from lifeedu.screens.frame.questions import Confirm
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.frame.store import Store
from lifeedu.ui.events import Command

_REPLACED = "Replaced work"  # The name on the copy that is kept.

SetCode = Callable[[Mapping[str, Work]], object]  # It replaces all that the Code screen holds.


class OwnWork:
    def __init__(self, shell: Shell, set_code: SetCode, start_afresh: Command) -> None:
        self._shell, self._set_code, self._start_afresh = shell, set_code, start_afresh

    def ask_to_reset(self) -> None:
        words = (
            "This forgets all the answers and attachments on this computer, and the Code tab. "
            "An answer that Show me gave still earns no mark."
        )
        reset = partial(self._replace, self._forget)
        self._shell.show_dialog(
            Confirm(self._shell, "Start the course again?", words, "Forget my progress", reset)
        )

    def ask_to_take_up(self, path: Path) -> None:
        try:
            work = handin.read_handin(path)
        except LifeError as error:
            raise LifeError(f"{path.name} is {error}") from error
        take_up = partial(self._replace, partial(self._take_up, work))
        if has_work(self._shell.store):
            words = "The hand-in takes the place of the work on this computer. A copy of that is kept."
            title = "Bring back the replaced work?" if work.name == _REPLACED else f"Carry on as {work.name}?"
            self._shell.show_dialog(Confirm(self._shell, title, words, "Carry on", take_up))
        else:
            take_up()

    def _replace(self, change: Callable[[], str]) -> None:
        """`change` gives what to tell the pupil."""
        self._start_afresh()  # First, so that a draft that is still open goes with the old work.
        news = change()
        self._start_afresh()
        if news:
            self._shell.say(news)

    def _forget(self) -> str:
        store = self._shell.store
        store.progress.replace_with(Records())
        store.attachments.change(lambda old: KeptAttachments())
        self._set_code({})
        return ""

    def _take_up(self, work: HandIn) -> str:
        store, name = self._shell.store, "" if work.name == _REPLACED else work.name
        news = f"Loaded the work of {name}." if name else "The replaced work is back."
        if has_work(store):
            folder = platform.current().downloads or store.folder.path
            replaced = folder / f"replaced-{datetime.now():%Y-%m-%d-%H%M%S}{handin.ENDING}"
            save_work(store, _REPLACED, replaced)
            news += f" What was here is saved as {replaced}."

        def with_theirs(kept: KeptAssignments) -> KeptAssignments:
            titles = {each.title for each in kept.assignments}
            theirs = (each for each in work.assignments if each.title not in titles)
            return KeptAssignments(assignments=[*theirs, *kept.assignments])

        store.progress.replace_with(work, name)
        store.attachments.change(lambda old: KeptAttachments(attachments=work.attachments))
        store.assignments.change(with_theirs)
        self._set_code(work.code)
        return news


def has_work(store: Store) -> bool:
    return bool(
        store.progress.records.lesson_ids
        or store.code.value.own_work()
        or store.attachments.value.attachments
    )


def save_work(store: Store, name: str, path: Path) -> None:
    attachments, assignments = store.attachments.value.attachments, store.assignments.value.assignments
    handin.save_handin(
        path, name, store.progress.records, store.code.value.own_work(), attachments, assignments
    )
