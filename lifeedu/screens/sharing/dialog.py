"""The Share action: it makes a link from the work on screen, copies it, and shows it."""

from functools import partial
from typing import TYPE_CHECKING

from lifeedu import system
from lifeedu.core import limits
from lifeedu.core.errors import LifeError, sentence
from lifeedu.life.simulation.player import FLAT_OUT
from lifeedu.school.authoring.drafting import TypedWork
from lifeedu.screens.circuits.screen import Circuits
from lifeedu.screens.circuits.workshop.level_page import LevelPage
from lifeedu.screens.circuits.workshop.screen import Workshop
from lifeedu.screens.experiment.screen import ExperimentScreen
from lifeedu.screens.explore.screen import Explore
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.questions import Confirm
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.learn.lesson.player import LessonPlayer
from lifeedu.screens.panels.bench import ExperimentBench
from lifeedu.screens.sharing.exhibits import DrawingExhibit
from lifeedu.screens.sharing.rivalry import Rivalry
from lifeedu.screens.sharing.screen import LinkScreen
from lifeedu.storage import links
from lifeedu.storage.shared_work import (
    SharedBoard,
    SharedDrawing,
    SharedText,
    SharedWork,
    TooLargeForLinkError,
)
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.field import Field
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, SMALL
from lifeedu.ui.widgets import button, caption, write

if TYPE_CHECKING:
    from lifeedu.school.classroom.pupil.membership import Membership

_WITH_A_LINK = Place.EXPLORE, Place.CIRCUITS, Place.COMPUTER, Place.CODE
_LONG_FOR_A_CHAT = 2000  # Characters.
_NO_SITE = "This link has no site, so it cannot be clicked. Your friend can paste it into lifeedu."


def can_share(shell: Shell) -> bool:
    screen = shell.screen
    if isinstance(screen, Workshop):
        return screen.page is not None
    if _class_joined(shell) and _bench_on(screen):  # No link holds a chart, but a class's gallery takes one.
        return True
    return isinstance(screen, LinkScreen) or shell.showing in _WITH_A_LINK


def share(shell: Shell, open_another: Command) -> None:
    """Share the work on screen: with the class, if the user is a pupil in one, or else as a link."""
    show_link = partial(_show_link, shell, open_another)
    if membership := _class_joined(shell):
        from lifeedu.screens.sharing.to_class import SendingToClass

        work = _bench_on(shell.screen) or partial(work_on, shell.screen)
        shell.show_dialog(SendingToClass(shell, membership, work, show_link))
    else:
        show_link()


def _bench_on(screen: Screen) -> ExperimentBench | None:
    if isinstance(screen, LessonPlayer) and isinstance(screen.turn.stage, ExperimentBench):
        return screen.turn.stage
    return screen.bench if isinstance(screen, ExperimentScreen) else None


def _class_joined(shell: Shell) -> "Membership | None":
    membership = shell.membership
    return membership if membership and membership.seated and not membership.refusal else None


def _show_link(shell: Shell, open_another: Command) -> None:
    """Show a link to the work on screen. If the work is too large for one, offer to save its file."""
    try:
        fragment = links.fragment_of(work_on(shell.screen))
    except TooLargeForLinkError as error:
        commands = shell.screen.commands().items()
        save = next(command for action, command in commands if action.id == actions.SAVE.id and command)
        words = f"{sentence(error)} Send it as a file instead."
        shell.show_dialog(Confirm(shell, "Too large for a link", words, "Save a file", save))
    else:
        shell.show_dialog(Sharing(shell, fragment, open_another))


def work_on(screen: Screen) -> SharedWork:
    match screen:
        case LinkScreen():
            return work_on(screen.inner)
        case Explore(workbench=bench):
            speed = None if bench.player.speed == FLAT_OUT else bench.player.speed
            return SharedBoard.of(bench.board, bench.view.camera.framing, speed)
        case Circuits():
            return screen.shared_work()
        case Workshop(page=LevelPage() as page):
            design = page.stop.design_as_json(page.bench.editor.design)
            return SharedDrawing(kind="drawing", level=page.stop.step.id, design=design)
        case Rivalry():
            return screen.work
        case DrawingExhibit():
            return SharedDrawing(kind="drawing", level=screen.stop.step.id, design=screen.state)
    typed = screen.shown_work()
    assert isinstance(typed, TypedWork)
    text = typed.text.encode(errors="replace").decode()
    return SharedText.model_validate({"kind": str(typed.field), "text": text})


class Sharing(Dialog):
    """Shows a link, which it has put on the clipboard if it could.

    A web page knows its own site. The desktop app uses the one that the user gives here, and never takes one
    from a link that it opens: whoever sent that link could then read all the work that is shared from here.
    """

    def __init__(self, shell: Shell, fragment: str, open_another: Command) -> None:
        self._shell = shell
        self._fragment = fragment
        self._open_another = open_another
        self._is_copied = False
        self._link = Field("Link", label="The link", style=SMALL.mono, longest=2 * limits.LINK_LENGTH)
        self._site = Field(
            "Site", shell.settings.site, self._use_site, hint="https://…", label="Your lifeedu site"
        )
        self._scroller = Scroller("sharing")
        self._copy()

    @property
    def link(self) -> str:
        return links.link_to(self._fragment, system.current().site or self._shell.settings.site)

    def copying_failed(self) -> None:
        """Select the link, so that the user can copy it themselves."""
        self._is_copied = False
        self._link.take_focus()

    def draw(self, ui: Ui, area: Area) -> None:
        needs_site = not system.current().site
        frame = dialog_frame(self._shell, "Share", 900, 560 if needs_site else 440)
        row = Space(frame.bottom(ROW))
        button(ui, row.left, "Open a link…", self._open_another, icon="folder", id="open-link")
        with self._scroller.column(ui, frame.rest) as column:
            self._draw_link(ui, column, needs_site)

    def _draw_link(self, ui: Ui, column: Space, needs_site: bool) -> None:
        link = self.link
        words = "The link is copied. Paste it into a message."
        if not self._is_copied:
            words = "lifeedu cannot copy the link here. It is selected below: copy it yourself."
        write(ui, column, words, CONTROL.bold, ui.theme.good if self._is_copied else ui.theme.second)
        ui.news.append(words)
        row = Space(column.top(ROW, gap=12))
        place = row.right(150)
        if self._link.text != link:  # It is only for copying, so typing in it changes nothing.
            self._link.set(link)
            self._link.select(0, len(link))
        self._link.draw(ui, row.rest)
        button(ui, place, "Copy", self._copy_again, icon="copy", kind="primary", id="copy-link")
        words = "The link holds this work as it is now. Anyone who has the link can see it."
        if len(link) > _LONG_FOR_A_CHAT:
            words += f" It has {len(link):,} characters, and some chats take only {_LONG_FOR_A_CHAT:,}."
        write(ui, column, words, SMALL, ui.theme.muted, gap=16)
        if needs_site:
            if not self._shell.settings.site:
                write(ui, column, _NO_SITE, SMALL, ui.theme.second)
            caption(ui, column, "The address of your school’s lifeedu site, if it has one")
            row = Space(column.top(ROW))
            place = row.right(150)
            self._site.draw(ui, row.rest)
            button(ui, place, "Use it", lambda: self._use_site(self._site.text), id="use-site")

    def _use_site(self, typed: str) -> None:
        self._shell.change(site=links.site_from(typed))
        self._site.set(self._shell.settings.site)
        self._copy_again()

    def _copy_again(self) -> None:
        self._copy()
        if self._is_copied:
            self._shell.say("Copied.")

    def _copy(self) -> None:
        try:
            system.current().write_clipboard(self.link)
            self._is_copied = True
        except LifeError:
            self.copying_failed()
