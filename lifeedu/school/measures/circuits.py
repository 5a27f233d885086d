"""Measures of a circuit or a tape."""

from collections.abc import Callable

from lifeedu.labs.circuits.tape import tape
from lifeedu.labs.computer.settled import COMPUTER
from lifeedu.school.judging.world import World, as_array


def _output(world: World) -> int:
    """Read the last number that the circuit shows. If it shows none, read its first output."""
    outputs = world.outputs()
    bits = [tuple(outputs)[:1], *world.built_circuit().numbers.values()][-1]
    return int("".join(str(outputs[bit]) for bit in bits), 2)


def _table(world: World) -> str:
    network = world.built_circuit().network
    return "".join(
        str(next(iter(world.outputs(network.setting(row)).values()))) for row in range(network.rows)
    )


def _reaching(world: World, part: int) -> int:
    """Count the gliders that have reached a part of a counter. The parts are numbered from 1.

    The count is the binary number that this part and the later ones show.
    """
    bits = list(world.outputs().values())[max(part - 1, 0) :]
    return sum(bit << place for place, bit in enumerate(bits))


def _guns(world: World) -> int:
    circuit = COMPUTER.circuit if world.program else world.built_circuit()
    return sum(landmark.kind == "gun" for landmark in circuit.landmarks)


VALUES: dict[str, Callable[..., int | str]] = {
    "output": _output,
    "table": _table,
    "lit-rows": lambda world: _table(world).count("1"),
    "reaching": _reaching,
    "guns": _guns,
    "tape": lambda world, generation=0: tape().read(as_array(world.after(generation).alive)),
}
