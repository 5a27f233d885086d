"""Pupils' names: tidying one, and finding it among others."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache

from lifeedu.core import limits
from lifeedu.core.errors import LifeError, quoted

_INVISIBLE = re.compile("[\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
_ACCENTS = re.compile("[\u0300-\u036f'’`]")
# The Latin letters that Unicode does not take apart, as people type them on an English keyboard.
_PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_ALIKE = 0.8  # How much of a name must match for it to pass for a slip.


def tidy(name: str) -> str:
    """Make a name one line, with single spaces and nothing invisible that could pass for another name."""
    words = (unicodedata.normalize("NFC", word) for word in re.split(r"[\s\x00-\x1f\x7f]+", name))
    name = _INVISIBLE.sub("", " ".join(words)).strip()
    if len(name) > limits.NAME_LENGTH:
        raise LifeError(f"a name has at most {limits.NAME_LENGTH} letters, and {quoted(name)} has more")
    return name


def matches(name: str, others: Iterable[str]) -> list[str]:
    """Find the names that this may be: itself, or else all that differ only in how they are written.

    >>> matches("Ahmed Ali", ["Ali Ahmed", "Ahmed Ali"])
    ['Ahmed Ali']
    >>> matches("wisniewska lucja", ["Łucja Wiśniewska", "Tom Nair"])
    ['Łucja Wiśniewska']
    """
    others = list(dict.fromkeys(others))
    if name in others:
        return [name]
    return [other for other in others if not _spellings(name).isdisjoint(_spellings(other))]


def agrees(first: str, second: str) -> bool:
    """Tell whether two names can well be one person's: they match, or one is a part of the other.

    >>> [agrees(name, "Sam Reed") for name in ("Sam", "reedsamuel", "Sam Read")]
    [True, True, False]
    """
    return _is_part_of(first, second) or _is_part_of(second, first) or bool(matches(first, [second]))


def is_near(first: str, second: str) -> bool:
    """Tell whether two names agree, or one may be a slip for the other.

    >>> is_near("Sam Read", "Sam Reed")
    True
    """
    one, other = (" ".join(sorted(_words(name))) for name in (first, second))
    return agrees(first, second) or SequenceMatcher(None, one, other).ratio() >= _ALIKE


def _is_part_of(part: str, whole: str) -> bool:
    letters = "".join(_words(whole))
    return bool(_words(part)) and all(word in letters for word in _words(part))


@lru_cache(maxsize=4 * limits.NAMES)
def _words(name: str) -> tuple[str, ...]:
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold())).translate(_PLAIN_LETTERS)
    return tuple(re.findall(r"[^\s,._-]+", letters))


@lru_cache(maxsize=4 * limits.NAMES)
def _spellings(name: str) -> frozenset[str]:
    """Give a name's letters with no spaces: starting from each of its words, and with its words sorted."""
    words = _words(name)
    turned = ("".join(words[start:] + words[:start]) for start in range(len(words)))
    return frozenset([*turned, "".join(sorted(words))]) - {""}
