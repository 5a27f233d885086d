"""Finding whose journal a name means, so that on a shared login nobody joins with another's work."""

from collections.abc import Callable
from functools import partial

from lifeedu.core.errors import LifeError
from lifeedu.screens.frame.questions import Choices, Menu
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.frame.who import must_ask_who, new_pupil, work_under
from lifeedu.screens.learn.map.own_work import has_work
from lifeedu.storage.pupils import Pupil


def known_pupil(shell: Shell) -> Pupil | None:
    """Give the pupil who is working, unless that is a guest, or nobody has said who they are."""
    worker = shell.store.worker
    return worker if isinstance(worker, Pupil) and not must_ask_who(shell) else None


class Naming:
    """The step between typing a name and joining. It asks a question only where the name leaves a doubt.

    `refuse` is told why a name will not do.
    """

    def __init__(self, shell: Shell, refuse: Callable[[LifeError], object]) -> None:
        self._shell = shell
        self._refuse = refuse
        self.newcomer: Pupil | None = None  # They got their name here, and no class has taken it yet.

    def find(self, name: str, then: Callable[[Pupil], object]) -> None:
        """Make the pupil with this name the worker, and then go on with them."""
        shell, store = self._shell, self._shell.store
        store.list_pupils_afresh()
        known = known_pupil(shell)
        go_on_as = partial(self._go_on_as, then)
        if known and _answers_to(known, name):
            go_on_as(known)
        elif namesakes := self._namesakes(name):
            self._ask_which(name, namesakes, go_on_as)
        elif known and has_work(known.journal):
            work_under(shell, name, lambda: go_on_as(store.worker))
        elif known and (known is self.newcomer or not known.journal.name):
            known.change_desk(tickets={})  # A token must not lead to the seat of a name that was given up.
            known.journal.give_name(name)
            self.newcomer = known
            go_on_as(known)
        else:
            self.newcomer = new_pupil(shell, name)
            go_on_as(self.newcomer)

    def _namesakes(self, name: str) -> dict[Pupil, str]:
        """Find who on this login may have this name, and when each last worked."""
        store = self._shell.store
        return {
            store.pupil_with(each.id): f"{each.last_worked.day} {each.last_worked:%B}"
            for each in store.pupils
            if _is_short_for(name, each.name)
        }

    def _ask_which(self, name: str, namesakes: dict[Pupil, str], go_on_as: Callable[[Pupil], None]) -> None:
        def start_apart() -> None:
            self._shell.show_dialog(None)
            if any(pupil.journal.name.casefold() == name.casefold() for pupil in namesakes):
                self._refuse(LifeError(f"another {name} has work here", "add a letter of your surname"))
            else:
                self.newcomer = new_pupil(self._shell, name)
                go_on_as(self.newcomer)

        choices: Choices = {
            f"I am {pupil.journal.name}": (f"I last worked here on {day}.", partial(go_on_as, pupil))
            for pupil, day in namesakes.items()
        }
        choices["Someone else"] = "I have no work here yet.", start_apart
        self._shell.show_dialog(Menu(self._shell, "Is this you?", choices))

    def _go_on_as(self, then: Callable[[Pupil], object], worker: object) -> None:
        assert isinstance(worker, Pupil)
        self._shell.change_worker(worker)
        self._shell.show_dialog(None)
        then(worker)


def _answers_to(pupil: Pupil, name: str) -> bool:
    used = (ticket.name.casefold() for ticket in pupil.desk.tickets.values())
    return _is_short_for(name, pupil.journal.name) or name.casefold() in used


def _is_short_for(short: str, whole: str) -> bool:
    """Say whether a name is another, or its first name with perhaps the start of the rest.

    >>> [_is_short_for(name, "Ada Brook") for name in ("ada", "Ada B.", "Ad", "Ada C", "Brook")]
    [True, True, False, False, False]
    """
    short, whole = short.casefold().rstrip("."), whole.casefold()
    return short.split()[:1] == whole.split()[:1] and bool(whole) and whole.startswith(short)
