"""One step as it is being taken: its question, then its run, then its answer."""

from typing import Any

from lifeedu.school.progress.attempt import Attempt, Phase
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.stages import stage_for
from lifeedu.screens.learn.stages.plane import Compiling
from lifeedu.screens.learn.views import view_for
from lifeedu.screens.panels.stage import Moment


class Turn:
    """One step as it is being taken. It joins the attempt to its stage and to the view of its task.

    The attempt holds the answer, the view changes it, and the stage shows the board. The turn keeps them in
    order: an answer that must be played out gets its verdict only once the run is over, and a guess keeps the
    stage locked until then.
    """

    def __init__(self, shell: Shell, attempt: Attempt) -> None:
        self.attempt = attempt
        attempt.conclude()  # An answer from an earlier visit needs no playing out.
        self.view = view_for(shell, attempt, self.check)
        self.stage = stage_for(self.view)
        self.has_run = False
        self.is_explaining = False  # The answer is out, and the run that explains it is not over.
        self._runs_once_right = False
        self._is_in_run = False
        self._is_watched = False  # It plays outside a run, and the class has been given it to watch.
        self._has_been_watched = False
        self._was_playing = True  # A board that plays from the start leaves the question its room.
        self._projector = shell.projector
        self._is_resumed = attempt.is_waiting or attempt.revealed
        self._lock()
        self._catch_up()

    @property
    def can_run(self) -> bool:
        """Whether the answer is out, and there is a run that has not been seen."""
        return bool(self.stage.run_label) and self.attempt.revealed and not self.has_run

    @property
    def can_show(self) -> bool:
        """Whether there is still something to reveal: an answer, an explanation, a change or a run.

        Even a step that asks nothing may have one.
        """
        attempt, step = self.attempt, self.attempt.step
        holds_back = step.task or step.explanation or step.then.model_fields_set or self.stage.run_label
        return bool(holds_back) and not (attempt.revealed or attempt.is_waiting)

    @property
    def is_playing_out(self) -> bool:
        return self.attempt.is_waiting or self.is_explaining

    @property
    def has_begun(self) -> bool:
        return self.has_run or self.attempt.revealed

    @property
    def moment(self) -> Moment:
        task = self.attempt.task
        # A pupil who is trying one place after another needs the board to stay where it is.
        is_a_trial = (
            task is not None and task.NEEDS_CLICKS and self.attempt.takes_answers and not self._projector.on
        )
        if (self._is_in_run and not is_a_trial) or self._is_watched:
            return Moment.RUNNING
        return Moment.ANSWER if self.has_begun and not self.attempt.is_open else Moment.QUESTION

    @property
    def can_watch(self) -> bool:
        """Whether a board plays by itself beside words that ask nothing, and has not yet had the screen."""
        is_only_playing = self.stage.is_playing and not (self.attempt.task or self.stage.run_label)
        return is_only_playing and self._projector.on and not (self._has_been_watched or self.has_begun)

    @property
    def has_own_answer_waiting(self) -> bool:
        """Whether a class has drawn or built something on a projector, which has had no reply yet."""
        attempt = self.attempt
        if not (
            self._projector.on and attempt.task and attempt.phase is Phase.OPEN and self.view.has_check_button
        ):
            return False
        is_begun = attempt.answer != attempt.task.blank(attempt.world)
        return is_begun and not (attempt.feedback or attempt.nudge or self.view.is_busy)

    @property
    def has_a_score(self) -> bool:
        """Whether a class's answer to a challenge has been scored. The step stays open for a better one."""
        feedback = self.attempt.feedback
        return self._projector.on and feedback is not None and feedback.score is not None

    def tick(self, seconds: float) -> bool:
        moment = self.moment
        if self._projector.on and self.stage.is_playing and not (self._was_playing or self._is_in_run):
            self._watch()  # It began between two ticks, so someone has pressed Play.
        changed = self._advance(seconds)
        self._was_playing = self.stage.is_playing
        self._is_watched &= self._was_playing and self._projector.on
        self._is_in_run &= self.stage.running or self.attempt.is_waiting
        self.stage.moment = self.moment
        return changed or self.moment is not moment

    def check(self) -> None:
        self._is_watched = False
        self.view.gather()
        if self.attempt.submit():
            self._await_verdict()

    def play_out(self, try_id: str, stored: dict[str, Any]) -> None:
        """Go on with an answer that a poll has held back, as if it had only just been checked."""
        self.attempt.resume(try_id, stored)
        self._await_verdict()

    def show(self) -> None:
        """Reveal the answer without one from the pupil. The board still runs first."""
        self.attempt.show()
        self._is_resumed = self._is_watched = False
        self._run()
        self._conclude()

    def present(self) -> bool:
        """Do the next thing for a clicker: give the board the screen, show the answer, run, or hurry.

        Return False once nothing is left. It never leaves a run that the verdict waits for, such as a race.
        """
        if self.can_watch:
            self._watch()
        elif self.can_show:
            self.show()
        elif self.can_run:
            self._run()
        elif self.is_playing_out:
            self.stage.hurry()
        else:
            return self.stage.running and self.stage.hurry()
        return True

    def close(self) -> None:
        self.stage.close()
        self.view.close()
        self.attempt.save_draft()

    def _await_verdict(self) -> None:
        self._is_resumed = False
        if self.attempt.task and self.attempt.task.is_played_out:
            self._run()
        else:
            self._runs_once_right = True
        self._conclude()

    def _watch(self) -> None:
        self._is_watched = self._has_been_watched = True

    def _advance(self, seconds: float) -> bool:
        if isinstance(self.stage, Compiling) and self.stage.is_over:
            self.stage = stage_for(self.view)
            self._lock()
            if self.has_run:
                self.stage.run()
            return True
        if self.attempt.task is None and self.can_show and self.stage.has_been_tried:
            self.attempt.show()
            self.has_run = True
        changed = self.stage.tick(seconds) | self._conclude()
        if self.is_explaining and not self.stage.running:
            self.is_explaining = False
            return True
        return changed

    def _run(self) -> None:
        if self.stage.run_label:
            self.stage.run()
            self.has_run = True
            self._is_in_run = self.stage.running
            self._is_watched = False

    def _conclude(self) -> bool:
        """Give the verdict, unless it must wait for the run. Return whether it has just come."""
        is_running = self.has_run and self.stage.running and not self._runs_once_right
        if is_running or not self.attempt.conclude():
            return False
        self._lock()
        if self._runs_once_right and self.attempt.revealed:
            self._run()
            self.is_explaining = self.stage.running
        self._runs_once_right = False
        self._catch_up()
        return True

    def _catch_up(self) -> None:
        """Quickly replay a step that was answered on an earlier visit.

        Its closing words speak of the board as the run left it.
        """
        if self._is_resumed and self.can_run and self.stage.is_quick_to_replay:
            self._run()
            self.stage.hurry()
            self.is_explaining = self.stage.running
            self._is_in_run = False

    def _lock(self) -> None:
        self.stage.is_locked = self.attempt.is_prediction and not self.attempt.revealed
