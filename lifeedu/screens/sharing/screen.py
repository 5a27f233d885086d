"""The screen that shows the work in a link, apart from the user's own."""

from functools import partial
from typing import NamedTuple

from lifeedu import system
from lifeedu.core.errors import LifeError
from lifeedu.labs.coding.language import Language
from lifeedu.school.authoring.drafting import Shown
from lifeedu.screens.circuits.screen import Circuits
from lifeedu.screens.explore.screen import Explore
from lifeedu.screens.frame.actions import Action, Commands, action_button
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.frame.versions import OTHER_VERSION
from lifeedu.screens.sharing.changes import Changes
from lifeedu.screens.sharing.exhibits import DrawingExhibit, Exhibit, ProgramExhibit
from lifeedu.screens.sharing.rivalry import Rivalry
from lifeedu.storage import links
from lifeedu.storage.autosave import Autosave
from lifeedu.storage.shared_work import SharedBoard, SharedCircuit, SharedDrawing, SharedPass, SharedWork
from lifeedu.system.abilities import Ability
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW, SMALL
from lifeedu.ui.widgets import button

_AS_IT_CAME = Action("as-it-came", "As it came", "reset", "Put back what the link holds")
_ROOM_FOR_LABELS = 1700


class _Wording(NamedTuple):
    title: str
    note: str
    own_label: str
    own_place: Place  # Where the user's own work of this kind is.


_WORDINGS = {
    "board": _Wording("A board", "What you draw here goes into Your drawings.", "My board", Place.EXPLORE),
    "circuit": _Wording("A circuit", "Your own is safe.", "My circuit", Place.CIRCUITS),
    "drawing": _Wording("A drawing", "It earns no level and no star.", "My workshop", Place.WORKSHOP),
    "pass": _Wording("A score to beat", "", "My workshop", Place.WORKSHOP),
    "program": _Wording("A program", "Your own is safe.", "My program", Place.COMPUTER),
    "python": _Wording("Python", "Read it before you run it.", "My code", Place.CODE),
    "glsl": _Wording("A shader", "It waits until you press Run.", "My code", Place.CODE),
}


class LinkScreen(Screen):
    """The work in one link, under a bar that says where it came from and leads to the user's own.

    Making one raises `LifeError` if the link cannot be opened. `inner` is the screen that shows the work.
    """

    def __init__(self, shell: Shell, fragment: str) -> None:
        self._shell = shell
        work = links.work_in(fragment)
        self.fragment = links.trimmed(fragment)
        self._wording = _WORDINGS[work.kind]
        if work.kind == "python" and system.has(Ability.FOLDERS):
            self._wording = self._wording._replace(note=f"It can change your files. {self._wording.note}")
        try:
            self.inner = _screen_for(shell, work)
        except LifeError as error:
            raise LifeError(f"the link cannot be opened: {error.cause}") from error
        self._job = shell.job  # The last that ran while this was in view. It may need the inner screen.
        self._changes: Changes | None = None
        if isinstance(self.inner, Exhibit):
            self._changes = Changes(shell, self.inner, self._wording.title, self.fragment)

    @property
    def gestures(self) -> tuple[tuple[str, str], ...]:
        return self.inner.gestures

    @property
    def least_height(self) -> float:
        return self.inner.least_height if isinstance(self.inner, Rivalry) else 0

    def commands(self) -> Commands:
        commands = dict(self.inner.commands())
        if (changes := self._changes) and changes.are_showing:
            commands[_AS_IT_CAME] = changes.take_back
        if changes and changes.draft.has_other_version:
            commands[OTHER_VERSION] = changes.swap_versions
        return commands

    def tick(self, seconds: float) -> bool:
        self._job = self._shell.job
        return self.inner.tick(seconds)

    def draw(self, ui: Ui, area: Area) -> None:
        space = Space(area, gap=12)
        commands, wording = self.commands(), self._wording
        changed = ", with your changes" if _AS_IT_CAME in commands else ""
        words = f"{wording.title} from a link{changed}. {wording.note}"
        row = Space(space.top(ROW))
        go = partial(self._shell.go, wording.own_place)
        button(ui, row.left, wording.own_label, go, icon="left", kind="primary", id="my-own")
        if isinstance(self.inner, Rivalry):
            self.inner.draw_heading(ui, row, space)
            self.inner.draw(ui, space.rest)
            return
        for action in self.inner.buttons if isinstance(self.inner, Exhibit) else ():
            action_button(ui, row.right, action, commands)
        for action in filter(commands.__contains__, (OTHER_VERSION, _AS_IT_CAME)):
            action_button(ui, row.right, action, commands, area.width > _ROOM_FOR_LABELS, kind="chosen")
        width = area.width if ui.is_upright else row.rest.width - 8
        height = ui.canvas.height_of(words, SMALL.bold, width)
        place = space.top(height) if ui.is_upright else row.rest.inset(4, 0).middle(height=height)
        ui.canvas.paragraph(words, place, SMALL.bold, ui.theme.second)
        self.inner.draw(ui, space.rest)

    def autosaves(self) -> list[Autosave]:
        return [self._changes.autosave] if self._changes else self._own_autosaves()

    def _own_autosaves(self) -> list[Autosave]:
        return self.inner.autosaves() if isinstance(self.inner, Rivalry) else []

    def catch_up(self) -> None:
        if self._changes:
            self._changes.catch_up()

    def shown_work(self) -> Shown:
        return self.inner.shown_work()

    def close(self) -> None:
        for autosave in self.autosaves():
            autosave.save_now()
        if self._shell.job is self._job:
            self._shell.cancel_job()
        self.inner.close()


def _screen_for(shell: Shell, work: SharedWork) -> Screen:
    if isinstance(work, SharedBoard):
        return Explore(shell, from_a_link=work.arrangement())
    if isinstance(work, SharedCircuit):
        return Circuits(shell, work)
    if isinstance(work, SharedDrawing):
        return DrawingExhibit(shell, work)
    if isinstance(work, SharedPass):
        return Rivalry(shell, work)
    if work.kind == "program":
        return ProgramExhibit(shell, work.text)
    from lifeedu.screens.sharing.code_exhibit import CodeExhibit

    return CodeExhibit(shell, Language(work.kind), work.text)
