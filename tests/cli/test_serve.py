import json
import signal
import socket
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from lifeedu.cli import main, serve
from lifeedu.school.classroom import site
from tests.school.classroom.served import ServedClass, kill_again_and_again, small_site


@pytest.fixture
def options(tmp_path):
    return ["--site", str(small_site(tmp_path / "site")), "--folder", str(tmp_path / "hub"), "--port", "0"]


def fetch(address):
    with build_opener(ProxyHandler({})).open(address, timeout=30) as response:
        return response.read()


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (["--port", "65536"], "from 0 to 65535"),
        (["--port", "{port}"], "is in use"),
        (["--host", " "], "needs an address"),
        (["--host", "a..b"], "has no address"),
        (["--site", "{tmp}/nowhere"], "no such folder"),
        (["--site", "{tmp}"], "not a site of lifeedu"),
        (["--site", "{tmp}/old"], "of version '0.0.1'"),
        (["--folder", "{tmp}/site/classes"], "inside the site"),
        (["--folder", "{tmp}/old/site.json"], "cannot be kept in"),
    ],
)
def test_a_mistake_is_one_line(options, tmp_path, capsys, mistake, words):
    (small_site(tmp_path / "old") / "site.json").write_text('{"version": "0.0.1"}')
    with socket.create_server(("127.0.0.1", 0)) as taken:
        mistake = [each.format(port=taken.getsockname()[1], tmp=tmp_path) for each in mistake]
        assert main(["serve", *options, *mistake]) == 2
    said = capsys.readouterr()
    assert (said.out, len(said.err.splitlines())) == ("", 1) and words in said.err


def test_with_no_site_it_builds_one_and_listens_on_loopback(tmp_path, capsys, monkeypatch):
    def build_site():
        yield 0.5
        return small_site(tmp_path / "built")

    def visit_and_stop(hub, *others):
        announce(hub, *others)
        pages.append(fetch(json.loads(capsys.readouterr().out)["address"]))
        hosts.extend(hub._listeners.by_host)
        signal.raise_signal(signal.SIGINT)

    announce, pages, hosts = serve._announce, [], []
    monkeypatch.setenv("LIFEEDU_HOME", str(tmp_path))
    monkeypatch.setattr(site, "ready_site", lambda: None)
    monkeypatch.setattr(site, "build_site", build_site)
    monkeypatch.setattr(serve, "_announce", visit_and_stop)
    assert main(["serve", "--port", "0", "--json"]) == 0
    assert (pages, hosts, (tmp_path / "hub").is_dir()) == ([b"the site"], ["127.0.0.1"], True)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send a child these signals")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_it_keeps_its_folder_to_itself_and_stops_cleanly(options, capsys, ending):
    command = sys.executable, "-m", "lifeedu", "serve", "--json", *options
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as hub:
        try:
            assert fetch(json.loads(hub.stdout.readline())["address"]) == b"the site"
            assert main(["serve", *options]) == 2 and "another hub is using" in capsys.readouterr().err
            hub.send_signal(ending)
            assert (hub.communicate(timeout=60), hub.returncode) == ((b"", b""), 0)
        finally:
            hub.kill()


@pytest.mark.slow
def test_no_answer_is_lost_or_counted_twice_however_the_hub_is_killed(tmp_path):
    with ServedClass(tmp_path) as served:
        tally = kill_again_and_again(served, count=6, kills=3, seed=1)
    assert tally.given > 6 and (tally.lost, tally.doubled, tally.forgotten) == (0, 0, 0)
