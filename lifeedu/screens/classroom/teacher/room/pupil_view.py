"""One pupil, in place of the grid: their work at a step, and the ways to rename and remove them."""

from functools import partial

from lifeedu.core import limits
from lifeedu.core.errors import LifeError, sentence
from lifeedu.school.classroom.teacher.overview import LessonStep, MemberRow
from lifeedu.school.classroom.teacher.room import Member, Room
from lifeedu.screens.classroom.teacher.room.grid import name_of_step
from lifeedu.screens.classroom.teacher.room.work_view import WorkView
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command, Control, Key
from lifeedu.ui.field import Field
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, ROW, SUBHEADING
from lifeedu.ui.widgets import button, panel, write

_REMOVING = (
    "This deletes all their work in this class, and cannot be undone. "
    "To come back, they must knock, and you decide."
)


class PupilView:
    """A view of one member. It asks its own questions, since the presenter's window has no dialogs."""

    def __init__(
        self, shell: Shell, room: Room, member: Member, where: LessonStep | None, back: Command
    ) -> None:
        self._shell = shell
        self._room = room
        self.member = member
        self._back = back
        self.work = WorkView(shell, room, member, where) if where else None
        self._field: Field | None = None  # While they are being renamed.
        self._is_removing = False
        self._trouble = ""

    def draw(self, ui: Ui, area: Area, row: MemberRow, has_names: bool) -> None:
        space = panel(ui, area, padding=20)
        ui.add(Control("pupil/keys", Area(0, 0, 0, 0), focusable=False, on_stray_key=self._key))
        heading = Space(space.top(ROW, gap=12))
        name = self.member.name if has_names else "A pupil"
        if not has_names:
            self._cancel()
        if self._field:
            self._draw_renaming(ui, heading, self._field)
        elif self._is_removing:
            button(ui, heading.right, "Cancel", self._cancel, id="pupil/cancel")
            button(ui, heading.right, "Remove and delete", self._remove, kind="primary", id="pupil/confirm")
            ui.canvas.text("Remove this pupil?", heading.rest, SUBHEADING, ui.theme.text, may_cut=True)
            write(ui, space, _REMOVING, CONTROL, ui.theme.bad, gap=12)
            ui.heir = "pupil/cancel"
        else:
            gone = "left" if row.has_left else "away"
            self._draw_heading(ui, heading, name if row.is_here else f"{name} ({gone})", has_names)
        if self._trouble:
            write(ui, space, self._trouble, CONTROL, ui.theme.bad, gap=12)
        if self.work:
            self._draw_steps(ui, Space(space.top(ROW, gap=12)), self.work.where)
            self.work.draw(ui, space.rest, row)
        else:
            ui.canvas.text("The class has no lessons yet.", space.rest, CONTROL, ui.theme.muted, "centre")

    def close(self) -> None:
        if self.work:
            self.work.close()

    def _draw_heading(self, ui: Ui, row: Space, name: str, has_names: bool) -> None:
        button(ui, partial(row.left, gap=20), "Everyone", self._back, icon="grid", id="pupil/back")
        tip = "" if has_names else "Show the names first"
        remove, rename = (self._ask_to_remove, self._ask_for_name) if has_names else (None, None)
        button(ui, row.right, "Remove…", remove, icon="bin", tip=tip, id="pupil/remove")
        button(ui, row.right, "Rename…", rename, icon="pencil", tip=tip, id="pupil/rename")
        ui.canvas.text(name, row.rest, CONTROL.bold, ui.theme.text, may_cut=True)
        ui.heir = "pupil/back"

    def _draw_renaming(self, ui: Ui, row: Space, field: Field) -> None:
        button(ui, row.right, "Cancel", self._cancel, id="pupil/cancel")
        button(ui, row.right, "Rename", lambda: self._rename(field.text), kind="primary", id="pupil/confirm")
        field.draw(ui, row.rest, wrong=bool(self._trouble))

    def _draw_steps(self, ui: Ui, row: Space, where: LessonStep) -> None:
        for icon, name, move in (("left", "The step before", -1), ("right", "The step after", 1)):
            go = partial(self._move, move) if 0 <= where.position + move < len(where.lesson.steps) else None
            button(ui, row.left(ROW), "", go, icon=icon, name=name, tip=name, id=f"pupil/{icon}")
        ui.canvas.text(name_of_step(where), row.rest.inset(8, 0), CONTROL.bold, ui.theme.text, may_cut=True)

    def _key(self, key: Key) -> bool:
        if key.chord == "escape":
            (self._cancel if self._field or self._is_removing else self._back)()
        elif key.chord in ("left", "right"):
            self._move(1 if key.chord == "right" else -1)
        return key.chord in ("escape", "left", "right")

    def _move(self, steps: int) -> None:
        if self.work:
            lesson, position = self.work.where
            if 0 <= position + steps < len(lesson.steps):
                self.work.close()
                self.work = WorkView(
                    self._shell, self._room, self.member, LessonStep(lesson, position + steps)
                )

    def _ask_for_name(self) -> None:
        self._field = Field(
            "pupil/name",
            self.member.name,
            self._rename,
            label="Their name",
            takes_focus=True,
            longest=limits.NAME_LENGTH,
        )

    def _ask_to_remove(self) -> None:
        self._is_removing = True

    def _cancel(self) -> None:
        self._field, self._is_removing, self._trouble = None, False, ""

    def _rename(self, typed: str) -> None:
        self._try(partial(self._room.rename, self.member, typed))

    def _remove(self) -> None:
        self._try(partial(self._room.remove, self.member))

    def _try(self, command: Command) -> None:
        """Carry out a command. Any trouble is shown here, and not on the projector: it may hold a name."""
        try:
            command()
        except LifeError as error:
            self._trouble = sentence(error)
        else:
            self._cancel()
