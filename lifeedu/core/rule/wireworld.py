"""Brian Silverman's WireWorld: electrons that run along wires. The states are numbered as in Golly."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lifeedu.core.arrays import Grid
from lifeedu.core.bitmap import Bitmap
from lifeedu.core.box import Box
from lifeedu.core.fate import Fate
from lifeedu.core.rule.logic import Around, Planes, is_in, planes_of
from lifeedu.core.rule.many_states import CellState, ManyStates, StateLegend
from lifeedu.core.rule.names import spelled_out
from lifeedu.core.soup import soup

EMPTY, HEAD, TAIL, WIRE = range(4)
_SPARKS = 0.01  # The share of a soup's wire that starts as heads.


@dataclass(frozen=True)
class WireWorld(ManyStates):
    states = 4
    usual_brush = WIRE
    legend = StateLegend(
        {
            EMPTY: CellState(Fate.STAYS_DEAD, "empty", "stays empty"),
            HEAD: CellState(Fate.HEAD, "head", "becomes a tail"),
            TAIL: CellState(Fate.TAIL, "tail", "becomes wire"),
            WIRE: CellState(Fate.WIRE, "wire", "1 or 2 heads make it a head"),
        },
        states,
    )

    @classmethod
    def read(cls, text: str) -> Self | None:
        return cls() if spelled_out(text) == "wireworld" else None

    def __str__(self) -> str:
        return "WireWorld"

    def next_states(self, bordered: Grid, generation: int = 0) -> Grid:
        now = bordered[1:-1, 1:-1]
        heads = self.active_neighbours(bordered)
        following = np.array([EMPTY, TAIL, WIRE, WIRE], np.uint8)[now]
        following[(now == WIRE) & ((heads == 1) | (heads == 2))] = HEAD
        return following

    def next_planes(self, around: Around) -> Planes:
        head, tail, wire = (is_in(state, around.planes) for state in (HEAD, TAIL, WIRE))
        one, two, other_two, four = around.neighbour_count()
        is_sparked = wire & (one ^ (two | other_two)) & ~(four | (two & other_two))
        return planes_of(is_sparked, head, tail | (wire & ~is_sparked))

    def start(self, box: Box, density: float, seed: int) -> Bitmap:
        wires, sparks = soup(box, density, seed), soup(box, _SPARKS, seed + 1)
        return Bitmap.of_planes(box, [wires.words, Bitmap.empty(box).words, wires.words & ~sparks.words])
