"""Find out what a pattern does by running it.

Repeats and deaths are seen exactly, and settling is proved. Growth cannot be proved in general: it is
reported once the population has followed one law for most of a long run.
"""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from hashlib import blake2b
from math import lcm

import numpy as np

from lifeedu.core.arrays import Grid, Integers
from lifeedu.core.bitmap import Bitmap
from lifeedu.core.box import Box
from lifeedu.core.errors import LifeError
from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import Model, Rule
from lifeedu.core.work import Work
from lifeedu.life.engines.catalogue import make_engine
from lifeedu.life.engines.table import AUTO
from lifeedu.life.simulation import sparse
from lifeedu.life.simulation.verdict import Verdict

GENERATIONS = 20_000
MOST_CELLS = 1_000_000
_CELL_STEPS = 60_000_000  # The live cells of all generations together: about half a minute's work.
_BOARD_STEPS = 5 * 10**10
# The search for a law of growth ends once a pattern has this many cells, and has grown so many times over.
_EXPLODED = 50_000
_EXPLOSION = 100
_LOOK_EVERY = 100
_LEAST_PATIENCE = 1000  # Generations, before growth is believed.
_PATIENCE_A_CELL = 12  # Generations for each cell of the pattern's side. A glider crosses one in 4.
_RECENT = 1000  # The generations in which a settled period is sought.
_LEAST_STEADY = 60  # Generations.


def identify(pattern: Pattern, engine: str = AUTO, limit: int = GENERATIONS) -> Work[Verdict]:
    """Find out what a pattern does, on its own board if that is bounded, or else on the infinite plane."""
    if pattern.topology.bounded:
        verdict = yield from _on_board(pattern, engine, limit)
    else:
        _check_plane(pattern)
        verdict = yield from _on_plane(sparse.to_keys(pattern.centred().cells), pattern, limit)
    if verdict.kind in ("dies", "settles", "grows"):
        return replace(verdict, generation=verdict.generation + pattern.generation)
    return verdict


def _check_plane(pattern: Pattern) -> None:
    if pattern.rule.why_not_infinite() or pattern.topology.width or pattern.topology.height:
        raise LifeError("to identify this pattern, give its board a width and a height")
    check_size(pattern.population, pattern.box)


def check_size(population: int, box: Box) -> None:
    if population > MOST_CELLS or max(box[2:]) > sparse.REACH:
        raise LifeError(
            f"the pattern is too large to identify: the limit is {MOST_CELLS:,} cells, 2^30 across"
        )


def _fingerprint(*arrays: np.ndarray) -> bytes:
    return blake2b(b"".join(array.tobytes() for array in arrays), digest_size=16).digest()


class Repeats:
    """A memory of a board's generations, which notices when one comes again. Show it each in turn."""

    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self._seen: dict[bytes, int] = {}

    def first_seen(self, cells: Bitmap, generation: int) -> int:
        """Return the generation at which these cells first appeared, which is this one if they are new.

        Under a rule with chance, the same cells may go another way next time. So they count as new for as
        long as anything is left to spread.
        """
        if isinstance(self._rule, Model) and cells.holding(self._rule.active).population():
            return generation
        return self._seen.setdefault(_fingerprint(*cells.planes), generation)


def _repeat(first: int, again: int, shift: tuple[int, int], population: int) -> Verdict:
    if population == 0 and again == first + 1:
        return Verdict("dies", first) if first else Verdict("empty")
    if first:
        return Verdict("settles", first, again - first, shift, population)
    if any(shift):
        return Verdict("spaceship", 0, again, shift, population)
    return Verdict("oscillator" if again > 1 else "still life", 0, again, shift, population)


def _on_board(pattern: Pattern, name: str, limit: int) -> Work[Verdict]:
    box = pattern.topology.box
    repeats = Repeats(pattern.rule)
    limit = max(1, min(limit, _BOARD_STEPS // box.area))
    with closing(make_engine(name, pattern.topology, pattern.rule)) as engine:
        engine.write(pattern.bitmap(box))
        engine.generation = pattern.generation
        for generation in range(limit + 1):
            cells = engine.read(box)
            first = repeats.first_seen(cells.limited_to(pattern.rule.states), generation)
            if first < generation:
                return _repeat(first, generation, (0, 0), cells.population())
            engine.step(1)
            yield generation / limit
    return Verdict("unknown", limit)


def _generations(keys: Integers, rule: Rule) -> Iterator[Integers]:
    while True:
        yield keys
        keys = sparse.next_generation(keys, rule)


def _with_states(keys: Integers, pattern: Pattern) -> Iterator[tuple[Integers, Grid]]:
    """Yield each generation's cells and their states. Under a two-state rule, the states are left empty."""
    if pattern.rule.states == 2:
        yield from ((each, np.empty(0, np.uint8)) for each in _generations(keys, pattern.rule))
    states = pattern.states.astype(np.uint8)
    while True:
        yield keys, states
        keys, states = sparse.next_with_states(keys, states, pattern.rule)


def _on_plane(start: Integers, pattern: Pattern, limit: int) -> Work[Verdict]:
    seen: dict[bytes, tuple[int, Integers]] = {}
    populations: list[int] = []
    # A stream of gliders needs this long to cross the pattern and hit whatever is in its way.
    patience = max(_LEAST_PATIENCE, _PATIENCE_A_CELL * max(pattern.box[2:]))
    work = 0
    for generation, (keys, states) in enumerate(_with_states(start, pattern)):
        populations.append(len(keys))
        first, corner = seen.setdefault(_fingerprint(keys - keys[:1], states), (generation, keys[:1].copy()))
        if first < generation:
            dx, dy = sparse.to_cells(keys[:1] - corner).sum(axis=0).tolist()
            return _repeat(first, generation, (dx, dy), len(keys))
        work += len(keys)
        has_exploded = len(keys) > max(_EXPLODED, _EXPLOSION * len(start)) and 4 * generation >= patience
        out_of_time = generation >= limit or work > _CELL_STEPS or len(keys) > MOST_CELLS or has_exploded
        if generation and (generation % _LOOK_EVERY == 0 or out_of_time):
            counts = np.array(populations)
            verdict = _settling(keys, pattern.rule, counts) if pattern.rule.states == 2 else None
            if not verdict and (generation >= patience or (out_of_time and 4 * generation >= patience)):
                verdict = _growth(counts)
            if verdict or out_of_time:
                return verdict or Verdict("unknown", generation)
        yield max(generation / limit, work / _CELL_STEPS)
    raise AssertionError("the generations never end")


def _steady_from(values: Integers) -> int:
    """Return the index from which every value equals the last one."""
    return int(np.flatnonzero(values != values[-1]).max(initial=-1)) + 1


def _periods(counts: Integers, repeats: int) -> list[int]:
    """List the periods over which the latest gains in population are equal.

    This is a quick sieve: only these periods need the full tests.
    """
    periods = np.arange(1, (len(counts) - 4) // repeats)
    gains = np.stack([counts[-1 - back] - counts[-1 - back - periods] for back in range(4)])
    return list(map(int, periods[(gains == gains[0]).all(axis=0)]))


def _growth(counts: Integers) -> Verdict | None:
    for period in _periods(counts, 5):
        gains = counts[period:] - counts[:-period]
        since = _steady_from(gains)
        if gains[-1] > 0 and len(gains) - since >= max(4 * period, len(counts) // 3):
            return Verdict("grows", since, period, population=int(counts[since]), growth=int(gains[-1]))
    for period in range(1, len(counts) // 8):
        bends = counts[2 * period :] - 2 * counts[period:-period] + counts[: -2 * period]
        if bends[-1] > 0 and bends[-1] == bends[-2] and (since := _steady_from(bends)) < len(bends) // 2:
            return Verdict("grows", since, period, population=int(counts[since]))
    return None


def _settling(keys: Integers, rule: Rule, counts: Integers) -> Verdict | None:
    for period in _periods(counts[-_RECENT:], 3):
        gains = counts[period:] - counts[:-period]
        since = _steady_from(gains)
        if gains[-1] == 0 and len(gains) - since >= max(2 * period, _LEAST_STEADY):
            cycle = lcm(period, 4)  # A blinker's or a glider's population hides its period.
            if _parts_never_meet(keys, rule, cycle):
                return Verdict("settles", since, cycle, population=int(counts[since]))
            break
    return None


def _parts_never_meet(keys: Integers, rule: Rule, cycle: int) -> bool:
    """Say whether every island repeats by itself, and none that moves is heading for another."""
    frames = [frame for frame, _ in zip(_generations(keys, rule), range(cycle + 1), strict=False)]
    lows, highs, shifts = [], [], []
    for island in sparse.islands(np.unique(np.concatenate(frames)), reach=2):
        before, after = (np.intersect1d(frame, island, assume_unique=True) for frame in (keys, frames[-1]))
        if not (len(before) and np.array_equal(before - before[:1], after - after[:1])):
            return False
        box = Box.around(sparse.to_cells(island)).grown(1)
        lows.append(box[:2])
        highs.append((box.right, box.bottom))
        shifts.append(sparse.to_cells(after[:1] - before[:1])[0])
    low = np.array(lows)
    high = np.array(highs)
    shift = np.array(shifts)
    for ship in np.flatnonzero(shift.any(axis=1)):
        closing_in = shift[ship] - shift
        # Along each axis, the boxes overlap between two times. They meet if those spells overlap.
        times = np.stack([low - high[ship], high - low[ship]]) / np.where(closing_in, closing_in, 1e-12)
        enter = times.min(axis=0).max(axis=1)
        leave = times.max(axis=0).min(axis=1)
        if (closing_in.any(axis=1) & (np.maximum(enter, 1) < leave)).any():
            return False
    return True
