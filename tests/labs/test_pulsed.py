"""Any network, run as a large machine, gives in its cells what logic gives."""

import random
from contextlib import closing

import pytest

from lifeedu.core.work import finish
from lifeedu.labs.circuits.logic import Network, Signal
from lifeedu.labs.circuits.pulsed import building


@pytest.mark.parametrize("seed", range(4))
def test_a_random_network_gives_the_same_in_gliders(seed):
    dice = random.Random(seed)
    network = Network(("a", "b"), registers=("r", "s")[: seed % 3])

    def any_signal():
        return Signal(dice.randrange(len(network.nodes)), dice.random() < 0.4)

    for _ in range(8):
        kind = dice.choice(["and", "or", "xor", "nand", "not", "one"])
        inputs = [any_signal() for _ in range({"not": 1, "one": 0}.get(kind, 2))]
        network.gate("and" if kind == "one" else kind, *inputs)
    network.outputs = {name: any_signal() for name in "xyz"}
    network.next_state = {name: any_signal() for name in network.registers}
    settings = [{name: dice.randrange(2) for name in "ab"} for _ in range(9)]
    parts = {gate: dice.choice("pq") for gate in network.gates()}
    with closing(finish(building(network, parts))) as machine:
        machine.setting_for = settings.__getitem__
        for _ in range(2):
            machine.start()
            machine.step(8 * machine.lap)
            seen = [{name: answer[name] for name in "xyz"} for answer in machine.answers]
            assert seen == network.run(settings[:8])
