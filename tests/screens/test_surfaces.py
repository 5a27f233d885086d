import numpy as np
import pytest
from PIL import Image

from lifeedu.life.pictures.surfaces import SHAPES


def still(user):
    user.click("Surfaces", "Empty", "Spin", "Play")
    return user.screen


def a_pixel_on_the_shape(user):
    area, scale = user.ui.find("Surface").area, user.ui.canvas.scale
    spots = (
        (area.centre[0] + step * 13, area.centre[1] + step * slope)
        for slope in (7, -7, 0)
        for step in range(-20, 30)
    )
    x, y = next(
        spot
        for spot in spots
        if all(
            user.screen.surface.cell_at((spot[0] + d, spot[1] + e))
            == user.screen.surface.cell_at(spot)
            is not None
            for d in (-5, 5)
            for e in (-4, 4)
        )
    )
    return round(x * scale), round(y * scale)


@pytest.mark.parametrize("engine", ["GPU", "CPU"])
def test_a_click_on_each_shape_lights_the_cell_under_it(user, engine):
    screen = still(user)
    for shape in SHAPES.values():
        user.click(engine, shape.title)
        user.wheel("Surface", 5)
        x, y = a_pixel_on_the_shape(user)
        assert user.app.photograph()[y, x].max() < 150
        user.drag_pixels((x, y))
        assert screen.board.engine.name == engine.lower()
        assert screen.board.cells().cells().tolist() == [list(screen.surface.pointed)]
        assert user.app.photograph()[y, x].min() > 170, shape.title


def test_pointing_at_the_flat_board_marks_the_shape_and_a_drag_only_orbits(user):
    screen = still(user)
    rect = user.ui.canvas.rect(user.ui.find("Surface").area)
    view = (slice(rect.y, rect.bottom), slice(rect.x, rect.right))
    before = user.app.photograph()[view]
    user.point((0, 0))
    assert 0 < (user.app.photograph()[view] != before).any(axis=2).sum() < 2000
    turn = screen.surface.orbit.turn
    x, y = rect.x + rect.width // 2, rect.y + rect.height // 2
    user.drag_pixels((x, y), (x + 60, y))
    assert not np.allclose(screen.surface.orbit.turn, turn) and screen.board.population() == 0


def test_the_camera_keeps_a_ship_in_the_middle_all_the_way_round_the_twist(user):
    user.click("Surfaces", "Möbius", "Ship", "Follow")
    user.wait(2, frame=0.1)
    for _ in range(16):
        user.wait(1, frame=0.1)
        middle = user.screen.surface.cell_at(user.ui.find("Surface").area.centre)
        gaps = np.abs(user.screen.board.cells().cells()[:, 0] - middle[0])
        assert np.minimum(gaps, 80 - gaps).min() <= 3


def test_the_view_is_saved_as_png_and_gif(user, tmp_path):
    user.click("Surfaces", "Play")
    user.slide("Fold", 0.5)
    for name in ("view.png", "view.gif"):
        user.click("Save")
        user.type("File name", str(tmp_path / name))
        user.finish_job()
    assert Image.open(tmp_path / "view.png").size == (1600, 1200)
    assert Image.open(tmp_path / "view.gif").n_frames == 96


def test_a_film_is_finished_even_if_its_shape_is_put_away(user, tmp_path):
    user.click("Surfaces", "Save")
    user.type("File name", str(tmp_path / "view.gif"))
    user.click("Knot")
    assert user.shell.job and user.screen.surface.shape.title == "Knot"
    user.finish_job()
    assert Image.open(tmp_path / "view.gif").n_frames == 96


def test_it_fits(any_size):
    any_size.click("Surfaces", "Knot")
    assert any_size.layout_faults() == []
    assert any_size.shared_ids() == []


def test_without_opengl_the_flat_board_works_and_says_why(open_app):
    user = open_app(has_opengl=False)
    user.click("Surfaces", "Empty", (3, 3))
    assert user.screen.board.population() == 1 and "an old driver" in user.text
