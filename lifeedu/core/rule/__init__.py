"""Rules: one interface, and a module for each family."""

from lifeedu.core.rule.generations import Generations
from lifeedu.core.rule.hensel import Hensel
from lifeedu.core.rule.interface import FAMILIES, Legend, Rule
from lifeedu.core.rule.life_like import LIFE, LifeLike
from lifeedu.core.rule.models import Epidemic, ForestFire, Model
from lifeedu.core.rule.names import NAMED_RULES
from lifeedu.core.rule.two_state import TwoState
from lifeedu.core.rule.wireworld import WireWorld
from lifeedu.core.rule.wolfram import Wolfram

FAMILIES += LifeLike, Hensel, Generations, Wolfram, WireWorld, ForestFire, Epidemic

__all__ = [
    "LIFE",
    "NAMED_RULES",
    "Epidemic",
    "ForestFire",
    "Generations",
    "Hensel",
    "Legend",
    "LifeLike",
    "Model",
    "Rule",
    "TwoState",
    "WireWorld",
    "Wolfram",
]
