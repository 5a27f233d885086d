"""The turnstile, at which codes are tried one at a time, so that guessing them is slow."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from lifeedu.core import limits
from lifeedu.school.classroom.hub.allowance import Allowance

WRONG_CODES_A_SECOND = 2  # On the whole hub. Half of all the codes would take three days.
WRONG_CODES_AT_ONCE = 100  # A whole room may mistype together.
MOST_WAITING = limits.SEATS


class _Waiter(NamedTuple):
    is_right: Callable[[], bool]
    verdict: "asyncio.Future[bool | None]"


class Turnstile:
    """A turnstile lets right codes through for nothing, and holds up the queue after too many wrong ones.

    A code is not looked at until its turn, so neither many connections nor giving up early tells a guesser
    any more. Each address has a queue, and they take turns: a guesser holds up other addresses by one turn.
    Those who share the guesser's address wait longer, but in order, so they do get in.
    """

    def __init__(self) -> None:
        self._allowance = Allowance(WRONG_CODES_A_SECOND, WRONG_CODES_AT_ONCE)
        self._queues: dict[str, deque[_Waiter]] = {}  # By address, with the next to be served first.
        self._timer: asyncio.TimerHandle | None = None

    def ask(self, peer: str, is_right: Callable[[], bool]) -> "asyncio.Future[bool | None]":
        """Queue to try a code. The verdict is None if the queue is full. Cancel it to leave the queue."""
        verdict: asyncio.Future[bool | None] = asyncio.get_running_loop().create_future()
        self._queues.setdefault(peer, deque()).append(_Waiter(is_right, verdict))
        if self._timer is None:
            self._serve()
        else:
            self._make_room()
        return verdict

    def _serve(self) -> None:
        self._timer = None
        while self._queues:
            if wait := self._allowance.spend(0):
                self._timer = asyncio.get_running_loop().call_later(wait, self._serve)
                return
            peer = next(iter(self._queues))
            queue = self._queues.pop(peer)
            while queue:  # An address keeps its turn until it gives a wrong code.
                waiter = queue.popleft()
                if not waiter.verdict.cancelled():
                    waiter.verdict.set_result(waiter.is_right())
                    if not waiter.verdict.result():
                        self._allowance.spend(1)
                        break
            if queue:
                self._queues[peer] = queue

    def _make_room(self) -> None:
        """Forget those who have left. If too many still wait, the last in the longest queue must go."""
        staying = {
            peer: deque(waiter for waiter in queue if not waiter.verdict.cancelled())
            for peer, queue in self._queues.items()
        }
        if sum(map(len, staying.values())) > MOST_WAITING:
            max(staying.values(), key=len).pop().verdict.set_result(None)
        self._queues = {peer: queue for peer, queue in staying.items() if queue}
