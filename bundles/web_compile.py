"""Runs in Pyodide, for web.py. Compiling here saves every pupil's browser from doing it at each start."""

import marshal
from collections.abc import Iterable
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

BUILD = Path("/build")
UNCHECKED = (
    MAGIC_NUMBER + b"\x01" + bytes(11)
)  # The header of bytecode that has no source beside it (PEP 552).


def write_compiled(target: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Other people's modules lose their docstrings."""
    with ZipFile(target, "w") as archive:
        for name, data in sorted(files):
            if name.endswith(".py"):
                optimize = 0 if name.startswith(("lifeedu/", "_pyodide/", "pyodide/")) else 2
                data = UNCHECKED + marshal.dumps(
                    compile(data, name, "exec", dont_inherit=True, optimize=optimize)
                )
                name += "c"
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)


if __name__ == "__main__":
    with ZipFile(BUILD / "python_stdlib.zip") as library:
        write_compiled(BUILD / "library.zip", ((name, library.read(name)) for name in library.namelist()))
    app = BUILD / "app"
    paths = filter(Path.is_file, app.rglob("*"))
    write_compiled(
        BUILD / "app.zip", ((path.relative_to(app).as_posix(), path.read_bytes()) for path in paths)
    )
