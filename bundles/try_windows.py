"""Try the Windows zip under Wine, as a pupil would meet it. `wine.sh` runs this, on a screen of its own.

The user has no privileges, and the folder is read-only, with spaces and accents in its path.
"""

import json
import os
import shutil
import socket
import struct
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar
from zipfile import ZipFile

Found = TypeVar("Found")

NOBODY = 65534
_PATIENCE = 180  # Seconds.
_WINDOWED, _CONSOLE = 2, 3  # Subsystems, in a Windows program's header.
_HEADER_AT = 0x3C
_SUBSYSTEM_IN_HEADER = 92
_MACHINE_CODE = "Cache/**/*.nbc"
# In a window of 1024×768.
_EXPLORE_TAB, _LEARN_TAB = (268, 29), (188, 29)
_JOURNALS = "pupils/*/*.jsonl"
_EDITOR = 300, 300
_SHADER_TAB = 246, 78
_STROKE = (200, 300), (300, 300)
_TYPES = {".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm"}
# A class needs all of these, and wss:// needs TLS.
_NEEDS_OF_A_CLASS = """
import hashlib, ssl, aiohttp, ifaddr, segno

def step(board):
    ssl.create_default_context().wrap_bio(ssl.MemoryBIO(), ssl.MemoryBIO(), server_hostname="localhost")
    addresses = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    print("has all:", "127.0.0.1" in addresses and len(segno.make("lifeedu", micro=False).matrix) == 21)
    exit()
"""
_LIFE = """
def lives(board, y, x):
    nine = sum(sum(row[max(x - 1, 0) : x + 2]) for row in board[max(y - 1, 0) : y + 2])
    return nine == 3 or (nine == 4 and board[y][x])

def step(board):
    return [[lives(board, y, x) for x in range(len(board[0]))] for y in range(len(board))]
"""


def check(is_true: object, claim: str) -> None:
    print(f"{'ok    ' if is_true else 'FAILED'}  {claim}", flush=True)
    if not is_true:
        sys.exit(1)


def eventually(look: Callable[[], Found]) -> Found:
    deadline = time.monotonic() + _PATIENCE
    while not (found := look()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return found


def printed(*command: object) -> str:
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False).stdout.strip()


def xdotool(*arguments: object) -> None:
    printed("xdotool", *arguments, "sleep", 0.5)


def window_called(name: str) -> str:
    return eventually(lambda: printed("xdotool", "search", "--onlyvisible", "--limit", 1, "--name", name))


def running_copies() -> int:
    """Wine's own tasklist is a stub, but each Windows process is one of Linux's too."""
    names = printed("sh", "-c", "cat /proc/[0-9]*/comm").split()
    return len([name for name in names if name in ("lifeedu.exe", "lifeedu-cli.exe")])


def subsystem_of(program: Path) -> int:
    data = program.read_bytes()
    (header,) = struct.unpack_from("<I", data, _HEADER_AT)
    return int(struct.unpack_from("<H", data, header + _SUBSYSTEM_IN_HEADER)[0])


class Computer:
    """A fresh Windows, with the zip unpacked on it."""

    def __init__(self, folder: Path, download: Path, work: Path) -> None:
        self.python = work / "python"  # Not on this computer: the one that built the download.
        self.pictures = work / "pictures"
        self.pictures.mkdir(exist_ok=True)
        self.home = folder / "home"
        self.home.mkdir()
        share = folder / "Lycée Łódź" / "école partagée"
        with ZipFile(download) as archive:
            archive.extractall(share)
        self.program_folder = share / "lifeedu"
        self._as_pupil: list[str] = []
        if os.geteuid() == 0:
            self._as_pupil = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
            os.chown(self.home, NOBODY, NOBODY)
        subprocess.run(["chmod", "-R", "a+rX", folder], check=True)
        subprocess.run(["chmod", "-R", "a-w", share], check=True)
        self._prefix = self.home / "windows"
        self.drive = self._prefix / "drive_c"
        self.finish(self.start("sh", "-c", "wineboot --init && wine winecfg -v win10; wineserver --wait"))
        for library in (work / "missing").iterdir():
            shutil.copy(library, self._prefix / "drive_c/windows/system32")

    def start(self, *command: object) -> subprocess.Popen[bytes]:
        """From the program's own folder, as a double click does."""
        environment = os.environ | {"HOME": str(self.home), "WINEPREFIX": str(self._prefix)}
        pipe = subprocess.PIPE
        words = [*self._as_pupil, *map(str, command)]
        return subprocess.Popen(
            words, cwd=self.program_folder, env=environment, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT
        )

    def finish(self, process: subprocess.Popen[bytes]) -> tuple[int, str]:
        output, _ = process.communicate(timeout=_PATIENCE)
        return process.returncode, output.decode(errors="replace")

    def double_click(self, *arguments: str) -> subprocess.Popen[bytes]:
        """`start` gives the program no input or output, as Explorer does."""
        return self.start("wine", "start", "/wait", "lifeedu.exe", *arguments)

    def command(self, *arguments: str) -> tuple[int, str]:
        return self.finish(self.start("wine", "lifeedu-cli.exe", *arguments))

    def kept(self, pattern: str) -> list[Path]:
        return list(self._prefix.glob(f"drive_c/users/*/AppData/Local/lifeedu/{pattern}"))

    def photograph(self, name: str) -> None:
        printed("import", "-window", "root", self.pictures / f"{name}.png")

    def switch_off(self) -> None:
        self.finish(self.start("wineserver", "--kill"))


def try_the_files(computer: Computer) -> None:
    folder = computer.program_folder
    check(subsystem_of(folder / "lifeedu.exe") == _WINDOWED, "lifeedu.exe opens no console")
    check(subsystem_of(folder / "lifeedu-cli.exe") == _CONSOLE, "lifeedu-cli.exe has one")
    check(computer.finish(computer.start("touch", "probe"))[0], "the user cannot write to the folder")
    licensed = {path.name.lower() for path in (folder / "licences").iterdir()}
    libraries = {"python", "numpy", "numba", "llvmlite", "pygame-ce", "aiohttp", "segno", "ifaddr"}
    check(libraries <= licensed, f"{len(licensed)} sets of licences")
    check(list(folder.glob("licences/Python/openssl*")), "OpenSSL's is among them")
    check(not list(folder.rglob("bcryptprimitives*")), "nothing that was made for Wine is in it")


def try_the_window(computer: Computer) -> None:
    started = time.monotonic()
    app = computer.double_click("--window", "1024x768")
    window = window_called("^lifeedu$")
    check(window, f"the window opens in {time.monotonic() - started:.0f} s")
    check("Icon" in eventually(lambda: _icon_of(window)), "it has an icon")
    point = "mousemove", "--window", window
    xdotool("windowfocus", window, "sleep", 2)
    computer.photograph("home")
    xdotool(*point, *_EXPLORE_TAB, "click", 1, "sleep", 1, "key", "ctrl+n")
    xdotool(
        *point, *_STROKE[0], "mousedown", 1, "sleep", 0.3, *point, *_STROKE[1], "sleep", 0.3, "mouseup", 1
    )
    check(eventually(lambda: computer.kept("drawings/*.npz")), "a drawing is kept in the user's own folder")
    kernels = len(computer.kept(_MACHINE_CODE))
    is_compiling = eventually(lambda: len(computer.kept(_MACHINE_CODE)) > kernels)
    check(is_compiling, "all that was while Numba still compiled, into the user's own folder")
    xdotool("key", "Right", "j", "sleep", 2, "key", "1", "e", "2", "0", "Return")
    xdotool("sleep", 3, "key", "ctrl+o", "sleep", 2)
    computer.photograph("chooser")
    xdotool("key", "Escape", "sleep", 1, *point, *_LEARN_TAB, "click", 1, "sleep", 5)
    for _ in range(4):
        xdotool("key", "Next", "sleep", 2)
    check(eventually(lambda: computer.kept(_JOURNALS)), "a lesson runs by clicker, and is remembered")
    computer.photograph("lesson")
    xdotool("key", "ctrl+q")
    status, _ = computer.finish(app)
    check(status == 0 and not computer.kept("errors.log"), "it goes to 10^20, and quits, with no error")


def _icon_of(window: str) -> str:
    return printed("xprop", "-id", window, "_NET_WM_ICON").partition("=")[2]


def try_a_mistake(computer: Computer) -> None:
    app = computer.double_click("no-such-pattern")
    box = window_called("lifeedu cannot go on")
    check(box, "an error at start-up appears in a box")
    xdotool("windowfocus", box, "sleep", 1)
    computer.photograph("error")
    xdotool("key", "Return")
    check(computer.finish(app)[0] == 2, "closing the box ends the program")


def try_the_commands(computer: Computer) -> None:
    trials = {
        ("doctor",): "lifeedu",
        ("verify",): "Every engine that was checked agrees",
        ("run", "gosper-glider-gun", "-g", "1e9"): "166666713 cells",
        ("lessons", "script", "tour", "-o", r"C:\Łódź.html"): "Łódź",
        ("worksheet", "rules", "-o", r"C:\sheet.html"): "sheet",
        ("run", "glider", "-g", "4", "-o", r"C:\glider.gif"): "5 cells",
        ("run", "glider", "-g", "4", "-o", "con.rle"): "Windows keeps the name con",
        ("run", "glider", "-g", "4", "-o", "here.rle"): "cannot save here.rle",
    }
    for arguments, expected in trials.items():
        _, output = computer.command(*arguments)
        if expected not in output or arguments[0] in ("doctor", "verify"):
            print(output)
        check(expected in output and "Traceback" not in output, f"lifeedu-cli {' '.join(arguments)}")


def try_the_code_lab(computer: Computer) -> None:
    trials = {
        _LIFE: "Correct",
        f"import numpy, numba\nprint(numba.njit(lambda n: n * 6)(7))\n{_LIFE}": "  42",
        _NEEDS_OF_A_CLASS: "has all: True",
        "def step(board):\n while True: pass": "Line 2: It was still running",
        "def step(board):\n while True: print('ha' * 20)": "a million characters",
        "def step(board):\n cells = [0] * 10**15": "too much memory",  # Wine ignores a job's limit.
        "def step(board):\n input()": "nobody to ask",
        "def step(board):\n exit()": "exit() would end",
        "def step(board):\n import faulthandler; faulthandler._sigsegv()": "crashed Python",
        (computer.program_folder / "_internal/lifeedu/life/shaders/rgba_step.frag").read_text(): "Correct",
    }
    for code, expected in trials.items():
        path = computer.drive / ("Łódź.frag" if "void main" in code else "Łódź.py")
        path.write_text(code, "utf-8")
        _, output = computer.command("code", f"C:\\{path.name}")
        check(expected in output, f"lifeedu-cli code {path.name}: {' '.join(output.split())}")
    app = computer.double_click("--window", "1024x768", "--screen", "code")
    window = window_called("^lifeedu$")
    xdotool("windowfocus", window, "sleep", 3)
    change_the_code = "mousemove", "--window", window, *_EDITOR, "click", 1, "key", "ctrl+End", "Return"
    xdotool(*change_the_code, "ctrl+Return")  # Untouched code is not kept, and nor is its verdict.

    def has_kept(words: str) -> bool:
        return any(words in path.read_text("utf-8") for path in computer.kept(_JOURNALS))

    check(
        eventually(lambda: has_kept("Nothing changes yet")), "the window runs Python, and gives its verdict"
    )
    xdotool("mousemove", "--window", window, *_SHADER_TAB, "click", 1, "sleep", 3, *change_the_code)
    check(eventually(lambda: has_kept("It agrees with Life")), "it runs the shader, and checks it")
    check(running_copies() > 1, "the shader has a process of its own")
    computer.photograph("code")
    xdotool("key", "ctrl+q")
    check(computer.finish(app)[0] == 0 and not computer.kept("errors.log"), "it quits, with no error")
    check(eventually(lambda: not running_copies()), "no process is left behind")


def fetched(port: int, name: str) -> tuple[str, bytes] | None:
    """Ask the hub for a file, and give its type and its contents."""
    connection = HTTPConnection("127.0.0.1", port, timeout=_PATIENCE)
    with suppress(ConnectionError):
        connection.request("GET", f"/{name}")
        with connection.getresponse() as reply:
            return reply.headers.get_content_type(), reply.read()
    return None


def try_a_class(computer: Computer) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    hub = computer.start("wine", "lifeedu-cli.exe", "serve", "--port", port)
    eventually(lambda: fetched(port, "") or hub.poll() is not None)
    check(hub.poll() is None, f"lifeedu-cli serve {computer.finish(hub)[1] if hub.returncode else 'starts'}")
    site = computer.program_folder / "_internal/lifeedu/site"
    names = json.loads((site / "site.json").read_bytes())["files"]
    served = {name: fetched(port, name) or ("", b"") for name in names}
    changed = [name for name, (_, data) in served.items() if data != (site / name).read_bytes()]
    check(set(changed) <= {"index.html"}, f"it serves the site's {len(names)} files")  # It marks the page.
    types = {(Path(name).suffix, kind) for name, (kind, _) in served.items() if Path(name).suffix in _TYPES}
    check(types == set(_TYPES.items()), "the page, the scripts and WebAssembly have the right types")
    python = "env", f"WINEPATH=Z:{computer.python}/Library/bin", "wine", computer.python / "python.exe"
    said = printed(
        "sh", "-c", ': | "$@" 2>&1', "sh", *python, "-m", "bundles.try_class", f"http://127.0.0.1:{port}/"
    )
    check("The teacher has the answer." in said, f"a pupil answers through it: {said}")
    hub.kill()


def main(download: Path, work: Path) -> None:
    with TemporaryDirectory() as folder:
        computer = Computer(Path(folder), download, work)
        try:
            trials = try_the_files, try_the_window, try_a_mistake, try_the_commands, try_the_code_lab
            for trial in (*trials, try_a_class):
                trial(computer)
        finally:
            computer.photograph("last")
            computer.switch_off()
    print(f"Pictures are in {computer.pictures}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
