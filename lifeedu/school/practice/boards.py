"""These helpers make the small boards of many topics, and lay them out in a scene."""

from typing import Literal, TypedDict

from lifeedu.core.rule import LIFE, Rule
from lifeedu.core.topology import Topology
from lifeedu.life.simulation.editing import Cell
from lifeedu.school.judging.dice import Dice
from lifeedu.school.judging.world import World
from lifeedu.school.scenes.boards import BoardScene

Turn = Literal[0, 1, 2, 3]  # Quarter turns.

LETTERS = "ABCD"
SLOWLY = 0.7  # Generations a second, at which one step can be followed.
_TURNS: tuple[Turn, ...] = 0, 1, 2, 3


class StartingCells(TypedDict):
    """These fields of a scene say which cells it starts with, and on what kind of board."""

    pattern: str
    edges: str
    rule: str


def empty(width: int, height: int, edges: str = "dead", rule: Rule = LIFE) -> World:
    return World(frozenset(), Topology(width, height, edges), rule)


def toggled(world: World, cell: Cell) -> World:
    """Return the world with this cell dead if it was alive, and alive if it was dead."""
    return world.holding(world.alive ^ {cell})


def any_turn(dice: Dice) -> Turn:
    return _TURNS[dice.between(0, 3)]


def lettered(dice: Dice, cells: list[Cell]) -> dict[Cell, str]:
    """Choose up to four of the cells, and letter them in reading order."""
    chosen = dice.some(cells, len(LETTERS))
    in_reading_order = sorted(chosen, key=lambda cell: cell[::-1])
    return dict(zip(in_reading_order, LETTERS, strict=False))


def layout_of(world: World) -> StartingCells:
    """Give the fields with which any scene of cells shows this world.

    >>> layout_of(empty(3, 2).holding({(0, 0), (2, 1)}))
    {'pattern': 'O.. ..O', 'edges': 'dead', 'rule': 'B3/S23'}
    """
    box = world.box
    rows = (
        "".join("O" if (x, y) in world.alive else "." for x in range(box.width)) for y in range(box.height)
    )
    return StartingCells(pattern=" ".join(rows), edges=world.topology.edges, rule=str(world.rule))


def one_step(world: World, *outlined: Cell) -> BoardScene:
    """Show a world without its colours, and run it slowly for one generation once the pupil has answered."""
    return BoardScene(**layout_of(world), palette="plain", highlight=frozenset(outlined), speed=SLOWLY, run=1)
