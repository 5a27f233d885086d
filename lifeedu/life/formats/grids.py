"""Golly's notation for a bounded board, as in the `T30,20` of `B3/S23:T30,20`."""

import re
from dataclasses import replace
from typing import TypeVar

from lifeedu.core import limits
from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import Rule
from lifeedu.core.topology import PLANE, Topology

AnyPattern = TypeVar("AnyPattern", bound=Pattern)

_SIDE = r"(\d{1,12})(\*?)([+-]\d{1,12})?"
_EDGES = {"P": "dead", "T": "torus", "K": "klein", "C": "cross", "S": "sphere"}
_LETTERS = {edges: letter for letter, edges in _EDGES.items()}


def parse_rule(text: str) -> tuple[Rule, Topology]:
    """Read a rule, and the board that its suffix gives. With no suffix, that is the infinite plane."""
    rule, _, grid = text.partition(":")
    if not grid.strip():
        return Rule.parse(rule), PLANE
    return Rule.parse(rule), parse_grid(grid)


def parse_size(text: str) -> tuple[int, int]:
    """Read a size as people type it: 64x48, 64 × 48, or 64 for a square."""
    if not (match := re.fullmatch(r"\s*([0-9]{1,12})(?:\s*[xX×*, ]\s*([0-9]{1,12}))?\s*", text)):
        raise LifeError(f"cannot read the size {quoted(text)}", "write it as in 64x48")
    return int(match[1]), int(match[2] or match[1])


def adapted(
    pattern: AnyPattern,
    size: tuple[int, int] | None = None,
    edges: str | None = None,
    rule: str | None = None,
) -> AnyPattern:
    """Return the pattern with a user's choices in place of its own. The rule may carry a grid suffix."""
    topology = pattern.topology
    if rule is not None:
        parsed, grid = parse_rule(rule)
        pattern = replace(pattern, rule=parsed)
        if grid != PLANE:
            topology = grid
    if size is not None:
        limits.check_board_size(*size)
    topology = topology.reshaped(size, edges)
    if not (topology.width or topology.height) and edges not in (None, "dead"):
        raise LifeError(f"{edges} edges need a board size")
    return pattern.on(topology)


def parse_grid(text: str) -> Topology:
    match = re.fullmatch(rf"([PTKCS]){_SIDE}(?:,{_SIDE})?", "".join(text.upper().split()), re.ASCII)
    if not match:
        raise LifeError(f"cannot read the grid {quoted(text)}", "write it as in B3/S23:T30,20")
    letter, width, top_twist, top_shift, height, side_twist, side_shift = match.groups()
    edges = _EDGES[letter]
    size = int(width), int(height or width)
    top_shift, side_shift = int(top_shift or 0), int(side_shift or 0)

    def refuse(reason: str) -> LifeError:
        return LifeError(f"the grid {quoted(text)} is impossible: {reason}")

    if (top_twist or side_twist) and edges != "klein":
        raise refuse("only a Klein bottle takes a twist")
    if top_twist and side_twist:
        raise refuse("a Klein bottle has one twist, not two")
    if top_shift and side_shift:
        raise refuse("only one pair of edges can be shifted")
    if (top_shift or side_shift) and edges not in ("torus", "klein"):
        raise refuse("only a torus or a Klein bottle takes a shift")
    if edges == "klein":
        untwisted_shift = side_shift if top_twist else top_shift
        if untwisted_shift:
            raise refuse("a Klein bottle's shift goes with its twist")
        # Any shift of a twisted edge is the same as none, or on an even length the same as 1.
        twisted_length = size[0] if top_twist else size[1]
        shift = 1 if (top_shift or side_shift) and twisted_length % 2 == 0 else 0
        return Topology(*size, edges, shift, at_top=bool(top_twist))
    return Topology(*size, edges, top_shift or side_shift, at_top=bool(top_shift))


def grid_text(topology: Topology) -> str:
    """Write a board in Golly's notation. It has no cylinder or Möbius strip, so those get dead edges."""
    if topology.edges == "sphere":
        return f"S{topology.width}"
    mark = "*" if topology.edges == "klein" else ""
    if topology.shift:
        mark += f"{topology.shift:+}"
    top, side = (mark, "") if topology.at_top else ("", mark)
    return f"{_LETTERS.get(topology.edges, 'P')}{topology.width}{top},{topology.height}{side}"


def rule_text(rule: Rule, topology: Topology) -> str:
    return f"{rule}:{grid_text(topology)}" if topology.width or topology.height else str(rule)


def golly_has(topology: Topology) -> bool:
    return topology.edges in _LETTERS
