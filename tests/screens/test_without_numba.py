"""Before Numba has compiled anything, and where it never will."""

import json
import os
import subprocess
import sys
from pathlib import Path
from threading import Event

import pytest

from lifeedu.life.engines.choosing import WarmUp
from lifeedu.life.simulation.running import run
from lifeedu.screens.frame import engines
from lifeedu.screens.frame.engines import Engines
from tests.helpers import command

# Python runs one of these as it starts.
FAULTS = {
    "it does not load": "import sys; sys.modules['numba'] = None",
    "it does not compile": """
from numba.core.dispatcher import Dispatcher

def refuse(*arguments):
    raise RuntimeError("no machine code may run here")

Dispatcher.compile = refuse
""",
}


@pytest.fixture(params=FAULTS)
def no_numba(request, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(FAULTS[request.param])
    paths = filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")])
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(paths))


@pytest.mark.parametrize(
    ("no_numba", "has_opengl"),
    [("it does not load", True), ("it does not compile", False)],
    indirect=["no_numba"],
)
@pytest.mark.slow
def test_every_screen_works(request, monkeypatch, no_numba, has_opengl):
    if has_opengl:
        request.getfixturevalue("opengl")
    else:
        monkeypatch.setenv("WITHOUT_OPENGL", "1")
    script = [sys.executable, "-m", "tests.screens.without_numba"]
    result = subprocess.run(script, cwd=Path(__file__).parents[2], capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr


@pytest.mark.slow
def test_the_commands_still_run(no_numba):
    facts = json.loads(command("run", "r-pentomino", "-g", "10", "--json").stdout)
    assert (facts["engine"], facts["population"]) == ("big-integer", 11)
    assert json.loads(command("run", "glider", "-g", "1,000,000", "--json").stdout)["population"] == 5
    assert "period 2" in command("identify", "blinker", "--size", "9x9").stdout
    assert "out = 1" in command("circuit", "a and b", "--set", "a=1,b=1").stdout
    assert "Numba does not work here" in command("doctor").stdout


def test_what_needs_numba_is_refused_in_one_line(no_numba):
    result = command("run", "glider", "-g", "1", "--engine", "cpu")
    (line,) = result.stderr.splitlines()
    assert result.returncode == 2 and "needs Numba" in line


def test_a_last_board_on_the_plane_is_kept_for_when_it_can_be_opened_again(open_app, monkeypatch):
    user = open_app()
    user.shell.engines.wait_for("hashlife")
    user.click("Explore", "HashLife", "Step")
    left = user.screen.workbench.board.pattern()
    user = open_app()
    with monkeypatch.context() as patch:
        patch.setattr(engines.catalogue, "_try_out", lambda row: ImportError("no numba"))
        user.click("Explore")
        assert "cannot be opened" in user.text and user.screen.workbench.board.topology.bounded
    user = open_app()
    user.click("Explore")
    assert user.screen.workbench.board.pattern() == left


def test_the_compiled_engine_takes_over_from_the_stand_in(user, monkeypatch):
    may_compile, warm_up = Event(), engines._warm_up
    monkeypatch.setattr(engines, "_warm_up", lambda name: may_compile.wait() and warm_up(name))
    user.shell.engines = Engines(user.shell.window)
    user.click("Explore")
    board = user.screen.workbench.board
    start = board.pattern()
    user.click("Step", "Step", "Step")
    assert (board.engine.name, user.shell.engines.quick_state) == ("numpy", WarmUp.COMPILING)
    assert "compiling…" in user.text
    may_compile.set()
    user.shell.engines.wait_for("cpu")
    user.wait(0)
    assert (board.engine.name, board.pattern()) == ("cpu", run(start, 3, "python"))
    user.click("Step")
    assert board.pattern() == run(start, 4, "python")
