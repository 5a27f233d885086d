"""The teacher's app judges pupils' answers again, beside the frames, and believes no verdict of theirs."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from functools import partial
from time import monotonic, thread_time
from typing import Any, NamedTuple, TypeVar

from pydantic_core import to_json

from lifeedu.core import limits
from lifeedu.school.course.lesson import Step
from lifeedu.school.marking.examiner import verdict_on
from lifeedu.school.marking.papers import Judged
from lifeedu.system.background import in_background

Result = TypeVar("Result")

_SPELL = 0.05  # Seconds of judging, after which the screen gets what is ready.
_MINUTE = 60


class _Question(NamedTuple):
    key: Hashable
    seat: str
    work_out: Callable[[], object]


class Verdicts:
    """A queue of things to judge, and the results. Asking never waits: it gives None until the result is in.

    The seats take turns, and each has `limits.JUDGING_SECONDS` in a minute. So one pupil's costly answers
    hold up only their own.
    """

    def __init__(self) -> None:
        self._known: dict[Hashable, Any] = {}
        self._asked: set[Hashable] = set()
        self._waiting: dict[str, deque[_Question]] = defaultdict(deque)
        self._spent: Counter[str] = Counter()  # By each seat in this minute, in milliseconds.
        self._minute_began = monotonic()
        self._under_way: Future[list[tuple[_Question, object, float]]] | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._asked)

    def on(self, seat: str, step: Step, answer: dict[str, Any] | None) -> Judged | None:
        """Judge a stored answer to a step. Each different answer is judged once, whoever gives it."""
        return self.of(seat, (step, to_json(answer)), partial(verdict_on, step, answer))

    def of(self, seat: str, key: Hashable, work_out: Callable[[], Result]) -> Result | None:
        """Work out anything else that a seat has claimed. The work must be bounded."""
        if key not in self._known and key not in self._asked:
            self._asked.add(key)
            self._waiting[seat].append(_Question(key, seat, work_out))
        result: Result | None = self._known.get(key)
        return result

    def tick(self) -> bool:
        """Go on with judging. Return whether any results have come in."""
        has_results = self._under_way is not None and self._under_way.done() and self._take_results()
        if monotonic() - self._minute_began > _MINUTE:
            self._minute_began = monotonic()
            self._spent.clear()
        if self._under_way is None:
            seats = (seat for seat, questions in self._waiting.items() if questions)
            in_time = [seat for seat in seats if self._spent[seat] < 1000 * limits.JUDGING_SECONDS]
            if questions := [self._waiting[seat][0] for seat in sorted(in_time, key=self._spent.__getitem__)]:
                self._under_way = in_background(partial(_work_out_some, questions))
        return has_results

    def _take_results(self) -> bool:
        under_way, self._under_way = self._under_way, None
        for question, result, seconds in under_way.result() if under_way else ():
            self._waiting[question.seat].popleft()
            self._asked.remove(question.key)
            self._known[question.key] = result
            self._spent[question.seat] += round(1000 * seconds)
        return True


def _work_out_some(questions: list[_Question]) -> list[tuple[_Question, object, float]]:
    results = []
    began = monotonic()
    for question in questions:
        started = thread_time()
        try:
            result = question.work_out()
        except Exception:  # Whatever a pupil has sent, the class must go on. It counts as never judged.
            result = None
        results.append((question, result, thread_time() - started))
        if monotonic() - began > _SPELL:
            break
    return results
