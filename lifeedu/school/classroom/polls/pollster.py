"""The teacher's side of the projector's step: telling the class of it, and asking, closing and counting."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from pydantic import Field

from lifeedu.school.classroom.polls.reveals import note_reveal
from lifeedu.school.classroom.polls.tally import PollTally
from lifeedu.school.classroom.polls.votes import Vote, answer_in, is_polled, spot_of
from lifeedu.school.classroom.protocol.agenda import Frozen, Poll, PollPhase, Showing, Spot
from lifeedu.school.classroom.protocol.contributions import CLASS, contribute, contributions_in
from lifeedu.school.classroom.teacher.room import Member, Room
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.tasks.base import Answer
from lifeedu.storage.journal import Journal

_MOST_SHOWINGS = 20  # In the agenda.
_MOST_VOTES = 20  # Of one pupil's in one poll, only this many of the latest are looked at.
_MOST_SKETCHES = 40

_read_vote = lru_cache(maxsize=4096)(answer_in)


class PollNote(Frozen):
    """A poll's note says what it asked and which votes counted. It holds no name and no pupil's answer."""

    spot: Spot
    question: str  # The step's digest.
    poll: Poll
    counted: dict[str, str] = Field(default_factory=dict)  # Once it is closed: the id of each seat's vote.
    hands: tuple[str, ...] = ()  # Those that were raised as well.


class Pollster:
    """A pollster runs the polls of one class, at one step at a time.

    The votes are in the members' journals. Which of them came while the poll was open is noted in the
    teacher's own journal, so the count is the same after a restart. A class with a new code starts afresh.
    """

    def __init__(self, room: Room, journal: Journal, lesson: Lesson, step: Step) -> None:
        self._room = room
        self._journal = journal
        self._lesson = lesson
        self._step = step
        self._spot = spot_of(lesson, step)
        self._topic = f"polls/{room.code}"
        notes = (note for _, note in contributions_in(journal, room.class_id, self._topic, PollNote))
        own = [note for note in notes if (note.spot, note.question) == (self._spot, step.digest)]
        self._notes = {note.poll.id: note for note in own}
        self.poll = own[-1].poll if own else None
        self._was_revealed = any(note.poll.phase is PollPhase.REVEALED for note in own)

    @property
    def hands(self) -> tuple[str, ...]:
        """The hands that had been raised when the poll was closed."""
        return self._notes[self.poll.id].hands if self.poll else ()

    @property
    def earlier_hands(self) -> tuple[str, ...]:
        earlier = self._notes.get(self.poll.earlier) if self.poll else None
        return earlier.hands if earlier else ()

    @property
    def can_ask_again(self) -> bool:
        """Whether the bars are up, and those who voted have not been given the answer."""
        is_closed = self.poll is not None and self.poll.phase is PollPhase.BARS
        return is_closed and not (self._was_revealed and (self.hands or self.votes()))

    def enter(self, resumes: bool) -> None:
        """Bring the class to the step, with its poll as it was left, and the answer hidden.

        If it `resumes`, as after a restart, a class that is here already is left exactly as it is.
        """
        room, agenda = self._room, self._room.agenda
        room.follow(self._lesson, self._step)
        resumes &= agenda.spot == self._spot
        if is_polled(self._step):
            poll = (agenda.poll if resumes else None) or self.poll or Poll()
            if poll.phase is PollPhase.REVEALED and not resumes:
                poll = poll.model_copy(update={"phase": PollPhase.BARS})
            self._take_up(poll)
        if not (resumes and self.poll == agenda.poll):
            self._tell(spot=self._spot, is_revealed=False, activity=None)

    def close(self, hands: Sequence[str] = ()) -> None:
        """Stop the voting, and show the bars. If nobody has answered again, they are the earlier poll's."""
        if self.poll and self.poll.phase is PollPhase.ASKING:
            is_empty = not (hands or self.votes())
            earlier = self._notes.get(self.poll.earlier) if is_empty else None
            bars = self.poll.model_copy(update={"phase": PollPhase.BARS})
            self._take_up(bars, earlier.hands if earlier else hands)
            self._tell()

    def ask_again(self) -> None:
        """Open a new poll, to set beside this one. One that nobody answered is only opened again."""
        if self.poll:
            is_empty = not (self.hands or self.votes())
            self._take_up(Poll(id=self.poll.id) if is_empty else Poll(earlier=self.poll.id))
            self._tell(is_revealed=False)

    def reveal(self) -> None:
        """Tell the class that the projector is giving the answer."""
        self._was_revealed = True
        note_reveal(self._journal, self._room, self._lesson, self._step)
        if self.poll:
            self._take_up(self.poll.model_copy(update={"phase": PollPhase.REVEALED}))
        shown = self._room.agenda.shown
        if self._step.task and self._step.task.HAS_SOLUTION:
            others = (each for each in shown if each.spot != self._spot)
            shown = (*others, Showing(spot=self._spot, at=self._room.clock))[-_MOST_SHOWINGS:]
        self._tell(is_revealed=True, shown=shown)

    def votes(self) -> dict[str, Answer]:
        """Give each seat's answer: its last so far or, once the poll is closed, the one that counted."""
        return self._votes_in(self._notes[self.poll.id]) if self.poll else {}

    def tally(self) -> PollTally:
        earlier = self._notes.get(self.poll.earlier) if self.poll else None
        before = tuple(self._votes_in(earlier).values()) if earlier else None
        return PollTally(tuple(self.votes().values()), before)

    def sketches(self) -> tuple[tuple[tuple[float, float], ...], ...]:
        """Give some of the curves that came with the votes of a closed poll."""
        if self.poll is None:
            return ()
        counted, subject = self._notes[self.poll.id].counted, (CLASS, self._room.class_id, self.poll.id)
        entries = (
            entry
            for seat, member in self._room.members.items()
            for entry in member.journal.about(subject)
            if entry.id == counted.get(seat) and _read_vote(entry, self._step) is not None
        )
        curves = (Vote.model_validate_json(entry.text).sketch for entry in entries)
        return tuple(islice(filter(None, curves), _MOST_SKETCHES))

    def _votes_in(self, note: PollNote) -> dict[str, Answer]:
        """Give a poll's votes. Once it is closed, whoever did not answer again keeps their earlier one."""
        is_open = note.poll.phase is PollPhase.ASKING
        earlier = None if is_open else self._notes.get(note.poll.earlier)
        votes = self._votes_in(earlier) if earlier else {}
        for seat, member in self._room.members.items():
            id = None if is_open else self._sent_at_the_close(member, note.poll) or note.counted.get(seat)
            if (is_open or id) and (vote := self._last_vote(member, note.poll, id)):
                votes[seat] = vote[1]
        return votes

    def _sent_at_the_close(self, member: Member, poll: Poll) -> str | None:
        """Find the id of a vote that was begun in time, and so counts though it came after the close."""
        entries = member.journal.about((CLASS, self._room.class_id, poll.id))
        for entry in entries[-1:]:
            if _read_vote(entry, self._step) is not None and entry.details.get("is_at_the_close") is True:
                return entry.id
        return None

    def _last_vote(self, member: Member, poll: Poll, id: str | None = None) -> tuple[str, Answer] | None:
        """Find a member's last real vote, or the one with an id, and give its id and its answer."""
        entries = member.journal.about((CLASS, self._room.class_id, poll.id))
        for entry in reversed([each for each in entries if each.id == id] if id else entries[-_MOST_VOTES:]):
            if (answer := _read_vote(entry, self._step)) is not None:
                return entry.id, answer
        return None

    def _take_up(self, poll: Poll, hands: Sequence[str] = ()) -> None:
        """Make a poll the current one, and note it. The votes that count are fixed as it closes."""
        note = self._notes.get(poll.id)
        counted: dict[str, str] = {}
        if poll.phase is not PollPhase.ASKING:
            if note and note.poll.phase is not PollPhase.ASKING:
                counted, hands = note.counted, note.hands
            else:
                votes = {seat: self._last_vote(member, poll) for seat, member in self._room.members.items()}
                counted = {seat: vote[0] for seat, vote in votes.items() if vote}
        question = self._step.digest
        latest = PollNote(spot=self._spot, question=question, poll=poll, counted=counted, hands=tuple(hands))
        if latest != note or self.poll != poll:
            contribute(self._journal, self._room.class_id, self._topic, latest)
        self._notes[poll.id] = latest
        self.poll = poll

    def _tell(self, **changes: object) -> None:
        self._room.tell(poll=self.poll, **changes)
