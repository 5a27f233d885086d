"""The usual mistakes in writing Life. One is named only if making it gives the code’s very boards."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple, get_args

from lifeedu.coding.boards import Rows, following
from lifeedu.coding.report import OTHER
from lifeedu.core.rule import LifeLike

Board = list[list[int]]
Result = tuple[Rows, Rows]  # A board, and what the code made of it.

# An index of −1 reads from the far side. As the start of a slice, it leaves the slice empty.
Edges = Literal["dead", "negative", "negative rows", "negative columns", "empty slices", "torus"]
Order = Literal["at once", "by rows", "by columns"]


class Diagnosis(NamedTuple):
    mistake: str
    words: str
    is_another_rule: bool = False


class Way(NamedTuple):
    """A way to work out a step. By default it is the right one."""

    order: Order = "at once"
    counts_itself: bool = False
    has_diagonals: bool = True
    edges: Edges = "dead"
    has_births: bool = True

    def neighbours(self, board: Board, row: int, column: int) -> int:
        if self.edges == "empty slices" and 0 in (row, column):
            return 0 if self.counts_itself else -board[row][column]
        count = board[row][column] if self.counts_itself else 0
        for down, across in product((-1, 0, 1), repeat=2):
            if (down or across) and (self.has_diagonals or not (down and across)):
                count += self._cell(board, row + down, column + across)
        return count

    def step(self, rows: Rows, rule: LifeLike) -> Rows:
        board = as_lists(rows)
        written = as_lists(rows) if self.order == "at once" else board
        cells = list(product(range(len(rows)), range(len(rows[0]))))
        if self.order == "by columns":
            cells.sort(key=lambda cell: cell[1])
        for row, column in cells:
            neighbours = self.neighbours(board, row, column)
            if board[row][column]:
                written[row][column] = int(neighbours in rule.survival)
            else:
                written[row][column] = int(self.has_births and neighbours in rule.birth)
        return ["".join(map(str, row)) for row in written]

    def slips(self) -> Iterator[Diagnosis]:
        if self.order != "at once":
            yield _IN_PLACE
        if self.counts_itself:
            yield Diagnosis("counts-itself", "It counts the cell itself as one of its own neighbours.")
        if not self.has_diagonals:
            yield Diagnosis("no-diagonals", "It misses the four neighbours at the corners. A cell has eight.")
        if self.edges != "dead":
            yield _EDGE_SLIPS.get(self.edges, _NEGATIVE_INDEX)
        if not self.has_births:
            yield NO_BIRTHS

    def _cell(self, board: Board, row: int, column: int) -> int:
        height, width = len(board), len(board[0])
        if self.edges == "torus":
            return board[row % height][column % width]
        top = -1 if self.edges in ("negative", "negative rows") else 0
        left = -1 if self.edges in ("negative", "negative columns") else 0
        return board[row][column] if top <= row < height and left <= column < width else 0


UNKNOWN = Diagnosis(OTHER, "")
NO_BIRTHS = Diagnosis("no-births", "No cell is ever born. A dead cell needs a rule too.")
_IN_PLACE = Diagnosis(
    "in-place",
    "It changes the board while it is still counting on it. Write into a new board, with new rows.",
)
_NEGATIVE_INDEX = Diagnosis(
    "negative-index", "At the top or the left, an index of −1 reads from the far side. Skip those neighbours."
)
_EDGE_SLIPS = {
    "empty slices": Diagnosis(
        "negative-index", "At the top or the left, a slice that starts at −1 is empty. Start it at 0 there."
    ),
    "torus": Diagnosis(OTHER, "Its edges wrap round, as on a torus. Here, cells beyond the edges are dead."),
}
_SHARED_ROWS = Diagnosis(
    "shared-rows", "Every row is the same. [row] * height is one row, many times over. Make each row afresh."
)
# Those with the fewest slips come first.
WAYS = sorted(
    map(Way._make, product(get_args(Order), (False, True), (True, False), get_args(Edges), (True, False))),
    key=lambda way: len(list(way.slips())),
)[1:]


def as_lists(rows: Rows) -> Board:
    return [list(map(int, row)) for row in rows]


def first_slip(way: Way) -> Diagnosis:
    first, *others = way.slips()
    return first._replace(words=f"{first.words} There is a second mistake too.") if others else first


def diagnose(results: Sequence[Result], rule: LifeLike) -> Diagnosis:
    """Of code that is known to be wrong. It is quickest if a busy board comes first."""
    made = [got for _, got in results]
    if all(given == got for given, got in results):
        return Diagnosis(OTHER, "Nothing changes yet: it gives back the board that it was given.")
    if not any("1" in row for got in made for row in got):
        return Diagnosis(OTHER, "Every board comes back empty.")
    if all(len(set(got)) == 1 for got in made) and any(len(set(got[0])) == 2 for got in made):
        return _SHARED_ROWS
    for way in WAYS:
        if all(way.step(given, rule) == got for given, got in results):
            return first_slip(way)
    if other := _rule_of(results):
        name = str(other) if other.name == str(other) else f"{other.name}, {other}"
        return Diagnosis(OTHER, f"It runs another rule: {name}.", is_another_rule=True)
    if all(_inside(got) == _inside(following(given, rule)) for given, got in results):
        return Diagnosis(
            OTHER, "It is wrong only at the edges. Those cells count too, with dead cells beyond."
        )
    return UNKNOWN


def _inside(rows: Rows) -> Rows:
    return [row[1:-1] for row in rows[1:-1]]


def _rule_of(results: Sequence[Result]) -> LifeLike | None:
    counts: dict[str, set[int]] = {"0": set(), "1": set()}  # At which a dead and a live cell were alive next.
    for given, got in results:
        if got[1][1] == "1":
            counts[given[1][1]].add(Way().neighbours(as_lists(given), 1, 1))
    rule = LifeLike(birth=frozenset(counts["0"]), survival=frozenset(counts["1"]))
    return rule if all(following(given, rule) == got for given, got in results) else None
