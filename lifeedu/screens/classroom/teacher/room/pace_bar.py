"""The buttons that set a class's pace."""

from functools import partial

from lifeedu.school.classroom.protocol.agenda import Pacing
from lifeedu.school.classroom.teacher.pace import lessons_at, toggle_pause
from lifeedu.school.classroom.teacher.room import Room
from lifeedu.screens.classroom.teacher.room.choosing import PACES, choose_lessons
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.map.course_map import CourseMap
from lifeedu.ui.area import Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.widgets import button, button_width, segments

_TIPS = {
    Pacing.FOLLOW: "Every pupil is at the projector’s step",
    Pacing.OWN: "Each pupil works within the lessons that you choose",
}


def draw_pace_bar(ui: Ui, row: Space, shell: Shell, room: Room, course_map: CourseMap) -> None:
    """Draw the buttons at the left of a row. A pace that has no lessons yet asks for them first."""
    choose = partial(choose_lessons, shell, room, course_map)

    def set_pace(pacing: Pacing) -> None:
        if lessons_at(room, pacing) or (pacing is Pacing.FOLLOW and shell.showing is Place.LESSON):
            room.tell(pacing=pacing)
        else:
            choose(pacing)

    segments(ui, row.left, PACES, room.agenda.working_pace, set_pace, id="pace", tips=_TIPS)
    is_paused = room.agenda.pacing is Pacing.PAUSE
    button(
        ui,
        row.left(max(button_width(ui, label, "pause") for label in ("Pause", "Go on"))),
        "Go on" if is_paused else "Pause",
        partial(toggle_pause, room),
        icon="play" if is_paused else "pause",
        kind="primary" if is_paused else "plain",
        tip="Let the pupils go on" if is_paused else "Every device says to look up",
        id="pace/pause",
        once=True,
    )
    button(ui, row.left, "Lessons…", choose, tip="Choose what the class works on", id="pace/lessons")
