"""The kinds of work that a link can hold. Each is checked as it is read, since anyone can write a link."""

import re
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from lifeedu.core import limits
from lifeedu.core.box import Box
from lifeedu.core.errors import LifeError
from lifeedu.core.pattern import Pattern, moved, shifted
from lifeedu.core.rule import Rule
from lifeedu.core.topology import PLANE, Topology
from lifeedu.life.engines.table import can_leap
from lifeedu.life.formats import macrocell, rle, runs
from lifeedu.life.library.catalogue import Arrangement
from lifeedu.life.simulation.board import Board

_LONGEST_NAME = 200
_MOST_NODES = 20_000  # More would never compress to a link's length.
_TWO_STATES, _MORE_STATES = re.compile(r"[0-9bo$]*!"), re.compile(r"[0-9$.A-Xp-y]*!")
_LIVE_RUN = re.compile(r"([0-9]*)(?:o|[p-y]?[A-X])")
_NODE_LINES = re.compile(r"[0-9 .*$\n]*")

Name = Annotated[str, Field(max_length=_LONGEST_NAME)]
Coordinate = Annotated[int, Field(ge=-4 * limits.COORDINATE, le=4 * limits.COORDINATE)]
Side = Annotated[int, Field(ge=1, le=8 * limits.COORDINATE)]


class TooLargeForLinkError(LifeError):
    """Some work is past one of the limits of a link."""


class _Checked(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class SharedText(_Checked):
    """A program for the glider computer, some Python, or a shader."""

    kind: Literal["program", "python", "glsl"]
    text: str


class SharedCircuit(_Checked):
    """An expression or the name of a ready-made circuit, with the switches that are on."""

    kind: Literal["circuit"]
    text: str
    simplifies: bool = False
    on: tuple[str, ...] = ()


class SharedDrawing(_Checked):
    """What was built in one of the workshop's levels. The level itself checks the design."""

    kind: Literal["drawing"]
    level: str
    design: dict[str, Any]


class SharedPass(_Checked):
    """An answer that is said to pass a workshop level. It has no score: its reader works that out."""

    kind: Literal["pass"]
    level: Name
    answer: dict[str, Any]


class SharedBoard(_Checked):
    """A board of Explore's, with the view and the speed at which to show it.

    `cells` is the body of an RLE file, which starts `at` a cell. On the infinite plane it is the nodes of a
    macrocell file, which are never expanded.
    """

    kind: Literal["board"]
    name: Name = ""
    author: Name = ""
    rule: Annotated[str, Field(max_length=1000)]
    topology: Topology
    generation: Annotated[int, Field(ge=0, le=limits.TYPED_GENERATION**2)] = 0
    view: tuple[Coordinate, Coordinate, Side, Side]
    speed: Annotated[float, Field(ge=0.01, le=limits.TYPED_GENERATION)] | None = None
    at: tuple[Coordinate, Coordinate] = (0, 0)
    cells: str

    @classmethod
    def of(cls, board: Board, view: Box, speed: float | None) -> Self:
        if board.topology.bounded:
            _check_size(board.about(), board.population())
        pattern = board.pattern()
        limits.check_within_reach(box := pattern.box)
        if pattern.topology.bounded:
            cells = runs.encode(shifted(pattern.listed, -box.x, -box.y)).replace("\n", "")
        elif len(pattern.tree.quarters) > _MOST_NODES:
            raise TooLargeForLinkError("the pattern has too much detail for a link")
        else:
            cells = "\n".join(macrocell.tree_lines(pattern.tree))
        try:
            return cls(
                kind="board",
                name=_one_line(pattern.name),
                author=_one_line(pattern.author),
                rule=str(pattern.rule),
                topology=pattern.topology,
                generation=pattern.generation,
                view=view,
                speed=speed and min(speed, limits.TYPED_GENERATION),
                at=box[:2] if pattern.topology.bounded else (0, 0),
                cells=cells,
            )
        except ValidationError as error:
            raise TooLargeForLinkError("the board has run too far for a link") from error

    def arrangement(self) -> Arrangement:
        """Unpack the board. Raise `LifeError` if it is too large, or if its parts do not fit together."""
        name, author = _one_line(self.name) or "Shared board", _one_line(self.author)
        no_cells = np.empty(0, np.int64)
        about = Pattern(no_cells, Rule.parse(self.rule), self.generation, self.topology, name, author)
        pattern = self._on_the_plane(about) if self.topology == PLANE else self._on_a_board(about)
        return Arrangement(pattern, Box(*self.view), self.speed)

    def _on_the_plane(self, about: Pattern) -> Pattern:
        if not can_leap(about):
            raise LifeError("its rule cannot run on the infinite plane")
        found = _NODE_LINES.fullmatch(self.cells) and macrocell.read(["[M2]", *self.cells.split("\n")])
        if not found:
            raise LifeError("its cells cannot be read")
        return replace(about, live=found.tree)

    def _on_a_board(self, about: Pattern) -> Pattern:
        body = _TWO_STATES if about.rule.states == 2 else _MORE_STATES
        is_readable = body.fullmatch(self.cells) and not re.search("[0-9]{9}", self.cells)
        if not (is_readable and self.topology.bounded):
            raise LifeError("its cells cannot be read")
        # Counted before they are made, since a few characters can stand for millions.
        _check_size(about, sum(int(count or 1) for count in _LIVE_RUN.findall(self.cells)))
        found = rle.read([f"x = 0, y = 0, rule = {about.rule}", self.cells])
        assert found is not None
        if found.population and not self.topology.box.covers(found.box.moved(*self.at)):
            raise LifeError("its cells do not fit its board")
        return replace(about, live=moved(found.listed, *self.at)) if found.population else about


SharedWork = SharedBoard | SharedCircuit | SharedDrawing | SharedPass | SharedText


def _check_size(about: Pattern, population: int) -> None:
    topology = about.topology
    side = limits.LINK_BOARD_SIDE if about.rule.states == 2 else limits.LINK_BOARD_SIDE_WITH_STATES
    if topology.box.area > side**2:
        raise TooLargeForLinkError(
            f"the board is {topology.width}×{topology.height}, and a link holds up to {side}×{side}"
        )
    if population > limits.LINK_CELLS:
        raise TooLargeForLinkError(
            f"the board has {population:,} live cells, and a link holds up to {limits.LINK_CELLS:,}"
        )


def _one_line(name: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in name[:_LONGEST_NAME])
