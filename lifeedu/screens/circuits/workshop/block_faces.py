"""What a block looks like: its shape, its name, its label, and the names of its pins."""

from lifeedu.labs.workshop.blocks import BLOCKS
from lifeedu.labs.workshop.drawing import Block
from lifeedu.screens.circuits import terminals
from lifeedu.screens.circuits.symbols import draw_not_ring, draw_symbol
from lifeedu.screens.circuits.workshop.roomy_plan import HEAD, NUMBER, RoomyPlan, pin_names
from lifeedu.screens.circuits.workshop.sheet_plan import SYMBOLS, SheetPlan
from lifeedu.ui.area import Area
from lifeedu.ui.canvas import Align
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, SMALL, SUBHEADING, Colour

_NAME_WIDTH = 0.75  # The room for a name inside a gate, as a share of its width.


def draw_shape(ui: Ui, kind: str, body: Area, colour: Colour, has_head: bool = False) -> None:
    if kind not in SYMBOLS:
        ui.canvas.box(body, ui.theme.control, 8)
        if has_head:
            ui.canvas.box(body._replace(height=HEAD), ui.theme.hover, 8)
        ui.canvas.outline(body, colour, 2.5 if has_head else max(2.5, body.height / 24), 8)
        return
    size = body.width / 2
    draw_symbol(ui, SYMBOLS[kind], body.centre, size, colour)
    if kind == "and-not":
        draw_not_ring(ui, (body.x, body.centre[1] + size / 2), -1, size, colour)


def write_on(ui: Ui, plan: SheetPlan, block: Block) -> None:
    """Write a block's words. Its label goes under it, and so does its name if there is no room inside."""
    canvas, body, name = ui.canvas, plan.body_of(block), BLOCKS[block.kind].label
    style = terminals.style_for(body.height * 0.42)
    is_hollow = SYMBOLS.get(block.kind, "not") != "not"
    if isinstance(plan, RoomyPlan) and block.kind not in SYMBOLS:
        canvas.text(name, body._replace(height=HEAD), CONTROL.bold, ui.theme.text, "centre", may_cut=True)
        name = ""
    elif is_hollow and canvas.width_of(name, style) <= _NAME_WIDTH * body.width:
        canvas.text(name, body.moved(body.width / 40, 0), style, ui.theme.text, "centre")
        name = ""
    if words := block.label or name:
        width = plan.room_for_name(block)
        style = SMALL.bold if block.label else style
        style = style if canvas.width_of(words, style) <= width else SMALL
        below = Area(body.centre[0] - width / 2, body.bottom + 4, width, SMALL.line)
        canvas.text(words, below, style, ui.theme.second if block.label else ui.theme.text, "centre", True)
    if block.kind == NUMBER:
        inside = body._replace(y=body.y + HEAD, height=body.height - HEAD)
        canvas.text(
            block.setting or BLOCKS[NUMBER].usual_setting, inside, SUBHEADING, ui.theme.text, "centre"
        )
    elif block.kind not in SYMBOLS:
        _name_the_pins(ui, plan, block, body)


def _name_the_pins(ui: Ui, plan: SheetPlan, block: Block, body: Area) -> None:
    kind, canvas = BLOCKS[block.kind], ui.canvas
    is_narrow = canvas.width_of(pin_names(block.kind), SMALL) > body.width - 12
    is_low = body.height / max(len(kind.inputs), len(kind.outputs)) < SMALL.size
    if (is_narrow or is_low) and not isinstance(plan, RoomyPlan):
        return  # Each pin's tip names it.
    style = CONTROL if isinstance(plan, RoomyPlan) else SMALL
    sides: dict[Align, tuple[str, ...]] = {"left": kind.inputs, "right": kind.outputs}
    for align, names in sides.items():
        for name in (name for name in names if name != "out" or len(names) > 1):
            line = Area(
                body.x + 6, plan.pins[block.pin(name)][1] - SMALL.size / 2, body.width - 12, SMALL.size
            )
            canvas.text(name, line, style, ui.theme.text, align)
