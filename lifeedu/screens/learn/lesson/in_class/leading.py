"""The teacher's steering: the class follows the projector, and answers its questions in polls."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from lifeedu.school.classroom.polls.pollster import Pollster
from lifeedu.school.classroom.polls.solvers import solvers_of
from lifeedu.school.classroom.polls.tally import PollTally
from lifeedu.school.classroom.polls.votes import is_polled, spot_of
from lifeedu.school.classroom.protocol.agenda import Pacing, PollPhase
from lifeedu.school.classroom.teacher.pace import toggle_pause
from lifeedu.school.classroom.teacher.room import Room
from lifeedu.school.progress.attempt import Attempt
from lifeedu.screens.frame.actions import Action, Commands
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.lesson.in_class.class_row import Count, draw_class_button, draw_count
from lifeedu.screens.learn.lesson.steering import Offer, Steering
from lifeedu.ui.area import Space

if TYPE_CHECKING:
    from lifeedu.screens.learn.lesson.player import LessonPlayer

PAUSE_CLASS = Action("pause-class", "Pause", "pause", "Pause the class, or let it go on", ("p", "f9"))


class Leading(Steering):
    """The steering of a teacher's player. While the class follows, it has a `Pollster` for the step.

    A pause leaves the poll running on the projector, so that the class can look up at its bars.
    """

    def __init__(self, shell: Shell, player: LessonPlayer, room: Room) -> None:
        self._shell = shell
        self._player = player
        self._room = room
        self._pollster: Pollster | None = None
        self._has_been_seen = False  # The step has been on the screen, and so is the projector's.
        self._may_resume = True  # Nothing has been told yet, so the class may be in the middle of this step.
        self._count: Count | None = None
        self._counted_at: object = None

    @property
    def has_count(self) -> bool:
        return self._count is not None

    def keep_up(self) -> bool:
        room, player = self._room, self._player
        if not room.class_id:
            return False
        pacing = room.agenda.pacing
        if self._shell.showing is Place.LESSON:
            if not player.has_been_started:
                self._go_to_the_class()
            self._has_been_seen = True
        is_here = room.agenda.spot == spot_of(player.lesson, player.step)
        is_followed = room.agenda.working_pace is Pacing.FOLLOW and (pacing is Pacing.FOLLOW or is_here)
        if not (is_followed and self._has_been_seen and room.refusal is None):
            self._let_go()
        elif self._pollster is None:
            self._lead()
        attempt = player.turn.attempt
        is_out = attempt.step is player.step and (attempt.was_shown or attempt.revealed)
        if self._pollster and is_out and not room.agenda.is_revealed:
            self._pollster.reveal()
        return self._recount()

    def attempt(self) -> Attempt | None:
        self._pollster = None
        self._has_been_seen = False
        return self._player.fresh_attempt() if self._room.agenda.working_pace is Pacing.FOLLOW else None

    def finish(self) -> None:
        if self._pollster:
            self._room.tell(spot=None, poll=None, is_revealed=False)
        self._let_go()
        self._has_been_seen = False

    def forward(self) -> bool:
        if (offers := self.offers()) and offers[-1].command:
            offers[-1].command()
        return offers is not None

    def backward(self) -> bool:
        if not self._can_ask_again:
            return False
        self._ask_again()
        return True

    def offers(self) -> tuple[Offer, ...] | None:
        reveal = Offer("Run" if self._player.turn.stage.run_label else "Reveal", self._reveal)
        if self._phase is PollPhase.BARS:
            return (Offer("Ask again", self._ask_again), reveal) if self._can_ask_again else (reveal,)
        if self._phase is PollPhase.ASKING:
            return (Offer("Results", self._close) if self._room.members else reveal,)
        return None

    def commands(self) -> Commands:
        return {PAUSE_CLASS: partial(toggle_pause, self._room)}

    def draw_class_button(self, row: Space) -> None:
        draw_class_button(self._shell, row, self._room)

    def draw_count(self, row: Space) -> None:
        if self._count:
            draw_count(self._shell.ui, row.rest, self._count)

    @property
    def _phase(self) -> PollPhase | None:
        return self._pollster.poll.phase if self._pollster and self._pollster.poll else None

    @property
    def _can_ask_again(self) -> bool:
        return self._pollster is not None and self._pollster.can_ask_again

    def _go_to_the_class(self) -> None:
        """Take up the step that the class is at, as after a restart."""
        for lesson in self._room.lessons:
            for index, step in enumerate(lesson.steps):
                if spot_of(lesson, step) == self._room.agenda.spot:
                    self._player.start(lesson, index)

    def _lead(self) -> None:
        """Bring the class to this step. An answer that the teacher has looked at alone is hidden first."""
        player, room = self._player, self._room
        attempt = player.turn.attempt
        is_touched = attempt.task is not None and attempt.answer != attempt.task.blank(attempt.world)
        if player.turn.has_begun or attempt.is_waiting or (is_touched and is_polled(player.step)):
            player.retake()
            self._has_been_seen = True
        resumes, self._may_resume = self._may_resume, False
        self._pollster = Pollster(room, self._shell.store.journal, player.lesson, player.step)
        self._pollster.enter(resumes)
        player.turn.attempt.is_closed = self._pollster.poll is not None
        self._restore_hands()
        if room.agenda.is_revealed:
            player.turn.show()

    def _let_go(self) -> None:
        if self._pollster:
            self._player.turn.attempt.is_closed = False
            self._player.turn.view.tally = None
        self._pollster = None

    def _close(self) -> None:
        if self._pollster:
            self._player.hand_count.stop()
            self._pollster.close(self._player.turn.attempt.hands)
            self._restore_hands()

    def _restore_hands(self) -> None:
        if self._pollster and self._phase in (PollPhase.BARS, PollPhase.REVEALED):
            self._player.turn.attempt.hands[:] = self._pollster.hands

    def _ask_again(self) -> None:
        if self._pollster:
            self._pollster.ask_again()
            self._player.turn.attempt.hands.clear()

    def _reveal(self) -> None:
        self._close()
        self._player.turn.show()

    def _recount(self) -> bool:
        """Work out the count and the tally again, if anything has happened. Return whether they changed."""
        turn, pollster = self._player.turn, self._pollster
        state = self._room.revision, pollster, turn, turn.attempt.phase
        if state == self._counted_at:
            return False
        self._counted_at = state
        before = self._count, turn.view.tally
        is_shown = pollster and self._phase in (PollPhase.BARS, PollPhase.REVEALED)
        turn.view.tally = pollster.tally() if pollster and is_shown else None
        turn.view.sketches = pollster.sketches() if pollster else ()
        turn.view.earlier_hands = pollster.earlier_hands if pollster else ()
        self._count = self._count_of(pollster, turn.view.tally) if pollster and self._room.members else None
        return before != (self._count, turn.view.tally)

    def _count_of(self, pollster: Pollster, tally: PollTally | None) -> Count | None:
        room, step = self._room, self._player.step
        here = {member.seat for member in room.here}
        if pollster.poll is None:
            if not (step.task or step.practice):
                return None
            solvers = solvers_of(room, self._player.lesson, step)
            if step.practice:
                return Count.on_own_boards(len(solvers), len(solvers | here))
            verb = "written it" if step.task and step.task.IS_WRITING else "solved it"
            return Count.so_far(len(solvers), len(solvers | here), "scored" if step.challenge else verb)
        votes = pollster.votes()
        if tally is None:
            verb = "answered again" if pollster.poll.earlier else "answered"
            return Count.so_far(len(votes), len(here | set(votes)), verb)
        if self._player.turn.attempt.revealed and step.task and not step.task.is_poll and votes:
            judged = [
                room.verdicts.on(seat, step, each.model_dump(mode="json")) for seat, each in votes.items()
            ]
            if all(judged):
                right = sum(each.feedback.right for each in judged if each)
                return Count.right(right, len(votes))
        return Count.closed(len(votes), tally.earlier is not None)
