"""Installed away from the checkout, the app finds its shaders, patterns and fonts, and can hold a class."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

import pytest

from lifeedu.core.work import finish
from lifeedu.school.classroom.site_builder.assembly import site_files
from lifeedu.school.classroom.site_builder.cache import Cache
from lifeedu.school.classroom.site_builder.sources import fingerprint
from tests.helpers import missing

pytestmark = pytest.mark.slow

PROJECT = Path(__file__).parents[2]
# The installed package packs its own code, and has no kernels to compile unless its sources differ.
NOT_NEEDED = "site-*", "app-*", "linker-*", "compilers-*", "lock"


def python(*arguments, **options):
    return subprocess.run([sys.executable, *map(str, arguments)], check=True, stdout=-1, text=True, **options)


@contextmanager
def serving(installed, cache):
    """Run `lifeedu serve`, and give its port and whether it said that it was building the site."""
    environment = os.environ | {"LIFEEDU_CACHE": str(cache), "LIFEEDU_SITE": "", "PYTHONPATH": ""}
    command = sys.executable, "-m", "lifeedu", "serve", "--port", "0", "--json"
    log = installed / "serve.log"
    with (
        log.open("wb") as errors,
        subprocess.Popen(command, cwd=installed, env=environment, stdout=-1, stderr=errors) as hub,
    ):
        try:
            line = hub.stdout.readline()
            assert line, log.read_bytes()
            yield json.loads(line)["port"], b"building" in log.read_bytes()
        finally:
            hub.terminate()


def fetched(port, name):
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("GET", f"/{name}")
    with connection.getresponse() as reply:
        assert reply.status == 200, name
        return reply.read()


def check_the_site_is_built_once(installed, cache):
    """It starts with a copy of what the checkout has fetched and compiled, which saves a minute."""
    checkouts = Cache(PROJECT / "build" / "web")

    def copy():
        yield from site_files(checkouts)
        shutil.copytree(checkouts.path, cache, ignore=shutil.ignore_patterns(*NOT_NEEDED))

    finish(checkouts.alone(copy()))
    with serving(installed, cache) as (port, has_built):
        [site] = cache.glob("site-*")
        assert has_built
        assert site.name == f"site-{fingerprint()}"  # So the wheel has every file that the checkout's has.
        assert b"MIT License" in fetched(port, "licences.txt").partition(b"===== Pyodide")[0]
        [app] = site.glob("app-*.zst")
        assert app.name.encode() in fetched(port, "contents.js")
        assert fetched(port, app.name) == app.read_bytes()
    made_at = app.stat().st_mtime_ns
    with serving(installed, cache) as (port, has_built):
        assert (has_built, app.stat().st_mtime_ns) == (False, made_at)
        assert b"needs.js" in fetched(port, "")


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
    if source == "wheel":
        check_the_site_is_built_once(site, tmp_path / "cache")
