"""A board for a screen reader. It tells no cell's fate, which a question may be asking."""

import numpy as np

from lifeedu.core.rule.many_states import StateLegend
from lifeedu.core.words import counted
from lifeedu.simulation.board import Board
from lifeedu.simulation.editing import Cell

_LARGEST_LISTED = 32 * 32  # Cells on the board.
_MOST_LISTED = 40  # Live ones.


def cell_in_words(board: Board, cell: Cell) -> str:
    x, y = cell
    if board.topology.bounded:
        x, y = x - board.topology.box.x + 1, y - board.topology.box.y + 1
    state, legend = board.state_at(*cell), board.rule.legend
    name = legend.name_of(state) if isinstance(legend, StateLegend) else ("dead", "alive")[state]
    return f"Column {x}, row {y}: {name}"


def board_in_words(board: Board) -> str:
    """Where the live cells are, if one could keep them all in mind."""
    box = board.topology.box
    if not board.topology.bounded:
        return "It is infinite."
    sentences = [f"{counted(box.width, 'column')} and {counted(box.height, 'row')}."]
    if board.rule.states == 2 and box.area <= _LARGEST_LISTED:
        grid = board.engine.read(box).grid()
        population = int(grid.sum())
        sentences.append(f"{counted(population, 'live cell')}.")
        for number, row in enumerate(grid, 1):
            if row.any() and population <= _MOST_LISTED:
                sentences.append(f"Row {number}: column {', '.join(map(str, np.flatnonzero(row) + 1))}.")
    return " ".join(sentences)
