"""What every screen can reach: the window, the settings, messages, dialogs, long work and navigation."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from lifeedu import system
from lifeedu.core.errors import LifeError, sentence
from lifeedu.core.pattern import Pattern
from lifeedu.core.work import Work
from lifeedu.labs.workshop.drawing import Drawing
from lifeedu.life.engines.table import AUTO
from lifeedu.life.library.catalogue import Arrangement
from lifeedu.life.pictures.look import Look
from lifeedu.school.authoring.drafting import Shown
from lifeedu.school.progress.scribe import Progress
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.engines import Engines
from lifeedu.screens.frame.job import Job
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.projector import TEXT_SIZE, Projector
from lifeedu.screens.frame.store import Store
from lifeedu.storage.autosave import Autosave
from lifeedu.storage.pupils import Guest, Pupil
from lifeedu.storage.settings import Settings
from lifeedu.system.abilities import Ability
from lifeedu.system.files import FileRequest, Recent, Saving
from lifeedu.system.interface import SMALLEST_WINDOW, Window
from lifeedu.ui.area import Area
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.notices import Notices

if TYPE_CHECKING:
    from lifeedu.school.classroom.pupil.membership import Membership
    from lifeedu.school.classroom.teacher.room import Room
    from lifeedu.school.progress.workshop import Stop
    from lifeedu.school.tasks.base import Answer

Result = TypeVar("Result")

_LARGEST_ZOOM = 1.3  # With more, a screen's controls would no longer fit round its board.


class Screen(ABC):
    """A screen, or a dialog over one. Only `draw` must be written: the other methods have defaults.

    The app calls `tick` in each frame on whichever is on top, and `draw` only when something has changed.
    """

    @property
    def has_top_bar(self) -> bool:
        return True

    @property
    def least_height(self) -> float:
        """The height that it needs on a phone on its side. Given less, the whole screen scrolls."""
        return 0

    @property
    def gestures(self) -> tuple[tuple[str, str], ...]:
        """List for the help what a click and the arrows do, if it is not what they do on a board."""
        return ()

    def commands(self) -> Commands:
        """Give the function for each action that it offers, or None for one that is disabled just now."""
        return {}

    def tick(self, seconds: float) -> bool:
        """Let time pass, and return whether it needs drawing again."""
        return False

    @abstractmethod
    def draw(self, ui: Ui, area: Area) -> None: ...

    def autosaves(self) -> list[Autosave]:
        """List the timers that save this screen's work. Each saves at once when the screen is left."""
        return []

    def catch_up(self) -> None:  # noqa: B027
        """Show what another window, or a hand-in, has added to the journal."""

    def shown_work(self) -> Shown:
        """Give the board or the code that is showing, to be attached to a hand-in or added to a lesson."""
        return None

    def pose(self) -> None:  # noqa: B027
        """Get ready for a screenshot."""

    def close(self) -> None:  # noqa: B027
        """Release what it holds, such as boards and textures."""


class Shell:
    """What every screen is given: the window, the settings, the saved work, and ways to act on the app.

    A screen calls `go` to change screens, `show_dialog` to ask, `say` to tell, and `start` for long work. One
    screen is showing at a time, with at most one dialog and one job: a new dialog closes the last, and a new
    job cancels the last. The shell imports no screen. It finds each by its `Place`, through `screen_at`.
    """

    def __init__(
        self,
        window: Window,
        screen_at: Callable[[Place], Screen],
        ask: Callable[[FileRequest], object],
        engine: str = AUTO,
        home: Path | None = None,
    ) -> None:
        self.window = window
        self.ui = Ui(window.sheet)
        self.notices = Notices()
        self.engines = Engines(window, engine)
        self.store = Store(home)
        self.projector = Projector(window)
        self.showing = Place.HOME
        self.visited: list[Place] = []  # The latest first.
        self.dialog: Screen | None = None
        self.job: Job | None = None
        self.last_folder: Path | None = None  # The folder in which a file was last chosen.
        self.copied_blocks = Drawing()  # In the workshop. They can be pasted into any level.
        self.running = True
        self.room: Room | None = None  # The live class that this app is teaching,
        self.membership: Membership | None = None  # or that it has joined as a pupil.
        self.last_membership: Membership | None = None  # Of the class that the pupil was last in.
        self.has_lost_class = False  # That pupil's connection has been cut for more than a moment.
        self.curtain: Screen | None = None  # It hides the screen and its dialog, which wait as they are.
        self.is_in_view = True  # The window is not minimised, nor its tab hidden.
        self.work_commands: Callable[[], Commands] = dict  # What can be done with the work on any screen.
        self.visit_explore: Callable[[Arrangement, bool], object] = lambda board, plays: None
        self.enter_level: Callable[[Stop | None], object] = lambda stop: None  # None is the workshop's map.
        self.show_off: Callable[[Stop, Answer], object] = lambda stop, answer: None  # It has passed.
        self.save_typing: Command = lambda: None  # Puts what is being typed on any screen in the journal now.
        self.start_afresh: Command = lambda: None  # Has every screen read the pupil's work again.
        self.toggle_presenter: Command = lambda: None  # Opens or closes the presenter's window.
        self.has_presenter = False  # That window is open, so the class can see this one.
        self._was_in_trouble = False
        self._opener: str | None = None  # The control that had the focus before the dialog.
        self._screen_at = screen_at
        self._ask = ask

    @property
    def settings(self) -> Settings:
        return self.store.settings.value

    @property
    def look(self) -> Look:
        return self.settings.look

    @property
    def is_upright(self) -> bool:
        """Whether to lay out for an upright phone. The desktop never does: some of its screens need width."""
        width, height = self.window.size
        return height > width and not system.has(Ability.OWN_WINDOWS)

    @property
    def is_sideways(self) -> bool:
        """Whether to lay out for a phone on its side."""
        width, height = self.window.size
        is_low = height / self.window.density < SMALLEST_WINDOW[1]
        return is_low and width >= height and not system.has(Ability.OWN_WINDOWS)

    @property
    def zoom(self) -> float:
        """How much larger than usual everything is drawn. Text for reading may be larger still."""
        _, height = self.window.size
        is_phone = height / self.window.density < SMALLEST_WINDOW[1]
        wanted = (
            max(self.settings.text_size, TEXT_SIZE)
            if self.projector.on or is_phone
            else self.settings.text_size
        )
        return min(wanted, self._largest_zoom)

    @property
    def enlargement(self) -> float:
        """How much text for reading grows beyond the `zoom`, which has an upper limit."""
        return max(1, self.settings.text_size / self._largest_zoom)

    @property
    def _largest_zoom(self) -> float:
        return 1 if self.is_upright or self.is_sideways else _LARGEST_ZOOM

    @property
    def progress(self) -> Progress:
        return self.store.progress

    @property
    def screen(self) -> Screen:
        return self._screen_at(self.showing)

    def go(self, place: Place) -> None:
        self._screen_at(place)  # If it cannot be made, we stay where we are.
        self.show_dialog(None)
        self.ui.refocus()
        self.notices.clear_news()
        self.showing = place
        self.visited = list(dict.fromkeys([place, *self.visited]))

    def change_worker(self, worker: Pupil | Guest) -> None:
        """Go on as this pupil or guest. The screens drop the last worker's lessons, levels and code."""
        is_another = worker is not self.store.worker
        self.save_typing()
        self.store.take_up(worker)
        if is_another:
            self.copied_blocks = Drawing()
            self.start_afresh()

    def show_dialog(self, dialog: Screen | None) -> None:
        """Show a dialog, or with None close it. The focus then goes back to the control that opened it."""
        if not self.dialog:
            self._opener = self.ui.focus
        self.ui.refocus(self._opener if self.dialog and not dialog else None)
        if self.dialog:
            self.dialog.close()
        self.dialog = dialog

    def ask_for_file(
        self, title: str, choose: Callable[[Path], object], recent: Sequence[Recent] = ()
    ) -> None:
        self._ask(FileRequest(title, choose, recent=recent))

    def ask_for_folder(self, title: str, choose: Callable[[Path], object]) -> None:
        self._ask(FileRequest(title, choose, folders=True))

    def ask_where_to_save(self, title: str, choose: Callable[[Path], object], saving: Saving) -> None:
        self._ask(FileRequest(title, choose, saving))

    def change(self, **changes: object) -> None:
        """Change settings, and keep them for next time."""
        self.update_settings(lambda settings: settings.model_copy(update=changes))

    def update_settings(self, changed: Callable[[Settings], Settings]) -> None:
        """Change the settings with a function of their latest value.

        Use it for a change that builds on what is there, since another copy of the app may have changed that.
        """
        self.store.settings.change(changed)

    def go_on_saving(self, seconds: float) -> bool:
        """Give the store its turn, report any trouble with it, and say whether there is news to show."""
        has_caught_up = self.store.tick(seconds)
        has_recovered = self._was_in_trouble and not self.store.folder.is_in_trouble
        self._was_in_trouble = self.store.folder.is_in_trouble
        if has_recovered:
            self.notices.toasts.clear()
            self.say("Your work has been saved after all.")
        troubles = self.store.take_troubles()
        for trouble in troubles:
            self.say(trouble, is_error=True)
        return has_caught_up or has_recovered or bool(troubles)

    def say(self, text: str, is_error: bool = False) -> None:
        self.notices.say(text, is_error)

    def warn_of(self, pattern: Pattern) -> None:
        if pattern.warnings:
            self.say(" ".join(pattern.warnings), is_error=True)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show a `LifeError` from inside the block as a message, so that the app goes on."""
        try:
            yield
        except LifeError as error:
            self.say(sentence(error), is_error=True)

    def start(self, title: str, work: Work[Result], on_done: Callable[[Result], object]) -> None:
        """Do long work between frames, with a progress bar and a way to cancel."""
        self.cancel_job()
        self.job = Job(title, work, on_done)

    def start_saving(self, path: Path, work: Work[None]) -> None:
        self.start(f"Saving {path.name}", work, lambda _: self.say(f"Saved {path}."))

    def cancel_job(self) -> None:
        if self.job:
            self.job.cancel()
        self.job = None

    def work(self, seconds: float) -> bool:
        """Do one slice of the job, and drop it once it has ended. Return whether a job was running."""
        job = self.job
        try:
            return job is not None and job.tick(seconds)
        finally:
            if job and self.job is job and not job.running:
                self.job = None

    def quit(self) -> None:
        self.running = False

    def close(self) -> None:
        self.cancel_job()
        self.show_dialog(None)
