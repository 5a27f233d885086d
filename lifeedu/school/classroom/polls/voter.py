"""A pupil's side of the projector's step: voting, and keeping their marks honest when the answer is shown."""

import time
from functools import partial

from lifeedu.school.classroom.polls.votes import Vote
from lifeedu.school.classroom.protocol.agenda import Poll, PollPhase, Showing, Spot
from lifeedu.school.classroom.pupil.membership import Membership
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.progress.attempt import Attempt
from lifeedu.school.progress.scribe import Progress, Scribe
from lifeedu.school.tasks.base import Answer


class Voter:
    """A voter writes one pupil's answers in polls into their journal, as held answers and as votes.

    The last answer that they gave before the class was shown the right one is their try, and is marked as
    usual. Whatever they answer after that earns no mark.
    """

    def __init__(self, membership: Membership, progress: Progress) -> None:
        self._membership = membership
        self._progress = progress
        self._given_at: dict[str, tuple[float, float]] = {}  # By each answer's id: the time on two clocks.
        self._noted: set[Showing] = set()

    def attempt_at(self, lesson: Lesson, step: Step, poll: Poll | None) -> Attempt:
        """Start an attempt that holds only the pupil's vote in a poll, and nothing from earlier visits.

        With no poll, as while the hub is out of reach, it holds the answer that is waiting for its verdict.
        So it does when the class is asked again, since that answer stands until they give another.
        """
        scribe = self._progress.at(lesson, step)
        attempt = Attempt(step, scribe)
        attempt.vote = partial(self._vote, attempt, scribe, poll.id if poll else "")
        given = [vote.answer for vote in self._membership.contributions(poll.id, Vote)] if poll else []
        if poll is None or (poll.earlier and not given and scribe.record.held):
            given = scribe.record.tries
        if given and attempt.take_up(given[-1]):
            attempt.sent = attempt.answer
        return attempt

    def has_voted_in(self, poll: Poll) -> bool:
        return bool(self._membership.contributions(poll.id, Vote))

    def note_showings(self, at: Spot | None) -> None:
        """Record each answer that the class has been shown, if the pupil was `at` that step or voted in it.

        A pupil who was not there for it can still earn that mark.
        """
        for showing in self._membership.agenda.shown:
            if showing not in self._noted and (place := self._find(showing.spot)):
                scribe = self._progress.at(*place)
                if showing.spot == at or scribe.record.held:
                    self._noted.add(showing)
                    self._note(showing, place[1], scribe)

    def _vote(self, attempt: Attempt, scribe: Scribe, poll_id: str, answer: Answer) -> None:
        self._given_at.setdefault(scribe.tried(answer, is_held=True), (time.time(), time.monotonic()))
        poll = self._membership.agenda.poll
        is_closed = poll is not None and poll.phase is not PollPhase.ASKING
        vote = Vote(answer=answer.model_dump(mode="json"), sketch=attempt.sketch, is_at_the_close=is_closed)
        if self._membership.contributions(poll_id, Vote)[-1:] != [vote]:
            self._membership.contribute(poll_id, vote)

    def _find(self, spot: Spot) -> tuple[Lesson, Step] | None:
        lessons = (lesson for lesson in self._membership.lessons if lesson.id == spot.lesson)
        return next(((each, step) for each in lessons for step in each.steps if step.id == spot.step), None)

    def _note(self, showing: Showing, step: Step, scribe: Scribe) -> None:
        in_time = [id for id in scribe.record.held if not self._is_late(id, showing)]
        scribe.released(in_time[-1] if in_time else "")
        for each in scribe.record.own_tries:
            if in_time[-1:] == [each.id] and each.answer is not None:
                Attempt(step, scribe).resume(each.id, each.answer)
        if step.earns_a_mark:
            scribe.shown()
            scribe.finished()

    def _is_late(self, id: str, showing: Showing) -> bool:
        """Say whether an answer surely came after a showing, as it can on a device that was cut off.

        It compares lengths of time, since no two clocks agree. Any doubt is in the pupil's favour: one clock
        stops while a device sleeps, the other may be put back, a reload forgets both, and the class's
        clock stands still in a pause.
        """
        if id not in self._given_at:
            return False
        wall, steady = self._given_at[id]
        since_answer = max(time.time() - wall, time.monotonic() - steady)
        return since_answer < self._membership.clock - showing.at
