"""The same logic from fewer gates. It finds what repeats, and does not search for the fewest."""

from lifeedu.labs.circuits.logic import NEGATED, Kind, Network, Node, Signal

_WITH_NOT_AFTER: dict[Kind, Kind] = {"and": "nand", "or": "nor", "xor": "xnor"}
_DE_MORGANS_PARTNER: dict[Kind, Kind] = {"and": "or", "or": "and"}


def simplified(typed: Network) -> Network:
    return _with_not_gates(_merged(typed))


def _merged(typed: Network) -> Network:
    """Merge the gates that compute the same thing. In the result, a NOT is only a mark on a signal."""
    merged = Network(typed.inputs, merges=True)
    signals = list(map(Signal, range(len(typed.inputs))))
    for kind, sources in typed.nodes[len(typed.inputs) :]:
        signal = merged.gate(NEGATED.get(kind, kind), *(signals[source.node] for source in sources))
        signals.append(~signal if kind in NEGATED else signal)
    merged.outputs = {name: signals[signal.node] for name, signal in typed.outputs.items()}
    return merged


def _by_de_morgan(gate: Node) -> tuple[Node, bool]:
    """Rewrite a gate whose inputs are all negated: `not a and not b` is `not (a or b)`.

    Return the gate, and whether it now needs a NOT after it.
    """
    if gate.kind in _DE_MORGANS_PARTNER and gate.inputs and all(signal.negated for signal in gate.inputs):
        return Node(_DE_MORGANS_PARTNER[gate.kind], tuple(~signal for signal in gate.inputs)), True
    return gate, False


def _with_not_gates(merged: Network) -> Network:
    """Turn the marks on signals back into gates, as a textbook would draw them.

    A gate whose opposite alone is wanted becomes a NAND, NOR or XNOR.
    """
    gates = {node: _by_de_morgan(merged.nodes[node]) for node in merged.gates()}
    wanted = {*merged.outputs.values(), *(signal for gate, _ in gates.values() for signal in gate.inputs)}
    drawn = Network(merged.inputs)
    made = {Signal(node): Signal(node) for node in range(len(merged.inputs))}

    def source_of(signal: Signal) -> Signal:
        if signal not in made:
            made[signal] = drawn.gate("not", made[~signal])
        return made[signal]

    for node, (gate, is_negated) in gates.items():
        inputs = list(map(source_of, gate.inputs))
        plain = Signal(node, is_negated)  # What the gate gives with no NOT after it.
        if plain in wanted:
            made[plain] = drawn.gate(gate.kind, *inputs)
        else:
            made[~plain] = drawn.gate(_WITH_NOT_AFTER[gate.kind] if inputs else "or", *inputs)
    drawn.outputs = {name: source_of(signal) for name, signal in merged.outputs.items()}
    return drawn
