"""What can be measured of a run. A measure's name heads its column."""

from enum import Enum, auto
from typing import NamedTuple

from lifeedu.core.bitmap import Bitmap
from lifeedu.core.rule import Epidemic, ForestFire, Rule
from lifeedu.core.rule.many_states import StateLegend
from lifeedu.core.rule.models import BURNING
from lifeedu.life.library import census

POPULATION, DENSITY, CROSSED, SETTLES = "population", "density", "crossed", "settles"
PEAK = "peak-"  # Before the name of a state.
_PLURALS = {"tree": "trees", "head": "heads", "tail": "tails"}


class Unit(Enum):
    COUNT = auto()
    CELLS = auto()  # A chart shows them as a share of the board.
    SHARE = auto()
    YES_OR_NO = auto()
    GENERATION = auto()


class Measure(NamedTuple):
    label: str
    unit: Unit
    is_free: bool = True  # It takes no time, so every run has it.


def state_names(rule: Rule) -> list[str]:
    legend = rule.legend
    return (
        [state.name for state in legend.described.values()]
        if isinstance(legend, StateLegend)
        else ["dead", "alive"]
    )


def count_states(rule: Rule, cells: Bitmap) -> dict[str, int]:
    if isinstance(rule.legend, StateLegend):
        return dict(zip(state_names(rule), rule.legend.count(cells), strict=True))
    alive = cells.population()
    return {"dead": cells.box.area - alive, "alive": alive}


def measures_of(rule: Rule) -> dict[str, Measure]:
    states = state_names(rule)
    measures = {
        POPULATION: Measure("Population at the end", Unit.COUNT),
        **{
            name: Measure(f"{_PLURALS.get(name, name).capitalize()} at the end", Unit.CELLS)
            for name in states
        },
        DENSITY: Measure("Density at the end", Unit.SHARE),
    }
    if isinstance(rule, ForestFire):
        measures[CROSSED] = Measure("Fires that got across", Unit.YES_OR_NO)
    measures |= {
        PEAK + name: Measure(f"Most {_PLURALS.get(name, name)} at once", Unit.CELLS, False)
        for name in states[1:]
    }
    measures[SETTLES] = Measure("Generation when it settles", Unit.GENERATION, False)
    objects = census.known_objects(rule).items()
    return measures | {id: Measure(f"{name}: how many", Unit.COUNT, False) for id, name in objects}


def worth_listing(rule: Rule) -> list[str]:
    """The measures for a pupil to pick from under this rule. The first is the usual one."""
    if isinstance(rule, ForestFire):
        return ["burnt", CROSSED, "tree", f"{PEAK}burning", SETTLES]
    if isinstance(rule, Epidemic):
        return ["recovered", f"{PEAK}infected", "susceptible", "infected", SETTLES]
    states = state_names(rule)[1:]
    common = [id for id in ("block", "blinker", "beehive", "glider") if id in measures_of(rule)]
    return [DENSITY, POPULATION, *(states if len(states) > 1 else ()), PEAK + states[0], SETTLES, *common]


def has_crossed(forest: Bitmap) -> bool:
    """Whether the fire has reached the right-hand column."""
    column = forest.box._replace(x=forest.box.right - 1, width=1)
    return bool((forest.crop(column).grid() >= BURNING).any())
