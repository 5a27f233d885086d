"""The pattern files in a user's own folder."""

import os
from itertools import islice
from pathlib import Path

_ENDINGS = (".rle", ".cells", ".lif", ".life", ".mc", ".mcl", ".csv")
_MOST_FOLDERS = 2000


def pattern_files(folder: Path) -> list[Path]:
    """Those in folders inside it too. One that cannot be read is passed over."""
    found = [
        Path(place, name)
        for place, _, names in islice(os.walk(folder), _MOST_FOLDERS)
        for name in names
        if name.lower().removesuffix(".gz").endswith(_ENDINGS) and not name.startswith(".")
    ]
    return sorted(found, key=lambda path: str(path).casefold())
