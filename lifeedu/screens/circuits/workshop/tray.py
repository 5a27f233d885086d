"""The row of pieces on offer, with the buttons that undo and remove."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

from lifeedu.screens.circuits.workshop.editor import REMOVE, START_OVER, Editor
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import action_button
from lifeedu.ui.area import GAP, Area, Space
from lifeedu.ui.events import Control
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW, SMALL
from lifeedu.ui.widgets import button

_HEIGHT = 80
_NARROWEST = 84
_PADDING = 8
_TOOLS = (START_OVER, REMOVE, actions.REDO, actions.UNDO)  # From the right.
_TOOL_GAP = 4


def draw_tray(ui: Ui, space: Space, editor: Editor[Any], locked: Mapping[str, str]) -> None:
    """Draw the tray at the top of `space`. `locked` says how to earn each kind that cannot be used yet."""
    commands = editor.commands()
    editor.locked_kinds = locked
    height = ROW if editor.needs_room else _HEIGHT
    first = Space(space.top(height))
    top = first.rest
    tools = [first.right(ROW, _TOOL_GAP).middle(height=ROW) for _ in _TOOLS]
    pages = _pages(ui, editor, first.rest.width, space.rest.width)
    rows = pages[editor.tray_page % len(pages)]
    places = [first, *(Space(space.top(height, GAP)) for _ in pages[0][1:])]
    tiles = [
        (kind, row.left(_width(ui, editor, kind)))
        for kinds, row in zip(rows, places, strict=False)
        for kind in kinds
    ]
    for kind, tile in tiles:
        if kind in locked:
            _locked_tile(ui, editor, kind, tile, locked[kind])
        else:
            _tile(ui, editor, kind, tile)
    if len(pages) > 1:
        more = places[-1].right(ROW)
        button(ui, more, "", editor.turn_tray, icon="right", id="tray/more", name="More blocks")
    editor.tray = top._replace(height=space.rest.y - top.y)
    for action, place in reversed(list(zip(_TOOLS, tools, strict=True))):
        action_button(ui, place, action, commands)


def _width(ui: Ui, editor: Editor[Any], kind: str) -> float:
    least = ROW if editor.needs_room else _NARROWEST
    return max(least, ui.canvas.width_of(editor.LABELS[kind], SMALL) + 2 * _PADDING)


def _pages(ui: Ui, editor: Editor[Any], first_width: float, width: float) -> list[list[list[str]]]:
    """Share the kinds out into pages of rows. Only a phone has several pages, to leave the sheet room."""
    most_rows = 1 if ui.is_sideways else 2 if ui.is_upright else math.inf
    pages: list[list[list[str]]] = [[[]]]
    room = first_width
    for kind in editor.puzzle.tray:
        needed = _width(ui, editor, kind)
        is_last_row = len(pages[-1]) == most_rows
        if is_last_row and needed + GAP + ROW > room:  # The row ends in the button that turns the page.
            pages.append([[]])
            room = first_width
        elif needed > room:
            pages[-1].append([])
            room = width
        pages[-1][-1].append(kind)
        room -= needed + GAP
    return pages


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
