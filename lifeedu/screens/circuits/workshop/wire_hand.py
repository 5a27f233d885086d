"""Running a wire from one pin to another, by a drag, by two clicks, or by Enter on each."""

import math

from lifeedu.labs.workshop.drawing import Drawing, Pin
from lifeedu.screens.circuits.workshop.block_editor import BlockEditor
from lifeedu.ui.area import Point

# Distances from a pin: within which a press takes it, and within which a wire's end snaps to it.
GRIP = 20
_SNAP = 44
_NUMBER_TO_BIT = "This wire carries a number, but that round pin takes one bit. Put a Split between them."
_BIT_TO_NUMBER = "This wire carries one bit, but that square pin takes a number. Put a Join between them."


class WireHand:
    """The wire that is being run, or the one that is selected.

    A wire goes from a source, such as a switch or a block's output, to a sink, such as a lamp or a block's
    input. A sink has at most one wire, so a wire is known by its sink.
    """

    def __init__(self, editor: BlockEditor) -> None:
        self._editor = editor
        self.start: Pin | None = None  # The fixed end of a wire that is being run.
        self.selected: Pin | None = None
        self._pressed: Pin | None = None

    def let_go(self) -> None:
        self.start = self.selected = self._pressed = None

    @property
    def lifted(self) -> Pin | None:
        """The sink whose wire is being dragged off it, if there is one."""
        return self._pressed if self._is_lifting else None

    def fitting(self, start: Pin) -> list[Pin]:
        """List the pins that a wire from this one can join."""
        sheet = self._editor.sheet
        return [pin for pin in self._facing(start) if sheet.is_wide(pin) == sheet.is_wide(start)]

    def select(self, sink: Pin) -> None:
        self._editor.let_go()
        self.selected = sink

    def remove(self) -> None:
        if self.selected:
            self._editor.change(self._editor.design.unwired(self.selected))
        self._editor.let_go()

    def _facing(self, start: Pin) -> list[Pin]:
        editor = self._editor
        ends = editor.puzzle.sinks if editor.sheet.is_source(start) else editor.puzzle.sources
        return [pin for pin in ends(editor.design) if pin in editor.sheet.pins]

    def _pin_near(self, point: Point, pins: list[Pin], reach: float) -> Pin | None:
        distances = {pin: math.dist(point, self._editor.sheet.pins[pin]) for pin in pins}
        return min((pin for pin in pins if distances[pin] < reach), key=distances.__getitem__, default=None)

    @property
    def _is_lifting(self) -> bool:
        """Whether the end of a wire is being dragged off the pin that it fed."""
        return (
            self._pressed in self._editor.design.wires
            and self._pressed != self.start
            and self._has_left_the_pin
        )

    @property
    def _has_left_the_pin(self) -> bool:
        pointer = self._editor.shell.ui.pointer
        if self._pressed is None or pointer is None:
            return False
        return self._pin_near(pointer, list(self._editor.sheet.pins), 1.5 * GRIP) != self._pressed

    def other_end(self) -> Pin | None:
        """Return the pin that the wire in hand would join if it were dropped now, or None."""
        return self._end_for(self.start) if self.start else None

    def _end_for(self, start: Pin) -> Pin | None:
        """Return the pin at the pointer that a wire from `start` could join.

        On a block, prefer one that fits and is free.
        """
        pointer = self._editor.shell.ui.pointer
        if pointer is None:
            return None
        pins = self._facing(start)
        for block in self._editor.design.pieces:
            if self._editor.sheet.body_of(block).has(pointer):
                own = [pin for pin in pins if pin in (*block.inputs, *block.outputs)]
                own = [pin for pin in own if pin in self.fitting(start)] or own
                free = [pin for pin in own if pin not in self._editor.sheet.drawing.wires]
                return self._pin_near(pointer, free or own, math.inf)
        if self._editor.sheet.terminal_at(pointer) in pins:
            return self._editor.sheet.terminal_at(pointer)
        return self._pin_near(pointer, pins, _SNAP)

    def press(self, at: Point) -> None:
        """Start or finish a wire at the nearest pin, since pins may be closer than a finger is wide."""
        pin = self._pin_near(at, list(self._editor.sheet.pins), math.inf)
        if pin and not self.finish_at(pin):
            self._editor.let_go()
            self._pressed = pin
            self.start = self._editor.design.wires.get(pin, pin)

    def release(self) -> None:
        """Drop a wire that was dragged.

        A mere click on a wired sink selects its wire. After a click on any other pin, the new wire stays in
        hand until the next click.
        """
        pressed = self._pressed
        start = self.start
        end = self.other_end()
        if pressed is None or start is None:
            return
        if self._has_left_the_pin:
            drawing = self._editor.design if pressed == start else self._editor.design.unwired(pressed)
            if end is None and pressed != start:  # Pulled back to a solid dot, the pin is fed from there.
                start, end = pressed, self._end_for(pressed)
            self._editor.change(self._joined(drawing, start, end) if end else drawing)
            self._editor.let_go()
        elif pressed != start:
            self.select(pressed)
        self._pressed = None

    def enter(self, pin: Pin) -> None:
        if self.finish_at(pin):
            return
        if pin in self._editor.design.wires:
            self.select(pin)
        else:
            self._editor.let_go()
            self.start = pin

    def finish_at(self, pin: Pin) -> bool:
        """End the wire in hand at `pin`. Return False if there is none, or it cannot end there.

        Ending a wire at its own start lets it go.
        """
        start = self.start
        if start is None or (
            pin != start and self._editor.sheet.is_source(pin) == self._editor.sheet.is_source(start)
        ):
            return False
        if pin != start:
            self._editor.change(self._joined(self._editor.design, start, pin))
        self._editor.let_go()
        return True

    def _joined(self, drawing: Drawing, start: Pin, end: Pin) -> Drawing:
        """Add a wire. If its ends do not fit, say why, and give the design as it was before any lifting."""
        editor = self._editor
        source, sink = (start, end) if editor.sheet.is_source(start) else (end, start)
        if editor.puzzle.can_join(drawing, source, sink):
            return drawing.wired(source, sink)
        editor.shell.say(_NUMBER_TO_BIT if editor.sheet.is_wide(source) else _BIT_TO_NUMBER)
        return editor.design
