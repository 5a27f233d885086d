"""Which files go into the site, and a fingerprint of all that it is made from."""

import fnmatch
import os
import re
from collections.abc import Iterator
from hashlib import sha256
from importlib import metadata
from pathlib import Path

Files = dict[str, bytes]

BUILDER = Path(__file__).parent
PACKAGE = BUILDER.parents[2]
IS_CHECKOUT = not (PACKAGE / "lessons").is_dir()  # Then its data is beside the package.
PAGE = PACKAGE / "system" / "browser" / "page"
FONTS = PACKAGE / "system" / "fonts"

# The parts of packages that a browser never loads.
_UNUSED = (
    "*/tests/*", "*_tests.cpython*", "*.pyi", "*.pxd", "*.h", "*.a", "*.dist-info/*",
    "numpy/f2py/*", "numpy/fft/*", "numpy/polynomial/*", "numpy/testing/*", "numpy/_pyinstaller/*",
    "numpy/random/_examples/*", "numpy/linalg/lapack_lite*", "numpy/conftest.py", "numpy/_core/lib/*",
    "numpy/_core/include/*", "pydantic/v1/*", "pydantic/mypy.py", "pydantic/experimental/*",
    "pygments/formatters/*", "pygments/styles/[!_]*", "pygments/cmdline.py", "pygments/sphinxext.py",
    "lifeedu/docs/*", "lifeedu/system/fonts/*", "lifeedu/system/browser/page/*",
    "lifeedu/system/desktop/[!_]*", "lifeedu/school/printing/templates/*", "lifeedu/school/classroom/hub/*",
    "lifeedu/school/classroom/site.py", "lifeedu/school/classroom/site_builder/*",
)  # fmt: skip
_IS_UNUSED = re.compile("|".join(map(fnmatch.translate, _UNUSED))).match
# Of these folders, it loads only a few modules.
_ONLY = {
    "pygments/lexers/": ("__init__", "_mapping", "configs", "data", "graphics", "python", "shell"),
    "lifeedu/cli/": ("__init__", "options", "streams", "web"),
}


def is_used(name: str) -> bool:
    for folder, modules in _ONLY.items():
        if name.startswith(folder):
            return Path(name).stem in modules
    return not _IS_UNUSED(name)


def _names_in(folder: Path) -> Iterator[str]:
    """List a folder's files, without those that Python, an editor or a file manager has left there."""
    for place, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != "__pycache__" and not name.startswith(".")]
        within = Path(place).relative_to(folder).as_posix()
        for name in names:
            if not name.startswith(".") and not name.endswith("~"):
                yield f"{within}/{name}".removeprefix("./")


def files_in(folder: Path) -> Files:
    return {name: (folder / name).read_bytes() for name in sorted(_names_in(folder))}


def own_files() -> Files:
    """Read the files of lifeedu that a browser needs, named as they are installed: with the data inside."""
    folders = {"lifeedu": PACKAGE}
    if IS_CHECKOUT:
        folders |= {f"lifeedu/{name}": PACKAGE.parent / name for name in ("patterns", "lessons")}
    paths = {f"{to}/{name}": (folder, name) for to, folder in folders.items() for name in _names_in(folder)}
    return {name: Path(*path).read_bytes() for name, path in paths.items() if is_used(name)}


def own_licence() -> bytes:
    if IS_CHECKOUT:
        return (PACKAGE.parent / "LICENSE").read_bytes()
    return (metadata.distribution("lifeedu").read_text("licenses/LICENSE") or "").encode()


def digest(*groups: Files | bytes) -> str:
    """Make a short checksum of some data, or of some files and their names."""
    total = sha256()
    for group in groups:
        for name, data in sorted(group.items()) if isinstance(group, dict) else [("", group)]:
            total.update(f"{name}\0{len(data)}\0".encode())
            total.update(data)
    return total.hexdigest()[:12]


def fingerprint() -> str:
    """Make a checksum that changes with any edit that could change the site."""
    return digest(own_files(), *map(files_in, (PAGE, FONTS, BUILDER)))
