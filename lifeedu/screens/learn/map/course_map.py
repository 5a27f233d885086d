"""Any work that was set, the course by units, and how far the pupil has come in each."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

from lifeedu import system
from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.homework import assignment, handin
from lifeedu.school.progress.bookmark import THE_END
from lifeedu.school.writing.mistakes import SeveralError
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands, action_button
from lifeedu.screens.frame.class_button import JOIN, offers_joining
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.frame.who import AskingName, must_ask_who, once_it_is_known_who
from lifeedu.screens.learn.lesson.player import LessonPlayer
from lifeedu.screens.learn.lesson.words import Words
from lifeedu.screens.learn.map.card_grid import CardGrid
from lifeedu.screens.learn.map.ending import Ending, WayOn
from lifeedu.screens.learn.map.handing_in import HandingIn
from lifeedu.screens.learn.map.own_work import ask_to_reset, has_work, open_handin
from lifeedu.screens.learn.map.route import TOUR, Route, course_order, name_of
from lifeedu.system.abilities import Ability
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW
from lifeedu.ui.widgets import button, button_width

FOR_LEARNING = ".md", assignment.ENDING, handin.ENDING  # The files that the map opens.

_ABOUT_THE_TOUR = "The 45-minute tour, for a class. Teachers: your menu is switched on in Settings"


class CourseMap(Screen):
    """The Learn screen: any set work, and then the course by units, with the pupil's progress on each card.

    One lesson is always *up next*, and the Start button or a clicker begins it. The map also opens lessons,
    assignments and hand-ins from files. It plays nothing itself: it starts the `LessonPlayer`.
    """

    def __init__(
        self,
        shell: Shell,
        route: Route,
        player: LessonPlayer,
        for_teachers: Command,
        edit: Callable[[Path], object],
    ) -> None:
        self._shell = shell
        self._player = player
        self._for_teachers = for_teachers
        self._edit = edit
        self._route = route
        self.shelf = route.shelf
        player.on_finish = self._finished
        self._grid = CardGrid(shell, route, self.begin)
        self._chosen: Lesson | None = None

    @cached_property
    def _path(self) -> list[Lesson]:
        """The course's lessons and reviews, in a clicker's order. They are read only when the map is shown.

        The tour is last, so going back from the first lesson reaches it.
        """
        return list(map(syllabus.bundled_lesson, (*course_order(), TOUR)))

    @property
    def _to_take(self) -> list[Lesson]:
        return list(dict.fromkeys([*self._route.set_lessons, *self._path]))

    @property
    def _up_next(self) -> Lesson:
        """The lesson that Start begins: the one chosen, set work that is under way, or the route's next."""
        if self._chosen and self._chosen in self._to_take:
            return self._chosen
        under_way = filter(self._is_under_way, self._route.set_lessons)
        return next(filter(self._shell.progress.steps_left, under_way), None) or self._route.up_next()

    def commands(self) -> Commands:
        return {
            actions.NEXT: self._present,
            actions.PREVIOUS: self._choose_earlier,
            actions.OPEN_LESSON: self._choose_file,
            actions.WORDS: lambda: self._shell.show_dialog(Words(self._shell)),
        }

    def draw(self, ui: Ui, area: Area) -> None:
        if isinstance(self._shell.dialog, Ending):  # It hides the map, and may be drawn many times a second.
            return
        space = Space(area, gap=12)
        up_next = self._up_next
        self._heading(ui, space, up_next)
        self._grid.draw(ui, space, up_next)

    def open_file(self, path: Path) -> None:
        """Open a lesson, an assignment or a hand-in, according to the file's ending."""
        if path.suffix.lower() == assignment.ENDING:
            once_it_is_known_who(self._shell, partial(self._receive, assignment.read_assignment(path)))
        elif path.suffix.lower() == handin.ENDING:
            open_handin(self._shell, path)
        else:
            self._open_lesson(path)

    def show_assignment(self, work: assignment.Assignment) -> None:
        assignment.add_assignment(self._shell.store.journal, work)
        self._chosen = None
        self._grid.scroll_to_the_top()
        self._shell.go(Place.LEARN)

    def hand_in(self) -> None:
        self._shell.show_dialog(HandingIn(self._shell, self._still_to_do))

    def start_afresh(self) -> None:
        """Forget where the last pupil was. A lesson that is showing stays, at this pupil's next step."""
        self._chosen = None
        lesson = self._player.lesson
        self._player.start(
            lesson, self._route.first_step(lesson) if self._shell.showing is Place.LESSON else 0
        )
        self._player.has_been_started = self._shell.showing is Place.LESSON

    def _receive(self, work: assignment.Assignment) -> None:
        """Put an assignment on the map. A pupil is asked for their name now, so that the work is theirs."""
        shell = self._shell
        self.show_assignment(work)
        if shell.store.journal.name or shell.settings.is_teacher:
            shell.say(f"“{work.title}” is at the top of the map, and will stay there.")
        else:
            shell.show_dialog(AskingName(shell, partial(self._receive, work)))

    def _open_lesson(self, path: Path) -> None:
        try:
            self._player.start_file(path)
        except SeveralError:
            if path.suffix.lower() != ".md" or not system.has(Ability.FOLDERS):
                raise
            self._edit(path)  # The editor lists the mistakes.
            return
        self._shell.go(Place.LESSON)
        lesson = self._player.lesson
        if own := next((each for each in self._path if each.path == lesson.path), None):
            self._chosen = own
        else:
            self._shell.update_settings(lambda settings: settings.with_lesson(path))

    def _finished(self, lesson: Lesson) -> None:
        route = self._route
        route.put_bookmark(lesson, THE_END)
        self._chosen = (
            route.after(lesson) if self._shell.projector.on or not route.work_with(lesson) else None
        )
        go_to = self._go_back_to
        ending = Ending(self._shell, lesson, self._player.began, partial(self._way_on_from, lesson), go_to)
        self._shell.show_dialog(ending)

    def _go_back_to(self, index: int) -> None:
        self._shell.go(Place.LESSON)
        self._player.go_to(index)

    def _way_on_from(self, lesson: Lesson) -> WayOn:
        """Choose what follows a lesson. Where a clicker would be stuck, or go round, it gets the map."""
        shell, route = self._shell, self._route
        following, work = route.after(lesson), route.work_with(lesson)
        to_map = partial(shell.show_dialog, None)

        def back_to(index: int) -> WayOn:
            about = f"Still to do: {lesson.steps[index].title}"
            return WayOn(f"Go to step {index + 1}", about, partial(self._go_back_to, index), to_map)

        if following is lesson and work:
            step = next(step for each, step in work.tasks_left(shell.progress) if each is lesson)
            return back_to(lesson.steps.index(step))
        if not (work or shell.projector.on) and (left := shell.progress.steps_left(lesson)):
            return back_to(left[0])
        if following:
            label = f"{'Continue' if route.first_step(following) else 'Start'} {name_of(following)}"
            go, present = partial(self.begin, following), partial(self.begin, following, afresh=True)
            about = f"a review of “{following.title}”" if following.cover.lessons else following.title
            return WayOn(label, f"Next: {about}", go, present, following)
        if work and work is route.class_work:
            to_class = partial(shell.go, Place.JOIN)
            return WayOn("Back to the class", "You have done all that was chosen.", to_class, to_class)
        if work and lesson in work.marked and not shell.projector.on:
            return WayOn("Hand in", f"“{work.assignment.title}” is ready to hand in.", self.hand_in, to_map)
        return WayOn("All lessons", "Choose what to do next.", to_map, to_map)

    def _present(self) -> None:
        self.begin(self._up_next, afresh=True)

    def _is_under_way(self, lesson: Lesson) -> bool:
        return self._player.is_under_way and self._player.lesson.steps == lesson.steps

    def _is_begun(self, lesson: Lesson) -> bool:
        """Say whether a lesson has been begun. In set work, that is so once any of its lessons has been."""
        work = self._route.work_with(lesson)
        has_done_some = work is not None and any(map(self._shell.progress.steps_done, work.lessons))
        return has_done_some or self._is_under_way(lesson) or self._route.first_step(lesson) > 0

    def _choose_earlier(self) -> None:
        lessons = self._to_take
        self._chosen = lessons[lessons.index(self._up_next) - 1]

    def _heading(self, ui: Ui, space: Space, up_next: Lesson) -> None:
        shell = self._shell
        row = Space(space.top(ROW))
        verb = "Continue" if self._is_begun(up_next) else "Start"
        label = f"{verb} {'your set work' if self._route.work_with(up_next) else name_of(up_next)}"
        button(ui, row.left, label, partial(self.begin, up_next), icon="play", kind="primary", id="Start")
        is_begun = has_work(shell.store.journal)
        commands = self.commands()
        others = [
            (actions.OPEN_LESSON.id, "Open", self._choose_file, actions.OPEN_LESSON.tip),
            ("hand-in", "Hand in", self.hand_in if is_begun else None, ""),
            ("teachers", "Teachers", self._for_teachers, "")
            if shell.settings.is_teacher
            else ("tour", "Tour", self.begin_tour, _ABOUT_THE_TOUR),
            ("reset-progress", "Reset", partial(ask_to_reset, shell) if is_begun else None, ""),
        ]
        if offers_joining(shell):
            others.insert(0, ("join-class", JOIN, partial(shell.go, Place.JOIN), ""))
        if ui.is_upright:
            places = space.top(ROW).columns(len(others))
        else:
            places = [row.right(button_width(ui, label)) for _, label, _, _ in reversed(others)][::-1]
        has_room = row.rest.width >= button_width(ui, actions.WORDS.label, actions.WORDS.icon)
        action_button(ui, row.right, actions.WORDS, commands, labelled=has_room)
        for (id, label, command, tip), place in zip(others, places, strict=True):
            button(ui, place, label, command, tip=tip, id=id)

    def _still_to_do(self) -> str:
        latest = self.shelf.work[:1]
        return latest[0].left_in_words(self._shell.progress) if latest else ""

    def _choose_file(self) -> None:
        self._shell.ask_for_file("Open an assignment, a hand-in or a lesson", self.open_file)

    def begin(self, lesson: Lesson, index: int | None = None, afresh: bool = False) -> None:
        """Go to a lesson, at step `index` if that is given, or else where the pupil left off."""
        shell = self._shell
        if index is not None:
            self._player.start(lesson, index)
        elif not self._is_under_way(lesson):
            self._player.start(lesson, self._route.first_step(lesson), afresh)
        self._grid.scrolled_to = lesson if shell.showing is Place.LEARN and not shell.dialog else None
        self._chosen = None if self._route.work_with(lesson) else lesson  # Set work goes by progress.
        shell.go(Place.LESSON)

    def begin_tour(self) -> None:
        self.begin(syllabus.bundled_lesson(TOUR))

    def keep_bookmark(self) -> None:
        """Note the step that is on screen as the pupil's place. Call it in each frame of a lesson."""
        if not (self._shell.dialog or must_ask_who(self._shell)):
            self._route.put_bookmark(self._player.lesson, self._player.step.id)
