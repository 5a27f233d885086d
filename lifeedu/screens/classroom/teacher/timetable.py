"""The teacher's classes, and all that can be done with a whole one."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TypeVar

from lifeedu.core.errors import LifeError
from lifeedu.core.work import Work
from lifeedu.school.classroom import site
from lifeedu.school.classroom.polls.reveals import Reveals
from lifeedu.school.classroom.pupil.membership import Attendance
from lifeedu.school.classroom.teacher import hosting, taught
from lifeedu.school.classroom.teacher.hosting import ClassWork, HostedClass
from lifeedu.school.classroom.teacher.room import Room
from lifeedu.school.classroom.teacher.taught import TaughtClass, TaughtClasses
from lifeedu.school.marking.marker import mark_seats
from lifeedu.school.marking.papers import Marks
from lifeedu.school.marking.results import next_gradebook, save_results
from lifeedu.school.progress.records import Records
from lifeedu.screens.frame.questions import Confirm
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.teach.lesson_lists import own_lessons
from lifeedu.screens.teach.marked import Marked, NextSteps
from lifeedu.screens.teach.menu import Teachers
from lifeedu.storage.saved_file import SavedFile
from lifeedu.ui.events import Command

Result = TypeVar("Result")
OnFailure = Callable[[LifeError], object]

_SHOWS_NAMES = "It shows marks by name. Freeze or blank the projector itself first, if pupils can see it."


class Timetable:
    """The timetable keeps the teacher's classes, and holds the one that is running.

    What takes time is done as the shell's job, so it can be cancelled. Starting a class sets `shell.room`.
    """

    def __init__(
        self, shell: Shell, teachers: Callable[[], Teachers], classes: SavedFile[TaughtClasses]
    ) -> None:
        self._shell = shell
        self._teachers = teachers
        self._report = shell.store.report
        self.file = classes
        self.hosted: HostedClass | None = None

    def start(self, chosen: TaughtClass, failed: OnFailure, may_move: bool = False) -> None:
        """Start a class. If its hub is to run here, the site that pupils open is built first, once."""
        shell = self._shell
        if shell.membership and shell.membership.attendance is not Attendance.OUT:
            raise LifeError("this app has joined a class as a pupil", "leave that class first")

        def start_with(site_folder: Path) -> None:
            work = hosting.start_here(chosen, self._folder(chosen), site_folder, self._report, may_move)
            self._try(f"Starting {chosen.title}", self._tidily(chosen, work), self._take_up, failed)

        if chosen.server:
            work = hosting.start_on_server(chosen, self._folder(chosen))
            self._try("Reaching the school’s server", self._tidily(chosen, work), self._take_up, failed)
        elif ready := site.ready_site():
            start_with(ready)
        else:
            self._try("Making the pupils’ web page, just this once", site.build_site(), start_with, failed)

    def put_down(self, has_ended: bool) -> None:
        """Let go of the running class. Unless it has ended, starting it again carries on with its code."""
        hosted, self.hosted = self.hosted, None
        if hosted:
            hosted.close()
            if has_ended:
                self.file.change(lambda classes: classes.with_first(hosted.taught.changed(is_unended=False)))

    def gradebook_of(self, room: Room) -> Command:
        """Give the command that marks the running class. It still works once that has ended."""
        folder = taught.folder_of(self._home, self.hosted.taught.id if self.hosted else room.class_id)
        return partial(self._once_warned, lambda: self._mark(folder, ClassWork.of(room)))

    def show_gradebook(self, chosen: TaughtClass, failed: OnFailure) -> None:
        """Mark a class that is not meeting."""
        folder = self._folder(chosen)
        work = hosting.read_work(chosen, folder, self._report)
        fetch = partial(self._try, "Fetching the pupils’ work", work, partial(self._mark, folder), failed)
        if self._shell.projector.on:
            self._once_warned(fetch)
        else:
            fetch()

    def delete(self, chosen: TaughtClass, failed: OnFailure) -> None:
        work = hosting.delete_class(chosen, self._folder(chosen))
        said = f"{chosen.title} is deleted, with its pupils’ work."
        self._try(f"Deleting {chosen.title}", work, lambda _: self._strike_off(chosen, said), failed)

    def forget(self, chosen: TaughtClass) -> None:
        """Take a class off the list, when its server has gone for good."""
        hosting.delete_folder(chosen, self._folder(chosen))
        self._strike_off(chosen, f"{chosen.title} is no longer on this computer.")

    @property
    def _home(self) -> Path:
        return self._shell.store.folder.path

    def _folder(self, chosen: TaughtClass) -> Path:
        return taught.folder_of(self._home, chosen.id)

    def _try(
        self, title: str, work: Work[Result], done: Callable[[Result], object], failed: OnFailure
    ) -> None:
        """Do some work as a job. An error goes to `failed`, so that a page can show it with a way on."""

        def outcome() -> Work[Command]:
            try:
                return partial(done, (yield from work))
            except LifeError as error:
                return partial(failed, error)

        self._shell.start(title, outcome(), lambda then: then())

    def _tidily(self, chosen: TaughtClass, starting: Work[HostedClass]) -> Work[HostedClass]:
        """Start a class. A new one that fails, or is cancelled, leaves no folder behind."""
        try:
            return (yield from starting)
        except (LifeError, GeneratorExit):
            if chosen.met is None:
                with suppress(LifeError):
                    hosting.delete_folder(chosen, self._folder(chosen))
            raise

    def _take_up(self, hosted: HostedClass) -> None:
        """Keep the key before the code is shown, so that no work can be sent to a class that is lost."""
        kept = hosted.taught.changed(met=datetime.now().astimezone(), is_unended=True)
        self.file.change(lambda classes: classes.with_first(kept))
        self.hosted = hosted._replace(taught=kept)
        self._shell.room = hosted.room

    def _strike_off(self, chosen: TaughtClass, words: str) -> None:
        self.file.change(lambda classes: classes.without(chosen))
        self._shell.say(words)

    def _once_warned(self, show: Command) -> None:
        self._shell.show_dialog(Confirm(self._shell, "Show the gradebook?", _SHOWS_NAMES, "Show it", show))

    def _mark(self, folder: Path, work: ClassWork) -> None:
        if not (work.assignment and work.seats):
            raise LifeError("there is nothing to mark yet", "marks come from pupils’ answers in a lesson")
        reveals = Reveals(self._shell.store.journal, work.assignment.id)
        seats = [
            seat._replace(remarks=tuple(reveals.remarks_on(seat.id, Records(seat.journal), work.lessons)))
            for seat in work.seats
        ]
        marking = mark_seats(seats, work.lessons, own_lessons(self._shell), work.assignment.asks)
        self._shell.start("Marking", marking, partial(self._show_marks, folder))

    def _show_marks(self, folder: Path, marks: Marks) -> None:
        if not marks.counted_papers:
            raise LifeError("there is nothing to mark yet", "nobody has answered in the class’s lessons")
        with suppress(OSError):  # Saving says why.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        gradebook, earlier = next_gradebook(folder)
        save_results(marks, gradebook, earlier)
        teachers = self._teachers()
        steps = NextSteps(lambda paper, name: None, teachers.project, teachers.set_practice)
        label = ", ".join(lesson.title for lesson in marks.lessons)
        Marked(self._shell, marks, label, [], gradebook, steps).show()
