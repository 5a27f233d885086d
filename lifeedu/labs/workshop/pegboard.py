"""Guns, eaters and reflectors on a board of pegs, and where their streams go.

The pegs are the dark squares of a chessboard, so streams run from peg to peg and cross only on one. A glider
takes two whole beats to reach the next, so moving a gun never changes its timing. Only its dial does,
and each reflector, which makes a stream one notch later.
"""

from dataclasses import dataclass, field
from itertools import combinations, count, pairwise
from typing import Literal, NamedTuple

from lifeedu.labs.circuits import parts
from lifeedu.labs.circuits.circuit import BEAT
from lifeedu.labs.circuits.streams import BACK_COLUMN, BACK_ROW, COLUMN, GLIDER_PERIOD, ROW, Heading, Stream
from lifeedu.labs.workshop.crossings import Outcome, outcome
from lifeedu.labs.workshop.puzzle import Slot

PITCH = 30  # Cells from one column of pegs to the next, and from one row to the next.
NOTCHES = BEAT // GLIDER_PERIOD  # On a dial. A reflector delays a stream by a whole number of them.

Facing = Literal["ne", "se", "sw", "nw"]
HEADINGS: dict[Facing, Heading] = {"ne": COLUMN, "se": ROW, "sw": BACK_COLUMN, "nw": BACK_ROW}  # Clockwise.


@dataclass(frozen=True)
class Part:
    """One thing that stands on a peg.

    A switch is a gun that can be turned off, and a lamp is an eater that is watched. Both have a `name`.
    A rock is a still life that is only in the way: one glider breaks it.
    """

    kind: Literal["gun", "eater", "reflector", "switch", "lamp", "rock"]
    at: Slot
    facing: Facing = "ne"  # Of a gun. An eater and a reflector face whichever stream reaches them first.
    dial: int = 0
    upright: bool = False  # A reflector acts as a mirror, which lies flat or stands up.
    name: str = ""

    @property
    def fires(self) -> bool:
        return self.kind in ("gun", "switch")


@dataclass(frozen=True)
class Layout:
    pieces: tuple[Part, ...] = ()

    def with_pieces(self, pieces: tuple[Part, ...]) -> "Layout":
        return Layout(pieces)


class Leg(NamedTuple):
    """A stream's straight flight."""

    source: Part  # The gun that fired it.
    stream: Stream
    pegs: list[Slot]  # From the one that it leaves to the one that it reaches, which may be off the board.

    @property
    def timing(self) -> int:
        """The notch at which a gun would have to be, to fire this leg itself."""
        late_by = self.stream.phase - stream_through(self.pegs[0], self.stream.heading).phase
        return late_by // GLIDER_PERIOD % NOTCHES


class Crossing(NamedTuple):
    at: Slot
    outcome: Outcome
    legs: tuple[Leg, Leg]


@dataclass
class Routes:
    """Where the streams of a layout fly, and how each one ends."""

    legs: list[Leg] = field(default_factory=list)
    fed: dict[Slot, Leg] = field(default_factory=dict)  # Each eater, lamp and reflector that has a stream.
    snarks: list[parts.Target] = field(default_factory=list)
    hits: list[Leg] = field(default_factory=list)  # They run into a gun, a rock, or a part that is in use.
    exits: list[Leg] = field(default_factory=list)  # They leave the board.

    @property
    def has_timing(self) -> bool:
        """Whether timing could matter: there are two streams, or one that is turned more than once."""
        return len({leg.source for leg in self.legs}) > 1 or len(self.snarks) > 1

    @property
    def head_on(self) -> Slot | None:
        """A peg on a stretch that two streams fly in opposite directions, or None."""
        steps = {step for leg in self.legs for step in pairwise(leg.pegs)}
        return min((start for start, end in steps if (end, start) in steps), default=None)

    @property
    def crossings(self) -> list[Crossing]:
        return [
            Crossing(peg, outcome(first.stream, second.stream), (first, second))
            for first, second in combinations(self.legs, 2)
            if first.stream.slope != second.stream.slope
            for peg in first.pegs[1:-1]
            if peg in second.pegs[1:-1]
        ]


def is_on_board(peg: Slot, size: Slot) -> bool:
    return 0 <= peg[0] < size[0] and 0 <= peg[1] < size[1] and sum(peg) % 2 == 0


def stream_through(peg: Slot, heading: Heading, dial: int = 0) -> Stream:
    """Make the stream that flies through a peg, with the timing that a dial gives it.

    Two streams with the same dial would reach a crossing together, and one notch apart they vanish.
    """
    x, y = PITCH * peg[0], PITCH * peg[1]
    lane = x - y if heading in (ROW, BACK_ROW) else x + y - 1  # A Snark turns an even lane into an odd one.
    notches = dial if heading[0] > 0 else dial - 1  # A stream is timed by its gliders' left sides.
    return Stream(heading, lane, GLIDER_PERIOD * notches)


def along(stream: Stream, peg: Slot, beyond: int = 0) -> int:
    """The place on a stream that is some lanes beyond a peg, in the direction of flight."""
    return PITCH * (peg[0] + stream.slope * peg[1]) + stream.heading[0] * beyond


def trace(pieces: tuple[Part, ...], size: Slot) -> Routes:
    """Find where every stream would go if no other stopped it."""
    standing = {part.at: part for part in pieces}
    routes = Routes()
    flying: list[tuple[int, Leg]] = []  # Each with the pegs that its gliders have passed by its end.

    def launch(source: Part, stream: Stream, start: Slot, flown: int) -> None:
        dx, dy = stream.heading
        pegs = [start]
        for step in count(1):
            pegs.append((start[0] + step * dx, start[1] + step * dy))
            if pegs[-1] in standing or not is_on_board(pegs[-1], size):
                flying.append((flown + step, Leg(source, stream, pegs)))
                return

    for gun in (part for part in pieces if part.fires):
        launch(gun, stream_through(gun.at, HEADINGS[gun.facing], gun.dial), gun.at, flown=0)
    while flying:
        flying.sort(key=lambda flight: flight[0])
        flown, leg = flying.pop(0)
        routes.legs.append(leg)
        end = leg.pegs[-1]
        if end not in standing:
            routes.exits.append(leg)
        elif standing[end].fires or standing[end].kind == "rock" or end in routes.fed:
            routes.hits.append(leg)
        else:
            routes.fed[end] = leg
            if standing[end].kind == "reflector":
                routes.snarks.append(snark := snark_for(standing[end], leg.stream))
                launch(leg.source, snark.outflow or leg.stream, end, flown)
    return routes


def snark_for(reflector: Part, stream: Stream) -> parts.Target:
    dx, dy = stream.heading
    heading = (-dx, dy) if reflector.upright else (dx, -dy)
    return parts.reflector(stream, heading, stream_through(reflector.at, heading).lane)
