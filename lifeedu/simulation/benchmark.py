"""How fast an engine steps a random torus, with compiling and transfers left out."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from lifeedu.core.bitmap import Bitmap
from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import LIFE, Rule
from lifeedu.core.soup import soup
from lifeedu.core.topology import Topology
from lifeedu.engines import catalogue
from lifeedu.engines.catalogue import make_engine
from lifeedu.engines.protocol import Engine
from lifeedu.formats.writing import write_file
from lifeedu.simulation import golly
from lifeedu.simulation.proof import expect_same

LADDER = ("numpy", "cpu-reference", "cpu", "gpu-rgba", "gpu")
TRIALS = 5
GOLLY_GENERATIONS = 1000
_DENSITY, _SEED = 0.5, 1


@dataclass(frozen=True)
class Measurement:
    engine: str
    hardware: str
    topology: Topology
    generations: int
    seconds: tuple[float, ...]

    def rate(self, seconds: float | None = None) -> float:
        """Cell updates a second: in one trial, or else the median."""
        return self.topology.box.area * self.generations / (seconds or median(self.seconds))


def measure(
    name: str, topology: Topology, rule: Rule = LIFE, threads: int | None = None, trial_seconds: float = 0.3
) -> Measurement:
    start = soup(topology.box, _DENSITY, _SEED)
    with closing(make_engine(name, topology, rule, threads)) as engine:
        generations = _generations_lasting(engine, start, trial_seconds)
        seconds = tuple(_timed(engine, start, generations) for _ in range(TRIALS))
        _check_cells(engine, start, generations)
        return Measurement(engine.name, hardware(engine), topology, generations, seconds)


def measure_golly(topology: Topology, rule: Rule = LIFE) -> Measurement:
    """QuickLife at its best: on the infinite plane, since it is 20 times slower on a torus."""

    def trials(path: Path) -> Iterator[float]:
        for _ in range(TRIALS):
            loading = golly.seconds_to_run(path, 0, "QuickLife")
            yield max(golly.seconds_to_run(path, GOLLY_GENERATIONS, "QuickLife") - loading, 1e-4)

    with TemporaryDirectory() as folder:
        write_file(Pattern(soup(topology.box, _DENSITY, _SEED).cells(), rule), Path(folder, "soup.rle"))
        seconds = tuple(trials(Path(folder, "soup.rle")))
    return Measurement("bgolly QuickLife", "1 thread", topology, GOLLY_GENERATIONS, seconds)


def hardware(engine: Engine) -> str:
    if catalogue.on_gpu(engine.name):
        return catalogue.device_for(engine.name).label
    threads = getattr(engine, "threads", 1)
    return f"{threads} thread{'s' if threads > 1 else ''}"


def _timed(engine: Engine, start: Bitmap, generations: int) -> float:
    engine.write(start)
    engine.step(0)  # Let the upload finish.
    started = perf_counter()
    engine.step(generations)
    return perf_counter() - started


def _generations_lasting(engine: Engine, start: Bitmap, seconds: float) -> int:
    """Finding this out also warms the engine up."""
    generations = 1
    while (taken := min(_timed(engine, start, generations) for _ in range(2))) < seconds / 4:
        generations *= 4
    return generations * max(1, round(seconds / taken))


def _check_cells(engine: Engine, start: Bitmap, generations: int) -> None:
    """The timed work was real: `cpu` gets the same cells, in batches of another length."""
    with closing(make_engine("cpu", engine.topology, engine.rule)) as witness:
        witness.write(start)
        for done in range(0, generations, 29):
            witness.step(min(29, generations - done))
        expect_same(engine.read(start.box), witness.read(start.box), f"{engine.name} after timing")
