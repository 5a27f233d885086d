"""A drawing that is ticked by logic, forwards and back, with no gliders."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from lifeedu.labs.circuits.logic import value_of
from lifeedu.labs.workshop.drawing import Logic
from lifeedu.labs.workshop.puzzle import Bits
from lifeedu.labs.workshop.widths import as_bits

_TICKS_KEPT = 2000


class TickValues(NamedTuple):
    """One tick of a drawing."""

    tick: int  # It counts from 0.
    setting: Bits
    bits: Bits  # Every register, and each bit of a lamp that is wired.
    next_state: Bits
    is_scripted: bool  # So far, the switches have been as the script has them.


class Ticker:
    """Works a drawing out a tick at a time, and remembers the ticks that are past.

    The switches follow the `script`, a setting to each tick, until it ends or the user sets one. A register
    that is not wired yet keeps its value.
    """

    def __init__(self, logic: Logic, setting: Bits, script: Sequence[Bits] = ()) -> None:
        self.logic = logic
        self._script = script
        self.past: deque[TickValues] = deque(maxlen=_TICKS_KEPT)
        self.now = self._work_out(0, script[0] if script else setting, {}, bool(script))

    def forward(self) -> None:
        now = self.now
        tick = now.tick + 1
        is_scripted = now.is_scripted and tick < len(self._script)
        self.past.append(now)
        setting = self._script[tick] if is_scripted else now.setting
        self.now = self._work_out(tick, setting, now.next_state, is_scripted)

    def back(self) -> None:
        self.now = self.past.pop()

    def go_to(self, tick: int) -> None:
        """Start again, and go on to a tick."""
        script = self._script
        self.now = self._work_out(0, script[0] if script else self.now.setting, {}, bool(script))
        self.past.clear()
        for _ in range(tick):
            self.forward()

    def set(self, setting: Bits) -> None:
        """Change the switches, from this tick on."""
        self.now = self._work_out(self.now.tick, setting, self.now.bits, is_scripted=False)

    def _work_out(self, tick: int, setting: Bits, state: Bits, is_scripted: bool) -> TickValues:
        network = self.logic.network
        state = {name: state.get(name, 0) for name in network.registers}
        values = network.values(as_bits(setting, self.logic.wide) | state)
        bits = {name: value_of(signal, values) for name, signal in network.outputs.items()}
        next_state = state | {name: value_of(signal, values) for name, signal in network.next_state.items()}
        return TickValues(tick, dict(setting), bits, next_state, is_scripted)
