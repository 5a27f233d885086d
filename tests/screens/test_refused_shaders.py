"""A driver that refuses one shader costs only what needs it, and the true reason is given."""

import pytest

from lifeedu.cli import main
from lifeedu.core.topology import Topology
from lifeedu.core.work import finish
from lifeedu.life.engines.choosing import Marathon, choose_engine
from lifeedu.life.speed import benchmark
from lifeedu.life.speed.fastest import WHOLE_MACHINE, measured_speed
from lifeedu.life.speed.ladder import ladder
from lifeedu.life.speed.race import Race
from lifeedu.system.desktop import opengl as context


@pytest.fixture
def refuse(opengl, monkeypatch):
    """From now on the real driver finds a mistake in that shader."""
    from lifeedu.system.gl import device

    genuine = device.read_source

    def refuse(name):
        def spoilt(path, constants):
            return genuine(path, constants) + ("\nnonsense" if path.name == name else "")

        context.close_window()
        monkeypatch.setattr(device, "read_source", spoilt)

    yield refuse
    context.close_window()
    measured_speed.cache_clear()


def words(user):
    return " ".join(user.text.split())


def test_doctor_and_run_name_the_shader_and_the_other_engines_work(refuse, capsys):
    refuse("packed_step.comp")
    assert main(["doctor"]) == 0
    assert "refused the shader packed_step.comp" in " ".join(capsys.readouterr().out.split())
    assert main(["run", "glider", "-g", "4", "--engine", "gpu-compute"]) == 2
    assert "refused the shader packed_step.comp" in capsys.readouterr().err
    assert main(["run", "glider", "-g", "4", "--engine", "gpu"]) == 0


def test_auto_still_takes_the_gpu_engine_that_works(refuse, monkeypatch):
    refuse("packed_step.comp")
    monkeypatch.setattr(context.device(), "software", False)
    monkeypatch.setattr(benchmark.Measurement, "rate", lambda measured: {"gpu": 9}.get(measured.engine, 1))
    measured_speed.cache_clear()
    assert choose_engine(Marathon(Topology(300, 300)), WHOLE_MACHINE) == "gpu"


def test_the_race_gives_the_true_excuse(refuse):
    refuse("packed_margin.comp")
    refused, working = ladder()["gpu-compute"], ladder()["gpu"]
    race = Race(32, [refused, working], seconds=0.01)
    finish(race.run())
    assert list(race.lanes) == [working]
    assert race.excuses == {refused: "The graphics driver refused its shader"}
    race.close()


def test_the_screens_go_on_without_the_packed_shader(refuse, open_app):
    refuse("packed_step.frag")
    user = open_app()
    user.click("Explore", "engine/fast_gpu")
    assert "refused the shader packed_step.frag" in words(user)
    user.click("Step")
    assert user.screen.workbench.board.generation == 1
    user.click("Compare")
    user.wait_until(lambda: user.screen.pair.identical_for > 3)
    assert user.screen.pair.boards[0].engine.name == "gpu-rgba"


def test_only_the_3d_view_goes_with_its_shader(refuse, open_app):
    refuse("surface.frag")
    user = open_app()
    user.click("Surfaces")
    user.wait(1)
    assert "refused the shader surface.frag" in words(user) and user.screen.board.generation > 0


@pytest.mark.parametrize("name", ["overlay.frag", "board.frag"])
def test_with_no_shader_to_draw_by_the_window_is_a_plain_one(refuse, open_app, name):
    refuse(name)
    user = open_app()
    assert user.shell.window.device is None and name in user.shell.window.no_opengl
    user.click("Explore", "Step")
    assert user.app.photograph().std() > 10
