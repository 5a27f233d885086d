"""A small torus of Life, as gates and registers. One lap of its gliders is one generation of its own."""

from functools import cache
from itertools import product

from lifeedu.labs.circuits.logic import Network, Signal
from lifeedu.labs.circuits.numbers import Gates

SIDE = 5
POWER = "power"
PLACES = [(x, y) for y, x in product(range(SIDE), repeat=2)]
SEED = {(2, 1), (3, 2), (1, 3), (2, 3), (3, 3)}  # A glider, which the first lap puts on the board.

Count = tuple[Signal, Signal]  # From 0 to 3: the ones, and the twos.


@cache
def life_in_life() -> Network:
    names = {place: f"cell {place[0]},{place[1]}/0" for place in PLACES}
    network = Network((POWER,), registers=(*names.values(), "started/0"))
    gates = Gates(network)

    def cell(x: int, y: int) -> Signal:
        return network.source(names[x % SIDE, y % SIDE])

    with network.region("counting"):
        threes = {(x, y): gates.full_add(cell(x, y - 1), cell(x, y), cell(x, y + 1)) for x, y in PLACES}
    with network.region("the rules"):
        is_first_lap = gates.all_of(network.source(POWER), ~network.source("started/0"))
        for x, y in PLACES:
            ways = _ways_to_live(gates, cell(x, y), [threes[(x + dx) % SIDE, y] for dx in (-1, 0, 1)])
            if (x, y) in SEED:
                ways.append(is_first_lap)
            lives = gates.any_of(*ways)
            network.next_state[names[x, y]] = gates.all_of(lives)
            network.pixels[x, y] = gates.all_of(lives)
        gates.remember("started", [gates.all_of(network.source(POWER))])
    return network


def _ways_to_live(gates: Gates, is_alive: Signal, columns: list[Count]) -> list[Signal]:
    """Build a signal for each way in which a cell can be alive next.

    They count the block of nine, the cell itself included. It lives on a count of 3, and survives on 4.
    """
    one, carried_two = gates.full_add(*(ones for ones, _ in columns))
    other_two, four = gates.full_add(*(twos for _, twos in columns))
    two, carried_four = gates.half_add(carried_two, other_two)
    return [
        gates.all_of(one, two, ~four),
        gates.all_of(is_alive, ~one, carried_four, ~four),
        gates.all_of(is_alive, ~one, ~two, ~carried_four, four),
    ]
