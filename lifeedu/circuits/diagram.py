"""Where each gate and wire of a network goes in its schematic."""

from collections import defaultdict
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from lifeedu.circuits.logic import Network, Signal

Spot = tuple[float, float]  # A column, and a share of the height.
Item = int | str | tuple[int, int]  # A node, an output, or a node's wire passing through a column.


class Link(NamedTuple):
    signal: Signal
    route: list[Spot]
    into_gate: bool
    pin: float  # Where it enters a gate: −1 is the top, and 1 the bottom.


class Diagram:
    """A wire takes a place in each column that it passes, so that it never runs through a gate."""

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
                passing = [(signal.node, column) for column in range(columns[signal.node] + 1, columns[item])]
                routes[item, signal] = [signal.node, *passing, item]
                columns |= {passage: passage[1] for passage in passing}
        self.spots = self._arrange(columns, list(routes.values()))
        self.links = [self._link(item, signal, feeds[item], routes) for item, signal in routes]

    def _arrange(self, columns: dict[Item, int], routes: list[list[Item]]) -> dict[Item, Spot]:
        """Few wires cross if each item stands level with those that it is joined to."""
        joined: dict[Item, set[Item]] = defaultdict(set)
        for first, second in (pair for route in routes for pair in pairwise(route)):
            joined[first].add(second)
            joined[second].add(first)
        stacks = [
            [item for item, at in columns.items() if at == column] for column in range(self.last_column + 1)
        ]
        self.tallest = max(map(len, stacks))
        heights = {item: (place + 0.5) / len(stack) for stack in stacks for place, item in enumerate(stack)}
        for side in (-1, 1, -1, 1, -1):
            for column, stack in list(enumerate(stacks))[::-side]:
                near = {
                    item: [heights[other] for other in joined[item] if columns[other] == column + side]
                    for item in stack
                }
                stack.sort(key=lambda item: fmean(near[item] or [heights[item]]))
                heights |= {item: (place + 0.5) / len(stack) for place, item in enumerate(stack)}
        return {item: (columns[item], heights[item]) for item in columns}

    def _link(
        self,
        item: Item,
        signal: Signal,
        inputs: tuple[Signal, ...],
        routes: dict[tuple[Item, Signal], list[Item]],
    ) -> Link:
        def feeds_back(source: Signal) -> bool:
            return self.spots[source.node][0] >= self.spots[item][0]

        route = [self.spots[stop] for stop in routes[item, signal]]
        if feeds_back(signal):  # It goes round the top.
            (start, high), (end, low) = route
            route[1:1] = [
                (start + 0.4, high),
                (start + 0.4, 0.02),
                (end - 0.7, 0.02),
                (end - 0.7, low - 0.06),
            ]
        from_top = sorted(
            inputs, key=lambda each: 0 if feeds_back(each) else self.spots[routes[item, each][-2]][1]
        )
        return Link(
            signal, route, isinstance(item, int), from_top.index(signal) - 0.5 if len(inputs) > 1 else 0
        )
