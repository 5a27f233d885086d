import ctypes
import gc
import os
import shutil
import sys
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, settings

if sys.platform == "linux":  # Elsewhere that driver has no OpenGL, and the tests' windows are merely hidden.
    os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
    # SDL loads this afresh for each window, and each load leaks one of a process's 1,024 thread-local keys.
    # Once they are gone, EGL writes over Python's own. Held here, it is loaded only once.
    with suppress(OSError):
        ctypes.CDLL("libEGL.so.1")

if "PYTEST_XDIST_WORKER" in os.environ:  # The other workers have the other cores.
    os.environ.setdefault("LP_NUM_THREADS", "0")

from lifeedu.core.errors import NoOpenGLError
from lifeedu.life.engines import catalogue
from tests.helpers import missing

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=HealthCheck,
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def opengl_comes_first():
    """Open OpenGL before any plain window, as the app does. In the other order, SDL fails on later ones."""
    with suppress(NoOpenGLError):
        catalogue.device_for("gpu")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own settings."""
    monkeypatch.setenv("LIFEEDU_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def one_core(monkeypatch, worker_id):
    """Threads that keep in step waste a shared core in waiting. A test can still ask for some."""
    if worker_id != "master":
        monkeypatch.setattr("lifeedu.life.engines.cpu.engine.CORES", 1)


def pytest_collection_finish():
    gc.freeze()  # Or each collection would go through every module and test.


@pytest.fixture
def opengl():
    try:
        return catalogue.device_for("gpu")
    except NoOpenGLError as error:
        missing(f"OpenGL 3.3 ({error})")


@pytest.fixture
def bgolly():
    if not shutil.which("bgolly"):
        missing("Golly")


@pytest.fixture(params=catalogue.names())
def engine(request):
    if catalogue.on_gpu(request.param):
        request.getfixturevalue("opengl")
    return request.param


@pytest.fixture
def rig(tmp_path):
    from tests.school.classroom.rig import Rig

    rig = Rig(tmp_path)
    yield rig
    rig.close()
