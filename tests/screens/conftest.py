import pytest

from tests.screens.user import User


@pytest.fixture
def open_app(request, monkeypatch):
    """Each call closes the window that the last one opened."""
    users = []

    def open_app(size=(1024, 768), has_opengl=True):
        while users:
            users.pop().close()
        if has_opengl:
            request.getfixturevalue("opengl")
        users.append(User(size, has_opengl))
        return users[0]

    yield open_app
    while users:
        users.pop().close()


@pytest.fixture
def user(open_app):
    return open_app()


@pytest.fixture(
    params=[((1024, 768), 1), ((1920, 1080), 1), ((1024, 768), 1.3)],
    ids=["1024x768", "1920x1080", "large text"],
)
def any_size(request, open_app):
    size, text_size = request.param
    user = open_app(size)
    user.shell.change(text_size=text_size)
    user.wait(0)
    return user
