"""The page that starts a class: a new one or an earlier one, and where it meets."""

from functools import partial

from lifeedu.core.errors import LifeError, sentence
from lifeedu.school.classroom.hub.listeners import PortRefusedError
from lifeedu.school.classroom.protocol.addresses import hub_address, is_private
from lifeedu.school.classroom.teacher.hosting import HubSilentError
from lifeedu.school.classroom.teacher.interfaces import THIS_COMPUTER, own_addresses
from lifeedu.school.classroom.teacher.taught import LONGEST_CLASS_NAME, TaughtClass
from lifeedu.screens.classroom.teacher.timetable import Timetable
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.questions import Confirm
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.field import Field
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, SMALL, TITLE
from lifeedu.ui.widgets import button, caption, list_row, panel, write

_SERVER = "server"  # In place of a host.
_LOOK_EVERY = 3  # Seconds. The teacher may join a network, or use another window, with this page open.
_LIST_WIDTH, _FORM_WIDTH, _HEIGHT = 340, 860, 780
_ABOUT = "Pupils join in a browser, with no account and no internet."
_UNENDED = "It was not ended. If you carry on, pupils who are still waiting come back by themselves."


class StartingPage(Screen):
    """The page that lists the teacher's classes. Its defaults are good, so one press starts a class."""

    def __init__(self, shell: Shell, timetable: Timetable) -> None:
        self._shell = shell
        self._timetable = timetable
        timetable.file.catch_up()
        self._addresses = own_addresses()
        self._since_looking = 0.0
        self._title = Field("start/name", "", self._submit, label="Name", longest=LONGEST_CLASS_NAME)
        last_server = next((each.server for each in self._classes if each.server), "")
        self._server = Field(
            "start/address", last_server, self._submit, label="The server’s address", hint="https://…"
        )
        self._list, self._form = Scroller("start/classes"), Scroller("start/form")
        self._chosen_id = self._place = self._trouble = ""
        self._way_on: tuple[str, Command] | None = None
        self._choose(next(iter(self._classes), None))

    @property
    def _classes(self) -> list[TaughtClass]:
        return self._timetable.file.value.classes

    @property
    def _chosen(self) -> TaughtClass | None:
        """The earlier class that is chosen, or None for a new one."""
        return next((each for each in self._classes if each.id == self._chosen_id), None)

    def commands(self) -> Commands:
        return {actions.NEXT: self.start}

    def tick(self, seconds: float) -> bool:
        before = self._addresses, self._classes, self._chosen_id
        self._since_looking += seconds
        if self._since_looking > _LOOK_EVERY:
            self._since_looking = 0
            self._timetable.file.catch_up()
            self._addresses = own_addresses()
            if self._addresses != before[0] and self._place != _SERVER:
                self._place = self._known_or_likeliest(self._place)
        if self._chosen_id and not self._chosen:
            self._choose(None)
        return before != (self._addresses, self._classes, self._chosen_id)

    def draw(self, ui: Ui, area: Area) -> None:
        width = _FORM_WIDTH + (_LIST_WIDTH if self._classes else 0)
        space = Space(area.middle(width * ui.enlargement, _HEIGHT * ui.enlargement), gap=12)
        if self._classes:
            self._draw_classes(ui, panel(ui, space.left(_LIST_WIDTH), padding=20))
        inside = panel(ui, space.rest, padding=32)
        chosen = self._chosen
        heading = chosen.title if chosen else "Start a class"
        ui.canvas.text(heading, inside.top(ROW), TITLE, ui.theme.text, may_cut=True)
        self._draw_buttons(ui, Space(inside.bottom(ROW, gap=16)), chosen)
        if self._trouble:
            height = ui.canvas.height_of(self._trouble, CONTROL, inside.rest.width)
            ui.canvas.paragraph(self._trouble, inside.bottom(height, gap=12), CONTROL, ui.theme.bad)
            ui.announce(self._trouble)
        with self._form.column(ui, inside.rest) as column:
            write(ui, column, _about(chosen), CONTROL, ui.theme.muted, gap=20)
            if not chosen:
                caption(ui, column, "The class’s name, such as 9B")
                self._title.draw(ui, column.top(ROW, gap=20))
            caption(ui, column, "Where pupils join")
            if chosen and chosen.server:
                write(ui, column, f"The school’s server, at {chosen.server}", CONTROL)
            else:
                self._draw_places(ui, column, offers_a_server=not chosen)

    def _draw_classes(self, ui: Ui, space: Space) -> None:
        new = partial(self._choose, None)
        list_row(ui, space.top(ROW, gap=16), "A new class", "plus", new, "start/new", chosen=not self._chosen)
        ui.canvas.text("Meet again", space.top(SMALL.line).inset(12, 0), SMALL, ui.theme.muted)
        with self._list.column(ui, space.rest) as column:
            for each in self._classes:
                choose, is_chosen = partial(self._choose, each), each.id == self._chosen_id
                row, icon = column.top(ROW, gap=0), "pause" if each.is_unended else "person"
                list_row(ui, row, each.title, icon, choose, f"start/class/{each.id}", chosen=is_chosen)

    def _draw_places(self, ui: Ui, column: Space, offers_a_server: bool) -> None:
        places = {each.host: (each.host, f"this computer, on {each.network}") for each in self._addresses}
        places[THIS_COMPUTER.host] = "This computer only", THIS_COMPUTER.network
        if offers_a_server:
            places[_SERVER] = "The school’s server", "if your technician has set one up"
        for place, (label, about) in places.items():
            area, is_on = column.top(ROW, gap=0), place == self._place
            choose, name = partial(self._choose_place, place), f"{label}: {about}"
            button(ui, area, "", choose, kind="chosen" if is_on else "quiet", id=f"start/{place}", name=name)
            row, ink = Space(area.inset(12, 0), gap=12), ui.theme.accent if is_on else ui.theme.text
            centre = row.left(28).centre
            ui.canvas.dot(centre, 12, ink, stroke=2)
            if is_on:
                ui.canvas.dot(centre, 6, ink)
            ui.canvas.text(label, row.left(ui.canvas.width_of(label, CONTROL.bold)), CONTROL.bold, ink)
            ui.canvas.text(about, row.rest, SMALL, ui.theme.muted, may_cut=True)
        column.top(0)
        if self._place == _SERVER:
            self._server.draw(ui, column.top(ROW))
        elif self._addresses == [THIS_COMPUTER]:
            write(ui, column, "This computer is on no network, so no other can join.", SMALL, ui.theme.helped)

    def _draw_buttons(self, ui: Ui, row: Space, chosen: TaughtClass | None) -> None:
        if self._way_on:
            button(ui, row.right, *self._way_on, kind="primary", id="start/way-on", once=True)
        else:
            label = "Carry on" if chosen and chosen.is_unended else "Start the class"
            button(ui, row.right, label, self.start, icon="play", kind="primary", id="start/go", once=True)
        if chosen:
            gradebook = partial(self._timetable.show_gradebook, chosen, self._failed)
            button(ui, row.left, "Gradebook", gradebook, icon="notes", id="start/gradebook")
            button(
                ui, row.left, "Delete…", partial(self._ask_to_delete, chosen), icon="bin", id="start/delete"
            )
        elif self._way_on:
            button(ui, row.right, "Try again", self.start, id="start/go")

    def _choose(self, chosen: TaughtClass | None) -> None:
        self._chosen_id = chosen.id if chosen else ""
        self._choose_place(self._known_or_likeliest(chosen.host if chosen else ""))
        if not chosen:
            self._title.set(self._timetable.file.value.unused_title())
            if self._classes and self._classes[0].server:
                self._place = _SERVER
            self._title.take_focus()

    def _known_or_likeliest(self, host: str) -> str:
        hosts = [each.host for each in self._addresses]
        return host if host in hosts else hosts[0]

    def _choose_place(self, place: str) -> None:
        self._place = place
        self._trouble, self._way_on = "", None
        if place == _SERVER:
            self._server.take_focus()

    def _submit(self, _text: str) -> None:
        self.start()

    def start(self, may_move: bool = False) -> None:
        self._trouble, self._way_on = "", None
        try:
            self._timetable.start(self._as_asked(), self._failed, may_move)
        except LifeError as error:
            self._failed(error)

    def _as_asked(self) -> TaughtClass:
        if chosen := self._chosen:
            return chosen if chosen.server else chosen.changed(host=self._place)
        title = self._timetable.file.value.checked_title(self._title.text)
        if self._place != _SERVER:
            return TaughtClass(title=title, host=self._place)
        return TaughtClass(title=title, server=_server_at(self._server.text))

    def _failed(self, error: LifeError) -> None:
        self._trouble = sentence(error)
        is_port = isinstance(error, PortRefusedError)
        self._way_on = ("Use another port", partial(self.start, may_move=True)) if is_port else None

    def _ask_to_delete(self, chosen: TaughtClass) -> None:
        where = "the school’s server" if chosen.server else "this computer"
        words = (
            f"Its pupils’ work is deleted from {where}, and so are its gradebooks, unless you have saved "
            "them somewhere else. This cannot be undone."
        )
        delete = partial(self._timetable.delete, chosen, partial(self._not_deleted, chosen))
        self._shell.show_dialog(Confirm(self._shell, f"Delete “{chosen.title}”?", words, "Delete it", delete))

    def _not_deleted(self, chosen: TaughtClass, error: LifeError) -> None:
        self._failed(error)
        if isinstance(error, HubSilentError):
            words = (
                "Its work is still there. If the server has gone for good, you can forget the class. "
                "After that, only your technician could delete its work."
            )
            forget = partial(self._timetable.forget, chosen)
            self._shell.show_dialog(
                Confirm(self._shell, "The server does not answer", words, "Forget it", forget)
            )


def _about(chosen: TaughtClass | None) -> str:
    if chosen is None or chosen.met is None:
        return _ABOUT
    met = f"It last met on {chosen.met:%A} {chosen.met.day} {chosen.met:%B}."
    return f"{met} {_UNENDED if chosen.is_unended else 'Pupils get their work back when they join.'}"


def _server_at(typed: str) -> str:
    """Tidy a server's address. One typed with no scheme is https, unless it is this very computer."""
    if not typed.strip():
        raise LifeError("type the server’s address", "your technician knows it")
    try:
        address = hub_address(typed)
    except LifeError as error:
        raise LifeError(error.cause, "ask your technician for it") from error
    return address if "://" in typed or is_private(address) else hub_address(f"https://{typed.strip()}")
