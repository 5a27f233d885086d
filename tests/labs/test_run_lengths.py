"""However an experiment batches or skips generations, each run ends where plain stepping would."""

import pytest

from lifeedu.core.rule import Rule
from lifeedu.core.work import finish
from lifeedu.labs.experiments.plan import Plan
from lifeedu.labs.experiments.running import Results
from lifeedu.labs.experiments.setup import Setup
from lifeedu.life.simulation.running import run


@pytest.mark.parametrize(
    ("rule", "side", "generations", "measured"),
    [
        pytest.param("Life", 32, 7, (), id="less than a batch"),
        pytest.param("Life", 32, 120, (), id="a whole batch"),
        pytest.param("Life", 32, 247, (), id="two batches and a bit"),
        pytest.param("Life", 400, 61, (), id="a board so large that a batch is split"),
        pytest.param("B0/S", 8, 361, (), id="a board that flashes, so batches are skipped"),
        pytest.param("B0/S", 8, 20, ("settles",), id="the same, watched to an even generation"),
        pytest.param("B0/S", 8, 21, ("settles",), id="the same, watched to an odd generation"),
        pytest.param("forest-fire", 60, 37, (), id="a model"),
    ],
)
def test_with_no_compiler_a_run_lasts_exactly_its_generations(rule, side, generations, measured):
    soup = 0.8 if rule == "forest-fire" else 0.4
    setup = Setup.usual(Rule.parse(rule), generations, (side, side))
    results = Results(Plan(setup, "soup", (soup,), repeats=2, measured=measured))
    finish(results.gather("numpy"))
    assert len(results.finished_runs) == 2
    for each, readings in results.finished_runs:
        end = run(each.setup.pattern(each.seed), generations, "numpy")
        assert readings["population"] == end.population
        if "burnt" in readings:
            assert readings["burnt"] == list(end.states).count(3)
