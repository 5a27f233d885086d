"""Moving, copying and pasting a group of blocks, with the wires that run between them."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from math import dist

from lifeedu.labs.workshop.drawing import Block, Drawing, Pin
from lifeedu.labs.workshop.puzzle import Slot


def part_of(drawing: Drawing, ids: Collection[str]) -> Drawing:
    """Give these blocks alone, with the wires that both start and end among them."""
    blocks = tuple(block for block in drawing.pieces if block.id in ids)
    pins = {pin for block in blocks for pin in (*block.inputs, *block.outputs)}
    return Drawing(blocks, {sink: source for sink, source in drawing.wires.items() if {sink, source} <= pins})


def places_for(blocks: Sequence[Block], leader: Block, free: Collection[Slot]) -> list[Slot]:
    """List the slots that one of these blocks can go to, if the others keep their places round it."""
    steps = [(block.at[0] - leader.at[0], block.at[1] - leader.at[1]) for block in blocks]
    return sorted((x, y) for x, y in free if all((x + dx, y + dy) in free for dx, dy in steps))


def moved(blocks: Sequence[Block], leader: Block, to: Slot) -> list[Block]:
    dx, dy = to[0] - leader.at[0], to[1] - leader.at[1]
    return [replace(block, at=(block.at[0] + dx, block.at[1] + dy)) for block in blocks]


def pasted(drawing: Drawing, part: Drawing, slots: Collection[Slot], near: Slot) -> Drawing | None:
    """Add a copy of a part, after the other blocks. Return None if there are too few free slots.

    The copy keeps its shape if that fits anywhere. Otherwise each block takes the nearest slot that is left.
    """
    free = set(slots) - {block.at for block in drawing.pieces}
    if len(free) < len(part.pieces):
        return None
    leader = min(part.pieces, key=lambda block: block.at)
    start = min(places_for(part.pieces, leader, free), key=lambda slot: dist(slot, near), default=near)
    ids = {}
    for block in moved(part.pieces, leader, start):
        slot = min(sorted(free), key=lambda slot: dist(slot, block.at))
        free.remove(slot)
        ids[block.id] = drawing.spare_id
        drawing = drawing.with_pieces((*drawing.pieces, replace(block, id=ids[block.id], at=slot)))

    def copy_of(pin: Pin) -> Pin:
        id, _, name = pin.partition(".")
        return f"{ids[id]}.{name}"

    for sink, source in part.wires.items():
        drawing = drawing.wired(copy_of(source), copy_of(sink))
    return drawing
