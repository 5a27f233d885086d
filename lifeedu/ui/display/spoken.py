"""A board for a screen reader. It tells no cell's fate, which a question may be asking."""

from collections.abc import Mapping, Sequence

import numpy as np

from lifeedu.core.box import Box
from lifeedu.core.rule.many_states import StateLegend
from lifeedu.core.words import LETTERED_COLUMNS, cell_name, counted
from lifeedu.life.simulation.board import Board
from lifeedu.life.simulation.editing import Cell

_LARGEST_LISTED = 32 * 32  # Cells on the board.
_MOST_LISTED = 40  # Live ones.


Remarks = Mapping[str, Sequence[Box]]  # What is drawn over the cells, such as "picked", and where.


def cell_in_words(board: Board, cell: Cell, remarks: Remarks) -> str:
    state, legend = board.state_at(*cell), board.rule.legend
    name = legend.name_of(state) if isinstance(legend, StateLegend) else ("dead", "alive")[state]
    marks = (words for words, boxes in remarks.items() if any(box.has(*cell) for box in boxes))
    return f"{_place(board, *cell)}: {', '.join([name, *marks])}"


def board_in_words(board: Board, remarks: Remarks) -> str:
    """Describe a board: its size, its remarks, and its live cells if they are few enough to keep in mind."""
    box = board.topology.box
    if not board.topology.bounded:
        return "It is infinite."
    sentences = [f"{counted(box.width, 'column')} and {counted(box.height, 'row')}."]
    if board.rule.states == 2 and box.area <= _LARGEST_LISTED:
        grid = board.engine.read(box).grid()
        population = int(grid.sum())
        sentences.append(f"{counted(population, 'live cell')}.")
        if 0 < population <= _MOST_LISTED:
            places = (_place(board, box.x + x, box.y + y) for y, x in np.argwhere(grid))
            sentences.append(f"{', '.join(places)}.")
    for words, boxes in remarks.items():
        if 0 < len(boxes) <= _MOST_LISTED:
            spans = ", ".join(_span(board, marked) for marked in boxes)
            sentences.append(f"{words[0].upper()}{words[1:]}: {spans}.")
    return " ".join(sentences)


def _span(board: Board, box: Box) -> str:
    first = _place(board, box.x, box.y)
    return first if box.area == 1 else f"{first} to {_place(board, box.right - 1, box.bottom - 1)}"


def _place(board: Board, x: int, y: int) -> str:
    """Name a cell's place: “C2” on a small board, as the lessons have it, or else its column and row."""
    box = board.topology.box
    if not board.topology.bounded:
        return f"column {x} row {y}"
    if box.width <= LETTERED_COLUMNS:
        return cell_name(x - box.x, y - box.y)
    return f"column {x - box.x + 1} row {y - box.y + 1}"
