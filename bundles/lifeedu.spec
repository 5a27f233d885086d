# PyInstaller's recipe for Windows, macOS and Linux. Each is built on its own system, by build.py.

import os
import sys
from importlib.metadata import files
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules, copy_metadata

project = Path(SPECPATH).parent
icon = str(Path(workpath).parent / "icon.png")
sys.path.insert(0, str(project))

DATA = {"patterns": "patterns", "lessons": "lessons"}
DATA |= {f"lifeedu/{inside}": inside for inside in ("life/shaders", "system/fonts", "school/printing/templates")}
DATA["docs/unit-plan.md"] = "docs"
DATA[os.environ["LIFEEDU_SITE"]] = "site"
# Libraries offer these, and lifeedu never asks for them.
UNUSED_MODULES = (
    "hypothesis mypy pytest setuptools pkg_resources tkinter pip sqlite3 readline numpy.f2py "
    "numba.np.ufunc.omppool numba.np.ufunc.tbbpool PIL._avif PIL._webp PIL.ImageTk "
    "pygame.mixer pygame.mixer_music pygame.pypm pygame.imageext pygame._freetype"
).split()
# What a pupil's own code may well import.
FOR_PUPILS = "array bisect copy dataclasses heapq itertools operator pprint random statistics string timeit".split()
# mypyc has compiled these two, so their imports cannot be seen. tomli's code is in a module beside its package.
COMPILED = [
    *collect_submodules("chardet"),
    *(file.name.partition(".")[0] for file in files("tomli") if "__mypyc." in file.name),
]
UNUSED_ON_WINDOWS = tuple(
    "sdl2_mixer sdl2_image portmidi freetype.dll libjpeg libogg libopus libpng libtiff libwavpack libwebp libxmp".split()
)
# Each with whether it has a console. Only Windows needs two: elsewhere, build.py makes the second a link.
PROGRAMS = {"lifeedu": False, "lifeedu-cli": True} if sys.platform == "win32" else {"lifeedu": False}


def is_for_the_desktop(module):
    """Of the site's builder, only what the app itself imports goes in."""
    left_out = "lifeedu.cli.web", "lifeedu.system.browser", "lifeedu.school.classroom.site_builder"
    return not module.startswith(left_out)


found = Analysis(
    [str(project / "bundles" / "launch.py")],
    pathex=[str(project)],
    datas=[
        *((str(project / source), f"lifeedu/{target}") for source, target in DATA.items()),
        *(each for name in ("numpy", "numba", "pygame-ce", "PyOpenGL") for each in copy_metadata(name)),
    ],
    # Commands are imported by name.
    hiddenimports=[
        *collect_submodules("lifeedu", is_for_the_desktop),
        "OpenGL.platform.egl",
        *COMPILED,
        *FOR_PUPILS,
    ],
    excludes=UNUSED_MODULES,
    module_collection_mode={"lifeedu.life.engines": "py"},  # Numba keeps machine code only for source files.
)
if sys.platform == "linux":
    found.exclude_system_libraries()  # The graphics driver needs the system's own copies.
unwanted = UNUSED_ON_WINDOWS if sys.platform == "win32" else ()
binaries, datas = (
    [entry for entry in entries if not Path(entry[0]).name.lower().startswith(unwanted)]
    for entries in (found.binaries, found.datas)
)
modules = PYZ(found.pure)
programs = [
    EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)
    for name, console in PROGRAMS.items()
]
folder = COLLECT(*programs, binaries, datas, name="lifeedu", upx=False)
if sys.platform == "darwin":
    BUNDLE(folder, name="lifeedu.app", icon=icon, info_plist={"NSHighResolutionCapable": True})
