"""The lines of a text at which a run is to stop. Each follows its line through edits."""

from difflib import SequenceMatcher

from lifeedu.ui.text_buffer import TextBuffer

_LEAST_LIKENESS = 0.6  # Of a line that has been rewritten, to what it was.
_MOST_COMPARED = 50  # Lines. Among more new ones than this, a rewritten line is not looked for.


class Breakpoints:
    """The breakpoints in one editor, as lines that count from 1.

    One goes when its line is deleted, and comes back if that edit is undone at once.
    """

    def __init__(self, buffer: TextBuffer) -> None:
        self._buffer = buffer
        self._text = buffer.text  # The one that the lines are counted in.
        self._lines: frozenset[int] = frozenset()
        self._before_change: tuple[str, frozenset[int]] | None = None

    @property
    def lines(self) -> frozenset[int]:
        text = self._buffer.text
        if text != self._text and self._before_change and self._before_change[0] == text:
            self._lines = self._before_change[1]
        elif text != self._text and self._lines:
            moves = moved_lines(self._text, text, self._buffer.caret, self._lines)
            if list(moves.values()) != sorted(self._lines):
                self._before_change = self._text, self._lines
            self._lines = frozenset(moves.values())
        self._text = text
        return self._lines

    def toggle(self, line: int) -> None:
        self._lines = self.lines ^ {line}
        self._before_change = None


def moved_lines(before: str, after: str, caret: int, lines: frozenset[int]) -> dict[int, int]:
    r"""Find where some lines of a text are after an edit. One that was deleted is left out.

    An edit ends at the `caret`, which tells lines apart that read the same.

    >>> moved_lines("INP\nOUT\nHLT", "// Echo\nINP\nHLT", 0, frozenset({1, 2, 3}))
    {1: 2, 3: 3}
    """
    old, new = ([line.strip() for line in text.split("\n")] for text in (before, after))
    untouched = after.count("\n", max(caret - 1, 0)) + (caret == 0)
    tail = _alike(old[::-1][:untouched], new[::-1])
    old_end, new_end = len(old) - tail, len(new) - tail
    head = _alike(old[:old_end], new[:new_end])
    rows = {row: row for row in range(head)} | {old_end + row: new_end + row for row in range(tail)}
    for kind, *ends in SequenceMatcher(None, old[head:old_end], new[head:new_end]).get_opcodes():
        was, now = range(head + ends[0], head + ends[1]), range(head + ends[2], head + ends[3])
        if len(was) == len(now):
            rows.update(zip(was, now, strict=True))
        elif kind == "replace" and len(now) <= _MOST_COMPARED:
            for row in (line - 1 for line in lines if line - 1 in was):
                likeness = {other: _likeness(old[row], new[other]) for other in now}
                if likeness[best := max(likeness, key=likeness.__getitem__)] >= _LEAST_LIKENESS:
                    rows[row] = best
    return {line: rows[line - 1] + 1 for line in sorted(lines) if line - 1 in rows}


def _alike(first: list[str], second: list[str]) -> int:
    """Count the lines that two lists start with in common."""
    pairs = list(zip(first, second, strict=False))
    return next((row for row, (one, other) in enumerate(pairs) if one != other), len(pairs))


def _likeness(old: str, new: str) -> float:
    """Score two lines from 0 to 1. A line that was cut in two, or joined to another, is still itself."""
    if old and (old in new or (len(new) > 1 and old.startswith(new))):
        return 1
    return SequenceMatcher(None, old, new).quick_ratio()
