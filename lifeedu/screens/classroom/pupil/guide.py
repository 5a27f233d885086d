"""Taking a pupil where the agenda says, and keeping them there for as long as it says so."""

from collections.abc import Hashable

from pydantic import ValidationError

from lifeedu.core.errors import LifeError
from lifeedu.school.classroom.protocol.agenda import Activity, Pacing
from lifeedu.school.classroom.pupil.membership import Membership
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.homework.assignment import Assignment, add_assignment, assignments_in, is_level
from lifeedu.screens.classroom.activities import KINDS, gallery
from lifeedu.screens.frame.chooser import Chooser
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.frame.unsaved import ClosingUnsaved
from lifeedu.screens.frame.who import WhoIsWorking
from lifeedu.screens.learn.lesson.player import LessonPlayer
from lifeedu.screens.learn.map.attaching import Attaching
from lifeedu.screens.learn.map.course_map import CourseMap
from lifeedu.screens.learn.map.handing_in import HandingIn
from lifeedu.screens.learn.map.route import Route
from lifeedu.screens.learn.map.set_work import SetWork

ABOUT_THE_GALLERY = "The gallery is open. Make something, and press Share to send it to the class."


def is_busy(shell: Shell) -> bool:
    """Say whether closing the dialog would lose something. The pupil then catches up once they are done."""
    return isinstance(shell.dialog, Attaching | Chooser | ClosingUnsaved | HandingIn | WhoIsWorking)


class Guide:
    """A guide leads one pupil through one class. It moves them when the agenda changes, or if they stray.

    They may always see the lobby. A pause moves nobody, since a curtain covers them where they are. One who
    `is_back`, after a reload or a restart, is not moved from a place where they may be.
    """

    def __init__(
        self,
        shell: Shell,
        membership: Membership,
        route: Route,
        course_map: CourseMap,
        player: LessonPlayer,
        is_back: bool,
    ) -> None:
        self._shell = shell
        self._membership = membership
        self._route = route
        self._map = course_map
        self._player = player
        self._is_back = is_back
        self.page: Screen | None = None  # The activity's.
        self.shows_lobby = False  # In place of that page.
        self.chosen: list[Lesson] = []  # To work in, at the pupil's own pace.
        self.followed: Lesson | None = None  # The lesson last followed, until something else begins.
        self.is_gallery_open = False
        self.is_holding = False  # The pupil may not go to other screens.
        self._step: tuple[Lesson, int] | None = None  # The one to follow.
        self._activity: Activity | None = None
        self._before_activity = Place.JOIN
        self._assignment: Assignment | None = None
        self._lessons: list[Lesson] = []
        self._read: object = None  # The agenda, as it was last read.
        self._orders: Hashable = None  # What it asks of the pupil. A new poll asks nothing new.
        self._obeyed: Hashable = None

    @property
    def has_somewhere_to_go(self) -> bool:
        return bool(self.page or self._step)

    def tick(self) -> bool:
        """Move the pupil if need be. Return whether they were moved."""
        shell, membership = self._shell, self._membership
        if membership.assignment is not self._assignment:
            self._put_work_on_the_map()
        if membership.agenda is not self._read:
            self._read_agenda()
        if membership.agenda.pacing is Pacing.PAUSE or is_busy(shell):
            return False
        if self._orders != self._obeyed:
            self._obeyed = self._orders
            self.lead()
        elif self.is_holding and shell.showing is not Place.JOIN and not self._is_at_the_step():
            self.lead()
            shell.say("Stay with the class for now. Your teacher is leading it.")
        else:
            return False
        return True

    def lead(self) -> None:
        """Take the pupil to where the class is."""
        shell = self._shell
        is_back, self._is_back = self._is_back, False
        shell.ui.release(None, None)
        shell.save_typing()
        self.shows_lobby = False
        if is_back and not self.is_holding and shell.showing is not Place.HOME:
            return
        if self._step:
            self._go_to(*self._step)
        elif self.page or self.is_holding:
            shell.go(Place.JOIN)
        elif is_back and (lesson := self._route.stopped_in()) in self.chosen and lesson:
            self._map.begin(lesson)
        elif Place.LESSON in (shell.showing, self._before_activity) and self._is_in_a_chosen_lesson():
            if shell.showing is not Place.LESSON:
                shell.go(Place.LESSON)
        else:
            shell.go(Place.JOIN)
        if not self.page:
            self._before_activity = Place.JOIN

    def close(self) -> None:
        self._route.class_work = None
        self._close_page()

    def _put_work_on_the_map(self) -> None:
        """Add the class's work to the pupil's set work, where it stays for them to carry on with at home."""
        membership = self._membership
        self._assignment = membership.assignment
        self._lessons = membership.lessons
        self._read = None
        if membership.assignment:
            public = membership.assignment.for_pupils()
            if public not in assignments_in(membership.journal):
                add_assignment(membership.journal, public)
            on_the_map = (work.lessons for work in self._route.shelf.work if work.assignment == public)
            mapped = {lesson.id: lesson for lessons in on_the_map for lesson in lessons}
            self._lessons = [mapped.get(lesson.id, lesson) for lesson in self._lessons]

    def _read_agenda(self) -> None:
        agenda = self._read = self._membership.agenda
        self._take_activity(agenda.activity if agenda.activity and agenda.activity.kind in KINDS else None)
        if agenda.pacing is Pacing.PAUSE:
            return
        is_own = agenda.pacing is Pacing.OWN
        is_gallery = self._activity is not None and self._activity.kind == gallery.KIND.name
        if is_gallery and not self.is_gallery_open:
            self._shell.say(ABOUT_THE_GALLERY)
        self.is_gallery_open = is_gallery
        self.is_holding = not is_gallery and (self.page is not None or not is_own)
        self.chosen = self._lessons_called(agenda.chosen) if is_own else []
        steps = (
            (lesson, index)
            for lesson in self._lessons
            for index, step in enumerate(lesson.steps)
            if agenda.spot and (lesson.id, step.id) == (agenda.spot.lesson, agenda.spot.step)
        )
        self._step = next(steps, None) if self.is_holding and not self.page else None
        if self._step or self._activity or is_own:
            self.followed = self._step[0] if self._step else None
        self._route.class_work = SetWork(self._assignment, [], self.chosen) if self._assignment else None
        if self._activity and self.page:
            self._orders = self._activity.id
        elif is_gallery and not is_own:  # Followers are let go, from wherever they are.
            self._orders = self._obeyed = None
        else:
            self._orders = agenda.pacing, self._step and agenda.spot, tuple(each.id for each in self.chosen)

    def _lessons_called(self, ids: tuple[str, ...]) -> list[Lesson]:
        """Find the lessons with these ids, in order. A level's id stands for the lesson that holds it."""
        holders = {step.id: each for each in self._lessons for step in each.steps if step.id in ids}
        by_id = {id: each for id, each in holders.items() if is_level(id)}
        by_id |= {each.id: each for each in self._lessons}
        return list(dict.fromkeys(by_id[id] for id in ids if id in by_id))

    def _take_activity(self, activity: Activity | None) -> None:
        if (activity and activity.id) == (self._activity and self._activity.id):
            return
        if not self.page:
            self._before_activity = self._shell.showing
        self._close_page()
        self._activity = activity
        if activity and (make := KINDS[activity.kind].pupils_screen):
            try:
                self.page = make(self._shell, self._membership)
            except (LifeError, ValidationError):
                self._shell.say("This activity cannot be shown here. Tell your teacher.", is_error=True)

    def _close_page(self) -> None:
        if page := self.page:
            self.page = None
            for autosave in page.autosaves():
                autosave.save_now()
            page.close()

    def _is_in_a_chosen_lesson(self) -> bool:
        return self._player.lesson.id in (each.id for each in self.chosen)

    def _is_at_the_step(self) -> bool:
        player = self._player
        is_there = self._step is not None and player.step is self._step[0].steps[self._step[1]]
        return is_there and self._shell.showing is Place.LESSON

    def _go_to(self, lesson: Lesson, index: int) -> None:
        """Go to a step. Within one lesson the sitting goes on, so an answer that was not checked is kept."""
        player = self._player
        if player.lesson is not lesson or Place.LESSON not in self._shell.visited:
            self._map.begin(lesson, index)
            return
        if player.index != index:
            player.go_to(index)
        self._shell.go(Place.LESSON)
