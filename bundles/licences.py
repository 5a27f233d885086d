"""Find the licence of everything that goes into the download."""

import json
import re
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

_LICENCE = re.compile(r"licen[cs]e|copying|lgpl", re.IGNORECASE)


def licence_files(project: Path, requirements: list[str]) -> dict[str, Path]:
    """Each under the name that it gets in the download."""
    found = {"lifeedu/LICENSE": project / "LICENSE"}
    found |= {f"fonts/{path.name}": path for path in (project / "lifeedu" / "system" / "fonts").glob("*.txt")}
    found |= _of_python()
    for package in _needed_by(requirements):
        own = dict(_of_package(package))
        if not own:
            sys.exit(f"{package} has no licence file, so it cannot go into the download.")
        found |= own
    return found


def _needed_by(requirements: list[str]) -> set[str]:
    """And all that those need in turn."""
    names = set()
    for need in map(Requirement, requirements):
        if need.marker is None or need.marker.evaluate({"extra": ""}):
            names |= {metadata.metadata(need.name)["Name"], *_needed_by(metadata.requires(need.name) or [])}
    return names


def _of_package(package: str) -> Iterator[tuple[str, Path]]:
    for file in metadata.files(package) or []:
        if _LICENCE.search(file.name) and file.suffix not in (".py", ".pyc"):
            inside = [part for part in file.parts[1:] if part != "licenses"]
            yield f"{package}/{'-'.join(inside)}", Path(str(file.locate()))


def _of_python() -> dict[str, Path]:
    """The usual Python has one file for itself and its libraries. In conda's, each library has its own."""
    home = Path(sys.base_prefix)
    folders = home, Path(sysconfig.get_path("stdlib"))
    found = {f"Python/{path.name}": path for folder in folders for path in folder.glob("LICENSE*")}
    if not found:
        sys.exit("This Python has no licence file, so it cannot go into the download.")
    for record in (home / "conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        if not package.get("noarch"):
            files = filter(
                Path.is_file, Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
            )
            found |= {f"Python/{package['name']}-{path.name}": path for path in files}
    return found
