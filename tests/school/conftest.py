import pytest


@pytest.fixture
def folder(tmp_path):
    """An empty folder for hand-ins."""
    (tmp_path / "in").mkdir()
    return tmp_path / "in"
