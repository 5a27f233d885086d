"""The fonts, and breaking styled text into lines. Sizes here are in pixels."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import pygame

from lifeedu.core.files import bundled
from lifeedu.ui.theme import Colour, Style

_FILES = {"regular": "Inter-Regular.otf", "bold": "Inter-SemiBold.otf", "mono": "JetBrainsMono-Medium.ttf"}
_UNPRINTABLE = re.compile("[\x00-\x1f\ud800-\udfff]")


class Span(NamedTuple):
    """A stretch of a paragraph. What it leaves as None is the paragraph's own."""

    text: str
    face: str | None = None
    colour: Colour | None = None


Text = str | tuple[Span, ...]
Line = tuple[tuple[float, Span], ...]  # Each span with its distance from the line's start.


@lru_cache(maxsize=64)
def font(face: str, size: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(bundled("fonts") / _FILES[face], max(size, 4))


@lru_cache(maxsize=8192)
def pixel_width(text: str, face: str, size: int) -> int:
    return font(face, size).size(_UNPRINTABLE.sub(" ", text))[0]


@lru_cache(maxsize=768)
def rendered(text: str, face: str, size: int, colour: Colour) -> pygame.Surface:
    if pixel_width(text, face, size) == 0:  # SDL refuses to draw it.
        return pygame.Surface((0, 0))
    return font(face, size).render(_UNPRINTABLE.sub(" ", text), True, colour)


def fitting(text: str, fits: Callable[[str], bool]) -> int:
    """How many of the first characters fit."""
    low, high = 0, min(len(text), 400)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if fits(text[:middle]) else (low, middle - 1)
    return low


@lru_cache(maxsize=512)
def wrapped(text: Text, style: Style, scale: float, width: float) -> tuple[Line, ...]:
    """Lines no wider than `width`. A word is broken only if it is longer than a line."""
    size = round(style.size * scale)

    def measure(span: Span) -> int:
        return pixel_width(span.text, span.face or style.face, size)

    lines: list[list[Span]] = [[]]
    for word in _words((Span(text),) if isinstance(text, str) else text):
        if word[0].text == "\n":
            lines.append([])
            continue
        longer = _joined([*lines[-1], *word])
        if (
            lines[-1]
            and sum(map(measure, [*longer[:-1], longer[-1]._replace(text=longer[-1].text.rstrip())])) > width
        ):
            lines.append([])
            longer = _joined(word)
        while len(longer) == 1 and measure(longer[0]._replace(text=longer[0].text.rstrip())) > width:
            span = longer[0]
            cut = max(1, fitting(span.text, lambda part: measure(span._replace(text=part)) <= width))  # noqa: B023
            lines[-1:] = [[span._replace(text=span.text[:cut])], []]
            longer = [span._replace(text=span.text[cut:])]
        lines[-1] = longer
    return tuple(tuple((sum(map(measure, line[:n])), span) for n, span in enumerate(line)) for line in lines)


def _words(spans: tuple[Span, ...]) -> list[list[Span]]:
    """A word carries the spaces after it, and may change style in the middle."""
    words: list[list[Span]] = []
    for span in spans:
        for piece in re.findall(r"\n|[^ \n]+ *| +", span.text):
            if not words or "\n" in (piece, words[-1][0].text) or words[-1][-1].text.endswith(" "):
                words.append([])
            words[-1].append(span._replace(text=piece))
    return words


def _joined(spans: list[Span]) -> list[Span]:
    joined = spans[:1]
    for span in spans[1:]:
        if span[1:] == joined[-1][1:]:
            joined[-1] = span._replace(text=joined[-1].text + span.text)
        else:
            joined.append(span)
    return joined
