"""Installed away from the checkout, the app finds its shaders, patterns and fonts."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import missing

pytestmark = pytest.mark.slow

PROJECT = Path(__file__).parents[2]


def python(*arguments, **options):
    return subprocess.run([sys.executable, *map(str, arguments)], check=True, stdout=-1, text=True, **options)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_runs_once_installed(tmp_path, opengl, source):
    if source == "wheel":
        python("-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", tmp_path, PROJECT)
        (package,) = tmp_path.glob("*.whl")
    elif shutil.which("git") and (PROJECT / ".git").exists():
        package = f"git+{PROJECT.as_uri()}"
    else:
        missing("git, and a clone")
    site = tmp_path / "site"
    python("-m", "pip", "install", "--quiet", "--no-deps", "--no-compile", "--target", site, package)
    assert str(site) in python("-c", "import lifeedu; print(lifeedu.__file__)", cwd=site).stdout
    ran = python("-m", "lifeedu", "run", "r-pentomino", "-g", 1103, "--engine", "gpu", cwd=site)
    assert "116 cells" in ran.stdout
    python("-m", "lifeedu", "screenshot", "home", "-o", "home.png", cwd=site)
    assert (site / "home.png").stat().st_size > 20_000
