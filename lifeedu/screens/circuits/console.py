"""A circuit's switches and lamps."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from lifeedu.circuits.machine import Machine
from lifeedu.screens.circuits.overlay import signal_colour
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, SMALL, SUBHEADING
from lifeedu.ui.widgets import button, panel

_CELL = 84  # Its height.


def console_height(machine: Machine, width: float) -> float:
    return 16 + (_CELL if _fits_one_row(machine, width) else 2 * _CELL + 8)


def _fits_one_row(machine: Machine, width: float) -> bool:
    circuit = machine.circuit
    items = (
        len(circuit.switches)
        + len(circuit.probes)
        + 1.6 * len(circuit.numbers)
        + (circuit.memory == "counter")
    )
    return items * 104 <= width - 48


def draw_console(
    ui: Ui,
    area: Area,
    machine: Machine,
    flip: Callable[[str], object] | None,
    press: Callable[[str], object] | None,
) -> None:
    """With no `flip` and `press`, the switches are locked."""
    circuit, inside = machine.circuit, panel(ui, area, padding=8).rest
    inputs, outputs = (
        _in_order(names, circuit.numbers) for names in (list(circuit.switches), list(circuit.probes))
    )
    inputs += ["+1"] * (circuit.memory == "counter")
    if _fits_one_row(machine, area.width):
        share = _weight(inputs) / (_weight(inputs) + _weight(outputs))
        row = Space(inside.middle(width=130 * (_weight(inputs) + _weight(outputs)) + 48))
        rows = row.left((row.rest.width - 48) * share), row.right(row.rest.width - 40, gap=0)
        ui.canvas.icon("right", row.rest, ui.theme.muted)
    else:
        rows = tuple(inside.rows(2))  # type: ignore[assignment]
    values = {**machine.setting, **machine.outputs()}
    for items, place in zip((inputs, outputs), rows, strict=True):
        unit, line = min(place.width / max(_weight(items), 1), 140), Space(place, gap=0)
        for item in items:
            cell = line.left(unit * _weight([item])).inset(3, 0)
            if isinstance(item, tuple):
                _number(ui, cell, item[0], [values[bit] for bit in circuit.numbers[item[0]]])
            elif item == "+1":
                button(
                    ui,
                    cell,
                    "+1",
                    press and partial(press, "clock"),
                    kind="primary",
                    tip="Let one glider through",
                )
            elif item in circuit.switches:
                act = press if circuit.memory == "latch" else flip
                _switch(ui, cell, machine, item, act and partial(act, item))
            else:
                _lamp(ui, cell, item, values[item], circuit.network.outputs[item].node)


def _in_order(names: list[str], numbers: Mapping[str, tuple[str, ...]]) -> list[str | tuple[str]]:
    """A number's bits stand together, highest first, and then the number."""
    items: list[str | tuple[str]] = []
    for number, bits in numbers.items():
        items += [*bits, (number,)] if bits[0] in names else []
    return [*(name for name in names if name not in items), *items]


def _weight(items: Sequence[str | tuple[str]]) -> float:
    return sum(1.6 if isinstance(item, tuple) else 1 for item in items)


def _switch(ui: Ui, area: Area, machine: Machine, name: str, act: Command | None) -> None:
    canvas, is_on = ui.canvas, machine.setting[name]
    colour, rows = signal_colour(ui, list(machine.setting).index(name)), Space(area.inset(2, 6), gap=4)
    button(ui, area, "", act, id=f"Switch {name}")
    canvas.text(name, rows.top(30), CONTROL.bold, colour, "centre", may_cut=True)
    track = rows.rest.middle(min(72, rows.rest.width - 6), 34)
    canvas.box(track, colour if is_on else ui.theme.line, 17)
    knob = (Space(track).right if is_on else Space(track).left)(34)
    canvas.dot(knob.centre, 14, ui.theme.panel)
    canvas.text(str(is_on), knob, SMALL.bold, ui.theme.text, "centre")


def _lamp(ui: Ui, area: Area, name: str, value: int | None, signal: int) -> None:
    canvas, colour, rows = ui.canvas, signal_colour(ui, signal), Space(area.inset(0, 4), gap=2)
    canvas.text(name, rows.top(30), CONTROL.bold, colour, "centre", may_cut=True)
    if value is None:
        canvas.text("settling" if area.width > 76 else "…", rows.rest, SMALL, ui.theme.muted, "centre")
        return
    canvas.dot(rows.rest.centre, 22, colour if value else ui.theme.line, stroke=0 if value else 3)
    canvas.text(str(value), rows.rest, CONTROL.bold, ui.theme.panel if value else ui.theme.text, "centre")


def _number(ui: Ui, area: Area, name: str, bits: list[int | None]) -> None:
    upper, lower = area.inset(0, 4).rows(2, 0)
    binary = "".join("?" if bit is None else str(bit) for bit in bits)
    ui.canvas.text(
        f"{name} {binary}" if area.width > 140 else binary, upper, SMALL.mono, ui.theme.muted, "centre"
    )
    ui.canvas.text(f"= {'?' if None in bits else int(binary, 2)}", lower, SUBHEADING, ui.theme.text, "centre")
