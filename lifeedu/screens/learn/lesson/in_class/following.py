"""A pupil's steering: they stay at the projector's step, and hear their verdict when the class does."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from lifeedu.school.classroom.polls.voter import Voter
from lifeedu.school.classroom.polls.votes import is_polled, spot_of
from lifeedu.school.classroom.protocol.agenda import Pacing, Poll, PollPhase
from lifeedu.school.classroom.pupil.membership import Attendance, Membership
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.progress.attempt import Attempt
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.lesson.steering import Offer, Steering

if TYPE_CHECKING:
    from lifeedu.screens.learn.lesson.player import LessonPlayer

_ASKED_AGAIN = "Your teacher asks again. Send the same answer, or change it."


class _Terms(NamedTuple):
    """The terms are all that decides how a step is taken. When they change, it is taken again."""

    is_led: bool = False
    is_held: bool = False  # The verdict must wait for the class.
    poll_id: str = ""


class Following(Steering):
    """The steering of a pupil's player. It does not choose the step: the pupil's class screen does that."""

    def __init__(self, shell: Shell, player: LessonPlayer, membership: Membership) -> None:
        self._shell = shell
        self._player = player
        self._membership = membership
        self._voter = Voter(membership, shell.progress)
        self._terms = _Terms()
        self._followed: tuple[Lesson, Step] | None = None  # The last step at which they were with the class.
        self._heard: object = None
        self._has_revealed = False

    @property
    def is_led(self) -> bool:
        """Until the hub has spoken, as just after a reload, the class is taken to be here."""
        return self._terms.is_led or self._membership.attendance is Attendance.JOINING

    def keep_up(self) -> bool:
        membership, player = self._membership, self._player
        heard = membership.agenda, membership.lessons, membership.attendance, self._shell.showing, player.turn
        if heard == self._heard:
            return False
        self._note_the_class()
        poll, attempt = self._poll, player.turn.attempt
        is_reopened = attempt.is_closed and poll is not None and poll.phase is PollPhase.ASKING
        if self._terms_now() != self._terms or is_reopened or (self._has_revealed and not self._is_revealed):
            player.retake()
            attempt = player.turn.attempt
        if self._terms.is_held and not (poll and poll.phase is PollPhase.ASKING):
            if poll and poll.phase is PollPhase.BARS:
                self._send_what_is_begun()
            attempt.close_poll()
        if self._is_revealed and not self._has_revealed:
            self._reveal()
        self._heard = *heard[:-1], player.turn
        return True

    def attempt(self) -> Attempt | None:
        player = self._player
        self._note_the_class()
        self._terms = self._terms_now()
        self._has_revealed = False
        if not self._terms.is_held:
            return None
        poll = self._poll
        attempt = self._voter.attempt_at(player.lesson, player.step, poll)
        if poll is None or poll.phase is not PollPhase.ASKING:
            attempt.close_poll()
        elif poll.earlier and not self._voter.has_voted_in(poll):
            attempt.nudge = _ASKED_AGAIN
        return attempt

    def forward(self) -> bool:
        turn = self._player.turn
        if self.offers() is None:
            return False
        if turn.is_playing_out:
            turn.stage.hurry()
        return True

    def backward(self) -> bool:
        return self.is_led

    def offers(self) -> tuple[Offer, ...] | None:
        """Offer nothing that reveals, in a poll or at a step that asks nothing. The projector does that."""
        turn = self._player.turn
        attempt = turn.attempt
        if (
            turn.has_begun
            or turn.is_playing_out
            or not (attempt.is_held or (self.is_led and not attempt.task))
        ):
            return None
        if not (attempt.takes_answers and turn.view.has_check_button):
            return (Offer("Read on", self._player.panel.scroll_on),) if self._player.panel.has_more else ()
        return (Offer("Send", turn.view.press_check),)

    @property
    def _is_here(self) -> bool:
        """Whether the class is following the projector, and this is its step."""
        membership, player = self._membership, self._player
        is_following = (
            membership.agenda.working_pace is Pacing.FOLLOW and membership.attendance is not Attendance.OUT
        )
        return is_following and membership.agenda.spot == spot_of(player.lesson, player.step)

    @property
    def _poll(self) -> Poll | None:
        return self._membership.agenda.poll if self._is_here and is_polled(self._player.step) else None

    @property
    def _is_revealed(self) -> bool:
        if poll := self._poll:
            return poll.phase is PollPhase.REVEALED
        return self._is_here and self._membership.agenda.is_revealed and self._player.step.task is None

    def _terms_now(self) -> _Terms:
        if poll := self._poll:
            return _Terms(is_led=True, is_held=True, poll_id=poll.id)
        membership, player = self._membership, self._player
        # The class may come back to this poll, or after a reload the hub has yet to speak. And a verdict
        # that was given out of sight would fix the pupil's answer, though they had heard nothing.
        may_be_open = (
            membership.agenda.working_pace is Pacing.FOLLOW and membership.attendance is not Attendance.OUT
        )
        must_wait = may_be_open or self._shell.showing is not Place.LESSON
        is_held = must_wait and bool(self._shell.progress.of(player.lesson, player.step).held)
        return _Terms(is_led=self._is_here, is_held=is_held)

    def _send_what_is_begun(self) -> None:
        """Send the answer that is on the screen as the poll closes, if it is one that could be sent."""
        turn = self._player.turn
        attempt = turn.attempt
        if attempt.task and attempt.takes_answers:
            unbegun = attempt.task.blank(attempt.world), attempt.sent
            if turn.view.on_screen not in unbegun:
                turn.check()

    def _note_the_class(self) -> None:
        """Record the answers that the class has been shown, and a step with no question that it has left."""
        agenda, player = self._membership.agenda, self._player
        if self._followed:
            lesson, step = self._followed
            self._voter.note_showings(spot_of(lesson, step))
            if agenda.spot != spot_of(lesson, step):
                self._followed = None
                before = lesson.steps[: lesson.steps.index(step)]
                has_gone_back = agenda.spot in [spot_of(lesson, each) for each in before]
                if not (step.task or step.practice or has_gone_back):
                    self._shell.progress.at(lesson, step).finished()
        if self._is_here:
            self._followed = player.lesson, player.step
        elif agenda.working_pace is Pacing.OWN:
            self._followed = None
        self._voter.note_showings(agenda.spot if self._is_here else None)

    def _reveal(self) -> None:
        """Run the board, with the pupil's own answer if they gave one in a poll."""
        self._has_revealed = True
        player, turn = self._player, self._player.turn
        tries = self._shell.progress.of(player.lesson, player.step).own_tries
        if self._poll and tries and tries[-1].was_held and (answer := tries[-1].answer) is not None:
            turn.play_out(tries[-1].id, answer)
        elif turn.can_show:
            turn.show()
