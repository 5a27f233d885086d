"""A truth table whose rows fill in as the circuit is seen to give them."""

from collections.abc import Callable
from functools import partial

from lifeedu.circuits.machine import Machine
from lifeedu.screens.circuits.overlay import signal_colour
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, SMALL, Colour
from lifeedu.ui.widgets import button

LINE = 36


class TruthTable:
    """`wanted` is a column to compare the first output with."""

    def __init__(self, machine: Machine, wanted: str = "") -> None:
        self._machine, self._wanted, self._scroller = machine, wanted, Scroller("Truth table")
        self._shown_row = 0

    def draw(self, ui: Ui, area: Area, choose: Callable[[int], object] | None) -> None:
        machine, space = self._machine, Space(area._replace(width=area.width - 14), gap=2)
        network, headings = machine.circuit.network, self._columns(None)
        signals = {name: node for node, name in enumerate(network.inputs)}
        signals |= {name: signal.node for name, signal in network.outputs.items()}
        style = CONTROL if area.width / len(headings) > 70 else SMALL
        for name, cell in zip(headings, space.top(LINE).columns(len(headings), 0), strict=True):
            colour = signal_colour(ui, signals[name]) if name in signals else ui.theme.text
            ui.canvas.text(name, cell, style.bold, colour, "centre", may_cut=True)
        if self._shown_row != machine.row:
            self._shown_row, self._scroller.offset = machine.row, machine.row * LINE - space.rest.height / 2
        with self._scroller.column(ui, space.rest) as column:
            for row, line in self._scroller.rows(column, space.rest, network.rows, LINE):
                kind = "chosen" if row == machine.row else "quiet"
                button(ui, line, "", choose and partial(choose, row), kind=kind, id=f"Row {row}")  # type: ignore[arg-type]
                columns = self._columns(row)
                for (name, value), cell in zip(columns.items(), line.columns(len(columns), 0), strict=True):
                    ui.canvas.text(value, cell, style.mono, self._ink(ui, name, columns), "centre")

    def _columns(self, row: int | None) -> dict[str, str]:
        """The bits of a number are shown as that number."""
        circuit = self._machine.circuit
        seen = self._machine.truths.get(row or 0, dict.fromkeys(circuit.probes, "·"))
        columns = {name: str(value) for name, value in {**circuit.network.setting(row or 0), **seen}.items()}
        for name, bits in circuit.numbers.items() if len(columns) > 8 else ():
            binary = "".join(columns.pop(bit) for bit in bits)
            columns[name] = "·" if "·" in binary else str(int(binary, 2))
        return columns | ({"wanted ": self._wanted[row or 0]} if self._wanted else {})

    def _ink(self, ui: Ui, name: str, columns: dict[str, str]) -> Colour:
        if name in self._machine.setting:
            return ui.theme.muted
        if self._wanted and name in self._machine.circuit.probes and columns[name] != "·":
            return ui.theme.good if columns[name] == columns["wanted "] else ui.theme.bad
        return ui.theme.text
