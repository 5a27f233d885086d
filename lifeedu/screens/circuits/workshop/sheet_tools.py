"""A sheet's buttons: the row along its bottom, and those on the blocks that can be set."""

from functools import partial

from lifeedu.screens.circuits.workshop.block_editor import COPY, DUPLICATE, LABEL, PASTE, PICK, BlockEditor
from lifeedu.screens.circuits.workshop.roomy_plan import HEAD, NUMBER, has_a_program
from lifeedu.screens.circuits.workshop.sheet_window import FIT, ZOOM_IN, ZOOM_OUT
from lifeedu.screens.frame.actions import action_button
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import SMALL
from lifeedu.ui.widgets import button

_TOOLS = PICK, COPY, PASTE, DUPLICATE, LABEL, ZOOM_OUT, ZOOM_IN, FIT
_SIDE = 44
_GAP = 4
_LEAST_ADVICE = 480  # With less width than this beside the tools, the advice goes under them.
_ON_A_BLOCK = 40


def cut_footer(ui: Ui, inside: Space, editor: BlockEditor) -> tuple[Space, Area | None]:
    """Cut room from the bottom of the sheet for its advice, and for its tools if it shows them."""
    if not (editor.has_tools or editor.shell.copied_blocks.pieces):
        return Space(inside.bottom(SMALL.line - 4, gap=0)), None
    side = ui.target(_SIDE)
    width = len(_TOOLS) * (side + _GAP)
    if inside.rest.width - width < _LEAST_ADVICE:
        return Space(inside.bottom(SMALL.line - 4, gap=_GAP)), inside.bottom(side, _GAP)
    row = Space(inside.bottom(side, _GAP))
    return row, row.right(width)


def draw_tools(ui: Ui, area: Area, editor: BlockEditor) -> None:
    """Draw the tools, or in their place the field for a label."""
    if field := editor.label_field:
        field.draw(ui, area)
        if ui.focus != field.id:
            editor.label_field, ui.stale = None, True
        return
    commands = editor.commands()
    tools = [tool for tool in _TOOLS if tool in commands]
    width = min(area.width, len(tools) * (area.height + _GAP))
    for tool, place in zip(tools, Space(area).right(width).columns(len(tools), _GAP), strict=True):
        action_button(
            ui, place, tool, commands, kind="chosen" if tool is PICK and editor.is_picking else "plain"
        )


def draw_settings(ui: Ui, editor: BlockEditor) -> None:
    """Draw − and + on each number block, and on each program the button that opens it."""
    sheet = editor.sheet
    first = len(ui.controls)
    with sheet.lens.over(ui):
        for block in () if editor.is_locked else sheet.drawing.pieces:
            body = sheet.plan.body_of(block)
            inside = Space(body._replace(y=body.y + HEAD, height=body.height - HEAD).inset(5))
            if block.kind == NUMBER:
                for cut, step, icon, name in (
                    (inside.left, -1, "minus", "Less"),
                    (inside.right, 1, "plus", "More"),
                ):
                    count = partial(editor.step_number, block, step)
                    button(ui, cut(_ON_A_BLOCK), "", count, icon=icon, id=f"set/{block.id}/{icon}", name=name)
            elif has_a_program(block) and editor.on_open:
                place, open_it = inside.bottom(_ON_A_BLOCK), partial(editor.open, block)
                button(ui, place, "Edit", open_it, kind="primary", id=f"open/{block.id}", style=SMALL)
        for control in ui.controls[first:]:
            control.area = ui.within_reach(control.area)
