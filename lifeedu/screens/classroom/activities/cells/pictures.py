"""The game's pictures of cells: the class's board beside the true one, and one cell's neighbourhood."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from lifeedu.core.arrays import Grid, Pixels
from lifeedu.core.fate import Fate
from lifeedu.life.pictures.look import Look
from lifeedu.life.pictures.painting import tiled
from lifeedu.life.pictures.sprites import LARGEST, sprite
from lifeedu.school.classroom.activities.cells.game import BoardPair
from lifeedu.screens.chaos.comparison import damage_colour
from lifeedu.screens.race.runner import largest_style
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import SUBHEADING

# The codes of the sprites. The first two are a board's own.
_DEAD, _ALIVE, _DIMMED, _EXTRA, _MISSING = range(5)
_DIMMING = 0.4  # Of the cells that agree, so that the damage stands out.
_RIM = 0.2  # Of a missing cell, as a share of its side.
_GAP = 24


def draw_pair(ui: Ui, area: Area, pair: BoardPair, look: Look, name: str) -> None:
    """Draw two boards. On the first, a cell too many is pink, and one that is missing has a pink rim."""
    heading = SUBHEADING.line
    beside = min((area.width - _GAP) / 2, area.height - heading)
    stacked = min(area.width, (area.height - _GAP) / 2 - heading)
    if stacked > beside:
        places = area.middle(stacked, 2 * (stacked + heading) + _GAP).rows(2, _GAP)
    else:
        places = area.middle(2 * beside + _GAP, beside + heading).columns(2, _GAP)
    damaged = np.array([[_DEAD, _MISSING], [_EXTRA, _DIMMED]], np.uint8)[pair.ours, pair.true]
    differ = "1 cell differs" if pair.damage == 1 else f"{pair.damage} cells differ"
    sides = (
        (name, damaged, differ, damage_colour(look))
        if pair.damage
        else (name, pair.ours, "", ui.theme.muted),
        ("The true board", pair.true, f"generation {pair.generation}", ui.theme.muted),
    )
    for place, (title, codes, note, colour) in zip(places, sides, strict=True):
        space = Space(place, gap=0)
        row = space.top(heading).middle(_draw_cells(ui, space.rest, codes, look).width)
        style = largest_style(ui, "The true board  generation 88", row.width, SUBHEADING.size)
        ui.canvas.text(title, row, style, ui.theme.text)
        ui.canvas.text(note, row, style, colour, "right")


def draw_neighbourhood(ui: Ui, area: Area, cells: Grid, look: Look) -> None:
    """Draw three cells by three, and mark the middle one as the pupil's."""
    drawn = _draw_cells(ui, area, cells, look)
    own = drawn.middle(drawn.width / 3, drawn.height / 3)
    ui.canvas.outline(own.inset(-3), ui.theme.second, 8, 8)
    ui.canvas.text("you", own, SUBHEADING, look.paper if cells[1, 1] else look.ink, "centre")
    rows = "; ".join(", ".join("alive" if cell else "dead" for cell in row) for row in cells.tolist())
    ui.canvas.all_texts.append((f"Picture, row by row, with you in the middle: {rows}.", drawn))


def _draw_cells(ui: Ui, area: Area, codes: Grid, look: Look) -> Area:
    """Draw a square board as large as it fits, and return where it is."""
    room = ui.canvas.rect(area)
    cell = min(max(min(room.width, room.height) // len(codes), 1), LARGEST)
    side = cell * len(codes) / ui.canvas.scale
    drawn = area.middle(side, side)
    ui.canvas.image(tiled(codes, _sprites(look, cell)), drawn)
    ui.canvas.outline(drawn.inset(-1), ui.theme.line, 2, 0)
    return drawn


@lru_cache(maxsize=4)
def _sprites(look: Look, side: int) -> Pixels:
    plain = Look("plain", dark=look.on_black)  # Any other palette would give the answer away.
    dead, alive = sprite(plain, Fate.STAYS_DEAD, side), sprite(plain, Fate.ALIVE, side)
    dimmed = (alive * (1 - _DIMMING) + dead * _DIMMING).astype(np.uint8)
    extra = sprite(replace(plain, palette="damage"), Fate.ALIVE, side)
    missing = extra.copy()
    rim = max(round(side * _RIM), 1)
    missing[rim + 1 : -rim, rim + 1 : -rim] = plain.paper
    return np.stack([dead, alive, dimmed, extra, missing])
