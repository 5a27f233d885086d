"""What a kind of block is: its pins, and the gates inside it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from lifeedu.labs.circuits.expression import parse
from lifeedu.labs.circuits.logic import Network
from lifeedu.labs.circuits.numbers import Gates, Number
from lifeedu.labs.workshop.widths import bits_of

Pins = dict[str, Number]


@dataclass(frozen=True)
class BlockKind:
    """A kind of block. A register called r takes the value of `next_r`.

    Its logic is an expression, or else a function. That is given the signals of the inputs and registers,
    and the block's setting, and returns the signals of the outputs.
    """

    label: str
    about: str
    inputs: tuple[str, ...]
    logic: str | Callable[[Gates, Pins, str], Pins]
    registers: tuple[str, ...] = ()
    wide: tuple[str, ...] = ()  # The pins and registers that have four bits.
    usual_setting: str = ""  # Only a kind that has one can be set: to a number, say.
    is_program: bool = False  # Its setting is a program's text, of many lines.
    is_free: bool = False  # No level has to be passed to earn it.

    @cached_property
    def inside(self) -> Network:
        return _inside(self, self.usual_setting)

    def inside_for(self, setting: str) -> Network:
        """Give the gates inside a block, with its registers as inputs. A bad setting raises a `LifeError`."""
        return _inside(self, setting) if self.usual_setting and setting else self.inside

    @cached_property
    def outputs(self) -> tuple[str, ...]:
        names = (bit.partition("/")[0] for bit in self.inside.outputs if not bit.startswith("next_"))
        return tuple(dict.fromkeys(names))


@lru_cache(maxsize=256)
def _inside(kind: BlockKind, setting: str) -> Network:
    sources = (*kind.inputs, *kind.registers)
    if isinstance(kind.logic, str):
        return parse(kind.logic, sources, as_typed=True)
    network = Network(tuple(bit for name in sources for bit in bits_of(name, kind.wide)))
    pins: Pins = {name: list(map(network.source, bits_of(name, kind.wide))) for name in sources}
    for name, number in kind.logic(Gates(network), pins, setting).items():
        network.outputs |= zip(bits_of(name, [name] if len(number) > 1 else []), number, strict=True)
    return network
