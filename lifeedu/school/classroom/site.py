"""The browser edition that a hub serves: where it is, and building it once."""

import os
import subprocess
import sys
from concurrent.futures import wait
from contextlib import suppress
from pathlib import Path
from threading import Event

from platformdirs import user_cache_path

from lifeedu.core.errors import LifeError
from lifeedu.core.work import Work
from lifeedu.school.classroom import site_builder
from lifeedu.school.classroom.site_builder.cache import Cache, hold
from lifeedu.school.classroom.site_builder.programs import NO_WINDOW, SHARE
from lifeedu.school.classroom.site_builder.sources import IS_CHECKOUT, PACKAGE, fingerprint
from lifeedu.school.classroom.site_builder.stamp import check_site
from lifeedu.system.background import in_background

__all__ = ["build_site", "check_site", "ready_site"]

_A_MOMENT = 0.005  # Seconds.
_LOG = "failure.log"
_WAYS_OUT = "try again, or use the download, which has the site, or name one with LIFEEDU_SITE or --site"


def ready_site() -> Path | None:
    """Find the site that LIFEEDU_SITE names, or the download's, or one that was built from this very code.

    If either of the first two is not whole or is of another version, that is a `LifeError`.
    """
    named = os.environ.get("LIFEEDU_SITE", "").strip().strip('"')  # Windows keeps the quotes that were typed.
    if named or hasattr(sys, "frozen"):
        given = Path(named) if named else PACKAGE / "site"
        check_site(given)
        return given
    with suppress(FileNotFoundError):  # Another build has just cleared it away.
        if built := _cache().find("site", fingerprint()):
            hold(built)
            return built
    return None


def build_site() -> Work[Path]:
    """Build the site where `ready_site` will find it, in another process. Closing the work ends that."""
    shares = [0.0]
    cancelled = Event()
    building = in_background(lambda: ready_site() or _build(shares, cancelled))
    try:
        while wait([building], _A_MOMENT).not_done:
            yield shares[-1]
    finally:
        cancelled.set()
    return building.result()


def _cache() -> Cache:
    if named := os.environ.get("LIFEEDU_CACHE"):
        return Cache(Path(named).absolute())
    if IS_CHECKOUT and os.access(PACKAGE.parent, os.W_OK):
        return Cache(PACKAGE.parent / "build" / "web")  # Shared with `bundles/web.py`.
    # On Windows, lifeedu's own cache is inside the user's folder, which is searched at every start.
    return Cache(user_cache_path("lifeedu-site", appauthor=False))


def _build(shares: list[float], cancelled: Event) -> Path:
    """Run the builder, and add each greater share that it prints to `shares`."""
    cache = _cache()
    said = []
    path = os.pathsep.join(filter(None, (str(PACKAGE.parent), os.environ.get("PYTHONPATH"))))
    with subprocess.Popen(
        [sys.executable, "-P", "-m", site_builder.__name__, cache.path],
        env=os.environ | {"PYTHONPATH": path, "PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        creationflags=NO_WINDOW,
    ) as builder:
        for line in builder.stdout or ():
            if cancelled.is_set():  # Leaving closes the pipe, and then the builder tidies up and ends.
                raise LifeError("the build was cancelled")
            if not (share := SHARE.match(line)):
                said.append(line)
            elif float(share[1]) > shares[-1]:
                shares.append(float(share[1]))
    if site := ready_site():
        return site
    with suppress(OSError):
        (cache.path / _LOG).write_text("".join(said), "utf-8")
    cause = said[-1].strip() if said else "it was stopped"
    raise LifeError(f"the pupils' site was not built: {cause}", _WAYS_OUT)
