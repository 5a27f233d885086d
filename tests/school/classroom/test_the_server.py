import asyncio
import errno
import gzip
import http.client
import mimetypes
import os
import socket
import subprocess
import sys
from threading import Thread
from unittest.mock import Mock

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import make_mocked_request

from lifeedu.core.errors import LifeError
from lifeedu.school.classroom.hub.listeners import cannot_listen
from lifeedu.school.classroom.hub.peers import may_be_teacher, peer_of
from lifeedu.school.classroom.hub.server import LOOPBACK, Hub
from lifeedu.school.classroom.protocol.messages import Reason
from lifeedu.school.classroom.site_builder.stamp import STAMP, stamp_for
from lifeedu.school.classroom.teacher.room import Room
from tests.school.classroom.wires import arrive, vote, votes_of


def get(port, path, method="GET", **headers):
    connection = http.client.HTTPConnection(LOOPBACK, port, timeout=30)
    connection.request(method, path, headers={name.replace("_", "-"): each for name, each in headers.items()})
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def put_in_site(rig, *names):
    (rig.site / STAMP).write_bytes(stamp_for(names))


def test_the_hub_serves_the_sites_files_and_no_others(rig, tmp_path, caplog):
    (rig.site / "part").mkdir()
    for name in ("part/a.js", ".hidden.js", "marks.csv", "../outside.txt"):
        (rig.site / name).write_text("a file")
    if sys.platform != "win32":
        (rig.site / "link.txt").symlink_to(tmp_path / "outside.txt")
        (rig.site / "loop.js").symlink_to(rig.site / "loop.js")
    # Even a list that names them does not lead to these.
    put_in_site(rig, "part/a.js", ".hidden.js", "marks.csv", "../outside.txt", "link.txt", "loop.js", "part")
    assert [get(rig.hub.port, path).body for path in ("/", "/?join=1", "/part/a.js")] == [
        b"the site",
        b"the site",
        b"a file",
    ]
    others = (
        *("/part", "/part/", "/.hidden.js", "/marks.csv", "/link.txt", "/loop.js", "/../outside.txt"),
        *("/%2e%2e/outside.txt", "/part/..%2f..%2foutside.txt", "/..%5coutside.txt", "/index.html%00.js"),
        *(f"/{tmp_path.as_posix()}/outside.txt", f"/../hub/{rig.room.class_id}/class.json", "/%ff.js"),
        *(f"/{'x' * 5000}.js", "/index.html::$DATA", "/index.html/a.js"),
    )
    assert {path: get(rig.hub.port, path).status for path in others} == dict.fromkeys(others, 404)
    assert get(rig.hub.port, "/index.html", "PUT").status == 405
    with socket.create_connection((LOOPBACK, rig.hub.port), timeout=30) as tls:
        tls.sendall(b"\x16\x03\x01\x02\x00\x01\r\n\r\n")
        assert b" 400 " in tls.recv(100)
    assert caplog.text == ""


def test_a_file_that_the_site_does_not_list_is_not_served(rig):
    (rig.site / "notes.txt").write_text("the technician's")
    assert [get(rig.hub.port, path).status for path in ("/", "/notes.txt")] == [200, 404]


def test_types_are_right_whatever_the_registry_says(rig, monkeypatch):
    mimetypes.init()
    wanted = {"a.js": "text/javascript", "a.mjs": "text/javascript", "a.wasm": "application/wasm"}
    put_in_site(rig, *wanted)
    for name in wanted:
        monkeypatch.setitem(mimetypes.types_map, name[1:], "text/plain")
        (rig.site / name).write_text("x")
    types = {name: get(rig.hub.port, f"/{name}").headers.get_content_type() for name in wanted}
    assert types == wanted


def test_a_file_is_compressed_and_fetched_again_only_if_it_has_changed(rig):
    put_in_site(rig, "a.wasm")
    path = rig.site / "a.wasm"
    path.write_bytes(old := b"old " * 100_000)
    first = get(rig.hub.port, "/a.wasm", Accept_Encoding="gzip, deflate")
    assert gzip.decompress(first.body) == old == get(rig.hub.port, "/a.wasm").body
    assert (first.headers["Content-Encoding"], first.headers["Cache-Control"]) == ("gzip", "no-cache")
    again = get(rig.hub.port, "/a.wasm", If_None_Match=first.headers["ETag"])
    assert (again.status, again.body) == (304, b"")
    assert get(rig.hub.port, "/a.wasm", "HEAD").headers["Content-Length"] == str(len(old))
    path.write_bytes(new := b"new " * 100_000)
    os.utime(path, (0, 0))  # As from an older zip.
    assert get(rig.hub.port, "/a.wasm", If_None_Match=first.headers["ETag"]).body == new


@pytest.mark.parametrize(
    ("remote", "headers", "is_private"),
    [
        ("127.0.0.1", {}, True),
        ("::1", {"Host": "[::1]:8023"}, True),
        ("127.0.0.1", {"Host": "school.example", "X-Forwarded-Proto": "https"}, True),
        ("127.0.0.1", {"X-Forwarded-Proto": "http", "X-Forwarded-For": "127.0.0.1"}, True),
        ("192.0.2.7", {}, False),
        ("192.0.2.7", {"X-Forwarded-Proto": "https"}, False),
        ("127.0.0.1", {"Origin": "http://127.0.0.1:8023"}, False),
        ("127.0.0.1", {"Origin": "null", "X-Forwarded-Proto": "https"}, False),
        ("127.0.0.1", {"Host": "school.example"}, False),
        ("127.0.0.1", {"Host": "[::"}, False),
        ("127.0.0.1", {"X-Forwarded-Proto": "http"}, False),
        ("127.0.0.1", {"X-Forwarded-Proto": "https, http"}, False),
        ("127.0.0.1", {"X-Forwarded-For": "127.0.0.1, 192.0.2.7"}, False),
        ("127.0.0.1", {"Forwarded": "for=192.0.2.7"}, False),
    ],
)
def test_a_teacher_is_an_app_on_loopback_or_behind_tls(remote, headers, is_private):
    assert may_be_teacher(request_from(remote, headers)) == is_private


def test_only_a_proxy_on_this_computer_may_say_who_a_client_is():
    headers = {"X-Forwarded-For": "192.0.2.1, 192.0.2.2"}
    assert peer_of(request_from("127.0.0.1", headers)) == "192.0.2.2"
    assert peer_of(request_from("192.0.2.7", headers)) == "192.0.2.7"


def request_from(remote, headers):
    transport = Mock(get_extra_info=lambda name, default=None: (remote, 1) if name == "peername" else None)
    return make_mocked_request("GET", "/", {"Host": "127.0.0.1:8023"} | headers, transport=transport)


def test_a_teachers_app_sends_its_key_to_no_open_address(monkeypatch):
    monkeypatch.setattr("lifeedu.school.classroom.teacher.room.HubLine", Mock(side_effect=AssertionError))
    with pytest.raises(LifeError, match="https://"):
        Room("http://192.0.2.7:8023/", "k" * 32, "9B")


class ReverseProxy:
    """A reverse proxy that has the hub under /life/, and adds `headers`. /moved/ redirects there."""

    def __init__(self, hub):
        self.hub, self.headers = hub, {}
        app = web.Application()
        app.router.add_get("/life/{rest:.*}", self._pass_on)
        app.router.add_get("/moved/{rest:.*}", self._redirect)
        self._runner, self._loop = web.AppRunner(app, shutdown_timeout=0.1), asyncio.new_event_loop()
        self._loop.run_until_complete(self._runner.setup())
        self._loop.run_until_complete(web.TCPSite(self._runner, LOOPBACK, 0).start())
        self.port = self._runner.addresses[0][1]
        self.address = f"http://{LOOPBACK}:{self.port}/life/"
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def close(self):
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _redirect(self, request):
        raise web.HTTPTemporaryRedirect(request.path_qs.replace("moved", "life"))

    async def _pass_on(self, request):
        address = self.hub + request.path_qs.removeprefix("/life/")
        async with aiohttp.ClientSession(headers=self.headers) as session:
            if "Upgrade" not in request.headers:
                async with session.get(address) as response:
                    return web.Response(status=response.status, body=await response.read())
            client = web.WebSocketResponse()
            await client.prepare(request)
            async with session.ws_connect(address) as hub:
                await asyncio.gather(_copy(client, hub), _copy(hub, client), return_exceptions=True)
            return client


async def _copy(source, target):
    async for message in source:
        await target.send_str(message.data)
    await target.close()


@pytest.fixture
def proxy(rig):
    proxy = ReverseProxy(rig.address)
    yield proxy
    for end in rig.ends:
        end.line.close()
    proxy.close()


def test_a_class_works_behind_a_reverse_proxy_on_a_sub_path(rig, proxy):
    proxy.headers = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7", "Host": "school.example"}
    assert get(proxy.port, "/life/").body == b"the site"
    rig.address = proxy.address
    rig.room = rig.open_room(rig.key)
    vote(rig.join("Ada"), "through")
    rig.settle()
    assert votes_of(rig.room, "Ada") == ["through"]


@pytest.mark.parametrize("headers", [{"X-Forwarded-For": "192.0.2.7"}, {"Origin": "http://page.example"}])
def test_a_plain_proxy_or_a_web_page_can_bring_pupils_but_no_teacher(rig, proxy, headers):
    proxy.headers = headers
    pupil = arrive(rig, "Ada", proxy.address)
    rig.address = proxy.address
    assert rig.open_room(rig.key).refusal.reason is Reason.NOT_PRIVATE
    rig.until(lambda: pupil.seated and rig.room.members)


def test_a_key_follows_no_redirect(rig, proxy):
    rig.ends.append(room := Room(proxy.address.replace("life", "moved"), rig.key, "9B"))
    rig.until(lambda: room.line.failures or room.is_open)
    assert (room.is_open, rig.room.is_open) == (False, True)


def test_a_port_or_a_folder_in_use_gets_a_plain_message_and_is_free_afterwards(rig, tmp_path):
    with pytest.raises(LifeError, match=f"port {rig.hub.port} is in use"):
        Hub(tmp_path / "other", rig.site, port=rig.hub.port)
    with pytest.raises(LifeError, match="another hub is using"):
        Hub(rig.folder, rig.site, port=0)
    with pytest.raises(LifeError, match="classes cannot be kept in"):
        Hub(rig.site / "index.html", rig.site, port=0)
    rig.hub.stop()
    with pytest.raises(ConnectionRefusedError):
        get(rig.hub.port, "/")
    Hub(rig.folder, rig.site, port=rig.hub.port).stop()


@pytest.mark.parametrize(
    ("number", "words"),
    [
        (10048, "is in use"),
        (10013, "may not open"),
        (errno.EACCES, "may not open"),
        (10049, "has no address"),
    ],
)
def test_windows_numbers_its_errors_differently(number, words):
    assert words in cannot_listen(OSError(number, ""), LOOPBACK, 80).cause


def test_the_hub_listens_again_if_its_socket_is_closed_under_it(rig):
    listener = rig.hub._listeners.by_host[LOOPBACK]
    # On Windows this is just what asyncio does. Elsewhere, that would leave the loop with a dead socket.
    rig.hub._loop.call_soon_threadsafe((listener._sockets[0] if sys.platform == "win32" else listener).close)
    rig.until(lambda: rig.hub._listeners.by_host[LOOPBACK] is not listener)
    assert rig.join("Ada").seated


@pytest.mark.slow
def test_with_no_class_started_the_app_makes_no_socket(tmp_path):
    script = f"""
import sys
from lifeedu.cli import main
used = []
sys.addaudithook(lambda event, _: event in ("socket.bind", "socket.connect") and used.append(event))
assert main(["screenshot", "home", "-o", {str(tmp_path / "a.png")!r}]) == 0
print(used, "aiohttp" in sys.modules, flush=True)
import os; os._exit(0)
"""
    home = os.environ | {"LIFEEDU_HOME": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", script], env=home, capture_output=True, text=True, timeout=200
    )
    assert done.stdout.splitlines()[-1:] == ["[] False"], done.stderr
