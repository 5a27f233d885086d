"""The teacher's screen for a live class."""

from collections.abc import Callable
from functools import partial

from lifeedu.core.errors import sentence
from lifeedu.school.authoring.drafting import Shown
from lifeedu.school.classroom.protocol.agenda import Spot
from lifeedu.school.classroom.protocol.messages import Reason
from lifeedu.school.classroom.protocol.wording import error_for
from lifeedu.school.classroom.teacher.doorkeeper import Doorkeeper
from lifeedu.school.classroom.teacher.hosting import end_class
from lifeedu.school.classroom.teacher.pace import toggle_pause
from lifeedu.school.classroom.teacher.room import Room
from lifeedu.school.classroom.teacher.taught import TaughtClasses
from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.homework.assignment import with_own_notes
from lifeedu.screens.classroom.activities import KINDS
from lifeedu.screens.classroom.teacher.ending import AfterClass, ClosingClass, LastTab
from lifeedu.screens.classroom.teacher.invitation import Invitation, InvitationExits
from lifeedu.screens.classroom.teacher.knocks import KnockList
from lifeedu.screens.classroom.teacher.room.page import RoomPage
from lifeedu.screens.classroom.teacher.room.pane import RoomPane
from lifeedu.screens.classroom.teacher.starting import StartingPage
from lifeedu.screens.classroom.teacher.tabs import END, JOIN, LESSON, ROOM, TABS_HEIGHT, ClassTabs
from lifeedu.screens.classroom.teacher.timetable import Timetable
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.learn.lesson.in_class.leading import PAUSE_CLASS
from lifeedu.screens.learn.lesson.player import LessonPlayer
from lifeedu.screens.learn.map.course_map import CourseMap
from lifeedu.screens.teach.lesson_lists import LessonChooser, own_lessons
from lifeedu.screens.teach.menu import Teachers
from lifeedu.storage.autosave import Autosave
from lifeedu.storage.saved_file import SavedFile
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui


class _RunningClass:
    """What the screen keeps for as long as one class runs."""

    def __init__(self, shell: Shell, room: Room, show_page: Callable[[str], object]) -> None:
        self.room = room
        self.keeper = Doorkeeper(room)
        self.tabs = ClassTabs(shell, room, self.keeper, show_page)
        self.pages: dict[str, Screen] = {}  # Each is made on its first visit.
        self.showing = JOIN
        self.chosen = room.agenda.chosen  # The lessons that were last set for pupils' own pace.
        self.has_had_a_lesson = False  # In this window.


class Teaching(Screen):
    """The teacher's screen, which shows one `page` at a time.

    While `shell.room` is set, that is one of the class's pages, under a row of tabs. Otherwise it is the page
    that starts a class, or the one that follows a class.
    """

    def __init__(
        self,
        shell: Shell,
        player: LessonPlayer,
        course_map: CourseMap,
        teachers: Callable[[], Teachers],
        classes: SavedFile[TaughtClasses],
    ) -> None:
        self._shell = shell
        self._player = player
        self._map = course_map
        self._timetable = Timetable(shell, teachers, classes)
        self._running: _RunningClass | None = None
        self._between: Screen | None = None  # The page while no class runs.

    @property
    def page(self) -> Screen:
        if running := self._class():
            if running.showing not in running.pages:
                running.pages[running.showing] = self._make_page(running)
            return running.pages[running.showing]
        self._between = self._between or StartingPage(self._shell, self._timetable)
        return self._between

    @property
    def has_top_bar(self) -> bool:
        return self._shell.room is None

    @property
    def gestures(self) -> tuple[tuple[str, str], ...]:
        return self.page.gestures

    def show(self) -> None:
        """Go to the running class, or else to the page that starts one."""
        self._to_classes()
        self._shell.go(Place.CLASS)

    def carry_on(self) -> None:
        """Start the class that was not ended. If that fails, the starting page says why."""
        self.show()
        if isinstance(page := self.page, StartingPage):
            page.start()

    def show_page(self, name: str) -> None:
        if name == LESSON:
            self._go_to_lesson()
            if (room := self._shell.room) and (on := room.agenda.activity) and on.kind in KINDS:
                label = KINDS[on.kind].label
                self._shell.say(f"“{label}” is still on. Moving a step puts it aside, and its tab keeps it.")
        elif running := self._class():
            running.showing = name

    def follow(self) -> bool:
        """Give the class its turn. Call it in every frame, whichever screen is showing."""
        before = self._running
        if not (running := self._class()):
            return False
        has_changed = running.room.tick() or running is not before
        if running.chosen != running.room.agenda.chosen:
            running.chosen, running.showing = running.room.agenda.chosen, ROOM
        running.keeper.watch()
        running.tabs.tell_of_knocks()
        running.has_had_a_lesson |= self._shell.showing is Place.LESSON
        while running.room.troubles:
            self._shell.say(sentence(running.room.troubles.pop(0)), is_error=True)
        if refusal := running.room.refusal:
            self._put_down()
            if refusal.reason is not Reason.ENDED:
                self._shell.say(sentence(error_for(refusal)), is_error=True)
        return has_changed or refusal is not None

    def ask_before_closing(self) -> bool:
        """Keep the window open on a running class, unless it has just asked. Return whether it did."""
        shell, running = self._shell, self._class()
        if running is None or isinstance(shell.dialog, ClosingClass):
            return False
        shell.running = True
        if shell.projector.blank:
            shell.projector.toggle_blank()
        shell.show_dialog(ClosingClass(shell, running.room, running.keeper, partial(self._end, shell.quit)))
        return True

    def commands(self) -> Commands:
        room = self._shell.room
        return {**self.page.commands(), **({PAUSE_CLASS: partial(toggle_pause, room)} if room else {})}

    def tick(self, seconds: float) -> bool:
        return self.page.tick(seconds)

    def draw(self, ui: Ui, area: Area) -> None:
        if running := self._class():
            space = Space(area)
            bar = space.top(TABS_HEIGHT)
            self.page.draw(ui, space.rest)
            running.tabs.draw(ui, bar, running.showing)  # Last, so that the Tab key starts in the page.
        else:
            self.page.draw(ui, area)

    def draw_call(self, ui: Ui) -> None:
        """Draw, over another screen, whatever the class needs the teacher for."""
        if running := self._class():
            running.tabs.draw_call(ui)

    def make_pane(self) -> RoomPane | None:
        """Make the running class's part of the presenter's window."""
        running = self._class()
        return RoomPane(self._shell, running.room, self._map, running.keeper) if running else None

    def autosaves(self) -> list[Autosave]:
        return [autosave for page in self._pages for autosave in page.autosaves()]

    def catch_up(self) -> None:
        for page in self._pages:
            page.catch_up()

    def shown_work(self) -> Shown:
        return self.page.shown_work()

    def pose(self) -> None:
        self.page.pose()

    def close(self) -> None:
        for page in self._pages:
            page.close()
        if self._running:
            self._running.room.close()
        self._running = None
        self._timetable.put_down(has_ended=False)

    @property
    def _pages(self) -> list[Screen]:
        return list(self._running.pages.values()) if self._running else []

    def _class(self) -> _RunningClass | None:
        """Give the running class. One that is taken up in the middle of an activity opens at that."""
        room = self._shell.room
        if room and not (self._running and self._running.room is room):
            self._running = _RunningClass(self._shell, room, self.show_page)
            self._running.keeper.watch()
            self._shell.ui.refocus()
            if room.agenda.activity and room.agenda.activity.kind in KINDS:
                self._running.showing = room.agenda.activity.kind
        return self._running if room else None

    def _make_page(self, running: _RunningClass) -> Screen:
        shell, room, hosted = self._shell, running.room, self._timetable.hosted
        if running.showing == JOIN:
            can_move = hosted is not None and not hosted.taught.server
            exits = InvitationExits(
                self._go_to_lesson, partial(self._end, self._to_classes) if can_move else None
            )
            return Invitation(shell, room, running.keeper, hosted.address if hosted else room.address, exits)
        if running.showing == ROOM:
            return RoomPage(shell, room, self._map)
        if running.showing == END:
            return LastTab(
                room, running.keeper, self._end, self._put_down, self._timetable.gradebook_of(room)
            )
        return KINDS[running.showing].teachers_screen(shell, room)

    def _go_to_lesson(self) -> None:
        """Go back to the class's step, even after a restart. With none left, ask for a lesson."""
        shell, player, running = self._shell, self._player, self._class()
        if running is None:
            return
        is_finished = player.index == len(player.lesson.steps) - 1 and not player.is_under_way
        if running.has_had_a_lesson and not is_finished:
            shell.go(Place.LESSON)
        elif not running.has_had_a_lesson and (place := _place_of(running.room, own_lessons(shell))):
            self._begin(*place)
        else:
            shell.show_dialog(LessonChooser(shell, "Choose a lesson", self._begin, _next_for(running.room)))

    def _begin(self, lesson: Lesson, index: int = 0) -> None:
        self._player.start(lesson, index, afresh=True)
        self._shell.go(Place.LESSON)

    def _end(self, then: Command = lambda: None) -> None:
        def ended(_: None) -> None:
            self.follow()
            then()

        if room := self._shell.room:
            self._shell.start(f"Ending {room.title}", end_class(room), ended)

    def _put_down(self) -> None:
        """Let go of the class, which has been ended, or refused, or is out of reach."""
        shell, running = self._shell, self._running
        if running is None:
            return
        room = running.room
        self._to_classes()
        if room.refusal and room.refusal.reason is Reason.ENDED:
            mark = self._timetable.gradebook_of(room) if room.lessons and room.members else None
            came = len(running.keeper.came & room.members.keys())
            self._between = AfterClass(room.title, came, mark, self._to_classes)
            self._timetable.put_down(has_ended=True)
        if shell.showing is Place.CLASS or isinstance(shell.dialog, KnockList | ClosingClass):
            shell.show_dialog(None)  # It would act on a class that has gone.
        shell.save_typing()
        self.close()
        shell.room = None

    def _to_classes(self) -> None:
        self._between = None


def _next_for(room: Room) -> str:
    """Suggest the id of the lesson that follows the furthest that a class has had."""
    ids = syllabus.course_ids()
    had = [ids.index(lesson.id) for lesson in room.lessons if lesson.id in ids]
    return ids[min(max(had, default=-1) + 1, len(ids) - 1)]


def _place_of(room: Room, own: list[Lesson]) -> tuple[Lesson, int] | None:
    """Find the lesson, with the teacher's notes, and the index of the step that the agenda names."""
    for lesson in with_own_notes(room.lessons, own):
        for index, step in enumerate(lesson.steps):
            if room.agenda.spot == Spot(lesson=lesson.id, step=step.id):
                return lesson, index
    return None
