from dataclasses import replace

import numpy as np

from lifeedu.core.pattern import Pattern
from lifeedu.core.soup import soup
from lifeedu.core.spreadsheet import csv_bytes
from lifeedu.core.topology import Topology
from lifeedu.core.work import finish
from lifeedu.life.library import catalogue
from lifeedu.life.simulation.chaos import Experiment, Sensitivity
from lifeedu.life.simulation.running import run
from tests.helpers import as_set


def test_22_of_diehards_24_flips_leave_something_alive():
    diehard = catalogue.load("diehard").centred().on(Topology(128, 128))
    survey = Sensitivity(diehard, diehard.box, 200)
    finish(survey.measure("cpu"))
    assert sorted(map(bool, survey.damage.values())) == [False] * 2 + [True] * 22


def test_the_experiment_agrees_with_running_each_pair_by_itself():
    experiment = Experiment(soups=12, density=0.1, times=(0, 1, 5, 40))
    finish(experiment.measure("cpu"))
    expected = []
    for seed in range(1, 13):
        first = Pattern(soup(experiment.topology.box, 0.1, seed).cells(), topology=experiment.topology)
        second = replace(first, live=list(as_set(first.cells) ^ {(0, 0)}))
        ends = (
            [as_set(run(twin, time, "numpy").cells) for twin in (first, second)] for time in (0, 1, 5, 40)
        )
        expected.append([len(one ^ other) for one, other in ends])
    assert experiment.damage == expected
    assert 0 < experiment.healed == [row[-1] for row in expected].count(0) < 12
    assert experiment.percentile(50)[-1] == (40, np.median([row[-1] for row in expected if row[-1]]))


def test_text_stays_text_in_a_spreadsheet():
    assert csv_bytes([("=1+1", " @x", "Zoë, A", -3)]) == "\ufeff'=1+1,' @x,\"Zoë, A\",-3\r\n".encode()
