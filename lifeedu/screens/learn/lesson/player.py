"""The lesson player: which step is up, and the ways from one to another."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from lifeedu import system
from lifeedu.life.engines.spec import Role
from lifeedu.life.engines.table import engine_for
from lifeedu.school.authoring.drafting import Shown
from lifeedu.school.course import glossary, syllabus
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.progress.attempt import Attempt
from lifeedu.school.progress.sitting import Sitting
from lifeedu.school.reading.watching import Watcher
from lifeedu.school.scenes.base import TextScene
from lifeedu.school.scenes.boards import PlaneScene
from lifeedu.school.scenes.computer import ComputerScene
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.lost_mark import MarkWarning
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.frame.versions import swap_versions
from lifeedu.screens.learn.lesson.clicker import Clicker
from lifeedu.screens.learn.lesson.division import Division
from lifeedu.screens.learn.lesson.footer import Ways
from lifeedu.screens.learn.lesson.hands import HandCount
from lifeedu.screens.learn.lesson.page import StepPage
from lifeedu.screens.learn.lesson.panel import Panel
from lifeedu.screens.learn.lesson.steering import Alone, Steering, steering_for
from lifeedu.screens.learn.lesson.taking_away import take_to_explore, work_in
from lifeedu.screens.learn.lesson.turn import Turn
from lifeedu.screens.learn.lesson.words import Words
from lifeedu.screens.learn.presenting.cues import Cues, next_press
from lifeedu.screens.learn.presenting.presenter import Presenter
from lifeedu.screens.panels.stage import OpenInExplore
from lifeedu.storage.autosave import Autosave
from lifeedu.storage.journal import Entry
from lifeedu.system.abilities import Ability
from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui


class LessonPlayer(Screen):
    """The screen that plays a lesson, a step at a time.

    It always holds one `Turn`, and closes it, which saves its draft, before taking the next. It warns a pupil
    before it shows an answer that would cost a mark. A lesson that `start_file` opened is reloaded when its
    file changes. In a live class, its `steering` keeps it in step with the others.
    """

    def __init__(self, shell: Shell, presenter: Presenter, open_in_explore: OpenInExplore) -> None:
        self._shell = shell
        self._open_in_explore = open_in_explore
        self._presenter = presenter
        presenter.cues = self._cues
        self.began = datetime.now()
        self.on_finish: Callable[[Lesson], None] = lambda lesson: None
        # It is given the way to the next step. A live class may have something to do first.
        self.after_step: Callable[[Callable[[], None]], None] = lambda go_on: go_on()
        self.lesson = syllabus.bundled_lesson(syllabus.course_ids()[0])
        self.index = 0
        self.is_board_only = False
        self.is_under_way = False  # The lesson has been begun, and not finished.
        self.has_been_started = False  # Until then, its lesson is one that nobody chose.
        self.steering: Steering = Alone(shell, self)
        self._steered_by: object = None, None, shell.progress
        self._clicker = Clicker(shell, self)
        self._autosave = Autosave(
            lambda: self.turn.attempt.has_unsaved_work, lambda: self.turn.attempt.save_draft()
        )
        self._others_entries: list[Entry] = []  # What other windows had saved about this step, as last seen.
        self._watcher: Watcher | None = None
        self._sitting = Sitting(shell.progress, self.lesson)
        self._is_on_detour = False  # On a fresh board, in place of the step's own.
        self._take(Turn(shell, self._sitting.attempt_at(self.step, afresh=True)))

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def has_top_bar(self) -> bool:
        is_projected = self._shell.projector.on and not (self._shell.is_upright or self._shell.is_sideways)
        return not (self.is_board_only or is_projected)

    @property
    def least_height(self) -> float:
        return self.turn.stage.least_height

    def start(self, lesson: Lesson, index: int = 0, afresh: bool = False) -> None:
        self._sitting = Sitting(self._shell.progress, lesson)
        self._watcher = None
        self.has_been_started = True
        self.began = datetime.now()
        self.is_board_only = False
        self._enter(lesson, index, afresh)

    def start_file(self, path: Path) -> None:
        watcher = Watcher(path)
        self.start(watcher.lesson)
        self._watcher = watcher

    def adopt(self, lesson: Lesson, index: int, turn: Turn) -> None:
        """Go on from the very moment that the tour had reached."""
        self.start(lesson, index, afresh=True)
        turn.attempt.record_with(self._shell.progress.at(lesson, self.step))
        self._replace_turn(turn)

    def go_to(self, index: int, afresh: bool = False) -> None:
        self._sitting.leave(self.step, self.turn.attempt)
        if index < len(self.lesson.steps):
            self._enter(self.lesson, index, afresh)
        else:
            self.is_under_way = False
            self.steering.finish()
            if self._shell.room:
                self._shell.go(Place.CLASS)
            else:
                self._shell.go(Place.LEARN)
                self.on_finish(self.lesson)

    def go_on(self, afresh: bool = False) -> None:
        if self._must_go_back:
            self._enter(self.lesson, self.index, afresh=True)
            return
        if self.steering.is_led:
            return
        if self.step.task is None and not self.turn.can_show:
            self._shell.progress.at(self.lesson, self.step).finished()
        self.after_step(lambda: self.go_to(self.index + 1, afresh))

    def retake(self) -> None:
        """Take the step again, as the steering now has it."""
        self._sitting.leave(self.step, self.turn.attempt)
        self._enter(self.lesson, self.index, afresh=False)

    def fresh_attempt(self) -> Attempt:
        return self._sitting.attempt_at(self.step, afresh=True)

    def keep_up(self) -> bool:
        """Keep in step with a live class, on any screen. Return whether anything has changed."""
        is_of_another_class = self._choose_steering() and self.turn.attempt.is_held
        if is_of_another_class:
            self.retake()
        return self.steering.keep_up() or is_of_another_class

    def ask_to_show(self, control: str = "Show me") -> None:
        is_marked = self.step.earns_a_mark and not self._is_on_detour
        is_unearned = is_marked and not self._shell.progress.of(self.lesson, self.step).done
        if is_unearned and self._warning.holds_back(control):
            return
        self.turn.show()

    def commands(self) -> Commands:
        turn = self.turn
        can_check = turn.attempt.takes_answers and turn.view.has_check_button
        has_board = not isinstance(turn.attempt.step.scene, TextScene)
        explore = partial(take_to_explore, self._shell, turn, self._open_in_explore)
        has_notes = system.has(Ability.OWN_WINDOWS) and not self.steering.is_led
        return {
            actions.NEXT: self._clicker.forward,
            actions.PREVIOUS: self._clicker.backward,
            **self.steering.commands(),
            actions.CHECK: turn.view.press_check if can_check else None,
            **({actions.NOTES: self._toggle_presenter} if has_notes else {}),
            actions.WORDS: self._show_words,
            actions.BOARD_ONLY: self._toggle_board_only if has_board else None,
            actions.DONE: self._toggle_board_only if self.is_board_only else None,
            actions.TO_EXPLORE: explore if has_board else None,
            **self.hand_count.commands(self._is_presenting),
            **turn.view.commands(),
            **turn.stage.commands(),
        }

    def tick(self, seconds: float) -> bool:
        changed = self._watcher is not None and self._watcher.tick(seconds)
        if changed and self._watcher and not self._watcher.trouble:
            self._reload(self._watcher.lesson)
        return self.turn.tick(seconds) | self.division.glide.tick(seconds) | self.keep_up() | changed

    def draw(self, ui: Ui, area: Area) -> None:
        skip_tip = "Back to the question" if self._must_go_back else "Skip to the next step"
        can_go_on = self._must_go_back or not self.steering.is_led
        ways = Ways(
            self.index,
            self.go_to,
            self.go_on,
            self._next_label,
            self.ask_to_show,
            self.commands(),
            skip_tip,
            self.steering,
            can_go_on,
        )
        page = StepPage(self._shell, self.lesson, self.turn, self.panel, self.division, ways)
        if self.is_board_only:
            page.draw_board_only(area)
        else:
            page.draw(area, self._watcher.trouble if self._watcher else "")
        if self._is_presenting:
            self.hand_count.listen(ui)

    def autosaves(self) -> list[Autosave]:
        return [self._autosave, *self.turn.stage.autosaves()]

    def catch_up(self) -> None:
        """Take the step up again if another window has worked on it, unless work is under way in this one."""
        attempt, before = self.turn.attempt, self._others_entries
        self._others_entries = self._entries_by_others()
        is_busy = attempt.has_unsaved_work or attempt.is_waiting or attempt.has_other_version
        if self._others_entries != before and not (
            is_busy or attempt.step.practice or self._shell.projector.on
        ):
            self._enter(self.lesson, self.index, afresh=False)

    def shown_work(self) -> Shown:
        return work_in(self.turn)

    def close(self) -> None:
        self.turn.close()

    @property
    def _is_presenting(self) -> bool:
        return self._presenter.console is not None or self._shell.projector.on

    def _choose_steering(self) -> bool:
        """Take another steering if a class has been started, joined or left. Return whether it did."""
        shell = self._shell
        steered_by = shell.room, shell.membership, shell.progress
        if steered_by == self._steered_by:
            return False
        self._steered_by = steered_by
        self.steering = steering_for(shell, self)
        return True

    def _enter(self, lesson: Lesson, index: int, afresh: bool) -> None:
        self.turn.close()
        self.lesson, self.index = lesson, index
        self.is_under_way = index > 0
        self._is_on_detour = False
        if isinstance(self.step.scene, TextScene):
            self.is_board_only = False
        self._choose_steering()
        afresh |= self._shell.projector.on
        self._take(Turn(self._shell, self.steering.attempt() or self._sitting.attempt_at(self.step, afresh)))
        self._note_if_presented()

    def _replace_turn(self, turn: Turn) -> None:
        self.turn.close()
        self._take(turn)

    def _take(self, turn: Turn) -> None:
        turn.stage.open_in_explore = self._open_in_explore
        self.turn = turn
        self.panel = Panel(turn.view, self._try_fresh, self._swap_versions, lambda: turn.is_explaining)
        self.division = Division(turn)
        self.hand_count = HandCount(turn.view)
        self._warning = MarkWarning(self._shell)
        self._others_entries = self._entries_by_others()
        self._shell.ui.refocus()
        if system.has(Ability.THREADS):
            self._start_compiling()

    def _start_compiling(self) -> None:
        """Get engines ready for later steps. With no threads, that would only hold up this one."""
        self._shell.engines.state(engine_for(Role.FAST_CPU))
        if any(isinstance(step.scene, PlaneScene | ComputerScene) for step in self.lesson.steps):
            self._shell.engines.state(engine_for(Role.PLANE))

    def _try_fresh(self) -> None:
        self._is_on_detour = not self.step.practice
        self._replace_turn(Turn(self._shell, self._sitting.on_a_fresh_board(self.step, is_another=True)))

    def _entries_by_others(self) -> list[Entry]:
        scribe = self.turn.attempt.scribe
        entries = scribe.journal.about(scribe.subject) if scribe else ()
        return [entry for entry in entries if entry.writer != self._shell.store.journal.writer]

    def _swap_versions(self) -> None:
        attempt = self.turn.attempt
        attempt.save_draft()
        if attempt.scribe:
            swap_versions(self._shell, attempt.scribe.draft)
            self._enter(self.lesson, self.index, afresh=False)

    def _reload(self, lesson: Lesson) -> None:
        ids = [step.id for step in lesson.steps]
        id = self.step.id
        self._sitting = Sitting(self._shell.progress, lesson)
        self._enter(lesson, ids.index(id) if id in ids else min(self.index, len(ids) - 1), afresh=True)
        self._shell.say(f"Reloaded {lesson.path.name}.")

    @property
    def _must_go_back(self) -> bool:
        """Whether the pupil is on a fresh board, and must go back to answer the step's own question."""
        return self._is_on_detour and not self._shell.progress.of(self.lesson, self.step).done

    @property
    def _next_label(self) -> str:
        if self._must_go_back:
            return "Try it again"
        return "Next" if self.index + 1 < len(self.lesson.steps) else "Finish"

    def _toggle_presenter(self) -> None:
        if self._presenter.console or not self._warning.holds_back("the notes button, or N,"):
            self._presenter.toggle()
            self._note_if_presented()

    def _note_if_presented(self) -> None:
        """Record a marked step as shown if the presenter's window is open, since the answer is on it."""
        if self._presenter.console and self.step.earns_a_mark:
            scribe = self._shell.progress.at(self.lesson, self.step)
            scribe.shown()
            scribe.finished()

    def _cues(self) -> Cues:
        attempt = self.turn.attempt
        now = datetime.now()
        later = self.lesson.steps[self.index :] if self._must_go_back else self.lesson.steps[self.index + 1 :]
        return Cues(
            lesson=self.lesson,
            index=self.index,
            step=attempt.step,
            notes=self.step.notes,
            hands=tuple(attempt.hands),
            next_press=next_press(self._shell, self.turn, is_last_step=not later),
            coming_up=later[0].title if later else "The end of the lesson",
            clock=f"{now:%H:%M}",
            minutes_gone=(now - self.began) // timedelta(minutes=1),
            is_blank=self._shell.projector.blank,
        )

    def _show_words(self) -> None:
        attempt = self.turn.attempt
        self._shell.show_dialog(Words(self._shell, glossary.terms_for(attempt.step, attempt.revealed)))

    def _toggle_board_only(self) -> None:
        self.is_board_only = not self.is_board_only
