"""The ladder of all the engines at one size, and the sweep of a few through all the sizes."""

from lifeedu.core.errors import LifeError
from lifeedu.core.rule import LIFE
from lifeedu.core.topology import Topology
from lifeedu.core.work import Work
from lifeedu.screens.race.charts import draw_ladder, draw_sweep, times_faster
from lifeedu.screens.race.trial import Trial
from lifeedu.simulation import benchmark
from lifeedu.simulation.benchmark import Measurement
from lifeedu.simulation.ladder import Rung
from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import Colour

_TRIAL_SECONDS = 0.025


def _measured(trial: Trial, rung: Rung, side: int, progress: float) -> Work[Measurement | None]:
    """On a smaller board, if this one would hold the window up. None if the board does not fit."""

    def work() -> Work[Measurement]:
        affordable, _ = yield from benchmark.affordable_side(rung, side)
        topology = Topology(affordable, affordable, "torus")
        return (
            yield from benchmark.timing(
                rung.engine, topology, LIFE, rung.threads, _TRIAL_SECONDS, trial.settle
            )
        )

    steps = work()
    try:
        while True:
            next(steps)
            yield progress
    except StopIteration as done:
        result: Measurement = done.value
        return result
    except LifeError:
        return None
    finally:
        steps.close()


class LadderStage(Trial):
    def forget(self) -> None:
        self.results: dict[str, Measurement | str] = {rung.label: "" for rung in self.rungs}

    def measure(self) -> Work[None]:
        for done, rung in enumerate(self.rungs):
            result = yield from _measured(self, rung, self.side, done / len(self.rungs))
            self.results[rung.label] = result or "The board is too large for it"

    def verdict(self, ui: Ui) -> tuple[str, str, Colour]:
        rates = sorted(
            (result.rate(), label)
            for label, result in self.results.items()
            if isinstance(result, Measurement)
        )
        headline = "The same cells, by different methods"
        if len(rates) > 1 and not self.running:
            (slowest, loser), (fastest, winner) = rates[0], rates[-1]
            headline = f"{winner} is {times_faster(fastest / slowest)} times faster than {loser}"
        return headline, self.hardware_words(), ui.theme.muted

    def draw_results(self, ui: Ui, area: Area) -> None:
        draw_ladder(ui, area, self.results, self.side)


class SweepStage(Trial):
    has_size = False

    def forget(self) -> None:
        self.curves: dict[str, list[Measurement]] = {rung.label: [] for rung in self.rungs}
        self._is_whole = False

    def measure(self) -> Work[None]:
        rungs = list(self.rungs)
        for done, side in enumerate(self.sides):
            for rung in list(rungs):
                result = yield from _measured(self, rung, side, done / len(self.sides))
                if result and result.topology.width == side:
                    self.curves[rung.label].append(result)
                else:
                    rungs.remove(rung)
        self._is_whole = True

    def verdict(self, ui: Ui) -> tuple[str, str, Colour]:
        headline = (
            benchmark.crossover(self._results)[1]
            if self._is_whole
            else "Does the GPU overtake the CPU? Where?"
        )
        return headline, self.hardware_words(), ui.theme.muted

    def draw_results(self, ui: Ui, area: Area) -> None:
        draw_sweep(
            ui,
            area,
            self.curves,
            self.sides,
            benchmark.crossover(self._results)[0] if self._is_whole else None,
        )

    @property
    def _results(self) -> list[Measurement]:
        return [result for curve in self.curves.values() for result in curve]
