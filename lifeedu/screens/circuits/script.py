"""Flips and presses that a circuit makes by itself, for a class that has only a clicker."""

from collections import deque
from collections.abc import Sequence

from lifeedu.labs.circuits.machine import Machine

_LINGER = 1.5  # Seconds for which the lamps are left to be read.


class SwitchScript:
    """Works a list of switches in turn, waiting each time until the lamps have settled and can be read.

    A counter's presses do not wait, since they queue up.
    """

    def __init__(self, machine: Machine, names: Sequence[str]) -> None:
        self._machine = machine
        self._names = deque(names)
        self._seen_for = 0.0
        self.is_hurried = False
        self.is_over = not names

    def tick(self, seconds: float) -> bool:
        """Let time pass. Return True if a switch was worked, or the script has just ended."""
        if self.is_over or not self._is_due(seconds):
            return False
        self._seen_for = 0
        if self._names:
            self._work(self._names.popleft())
        else:
            self.is_over = True
        return True

    def _is_due(self, seconds: float) -> bool:
        if self._names and self._machine.circuit.memory == "counter":
            return True  # Its presses queue up, and go in as a file of gliders.
        if not self._machine.is_ready:
            return False
        self._seen_for += seconds
        return self.is_hurried or self._seen_for >= _LINGER

    def _work(self, name: str) -> None:
        machine = self._machine
        if machine.circuit.memory:
            machine.press(name)
        else:
            machine.set(name, 1 - machine.setting[name])
