"""Measures of the ideas that make engines fast."""

from collections.abc import Callable

from lifeedu.school.judging import bit_rows, squares
from lifeedu.school.judging.world import World


def _worked_out(world: World, side: int, generations: int) -> int:
    memory = squares.Memory()
    memory.run(world, side, generations)
    return len(memory)


def _new_squares(world: World, side: int, generation: int) -> int:
    memory = squares.Memory()
    return len(memory.new_squares(memory.run(world, side, generation), side))


VALUES: dict[str, Callable[..., int | str]] = {
    "squares": lambda world, side: sum(map(len, squares.alike(world, side).values())),
    "different-squares": lambda world, side: len(squares.alike(world, side)),
    "new-squares": _new_squares,
    "worked-out": _worked_out,
    "leap": lambda world, side: squares.leap(side),
    "ones": lambda world: bit_rows.added(world)["ones"],
    "twos": lambda world: bit_rows.added(world)["twos"],
    "lit-ones": lambda world: bit_rows.added(world)["ones"].count("1"),
    "lit-twos": lambda world: bit_rows.added(world)["twos"].count("1"),
    "adder-gates": lambda world: len(bit_rows.ADDER),
}
