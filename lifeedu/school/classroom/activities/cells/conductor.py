"""The teacher's end of the game: dealing each round, counting the answers, and going on or back."""

from math import inf
from random import Random
from time import monotonic

from lifeedu.core.arrays import Grid
from lifeedu.school.classroom.activities.cells.dealing import deal, hand_size, lively_board
from lifeedu.school.classroom.activities.cells.game import (
    CELLS,
    ROUNDS,
    CellAnswer,
    CellGame,
    CellPhase,
    CellRound,
    MachineSpeed,
    as_text,
)
from lifeedu.school.classroom.protocol.agenda import Activity, new_id
from lifeedu.school.classroom.protocol.contributions import contributions_in
from lifeedu.school.classroom.teacher.room import Member, Room

_SHORTEST_ROUND = 0.1  # Seconds.


class Conductor:
    """A conductor runs the game in a room. The game itself is in the agenda, so it outlives this app."""

    def __init__(self, room: Room, random: Random | None = None) -> None:
        self._room = room
        self._random = random or Random()
        self._activity: Activity | None = None  # The one that `_game` was read from.
        self._game: CellGame | None = None
        self._asked_at = monotonic()
        self._answers: dict[tuple[str, str], tuple[int, dict[int, bool]]] = {}  # By round and seat.

    @property
    def game(self) -> CellGame | None:
        """The game that the class is playing, if it is playing one."""
        activity = self._room.agenda.activity
        if activity is not self._activity:
            self._activity = activity
            self._game = CellGame.of(activity)
            if self._game:
                self._asked_at = monotonic() - self._room.agenda_age
        return self._game

    @property
    def can_resume(self) -> bool:
        return self.game is None and CELLS in self._room.past

    def turnout(self) -> tuple[int, int]:
        """Count the pupils who have answered for their whole hand, and all who could have by now."""
        finished = expected = 0
        if game := self.game:
            for member in self._players(game.round):
                is_done = len(self._answers_of(member, game.round)) == len(game.round.hands[member.seat])
                finished += is_done
                expected += is_done or member.is_here
        return finished, expected

    def cells_done(self) -> int:
        """Count the cells that pupils have answered for in this round."""
        game = self.game
        return (
            sum(len(self._answers_of(each, game.round)) for each in self._players(game.round)) if game else 0
        )

    @property
    def is_untouched(self) -> bool:
        """Whether the first round is being asked, and nobody has given an answer."""
        game = self.game
        if game is None or (game.number, game.phase) != (1, CellPhase.ASKING):
            return False
        return not self._have_answered(game.round)

    def start(self) -> None:
        """Start a game. One that was stopped at its first round goes on, if it has answers."""
        stopped = self._stopped if self.can_resume else None
        is_at_the_start = stopped and (stopped.number, stopped.phase) == (1, CellPhase.ASKING)
        if stopped and is_at_the_start and self._have_answered(stopped.round):
            self.resume()
            return
        self._answers.clear()
        board = lively_board(len(self._room.members), self._random)
        self._tell(CellGame(rounds=(self._deal(board, ()),)))

    def stop(self) -> None:
        """Give the pupils their screens back. The game can be resumed."""
        if self.game:
            self._room.tell(activity=None)

    def resume(self) -> None:
        if self.can_resume and (stopped := self._stopped):
            self._tell(stopped)

    def go_on(self, skips_what_if: bool = False) -> None:
        """Go to the next phase. After the last, the game stops."""
        if (game := self.game) is None:
            self.start()
        elif game.phase is CellPhase.CHANGED and game.number < ROUNDS:
            rounds = game.rounds
            if len(rounds) == game.number:
                rounds += (self._deal(game.round.after, rounds),)
            self._change(game, rounds=rounds, number=game.number + 1, phase=CellPhase.ASKING)
        elif game.phase is CellPhase.SHADER:
            self.stop()
        else:
            self._change(self._with_answers(game), phase=_phase_beside(game, +1, skips_what_if))

    def go_back(self) -> None:
        """Go to the phase before, and keep every answer. Before the first, the game stops."""
        if (game := self.game) is None:
            self.resume()
        elif game.phase is not CellPhase.ASKING:
            self._change(game, phase=_phase_beside(game, -1))
        elif game.number > 1:
            self._change(self._with_answers(game), number=game.number - 1, phase=CellPhase.CHANGED)
        else:
            self.stop()

    def report(self, machine: MachineSpeed) -> None:
        if game := self.game:
            self._change(game, machine=machine)

    @property
    def _stopped(self) -> CellGame | None:
        """The last game, with its answers and the time that they took."""
        past = self._room.past.get(CELLS)
        game = CellGame.of(past.activity) if past else None
        return self._with_answers(game, past.ended_at) if past and game else None

    def _change(self, game: CellGame, **changes: object) -> None:
        self._tell(game.model_copy(update=changes))

    def _tell(self, game: CellGame) -> None:
        id = self._activity.id if self.game and self._activity else new_id()
        self._room.tell(activity=Activity(kind=CELLS, id=id, details=game.model_dump(mode="json")))
        self._activity = self._room.agenda.activity
        self._game = game
        self._asked_at = monotonic()

    def _deal(self, board: Grid, earlier: tuple[CellRound, ...]) -> CellRound:
        """Deal to those who are away too, since a phone that has gone to sleep may wake in time."""
        members = sorted(self._room.members.values(), key=lambda member: not member.is_here)
        have_played = {member.seat for each in earlier for member in self._have_answered(each)}
        size = hand_size(len(self._room.here))
        hands = deal(board, [member.seat for member in members], size, have_played, self._random)
        return CellRound(board=as_text(board), hands=hands)

    def _with_answers(self, game: CellGame, until: float = inf) -> CellGame:
        """Put the answers so far into the round that is being asked, if one is."""
        if game.phase is not CellPhase.ASKING:
            return game
        asked = game.round
        right = asked.by_the_rules.ravel().tolist()
        members = self._have_answered(asked)
        answers = [answer for member in members for answer in self._answers_of(member, asked).items()]
        last_at = min(max((member.worked_at for member in members), default=0), until)
        seconds = asked.seconds + max(last_at - self._asked_at, 0)
        closed = CellRound(
            id=asked.id,
            board=asked.board,
            hands=asked.hands,
            answered=tuple(sorted({cell for cell, _ in answers})),
            slips=tuple(sorted({cell for cell, lives in answers if lives != right[cell]})),
            seconds=max(seconds, _SHORTEST_ROUND) if answers else 0,
        )
        # With other slips, the later rounds were dealt from a board that never came to be.
        later = game.rounds[game.number :] if closed.slips == asked.slips else ()
        return game.model_copy(update={"rounds": (*game.rounds[: game.number - 1], closed, *later)})

    def _players(self, round: CellRound) -> list[Member]:
        return [member for seat, member in self._room.members.items() if seat in round.hands]

    def _have_answered(self, round: CellRound) -> list[Member]:
        return [member for member in self._players(round) if self._answers_of(member, round)]

    def _answers_of(self, member: Member, round: CellRound) -> dict[int, bool]:
        """Read a pupil's last answer for each cell of their hand. What they say of any other is ignored."""
        key, journal = (round.id, member.seat), member.journal
        if key not in self._answers or self._answers[key][0] != journal.revision:
            said = contributions_in(journal, self._room.class_id, round.id, CellAnswer)
            hand = round.hands[member.seat]
            self._answers[key] = journal.revision, {a.cell: a.lives for _, a in said if a.cell in hand}
        return self._answers[key][1]


def _phase_beside(game: CellGame, step: int, skips_what_if: bool = False) -> CellPhase:
    phases = list(CellPhase)
    if skips_what_if or game.has_lasting_damage:
        phases.remove(CellPhase.WHAT_IF)
    return phases[phases.index(game.phase) + step]
