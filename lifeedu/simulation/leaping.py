"""Play a board that may be the infinite plane, where HashLife is fastest in strides of one length."""

from lifeedu.core.errors import LifeError
from lifeedu.simulation.board import Board
from lifeedu.simulation.player import FLAT_OUT, FRAME_BUDGET, Player

_STRIDES_A_SECOND = 32
_DOUBLINGS_A_SECOND = 2
_MOST_DOUBLINGS = 52
_JOURNEY_BUDGET = 0.12  # Seconds in a frame, while someone waits for a far generation.


class LeapingPlayer(Player):
    """The plane has no top speed, so there `FLAT_OUT` is a speed that keeps doubling."""

    board: Board

    def __init__(self, board: Board, speed: float = 10) -> None:
        super().__init__(board, speed)
        self._doublings = 0.0
        self._journey_from, self.journey_seconds = board.generation, 0.0

    @property
    def is_on_long_journey(self) -> bool:
        return self.board.target is not None and self.journey_seconds > 0.4

    @property
    def progress(self) -> float:
        """The share of the way to the board's target."""
        board = self.board
        done, left = board.generation - self._journey_from, (board.target or 0) - board.generation
        return max(done / max(done + left, 1), board.progress)

    def give_up(self) -> None:
        """Stop at the generation that the board has reached."""
        self.pause()
        self.board.target, self.board.progress = None, 0

    def tick(self, seconds: float, budget: float = FRAME_BUDGET) -> None:
        board = self.board
        if board.target is None:
            self._journey_from, self.journey_seconds = board.generation, 0
        else:
            self.journey_seconds += seconds
            budget = max(budget, _JOURNEY_BUDGET) if self.is_on_long_journey else budget
        if board.topology.bounded:
            super().tick(seconds, budget)
            return
        try:
            self._leap(seconds, budget)
        except LifeError:
            self.give_up()
            raise

    def _leap(self, seconds: float, budget: float) -> None:
        board = self.board
        if board.target is not None:
            board.step(board.target - board.generation, budget)
        elif self.playing:
            self._doublings = min(self._doublings + seconds * _DOUBLINGS_A_SECOND, _MOST_DOUBLINGS)
            speed = max(2 ** (2 + self._doublings) if self.speed == FLAT_OUT else self.speed, self._haste)
            stride = 1 << max(int(speed / _STRIDES_A_SECOND) - 1, 0).bit_length()
            self._owed += speed * seconds
            if self._owed >= stride:
                self._owed %= stride
                left = stride if self.stop_at is None else self.stop_at - board.generation
                board.step(min(stride, left), budget)
        if self.playing and self.stop_at is not None and board.generation >= self.stop_at:
            self.pause()
        if not self.playing or self.speed != FLAT_OUT:
            self._doublings = 0
