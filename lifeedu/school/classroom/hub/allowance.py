"""Allowances, which bound how fast something may be done."""

from time import monotonic

from lifeedu.core import limits


class Allowance:
    """An allowance refills at a steady rate, up to a burst. Whoever overspends it has to wait."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second = per_second
        self._burst = burst
        self._left = burst
        self._at = monotonic()

    def spend(self, amount: float) -> float:
        """Spend some, and return the seconds to wait until it has been paid for."""
        now = monotonic()
        self._left = min(self._burst, self._left + (now - self._at) * self._per_second) - amount
        self._at = now
        return max(0, -self._left / self._per_second)


class Ration:
    """A ration is how many messages, and how many bytes, one pupil may send."""

    def __init__(self) -> None:
        self._messages = Allowance(limits.MESSAGES_A_SECOND, 5 * limits.MESSAGES_A_SECOND)
        self._bytes = Allowance(limits.SENT_BYTES_A_SECOND, 8 * limits.SENT_BYTES_A_SECOND)

    def spend(self, size: int, messages: int = 1) -> float:
        """Spend some bytes, and return the seconds to wait until they have been paid for."""
        return max(self._messages.spend(messages), self._bytes.spend(size))
