"""The pattern files in a user's own folder, or in Golly's."""

import os
from itertools import islice
from pathlib import Path

_ENDINGS = (".rle", ".cells", ".lif", ".life", ".mc", ".mcl", ".csv")
_MOST_FOLDERS = 2000

_GOLLY_FOLDERS = {
    "/usr/share": "golly/Patterns",
    "/usr/local/share": "golly/Patterns",
    "/Applications": "[Gg]olly*/Patterns",
    "C:/Program Files": "[Gg]olly*/Patterns",
    "~": "[Gg]olly*/Patterns",
}


def golly_collection() -> list[Path]:
    """Look for Golly's folder of patterns in its usual places. Return it in a list, or an empty list."""
    for place, name in _GOLLY_FOLDERS.items():
        versions = list(Path(os.path.expanduser(place)).glob(name))
        if versions:
            return [max(versions)]
    return []


def pattern_files(folder: Path) -> list[Path]:
    """List the pattern files in a folder and in those inside it. An unreadable folder is passed over."""
    found = [
        Path(place, name)
        for place, _, names in islice(os.walk(folder), _MOST_FOLDERS)
        for name in names
        if name.lower().removesuffix(".gz").endswith(_ENDINGS) and not name.startswith(".")
    ]
    return sorted(found, key=lambda path: str(path).casefold())
