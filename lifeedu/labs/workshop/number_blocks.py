"""The blocks that work on numbers, from which a processor is made."""

from lifeedu.core.errors import LifeError
from lifeedu.labs.circuits.logic import Signal
from lifeedu.labs.circuits.numbers import Gates, Number
from lifeedu.labs.workshop.block_kind import BlockKind, Pins
from lifeedu.labs.workshop.processor import DECODED, FIRST_PROGRAM, assemble
from lifeedu.labs.workshop.widths import WIDE

_PLACES = "8", "4", "2", "1"


def _flipped(number: Number) -> Number:
    return [~bit for bit in number]


def _chosen(gates: Gates, condition: Signal, if_so: Number, if_not: Number) -> Number:
    return [gates.choose(condition, a, b) for a, b in zip(if_so, if_not, strict=True)]


def _sum(gates: Gates, a: Number, b: Number, carry: Signal | None = None) -> Number:
    total = []
    for bits in zip(a, b, strict=True):
        bit, carry = gates.half_add(*bits) if carry is None else gates.full_add(*bits, carry)
        total.append(bit)
    return total


def _split(gates: Gates, pins: Pins, setting: str) -> Pins:
    return {name: [bit] for name, bit in zip(_PLACES, reversed(pins["n"]), strict=True)}


def _join(gates: Gates, pins: Pins, setting: str) -> Pins:
    return {"out": [pins[name][0] for name in reversed(_PLACES)]}


def _number(gates: Gates, pins: Pins, setting: str) -> Pins:
    if setting not in map(str, range(2**WIDE)):
        raise LifeError(f"a number is from 0 to {2**WIDE - 1}")
    one = gates.all_of()
    return {"out": [one if int(setting) >> place & 1 else ~one for place in range(WIDE)]}


def _zero_test(gates: Gates, pins: Pins, setting: str) -> Pins:
    return {"out": [gates.none_of(*pins["n"])]}


def _flip(gates: Gates, pins: Pins, setting: str) -> Pins:
    return {"out": _flipped(pins["n"])}


def _adder(gates: Gates, pins: Pins, setting: str) -> Pins:
    return {"out": _sum(gates, pins["a"], pins["b"])}


def _subtractor(gates: Gates, pins: Pins, setting: str) -> Pins:
    return {"out": _flipped(_sum(gates, _flipped(pins["a"]), pins["b"]))}


def _selector(gates: Gates, pins: Pins, setting: str) -> Pins:
    return {"out": _chosen(gates, pins["sel"][0], pins["b"], pins["a"])}


def _alu(gates: Gates, pins: Pins, setting: str) -> Pins:
    """One adder does all three jobs. To subtract, it adds the flip of b, and one more."""
    (add,), (sub,) = pins["add"], pins["sub"]
    uses_a = gates.any_of(add, sub)
    a = [gates.all_of(bit, uses_a) for bit in pins["a"]]
    return {"out": _sum(gates, a, _chosen(gates, sub, _flipped(pins["b"]), pins["b"]), sub)}


def _wide_register(gates: Gates, pins: Pins, setting: str) -> Pins:
    return {"q": pins["r"], "next_r": pins["d"]}


def _store(gates: Gates, pins: Pins, setting: str) -> Pins:
    return {"q": pins["r"], "next_r": _chosen(gates, pins["load"][0], pins["d"], pins["r"])}


def _memory(gates: Gates, pins: Pins, setting: str) -> Pins:
    is_odd, load = pins["at"][0], pins["load"][0]
    return {
        "q": _chosen(gates, is_odd, pins["odd"], pins["even"]),
        "next_even": _chosen(gates, gates.all_of(load, ~is_odd), pins["d"], pins["even"]),
        "next_odd": _chosen(gates, gates.all_of(load, is_odd), pins["d"], pins["odd"]),
    }


def _program_counter(gates: Gates, pins: Pins, setting: str) -> Pins:
    carry, *higher = pins["r"]
    one_more = [~carry]
    for bit in higher:
        total, carry = gates.half_add(bit, carry)
        one_more.append(total)
    return {"line": pins["r"], "next_r": _chosen(gates, pins["jump"][0], pins["to"], one_more)}


def _decoder(gates: Gates, pins: Pins, setting: str) -> Pins:
    return {each.name.lower(): [gates.equals(pins["op"], op)] for op, each in enumerate(DECODED)}


def _program(gates: Gates, pins: Pins, setting: str) -> Pins:
    """A gate picks out each line, and each bit of the output is an OR of the lines in which it is 1."""
    words = [(word, gates.equals(pins["line"], place)) for place, word in enumerate(assemble(setting))]
    return {
        name: [
            gates.any_of(*(is_here for word, is_here in words if getattr(word, name) >> place & 1))
            for place in range(WIDE)
        ]
        for name in ("op", "n")
    }


NUMBER_BLOCKS = {
    "split": BlockKind(
        "Split", "takes a number apart into its four bits", ("n",), _split, wide=("n",), is_free=True
    ),
    "join": BlockKind("Join", "makes a number from four bits", _PLACES, _join, wide=("out",), is_free=True),
    "number": BlockKind(
        "Number", "always gives one number", (), _number, wide=("out",), usual_setting="1", is_free=True
    ),
    "zero-test": BlockKind("Zero?", "1 when its number is 0", ("n",), _zero_test, wide=("n",)),
    "flip": BlockKind("Flip", "flips each bit, which gives 15 − n", ("n",), _flip, wide=("n", "out")),
    "4-bit-adder": BlockKind(
        "Adder", "gives a + b. After 15 comes 0", ("a", "b"), _adder, wide=("a", "b", "out")
    ),
    "subtractor": BlockKind(
        "Subtract", "gives a − b. Below 0 comes 15", ("a", "b"), _subtractor, wide=("a", "b", "out")
    ),
    "selector": BlockKind(
        "Selector",
        "gives a when sel is 0, and b when it is 1",
        ("a", "b", "sel"),
        _selector,
        wide=("a", "b", "out"),
    ),
    "alu": BlockKind(
        "ALU",
        "gives a − b if sub is 1, a + b if add is 1, or else b",
        ("a", "b", "sub", "add"),
        _alu,
        wide=("a", "b", "out"),
    ),
    "wide-register": BlockKind(
        "Delay", "q is the number that d was one tick ago", ("d",), _wide_register, ("r",), ("d", "q", "r")
    ),
    "store": BlockKind(
        "Store",
        "keeps its number, and takes d when load is 1",
        ("d", "load"),
        _store,
        ("r",),
        ("d", "q", "r"),
    ),
    "ram": BlockKind(
        "Memory",
        "q is the number kept at an address. It takes d when load is 1",
        ("at", "d", "load"),
        _memory,
        ("even", "odd"),
        ("at", "d", "q", "even", "odd"),
    ),
    "program-counter": BlockKind(
        "PC",
        "counts the lines, or goes to a line when jump is 1",
        ("to", "jump"),
        _program_counter,
        ("r",),
        ("to", "line", "r"),
    ),
    "decoder": BlockKind("Decoder", "says which instruction op is", ("op",), _decoder, wide=("op",)),
    "program": BlockKind(
        "Program",
        "gives the instruction on a line: its code, op, and its number, n",
        ("line",),
        _program,
        wide=("line", "op", "n"),
        usual_setting=FIRST_PROGRAM,
        is_program=True,
        is_free=True,
    ),
}
