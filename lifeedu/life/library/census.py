"""Name the common objects among a board's cells."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from lifeedu.core.arrays import Cells, Integers
from lifeedu.core.box import Box
from lifeedu.core.errors import LifeError
from lifeedu.core.rule import Rule
from lifeedu.core.topology import PLANE, Topology
from lifeedu.life.library import catalogue
from lifeedu.life.simulation import sparse

MOST_CELLS = 1_000_000
OTHER = "Other"
_LARGEST_OBJECT = 50  # Live cells.
_WIDEST_OBJECT = 16
_MIRRORS = np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])

# An object in one phase and position: each 8-connected piece, as its offset and its shape.
Pieces = tuple[tuple[int, bytes], ...]


@dataclass(frozen=True)
class Sighting:
    name: str
    box: Box


def census(cells: Cells, rule: Rule, topology: Topology = PLANE) -> list[Sighting]:
    """Find and name the objects among the cells. Under a rule with more than two states, none are found.

    An object that lies across a joined edge is seen whole, and counted once.
    """
    if rule.states > 2:
        return []
    box = Box.around(cells)
    if len(cells) > MOST_CELLS or max(box.width, box.height) > sparse.REACH:
        raise LifeError(f"a census can count {MOST_CELLS:,} cells at most", "select part of the board")
    copies, originals = _with_copies(cells, topology)
    corner = Box.around(copies)[:2]
    keys = sparse.to_keys(copies - corner)
    order = np.argsort(keys)
    keys, originals = keys[order], originals[order]
    sightings = []
    counted = np.zeros(len(cells), bool)
    for name, members in _objects(keys, rule):
        places = sparse.to_cells(members) + corner
        own = originals[np.searchsorted(keys, members)]
        if topology.box.has_each(places).any() and not counted[own].any():
            counted[own] = True
            sightings.append(Sighting(name, Box.around(places)))
    return sightings


def _with_copies(cells: Cells, topology: Topology) -> tuple[Cells, Integers]:
    """Return the cells and their copies beyond the edges, and for each the index of its original."""
    if not topology.bounded:
        return cells, np.arange(len(cells))
    places = [cells]
    originals = [np.arange(len(cells))]
    corner = np.array([topology.box.x, topology.box.y])
    for box, motion in topology.joins(min(_WIDEST_OBJECT, topology.width, topology.height)):
        back = motion.inverse()
        copies = (cells - corner) @ [[back.xx, back.yx], [back.xy, back.yy]] + (back.dx, back.dy)
        originals.append(np.flatnonzero(box.has_each(copies)))
        places.append(copies[originals[-1]] + corner)
    return np.concatenate(places), np.concatenate(originals)


def _objects(keys: Integers, rule: Rule) -> Iterator[tuple[str, Integers]]:
    """Yield each object's name and cells. Large ones go first, or a pulsar would pass for twelve blinkers."""
    pieces = {int(piece[0]): piece for piece in sparse.islands(keys, reach=1)}
    shapes = {start: _shape(piece) for start, piece in pieces.items()}
    starts = defaultdict(list)
    for start, shape in shapes.items():
        starts[shape].append(start)
    for template, name in _templates(rule):
        _, first_shape = template[0]
        for start in starts.get(first_shape, ()):
            if all(shapes.get(start + offset) == shape for offset, shape in template):
                yield name, np.concatenate([pieces[start + offset] for offset, _ in template])
                for offset, _ in template:
                    del shapes[start + offset]
    yield from ((OTHER, pieces[start]) for start in shapes)


def tally(sightings: list[Sighting]) -> list[tuple[str, int]]:
    """Count the sightings by name, with the commonest first and the unnamed last."""
    counts = Counter(sighting.name for sighting in sightings)
    return sorted(counts.most_common(), key=lambda row: row[0] == OTHER)


def _shape(piece: Integers) -> bytes:
    return np.asarray(piece - piece[0]).tobytes()


def known_objects(rule: Rule) -> dict[str, str]:
    """Return the names of the objects that a census can recognise under a rule, by their library ids."""
    return {entry.id: entry.pattern.name for entry in _small_objects(rule)}


def _small_objects(rule: Rule) -> Iterator[catalogue.LibraryEntry]:
    for entry in catalogue.entries() if rule.states == 2 else ():
        repeats = entry.fact.startswith(("Still", "Oscillator", "Spaceship"))
        if entry.pattern.rule == rule and repeats and entry.pattern.population <= _LARGEST_OBJECT:
            yield entry


@cache
def _templates(rule: Rule) -> list[tuple[Pieces, str]]:
    """List every phase of each small repeating object in the library, turned and mirrored every way."""
    templates: dict[Pieces, str] = {}
    for entry in _small_objects(rule):
        keys = sparse.to_keys(entry.pattern.cells)
        seen = set()
        while _shape(keys) not in seen:
            seen.add(_shape(keys))
            for view in _orientations(sparse.to_cells(keys)):
                templates[_pieces_of(view)] = entry.pattern.name
            keys = sparse.next_generation(keys, rule)
    largest_first = sorted(templates, key=_size_of, reverse=True)
    return [(pieces, templates[pieces]) for pieces in largest_first]


def _orientations(cells: Cells) -> list[Cells]:
    transposed = cells[:, ::-1]
    return [view * mirror for view in (cells, transposed) for mirror in _MIRRORS]


def _pieces_of(cells: Cells) -> Pieces:
    pieces = sparse.islands(np.sort(sparse.to_keys(cells)), reach=1)
    first_cell = pieces[0][0]
    return tuple((int(piece[0] - first_cell), _shape(piece)) for piece in pieces)


def _size_of(pieces: Pieces) -> int:
    return sum(len(shape) for _, shape in pieces)
