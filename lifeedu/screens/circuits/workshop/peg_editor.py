"""Editing a pegboard, over its running cells: placing parts, turning them, and timing guns."""

import math
from functools import partial
from typing import Any, ClassVar

from lifeedu.labs.circuits.machine import Machine
from lifeedu.labs.workshop.crossings import Outcome
from lifeedu.labs.workshop.glider_puzzle import GliderPuzzle
from lifeedu.labs.workshop.pegboard import HEADINGS, NOTCHES, PITCH, Crossing, Layout, Part
from lifeedu.labs.workshop.puzzle import NOWHERE, Slot
from lifeedu.screens.circuits.workshop.editor import Editor, Readout
from lifeedu.screens.circuits.workshop.peg_plan import PegPlan, draw_part_sign, outcome_colour
from lifeedu.screens.frame.actions import Action, Commands, action_button
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area, Point, Space
from lifeedu.ui.display.board_view import BoardView
from lifeedu.ui.events import Control
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, ROW, SMALL

TURN = Action("turn", "Turn", "rotate", "Turn the part that is selected", ("r",))
LATER = Action("later", "Later", "plus", "Time the gun one notch later", ("+", "="))
EARLIER = Action("earlier", "Earlier", "minus", "Time the gun one notch earlier", ("-",))

TOOLS_HEIGHT = 84
TOOLS_WIDTH = 300  # Where they stand beside the board, with the rule under them.
FIRST_DIAL = 3  # Of a new gun. Across a stream of timing 0, it is more than one notch from any answer.
_PEG_MIDDLE = 1.5  # Cells from a peg to the middle of a glider on it.
_TIMING_WIDTH = 84
_FACINGS = {"ne": "up and right", "se": "down and right", "sw": "down and left", "nw": "up and left"}
_MEANINGS = {"wreck": "a mess", "vanish": "both vanish", "miss": "they miss"}
_RULE: dict[Outcome, str] = {
    "vanish": "1 apart: vanish",
    "miss": "5 to 7 apart: miss",
    "wreck": "other: mess",
}


def _draw_rule(ui: Ui, area: Area, crossings: list[Crossing]) -> None:
    """Draw the rule for two timings that cross. What happens at these `crossings` is in bold."""
    present = {crossing.outcome for crossing in crossings}
    for (outcome, words), line in zip(_RULE.items(), area.rows(len(_RULE), gap=0), strict=True):
        is_present = outcome in present
        style, ink = (SMALL.bold, outcome_colour(ui, outcome)) if is_present else (SMALL, ui.theme.muted)
        ui.canvas.text(words, line, style, ink, may_cut=True)


def _in_words(crossing: Crossing) -> str:
    first, second = crossing.legs
    return f"Timings {first.timing} and {second.timing} cross: {_MEANINGS[crossing.outcome]}."


class PegEditor(Editor[Layout]):
    """The editor for a pegboard, in which the pieces are guns, eaters and reflectors.

    It is drawn over the running cells. The user can turn a gun or a reflector, and time a gun with a dial.
    """

    LABELS: ClassVar = {"gun": "Gun", "eater": "Eater", "reflector": "Reflector"}
    ABOUT: ClassVar = {
        "gun": "fires a stream of gliders",
        "eater": "swallows one stream",
        "reflector": "bounces one stream, as a mirror would, and adds 1 to its timing",
    }
    puzzle: GliderPuzzle

    def __init__(self, shell: Shell, puzzle: GliderPuzzle, design: Layout) -> None:
        super().__init__(shell, puzzle, design)
        self._corner: Point = (0, 0)  # Where the first peg is on screen.
        self._pitch = 1.0
        self._before_the_dial = design

    def new_piece(self, kind: Any) -> Part:
        return Part(kind, NOWHERE, dial=FIRST_DIAL if kind == "gun" else 0)

    def point_of(self, slot: Slot) -> Point:
        return self._corner[0] + slot[0] * self._pitch, self._corner[1] + slot[1] * self._pitch

    def draw_icon(self, ui: Ui, kind: str, area: Area) -> None:
        radius = area.height * 0.36
        ui.canvas.dot(area.centre, radius, ui.theme.accent, stroke=2)
        draw_part_sign(ui, self.new_piece(kind), area.centre, radius, ui.theme.accent)
        if kind == "eater":
            ui.canvas.dot(area.centre, radius / 2, ui.theme.accent)

    @property
    def advice(self) -> str:
        if self.held and not self.shell.ui.is_pressed:
            return "Now click a dot to put it there."
        if not self.design.pieces:
            return "Drag a part from the tray on to a dot."
        if self.piece:
            return "An eater faces the first stream that reaches it."
        return "Drag a part to move it. Click one to change it."

    def in_words(self, piece: Part) -> str:
        words = super().in_words(piece)
        if piece.fires:
            return f"{words}, facing {_FACINGS[piece.facing]}, timing {piece.dial}"
        return words if piece.kind == "eater" else f"{words}, {'upright' if piece.upright else 'flat'}"

    def commands(self) -> Commands:
        part = None if self.is_locked else self.piece
        is_gun = part is not None and part.fires
        return {
            **super().commands(),
            TURN: self._turn if part and part.kind != "eater" else None,
            LATER: partial(self._turn_dial, 1) if is_gun else None,
            EARLIER: partial(self._turn_dial, -1) if is_gun else None,
        }

    def draw_over(
        self, ui: Ui, area: Area, view: BoardView, machine: Machine, readout: Readout, is_on_show: bool
    ) -> None:
        """Draw the plan over the cells. On show, it has no empty pegs, and its labels are large."""
        x, y = (shift + _PEG_MIDDLE for shift in machine.shift)
        self.field = area
        self._corner = view.point_of(x, y)
        self._pitch = view.point_of(x + PITCH, y)[0] - self._corner[0]
        plan = PegPlan(ui, self.puzzle, self.point_of)
        if is_on_show:
            cells = [view.area_of(each.box.moved(*machine.shift)) for each in machine.circuit.landmarks]
            plan.draw_on_show(self.design, self.puzzle.routes(self.design), readout, cells)
            return
        for part in self.design.pieces:
            self.add_piece(ui, part, plan.area_of(part.at))
        layout = self.preview
        plan.draw(layout, self.puzzle.routes(layout), readout, self.target or self.selected)
        self.add_field(ui)

    def draw_for_print(self, ui: Ui, area: Area) -> None:
        draw_plan(ui, area, self.puzzle, self.design)

    def draw_tools(self, ui: Ui, area: Area) -> None:
        commands = self.commands()
        space = Space(area)
        row = Space(space.top(TOOLS_HEIGHT))
        if commands[TURN] is None:
            advice = "" if self.is_locked else self.advice
            height = min(ui.canvas.height_of(advice, SMALL, area.width), area.height)
            ui.canvas.paragraph(
                advice, area.middle(height=height), SMALL, ui.theme.muted, "centre", may_cut=True
            )
            return
        action_button(
            ui, lambda width: row.left(width, gap=24).middle(height=ROW), TURN, commands, not ui.is_handheld
        )
        if commands[LATER]:
            if not ui.is_handheld:
                ui.canvas.text("Timing", row.left(_TIMING_WIDTH), CONTROL, ui.theme.text)
            action_button(ui, row.left(ROW).middle(height=ROW), EARLIER, commands)
            self._draw_dial(ui, row.left(TOOLS_HEIGHT))
            action_button(ui, row.left(ROW, gap=16).middle(height=ROW), LATER, commands)
        routes = self.puzzle.routes(self.design)
        if routes.has_timing:
            _draw_rule(ui, space.top(TOOLS_HEIGHT) if space.rest.height else row.rest, routes.crossings)
        if routes.crossings:
            ui.announce(" ".join(map(_in_words, routes.crossings)))

    def _draw_dial(self, ui: Ui, area: Area) -> None:
        """Draw the dial that times a gun. It does not say what any other notch would do."""
        x, y = area.centre
        radius = area.height / 2 - 7

        def notch(number: int, reach: float) -> Point:
            angle = math.tau * number / NOTCHES
            return x + reach * math.sin(angle), y - reach * math.cos(angle)

        def grip(at: Point, _button: int) -> None:
            self._before_the_dial = self.design
            turn_to(at)

        def turn_to(at: Point) -> None:
            """Turn the dial to the notch nearest `at`. One undo takes a whole drag back."""
            turn = self.alter if self.design is self._before_the_dial else self.amend
            if self.piece:
                turn(dial=min(range(NOTCHES), key=lambda number: math.dist(notch(number, radius), at)))

        tip = "When its gliders set off. It goes round like a clock, so 14 and 0 are 1 apart."
        ui.add(Control("dial", area, tip, focusable=False, on_press=grip, on_drag=turn_to))
        for number in range(NOTCHES):
            ui.canvas.dot(notch(number, radius), 3, ui.theme.muted)
        ui.canvas.dot(notch(self.piece.dial, radius), 7, ui.theme.accent)
        ui.canvas.text(str(self.piece.dial), area, CONTROL, ui.theme.text, "centre")

    def _turn(self) -> None:
        if self.piece.fires:
            facings = list(HEADINGS)
            self.alter(facing=facings[(facings.index(self.piece.facing) + 1) % len(facings)])
        else:
            self.alter(upright=not self.piece.upright)

    def _turn_dial(self, notches: int) -> None:
        self.alter(dial=(self.piece.dial + notches) % NOTCHES)


def draw_plan(ui: Ui, area: Area, puzzle: GliderPuzzle, design: Layout) -> None:
    """Draw a pegboard's parts and streams alone, with no cells and no controls."""
    columns, rows = puzzle.size
    pitch = min(area.width / (columns + 1), area.height / (rows + 1))
    left, top, _, _ = area.middle(pitch * (columns - 1), pitch * (rows - 1))
    plan = PegPlan(ui, puzzle, lambda peg: (left + peg[0] * pitch, top + peg[1] * pitch))
    plan.draw(design, puzzle.routes(design), None, selected=None)
