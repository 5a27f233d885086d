"""The Experiment screen's latest results, as they are stored."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import BaseModel, Field, FiniteFloat, NonNegativeInt, model_validator

from lifeedu.core.rule import Rule
from lifeedu.core.topology import Topology
from lifeedu.experiments.chart import MOST_CURVES
from lifeedu.experiments.plan import Plan
from lifeedu.experiments.running import Results
from lifeedu.experiments.setup import RULE, Setup
from lifeedu.storage.record import Record

FILE = "experiments.json"
_MOST_RUNS = 2000  # In one experiment. A browser has little room.


class KeptResults(BaseModel):
    rule: str
    size: tuple[int, int]
    edges: str
    soup: float = Field(ge=0, le=1)
    generations: NonNegativeInt
    varied: str
    values: list[FiniteFloat | str]
    repeats: NonNegativeInt
    seed: NonNegativeInt
    measure: str
    readings: dict[NonNegativeInt, dict[str, int | FiniteFloat]]

    @classmethod
    def of(cls, results: Results) -> Self:
        plan, setup = results.plan, results.plan.setup
        return cls(
            rule=str(setup.rule),
            size=setup.topology.box[2:],
            edges=setup.topology.edges,
            soup=setup.soup,
            generations=setup.generations,
            varied=plan.varied,
            values=[str(value) if isinstance(value, Rule) else value for value in plan.values],
            repeats=plan.repeats,
            seed=plan.seed,
            measure=plan.measured[0],
            readings=results.readings,
        )

    def results(self) -> Results:
        setup = Setup(Rule.parse(self.rule), Topology(*self.size, self.edges), self.soup, self.generations)
        values = (Rule.parse(str(value)) if self.varied == RULE else float(value) for value in self.values)
        results = Results(Plan(setup, self.varied, tuple(values), self.repeats, self.seed, (self.measure,)))
        results.readings = dict(self.readings)
        return results

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        self.results()
        return self


class KeptExperiments(Record):
    format: Literal[1] = 1
    latest: list[KeptResults] = Field(default_factory=list)

    @classmethod
    def of(cls, all_results: Sequence[Results]) -> Self:
        small = [results for results in all_results if 0 < len(results.readings) <= _MOST_RUNS]
        return cls(latest=list(map(KeptResults.of, small[-MOST_CURVES:])))

    def to_bytes(self) -> bytes:
        return self.model_dump_json().encode()
