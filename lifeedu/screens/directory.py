"""Every screen, and what each is given. One is made on its first visit, and keeps its state from then on."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from lifeedu import system
from lifeedu.core.arrays import Pixels
from lifeedu.core.errors import LifeError, sentence
from lifeedu.core.rule import LIFE, Rule
from lifeedu.life.library.catalogue import Arrangement
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.progress.workshop import Stop
from lifeedu.screens.chaos.screen import Chaos
from lifeedu.screens.circuits.screen import Circuits
from lifeedu.screens.circuits.workshop.screen import Workshop
from lifeedu.screens.compare.screen import Compare
from lifeedu.screens.experiment.screen import ExperimentScreen
from lifeedu.screens.experiment.two_rules import TwoRules
from lifeedu.screens.explore.screen import Explore
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Action, Commands
from lifeedu.screens.frame.desktop_only import NoEditor, NoTeaching
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.frame.versions import OTHER_VERSION
from lifeedu.screens.home.screen import Home
from lifeedu.screens.learn.lesson.player import LessonPlayer
from lifeedu.screens.learn.lesson.tour import Tour
from lifeedu.screens.learn.map.attaching import Attaching
from lifeedu.screens.learn.map.course_map import CourseMap
from lifeedu.screens.learn.map.route import Route
from lifeedu.screens.learn.presenting.presenter import Presenter
from lifeedu.screens.sharing.dialog import can_share, share
from lifeedu.screens.sharing.opening import LinkOpener
from lifeedu.screens.sharing.screen import LinkScreen
from lifeedu.screens.sharing.showing_off import show_off
from lifeedu.screens.surfaces.screen import Surfaces
from lifeedu.system.abilities import Ability
from lifeedu.ui.events import Command

if TYPE_CHECKING:
    from lifeedu.school.classroom.teacher.taught import TaughtClasses
    from lifeedu.screens.circuits.computer.screen import ComputerScreen
    from lifeedu.screens.classroom.pupil.attending import Attending
    from lifeedu.screens.classroom.teacher.teaching import Teaching
    from lifeedu.screens.code.screen import CodeScreen
    from lifeedu.screens.teach.editor import LessonEditor
    from lifeedu.screens.teach.menu import Teachers
    from lifeedu.storage.saved_file import SavedFile

AnyScreen = TypeVar("AnyScreen", bound=Screen)

_FOR_TEACHERS = (
    "Teaching a live class, setting work, marking and writing lessons need the desktop app. "
    "To send pupils to a lesson here, open it and copy the page’s address."
)
_WITH_NO_WORK = Place.HOME, Place.LEARN, Place.EDITOR, Place.DEMO, Place.CLASS
_WITH_A_PUPILS_WORK = Place.WORKSHOP, Place.CODE, Place.COMPUTER, Place.EXPERIMENT, Place.LINK


class Screens:
    """The directory of screens. It makes each one when it is first visited, and hands it what it needs.

    Screens that a browser cannot run are imported only when they are made, so a browser never loads them.
    """

    def __init__(self, shell: Shell, photograph: Callable[[], Pixels]) -> None:
        self._shell = shell
        self._photograph = photograph
        shell.visit_explore = self._visit_explore
        shell.enter_level = self._enter_level
        shell.show_off = partial(show_off, shell, partial(self.open_link, ""))
        shell.work_commands = self._work_commands
        shell.save_typing = self._save_typing
        shell.start_afresh = self._start_afresh
        self.presenter = Presenter(shell, lambda: self.teaching.make_pane())
        self._route = Route(shell)
        self._has_other_version = False
        self.link = ""  # The fragment of the link that is open, if one is.
        self._made: list[Screen] = []
        self._by_place: dict[Place, Screen] = {}
        self._makers: dict[Place, Callable[[], Screen]] = {
            Place.HOME: lambda: self._register(Home(shell, self._route, lambda: self.course_map)),
            Place.LEARN: lambda: self.course_map,
            Place.LESSON: lambda: self.lesson,
            Place.EDITOR: lambda: self.editor if system.has(Ability.FOLDERS) else NoEditor(),
            Place.DEMO: lambda: self.demo,
            Place.EXPLORE: lambda: self.explore,
            Place.COMPARE: lambda: self.compare,
            Place.RACE: lambda: self._speed_lab(Place.RACE),
            Place.LADDER: lambda: self._speed_lab(Place.LADDER),
            Place.SWEEP: lambda: self._speed_lab(Place.SWEEP),
            Place.CHAOS: lambda: self.chaos,
            Place.EXPERIMENT: lambda: self._register(
                ExperimentScreen(shell, self._own_rule, self._visit_explore)
            ),
            Place.TWO_RULES: lambda: self._register(TwoRules(shell, self._own_rule)),
            Place.CIRCUITS: lambda: self._register(Circuits(shell)),
            Place.WORKSHOP: lambda: self._register(Workshop(shell)),
            Place.COMPUTER: self._make_computer,
            Place.CODE: self._make_code,
            Place.SURFACES: lambda: self._register(Surfaces(shell, self._own_board)),
            Place.LINK: lambda: self._register(self._screen_for_link(self.link)),
            Place.CLASS: lambda: self.teaching if system.has(Ability.FOLDERS) else NoTeaching(),
            Place.JOIN: lambda: self.attending,
        }

    def at(self, place: Place) -> Screen:
        if place not in self._by_place:
            self._by_place[place] = self._makers[place]()
        return self._by_place[place]

    @cached_property
    def explore(self) -> Explore:
        return self._register(Explore(self._shell))

    @cached_property
    def compare(self) -> Compare:
        return self._register(Compare(self._shell, self._own_board))

    @cached_property
    def chaos(self) -> Chaos:
        return self._register(Chaos(self._shell, self._own_board))

    @property
    def workshop(self) -> Workshop:
        return cast(Workshop, self.at(Place.WORKSHOP))

    @property
    def code(self) -> CodeScreen:
        return cast("CodeScreen", self.at(Place.CODE))

    @property
    def computer(self) -> ComputerScreen:
        return cast("ComputerScreen", self.at(Place.COMPUTER))

    @cached_property
    def lesson(self) -> LessonPlayer:
        player = LessonPlayer(self._shell, self.presenter, self._visit_explore)
        player.after_step = self._after_step
        return self._register(player)

    @cached_property
    def course_map(self) -> CourseMap:
        return self._register(
            CourseMap(
                self._shell,
                self._route,
                self.lesson,
                self._show_teachers_menu,
                self._edit,
            )
        )

    @cached_property
    def teachers(self) -> Teachers:
        from lifeedu.screens.teach.menu import Teachers

        return Teachers(self._shell, self.course_map, lambda: self.teaching.show())

    @cached_property
    def editor(self) -> LessonEditor:
        from lifeedu.screens.teach.editor import LessonEditor

        return self._register(
            LessonEditor(
                self._shell,
                explores_board=lambda: self.explore.shown_work(),
                try_out=self.course_map.open_file,
                set_as_work=lambda lesson: self.teachers.set_lesson(lesson),
            )
        )

    @cached_property
    def demo(self) -> Tour:
        return self._register(Tour(self._shell, self.lesson))

    @cached_property
    def teaching(self) -> Teaching:
        from lifeedu.screens.classroom.teacher.teaching import Teaching

        teaching = Teaching(self._shell, self.lesson, self.course_map, lambda: self.teachers, self._taught)
        return self._register(teaching)

    @cached_property
    def _taught(self) -> SavedFile[TaughtClasses]:
        from lifeedu.school.classroom.teacher import taught

        return self._shell.store.saved_file(taught.FILE, taught.TaughtClasses)

    def unended_class(self) -> str:
        """Give the title of the teacher's last class, if it was not ended and is not running here."""
        shell = self._shell
        if shell.room or shell.membership or not (shell.settings.is_teacher and system.has(Ability.FOLDERS)):
            return ""
        return next((each.title for each in self._taught.value.classes[:1] if each.is_unended), "")

    @cached_property
    def attending(self) -> Attending:
        from lifeedu.screens.classroom.pupil.attending import Attending

        return self._register(
            Attending(self._shell, self._route, self.course_map, self.lesson, self._step_in_view)
        )

    def follow_the_class(self) -> bool:
        """Give a live class its turn, whatever is on screen. Return whether anything has changed."""
        has_taught = self._shell.room is not None and self.teaching.follow()
        return (self._is_a_pupil and self.attending.follow()) or has_taught

    @property
    def is_held_by_a_class(self) -> bool:
        return self._shell.membership is not None and self.attending.is_holding

    def keep_the_lesson_in_step(self) -> bool:
        """Let the lesson player lead or follow a live class, even from behind a dialog or another screen."""
        return bool(self._shell.room or self._shell.membership) and self.lesson.keep_up()

    def open_link(self, fragment: str) -> None:
        """Show the work in a link, or with "" ask for a link. One that cannot be opened changes nothing."""
        self._save_typing()  # The same link may be open, with changes that the new screen must find.
        screen = self._screen_for_link(fragment)
        self._drop(Place.LINK)
        self._by_place[Place.LINK] = self._register(screen)
        self.link = screen.fragment if isinstance(screen, LinkScreen) else ""
        self._shell.go(Place.LINK)

    def follow_link(self, fragment: str) -> None:
        """Open the link in a page's address. Why it failed stays on screen, since a page is slow to load."""
        if fragment == self.link:  # Back leads to it as it was left.
            self._shell.go(Place.LINK)
            return
        try:
            self.open_link(fragment)
        except LifeError as error:
            self.open_link("")
            cast(LinkOpener, self._shell.screen).trouble = sentence(error)

    def autosave(self, seconds: float) -> None:
        """Let time pass for the screen that is in view, and save the work on the others at once."""
        in_view = None if self._shell.dialog else self._shell.screen
        for screen in list(self._made):
            for autosave in screen.autosaves():
                if screen is in_view:
                    autosave.tick(seconds)
                else:
                    autosave.save_now()
        if self._shell.showing is Place.LESSON:
            self.course_map.keep_bookmark()
        if self._has_explore:  # Its board may be huge, so even out of view it waits for its turn.
            self.explore.workbench.saver.autosave.tick(seconds)

    def catch_up(self) -> bool:
        """Have each screen show what has come into the journal from elsewhere. Return whether they did."""
        store = self._shell.store
        if not store.has_news or self._shell.ui.is_pressed:  # What is being dragged must not change.
            return False
        store.has_news = False
        for screen in filter(None, (*self._made, self._shell.dialog)):
            screen.catch_up()
        had_other_version = self._has_other_version
        self._has_other_version = OTHER_VERSION in self._shell.screen.commands()
        if self._has_other_version and not had_other_version:
            self._shell.say(f"{OTHER_VERSION.help}. Both are kept: Other version swaps them.")
        return True

    def save_everything(self) -> bool:
        """Save now, even what is half typed or half drawn. Return whether the user's work is saved."""
        self._save_typing()
        if self._has_explore:
            self.explore.workbench.saver.save()
        return self._shell.store.flush()

    def rescue_board(self) -> None:
        """Bring Explore's board back from a graphics card that is lost."""
        if self._has_explore:
            self.explore.workbench.rescue()

    def why_lesson_is_unsaved(self) -> str:
        """Try once more to save the lesson that is being written. Say why that failed, if it did."""
        draft = self.editor.draft if Place.EDITOR in self._by_place else None
        if draft is None:
            return ""
        draft.settle()
        return draft.why_unsaved

    def close(self) -> None:
        self.presenter.close()
        while self._made:
            self._made.pop().close()

    @property
    def _is_a_pupil(self) -> bool:
        """Whether the user is in a class, or has been. Anyone else never loads a pupil's screens."""
        shell = self._shell
        return bool(shell.membership or shell.store.worker.desk.stay or "attending" in vars(self))

    def _step_in_view(self) -> tuple[Lesson, Step] | None:
        if self._shell.showing is Place.WORKSHOP and (page := self.workshop.page):
            return page.stop.lesson, page.stop.step
        return (self.lesson.lesson, self.lesson.step) if self._shell.showing is Place.LESSON else None

    @property
    def _has_explore(self) -> bool:
        return any(isinstance(screen, Explore) for screen in self._made)

    def _after_step(self, go_on: Command) -> None:
        """Go on to the lesson's next step, by way of any activity that this one has for a live class."""
        if self._shell.room and not self._shell.room.refusal and self.lesson.step.activity:
            from lifeedu.screens.classroom.activities.cells.interlude import lead_into_the_game

            lead_into_the_game(self._shell, self.teaching, self.lesson, go_on)
        else:
            go_on()

    def _speed_lab(self, place: Place) -> Screen:
        from lifeedu.screens.race.screen import speed_lab

        return self._register(speed_lab(self._shell, place))

    def _make_computer(self) -> Screen:
        from lifeedu.screens.circuits.computer.screen import ComputerScreen

        return self._register(ComputerScreen(self._shell))

    def _make_code(self) -> Screen:
        from lifeedu.screens.code.screen import CodeScreen

        return self._register(CodeScreen(self._shell))

    def _screen_for_link(self, fragment: str) -> Screen:
        return LinkScreen(self._shell, fragment) if fragment else LinkOpener(self._shell, self.open_link)

    def _drop(self, place: Place) -> None:
        if (screen := self._by_place.pop(place, None)) in self._made:
            self._made.remove(screen)
            screen.close()

    def _save_typing(self) -> None:
        for screen in list(self._made):
            for autosave in screen.autosaves():
                autosave.save_now()

    def _start_afresh(self) -> None:
        """Close each screen that holds a pupil's work. It is made again when it is needed."""
        for place in _WITH_A_PUPILS_WORK:
            self._drop(place)
        if any(isinstance(screen, LessonPlayer) for screen in self._made):
            self.course_map.start_afresh()

    def _show_teachers_menu(self) -> None:
        if system.has(Ability.FOLDERS):
            self.teachers.show_menu()
        else:
            self._shell.say(_FOR_TEACHERS)

    def _edit(self, path: Path) -> None:
        self._shell.go(Place.EDITOR)  # First, since it closes any dialog, and the editor may ask a question.
        self.editor.open(path)

    def _work_commands(self) -> Commands:
        shell = self._shell
        if shell.showing in _WITH_NO_WORK or (shell.showing is Place.JOIN and not self.attending.page):
            return {}
        commands: dict[Action, Command] = {actions.ATTACH: self._attach}
        if can_share(shell):
            commands[actions.SHARE] = partial(share, shell, partial(self.open_link, ""))
        if Place.EDITOR in self._by_place and self.editor.draft and not shell.dialog:
            commands[actions.ADD_STEP] = lambda: self.editor.add_work(shell.screen.shown_work())
        return commands

    def _attach(self) -> None:
        shell = self._shell
        shell.show_dialog(None)
        shell.notices.toasts.clear()  # Neither these nor a tip belong in the picture.
        shell.ui.point(None)
        shell.show_dialog(Attaching(shell, self._photograph()))

    def _register(self, screen: AnyScreen) -> AnyScreen:
        self._made.append(screen)
        return screen

    def _own_board(self, most_cells: int) -> Arrangement:
        return self.explore.workbench.arrangement(most_cells)

    def _own_rule(self) -> Rule:
        return self.explore.workbench.board.rule if self._has_explore else LIFE

    def _enter_level(self, stop: Stop | None) -> None:
        self._shell.go(Place.WORKSHOP)
        self.workshop.enter(stop)

    def _visit_explore(self, board: Arrangement, plays: bool) -> None:
        self.explore.receive(board, self._shell.showing, plays)
        self._shell.go(Place.EXPLORE)
