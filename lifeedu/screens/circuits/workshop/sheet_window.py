"""The part of a sheet that is in view: panning it, zooming it, and dragging a box round blocks."""

from functools import partial
from math import dist

from lifeedu.screens.circuits.workshop.block_editor import BlockEditor
from lifeedu.screens.circuits.workshop.editor import ARROWS
from lifeedu.screens.frame.actions import Action, Commands
from lifeedu.ui.area import Area, Point
from lifeedu.ui.events import LEFT, Command, Control, Key
from lifeedu.ui.frame import Ui
from lifeedu.ui.zooming import ZoomingPanner

ZOOM_IN = Action("sheet-zoom-in", "Zoom in", "plus", "Zoom in. Then a drag or the arrows pan", ("]",))
ZOOM_OUT = Action("sheet-zoom-out", "Zoom out", "minus", "Zoom out from the sheet", ("[",))
FIT = Action("sheet-fit", "Fit the sheet", "fit", "Show the whole sheet", ("f",))

_ZOOM_STEP = 1.4
_KEY_STEP = 120
_CLICK = 16  # A press that moves further than this is a drag.


class SheetWindow:
    """Takes what is done to the bare sheet.

    A drag pans if there is more to see. It draws a box if there is not, or Shift is held, or the user is
    picking. Only a large sheet zooms.
    """

    def __init__(self, editor: BlockEditor, on_click: Command) -> None:
        self._editor = editor
        self._on_click = on_click
        self.panner = ZoomingPanner()
        self.is_open = False  # Whether the sheet was last drawn for editing, and not on show.
        self._corner: Point | None = None  # Where a box started.
        self._was_a_box = False
        self._shown_selection = editor.selected

    def commands(self) -> Commands:
        panner = self.panner
        if not (self.is_open and self._editor.sheet.is_roomy):
            return {}
        return {
            ZOOM_OUT: partial(panner.zoom_by, 1 / _ZOOM_STEP) if panner.can_zoom_out else None,
            ZOOM_IN: self._zoom_in if panner.can_zoom_in else None,
            FIT: panner.fit,
        }

    def on_key(self, key: Key) -> bool:
        """Pan by an arrow that has no block to move, or by Shift and an arrow."""
        step = ARROWS.get(key.chord.removeprefix("shift+"))
        if step is None or not self.panner.can_move or self._editor.shell.ui.text_field:
            return False
        self.panner.move_by(step[0] * _KEY_STEP, step[1] * _KEY_STEP)
        return True

    def add_control(self, ui: Ui) -> None:
        self.is_open = True
        control = Control("sheet", self._editor.field, focusable=False, on_click=self._click)
        control.on_press, control.on_release, control.on_cancel = self._press, self._release, self._cancel
        if self.panner.can_move or self._editor.is_picking:  # Otherwise a finger may scroll the page.
            control.on_drag = self._drag
        if self._editor.sheet.is_roomy:
            control.on_wheel, control.on_pinch = partial(self.panner.wheel, ui), self.panner.pinch
        ui.add(control)

    def draw_box(self, ui: Ui) -> None:
        if ui.is_holding("sheet") and (box := self._box):
            ui.canvas.outline(box, ui.theme.accent, 3, 0)

    def finish(self, ui: Ui) -> None:
        """Follow the focus, and a block that the keys have moved or pasted."""
        editor = self._editor
        is_new = editor.selected != self._shown_selection
        if is_new and editor.piece and not ui.is_pressed and ui.focus is None:
            self.panner.reveal(ui, editor.sheet.body_of(editor.piece))
        self._shown_selection = editor.selected
        self.panner.finish(ui)

    @property
    def _box(self) -> Area | None:
        start, end = self._corner, self._editor.shell.ui.pointer
        if start is None or end is None or dist(start, end) < _CLICK:
            return None
        (left, right), (top, bottom) = (sorted(pair) for pair in zip(start, end, strict=True))
        return Area(left, top, right - left, bottom - top)

    @property
    def _is_adding(self) -> bool:
        return self._editor.is_picking or "shift" in self._editor.shell.ui.held_keys

    def _zoom_in(self) -> None:
        """Zoom in on the selected block, if there is one."""
        slot = self._editor.selected
        self.panner.zoom_by(_ZOOM_STEP, self._editor.point_of(slot) if slot else None)

    def _press(self, at: Point, button: int) -> None:
        editor = self._editor
        may_box = button == LEFT and not (editor.is_locked or editor.is_busy)
        self._corner = at if may_box and (self._is_adding or not self.panner.can_move) else None
        self.panner.hold(at, button)

    def _drag(self, at: Point) -> None:
        if self._corner is None:
            self.panner.pull(at)

    def _cancel(self) -> None:
        self._corner = None

    def _release(self) -> None:
        editor, box = self._editor, self._box
        self._corner, self._was_a_box = None, box is not None
        if box:
            kept = editor.chosen if self._is_adding else []
            blocks = editor.design.pieces
            editor.choose(each for each in blocks if each in kept or editor.sheet.body_of(each).meets(box))
            self._shown_selection = editor.selected

    def _click(self) -> None:
        if not (self.panner.has_moved or self._was_a_box):
            self._on_click()
