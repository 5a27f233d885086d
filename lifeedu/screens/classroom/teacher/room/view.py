"""The room as either window shows it: a headline, and below it the grid or one pupil's work."""

from collections import Counter
from functools import partial

from lifeedu.school.classroom.protocol.agenda import Pacing
from lifeedu.school.classroom.teacher.overview import LessonStep, MemberRow, Overview
from lifeedu.school.classroom.teacher.pace import lessons_at
from lifeedu.school.classroom.teacher.room import Room
from lifeedu.school.progress.standing import Standing
from lifeedu.screens.classroom.teacher.room.grid import PUPIL, RoomGrid
from lifeedu.screens.classroom.teacher.room.order import RowOrder
from lifeedu.screens.classroom.teacher.room.plan import Columns, pages_of
from lifeedu.screens.classroom.teacher.room.pupil_view import PupilView
from lifeedu.screens.classroom.teacher.room.signs import draw_room_key
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import SCROLL_BAR
from lifeedu.ui.theme import CONTROL, SMALL
from lifeedu.ui.widgets import button

_TURNER = 44  # The side of a button that turns the page.
_TURNERS_TOP = 58  # They stand above the names, below the class's counts.


class RoomView:
    """A view of the room, for one window. Its first page has the lessons that the class is working on."""

    def __init__(self, shell: Shell, room: Room) -> None:
        self._shell = shell
        self._room = room
        self._overview = Overview(room)
        self._order = RowOrder()
        self._grid = RoomGrid(self._look)
        self._pages: list[Columns] = []
        self._page = 0
        self._drawn: object = None
        self._has_just_returned = ""  # The seat whose work has just been closed.
        self.rows: list[MemberRow] = []  # As the grid last drew them.
        self.pupil: PupilView | None = None

    @property
    def steps(self) -> Columns:
        return self._pages[self._page] if self._pages else ()

    def tick(self) -> bool:
        """Return whether it would look different if it were drawn again."""
        return self._state() != self._drawn

    def note_as_drawn(self) -> None:
        """Have `tick` wait for the next change, though the grid is out of sight."""
        self._drawn = self._state()

    def draw_headline(self, ui: Ui, area: Area, has_names: bool) -> None:
        """Say in one line how the class is doing."""
        rows = self._overview.rows(self.steps)
        line = Space(area, gap=16)
        words = self._attendance(rows)
        ui.canvas.text(words, line.left(ui.canvas.width_of(words, CONTROL)), CONTROL, ui.theme.text)
        if stuck := [row for row in rows if row.trouble]:
            ui.canvas.text(
                _who_is_stuck(stuck, has_names), line.rest, CONTROL.bold, ui.theme.bad, may_cut=True
            )

    def draw(self, ui: Ui, area: Area, has_names: bool) -> None:
        if self.pupil and self.pupil.member.seat not in self._room.members:
            self.close()
        if pupil := self.pupil:
            row = next(row for row in self._overview.rows(self.steps) if row.seat == pupil.member.seat)
            pupil.draw(ui, area, row, has_names)
        elif self._room.members:
            self._draw_grid(ui, area, has_names)
        else:
            words = "Nobody has joined yet. Each pupil will have a row here."
            ui.canvas.text(words, area, CONTROL, ui.theme.muted, "centre")
        self.note_as_drawn()

    def close(self) -> None:
        """Put away any pupil's work."""
        if self.pupil:
            self._has_just_returned = self.pupil.member.seat
            self.pupil.close()
        self.pupil = None

    def _state(self) -> object:
        room = self._room
        rows = self._overview.rows(self.steps)
        work = self.pupil and room.revision
        return rows, room.agenda, room.lessons, room.is_open, self._order.is_held, work

    def _attendance(self, rows: list[MemberRow]) -> str:
        room = self._room
        if not room.is_open:
            return "The hub is out of reach, so this is as it last was."
        away = sum(not row.is_here for row in rows)
        words = f"{len(rows) - away} here, {away} away." if away else f"{len(rows)} here."
        if room.agenda.pacing is Pacing.PAUSE:
            return f"Paused. {words}"
        if not (room.agenda.activity or lessons_at(room, room.agenda.pacing)):
            return f"{words} Press Lessons… to choose what they work on."
        return words

    def _draw_grid(self, ui: Ui, area: Area, has_names: bool) -> None:
        room = self._room
        space = Space(area._replace(width=area.width - SCROLL_BAR + 6))
        footer = space.bottom(SMALL.line, gap=4)
        self._make_pages(space.rest.width)
        pointer = ui.pointer if ui.pointer and space.rest.has(ui.pointer) else None
        hovered = ui.hovered or ""
        self._order.point(pointer, hovered.removeprefix(PUPIL) if hovered.startswith(PUPIL) else None)
        self.rows = self._order.arrange(self._overview.rows(self.steps), has_names)
        spot = room.agenda.spot if room.agenda.working_pace is Pacing.FOLLOW else None
        ids = (spot.lesson, spot.step) if spot else None
        projected = next((each for each in self.steps if (each.lesson.id, each.step.id) == ids), None)
        if len(self._pages) > 1:
            self._draw_turners(ui, Space(Area(area.x, area.y + _TURNERS_TOP, area.width, _TURNER), gap=4))
        self._grid.draw(ui, space.rest, self.rows, self.steps, has_names, projected)
        if self._grid.pointed_at:
            ui.canvas.text(self._grid.pointed_at, footer, SMALL, ui.theme.text, may_cut=True)
        else:
            draw_room_key(ui, footer)
        if self._has_just_returned:
            ui.heir, self._has_just_returned = f"{PUPIL}{self._has_just_returned}", ""

    def _make_pages(self, width: float) -> None:
        room = self._room
        current = lessons_at(room, room.agenda.working_pace)
        others = [lesson for lesson in reversed(room.lessons) if lesson not in current]
        pages = pages_of([current, others], width, len(room.members))
        if pages != self._pages:
            self._pages, self._page = pages, 0

    def _draw_turners(self, ui: Ui, row: Space) -> None:
        for icon, name, page in (("left", "Earlier", self._page - 1), ("right", "More", self._page + 1)):
            turn = partial(self._turn_to, page) if 0 <= page < len(self._pages) else None
            tip = f"{name} steps"
            button(ui, row.left(_TURNER), "", turn, icon=icon, name=tip, tip=tip, id=f"room/{icon}")
        words = f"{self._page + 1}/{len(self._pages)}"
        ui.canvas.text(words, row.left(64), SMALL, ui.theme.muted, "centre")

    def _turn_to(self, page: int) -> None:
        self._page = page

    def _look(self, seat: str, where: LessonStep | None) -> None:
        """Show a pupil's work at a step: by default the one that they are at, or the last that they began."""
        row = next((row for row in self.rows if row.seat == seat), None)
        if row and seat in self._room.members:
            begun = [
                step
                for step, each in zip(self.steps, row.standings, strict=False)
                if each is not Standing.TO_DO
            ]
            where = where or row.at or next(iter([*reversed(begun), *self.steps]), None)
            self.pupil = PupilView(self._shell, self._room, self._room.members[seat], where, self.close)


def _who_is_stuck(stuck: list[MemberRow], has_names: bool) -> str:
    [(where, count)] = Counter(row.at for row in stuck).most_common(1)
    words = f"{len(stuck)} stuck"
    if where and count > 1:
        words += f" ({'all' if count == len(stuck) else count} at “{where.step.title}”)"
    return f"{words}: {', '.join(sorted(row.name for row in stuck))}" if has_names else f"{words}."
