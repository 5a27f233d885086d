"""The page from which pupils join. It is made to be projected."""

from functools import partial
from typing import NamedTuple
from urllib.parse import urlsplit

from lifeedu import system
from lifeedu.core.errors import LifeError
from lifeedu.school.classroom.protocol.addresses import is_loopback
from lifeedu.school.classroom.teacher.doorkeeper import Doorkeeper
from lifeedu.school.classroom.teacher.room import Member, Room
from lifeedu.school.classroom.teacher.troubleshooting import technicians_note, usual_causes
from lifeedu.screens.classroom.teacher.knocks import KnockList, label_for_all
from lifeedu.screens.classroom.teacher.name_wall import NameWall
from lifeedu.screens.classroom.teacher.qr_code import QrCode
from lifeedu.screens.classroom.teacher.technician import TechniciansNote
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.questions import Confirm
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, ROW, SMALL, SUBHEADING, Colour, Style
from lifeedu.ui.type import Span
from lifeedu.ui.widgets import Kind, button, panel, switch, write

PATIENCE = 60  # Seconds with nobody there, before the page says what may be wrong.
_SHARE_FOR_JOINING = 0.56  # Of the page's height.
_TYPE_IN_A_LINE = 0.84  # The share of a line's height that its type may have.
_SMALLEST_ON_ONE_LINE = 40
_WIDEST = 1760


class InvitationExits(NamedTuple):
    """What the teacher can go on to, from the invitation."""

    to_lesson: Command
    to_another_address: Command | None


class Invitation(Screen):
    """The page with the address, the QR code and the code, and the names of those who have joined.

    Page Down lets in any who are expected back, and otherwise goes on to a lesson.
    """

    def __init__(
        self, shell: Shell, room: Room, keeper: Doorkeeper, address: str, ways: InvitationExits
    ) -> None:
        self._shell = shell
        self._room = room
        self._keeper = keeper
        self._address = address
        self._ways = ways
        self._is_rehearsal = is_loopback(urlsplit(address).hostname or "")
        self._is_on_a_server = address == room.address
        self._qr = QrCode(self._link)
        self._wall = NameWall(self._name_clicked)
        self._waited = 0.0
        self._shows_names = True

    @property
    def _link(self) -> str:
        return f"{self._address}?join={self._room.code}"

    @property
    def _is_deserted(self) -> bool:
        return not (self._keeper.came or self._keeper.callers)

    def commands(self) -> Commands:
        keeper = self._keeper
        return {actions.NEXT: keeper.let_in_the_expected if keeper.expected else self._ways.to_lesson}

    def tick(self, seconds: float) -> bool:
        self._waited += seconds
        return self._waited - seconds <= PATIENCE < self._waited

    def draw(self, ui: Ui, area: Area) -> None:
        space = Space(area.middle(_WIDEST), gap=12)
        self._draw_how_to_join(ui, Space(space.top(round(area.height * _SHARE_FOR_JOINING)), gap=24))
        footer = Space(space.bottom(ROW))
        if self._is_deserted and self._is_rehearsal:
            self._draw_rehearsal(ui, panel(ui, space.rest, padding=20))
        elif self._is_deserted and self._waited > PATIENCE:
            self._draw_causes(ui, panel(ui, space.rest, padding=20))
        elif not self._shows_names:
            joined = sum(member.is_connected for member in self._room.members.values())
            ui.canvas.text(f"{joined} here", space.rest, Style(72, "bold"), ui.theme.text, "centre")
        elif self._room.members:
            knocking = {caller.knock.seat for caller in self._keeper.callers}
            self._wall.draw(ui, space.rest, list(self._room.members.values()), knocking)
        else:
            ui.canvas.text("Your name will appear here.", space.rest, Style(30), ui.theme.muted, "centre")
        self._draw_footer(ui, footer)

    def _draw_how_to_join(self, ui: Ui, space: Space) -> None:
        if self._qr.text != self._link:
            self._qr = QrCode(self._link)
        self._qr.draw(ui, space.right(space.rest.height))
        theme, words = ui.theme, Space(space.rest.inset(8), gap=0)
        tall = words.rest.height - 2 * SUBHEADING.line
        ui.canvas.text("Scan the square, or open", words.top(SUBHEADING.line), Style(30), theme.muted)
        # A browser adds http:// by itself.
        _write_large(
            ui, self._address.removeprefix("http://").rstrip("/"), words.top(tall * 0.42), theme.text
        )
        ui.canvas.text("and type the code", words.top(SUBHEADING.line), Style(30), theme.muted)
        _write_large(ui, self._room.code, words.rest, theme.accent)

    def _draw_rehearsal(self, ui: Ui, space: Space) -> None:
        row = Space(space.bottom(ROW))
        write(ui, space, "This is a rehearsal", SUBHEADING)
        write(ui, space, "Only this computer can join. Open the address in a browser here, to be a pupil.")
        button(ui, row.left, "Open it as a pupil", self._open_as_a_pupil, icon="person", id="join/rehearse")
        if self._ways.to_another_address:
            button(ui, row.left, "Choose another address", self._ways.to_another_address, id="join/move")

    def _draw_causes(self, ui: Ui, space: Space) -> None:
        row = Space(space.bottom(ROW))
        write(ui, space, "Nobody has joined yet. If pupils are trying:", CONTROL.bold, ui.theme.helped, gap=2)
        for cause, words in usual_causes(self._is_on_a_server).items():
            write(ui, space, (Span(f"{cause} ", "bold"), Span(words)), gap=0)
        button(ui, row.left, "A note for your technician", self._show_note, icon="notes", id="join/note")
        if self._ways.to_another_address:
            button(ui, row.left, "Choose another address", self._ways.to_another_address, id="join/move")

    def _draw_footer(self, ui: Ui, row: Space) -> None:
        room, keeper = self._room, self._keeper
        label = "Back to the lesson" if room.agenda.spot else "Choose a lesson"
        kind: Kind = "plain" if keeper.expected else "primary"
        button(ui, row.right, label, self._ways.to_lesson, icon="right", kind=kind, id="join/lesson")
        if keeper.expected:
            let_in = keeper.let_in_the_expected
            button(ui, row.right, label_for_all(keeper), let_in, kind="primary", id="join/let-in")
        row.right(16)
        door = "Door open" if room.is_door_open else "Door closed"
        flip = partial(room.set_door, not room.is_door_open)
        tip = "A closed door keeps out new names. Pupils who have joined can always come back"
        place = row.right(ui.canvas.width_of(door, CONTROL) + 76)
        switch(ui, place, door, room.is_door_open, flip, tip, id="join/door")
        label = "Hide names" if self._shows_names else "Show names"
        button(ui, row.right, label, self._toggle_names, tip="Show names, or only a count", id="join/names")
        joined = sum(member.is_connected for member in room.members.values())
        count = f"{joined}" if joined == len(room.members) else f"{joined} of {len(room.members)}"
        heading = f"{count} here  ·  {room.title}" if room.members else room.title
        ui.canvas.text(heading, row.rest.inset(8, 0), SUBHEADING, ui.theme.text, may_cut=True)

    def _toggle_names(self) -> None:
        self._shows_names = not self._shows_names

    def _name_clicked(self, member: Member) -> None:
        """Remove a name at once, unless work would go with it."""
        shell = self._shell
        if any(caller.member is member for caller in self._keeper.callers):
            shell.show_dialog(KnockList(shell, self._keeper))
        elif next(iter(member.journal), None) is None:
            self._room.remove(member)
        else:
            words = f"The work that {member.name} has sent is deleted too. This cannot be undone."
            remove = partial(self._room.remove, member)
            shell.show_dialog(Confirm(shell, "Remove this pupil?", words, "Remove", remove))

    def _show_note(self) -> None:
        note = technicians_note(self._address, self._is_on_a_server)
        self._shell.show_dialog(TechniciansNote(self._shell, note))

    def _open_as_a_pupil(self) -> None:
        if not system.current().open_elsewhere(self._link):
            raise LifeError("no browser could be opened", "open one, and type the address")


def _write_large(ui: Ui, text: str, area: Area, colour: Colour) -> None:
    """Write as large as fits: on one line, or for a long address, on more."""
    canvas = ui.canvas
    for size in range(int(area.height * _TYPE_IN_A_LINE), _SMALLEST_ON_ONE_LINE, -2):
        if canvas.width_of(text, Style(size, "bold")) <= area.width:
            canvas.text(text, area, Style(size, "bold"), colour)
            return
    styles = (Style(size, "bold") for size in range(_SMALLEST_ON_ONE_LINE, int(SMALL.size), -2))
    fitting = (style for style in styles if canvas.height_of(text, style, area.width) <= area.height)
    canvas.paragraph(text, area, next(fitting, SMALL.bold), colour)
