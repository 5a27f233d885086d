"""The symbols that people write for a live cell and for a dead one."""

import re
from collections.abc import Sequence
from functools import lru_cache

ALIVE, DEAD, UNKNOWN = "O", ".", "?"

LIVE_CHARACTERS = "Oo*Xx#@+1█▓■◼●•✓✔☑"
DEAD_CHARACTERS = ".-_0·░□◻○☐"
_ZEROS = r"(?:[.,]0*)?(?:e[+-]?0+)?"  # As a number format may add them: 1.00, 0E+00.
_LIVE_WORD = re.compile(f"true|wahr|vrai|verdadero|t|alive|live|on|yes|1{_ZEROS}")
_DEAD_WORD = re.compile(f"|false|falsch|faux|falso|f|dead|off|no|null|none|nan|0{_ZEROS}")


class GridRow:
    """One row of a grid as it was written, before its symbols are read as live or dead."""

    def __init__(self, line: int, cells: Sequence[str]) -> None:
        self.line = line  # Counting from 1.
        self.cells = cells  # A string, if each cell is one character.
        self.symbols = set(cells) - {"", " "}  # An empty cell has none.

    @property
    def is_readable(self) -> bool:
        return all(state_of(symbol) != UNKNOWN for symbol in self.symbols)

    def picture(self) -> str:
        if isinstance(self.cells, str):
            return self.cells.translate({ord(symbol): state_of(symbol) for symbol in set(self.cells)})
        return "".join(map(state_of, self.cells))


@lru_cache(maxsize=256)
def state_of(symbol: str) -> str:
    if len(symbol) == 1 and symbol in LIVE_CHARACTERS + DEAD_CHARACTERS:
        return ALIVE if symbol in LIVE_CHARACTERS else DEAD
    word = symbol.strip().lower()
    if _LIVE_WORD.fullmatch(word):
        return ALIVE
    return DEAD if _DEAD_WORD.fullmatch(word) else UNKNOWN


def symbols_in(rows: Sequence[GridRow], state: str) -> set[str]:
    symbols = {symbol for row in rows for symbol in row.symbols}
    return {symbol for symbol in symbols if state_of(symbol) == state}
