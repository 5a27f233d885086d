"""Build the download for this system into `dist`. `python start.py --bundle` sets up, and runs this."""

import os
import platform
import stat
import sys
import tomllib
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import PyInstaller.__main__
from packaging.requirements import Requirement
from PIL import Image, ImageDraw

from bundles.licences import licence_files
from lifeedu import __version__, load
from lifeedu.core.errors import LifeError
from lifeedu.core.work import finish
from lifeedu.school.classroom.site import build_site
from lifeedu.ui.theme import DARK

PROJECT = Path(__file__).resolve().parent.parent
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
WORK = PROJECT / "build" / SYSTEM
MOST_MEGABYTES = 140
_ICON_SIDE = 1024
_ICON_CELL = 240


def draw_icon(path: Path) -> None:
    """A glider, on the app's own colours."""
    icon = Image.new("RGBA", (_ICON_SIDE, _ICON_SIDE))
    pen = ImageDraw.Draw(icon)
    pen.rounded_rectangle((0, 0, _ICON_SIDE, _ICON_SIDE), _ICON_SIDE // 5, DARK.panel)
    for x, y in load("glider").centred().cells.tolist():
        centre = _ICON_SIDE / 2 + x * _ICON_CELL, _ICON_SIDE / 2 + y * _ICON_CELL
        pen.circle(centre, _ICON_CELL * 0.44, DARK.accent)
    icon.save(path)


def contents() -> dict[str, Path]:
    """Each file, under its name in the zip's one folder."""
    built = WORK / "dist"
    if SYSTEM == "macos":
        files = {path.relative_to(built).as_posix(): path for path in (built / "lifeedu.app").rglob("*")}
    else:
        folder = built / "lifeedu"
        files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    needs = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    needs = [need for need in needs if Requirement(need).name != "pip"]  # The site is built already.
    licences = {f"licences/{name}": path for name, path in licence_files(PROJECT, needs).items()}
    return files | licences | {"Read me.txt": PROJECT / "bundles" / "Read me.txt"}


def write_zip(target: Path, files: dict[str, Path]) -> None:
    with ZipFile(target, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, path in sorted(files.items()):
            if path.is_symlink() and not name.startswith("licences"):
                add_link(archive, name, str(path.readlink()))
            else:
                archive.write(path, f"lifeedu/{name}")
        if SYSTEM != "windows":
            program = "lifeedu.app/Contents/MacOS/lifeedu" if SYSTEM == "macos" else "lifeedu"
            add_link(archive, "lifeedu-cli", program)


def add_link(archive: ZipFile, name: str, target: str) -> None:
    link = ZipInfo(f"lifeedu/{name}")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16  # Where a zip keeps Unix's modes.
    archive.writestr(link, target)


def main() -> None:
    try:
        os.environ["LIFEEDU_SITE"] = str(finish(build_site()).resolve())  # The recipe reads this.
    except LifeError as error:
        sys.exit(str(error))
    WORK.mkdir(parents=True, exist_ok=True)
    draw_icon(WORK / "icon.png")
    folders = "--workpath", str(WORK), "--distpath", str(WORK / "dist")
    PyInstaller.__main__.run([str(PROJECT / "bundles" / "lifeedu.spec"), "-y", "--log-level=WARN", *folders])
    target = PROJECT / "dist" / f"lifeedu-{__version__}-{SYSTEM}-{platform.machine().lower()}.zip"
    target.parent.mkdir(exist_ok=True)
    write_zip(target, contents())
    megabytes = target.stat().st_size / 10**6
    print(f"{target.relative_to(PROJECT)}: {megabytes:.0f} MB")
    if megabytes > MOST_MEGABYTES:
        sys.exit(f"That is over the limit of {MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    main()
