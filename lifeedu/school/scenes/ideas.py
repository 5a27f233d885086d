"""The scenes that take apart a fast engine's idea: HashLife's squares, and the adder for rows of bits."""

from typing import Annotated

from pydantic import Field

from lifeedu.core.errors import LifeError
from lifeedu.school.judging import bit_rows, squares
from lifeedu.school.scenes.base import Then
from lifeedu.school.scenes.boards import BoardScene
from lifeedu.school.writing.fields import Places, within

_MOST_SIZES = 4  # No more fit on the chooser.
_MOST_COLUMNS = 12  # With more, a column has no room for its digit.


class MemoryScene(BoardScene):
    """This scene cuts a board into squares. As it runs, those whose future is already known light up."""

    SHOW = "memory"

    square: int = 4  # The squares' width.

    def validate_fields(self) -> None:
        with within("board.square"):
            squares.require_cuttable(self.world, self.square)


class SquaresScene(BoardScene):
    """This scene lights up a board's equal squares together. With no `run`, it plays through `sizes`."""

    SHOW = "squares"

    square: int = 4  # The squares' width at first.
    sizes: Annotated[tuple[int, ...], Field(max_length=_MOST_SIZES)] = ()  # The widths to choose from.

    def has_run(self, then: Then) -> bool:
        return self.run > 0 or bool(self.sizes)

    def validate_fields(self) -> None:
        with within("board.square"):
            squares.require_cuttable(self.world, self.square)
        with within("board.sizes"):
            for side in self.sizes:
                squares.require_cuttable(self.world, side)


class AdderScene(BoardScene):
    """This scene adds up three rows of cells as bits.

    Its run flips each cell of `flips` in turn, or else works the gates. `speed` is flips or gates a second.
    """

    SHOW = "adder"
    CONTROLS = ("draw",)

    gates: bool = False  # The rows inside the adder are shown too.
    flips: Places = frozenset()

    def has_run(self, then: Then) -> bool:
        return True

    def validate_fields(self) -> None:
        with within("board.size"):
            bit_rows.require_three_rows(self.world)
            if self.world.box.width > _MOST_COLUMNS:
                raise LifeError(f"an adder shows at most {_MOST_COLUMNS} columns")
        if self.run or self.play:
            raise LifeError("an adder counts its cells, and does not run them", place="board.run")
        if off := [cell for cell in self.flips if not self.world.box.has(*cell)]:
            raise LifeError(f"{list(min(off))} is off the board", place="board.flips")
