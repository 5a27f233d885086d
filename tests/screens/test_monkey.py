import pytest

from lifeedu.screens.frame.places import Place
from tests.screens.monkey import SIZES, Monkey, MonkeyInClass, gl_objects

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("has_opengl", [True, False])
def test_random_input_raises_nothing(open_app, tmp_path, has_opengl):
    monkey = Monkey(open_app(has_opengl=has_opengl), seed=has_opengl)
    monkey.play(1200, tmp_path)
    assert len(monkey.screens) >= 4


@pytest.mark.parametrize("is_teacher", [True, False])
def test_random_input_in_a_live_class_raises_nothing(rig, user, tmp_path, is_teacher):
    monkey = MonkeyInClass(user, 1, rig, is_teacher)
    monkey.play(600, tmp_path)
    assert monkey.screens[Place.CLASS if is_teacher else Place.JOIN]


def test_a_lost_texture_is_counted_however_late_it_is_made(user):
    from OpenGL import GL

    before = gl_objects()
    GL.glDeleteTextures(GL.glGenTextures(5000))
    GL.glBindTexture(GL.GL_TEXTURE_2D, GL.glGenTextures(1))
    assert gl_objects() == before + 1


def test_going_round_the_screens_leaves_no_gl_objects_behind(user):
    def round_trip():
        user.click("Explore", "GPU", "Step", "CPU", "Compare", "Lab", "Circuits", "Surfaces", "Knot", "Torus")
        user.click("Learn", "Learn", "Lesson surfaces", "Step 3", "Step 1", "Home")
        return gl_objects()

    assert round_trip() == round_trip() > 0


@pytest.mark.parametrize("size", SIZES[2:6])
def test_every_screen_can_be_drawn_in_a_tiny_window(user, size):
    user.resize(size)
    for place in Place:
        user.shell.go(place)
        assert user.app.photograph().shape == (size[1], size[0], 3)
