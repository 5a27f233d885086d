"""Where each gate and wire of a network goes in its schematic."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from lifeedu.labs.circuits.logic import Network, Signal

Spot = tuple[float, float]  # A column, and a share of the height.
Item = int | str | tuple[int, int]  # A node, an output, or a node's wire passing through a column.

_LEFT, _RIGHT = -1, 1
_SWEEPS = (_LEFT, _RIGHT, _LEFT, _RIGHT, _LEFT)  # The side whose heights each round of sorting follows.
# A wire that feeds back goes round the top: how far it runs out and back, and how high.
_LOOP_OUT, _LOOP_BACK = 0.4, 0.7
_LOOP_TOP, _LOOP_ABOVE_GATE = 0.02, 0.06


class Link(NamedTuple):
    signal: Signal
    route: list[Spot]
    into_gate: bool
    pin: float  # Where it enters a gate: −1 is the top, and 1 the bottom.


class Diagram:
    """The layout of a schematic: a spot for each input, gate and output, and the links between them.

    A wire takes a place in each column that it passes, so that it never runs through a gate.
    """

    def __init__(self, network: Network) -> None:
        columns: dict[Item, int] = dict.fromkeys(range(len(network.inputs)), 0)
        feeds: dict[Item, tuple[Signal, ...]] = {node: network.nodes[node].inputs for node in network.gates()}
        for node, inputs in feeds.items():
            columns[node] = 1 + max((columns.get(signal.node, 0) for signal in inputs), default=0)
        self.last_column = max(columns.values(), default=0) + 1
        columns |= dict.fromkeys(network.outputs, self.last_column)
        feeds |= {name: (signal,) for name, signal in network.outputs.items()}
        routes: dict[tuple[Item, Signal], list[Item]] = {}
        for item, inputs in feeds.items():
            for signal in inputs:
                between = range(columns[signal.node] + 1, columns[item])
                passing = [(signal.node, column) for column in between]
                routes[item, signal] = [signal.node, *passing, item]
                columns |= dict(zip(passing, between, strict=True))
        self.spots = self._arrange(columns, list(routes.values()))
        self.links = [link for item, inputs in feeds.items() for link in self._links(item, inputs, routes)]

    def _arrange(self, columns: dict[Item, int], routes: list[list[Item]]) -> dict[Item, Spot]:
        """Give each item its spot. Few wires cross if each stands level with those that it is joined to."""
        joined: dict[Item, set[Item]] = defaultdict(set)
        for route in routes:
            for first, second in pairwise(route):
                joined[first].add(second)
                joined[second].add(first)
        stacks: list[list[Item]] = [[] for _ in range(self.last_column + 1)]
        for item, column in columns.items():
            stacks[column].append(item)
        self.tallest = max(map(len, stacks))
        heights: dict[Item, float] = {}
        for stack in stacks:
            heights |= _spread_out(stack)

        def wanted_height(item: Item, side: int) -> float:
            near = [heights[other] for other in joined[item] if columns[other] == columns[item] + side]
            return fmean(near) if near else heights[item]

        for side in _SWEEPS:
            for stack in stacks if side == _LEFT else reversed(stacks):
                stack.sort(key=partial(wanted_height, side=side))
                heights |= _spread_out(stack)
        return {item: (columns[item], heights[item]) for item in columns}

    def _links(
        self,
        item: Item,
        inputs: tuple[Signal, ...],
        routes: dict[tuple[Item, Signal], list[Item]],
    ) -> Iterator[Link]:
        def feeds_back(source: Signal) -> bool:
            return self.spots[source.node][0] >= self.spots[item][0]

        def arriving_height(source: Signal) -> float:
            if feeds_back(source):
                return 0
            last_stop = routes[item, source][-2]
            return self.spots[last_stop][1]

        for place, signal in enumerate(sorted(inputs, key=arriving_height)):
            route = [self.spots[stop] for stop in routes[item, signal]]
            if feeds_back(signal):
                route = _round_the_top(*route)
            yield Link(signal, route, into_gate=isinstance(item, int), pin=place - (len(inputs) - 1) / 2)


def _spread_out(stack: list[Item]) -> dict[Item, float]:
    return {item: (place + 0.5) / len(stack) for place, item in enumerate(stack)}


def _round_the_top(start: Spot, end: Spot) -> list[Spot]:
    start_column, start_height = start
    end_column, end_height = end
    right = start_column + _LOOP_OUT
    left = end_column - _LOOP_BACK
    return [
        start,
        (right, start_height),
        (right, _LOOP_TOP),
        (left, _LOOP_TOP),
        (left, end_height - _LOOP_ABOVE_GATE),
        end,
    ]
