"""The form by which a pupil joins a class."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from lifeedu import system
from lifeedu.core.errors import LifeError, sentence
from lifeedu.school.classroom.protocol.addresses import hub_address
from lifeedu.school.classroom.protocol.messages import CODE_DIGITS, Reason, Refusal
from lifeedu.school.classroom.protocol.wording import error_for
from lifeedu.school.classroom.pupil import tickets
from lifeedu.school.classroom.pupil.membership import Attendance
from lifeedu.school.homework.names import tidy
from lifeedu.screens.classroom.pupil.naming import Naming, known_pupil
from lifeedu.screens.classroom.pupil.pages import TALL_ROW, middle_column, write_centred
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.class_button import JOIN
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.frame.who import must_ask_who
from lifeedu.storage.pupils import Pupil, Ticket
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.field import Field
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, READING, ROW
from lifeedu.ui.widgets import button, list_row

_LABEL_WIDTH = 130
_LONGEST = 300  # Characters, so that a link fits in any field.
_KNOCKING = (
    "Ask your teacher to let you in. "
    "If someone else in the class has that name, press Cancel, and add a letter of your surname."
)


class JoiningForm(Screen):
    """The form that asks for the class's code and a first name, and in the desktop app for the address too.

    It saves a ticket, and gives that to `join`. Whatever goes wrong, what was typed stays.
    """

    def __init__(self, shell: Shell, join: Callable[[Ticket], object], cancel: Command) -> None:
        self._shell = shell
        self._join = join
        self._cancel = cancel
        self.naming = Naming(shell, lambda error: self._complain(error, self._name))
        self._address = self._field("Address", "As on the projector")
        self._code = self._field("Code", f"{CODE_DIGITS} digits")
        self._code.takes_digits = True
        self._name = self._field("Name", "Your first name")
        self._fields = [self._code, self._name]
        if not system.current().hub:
            self._fields.insert(0, self._address)
        self._scroller = Scroller("joining")
        self.trouble = ""
        self._wrong: Field | None = None
        self._filled_for: object = self  # The pupil, once the form has been drawn.

    def take_code(self, code: str) -> None:
        self._code.set(code[:_LONGEST])
        self._focus_on_a_gap()

    def show(self, ticket: Ticket) -> None:
        self._address.set(ticket.address)
        self._code.set(ticket.code)
        self._name.set(ticket.name)
        self._filled_for = known_pupil(self._shell)
        self.trouble, self._wrong = "", None

    def show_refusal(self, refusal: Refusal) -> None:
        name, code = self._name, self._code
        at = {Reason.WRONG_CODE: code, Reason.ENDED: code, Reason.NAME_IN_USE: name, Reason.BAD_NAME: name}
        self._complain(error_for(refusal), at.get(refusal.reason))

    def show_silence(self, address: str) -> None:
        if self._address in self._fields:
            advice = "check the address, and that you are on the school’s network"
            self._complain(LifeError(f"no class answers at {address}", advice), self._address)
        else:
            self._complain(LifeError("the class does not answer", "check the Wi-Fi, or ask your teacher"))

    def forget_code(self) -> None:
        self._code.set("")
        self._focus_on_a_gap()

    def commands(self) -> Commands:
        return {actions.PASTE: self._paste}

    def draw(self, ui: Ui, area: Area) -> None:
        membership = self._shell.membership
        self._fill_in()
        with middle_column(ui, self._scroller, area, "people", JOIN) as column:
            self._offer_to_go_on(ui, column)
            for field in self._fields:
                row = Space(column.top(TALL_ROW, 12))
                ui.canvas.text(field.id, row.left(_LABEL_WIDTH), CONTROL, ui.theme.muted)
                field.draw(ui, row.rest, wrong=field is self._wrong)
            place = column.top(TALL_ROW, 20)
            if membership:
                button(ui, place, "Cancel", self._cancel, id="join/cancel", once=True)
                words = _KNOCKING if membership.attendance is Attendance.KNOCKING else "Joining…"
            else:
                button(ui, place, "Join", self._submit, kind="primary", id="join", once=True)
                words = self.trouble
            ui.announce(words)
            write_centred(ui, column, words, CONTROL, ui.theme.text if membership else ui.theme.bad)

    def _field(self, id: str, hint: str) -> Field:
        return Field(id, "", self._enter, label=f"{id}: {hint}", hint=hint, style=READING, longest=_LONGEST)

    def _fill_in(self) -> None:
        """Take a pasted link apart, and start from what is known of whoever is working."""
        if self._address in self._fields:
            for field in self._fields:
                self._take_link(field.text, field)
        pupil = known_pupil(self._shell)
        if self._filled_for is not pupil and not self._shell.membership:
            self._filled_for = pupil
            ticket = tickets.latest_ticket(pupil) if pupil else None
            first_name = pupil.journal.name.partition(" ")[0] if pupil else ""
            self._name.set(ticket.name if ticket else first_name)
            self._address.set(self._address.text or (ticket.address if ticket else ""))
            self._focus_on_a_gap()

    def _paste(self) -> None:
        self._take_link(system.current().read_clipboard() or "", self._address)

    def _take_link(self, text: str, pasted_in: Field) -> None:
        if link := tickets.split_link(text):
            pasted_in.set("")
            self._address.set(link[0])
            self.take_code(link[1])

    def _offer_to_go_on(self, ui: Ui, column: Space) -> None:
        """In a new tab, let the pupil who was in the class say that it is still them."""
        shell, last = self._shell, self._shell.store.worker
        if isinstance(last, Pupil) and must_ask_who(shell) and ticket_back_in(last):
            go_on = partial(shell.change_worker, last)
            label = f"Continue as {last.journal.name}"
            list_row(ui, column.top(ROW, 24), label, "person", go_on, "join/carry-on", chosen=True)

    def _focus_on_a_gap(self) -> None:
        for field in self._fields:
            field.take_focus(False)
        next((field for field in self._fields if not field.text.strip()), self._name).take_focus()

    def _enter(self, _text: str) -> None:
        """Go on to a field that is still empty, or else join."""
        self._fill_in()
        if any(not field.text.strip() and field.id != self._shell.ui.focus for field in self._fields):
            self._focus_on_a_gap()
        else:
            self._submit()

    def _submit(self) -> None:
        self._cancel()
        self.trouble, self._wrong = "", None
        with suppress(LifeError):
            address = hub_address(system.current().hub or self._read(self._address, _address_from))
            code, name = self._read(self._code, tickets.code_from), self._read(self._name, _name_from)
            self.naming.find(name, lambda pupil: self._go(tickets.take_ticket(pupil, address, code, name)))

    def _go(self, ticket: Ticket) -> None:
        self._filled_for = known_pupil(self._shell)
        self._join(ticket)

    def _read(self, field: Field, reader: Callable[[str], str]) -> str:
        try:
            return reader(field.text)
        except LifeError as error:
            self._complain(error, field)
            raise

    def _complain(self, error: LifeError, field: Field | None = None) -> None:
        self.trouble, self._wrong = sentence(error), field
        if field:
            field.take_focus()


def ticket_back_in(pupil: Pupil) -> Ticket | None:
    """Find the ticket that leads a pupil back to their class. A page can reach no hub but its own."""
    ticket, hub = tickets.ticket_in_use(pupil), system.current().hub
    return ticket if ticket and (not hub or hub_address(hub) == ticket.address) else None


def _address_from(typed: str) -> str:
    if not typed.strip():
        raise LifeError("type the address that is on the projector")
    return hub_address(typed)


def _name_from(typed: str) -> str:
    if not (name := tidy(typed)):
        raise LifeError("type your first name")
    return name
