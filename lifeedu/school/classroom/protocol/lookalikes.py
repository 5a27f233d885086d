"""Telling whether two names would pass for one another on a screen."""

import unicodedata
from functools import lru_cache

from lifeedu.core import limits

# Small letters that look like a Latin one, or whose capitals do: Cyrillic, Greek, and then odd Latin ones.
_AS_LATIN = (
    str.maketrans("\u0430\u0432\u0435\u043a\u043c\u043d\u043e\u0440\u0441\u0442\u0443\u0445", "abekmhopctyx")
    | str.maketrans("\u0455\u0456\u0458\u04bb\u0501\u051b\u051d\u04cf\u04af", "sijhdqwly")
    | str.maketrans(
        "\u03b1\u03b2\u03b5\u03b6\u03b7\u03b9\u03ba\u03bc\u03bd\u03bf\u03c1\u03c4\u03c5\u03c7",
        "abezhikmnoptyx",
    )
    | str.maketrans("\u0131\u0251\u0261", "iag")
)
# These Greek letters look like one Latin letter when they are small, and like another as capitals.
_WHEN_SMALL = str.maketrans("\u03b7\u03bd\u03c5\u03b3", "nvuy")
# These show nothing, though Unicode does not class them as formatting.
_BLANKS = dict.fromkeys(
    [0x34F, 0x115F, 0x1160, 0x17B4, 0x17B5, 0x2800, *range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)]
)


def look_alike(first: str, second: str) -> bool:
    """Tell whether two names differ only in case, in what is invisible, or in letters that look the same.

    >>> look_alike("Ann", "\N{CYRILLIC CAPITAL LETTER A}NN"), look_alike("Ann", "Anna")
    (True, False)
    """
    return any(one == other for one, other in zip(_shapes(first), _shapes(second), strict=True))


@lru_cache(maxsize=4 * limits.SEATS)
def _shapes(name: str) -> tuple[str, str]:
    letters = unicodedata.normalize("NFKD", name).translate(_BLANKS)
    seen = " ".join("".join(each for each in letters if unicodedata.category(each) != "Cf").split())
    return seen.casefold().translate(_AS_LATIN), seen.translate(_WHEN_SMALL).casefold().translate(_AS_LATIN)
