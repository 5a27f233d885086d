"""Asking the user for a file."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

_LONGEST_NAME = 80  # Characters.


@dataclass(frozen=True)
class Saving:
    name: str  # To suggest.
    formats: Mapping[str, str]  # Each ending, with its label.
    check: Callable[[Path], object] = lambda path: None  # It raises a LifeError for a name that will not do.

    def file_name(self, ending: str) -> str:
        """Make the suggested name into one that is safe for a file, with this ending."""
        return (re.sub(r"[^\w ()-]", "", self.name)[:_LONGEST_NAME].strip() or "lifeedu") + ending


class Recent(NamedTuple):
    label: str
    tip: str
    icon: str
    open: Callable[[], object]


class FileRequest(NamedTuple):
    """A request that the user choose a file to open or, with `saving`, a place to save one."""

    title: str
    choose: Callable[[Path], object]  # Called later, and never if the user cancels.
    saving: Saving | None = None
    folders: bool = False
    recent: Sequence[Recent] = ()
