"""Pupils' names: tidying one, and telling whether two are the same."""

import re
import unicodedata

from lifeedu.core import limits
from lifeedu.core.errors import LifeError, quoted

_INVISIBLE = re.compile("[\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")


def tidy(name: str) -> str:
    """One line, with single spaces and nothing invisible that could pass for another name."""
    words = (unicodedata.normalize("NFC", word) for word in re.split(r"[\s\x00-\x1f\x7f]+", name))
    name = _INVISIBLE.sub("", " ".join(words)).strip()
    if len(name) > limits.NAME_LENGTH:
        raise LifeError(f"a name has at most {limits.NAME_LENGTH} letters, and {quoted(name)} has more")
    return name


def name_key(name: str) -> str:
    """The same for “Gödel, Kurt” and “kurt godel”."""
    letters = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFD", name.casefold()))
    return " ".join(sorted(re.findall(r"[^\s,.-]+", letters)))
