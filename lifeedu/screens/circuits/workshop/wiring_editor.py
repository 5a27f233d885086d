"""Editing a schematic: placing blocks, and running wires from dot to dot."""

import math
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from lifeedu.labs.workshop.blocks import BLOCKS
from lifeedu.labs.workshop.drawing import Block, Drawing, Pin
from lifeedu.labs.workshop.puzzle import NOWHERE, Fault, Slot
from lifeedu.labs.workshop.wiring_puzzle import WiringPuzzle
from lifeedu.screens.circuits.close_up import draw_beam
from lifeedu.screens.circuits.symbols import curve
from lifeedu.screens.circuits.workshop.editor import REMOVE, Editor, Readout
from lifeedu.screens.circuits.workshop.sheet import (
    DOT,
    SYMBOLS,
    WiringSheet,
    draw_shape,
    least_size,
    points_along,
)
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area, Point, Space
from lifeedu.ui.backdrop import Backdrop
from lifeedu.ui.events import Control, Key
from lifeedu.ui.frame import Ui
from lifeedu.ui.panning import Panner
from lifeedu.ui.theme import SMALL
from lifeedu.ui.widgets import panel

# Distances from a pin: within which a press takes it, and within which a wire's end snaps to it.
_GRIP = 20
_SNAP = 44
_WIRE_GRIP = 14
_PADDING = 12


class WiringEditor(Editor[Drawing]):
    """The editor for a schematic, in which the pieces are blocks and the user runs wires between pins.

    A wire goes from a source, such as a switch or a block's output, to a sink, such as a lamp or a block's
    input. A sink has at most one wire, so a wire is known by its sink. The user can drag a wire, click its
    two ends, or press Enter on each.
    """

    LABELS: ClassVar = {id: kind.label for id, kind in BLOCKS.items()}
    ABOUT: ClassVar = {id: kind.about for id, kind in BLOCKS.items()}
    puzzle: WiringPuzzle

    def __init__(self, shell: Shell, puzzle: WiringPuzzle, design: Drawing) -> None:
        super().__init__(shell, puzzle, design)
        self._sheet = WiringSheet(shell.ui, Area(0, 0, 1, 1), puzzle, design)
        self._laid_out_for: object = None
        self._backdrop = Backdrop()
        self._panner = Panner()
        self._wire_from: Pin | None = None  # The fixed end of a wire that is being run.
        self._wire: Pin | None = None  # The one that is selected, by the pin that it feeds.
        self._pressed: Pin | None = None
        self.on_open: Callable[[Block], object] | None = None  # Edits a block whose setting is a program.

    def set_block(self, id: str, setting: str) -> None:
        """Give a block a setting, as one step that can be undone. A bad one raises a `LifeError`."""
        for block in (block for block in self.design.pieces if block.id == id):
            BLOCKS[block.kind].inside_for(setting)
            self.change(self._with(block, setting=setting))

    def new_piece(self, kind: str) -> Block:
        return Block(self.design.spare_id, kind, NOWHERE)

    def point_of(self, slot: Slot) -> Point:
        return self._sheet.point_of(slot)

    @property
    def is_busy(self) -> bool:
        return self._wire_from is not None

    def essence(self, design: Drawing) -> object:
        return [(block.id, block.kind, block.setting) for block in design.pieces], design.wires

    def draw_icon(self, ui: Ui, kind: str, area: Area) -> None:
        side = area.height * 0.72
        draw_shape(ui, kind, area.middle(side if kind in SYMBOLS else 1.4 * side, side), ui.theme.text)

    @property
    def advice(self) -> str:
        if self._wire_from:
            return f"Join it to {'a hollow' if self._is_source(self._wire_from) else 'a solid'} dot."
        if self.held and not self.shell.ui.is_pressed:
            return "Now click the sheet to put it there."
        if self._wire:
            return "The bin removes this wire."
        if not self.design.pieces:
            return "Drag a block from the tray on to the sheet."
        if self.puzzle.mistake(self.design):
            return "Drag from a solid dot to a hollow one, to wire them."
        return "Click a switch to try it. Click a wire to select it."

    def commands(self) -> Commands:
        if self._wire in self.design.wires and not self.is_locked:
            return {**super().commands(), REMOVE: self._remove_wire}
        return super().commands()

    def let_go(self) -> None:
        super().let_go()
        self._wire_from = self._wire = self._pressed = None

    def on_key(self, key: Key) -> bool:
        if key.chord == "escape" and (self._wire_from or self._wire):
            self.let_go()
            return True
        return super().on_key(key)

    def draw(self, ui: Ui, area: Area, readout: Readout, note: str) -> None:
        """Draw the sheet and its controls, with advice along the bottom and `note` in the corner."""
        inside = panel(ui, area, padding=_PADDING)
        footer = Space(inside.bottom(SMALL.line - 4, gap=0))
        self.field = area
        panner = self._panner
        least = least_size(ui, self.puzzle) if ui.is_handheld else (0, 0)
        sheet = self._lay_out(ui, panner.place(ui, inside.rest, least))
        control = Control("sheet", area, focusable=False, on_click=self._click_sheet, on_press=panner.hold)
        control.on_drag = panner.pull if panner.can_move else None
        ui.add(control)
        with ui.canvas.clipped(inside.rest.inset(-DOT, 0) if panner.can_move else ui.canvas.visible):
            self._draw_sheet(ui, sheet, readout)
        sheet.name_what_is_outside(inside.rest)
        panner.finish(ui)
        ui.canvas.text(note, footer.right(ui.canvas.width_of(note, SMALL.bold)), SMALL.bold, ui.theme.text)
        if not self.is_locked:
            ui.canvas.text(self.advice, footer.rest, SMALL, ui.theme.muted, may_cut=True)
            if self._wire_from or self._wire:
                ui.announce(self.advice)
        self.add_field(ui)

    def draw_on_show(
        self, ui: Ui, area: Area, room: Area, readout: Readout, beam: tuple[int, Area] | None
    ) -> None:
        """Draw the design for a class, in `room` on a panel. A `beam` joins a gate to its close-up."""
        sheet = self._lay_out(ui, room, is_on_show=True)
        lit = sheet.lit_pins(readout)

        def paint() -> None:
            panel(ui, area)
            if beam and (block := sheet.area_of_gate(beam[0])):
                draw_beam(ui, block.inset(-DOT), beam[1], beam[1].x > room.right)
            sheet.paint(lit, None, None)

        self._backdrop.draw(ui, area, paint, (sheet, lit, beam))
        sheet.draw_words(readout)

    def least_height(self, ui: Ui) -> float:
        """Work out the height at which the whole sheet shows on a phone."""
        return least_size(ui, self.puzzle)[1] + 2 * _PADDING + SMALL.line

    def _draw_sheet(self, ui: Ui, sheet: WiringSheet, readout: Readout) -> None:
        for block in self.design.pieces:
            self.add_piece(ui, block, sheet.body_of(block).inset(-DOT))
        looks = sheet.lit_pins(readout), self.target or self.selected, self._wire

        def paint() -> None:
            sheet.mark_free_slots()
            sheet.paint(*looks)

        self._backdrop.draw(ui, self.field.inset(4), paint, (sheet, looks))
        sheet.draw_words(readout)
        self._draw_pins(ui, sheet)
        if readout.fault:
            self._point_out(ui, readout.fault)

    def draw_for_print(self, ui: Ui, area: Area) -> None:
        sheet = WiringSheet(ui, area, self.puzzle, self.design)
        sheet.paint(frozenset(), None, None)
        sheet.draw_words(None)
        for pin in sheet.pins:
            sheet.draw_pin(pin, self._is_source(pin))

    def _lay_out(self, ui: Ui, area: Area, is_on_show: bool = False) -> WiringSheet:
        drawing = self.preview
        if self._is_lifting and self._pressed:
            drawing = drawing.unwired(self._pressed)
        if self._laid_out_for != (area, drawing, ui.canvas.scale, is_on_show):
            self._laid_out_for = area, drawing, ui.canvas.scale, is_on_show
            self._sheet = WiringSheet(ui, area, self.puzzle, drawing, is_on_show)
        return self._sheet

    def _draw_pins(self, ui: Ui, sheet: WiringSheet) -> None:
        other_end = self._other_end()
        focused = next((pin for pin in sheet.pins if ui.focus == f"pin/{pin}"), None)
        if self._wire_from and (end := sheet.pins.get(focused or other_end or "", ui.pointer)):
            ui.canvas.path(curve([sheet.pins[self._wire_from], end]), ui.theme.accent, 4)
        for pin, place in sheet.pins.items():
            is_marked = pin in (other_end, self._wire_from)
            if not self.is_locked:
                label, tip = self._words_for(pin)
                if pin in self.design.wires:
                    label += f", wired from {self._words_for(self.design.wires[pin])[0]}"
                control = Control(
                    f"pin/{pin}",
                    Area(*place, 0, 0).inset(-ui.target(2 * _GRIP) / 2),
                    on_press=lambda at, button: self._press(at),
                    on_release=self._release,
                    on_cancel=self.let_go,
                    on_enter=partial(self._enter_pin, pin),
                    tip=tip,
                    label=label,
                )
                state = ui.add(control)
                if state.focused and pin in self.design.wires:
                    ui.announce(label)
                ui.ring(Area(*place, 0, 0).inset(6 - _GRIP), state, _GRIP)
                is_marked = is_marked or (state.hovered and not ui.is_pressed)
            sheet.draw_pin(pin, self._is_source(pin), 1.5 * DOT if is_marked else DOT)

    def _point_out(self, ui: Ui, fault: Fault) -> None:
        if fault.pin in self._sheet.pins:
            ui.canvas.dot(self._sheet.pins[fault.pin], 3 * DOT, ui.theme.bad, stroke=5)

    def _words_for(self, pin: Pin) -> tuple[str, str]:
        """Return a pin's name for a screen reader, and its tip. Only a box's pins need a tip."""
        for number, block in enumerate(self.design.pieces, 1):
            kind = BLOCKS[block.kind]
            for name in (name for name in (*kind.inputs, *kind.outputs) if block.pin(name) == pin):
                tip = "" if block.kind in SYMBOLS else f"{name}. {kind.label}: {kind.about}"
                return f"Pin {name} of block {number}, {kind.label}", tip
        return f"Pin {pin}", ""

    def _is_source(self, pin: Pin) -> bool:
        return pin in self.puzzle.sources(self._sheet.drawing)

    def _pin_near(self, point: Point, pins: list[Pin], reach: float) -> Pin | None:
        distances = {pin: math.dist(point, self._sheet.pins[pin]) for pin in pins}
        return min((pin for pin in pins if distances[pin] < reach), key=distances.__getitem__, default=None)

    @property
    def _is_lifting(self) -> bool:
        """Whether the end of a wire is being dragged off the pin that it fed."""
        return (
            self._pressed in self.design.wires and self._pressed != self._wire_from and self._has_left_the_pin
        )

    @property
    def _has_left_the_pin(self) -> bool:
        pointer = self.shell.ui.pointer
        if self._pressed is None or pointer is None:
            return False
        return self._pin_near(pointer, list(self._sheet.pins), 1.5 * _GRIP) != self._pressed

    def _other_end(self) -> Pin | None:
        """Return the pin that the wire in hand would join if it were dropped now, or None."""
        return self._end_for(self._wire_from) if self._wire_from else None

    def _end_for(self, start: Pin) -> Pin | None:
        """Return the pin at the pointer that a wire from `start` could join.

        On a block, prefer a free one.
        """
        pointer = self.shell.ui.pointer
        if pointer is None:
            return None
        pins = self.puzzle.sinks(self.design) if self._is_source(start) else self.puzzle.sources(self.design)
        for block in self.design.pieces:
            if self._sheet.body_of(block).has(pointer):
                own = [pin for pin in pins if pin in (*block.inputs, *block.outputs)]
                free = [pin for pin in own if pin not in self._sheet.drawing.wires]
                return self._pin_near(pointer, free or own, math.inf)
        if self._sheet.terminal_at(pointer) in pins:
            return self._sheet.terminal_at(pointer)
        return self._pin_near(pointer, pins, _SNAP)

    def _press(self, at: Point) -> None:
        """Start or finish a wire at the nearest pin, since pins may be closer than a finger is wide."""
        pin = self._pin_near(at, list(self._sheet.pins), math.inf)
        if pin and not self._finish_at(pin):
            self.let_go()
            self._pressed = pin
            self._wire_from = self.design.wires.get(pin, pin)

    def _release(self) -> None:
        """Drop a wire that was dragged.

        A mere click on a wired sink selects its wire. After a click on any other pin, the new wire stays in
        hand until the next click.
        """
        pressed = self._pressed
        start = self._wire_from
        end = self._other_end()
        if pressed is None or start is None:
            return
        if self._has_left_the_pin:
            drawing = self.design if pressed == start else self.design.unwired(pressed)
            if end is None and pressed != start:  # Pulled back to a solid dot, the pin is fed from there.
                start, end = pressed, self._end_for(pressed)
            self.change(self._joined(drawing, start, end) if end else drawing)
            self.let_go()
        elif pressed != start:
            self._select_wire(pressed)
        self._pressed = None

    def _enter_pin(self, pin: Pin) -> None:
        if self._finish_at(pin):
            return
        if pin in self.design.wires:
            self._select_wire(pin)
        else:
            self.let_go()
            self._wire_from = pin

    def _finish_at(self, pin: Pin) -> bool:
        """End the wire in hand at `pin`. Return False if there is none, or it cannot end there.

        Ending a wire at its own start lets it go.
        """
        start = self._wire_from
        if start is None or (pin != start and self._is_source(pin) == self._is_source(start)):
            return False
        if pin != start:
            self.change(self._joined(self.design, start, pin))
        self.let_go()
        return True

    def _joined(self, drawing: Drawing, start: Pin, end: Pin) -> Drawing:
        return drawing.wired(start, end) if self._is_source(start) else drawing.wired(end, start)

    def pick_up(self, piece: Block) -> None:
        if not ((end := self._other_end()) and self._finish_at(end)):
            super().pick_up(piece)

    def _click_sheet(self) -> None:
        pointer = self.shell.ui.pointer
        if self._panner.has_moved:
            return
        if self.is_locked or pointer is None or ((end := self._other_end()) and self._finish_at(end)):
            return
        self.let_go()
        for sink, route in self._sheet.routes.items():
            if any(math.dist(pointer, point) < _WIRE_GRIP for point in points_along(route)):
                self._wire = sink

    def _select_wire(self, sink: Pin) -> None:
        self.let_go()
        self._wire = sink

    def _remove_wire(self) -> None:
        if self._wire:
            self.change(self.design.unwired(self._wire))
        self.let_go()
