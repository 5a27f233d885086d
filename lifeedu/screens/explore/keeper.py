"""When to keep Explore's board for next time: soon after an edit, and now and then while it runs."""

from lifeedu.life.simulation.board import Board
from lifeedu.life.simulation.player import FLAT_OUT, Player
from lifeedu.storage.boards import Boards
from lifeedu.storage.stored_board import StoredBoard
from lifeedu.ui.display.camera import Camera

_WHILE_RUNNING = 3  # Seconds between saves.
_CELLS_A_SECOND = 2**22  # Copying a large board holds the window up, so it waits longer.


class BoardSaver:
    def __init__(self, boards: Boards, board: Board, player: Player, camera: Camera) -> None:
        self._boards = boards
        self._board = board
        self._player = player
        self._camera = camera
        boards.watch(board)
        self._note_kept()

    def tick(self, seconds: float) -> None:
        self._unkept_for += seconds
        topology = self._board.topology
        wait = topology.width * topology.height / _CELLS_A_SECOND
        if not self._has_users_work:
            wait += _WHILE_RUNNING
        if self._unkept_for >= wait and (self._has_users_work or self._version != self._board.version):
            self.keep()

    def keep(self) -> None:
        """Unless nothing has changed."""
        board, speed, view = self._board, self._player.speed, self._camera.framing
        if self._has_users_work or (self._version, self._speed, self._view) != (board.version, speed, view):
            stored = StoredBoard(board.about(), board.snapshot(), view, None if speed == FLAT_OUT else speed)
            self._boards.keep_last(stored, self._has_users_work)
            self._note_kept()

    @property
    def _has_users_work(self) -> bool:
        return self._chapter is not self._board.timeline.latest

    def _note_kept(self) -> None:
        self._chapter = self._board.timeline.latest
        self._version = self._board.version
        self._speed = self._player.speed
        self._view = self._camera.framing
        self._unkept_for = 0.0
