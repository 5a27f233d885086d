"""Who is working. Several pupils may share a login, so each says who they are. There is no password."""

from collections.abc import Callable
from functools import partial

from lifeedu.core.errors import LifeError
from lifeedu.school.homework.handin import pupil_name
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.questions import Choices, Confirm, Menu
from lifeedu.screens.frame.shell import Shell
from lifeedu.storage.journal import NAMED, Journal
from lifeedu.storage.pupils import Guest, Listed, Pupil, new_pupil_id
from lifeedu.ui.area import GAP, Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.field import Field
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, SMALL
from lifeedu.ui.widgets import button, caption, list_row, write

_WITH_NO_WORK = Place.HOME, Place.DEMO, Place.JOIN  # The joining form asks for a name itself.
_MOST_ROWS = 6  # The most names that are in view at once.
_WIDTH = 860


def must_ask_who(shell: Shell) -> bool:
    return shell.store.is_shared and not shell.store.is_vouched_for


def ask_who_if_due(shell: Shell) -> bool:
    """Ask before any work can go into a journal that may be another pupil's. Return whether it asked."""
    is_due = shell.showing not in _WITH_NO_WORK and shell.dialog is None and must_ask_who(shell)
    if is_due:
        shell.show_dialog(WhoIsWorking(shell))
    return is_due


def once_it_is_known_who(shell: Shell, act: Command) -> None:
    if must_ask_who(shell):
        shell.show_dialog(WhoIsWorking(shell, act))
    else:
        act()


def _label_of(listed: Listed) -> str:
    if not listed.name:
        return f"Work with no name, from {listed.last_worked.day} {listed.last_worked:%B}"
    return f"Continue as {listed.name}" + (f", who was {listed.names[-2]}" if listed.names[1:] else "")


def pupil_called(shell: Shell, name: str) -> Pupil | None:
    """Find the pupil on this login who has this name, apart from the one who is working."""
    store = shell.store
    store.list_pupils_afresh()
    ids = (listed.id for listed in store.pupils if listed.name.casefold() == name.casefold())
    return next((pupil for pupil in map(store.pupil_with, ids) if pupil is not store.worker), None)


def new_pupil(shell: Shell, name: str) -> Pupil:
    pupil = shell.store.pupil_with(new_pupil_id())
    pupil.journal.give_name(name)
    return pupil


class WhoIsWorking(Dialog):
    """The pupils of this login to choose from, and a place for a new name."""

    def __init__(self, shell: Shell, then: Command = lambda: None) -> None:
        self._shell = shell
        self._then = then
        shell.store.list_pupils_afresh()
        worker = shell.store.worker
        self._last = worker.id if isinstance(worker, Pupil) else ""
        self._pupils = sorted(shell.store.pupils, key=lambda listed: listed.id != self._last)
        self._name = Field("New name", "", self._start_new, hint="Your full name")
        self._scroller = Scroller("pupils")

    def commands(self) -> Commands:
        """Make a clicker's forward button choose to look round as a guest.

        A clicker cannot pick a name, and a teacher's presses must not show answers in a pupil's journal.
        """
        return {actions.NEXT: self._look_round}

    def draw(self, ui: Ui, area: Area) -> None:
        height = 350 + min(len(self._pupils), _MOST_ROWS) * (ROW + GAP)
        space = dialog_frame(self._shell, "Who is working?", _WIDTH, height)
        guest = Space(space.bottom(ROW))
        row = Space(space.bottom(ROW, gap=4))
        heading = Space(space.bottom(ui.for_reading(SMALL).line + 2 * GAP).inset(0, GAP / 2))
        with self._scroller.column(ui, space.rest) as column:
            for number, listed in enumerate(self._pupils):
                label = _label_of(listed)
                choose = partial(self._choose, listed.id)
                list_row(
                    ui,
                    column.top(ROW),
                    label,
                    "person",
                    choose,
                    f"pupil/{number}",
                    chosen=listed.id == self._last,
                )
        caption(ui, heading, "Someone else, with no work here yet")
        start = row.right(160)
        self._name.draw(ui, row.rest)
        button(ui, start, "Start", lambda: self._start_new(self._name.text), kind="primary", id="Confirm")
        button(
            ui,
            guest.left,
            "Look round, and keep nothing",
            self._look_round,
            kind="quiet",
            id="guest",
            style=SMALL,
        )

    def close(self) -> None:
        if must_ask_who(self._shell):
            self._shell.showing = Place.HOME

    def _choose(self, id: str) -> None:
        pupil = self._shell.store.pupil_with(id)
        if pupil is self._shell.store.worker:
            self._go_on_as(pupil)
        else:
            self._step_out(lambda: self._go_on_as(pupil))

    def _start_new(self, text: str) -> None:
        name = pupil_name(text)
        for listed in self._pupils:
            if listed.name.casefold() == name.casefold():
                advice = "If that is you, choose it above. If not, add a middle name"
                raise LifeError(f"{listed.name} has work here. {advice}")
        self._step_out(lambda: self._go_on_as(new_pupil(self._shell, name)))

    def _look_round(self) -> None:
        self._step_out(lambda: self._go_on_as(Guest(Journal())))

    def _step_out(self, change_worker: Command) -> None:
        """Change who is working. That takes a pupil out of their class, so in one, ask first."""
        shell = self._shell
        if shell.membership and shell.membership.seated:
            words = "This takes you out of the class. Your teacher will see that you have left."
            shell.show_dialog(Confirm(shell, "Leave the class?", words, "Leave", change_worker))
        else:
            change_worker()

    def _go_on_as(self, worker: Pupil | Guest) -> None:
        self._shell.change_worker(worker)
        self._shell.show_dialog(None)
        self._then()


class AskingName(Dialog):
    """Asks a pupil's name, the first time that it is needed."""

    def __init__(self, shell: Shell, then: Command) -> None:
        self._shell = shell
        self._give: Callable[[str], object] = partial(work_under, shell, then=then)
        self._name = Field("Your name", "", self._give, hint="Your full name", takes_focus=True)

    def draw(self, ui: Ui, area: Area) -> None:
        space = dialog_frame(self._shell, "What is your name?", _WIDTH, 340)
        row = Space(space.bottom(ROW))
        confirm = row.right(160)
        write(ui, space, "It goes on the work that you hand in. Type it as your teacher knows it.", CONTROL)
        self._name.draw(ui, row.rest)
        button(ui, confirm, "Start", lambda: self._give(self._name.text), kind="primary", id="Confirm")


def work_under(shell: Shell, typed: str, then: Command) -> None:
    """Go on under this name. If the work that is here may be someone else's, first ask whose it is."""
    name = pupil_name(typed)
    store = shell.store
    current = store.worker
    namesake = pupil_called(shell, name)
    journal = current.journal

    def go_on_as(worker: Pupil | Guest) -> None:
        shell.change_worker(worker)
        shell.show_dialog(None)
        then()

    def all_is_mine() -> None:
        owner = namesake or (current if isinstance(current, Pupil) else new_pupil(shell, name))
        owner.journal.join(journal)
        owner.journal.give_name(name)
        go_on_as(owner)

    def only_recent_work_is_mine() -> None:
        shell.save_typing()
        own = namesake or new_pupil(shell, name)
        if isinstance(current, Pupil):
            store.move_recent_work(current, own)
        go_on_as(own)

    is_a_respelling = name.casefold() == journal.name.casefold()
    is_surely_theirs = not journal.name and (store.is_vouched_for or not any(journal)) and not namesake
    if is_a_respelling:
        journal.give_name(name)
        go_on_as(current)
        return
    if is_surely_theirs:
        all_is_mine()
        return
    choices: Choices = {}
    if not journal.name:
        choices["All of it is mine"] = "I did all the work that is here.", all_is_mine
    else:
        choices["All of it is mine"] = f"“{journal.name}” was me. My teacher will see both.", all_is_mine
    if isinstance(current, Pupil) and _has_earlier_and_recent_work(current):
        choices["Only today’s is mine"] = "What was done since lifeedu was opened.", only_recent_work_is_mine
    choices["None of it is mine"] = (
        "Go to my own work." if namesake else "Keep it for its owner, and start my own.",
        lambda: go_on_as(namesake or new_pupil(shell, name)),
    )
    title = "Whose is the work here?" if journal.name else "Is the earlier work here yours?"
    shell.show_dialog(Menu(shell, title, choices))


def _has_earlier_and_recent_work(pupil: Pupil) -> bool:
    """Say whether a journal has work from both before and after the app opened, perhaps by two people.

    It is all one person's if a name has been given since the app opened.
    """
    journal = pupil.journal
    recent_kinds = {entry.kind for entry in pupil.recent_work()}
    return (
        bool(recent_kinds)
        and NAMED not in recent_kinds
        and any(each.writer != journal.writer for each in journal)
    )
