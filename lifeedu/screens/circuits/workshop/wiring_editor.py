"""Editing a schematic: the sheet's controls, and what a press on each of them does."""

from functools import partial

from lifeedu.labs.workshop.blocks import BLOCKS
from lifeedu.labs.workshop.drawing import Block, Drawing, Pin
from lifeedu.labs.workshop.puzzle import Fault
from lifeedu.labs.workshop.wiring_puzzle import WiringPuzzle
from lifeedu.screens.circuits.close_up import draw_beam
from lifeedu.screens.circuits.symbols import curve
from lifeedu.screens.circuits.workshop import sheet_tools
from lifeedu.screens.circuits.workshop.block_editor import BlockEditor
from lifeedu.screens.circuits.workshop.editor import REMOVE, Readout
from lifeedu.screens.circuits.workshop.roomy_plan import NUMBER, RoomyPlan
from lifeedu.screens.circuits.workshop.sheet import WiringSheet
from lifeedu.screens.circuits.workshop.sheet_plan import DOT, SYMBOLS, least_size
from lifeedu.screens.circuits.workshop.sheet_window import SheetWindow
from lifeedu.screens.circuits.workshop.wire_hand import GRIP, WireHand
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area
from lifeedu.ui.backdrop import Backdrop
from lifeedu.ui.events import Control, Key
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW, SMALL
from lifeedu.ui.widgets import panel

_WIRE_GRIP = 14
_PADDING = 12
_LEAST_WINDOW = 560  # The height that a large sheet would like, on a phone.


class WiringEditor(BlockEditor):
    """The editor for a schematic, in which the pieces are blocks and the user runs wires between pins."""

    def __init__(self, shell: Shell, puzzle: WiringPuzzle, design: Drawing) -> None:
        super().__init__(shell, puzzle, design)
        self._laid_out_for: object = None
        self._backdrop = Backdrop()
        self._hand = WireHand(self)
        self._window = SheetWindow(self, self._click_sheet)
        self._shown_fault: Fault | None = None
        self._checked: tuple[Drawing | None, bool] = None, False

    @property
    def is_busy(self) -> bool:
        return self._hand.start is not None

    @property
    def advice(self) -> str:
        if start := self._hand.start:
            shape = "square" if self.sheet.is_wide(start) else "dot"
            return f"Join it to {'a hollow' if self.sheet.is_source(start) else 'a solid'} {shape}."
        if self.held and not self.shell.ui.is_pressed:
            return "Now click the sheet to put it there."
        if self._hand.selected:
            return "The bin removes this wire."
        if self.is_picking:
            return "Click blocks, or drag a box round them."
        if len(self.chosen) > 1:
            return f"{len(self.chosen)} blocks. Drag one to move them all."
        if self.piece and self.piece.kind == NUMBER:
            return "Press − or + to set the number."
        if not self.design.pieces:
            return "Drag a block from the tray on to the sheet."
        if self.sheet.is_roomy and self._is_unfinished:
            return "Wire square to square, and dot to dot."
        if self._is_unfinished:
            return "Drag from a solid dot to a hollow one, to wire them."
        if not self.puzzle.goal.inputs:
            return "Point at a wire to follow it."
        return "Click a switch to try it. Click a wire to select it."

    def commands(self) -> Commands:
        commands = {**super().commands(), **self._window.commands()}
        if self._hand.selected in self.design.wires and not self.is_locked:
            commands[REMOVE] = self._hand.remove
        return commands

    def let_go(self) -> None:
        super().let_go()
        self._hand.let_go()

    def on_key(self, key: Key) -> bool:
        if key.chord == "escape" and (self._hand.start or self._hand.selected):
            self.let_go()
            return True
        return super().on_key(key) or self._window.on_key(key)

    def pick_up(self, piece: Block) -> None:
        if not self._finish_wire():
            super().pick_up(piece)

    def draw(self, ui: Ui, area: Area, readout: Readout, note: str) -> None:
        """Draw the sheet and its controls, with advice along the bottom and `note` in the corner."""
        inside = panel(ui, area, padding=_PADDING)
        footer, tools = sheet_tools.cut_footer(ui, inside, self)
        self.field = area._replace(height=tools.y - area.y) if tools else area
        room, window = inside.rest, self._window
        if self.sheet.is_roomy:
            sheet = self._lay_out(ui, room)
            assert isinstance(sheet.plan, RoomyPlan)
            sheet.look_through(window.panner.look(ui, room, sheet.plan.size))
        else:
            least = least_size(ui, self.puzzle) if ui.is_handheld else (0, 0)
            sheet = self._lay_out(ui, window.panner.place(ui, room, least))
        window.add_control(ui)
        is_clipped = window.panner.can_move or sheet.is_roomy
        with ui.canvas.clipped(room.inset(-DOT, 0) if is_clipped else ui.canvas.visible):
            self._draw_sheet(ui, sheet, readout)
            window.draw_box(ui)
        sheet.name_what_is_outside(room)
        window.finish(ui)
        ui.canvas.text(note, footer.right(ui.canvas.width_of(note, SMALL.bold)), SMALL.bold, ui.theme.text)
        if not self.is_locked:
            ui.canvas.text(self.advice, footer.rest, SMALL, ui.theme.muted, may_cut=True)
            if self._hand.start or self._hand.selected or self.group:
                ui.announce(self.advice)
        if tools:
            sheet_tools.draw_tools(ui, tools, self)
        self.add_field(ui)

    def draw_on_show(
        self, ui: Ui, area: Area, room: Area, readout: Readout, beam: tuple[int, Area] | None
    ) -> None:
        """Draw the design for a class, in `room` on a panel. A `beam` joins a gate to its close-up."""
        self._window.is_open = False
        sheet = self._lay_out(ui, room, is_on_show=True)
        lit = sheet.lit_pins(readout)

        def paint() -> None:
            panel(ui, area)
            if beam and (block := sheet.area_of_gate(beam[0])):
                draw_beam(ui, block.inset(-DOT), beam[1], beam[1].x > room.right)
            sheet.paint(lit)

        self._backdrop.draw(ui, area, paint, (sheet, lit, beam))
        sheet.draw_words(readout)

    def draw_for_print(self, ui: Ui, area: Area) -> None:
        sheet = WiringSheet(ui, area, self.puzzle, self.design, is_on_show=self.sheet.is_roomy)
        sheet.paint(frozenset(sheet.pins if sheet.is_roomy else ()))
        sheet.draw_words(None)
        sheet.draw_pins(None, sheet.pins)

    def least_height(self, ui: Ui) -> float:
        """Work out the height at which the whole sheet shows on a phone, or enough of a large one."""
        sheet = _LEAST_WINDOW + ROW if self.sheet.is_roomy else least_size(ui, self.puzzle)[1]
        return sheet + 2 * _PADDING + SMALL.line

    def _lay_out(self, ui: Ui, area: Area, is_on_show: bool = False) -> WiringSheet:
        drawing, old = self.preview, self.sheet
        if lifted := self._hand.lifted:
            drawing = drawing.unwired(lifted)
        if self._laid_out_for != (wanted := (area, drawing, self.design, ui.canvas.scale, is_on_show)):
            self._laid_out_for = wanted
            logic = old.logic if self.essence(old.drawing) == self.essence(drawing) else None
            self.sheet = WiringSheet(
                ui, area, self.puzzle, drawing, is_on_show, spaced_for=self.design, logic=logic
            )
        return self.sheet

    @property
    def _is_unfinished(self) -> bool:
        if self._checked[0] is not self.design:  # Checking a large drawing takes longer than a frame.
            self._checked = self.design, self.puzzle.mistake(self.design) is not None
        return self._checked[1]

    def _draw_sheet(self, ui: Ui, sheet: WiringSheet, readout: Readout) -> None:
        rings = [
            (body, self.add_piece(ui, block, body))
            for block in self.design.pieces
            for body in [sheet.body_of(block).inset(-DOT * sheet.lens.zoom)]
        ]
        ids = {block.id for block in (self.held, *self.chosen) if block}
        chosen = [block.at for block in sheet.drawing.pieces if block.id in ids]
        looks = sheet.lit_pins(readout), chosen, self._hand.selected, self._net_pointed_at(ui, sheet)

        def paint() -> None:
            sheet.mark_free_slots()
            sheet.paint(*looks)

        self._backdrop.draw(ui, self.field.inset(4), paint, (sheet, sheet.lens, looks))
        sheet.draw_words(readout)
        for body, state in rings if self.is_picking else ():
            ui.ring(body, state)
        sheet_tools.draw_settings(ui, self)
        self._draw_pins(ui, sheet, readout)
        if readout.fault and (place := sheet.pins.get(readout.fault.pin)):
            ui.canvas.dot(place, 3 * DOT, ui.theme.bad, stroke=5)
            if readout.fault is not self._shown_fault:
                self._window.panner.reveal(ui, Area(*place, 0, 0).inset(-3 * DOT))
        self._shown_fault = readout.fault

    def _net_pointed_at(self, ui: Ui, sheet: WiringSheet) -> Pin | None:
        """Name the source of the wire or pin that is under the pointer, or selected, or has the focus."""
        if not sheet.is_roomy or self.is_busy:
            return None
        pin = None
        if ui.pointer and not ui.is_pressed and ui.hovered == "sheet":
            pin = sheet.wire_at(ui.pointer, _WIRE_GRIP)
        controls = (id.removeprefix("pin/") for id in (ui.hovered, ui.focus) if id and id.startswith("pin/"))
        pin = pin or next(controls, self._hand.selected)
        return sheet.drawing.wires.get(pin, pin) if pin else None

    def _draw_pins(self, ui: Ui, sheet: WiringSheet, readout: Readout) -> None:
        hand = self._hand
        other_end = hand.other_end()
        marked = [other_end, hand.start]
        focused = next((pin for pin in sheet.pins if ui.focus == f"pin/{pin}"), None)
        if hand.start in sheet.pins and (end := sheet.pins.get(focused or other_end or "", ui.pointer)):
            ui.canvas.path(curve([sheet.pins[hand.start], end]), ui.theme.accent, 4)
        words = _words_for_pins(self.design)
        # On a large sheet the pins are close, so each takes only the presses that are nearest to it.
        side = max(1.5 * GRIP * sheet.lens.zoom, DOT) if sheet.is_roomy else 2 * GRIP
        side = ui.target(side) if not sheet.is_roomy or sheet.lens.zoom > 0.6 else side
        for pin, place in () if self.is_locked else sheet.pins.items():
            label, tip = words.get(pin, (f"Pin {pin}", ""))
            source = self.design.wires.get(pin)
            if source:
                label += f", wired from {words[source][0] if source in words else f'Pin {source}'}"
            if sheet.is_wide(pin):
                label += f", carries {sheet.carried(readout).get(source or pin, 'a number')}"
            control = Control(
                f"pin/{pin}",
                Area(*place, 0, 0).inset(-side / 2),
                on_press=lambda at, button: hand.press(at),
                on_release=hand.release,
                on_cancel=self.let_go,
                on_enter=partial(hand.enter, pin),
                tip=tip,
                label=label,
            )
            state = ui.add(control)
            if state.focused and source:
                ui.announce(label)
            reach = GRIP * sheet.lens.zoom if sheet.is_roomy else GRIP - 6
            ui.ring(Area(*place, 0, 0).inset(-reach), state, GRIP)
            if state.hovered and not ui.is_pressed:
                marked.append(pin)
        fitting = set(hand.fitting(hand.start)) if hand.start and sheet.is_roomy else None
        sheet.draw_pins(readout, sheet.pins, marked, fitting)

    def _finish_wire(self) -> bool:
        end = self._hand.other_end()
        return end is not None and self._hand.finish_at(end)

    def _click_sheet(self) -> None:
        pointer = self.shell.ui.pointer
        if self.is_locked or pointer is None or self._finish_wire():
            return
        self.let_go()
        if sink := self.sheet.wire_at(pointer, _WIRE_GRIP):
            self._hand.select(sink)


def _words_for_pins(drawing: Drawing) -> dict[Pin, tuple[str, str]]:
    """Give the name of each block's pin for a screen reader, and its tip. Only a box's pins need a tip."""
    return {
        block.pin(name): (
            f"Pin {name} of block {number}, {kind.label}" + (f" “{block.label}”" if block.label else ""),
            "" if block.kind in SYMBOLS else f"{name}. {kind.label}: {kind.about}",
        )
        for number, block in enumerate(drawing.pieces, 1)
        for kind in [BLOCKS[block.kind]]
        for name in (*kind.inputs, *kind.outputs)
    }
