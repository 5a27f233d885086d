"""Routing a large drawing's wires: level or upright, between the blocks, each net on a track of its own.

A *net* is all the wires from one source. A *lane* is the strip between two columns of blocks, or two rows.
Upright lane k lies just before column k, so a switch is in column -1.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from lifeedu.labs.workshop.drawing import Pin
from lifeedu.ui.area import Area, Point

Lane = tuple[float, float]  # Its two sides.

_APART = 12  # Two level wires that are closer than this would look like one.
_WIDEST_PITCH = 16
_CROWDING = 45  # A wire goes this much further to avoid sharing a level lane with one more net.


class _Run(NamedTuple):
    """The level stretch of a wire, from one upright lane to another."""

    net: Pin
    first: int
    last: int

    def meets(self, other: "_Run") -> bool:
        return self.net != other.net and self.first <= other.last and other.first <= self.last


@dataclass
class _Riser:
    """The upright stretch of a net in one lane, with the heights at which it turns left and right."""

    lefts: list[float] = field(default_factory=list)
    rights: list[float] = field(default_factory=list)

    @property
    def span(self) -> Lane:
        return min(self.lefts + self.rights), max(self.lefts + self.rights)

    def must_precede(self, other: "_Riser") -> bool:
        """Say whether this one has to be further left, or else the two would run along each other."""
        return any(abs(left - right) < _APART for left in self.lefts for right in other.rights)


class Tracks:
    """Works out the route of each wire, and the points at which a net branches."""

    def __init__(
        self,
        wires: Mapping[Pin, Pin],
        pins: Mapping[Pin, Point],
        columns: Mapping[Pin, int],
        bodies: Sequence[tuple[int, Area]],  # Each with its column.
        lanes: tuple[Sequence[Lane], Sequence[Lane]],  # The upright ones, and the level ones.
    ) -> None:
        self._bodies = bodies
        self._upright, self._level = lanes
        self._straight: list[tuple[_Run, float]] = []
        self._in_lanes: dict[int, dict[Pin, _Run]] = defaultdict(dict)
        ends = {sink: (columns[source] + 1, columns[sink]) for sink, source in wires.items()}
        heights: dict[Pin, float] = {}  # At which each wire passes from its first lane to its last.
        detours: dict[Pin, int] = {}
        for sink in sorted(wires, key=lambda sink: (abs(ends[sink][1] - ends[sink][0]), sink)):
            (first, last), source = ends[sink], wires[sink]
            run = _Run(source, min(first, last), max(first, last))
            own = pins[source][1], pins[sink][1]
            clear = [y for y in own if first == last or (first < last and self._is_clear(run, y))]
            if clear:
                heights[sink] = clear[0]
                self._straight += [(run, clear[0])] * (first < last)
            else:
                detours[sink] = self._take_a_lane(run, *own)
        levels = {lane: self._share_level_lane(lane) for lane in self._in_lanes}
        heights |= {sink: levels[lane][wires[sink]] for sink, lane in detours.items()}

        risers: dict[int, dict[Pin, _Riser]] = defaultdict(lambda: defaultdict(_Riser))
        for sink, source in wires.items():
            (first, last), y = ends[sink], heights[sink]
            leaving, arriving = risers[first][source], risers[last][source]
            leaving.lefts.append(pins[source][1])
            arriving.rights.append(pins[sink][1])
            if first != last:
                (leaving.rights if first < last else leaving.lefts).append(y)
                (arriving.lefts if first < last else arriving.rights).append(y)
        xs = {lane: self._share_upright_lane(lane, nets) for lane, nets in risers.items()}

        self.routes: dict[Pin, list[Point]] = {}
        for sink, source in wires.items():
            (first, last), y, start, end = ends[sink], heights[sink], pins[source], pins[sink]
            x0, x1 = xs[first][source], xs[last][source]
            out, into = (partial(_turn_right, risers[lane], xs[lane], source) for lane in (first, last))
            across = [*out(y), (x1, y)] if first < last else [(x0, y), *reversed(into(y))]
            route = [start, (x0, start[1]), *(across if first != last else ()), *into(end[1]), end]
            self.routes[sink] = _without_idle_points(route)
        self.branches = _branches(self.routes, wires)

    def _is_clear(self, run: _Run, y: float) -> bool:
        passed = (body for column, body in self._bodies if run.first <= column < run.last)
        return not any(body.y - _APART < y < body.bottom + _APART for body in passed) and not any(
            run.meets(other) and abs(y - height) < _APART for other, height in self._straight
        )

    def _take_a_lane(self, run: _Run, start: float, end: float) -> int:
        def cost(lane: int) -> float:
            (top, bottom), there = self._level[lane], self._in_lanes.get(lane, {})
            y = (top + bottom) / 2
            crowd = sum(map(run.meets, there.values())) ** 2 - 2 * (run.net in there)
            crowd += 9 * sum(run.meets(other) and top - 8 < at < bottom + 8 for other, at in self._straight)
            return abs(y - start) + abs(y - end) + _CROWDING * crowd

        lane = min(range(len(self._level)), key=cost)
        old = self._in_lanes[lane].get(run.net, run)
        self._in_lanes[lane][run.net] = _Run(run.net, min(run.first, old.first), max(run.last, old.last))
        return lane

    def _share_level_lane(self, lane: int) -> dict[Pin, float]:
        runs, tracks = self._in_lanes[lane], dict[Pin, int]()
        for run in sorted(runs.values(), key=lambda run: run.first):
            taken = {track for net, track in tracks.items() if run.meets(runs[net])}
            tracks[run.net] = min(set(range(len(runs))) - taken)
        return _spread(tracks, self._level[lane])

    def _share_upright_lane(self, lane: int, risers: Mapping[Pin, _Riser]) -> dict[Pin, float]:
        def place_in_a_ribbon(net: Pin) -> tuple[int, float]:
            """Order wires that run side by side, so that they do not cross."""
            riser = risers[net]
            top, bottom = riser.span
            if not (riser.lefts and riser.rights):
                return (0, bottom - top) if riser.lefts else (3, top - bottom)
            return (1, -top) if riser.lefts[0] < riser.rights[0] else (2, bottom)

        waiting, tracks = sorted(risers, key=place_in_a_ribbon), dict[Pin, int]()
        while waiting:
            ready = (
                net
                for net in waiting
                if not any(other != net and risers[other].must_precede(risers[net]) for other in waiting)
            )
            waiting.remove(net := next(ready, waiting[0]))
            top, bottom = risers[net].span
            beside = (
                track
                for other, track in tracks.items()
                if risers[other].span[0] < bottom + _APART and top < risers[other].span[1] + _APART
            )
            tracks[net] = max(beside, default=-1) + 1
        return _spread(tracks, self._upright[lane])


def _turn_right(risers: Mapping[Pin, _Riser], xs: Mapping[Pin, float], net: Pin, y: float) -> list[Point]:
    """Give the corners by which a net leaves its track to the right, at one height.

    Nets that change places have no order that keeps them apart, so one of them steps round the other.
    """
    others = {other: riser for other, riser in risers.items() if other != net}
    in_the_way = (
        xs[other] for other, riser in others.items() if any(abs(left - y) < _APART for left in riser.lefts)
    )
    furthest = max(in_the_way, default=xs[net])
    if furthest <= xs[net]:
        return [(xs[net], y)]
    taken = [height for riser in others.values() for height in riser.lefts + riser.rights]
    steps = (y - 15, y + 15, y - 8, y + 8)
    aside = max(steps, key=lambda step: min(_APART, *(abs(step - height) for height in taken)))
    past = (furthest + min((x for x in xs.values() if x > furthest), default=furthest + _WIDEST_PITCH)) / 2
    return [(xs[net], aside), (past, aside), (past, y)]


def _spread(tracks: Mapping[Pin, int], lane: Lane) -> dict[Pin, float]:
    last = max(tracks.values())
    pitch = min(_WIDEST_PITCH, (lane[1] - lane[0]) / max(last, 1))
    return {net: sum(lane) / 2 + (track - last / 2) * pitch for net, track in tracks.items()}


def _without_idle_points(route: Sequence[Point]) -> list[Point]:
    kept = [route[0]]
    for point in route[1:]:
        if len(kept) > 1 and any(kept[-2][axis] == kept[-1][axis] == point[axis] for axis in (0, 1)):
            kept.pop()
        if point != kept[-1]:
            kept.append(point)
    return kept


def _branches(routes: Mapping[Pin, list[Point]], wires: Mapping[Pin, Pin]) -> dict[Point, Pin]:
    """Find the corners from which a net leaves in three directions or more."""
    stretches: dict[Pin, list[list[Point]]] = defaultdict(list)
    for sink, route in routes.items():
        stretches[wires[sink]] += [sorted(pair) for pair in pairwise(route)]
    found = {}
    for sink, route in routes.items():
        for x, y in route[1:-1]:
            ways = {
                (end[0] > x, end[0] < x, end[1] > y, end[1] < y)
                for low, high in stretches[wires[sink]]
                if low[0] <= x <= high[0] and low[1] <= y <= high[1]
                for end in (low, high)
                if end != (x, y)
            }
            if len(ways) > 2:
                found[x, y] = wires[sink]
    return found
