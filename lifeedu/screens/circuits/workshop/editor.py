"""Taking pieces from a tray, and putting, moving and removing them, by pointer or by keys, with undo."""

import math
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Generic, NamedTuple

from lifeedu.labs.workshop.puzzle import Bits, Design, Fault, Puzzle, Slot
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Action, Commands
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area, Point
from lifeedu.ui.events import Control, ControlState, Key
from lifeedu.ui.frame import Ui

REMOVE = Action("remove", "Remove", "bin", "Remove what is selected", ("delete", "backspace"))
START_OVER = Action("start-over", "Start over", "file", "Start again, with nothing placed", ("ctrl+n",))

_UNDO_STEPS = 200
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Readout(NamedTuple):
    """What an editor shows of the machine that is running, and what a click on a switch does."""

    setting: Bits
    lamps: Mapping[str, int | None]  # None is one that has not settled.
    flip: Callable[..., object] | None = None
    fault: Fault | None = None
    unreached: frozenset[int] = frozenset()  # Gates whose wires stay dark until gliders get there.


class Editor(ABC, Generic[Design]):
    """What the pegboard's editor and the schematic's have in common: pieces in slots, and undo.

    A design is never changed in place. Each edit makes a new one, and `change` keeps the old one for undo. No
    two pieces share a slot. A subclass says where the slots are on screen, and draws the design.
    """

    LABELS: ClassVar[Mapping[str, str]]  # The name of each kind of piece.
    ABOUT: ClassVar[Mapping[str, str]]  # What each kind of piece does.

    def __init__(self, shell: Shell, puzzle: Puzzle[Design], design: Design) -> None:
        self.shell = shell
        self.puzzle = puzzle
        self.design = design
        self.is_locked = False
        self.selected: Slot | None = None
        self.held: Any = None  # A piece that is being dragged, or that a click on the tray has picked up.
        self.field = self.tray = Area(0, 0, 0, 0)  # Where they were last drawn.
        self.locked_kinds: Collection[str] = ()  # Those that the tray last showed as locked.
        self.tray_page = 0  # A phone shows a long tray a page at a time.
        self.past: deque[Design] = deque(maxlen=_UNDO_STEPS)  # For undo.
        self._future: list[Design] = []
        self._was_holding_it = False

    @abstractmethod
    def new_piece(self, kind: str) -> Any:
        """Make a piece of this kind that is not yet in any slot."""

    @abstractmethod
    def point_of(self, slot: Slot) -> Point:
        """Return where a slot is on screen."""

    @abstractmethod
    def draw_icon(self, ui: Ui, kind: str, area: Area) -> None:
        """Draw the picture of a kind of piece, for its tile in the tray."""

    @abstractmethod
    def draw_for_print(self, ui: Ui, area: Area) -> None:
        """Draw the design alone, with no controls, for a picture that is saved."""

    @property
    @abstractmethod
    def advice(self) -> str:
        """What could be done next, for someone who has read no manual."""

    @property
    def is_busy(self) -> bool:
        """Whether an edit is half done. If so, the Tab key passes over a piece without selecting it."""
        return False

    @property
    def needs_room(self) -> bool:
        """Whether the design may be so large that the tray should take as little room as it can."""
        return False

    def in_words(self, piece: Any) -> str:
        """Say what a piece is and where it stands, for a screen reader."""
        return f"{self.LABELS[piece.kind]} at column {piece.at[0] + 1}, row {piece.at[1] + 1}"

    def essence(self, design: Design) -> object:
        """Return the part of a design that makes a difference to its gliders, for comparing two designs."""
        return design

    def commands(self) -> Commands:
        if self.is_locked:
            return dict.fromkeys((actions.UNDO, actions.REDO, REMOVE, START_OVER))
        return {
            actions.UNDO: self.undo if self.past else None,
            actions.REDO: self._redo if self._future else None,
            REMOVE: partial(self._remove, self.piece) if self.piece else None,
            START_OVER: self._start_over if self.design != type(self.design)() else None,
        }

    @property
    def piece(self) -> Any:
        """The piece that is selected, or None."""
        return next((piece for piece in self.design.pieces if piece.at == self.selected), None)

    @property
    def preview(self) -> Design:
        """The design as it would be if the piece in hand were put down now."""
        return self._with(self.held, at=self.target) if self.target else self.design

    @property
    def target(self) -> Slot | None:
        """The slot where the piece in hand would land if it were put down now, or None."""
        pointer = self.shell.ui.pointer
        if self.held is None or pointer is None or not self.field.has(pointer):
            return None
        return self._free_slot_near(pointer, self.held)

    def change(self, design: Design) -> None:
        """Replace the design, as one step that can be undone."""
        if design != self.design:
            self.past.append(self.design)
            self._future.clear()
            self.design = design

    def amend(self, **changes: object) -> None:
        """Like `alter`, but as part of the last step that can be undone."""
        self.design = self._with(self.piece, **changes)

    def alter(self, **changes: object) -> None:
        """Change the piece that is selected."""
        self.change(self._with(self.piece, **changes))

    def let_go(self) -> None:
        self.held = self.selected = None

    def turn_tray(self) -> None:
        self.tray_page += 1

    def tile_control(self, kind: str, area: Area) -> Control:
        return Control(
            f"tray/{kind}",
            area,
            f"{self.LABELS[kind]}: {self.ABOUT[kind]}",
            label=self.LABELS[kind],
            on_press=lambda at, button: self._take(kind),
            on_release=partial(self._let_go_of_tile, area),
            on_cancel=self.let_go,
            on_enter=partial(self._place_new, kind),
        )

    def add_piece(self, ui: Ui, piece: Any, area: Area) -> ControlState:
        if self.is_locked:
            return ControlState(hovered=False, pressed=False, focused=False)
        state = ui.add(
            Control(
                id_of(piece.at),
                ui.within_reach(area),
                label=self.in_words(piece),
                on_key=self.on_key,
                on_press=lambda at, button: self.pick_up(piece),
                on_release=self._put_down,
                on_cancel=self.let_go,
            )
        )
        if state.focused and self.selected != piece.at and not self.is_busy:
            self.select(piece.at)
            ui.stale = True
        return state

    def add_field(self, ui: Ui) -> None:
        """Add the control that puts down a piece in hand. Call this last, since it then takes every click."""
        if self.piece:
            ui.announce(self.in_words(self.piece))
        is_armed = self.held is not None and not ui.is_pressed
        area = self.field if is_armed or ui.is_holding("field") else Area(0, 0, 0, 0)
        ui.add(Control("field", area, focusable=False, on_release=self._put_down, on_stray_key=self.on_key))

    def select(self, slot: Slot) -> None:
        self.let_go()
        self.selected = slot

    def on_key(self, key: Key) -> bool:
        if key.chord == "escape" and (self.held or self.piece):
            self.let_go()
            self.shell.ui.refocus()
            return True
        if key.chord in ARROWS and self.piece and not self.is_locked:
            self._nudge(*ARROWS[key.chord])
            return True
        return False

    def _with(self, piece: Any, **changes: object) -> Design:
        pieces = self.design.pieces if piece in self.design.pieces else (*self.design.pieces, piece)
        return self.design.with_pieces(
            tuple(replace(each, **changes) if each == piece else each for each in pieces)
        )

    def _free_slots(self, piece: Any) -> list[Slot]:
        taken = {other.at for other in self.design.pieces if other != piece}
        return [slot for slot in self.puzzle.slots if slot not in taken]

    def _free_slot_near(self, point: Point, piece: Any) -> Slot | None:
        return min(
            self._free_slots(piece), key=lambda slot: math.dist(self.point_of(slot), point), default=None
        )

    def _place(self, piece: Any, slot: Slot | None) -> None:
        if slot is None:
            self.let_go()
            self.shell.say("There is no room left. Remove something first.")
        else:
            self.change(self._with(piece, at=slot))
            self.select(slot)

    def _take(self, kind: str) -> None:
        self._was_holding_it = self.held is not None and self.held.kind == kind
        self.let_go()
        self.held = self.new_piece(kind)

    def _let_go_of_tile(self, tile: Area) -> None:
        """End a press on a tile. A drag drops the piece, but a first click leaves it in hand."""
        pointer = self.shell.ui.pointer
        if self._was_holding_it or not (pointer and tile.has(pointer)):
            self._put_down()

    def _place_new(self, kind: str) -> None:
        piece = self.new_piece(kind)
        self._place(piece, self._free_slot_near(self.field.centre, piece))
        if self.selected:
            self.shell.ui.move_focus(id_of(self.selected))

    def pick_up(self, piece: Any) -> None:
        self.select(piece.at)
        self.held = piece

    def _put_down(self) -> None:
        piece = self.held
        pointer = self.shell.ui.pointer
        if piece and pointer and self.field.has(pointer):
            self._place(piece, self.target)
        elif piece in self.design.pieces and pointer and self.tray.has(pointer):
            self._remove(piece)
        self.held = None

    def _nudge(self, dx: int, dy: int) -> None:
        """Move the selected piece to the nearest free slot in one direction.

        Where two slots are equally near, it zigzags, so that the opposite key can bring it back.
        """
        x, y = self.piece.at

        def remoteness(slot: Slot) -> tuple[int, int, int]:
            ahead = (slot[0] - x) * dx + (slot[1] - y) * dy
            aside = abs(slot[1] - y) if dx else abs(slot[0] - x)
            return (aside, ahead, 0) if dx else (ahead, aside, abs(slot[0] // 2 - x // 2))

        ahead = [slot for slot in self._free_slots(self.piece) if (slot[0] - x) * dx + (slot[1] - y) * dy > 0]
        if slot := min(ahead, key=remoteness, default=None):
            ui = self.shell.ui
            has_focus = ui.focus == id_of((x, y))
            self._place(self.piece, slot)
            if has_focus:
                ui.move_focus(id_of(slot))

    def _remove(self, piece: Any) -> None:
        self.change(self.design.with_pieces(tuple(other for other in self.design.pieces if other != piece)))
        self.let_go()
        if self.shell.ui.focus == id_of(piece.at):  # On the next piece, a held key would remove that too.
            self.shell.ui.move_focus(f"tray/{piece.kind}")

    def _start_over(self) -> None:
        self.change(type(self.design)())
        self.shell.say("Cleared. Undo brings it back.")
        self.let_go()

    def undo(self) -> None:
        self._future.append(self.design)
        self._go_back_to(self.past.pop())

    def _redo(self) -> None:
        self.past.append(self.design)
        self._go_back_to(self._future.pop())

    def _go_back_to(self, design: Design) -> None:
        selected = self.selected
        self.let_go()
        self.design = design
        self.selected = selected


def id_of(slot: Slot) -> str:
    return f"piece/{slot[0]},{slot[1]}"
