from itertools import count

import pytest

from lifeedu.life.simulation.player import Player
from lifeedu.storage.settings import TEXT_SIZES
from lifeedu.system.desktop.sheet import SurfaceSheet
from tests.screens.user import User

PRESENT_EVERY = 7  # Frames. It is slow in software, and a photograph is always composed afresh.


def present_seldom(window):
    present, frames = window.present, count()
    window.present = lambda: next(frames) % PRESENT_EVERY or present()


class UnpaintedSheet(SurfaceSheet):
    """All is still drawn, but clipped to nothing, since filling pixels is slow."""

    def begin(self, size, colour):
        if size != self.surface.size:
            super().begin(size, colour)
        self.clip(None)

    def clip(self, area):
        super().clip((0, 0, 0, 0))


def paint_only_photographs(app):
    sheet, photograph = app.shell.window.sheet, app.photograph

    def painted():
        sheet.__class__ = SurfaceSheet
        pixels = photograph()
        sheet.__class__ = UnpaintedSheet
        return pixels

    sheet.__class__, app.photograph = UnpaintedSheet, painted


@pytest.fixture
def open_app(request, monkeypatch):
    """Each call closes the window that the last one opened."""
    users = []
    # A slow machine drops the generations that it has no time for. Here, a modest number always gets done.
    advance = Player._advance
    monkeypatch.setattr(
        Player,
        "_advance",
        lambda player, most, end, seconds: advance(player, most, end, 60 if most < 100 else seconds),
    )

    def open_app(size=(1024, 768), has_opengl=True):
        while users:
            users.pop().close()
        if has_opengl:
            request.getfixturevalue("opengl")
        users.append(User(size, has_opengl))
        present_seldom(users[0].shell.window)
        paint_only_photographs(users[0].app)
        return users[0]

    yield open_app
    while users:
        users.pop().close()


@pytest.fixture
def user(open_app):
    return open_app()


@pytest.fixture(
    params=[((1024, 768), 1), ((1920, 1080), 1), ((1024, 768), 2)],
    ids=["1024x768", "1920x1080", "large text"],
)
def any_size(request, open_app):
    size, text_size = request.param
    user = open_app(size)
    user.press(*["ctrl+="] * (TEXT_SIZES.index(text_size) - TEXT_SIZES.index(1)))
    assert user.shell.settings.text_size == text_size
    return user
