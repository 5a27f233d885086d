"""The `python` engine: the loops of `cpu-reference`, left to the interpreter. It is here to lose races."""

from lifeedu.core.arrays import Grid
from lifeedu.core.rule import LifeLike
from lifeedu.life.engines.plain import PlainEngine


class PythonEngine(PlainEngine):
    name = "python"

    def next_generation(self, board: Grid, following: Grid) -> None:
        rows = board.tolist()
        lives = LifeLike.of(self.rule).table.tolist()
        for y in range(1, len(rows) - 1):
            above, row, below = rows[y - 1 : y + 2]
            next_row = []
            for x in range(1, len(row) - 1):
                neighbours = row[x - 1] + row[x + 1]
                neighbours += above[x - 1] + above[x] + above[x + 1] + below[x - 1] + below[x] + below[x + 1]
                next_row.append(lives[row[x]][neighbours])
            following[y, 1:-1] = next_row
