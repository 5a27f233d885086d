"""The row of pieces on offer, with the buttons that undo and remove."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from lifeedu.screens.circuits.workshop.editor import REMOVE, START_OVER, Editor
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import action_button
from lifeedu.ui.area import GAP, Area, Space
from lifeedu.ui.events import Control
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW, SMALL

_HEIGHT = 80
_NARROWEST = 84
_PADDING = 8
_TOOLS = (START_OVER, REMOVE, actions.REDO, actions.UNDO)  # From the right.
_TOOL_GAP = 4


def draw_tray(ui: Ui, space: Space, editor: Editor[Any], locked: Mapping[str, str]) -> None:
    """Draw the tray at the top of `space`. `locked` says how to earn each kind that cannot be used yet."""
    commands = editor.commands()
    first = Space(space.top(_HEIGHT))
    top = first.rest
    tools = [first.right(ROW, _TOOL_GAP).middle(height=ROW) for _ in _TOOLS]
    for kind, tile in _tiles(ui, first, space, editor):
        if kind in locked:
            _locked_tile(ui, editor, kind, tile, locked[kind])
        else:
            _tile(ui, editor, kind, tile)
    editor.tray = top._replace(height=space.rest.y - top.y)
    for action, place in reversed(list(zip(_TOOLS, tools, strict=True))):
        action_button(ui, place, action, commands)


def _tiles(ui: Ui, row: Space, space: Space, editor: Editor[Any]) -> Iterator[tuple[str, Area]]:
    for kind in editor.puzzle.tray:
        width = max(_NARROWEST, ui.canvas.width_of(editor.LABELS[kind], SMALL) + 2 * _PADDING)
        if width > row.rest.width:
            row = Space(space.top(_HEIGHT, GAP))
        yield kind, row.left(width)


def _tile(ui: Ui, editor: Editor[Any], kind: str, area: Area) -> None:
    theme = ui.theme
    fill = theme.control
    if not editor.is_locked:
        state = ui.add(editor.tile_control(kind, area))
        ui.ring(area, state)
        if editor.held is not None and editor.held.kind == kind and editor.held not in editor.design.pieces:
            fill = theme.accent_wash
        elif state.hovered:
            fill = theme.hover
    ui.canvas.box(area, fill)
    inside = Space(area.inset(0, 4), gap=0)
    ink = theme.disabled if editor.is_locked else theme.text
    ui.canvas.text(editor.LABELS[kind], inside.bottom(SMALL.line), SMALL, ink, "centre")
    editor.draw_icon(ui, kind, inside.rest)


def _locked_tile(ui: Ui, editor: Editor[Any], kind: str, area: Area, how: str) -> None:
    label = editor.LABELS[kind]
    ui.ring(
        area, ui.add(Control(f"tray/{kind}", area, how, label=label, on_click=partial(editor.shell.say, how)))
    )
    ui.canvas.outline(area, ui.theme.line)
    inside = Space(area.inset(0, 4), gap=0)
    ui.canvas.text(label, inside.bottom(SMALL.line), SMALL, ui.theme.muted, "centre")
    ui.canvas.icon("lock", inside.rest, ui.theme.muted)
