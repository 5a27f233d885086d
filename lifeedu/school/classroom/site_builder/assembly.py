"""The steps of a build, and putting the site's files together."""

import json
import os
import shutil
import sys
import sysconfig
from base64 import b64encode
from fnmatch import fnmatch
from hashlib import sha256
from pathlib import Path

from lifeedu.core.work import Work
from lifeedu.school.classroom.site_builder import downloads
from lifeedu.school.classroom.site_builder.cache import Cache
from lifeedu.school.classroom.site_builder.downloads import BIDI, NEEDS, PYODIDE
from lifeedu.school.classroom.site_builder.programs import part, run
from lifeedu.school.classroom.site_builder.sources import (
    BUILDER,
    FONTS,
    PACKAGE,
    PAGE,
    Files,
    digest,
    files_in,
    is_used,
    own_files,
    own_licence,
)
from lifeedu.school.classroom.site_builder.stamp import STAMP, stamp_for

# Under its name in the site. Some hosts do not know that .mjs is JavaScript.
_RUNTIME = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
_KERNELS = "kernels.so", "kernels.json"
_SOURCES_OF_KERNELS = "lifeedu/life/engines/", "lifeedu/core/"
# Numba must not optimise either, since it would take an address to have 64 bits.
_FOR_NO_PROCESSOR = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "NUMBA_OPT": "0"}
_ABOUT_PYODIDE = f"""\
{PYODIDE} is under the Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/.
Its source is at https://github.com/pyodide/pyodide. It holds CPython, whose licence is below."""


def site_files(cache: Cache) -> Work[Files]:
    """Build the site. Run this through the cache's `alone`."""
    node, npm = yield from part(0, 0.08, downloads.node_and_npm(cache))
    pyodide = yield from part(0.08, 0.12, downloads.npm_files(cache, npm, PYODIDE))
    bidi = yield from part(0.12, 0.13, downloads.npm_files(cache, npm, BIDI))
    packages = yield from part(0.13, 0.18, downloads.packages(cache))
    own = own_files()
    own |= yield from part(0.18, 0.62, _kernel_files(cache, own))
    # The packages have an archive of their own, so a new version of the app does not fetch them again.
    used = {name: data for name, data in packages.items() if is_used(name)}
    made = yield from part(0.62, 0.86, _packed(cache, node, pyodide, "packages", used))
    made |= yield from part(0.86, 1, _packed(cache, node, pyodide, "app", own))
    files = _with_offline_worker(_put_together(pyodide, made, bidi["bidi.min.mjs"]))
    files["licences.txt"] = _licences(packages, bidi["LICENSE.txt"])
    return files | {STAMP: stamp_for(files)}


def write_files(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _kernel_files(cache: Cache, own: Files) -> Work[Files]:
    """Give the engines' kernels as WebAssembly. They are compiled again only if their source has changed."""
    script = BUILDER / "kernel_compiler.py"

    def fill(folder: Path) -> Work[None]:
        zig = yield from part(0, 0.4, downloads.linker(cache))
        compilers = yield from part(0.4, 0.5, downloads.compilers(cache))
        with cache.draft() as draft:
            path = os.pathsep.join(map(str, (*compilers, PACKAGE.parent)))
            settings = {"PYTHONPATH": path, "NUMBA_CACHE_DIR": str(draft)} | _FOR_NO_PROCESSOR
            command = sys.executable, "-P", script, zig, draft
            yield from part(0.5, 1, run(command, "the engines could not be compiled", settings))
            for name in _KERNELS:
                shutil.copy(draft / name, folder)

    sources = {name: data for name, data in own.items() if name.startswith(_SOURCES_OF_KERNELS)}
    key = digest(sources, script.read_bytes(), (NEEDS / "compilers.txt").read_bytes())
    folder = yield from cache.keep("kernels", key, fill)
    return {f"lifeedu/life/engines/kernels/{name}": data for name, data in files_in(folder).items()}


def _packed(cache: Cache, node: str, pyodide: Files, name: str, files: Files) -> Work[Files]:
    """Have `in_pyodide.py` make an archive of bytecode. It is made again only if its files change."""
    recipe = {script: (BUILDER / script).read_bytes() for script in ("in_pyodide.py", "in_pyodide.mjs")}

    def fill(folder: Path) -> Work[None]:
        with cache.draft() as draft:
            write_files(draft, pyodide | recipe | {f"files/{path}": data for path, data in files.items()})
            yield from run([node, draft / "in_pyodide.mjs", draft, name], "Pyodide could not pack its files")
            write_files(folder, files_in(draft / "made"))

    return files_in((yield from cache.keep(name, digest(PYODIDE.checksum.encode(), recipe, files), fill)))


def _put_together(pyodide: Files, made: Files, bidi: bytes) -> Files:
    # The site has every package that it needs, so Pyodide's list of others goes.
    lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}
    runtime = {name: pyodide[source] for name, source in _RUNTIME.items()}
    runtime |= {"python_stdlib.zip": made.pop("library.zip"), "pyodide-lock.json": json.dumps(lock).encode()}
    archives = {name.replace(".", f"-{digest(data)}."): data for name, data in made.items()}
    files = {f"{PYODIDE}/{name}": data for name, data in runtime.items()} | archives
    files |= {path.name: path.read_bytes() for path in sorted(FONTS.glob("*.[ot]tf"))}
    scripts = files_in(PAGE) | {"bidi.js": bidi}
    contents = {
        "RUNTIME": str(PYODIDE),
        "ARCHIVES": list(archives),
        "SIZES": {name: len(data) for name, data in files.items() if not name.endswith(".js")},
        "SCRIPTS": [name for name in (*files, *scripts, "contents.js") if name.endswith(".js")],
    }
    lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in contents.items())
    return files | scripts | {"contents.js": "".join(lines).encode()}


def _with_offline_worker(files: Files) -> Files:
    """Tell the service worker what each file should be. Hosts add to pages, so the page has only a mark."""
    version = digest(files)
    page = files["index.html"].replace(b"{version}", version.encode())
    kept = {
        name: _integrity(data) for name, data in files.items() if name not in ("index.html", "offline.js")
    }
    heading = f'const VERSION = "{version}";\nconst FILES = {json.dumps(kept)};\n\n'
    return files | {"index.html": page, "offline.js": heading.encode() + files["offline.js"]}


def _integrity(data: bytes) -> str:
    """Write a checksum as a browser's `fetch` takes it."""
    return f"sha256-{b64encode(sha256(data).digest()).decode()}"


def _licences(packages: Files, of_bidi: bytes) -> bytes:
    texts = {"lifeedu": own_licence(), "Pyodide": _ABOUT_PYODIDE.encode(), str(BIDI): of_bidi}
    for folder in (Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))):
        texts |= {f"Python: {path.name}": path.read_bytes() for path in folder.glob("LICENSE*")}
    texts |= {path.name: path.read_bytes() for path in sorted(FONTS.glob("*.txt"))}
    texts |= {name: data for name, data in packages.items() if fnmatch(name.lower(), "*.dist-info/*licen*")}
    return b"".join(f"\n\n===== {name} =====\n\n".encode() + text for name, text in texts.items())
