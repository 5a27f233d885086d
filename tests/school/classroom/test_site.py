"""Finding, checking and building the site that a hub serves. `test_install.py` builds a real one."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import closing

import pytest

from lifeedu import __version__
from lifeedu.core.errors import LifeError
from lifeedu.core.work import finish
from lifeedu.school.classroom import site as sites
from lifeedu.school.classroom.site import build_site, check_site, ready_site
from lifeedu.school.classroom.site_builder import downloads, sources
from lifeedu.school.classroom.site_builder.assembly import write_files
from lifeedu.school.classroom.site_builder.cache import Cache
from lifeedu.school.classroom.site_builder.programs import SiteBuildError, part, run
from lifeedu.school.classroom.site_builder.stamp import STAMP, stamp_for

PATIENCE = 60  # Seconds.
FILES = {"index.html": b"the page", "runtime/python.wasm": b"code"}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.delenv("LIFEEDU_SITE", raising=False)
    monkeypatch.setenv("LIFEEDU_CACHE", str(tmp_path / "cache"))
    return Cache(tmp_path / "cache")


@pytest.fixture
def registry(monkeypatch):
    """pip and npm ask only this socket, which refuses them until it is told to listen."""
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{server.getsockname()[1]}/"
        for name in [name for name in os.environ if name.lower().startswith(("pip_", "npm_"))]:
            monkeypatch.delenv(name)
        settings = {"PIP_INDEX_URL": address, "npm_config_registry": address, "PIP_CONFIG_FILE": os.devnull}
        for name, value in (settings | {"no_proxy": "127.0.0.1"}).items():
            monkeypatch.setenv(name, value)
        yield server


def site_in(folder):
    write_files(folder, FILES | {STAMP: stamp_for(FILES)})
    return folder


def filling(folder):
    yield 0.5
    site_in(folder)
    yield 1


def keep(cache, key):
    return finish(cache.alone(cache.keep("site", key, filling)))


def names_in(cache):
    return sorted(path.name for path in cache.path.iterdir() if path.is_dir())


@pytest.mark.parametrize(
    ("stamp", "cause"),
    [
        (json.dumps({"version": "0.1.0"}), f"of version '0.1.0', and this lifeedu is {__version__}"),
        (json.dumps({"version": __version__, "files": ["app.zst"]}), "lacks its file app.zst"),
        (json.dumps({"version": __version__, "files": 3}), "not a site of lifeedu"),
        ("[]", "not a site of lifeedu"),
        ("<html>", "not a site of lifeedu"),
        (None, "not a site of lifeedu"),
    ],
)
def test_a_site_is_refused_unless_it_is_whole_and_of_this_version(tmp_path, monkeypatch, stamp, cause):
    check_site(site_in(tmp_path))
    (tmp_path / STAMP).write_text(stamp) if stamp else (tmp_path / STAMP).unlink()
    monkeypatch.setenv("LIFEEDU_SITE", str(tmp_path))
    for attempt in (lambda: check_site(tmp_path), ready_site, lambda: finish(build_site())):
        with pytest.raises(LifeError, match=cause) as refused:
            attempt()
        assert refused.value.place == (str(tmp_path),)


@pytest.mark.parametrize("typed", ["{}", '"{}" '])
def test_a_named_site_is_used_and_nothing_is_built(tmp_path, monkeypatch, cache, typed):
    monkeypatch.setenv("LIFEEDU_SITE", typed.format(site := site_in(tmp_path / "my site")))
    assert ready_site() == finish(build_site()) == site
    assert not cache.path.exists()


def test_the_download_has_its_own_site_and_never_builds(tmp_path, monkeypatch, cache):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sites, "PACKAGE", tmp_path)
    with pytest.raises(LifeError, match="no such folder"):
        finish(build_site())
    assert site_in(tmp_path / "site") == ready_site()


@pytest.mark.parametrize(
    ("edited", "is_stale"),
    [
        ("lifeedu/core/pattern.py", True),
        ("lessons/rules.md", True),
        ("patterns/glider.rle", True),
        ("page/start.js", True),
        ("builder/needs/packages.txt", True),
        ("lifeedu/core/__pycache__/pattern.pyc", False),
        ("lifeedu/core/.pattern.py.swp", False),
        ("lifeedu/school/classroom/hub/server.py", False),
    ],
)
def test_a_site_is_reused_only_while_its_sources_stay(tmp_path, monkeypatch, cache, edited, is_stale):
    for name, folder in {"PACKAGE": "lifeedu", "PAGE": "page", "BUILDER": "builder"}.items():
        monkeypatch.setattr(sources, name, tmp_path / folder)
    write_files(tmp_path, {edited: b"1"})
    assert ready_site() is None
    built = keep(cache, sources.fingerprint())
    assert ready_site() == built
    write_files(tmp_path, {edited: b"2"})
    assert ready_site() == (None if is_stale else built)


def test_the_site_has_the_pupils_end_but_no_server_and_no_builder():
    names = sources.own_files()
    assert {"lifeedu/school/classroom/pupil/membership.py", "lifeedu/cli/web.py"} <= names.keys()
    assert [name for name in names if "/hub/" in name or "/site_builder/" in name] == []


def test_the_builder_starts_with_no_package_installed():
    script = sources.PACKAGE.parent / "bundles" / "web.py"
    said = subprocess.run([sys.executable, "-I", "-S", script, "--help"], capture_output=True, text=True)
    assert (said.stderr, "--output" in said.stdout) == ("", True)


def test_a_new_site_clears_the_old_away_unless_a_hub_may_be_serving_it(cache):
    served = keep(cache, sources.fingerprint())
    assert ready_site() == served
    keep(cache, "second")
    (cache.path / "draft-of-a-killed-build").mkdir()
    keep(cache, "third")
    assert names_in(cache) == sorted([served.name, "site-third"])
    check_site(served)


def test_a_site_that_has_lost_a_file_is_built_again(cache):
    (keep(cache, sources.fingerprint()) / "index.html").unlink()
    assert ready_site() is None
    check_site(keep(cache, sources.fingerprint()))


@pytest.mark.parametrize("is_cancelled", [False, True])
def test_a_second_build_waits_for_the_first_and_sees_no_half_of_it(cache, is_cancelled):
    first, second = (cache.alone(cache.keep("site", "key", filling)) for _ in range(2))
    assert (next(first), next(second), next(first), next(second)) == (0.5, None, 1, None)
    assert cache.find("site", "key") is None
    first.close() if is_cancelled else finish(first)
    assert list(second) == ([0.5, 1] if is_cancelled else [])
    assert names_in(cache) == ["site-key"]


def test_a_programs_own_progress_becomes_part_of_the_whole():
    code = "import time; print('share 0.5', flush=True); time.sleep(60)"
    with closing(part(0.5, 1, run([sys.executable, "-c", code], "it failed"))) as work:
        assert next(share for share in work if share > 0.5) == 0.75


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("Retrying (Retry(total=0)) ... (from versions: none)", "needs the internet once"),
        ("Could not find a version (from versions: 0.44.0, 0.45.1)", "for this kind of computer"),
        ("[Errno 28] No space left on device", "the disk is full"),
    ],
)
def test_a_failed_fetch_names_its_cause_and_keeps_nothing(cache, monkeypatch, said, cause):
    monkeypatch.setattr(downloads, "_pip", lambda *_: [sys.executable, "-c", f"raise SystemExit({said!r})"])
    with pytest.raises(SiteBuildError, match=cause):
        finish(cache.alone(downloads.linker(cache)))
    assert names_in(cache) == []


@pytest.mark.slow
@pytest.mark.parametrize("has_node", [True, False])
def test_with_no_internet_the_message_names_the_ways_out(cache, registry, monkeypatch, has_node):
    if not has_node:
        monkeypatch.setenv("PATH", "")
    with pytest.raises(LifeError, match="needs the internet once") as failed:
        finish(build_site())
    assert all(way in failed.value.advice for way in ("download", "--site", "LIFEEDU_SITE"))
    assert (names_in(cache), ready_site()) == ([], None)
    assert "127.0.0.1" in (cache.path / "failure.log").read_text("utf-8")


@pytest.mark.slow
def test_cancelling_ends_the_fetching_and_leaves_nothing(cache, registry):
    registry.listen()
    registry.settimeout(PATIENCE)
    work = build_site()
    next(work)
    connection, _ = registry.accept()
    assert names_in(cache)
    work.close()
    deadline = time.monotonic() + 15  # Sooner than pip or npm would give up by itself.
    while names_in(cache):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    connection.close()
    assert ready_site() is None


def test_a_cache_that_cannot_be_made_is_named(cache):
    cache.path.write_text("a file is in its way")
    with pytest.raises(LifeError, match="cache cannot be used"):
        finish(build_site())
