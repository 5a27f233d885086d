"""This script packs an archive, in Pyodide. Compiling here saves each browser from doing it at every start.

An archive is a line of JSON that gives each file's path and size, and then the files. It is compressed as a
whole, which makes it far smaller than a zip. `page/python.js` unpacks it.
"""

# ruff: noqa: E402
import sys

from compression import zstd  # type: ignore[import-not-found,unused-ignore]

# Pyodide needs these to start and to unpack an archive, so they stay in a zip. Nothing else is imported yet.
NEEDED_FIRST = {name.partition(".")[0] for name in sys.modules}

import ast
import json
import marshal
import os
import sysconfig
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

BUILD = Path("/build")
MADE = BUILD / "made"
# The header of bytecode that has no source beside it (PEP 552).
UNCHECKED = MAGIC_NUMBER + b"\x01" + bytes(11)
# A page has no terminal, and is no server or client of these. Pupils may import the rest of the library.
UNUSED = {"_pyrepl", "ftplib", "imaplib", "mailbox", "poplib", "smtplib", "wsgiref", "xmlrpc"}
FOR_HELP = "_pyrepl/__init__.pyc", "_pyrepl/pager.pyc"  # `help` imports these.
# These are so alike that they shrink to little in an archive, so their package is given a second folder.
CODE_PAGES = tuple(f"encodings/{start}" for start in ("cp1", "cp7", "cp8", "iso", "koi", "mac"))
LEVEL = 19
PIECE = 2**19  # Bytes that are compressed between reports of progress.

Files = dict[str, bytes]


def without_docstrings(source: bytes, name: str) -> ast.Module:
    """Python's own way to drop docstrings would drop assertions too."""
    module = ast.parse(source, name)
    for node in ast.walk(module):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node, False):
            node.body[:1] = [] if node.body[1:] else [ast.copy_location(ast.Pass(), node.body[0])]
    return module


def report(share: float) -> None:
    print(f"share {share:.3f}", flush=True)


def compiled(files: Files, start: float, end: float) -> Files:
    """Compile files, between two shares of the work. Only Pyodide's own keep the docstrings that it reads."""
    made = {}
    for count, (name, data) in enumerate(sorted(files.items())):
        report(start + (end - start) * count / len(files))
        if name.endswith(".py"):
            source = without_docstrings(data, name) if name.startswith("lifeedu/") else data
            optimize = 0 if name.startswith(("lifeedu/", "_pyodide/", "pyodide/")) else 2
            code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
            made[f"{name}c"] = UNCHECKED + marshal.dumps(code)
        else:
            made[name] = data
    return made


def inside(place: str, files: Files) -> Files:
    return {f"{sysconfig.get_path(place)}/{name}": data for name, data in files.items()}


def split_library() -> Files:
    """Write the zip of what is needed first, and return the rest of Python's own library."""
    rest = {}
    with ZipFile(BUILD / "python_stdlib.zip") as library, ZipFile(MADE / "library.zip", "w") as first:
        sources = {name: library.read(name) for name in library.namelist()}
        second_folder = f"{sysconfig.get_path('stdlib')}/encodings"
        sources["encodings/__init__.py"] += f"\n__path__.append({second_folder!r})\n".encode()
        for name, data in compiled(sources, 0.3, 0.5).items():
            package = name.partition("/")[0].removesuffix(".pyc")
            if package in NEEDED_FIRST and not name.startswith(CODE_PAGES):
                first.writestr(ZipInfo(name), data, ZIP_DEFLATED, compresslevel=9)
            elif name in FOR_HELP or not (package in UNUSED or name.endswith("/")):
                rest[name] = data
    return rest


def write_archive(name: str) -> None:
    MADE.mkdir()
    folder = BUILD / "files"
    given = {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }
    files = inside("purelib", compiled(given, 0.1, 0.3 if name == "packages" else 0.5))
    if name == "packages":
        files |= inside("stdlib", split_library())
    paths = sorted(files, key=lambda path: Path(path).suffix)  # Like files compress well side by side.
    index = json.dumps({path: len(files[path]) for path in paths}).encode()
    whole = b"".join([index, b"\n", *(files[path] for path in paths)])
    with zstd.open(MADE / f"{name}.zst", "wb", level=LEVEL) as archive:
        for start in range(0, len(whole), PIECE):
            report(0.5 + 0.5 * start / len(whole))
            archive.write(whole[start : start + PIECE])


if __name__ == "__main__":
    write_archive(os.environ["ARCHIVE"])
