"""Run a hub for live classes on a school's server, until Ctrl C. It serves the browser edition too.

Teachers reach it from this computer, or through a reverse proxy on this computer that adds TLS. The proxy
must pass WebSockets on, strip any sub-path, and set X-Forwarded-Proto and X-Forwarded-For.
"""

import json
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lifeedu.cli.options import Parser, whole_number
from lifeedu.cli.terminal import progress_bar
from lifeedu.core.errors import LifeError
from lifeedu.core.work import finish
from lifeedu.school.classroom import site
from lifeedu.school.classroom.hub.server import LOOPBACK, USUAL_PORT, Hub
from lifeedu.school.classroom.protocol.addresses import is_loopback
from lifeedu.storage.folder import Folder

_EVERY_ADDRESS = "0.0.0.0"
_ENDINGS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]
_A_MOMENT = 0.2  # Seconds.


def add_options(parser: Parser) -> None:
    parser.add_argument(
        "--host",
        default=LOOPBACK,
        metavar="H",
        help=f"an address of this computer, or {_EVERY_ADDRESS} for all",
    )
    parser.add_argument(
        "--port", type=whole_number(0, 65_535), default=USUAL_PORT, metavar="N", help="0 is any free one"
    )
    parser.add_argument(
        "--site", type=Path, metavar="FOLDER", help="the browser edition, if you have built it"
    )
    parser.add_argument("--folder", type=Path, metavar="FOLDER", help="where the classes are kept")
    parser.add_argument("--json", action="store_true", help="print one line of JSON, with the `address`")


def main(options: Namespace) -> None:
    host = options.host.strip().strip("[]")
    if not host:  # It would mean every address.
        raise LifeError("--host needs an address", f"{_EVERY_ADDRESS} means all of this computer’s")
    folder = (options.folder or Folder(_warn).path / "hub").absolute()
    site_folder = _site(options.site)
    if folder.resolve().is_relative_to(site_folder.resolve()):
        raise LifeError("the classes cannot be kept inside the site", "choose another --folder")
    host = LOOPBACK if host.lower() == "localhost" else host
    # A teacher, or a proxy, comes by loopback, whichever address the pupils have.
    hosts = [host] if is_loopback(host) or host == _EVERY_ADDRESS else [host, LOOPBACK]
    with _until_stopped() as stops:
        hub = Hub(folder, site_folder, hosts, options.port, report=_warn)
        try:
            _announce(hub, host, folder, options.json)
            while not stops:
                time.sleep(_A_MOMENT)
        finally:
            hub.stop()


def _site(named: Path | None) -> Path:
    if named:
        site.check_site(named)
        return named
    if ready := site.ready_site():
        return ready
    print("lifeedu: building the pupils’ site. It is done once, and needs the internet.", file=sys.stderr)
    with progress_bar("Building") as show:
        return finish(site.build_site(), show)


def _announce(hub: Hub, host: str, folder: Path, as_json: bool) -> None:
    is_everywhere = host in (_EVERY_ADDRESS, "::")
    address = hub.address_at(LOOPBACK if is_everywhere else host)
    if as_json:
        print(json.dumps({"address": address, "port": hub.port, "folder": str(folder)}), flush=True)
        return
    reach = ", for this computer only" if is_loopback(host) else ""
    reach = ", and at this computer’s other addresses" if is_everywhere else reach
    print(f"The hub is at {address}{reach}.\nIt keeps classes in {folder}.\nCtrl C stops it.", flush=True)


def _warn(trouble: str) -> None:
    with suppress(OSError):  # The log may be on the very disk that is full.
        print("lifeedu:", trouble, file=sys.stderr, flush=True)


@contextmanager
def _until_stopped() -> Iterator[list[int]]:
    """Give a list that each signal to stop is added to. A second one ends the process at once."""
    stops: list[int] = []

    def note(number: int, frame: object) -> None:
        stops.append(number)
        signal.signal(number, signal.SIG_DFL)

    before = {number: signal.signal(number, note) for number in _ENDINGS}
    try:
        yield stops
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
