"""A pupil's screen for a live class, which also takes them wherever the agenda says."""

from lifeedu.school.classroom.agenda import Pacing
from lifeedu.screens.classroom.activities import KINDS
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.learn.lesson.player import LessonPlayer
from lifeedu.screens.learn.map.course_map import CourseMap
from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui


class Attending(Screen):
    """A pupil's screen, which holds the page of any activity."""

    def __init__(self, shell: Shell, course_map: CourseMap, player: LessonPlayer) -> None:
        self._shell = shell
        self._map = course_map
        self._player = player
        self._activity_id = ""
        self._followed: object = None
        self.page: Screen | None = None

    def follow(self) -> bool:
        membership = self._shell.membership
        if membership is None:
            return False
        has_changed = membership.tick()
        agenda = membership.agenda
        id = agenda.activity.id if agenda.activity else ""
        if id != self._activity_id:
            self.close()
            self._activity_id = id
            make = KINDS[agenda.activity.kind].pupils_screen if agenda.activity else None
            self.page = make(self._shell, membership) if make else None
            self._followed = None
            self._shell.go(Place.JOIN)
        if not self.page and agenda.pacing is Pacing.FOLLOW and agenda.spot not in (None, self._followed):
            self._followed = spot = agenda.spot
            for lesson in membership.lessons:
                if spot and lesson.id == spot.lesson:
                    self._map.begin(lesson, [step.id for step in lesson.steps].index(spot.step))
        return has_changed

    def commands(self) -> Commands:
        return self.page.commands() if self.page else {}

    def tick(self, seconds: float) -> bool:
        return self.page is not None and self.page.tick(seconds)

    def draw(self, ui: Ui, area: Area) -> None:
        if self.page:
            self.page.draw(ui, area)

    def close(self) -> None:
        if self.page:
            self.page.close()
        self.page = None
