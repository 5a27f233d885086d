"""The cells that a step starts with, and the board that they are on."""

from dataclasses import replace
from functools import cached_property
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from lifeedu.core.arrays import Cells
from lifeedu.core.box import Box
from lifeedu.core.errors import LifeError
from lifeedu.core.pattern import Pattern, shifted
from lifeedu.core.rule import Model, Rule
from lifeedu.core.rule.many_states import StateLegend
from lifeedu.core.topology import PLANE, Topology
from lifeedu.life.formats.reading import read_text
from lifeedu.life.library import catalogue
from lifeedu.life.simulation import running
from lifeedu.life.simulation.editing import Clipping
from lifeedu.school.judging.world import STAND_IN, CellSet, World, as_array, as_set
from lifeedu.school.writing.fields import Count, Place, Share, Table, picture_rows, pictured, within

LONGEST_SIDE = 1024
_ROOM = 16  # Around a pattern that brings no board of its own.

Side = Annotated[int, Field(ge=1, le=LONGEST_SIDE)]


class PlacedPattern(Table):
    """A placed pattern is a library name, a picture or some RLE, with where it goes on a board.

    It is first run for `start` generations, then mirrored, and then turned.
    """

    pattern: str = ""
    at: Place | None = None
    start: Annotated[int, Field(ge=0, le=1000)] = 0
    mirror: bool = False
    turn: Literal[0, 1, 2, 3] = 0

    @cached_property
    def source(self) -> Pattern:
        if (rows := picture_rows(self.pattern or ".")) is not None:
            return Pattern(as_array(pictured(rows)))
        if entry := catalogue.find(self.pattern):
            return entry.pattern
        if not any(mark in self.pattern for mark in "!$\n_"):
            raise catalogue.not_in_library(self.pattern)
        return read_text(self.pattern)

    @cached_property
    def clipping(self) -> Clipping:
        if max(self.source.box[2:]) > LONGEST_SIDE:
            raise LifeError(f"a lesson's pattern is at most {LONGEST_SIDE:,} cells a side")
        rows = picture_rows(self.pattern)
        if rows and not self.start:
            clipping = Clipping(self.source.cells, max(map(len, rows)), len(rows))
        else:
            clipping = Clipping.of_pattern(
                running.run(self.source, self.start, STAND_IN) if self.start else self.source
            )
        clipping = clipping.flipped(left_right=True) if self.mirror else clipping
        for _ in range(self.turn):
            clipping = clipping.turned()
        return clipping

    def cells(self, board: Box) -> CellSet:
        return as_set(self.placed(board)[:, :2])

    def placed(self, board: Box) -> Cells:
        """Give the cells, with any states, at `at`. With no `at`, they go in the middle of the board."""
        cells, width, height = self.clipping.cells, self.clipping.width, self.clipping.height
        return shifted(cells, *(self.at or ((board.width - width) // 2, (board.height - height) // 2)))


class BoardLayout(PlacedPattern):
    """A layout holds the fields that set up a board: its size, its edges, its rule and its cells.

    The cells come in layers: any soup first, then each of `parts`, and the main pattern on top.
    """

    parts: tuple[PlacedPattern, ...] = ()
    soup: Share = 0
    seed: Count = 1
    size: tuple[Side, Side] | None = None
    edges: str | None = None
    rule: str | None = None
    brush: str = ""  # The state that a pupil draws, where there are more than two.

    def laid_out(self, topology: Topology | None = None) -> World:
        """Make the world that the fields describe. A `topology` replaces their size and edges."""
        with within("board.pattern"):
            home = self._home()
        with within("board.edges"):
            edges = self.edges and self.edges.lower()
            board = topology or (PLANE if self.size else home.topology).reshaped(self.size, edges)
        with within("board.rule"):
            rule = Rule.parse(self.rule) if self.rule else home.rule
        with within("board.brush"):
            world = World(frozenset(), board, rule.seeded(self.seed), brush=_state_called(self.brush, rule))
        layers = []
        if self.soup or (isinstance(rule, Model) and not (self.pattern or self.parts)):
            layers.append(rule.start(world.box, self.soup, self.seed).listed())
        with within("board.parts"):
            layers += (part.placed(world.box) for part in self.parts)
        with within("board.pattern"):
            is_at_home = topology is None and self._is_as_in_the_library
            layers.append(
                shifted(home.listed, -home.topology.box.x, -home.topology.box.y)
                if is_at_home
                else self.placed(world.box)
            )
        # Of two cells in one place, a pattern keeps the first.
        cells = np.concatenate([Pattern(layer, rule).listed for layer in reversed(layers)])
        if not world.box.covers(Box.around(cells[:, :2])):
            size = f"{board.width}×{board.height}"
            raise LifeError(
                f"the cells do not fit a {size} board",
                "enlarge it, or move them with `at`",
                place="board.size",
            )
        return world.showing(Pattern(shifted(cells, *world.corner), rule))

    @property
    def _is_as_in_the_library(self) -> bool:
        is_altered = self.size or self.at or self.start or self.mirror or self.turn
        return not is_altered and catalogue.find(self.pattern) is not None

    def _home(self) -> Pattern:
        """Give the pattern, on the board that it gets if the lesson names none."""
        if entry := catalogue.find(self.pattern):
            return entry.arrangement().pattern
        room = 0 if picture_rows(self.pattern) else _ROOM
        width = min(self.clipping.width + room, LONGEST_SIDE)
        height = min(self.clipping.height + room, LONGEST_SIDE)
        return replace(self.source, topology=Topology(width, height))


def _state_called(name: str, rule: Rule) -> int:
    if not name:
        return rule.usual_brush
    described = rule.legend.described if isinstance(rule.legend, StateLegend) else {}
    states = {state.name: number for number, state in described.items() if number}
    if name not in states:
        raise LifeError(
            f"choose from {', '.join(states)}" if states else f"{rule} has only one kind of cell to draw"
        )
    return states[name]
