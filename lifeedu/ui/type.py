"""Measuring styled text, and breaking it into lines. Sizes here are in pixels."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, cast

from lifeedu import system
from lifeedu.system.drawing import Face
from lifeedu.ui.theme import Colour, Style

LONGEST_LINE = 400  # Characters. No window has room for more, and measuring them is slow.


class Span(NamedTuple):
    """A stretch of a paragraph. What it leaves as None is the paragraph's own."""

    text: str
    face: str | None = None
    colour: Colour | None = None


Text = str | tuple[Span, ...]
Line = tuple[tuple[float, Span], ...]  # Each span with its distance from the line's start.


@lru_cache(maxsize=8192)
def pixel_width(text: str, face: Face, size: int) -> int:
    return system.current().text_width(text, (face, size))


def fitting(text: str, fits: Callable[[str], bool]) -> int:
    """Count how many of the text's first characters fit, by a binary search."""
    low, high = 0, min(len(text), LONGEST_LINE)
    while low < high:
        middle = (low + high + 1) // 2
        if fits(text[:middle]):
            low = middle
        else:
            high = middle - 1
    return low


def face_of(span: Span, style: Style) -> Face:
    return cast(Face, span.face or style.face)


@lru_cache(maxsize=512)
def wrapped(text: Text, style: Style, scale: float, width: float) -> tuple[Line, ...]:
    """Break text into lines no wider than `width`. A word is broken only if it is longer than a line."""
    size = round(style.size * scale)

    def measure(spans: list[Span]) -> int:
        return sum(pixel_width(span.text, face_of(span, style), size) for span in spans)

    def is_too_long(line: list[Span]) -> bool:
        *rest, last = line
        return measure([*rest, last._replace(text=last.text.rstrip())]) > width

    def broken(span: Span) -> tuple[Span, Span]:
        cut = max(1, fitting(span.text, lambda part: measure([span._replace(text=part)]) <= width))
        return span._replace(text=span.text[:cut]), span._replace(text=span.text[cut:])

    lines: list[list[Span]] = []
    line: list[Span] = []
    for word in _words((Span(text),) if isinstance(text, str) else text):
        if word[0].text == "\n":
            lines.append(line)
            line = []
            continue
        if line and is_too_long(_joined(line + word)):
            lines.append(line)
            line = []
        line = _joined(line + word)
        while len(line) == 1 and is_too_long(line):
            start, rest = broken(line[0])
            lines.append([start])
            line = [rest]
    lines.append(line)
    return tuple(tuple((measure(line[:index]), span) for index, span in enumerate(line)) for line in lines)


def _words(spans: tuple[Span, ...]) -> list[list[Span]]:
    """Split spans into words. A word carries the spaces after it, and may change style in the middle."""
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
        if (span.face, span.colour) == (joined[-1].face, joined[-1].colour):
            joined[-1] = span._replace(text=joined[-1].text + span.text)
        else:
            joined.append(span)
    return joined
