"""A new engine is one module and one row; a new family of rules is one class. The proof can fail."""

import json
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

import lifeedu
from lifeedu.cli import main
from lifeedu.core.errors import LifeError
from lifeedu.core.fate import Fate
from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import LIFE, Rule, TwoState
from lifeedu.core.rule.interface import FAMILIES
from lifeedu.core.rule.two_state import ChangeLegend
from lifeedu.core.soup import soup
from lifeedu.core.topology import PLANE, Topology
from lifeedu.life.engines import catalogue
from lifeedu.life.engines.catalogue import make_engine
from lifeedu.life.engines.plain import PlainEngine
from lifeedu.life.engines.spec import EngineSpec, Idea, Role
from lifeedu.life.pictures.export import png
from lifeedu.life.pictures.look import Look
from lifeedu.life.proof import checks
from lifeedu.life.proof.checks import Disagreement
from lifeedu.life.simulation.board import Board
from lifeedu.life.simulation.running import run
from lifeedu.life.speed.ladder import ladder
from tests.helpers import as_set, drawn

TORUS = Topology(24, 20, "torus")


class Newcomer(PlainEngine):
    name = "newcomer"

    def next_generation(self, board, following):
        following[1:-1, 1:-1] = self.rule.next_states(board)


class Inverter(Newcomer):
    def next_generation(self, board, following):
        following[1:-1, 1:-1] = 1 - self.rule.next_states(board)


class Idler(Newcomer):
    def next_generation(self, board, following):
        following[:] = board


def row_for(engine):
    return EngineSpec("newcomer", "A newcomer", engine, rungs=(Idea("It is new."),), slow=True)


def test_a_new_row_is_in_the_commands_the_proof_and_the_ladder(capsys):
    with catalogue.including(row_for(Newcomer)):
        assert main(["run", "r-pentomino", "-g", "10", "--engine", "newcomer", "--json"]) == 0
        assert json.loads(capsys.readouterr().out).items() >= {"engine": "newcomer", "population": 11}.items()
        assert main(["verify", "--engine", "newcomer"]) == 0
        assert capsys.readouterr().out.count("  ok ") == len(checks.CHECKS)
        assert ladder()["newcomer"].why == "It is new."
    assert main(["run", "glider", "-g", "1", "--engine", "newcomer"]) == 2


def test_each_role_has_one_engine():
    assert sorted(spec.role.name for spec in catalogue.specs() if spec.role) == sorted(Role.__members__)


def test_an_engine_has_the_name_of_its_row(engine):
    with closing(make_engine(engine, TORUS, LIFE)) as made:
        assert made.name == engine


@pytest.mark.parametrize("check", checks.CHECKS)
@pytest.mark.parametrize("faulty", [Inverter, Idler])
def test_every_check_fails_a_faulty_engine(check, faulty):
    with catalogue.including(replace(row_for(faulty), families=(Rule,))), pytest.raises(Disagreement):
        checks.CHECKS[check]("newcomer")


@pytest.mark.parametrize("blind", range(len(checks.CHECKS_OF_CELLS)))
def test_a_check_that_does_not_look_is_found_out(monkeypatch, blind):
    blinded = list(checks.CHECKS_OF_CELLS)
    blinded[blind] = lambda engine: "ok"
    monkeypatch.setattr(checks, "CHECKS_OF_CELLS", blinded)
    with pytest.raises(Disagreement, match="a check still reported: ok"):
        checks.sabotage_is_caught("numpy")


def test_a_snapshot_goes_to_the_plane_and_back(engine):
    cells = soup(TORUS.box, 0.4, 3)
    with (
        closing(make_engine(engine, TORUS, LIFE)) as board,
        closing(make_engine("hashlife", PLANE, LIFE)) as plane,
    ):
        board.restore(cells)
        plane.restore(board.snapshot())
        board.step(5)
        board.restore(plane.snapshot())
        assert as_set(board.snapshot().cells()) == as_set(cells.cells())


def test_a_step_stops_at_its_deadline_and_says_how_far_it_got(engine):
    start = Pattern(soup(TORUS.box, 0.4, 3).cells(), topology=TORUS)
    with closing(make_engine(engine, TORUS, LIFE)) as board:
        board.restore(start.tree)
        assert board.step_for(10**9, seconds=0).generations == 1
        assert board.step_for(20, seconds=60).generations == 20
        assert as_set(board.snapshot().cells()) == as_set(run(start, 21, "numpy").cells)


class Drift(TwoState):
    """Each cell copies the one to its left, which no count of neighbours can say."""

    by_shape = (np.arange(512) >> 3 & 1).astype(np.uint8)
    legend = ChangeLegend("none to its left", "one to its left", "one to its left", Fate.SURVIVES_ODD)

    @classmethod
    def read(cls, text):
        return DRIFT if text == "Drift to the east" else None

    def __str__(self):
        return "Drift to the east"


DRIFT = Drift()


class TestAnotherFamily:
    @pytest.mark.parametrize("name", ["auto", "numpy", "cpu", "gpu", "hashlife"])
    def test_it_is_read_and_its_table_is_all_that_an_engine_needs(self, monkeypatch, request, name):
        if name == "gpu":
            request.getfixturevalue("opengl")
        monkeypatch.setattr("lifeedu.core.rule.interface.FAMILIES", [*FAMILIES, Drift])
        glider = lifeedu.load("glider")
        later = lifeedu.run(glider, 3, name, rule="Drift to the east")
        assert as_set(later.cells) == as_set(glider.moved(3, 0).cells)

    def test_an_engine_that_cannot_run_it_says_so(self):
        with pytest.raises(LifeError, match="the python engine cannot run Drift to the east"):
            make_engine("python", TORUS, DRIFT)

    def test_it_is_counted_and_drawn_by_its_own_legend(self):
        pattern = drawn("OO.O", rule=DRIFT, topology=TORUS)
        assert Board(pattern, "auto").fates() == {Fate.LONELY: 2, Fate.SURVIVES_ODD: 1, Fate.BORN: 2}
        assert png(pattern, Look()) != png(drawn("OO.O", topology=TORUS), Look())
