"""What can be done to blocks: selecting a group, moving and copying it, and labelling and setting one."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from math import dist
from typing import Any, ClassVar

from lifeedu.labs.workshop.blocks import BLOCKS
from lifeedu.labs.workshop.drawing import Block, Drawing
from lifeedu.labs.workshop.puzzle import NOWHERE, Slot
from lifeedu.labs.workshop.widths import WIDE
from lifeedu.labs.workshop.wiring_puzzle import LONGEST_LABEL, WiringPuzzle
from lifeedu.screens.circuits.workshop import groups
from lifeedu.screens.circuits.workshop.block_faces import draw_shape
from lifeedu.screens.circuits.workshop.editor import REMOVE, Editor, id_of
from lifeedu.screens.circuits.workshop.roomy_plan import NUMBER, has_a_program
from lifeedu.screens.circuits.workshop.sheet import WiringSheet
from lifeedu.screens.circuits.workshop.sheet_plan import SYMBOLS
from lifeedu.screens.frame.actions import CUT, SELECT_ALL, Action, Commands
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area, Point
from lifeedu.ui.events import Key
from lifeedu.ui.field import Field
from lifeedu.ui.frame import Ui

PICK = Action("pick-blocks", "Select", "select", "Select several blocks, or hold Shift", ("s",))
COPY = Action("copy-blocks", "Copy", "copy", "Copy the selected blocks", ("ctrl+c",))
PASTE = Action("paste-blocks", "Paste", "paste", "Paste blocks", ("ctrl+v",))
DUPLICATE = Action("duplicate", "Duplicate", "duplicate", "Make another of what is selected", ("ctrl+d",))
LABEL = Action("label-block", "Label", "pencil", "Give the selected block a label", ("r", "f2"))

_STEPS = {"+": 1, "=": 1, "-": -1}


class BlockEditor(Editor[Drawing]):
    """An editor whose pieces are blocks. Several can be selected as a *group*, which moves as one.

    While the user is *picking*, a click or Enter adds a block to the group, or takes it out.
    """

    LABELS: ClassVar = {id: kind.label for id, kind in BLOCKS.items()}
    ABOUT: ClassVar = {id: kind.about for id, kind in BLOCKS.items()}
    puzzle: WiringPuzzle

    def __init__(self, shell: Shell, puzzle: WiringPuzzle, design: Drawing) -> None:
        super().__init__(shell, puzzle, design)
        self.sheet = WiringSheet(shell.ui, Area(0, 0, 1, 1), puzzle, design)  # As it was last drawn.
        self.group: frozenset[str] = frozenset()  # Ids. It is empty if a block is selected alone.
        self.is_picking = False
        self.has_tools = self.sheet.is_roomy  # A small level shows them once one has been used.
        self.label_field: Field | None = None  # While a label is being typed.
        self.on_open: Callable[[Block], object] | None = None  # Edits a block whose setting is a program.
        self._grip: Point = 0, 0  # From the pointer to the middle of the block in hand.
        self._on_click: Callable[[], object] | None = None  # If the block in hand is put down unmoved.

    def new_piece(self, kind: str) -> Block:
        return Block(self.design.spare_id, kind, NOWHERE)

    def point_of(self, slot: Slot) -> Point:
        return self.sheet.point_of(slot)

    @property
    def needs_room(self) -> bool:
        return self.sheet.is_roomy

    def essence(self, design: Drawing) -> object:
        return [(block.id, block.kind, block.setting) for block in design.pieces], design.wires

    def draw_icon(self, ui: Ui, kind: str, area: Area) -> None:
        side = area.height * 0.72
        body = area.middle(side if kind in SYMBOLS else 1.4 * side, side)
        draw_shape(ui, kind, body, ui.theme.text)
        for pins, x in ((BLOCKS[kind].inputs, body.x - 5), (BLOCKS[kind].outputs, body.right + 5)):
            if not set(pins).isdisjoint(BLOCKS[kind].wide):
                ui.canvas.box(Area(x, body.centre[1], 0, 0).inset(-4), ui.theme.text, 0)

    def in_words(self, piece: Block) -> str:
        label = f"“{piece.label}”, " if piece.label else ""
        setting = f", set to {_number_of(piece)}" if piece.kind == NUMBER else ""
        return f"{label}{super().in_words(piece)}{setting}{', selected' if piece.id in self.group else ''}"

    @property
    def chosen(self) -> list[Block]:
        """The blocks that are selected: the group, or else one block, or none."""
        if self.group or self.is_picking:
            return [block for block in self.design.pieces if block.id in self.group]
        return [self.piece] if self.piece else []

    def commands(self) -> Commands:
        chosen = self.chosen
        own = {
            PICK: self._toggle_picking if self.design.pieces or self.is_picking else None,
            SELECT_ALL: partial(self.choose, self.design.pieces),
            COPY: self._copy if chosen else None,
            CUT: self._cut if chosen else None,
            PASTE: self._paste if self.shell.copied_blocks.pieces else None,
            DUPLICATE: self._duplicate if chosen else None,
            LABEL: partial(self._ask_for_label, chosen[0]) if len(chosen) == 1 else None,
            REMOVE: partial(self._remove, chosen[0]) if chosen else None,
        }
        return {**super().commands(), **(dict.fromkeys(own) if self.is_locked else own)}

    def set_block(self, id: str, setting: str) -> None:
        """Give a block a setting, as one step that can be undone. A bad one raises a `LifeError`."""
        for block in (block for block in self.design.pieces if block.id == id):
            BLOCKS[block.kind].inside_for(setting)
            self.change(self._with(block, setting=setting))

    def open(self, block: Block) -> None:
        if self.on_open:
            self.on_open(block)

    def step_number(self, block: Block, step: int) -> None:
        """Count a number block up or down. From 15 it goes round to 0."""
        self.set_block(block.id, str((_number_of(block) + step) % 2**WIDE))

    def choose(self, blocks: Iterable[Block]) -> None:
        """Select these blocks, and no others."""
        blocks = list(blocks)
        self.let_go()
        self.selected = blocks[0].at if blocks else None
        if len(blocks) > 1 or self.is_picking:
            self.group, self.has_tools = frozenset(block.id for block in blocks), True

    def let_go(self) -> None:
        super().let_go()
        self.group, self._on_click = frozenset(), None

    def select(self, slot: Slot) -> None:
        group = self.group
        super().select(slot)
        if self.is_picking or (self.piece and self.piece.id in group):
            self.group = group

    def pick_up(self, piece: Block) -> None:
        ui = self.shell.ui
        is_adding = self.is_picking or "shift" in ui.held_keys
        was_chosen = piece in self.chosen
        if is_adding and not was_chosen:
            self._toggle(piece)
        super().pick_up(piece)
        x, y = self.point_of(piece.at)
        self._grip = (x - ui.pointer[0], y - ui.pointer[1]) if ui.pointer and self.sheet.is_roomy else (0, 0)
        if is_adding:
            self._on_click = partial(self._toggle, piece) if was_chosen else None
        elif ui.clicks == 2:
            self._on_click = partial(self.open if has_a_program(piece) else self._ask_for_label, piece)

    def on_key(self, key: Key) -> bool:
        ui, piece = self.shell.ui, self.piece
        if self.label_field and ui.text_field and key.chord == "escape":
            self._stop_labelling()
            return True
        if self.is_locked or ui.text_field:
            return False
        if key.chord == "escape" and self.is_picking:
            self._toggle_picking()
        elif (
            PASTE.answers(key) and self.shell.copied_blocks.pieces
        ):  # Before the app looks for a link to open.
            self._paste()
        elif piece and piece.kind == NUMBER and key.character in _STEPS and "ctrl" not in key.chord:
            self.step_number(piece, _STEPS[key.character])
        elif key.chord == "return" and piece and ui.focus == id_of(piece.at) and self.is_picking:
            self._toggle(piece)
            self.selected = piece.at
        elif key.chord == "return" and piece and ui.focus == id_of(piece.at) and has_a_program(piece):
            self.open(piece)
        else:
            return super().on_key(key)
        return True

    def _moving_with(self, piece: Block) -> list[Block]:
        return self.chosen if piece.id in self.group and piece in self.design.pieces else [piece]

    def _with(self, piece: Block, **changes: Any) -> Drawing:
        if "at" not in changes or piece not in self.design.pieces:
            return super()._with(piece, **changes)
        moved = {block.id: block for block in groups.moved(self._moving_with(piece), piece, changes["at"])}
        return replace(self.design, pieces=tuple(moved.get(block.id, block) for block in self.design.pieces))

    def _free_slots(self, piece: Block) -> list[Slot]:
        moving = self._moving_with(piece)
        free = set(self.puzzle.slots) - {block.at for block in self.design.pieces if block not in moving}
        return groups.places_for(moving, piece, free)

    def _free_slot_near(self, point: Point, piece: Block) -> Slot | None:
        dx, dy = self._grip if piece in self.design.pieces else (0, 0)
        return super()._free_slot_near((point[0] + dx, point[1] + dy), piece)

    def _put_down(self) -> None:
        design, on_click = self.design, self._on_click
        super()._put_down()
        if on_click and self.design == design:
            on_click()

    def _remove(self, piece: Block) -> None:
        gone = self._moving_with(piece)
        has_focus = self.shell.ui.focus in {id_of(block.at) for block in gone}
        self.change(self.design.with_pieces(tuple(each for each in self.design.pieces if each not in gone)))
        self.let_go()
        if has_focus:  # On the next block, a held key would remove that too.
            self.shell.ui.move_focus(f"tray/{piece.kind}")

    def _toggle(self, piece: Block) -> None:
        chosen = self.chosen
        self.choose(block for block in self.design.pieces if (block in chosen) != (block == piece))

    def _toggle_picking(self) -> None:
        chosen = self.chosen
        self.is_picking = not self.is_picking
        self.choose(chosen)

    @property
    def _chosen_part(self) -> Drawing:
        return groups.part_of(self.design, {block.id for block in self.chosen})

    def _copy(self) -> None:
        self.shell.copied_blocks = part = self._chosen_part
        self.shell.say(f"Copied {len(part.pieces)} block{'s' * (len(part.pieces) > 1)}.")

    def _cut(self) -> None:
        self.shell.copied_blocks = self._chosen_part
        self._remove(self.chosen[0])

    def _duplicate(self) -> None:
        self._add(self._chosen_part, min(block.at for block in self.chosen))

    def _paste(self) -> None:
        """Paste at the pointer if that is on the sheet, or else in the middle of what is in view."""
        pointer = self.shell.ui.pointer
        point = pointer if pointer and self.field.has(pointer) else self.field.centre
        self._add(
            self.shell.copied_blocks, min(self.puzzle.slots, key=lambda at: dist(self.point_of(at), point))
        )

    def _add(self, part: Drawing, near: Slot) -> None:
        """Add a copy of as much of a part as the tray would give, and select it."""
        usable = set(self.puzzle.tray).difference(self.locked_kinds)
        kept = groups.part_of(part, {block.id for block in part.pieces if block.kind in usable})
        if kept.pieces:
            design = groups.pasted(self.design, kept, self.puzzle.slots, near)
            if design is None:
                self.shell.say("There is no room left. Remove something first.")
                return
            self.change(design)
            self.is_picking = False
            self.choose(design.pieces[-len(kept.pieces) :])
            if self.selected and self.shell.ui.focus:
                self.shell.ui.move_focus(id_of(self.selected))
        if left_out := dict.fromkeys(
            self.LABELS[each.kind] for each in part.pieces if each.kind not in usable
        ):
            self.shell.say(f"Left out, because you cannot use them here: {', '.join(left_out)}.")

    def _ask_for_label(self, block: Block) -> None:
        self.choose([block])
        self.has_tools = True
        self.label_field = Field(
            "block-label",
            block.label,
            partial(self._label, block.id),
            label="Label",
            hint="Type a label",
            submit_on_leaving=True,
            takes_focus=True,
            longest=LONGEST_LABEL,
        )

    def _label(self, id: str, words: str) -> None:
        for block in (block for block in self.design.pieces if block.id == id):
            self.change(self._with(block, label=" ".join(words.split())[:LONGEST_LABEL]))
        self._stop_labelling()

    def _stop_labelling(self) -> None:
        self.label_field = None
        if self.selected and self.shell.ui.focus == "block-label":
            self.shell.ui.focus = id_of(self.selected)


def _number_of(block: Block) -> int:
    return int(block.setting or BLOCKS[NUMBER].usual_setting)
