"""A pupil, or a class, at work on one step."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from typing import Any

from lifeedu.core.errors import LifeError
from lifeedu.school.course.lesson import Step
from lifeedu.school.judging.world import World
from lifeedu.school.progress.scribe import Scribe
from lifeedu.school.scenes.base import AnyScene
from lifeedu.school.tasks.base import Answer, Feedback
from lifeedu.system.background import in_background

_A_MOMENT = 0.02  # Seconds. Most answers are judged within it, and so need no waiting on screen.


class Phase(Enum):
    """Where an attempt has got to. Each arrow is a method of `Attempt`.

    OPEN ──submit──▶ JUDGING ──conclude──▶ ANSWERED, or OPEN again after a wrong answer
      └────show────▶ SHOWING ──conclude──▶ SHOWN

    In a class's poll, `submit` only sends the answer, and `resume` has it judged once the class is shown the
    right one. There is then no second try, so a wrong answer to a check concludes in SHOWN.
    """

    OPEN = auto()
    JUDGING = auto()  # The board may be playing the answer out.
    ANSWERED = auto()
    SHOWING = auto()  # The board is running, and the answer comes after that.
    SHOWN = auto()


class Attempt:
    """One go at a step: the answer so far, its phase, and the reply. Only its own methods change these.

    Its scribe records each thing as it is done, so nothing is lost if the pupil leaves half-way. With no
    scribe, as in a preview, nothing is recorded.
    """

    NEW_BEST = "a personal best"  # What a score is called that beats `best`.

    def __init__(self, step: Step, scribe: Scribe | None = None) -> None:
        self.step = step
        self.task = step.task
        self.world = step.scene.world
        self.scribe = scribe
        self.phase = Phase.OPEN
        self.answer: Any = self.task.blank(self.world) if self.task else Answer()
        self.own_answer: Any = self.answer  # The pupil's own, kept when the solution is shown.
        self.feedback: Feedback | None = None
        self.misses = 0
        self.best_before = self.best  # In a challenge: the best score before the latest answer.
        self.hint = ""
        self.hint_number = 0  # The number of the last hint that was given, counting from 1.
        self.nudge = ""  # Why the answer could not be checked.
        self.hands: list[str] = []  # The option that each raised hand is for.
        self.vote: Callable[[Answer], object] | None = None  # In a poll, it takes the answer to the class.
        self.sent: Answer | None = None  # What it last took.
        self.sketch: tuple[tuple[float, float], ...] = ()  # A curve that goes with it, from an experiment.
        self.is_closed = False  # A poll allows no answer here: it is over, or this is the projector.
        self._what_is_lacking: Callable[[], str] = lambda: ""
        self._lack_told = ""  # What was lacking at the last check.
        self._verdict: Future[Feedback] | None = None
        self._unsaved: Answer | None = None

    def as_it_is_now(self, scene: AnyScene) -> AnyScene:
        """Give the scene, with the step's `[then]` applied once the answer is out."""
        return scene.after(self.step.then) if self.revealed else scene

    @property
    def built(self) -> World:
        """Give the board as the pupil has made it."""
        return self.task.built(self.answer, self.world) if self.task else self.world

    @property
    def is_prediction(self) -> bool:
        return self.task is not None and self.task.is_prediction

    @property
    def revealed(self) -> bool:
        return self.phase in (Phase.ANSWERED, Phase.SHOWN)

    @property
    def was_shown(self) -> bool:
        return self.phase in (Phase.SHOWING, Phase.SHOWN)

    @property
    def is_waiting(self) -> bool:
        return self.phase in (Phase.JUDGING, Phase.SHOWING)

    @property
    def is_open(self) -> bool:
        """Tell whether the answer can be changed. While it is being judged it can, unless it is a guess."""
        can_take_back = self.phase is Phase.JUDGING and not self.is_prediction
        return self.task is not None and (self.phase is Phase.OPEN or can_take_back)

    @property
    def takes_answers(self) -> bool:
        """Tell whether the controls for the answer work. A closed step is still open, to keep its secret."""
        return self.is_open and not self.is_closed

    @property
    def is_held(self) -> bool:
        """Tell whether the step is in a poll, whose answer the class has not been shown."""
        return (self.vote is not None or self.is_closed) and self.phase is Phase.OPEN

    @property
    def has_missed(self) -> bool:
        """Tell whether the solution stands in place of a wrong answer from a poll, which is `own_answer`."""
        return self.phase is Phase.SHOWN and self.feedback is not None

    @property
    def best(self) -> int | None:
        """Give the pupil's best score, if the step is a challenge."""
        return self.scribe.record.best if self.scribe and self.step.challenge else None

    @property
    def has_unsaved_work(self) -> bool:
        return self._unsaved is not None

    @property
    def has_other_version(self) -> bool:
        """Tell whether this step's draft was also changed somewhere else, in another way."""
        takes_long = self.task is not None and self.task.KEEPS_DRAFTS
        return takes_long and self.scribe is not None and self.scribe.draft.has_other_version

    @property
    def lack(self) -> str:
        """Say what the stage needs the pupil to do before an answer is checked, or give "" if nothing."""
        return self._what_is_lacking()

    def require(self, what_is_lacking: Callable[[], str]) -> None:
        """Let the stage hold back checking, for as long as this function names something to do first."""
        self._what_is_lacking = what_is_lacking

    def review_lack(self) -> None:
        """Stop asking for something first, once the pupil has done it."""
        if self.nudge == self._lack_told != self.lack:
            self.nudge = ""

    def record_with(self, scribe: Scribe) -> None:
        """Start recording an attempt that began with no scribe."""
        self.scribe = scribe

    def change(self, answer: Answer, saves: bool = True) -> None:
        """Alter the answer. While it is being typed or drawn, saving can wait for `save_draft`."""
        if self.takes_answers and answer != self.answer:
            self.phase = Phase.OPEN
            self.answer = self._unsaved = answer
            self.feedback = None
            self.nudge = ""
            if saves:
                self.save_draft()

    def jot(self, answer: Answer) -> None:
        """Have an answer that is still being typed saved soon. The reply to the last one stays in view."""
        self._unsaved = answer

    def play_on(self, answer: Answer) -> None:
        """Keep what the pupil makes of their work once the step is over."""
        self._unsaved = answer
        self.save_draft()

    def save_draft(self) -> None:
        unsaved = self._unsaved
        self._unsaved = None
        task = self.task
        is_worth_saving = task and (task.KEEPS_DRAFTS or (task.NEEDS_CLICKS and not self.step.challenge))
        if unsaved is not None and self.scribe and is_worth_saving:
            self.scribe.drafted(unsaved)

    def submit(self) -> bool:
        """Record the answer, and start judging it. Return False if it is no answer yet, or is held."""
        if self.task is None or self.phase is not Phase.OPEN or self.is_closed:
            return False
        self.feedback = None
        self._lack_told = self.lack
        self.nudge = self._lack_told or self.task.objection(self.answer, self.world)
        if self.nudge:
            return False
        self.hint = ""
        self.save_draft()
        if self.vote:
            self.vote(self.answer)
            self.sent = self.answer
            return False
        self._judge(self.scribe.tried(self.answer) if self.scribe else "")
        return True

    def note_sketch(self, sketch: tuple[tuple[float, float], ...]) -> None:
        """Take a curve that has been sketched. In an open poll, it joins any answer that was sent."""
        self.sketch = sketch
        if self.vote and self.sent is not None and self.takes_answers:
            self.vote(self.sent)

    def close_poll(self) -> None:
        """Take no more answers, and put back the one that was sent, in place of any half-made change."""
        if self.task and self.phase is Phase.OPEN:
            self.answer = self.task.blank(self.world) if self.sent is None else self.sent
        self.is_closed = True
        self.hint = self.nudge = ""

    def resume(self, try_id: str, stored: dict[str, Any]) -> None:
        """Take up where the pupil left off, with an answer that they have had checked."""
        if self.take_up(stored):
            self._judge(try_id)

    def take_up(self, stored: dict[str, Any]) -> bool:
        """Put stored work in place. Return False if it is no answer to this step."""
        if self.task:
            with suppress(LifeError):
                self.answer = self.task.read_answer(stored, self.world)
                return True
        return False

    def show(self) -> None:
        """Give up answering. A solution that is to be played out goes on the board now."""
        self.save_draft()
        if self.scribe:
            self.scribe.note_verdicts()
            self.scribe.shown()
            self.scribe.finished()
        self.phase = Phase.SHOWING
        self.own_answer = self.answer
        self.feedback = None
        self.hint = self.nudge = ""
        if self.task and self.task.is_played_out:
            self.answer = self.task.solution(self.world)
        elif self.task:  # While the board runs, a wrong answer would pass for the one that is being shown.
            self.answer = self.task.blank(self.world)

    def conclude(self) -> bool:
        """End the waiting, if the verdict is in. Return whether it ended."""
        if self.phase is Phase.SHOWING:
            self.answer = self.task.solution(self.world) if self.task else self.answer
            self.phase = Phase.SHOWN
            return True
        if self.phase is not Phase.JUDGING or self._verdict is None or not self._verdict.done():
            return False
        self.phase = Phase.OPEN
        self.feedback = feedback = self._verdict.result()
        if self.scribe:
            self.scribe.note_verdicts()
        self.misses += not feedback.right
        if self.is_prediction or (feedback.right and feedback.score is None):
            self.phase = Phase.ANSWERED
        elif self.is_closed and self.task:
            self.own_answer, self.answer = self.answer, self.task.solution(self.world)
            self.phase = Phase.SHOWN
        return True

    def reopen(self) -> None:
        """Go back to an answer that is neither right nor wrong, such as a written one."""
        self.phase = Phase.OPEN
        self.feedback = None

    def give_hint(self) -> None:
        if self.task and self.task.hints:
            self.hint_number = self.hint_number % len(self.task.hints) + 1
            self.hint = self.task.hints[self.hint_number - 1]
            self.nudge = ""
            if self.scribe:
                self.scribe.hinted(self.hint_number)

    def hide_hint(self) -> None:
        self.hint = ""

    def count_hand(self, key: str) -> None:
        """Count a raised hand for the choice that has this key, if there is one."""
        if self.task and self.is_open:
            self.hands += [id for id, own_key in self.task.hand_keys.items() if own_key == key]

    def set_hands(self, id: str, count: int) -> None:
        """Say how many hands are raised for one choice, in place of those counted so far."""
        self.hands[:] = [*(other for other in self.hands if other != id), *[id] * count]

    def _judge(self, try_id: str) -> None:
        if self.task:
            self.phase = Phase.JUDGING
            self.best_before = self.best
            self._verdict = in_background(partial(self.task.verdict, self.answer, self.world))
            wait([self._verdict], _A_MOMENT)
            if self.scribe:
                self.scribe.await_verdict(try_id, self.answer, self._verdict)
