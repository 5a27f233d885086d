"""The same logic from the one kind of gate that the crossbar has: an AND, whose inputs may be negated."""

from dataclasses import dataclass, field

from lifeedu.labs.circuits.logic import NEGATED, Kind, Network, Signal

RUN = "(run)"  # A hidden input. While it is 0, every register is reset.


@dataclass
class AndGates:
    """A network rewritten as AND gates. Inputs and registers keep their numbers, and `RUN` comes next."""

    gates: dict[int, tuple[Signal, ...]] = field(default_factory=dict)  # In the order to lay them out.
    owners: dict[int, int] = field(default_factory=dict)  # The network's node that each belongs to.
    carriers: dict[int, Signal] = field(default_factory=dict)  # The signal for each of the network's gates.
    outputs: dict[str, int] = field(default_factory=dict)
    next_state: dict[str, int] = field(default_factory=dict)  # In the order of their gates.
    pixels: dict[tuple[int, int], int] = field(default_factory=dict)
    has_reset: bool = False


def and_gates(network: Network, merges: bool) -> AndGates:
    """Rewrite a network as AND gates. With `merges`, gates that compute the same thing become one."""
    plan = AndGates(has_reset=bool(network.registers) and not network.regions)
    ands = Network((*network.sources, RUN) if plan.has_reset else network.sources, merges=merges)
    signals = {node: Signal(node) for node in range(len(network.sources))}

    def made_for(source: Signal) -> Signal:
        return ~signals[source.node] if source.negated else signals[source.node]

    def need(node: int) -> int:
        """Plan a gate, after those that feed it. Planning each just in time keeps few rows alive together."""
        waiting = [node]
        while waiting:  # A long chain of gates is too deep for recursion.
            last = waiting.pop()
            if last >= len(ands.sources) and last not in plan.gates:
                inputs = ands.nodes[last].inputs
                gates = (signal.node for signal in inputs if signal.node >= len(ands.sources))
                if unplanned := [gate for gate in gates if gate not in plan.gates]:
                    waiting += last, *reversed(unplanned)
                else:
                    plan.gates[last] = inputs
        return node

    for node in network.gates():
        first = len(ands.nodes)
        kind = network.nodes[node].kind
        signals[node] = _from_ands(ands, kind, list(map(made_for, network.nodes[node].inputs)))
        plan.carriers[node] = signals[node]
        plan.owners |= dict.fromkeys(range(first, len(ands.nodes)), node)
        if kind != "not":
            plan.owners[signals[node].node] = node  # Even if an earlier gate needed it first.
        if network.regions:
            need(signals[node].node)
    ands.merges = False  # The gates that follow repeat what a tap could do, but they need rows of their own.
    inverters: dict[Signal, int] = {}
    for name, source in network.outputs.items():
        signal = made_for(source)
        if signal.negated and signal not in inverters:  # Only a tap can negate.
            inverters[signal] = ands.gate("and", signal).node
            plan.owners[inverters[signal]] = source.node
            plan.carriers[source.node] = Signal(inverters[signal], source.negated)
        plan.outputs[name] = need(inverters.get(signal, signal.node))
    plan.pixels = {place: need(made_for(source).node) for place, source in network.pixels.items()}
    plan.next_state = {name: need(made_for(network.next_state[name]).node) for name in network.registers}
    if plan.has_reset:
        for name in network.registers:
            node = need(ands.gate("and", made_for(network.next_state[name]), ands.source(RUN)).node)
            plan.next_state[name] = node
            plan.owners[node] = network.source(name).node
    return plan


def _from_ands(ands: Network, kind: Kind, inputs: list[Signal]) -> Signal:
    if kind == "not":
        return ands.gate("and", ~inputs[0])
    if kind in NEGATED:
        return ~_from_ands(ands, NEGATED[kind], inputs)
    if kind == "xor":
        a, b = inputs
        both = ands.gate("and", a, b)
        neither = ands.gate("and", ~a, ~b)
        return ands.gate("and", ~both, ~neither)
    if kind == "or":
        neither = ands.gate("and", *(~signal for signal in inputs))
        return ~neither
    return ands.gate("and", *inputs)
