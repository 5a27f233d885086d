"""The computer, as gates and registers. In each lap, the wavefront meets its parts in this order.

No program is in it. Each bit of the program is a tap that an eater can cut, and `ComputerDesign` lists those
taps.
"""

from functools import cache
from typing import NamedTuple

from lifeedu.labs.assembly.operations import LARGEST, Operation
from lifeedu.labs.circuits.logic import Network, Signal
from lifeedu.labs.circuits.numbers import Gates, Number, bit_names
from lifeedu.labs.computer.language import (
    ADDRESS_BITS,
    COUNTER_BITS,
    MOST_VARIABLES,
    PROGRAM_WORDS,
    VALUE_BITS,
    WORD_BITS,
)

START = "start"
INPUT = bit_names("input", VALUE_BITS)
VARIABLES = [f"variable {address}" for address in range(MOST_VARIABLES)]
REGISTERS = {  # Their widths, from the innermost loop outwards.
    **dict.fromkeys(VARIABLES, VALUE_BITS),
    "accumulator": VALUE_BITS,
    "output": VALUE_BITS,
    "printed": 1,
    "letter": 1,
    "counter": COUNTER_BITS,
    "running": 1,
    "failed": 1,
}
_LOW_BITS = 3  # The counter is decoded in two halves, which takes fewer taps than all at once.

Tap = tuple[int, int]  # The nodes of a signal, and of the gate that reads it.


class ComputerDesign(NamedTuple):
    """The computer's network, and the taps at which a program is put into it."""

    network: Network
    words: list[list[Tap]]  # For each bit of each instruction. An eater there makes it 1.
    data: list[list[Tap]]  # The same for the value that each variable starts with.


class _Orders(NamedTuple):
    """What the decoder makes of an instruction."""

    does: dict[Operation, Signal]
    operand: Number
    takes_operand: Signal
    reads_memory: Signal


@cache
def design() -> ComputerDesign:
    registers = [bit for name, width in REGISTERS.items() for bit in bit_names(name, width)]
    network = Network((START, *INPUT), registers=tuple(registers))
    gates = Gates(network)
    with network.region("program"):
        word, word_taps = _program(gates)
    with network.region("decoder"):
        orders = _decoder(gates, word)
        is_loading = gates.all_of(network.source(START))
    with network.region("memory"):
        read, data_taps = _memory(gates, orders, is_loading)
    with network.region("adder"):
        total = _adder(gates, orders, read)
        is_out_of_range = _is_out_of_range(gates, total)
    with network.region("output"):
        has_no_letter = _output(gates, orders)
    with network.region("counter"):
        _counter(gates, orders, is_loading, fails=gates.any_of(is_out_of_range, has_no_letter))
    return ComputerDesign(network, word_taps, data_taps)


def _register(gates: Gates, name: str) -> Number:
    return gates.number(name, REGISTERS[name])


def _program(gates: Gates) -> tuple[Number, list[list[Tap]]]:
    """Build the program store, and return the current word and the taps of every word.

    The counter lights one line. That line shoots down every bit of the word, unless an eater guards it.
    """
    counter = _register(gates, "counter")
    [running] = _register(gates, "running")
    lows = [gates.equals(counter[:_LOW_BITS], value) for value in range(2**_LOW_BITS)]
    highs = [gates.equals(counter[_LOW_BITS:], value, running) for value in range(PROGRAM_WORDS // len(lows))]
    lines = [gates.all_of(high, low) for high in highs for low in lows]
    word = [gates.none_of(*lines) for _ in range(WORD_BITS)]
    return word, [[(line.node, bit.node) for bit in word] for line in lines]


def _decoder(gates: Gates, word: Number) -> _Orders:
    """Build the gates that turn a word into orders.

    While no line is lit the word is all ones, which is no operation.
    """
    operand = word[:VALUE_BITS]
    is_number = word[VALUE_BITS]
    code = word[VALUE_BITS + 1 :]
    does = {operation: gates.equals(code, operation) for operation in Operation}
    calculates = gates.any_of(does[Operation.LDA], does[Operation.ADD], does[Operation.SUB])
    return _Orders(does, operand, gates.all_of(calculates, is_number), gates.all_of(calculates, ~is_number))


def _memory(gates: Gates, orders: _Orders, is_loading: Signal) -> tuple[list[list[Signal]], list[list[Tap]]]:
    """Build the memory, and return what is read from it, and the taps that set its first values.

    What is read is, for each place in a value, the signals that say that the chosen variable has a 1 there. A
    bit is 1 after the lap unless a 0 is kept, a 0 is written, or the first lap shoots it down.
    """
    address = orders.operand[:ADDRESS_BITS]
    stores = orders.does[Operation.STA]
    stored = [gates.all_of(stores, bit) for bit in _register(gates, "accumulator")]
    read: list[list[Signal]] = [[] for _ in range(VALUE_BITS)]
    taps = []
    for number, name in enumerate(VARIABLES):
        is_read = gates.equals(address, number, orders.reads_memory)
        is_written = gates.equals(address, number, stores)
        is_kept = gates.none_of(is_written, is_loading)
        value = []
        for place, bit in enumerate(_register(gates, name)):
            keeps_0 = gates.all_of(is_kept, ~bit)
            read[place].append(gates.all_of(is_read, ~keeps_0))
            writes_0 = gates.all_of(is_written, ~stored[place])
            value.append(gates.none_of(keeps_0, writes_0, is_loading))
        gates.remember(name, value)
        taps.append([(is_loading.node, bit.node) for bit in value])
    return read, taps


def _adder(gates: Gates, orders: _Orders, read: list[list[Signal]]) -> Number:
    """Build the adder, which gives the accumulator its next value, and return that value.

    Every lap is a sum. LDA and INP add to nothing, and SUB adds the opposite bits and one more.
    """
    does = orders.does
    subtracts = does[Operation.SUB]
    starts_afresh = gates.any_of(does[Operation.LDA], does[Operation.INP])
    typed = gates.number("input", VALUE_BITS)
    carry = subtracts
    total = []
    for place, old in enumerate(_register(gates, "accumulator")):
        from_word = gates.all_of(orders.takes_operand, orders.operand[place])
        from_input = gates.all_of(does[Operation.INP], typed[place])
        other, _ = gates.half_add(gates.any_of(*read[place], from_word, from_input), subtracts)
        bit, carry = gates.full_add(gates.all_of(old, ~starts_afresh), other, carry)
        total.append(bit)
    # A row that goes round a loop must have no taps, so the loops get copies.
    gates.remember("accumulator", [gates.all_of(bit) for bit in total])
    return total


def _is_out_of_range(gates: Gates, value: Number) -> Signal:
    """Build the gates that tell whether a value is past 999 or past -999.

    The opposite of each bit of -n spells n - 1. So -n is too low when those opposites spell 999 or more.
    """
    *bits, is_negative = value
    is_too_high = gates.at_least(bits, LARGEST + 1)
    is_too_low = gates.at_least([~bit for bit in bits], LARGEST)
    return gates.choose(is_negative, is_too_low, is_too_high)


def _output(gates: Gates, orders: _Orders) -> Signal:
    """Build the output's registers. Return a signal that is 1 if OTC has been given a number below zero."""
    accumulator = _register(gates, "accumulator")
    is_negative = accumulator[-1]
    prints_letter = gates.all_of(orders.does[Operation.OTC], ~is_negative)
    prints = gates.any_of(orders.does[Operation.OUT], prints_letter)
    pairs = zip(accumulator, _register(gates, "output"), strict=True)
    gates.remember("output", [gates.choose(prints, new, old) for new, old in pairs])
    gates.remember("printed", [gates.all_of(prints)])
    gates.remember("letter", [gates.all_of(prints_letter)])
    return gates.all_of(orders.does[Operation.OTC], is_negative)


def _counter(gates: Gates, orders: _Orders, is_loading: Signal, fails: Signal) -> None:
    """Build the program counter, which counts on, or takes the operand of a branch.

    The machine stops at HLT, at an instruction that fails, or on counting past the last word.
    """
    does = orders.does
    [running] = _register(gates, "running")
    [has_failed] = _register(gates, "failed")
    accumulator = _register(gates, "accumulator")
    jumps = gates.any_of(
        does[Operation.BRA],
        gates.equals(accumulator, 0, does[Operation.BRZ]),
        gates.all_of(does[Operation.BRP], ~accumulator[-1]),
    )
    carry = goes_on = gates.all_of(running, ~does[Operation.HLT], ~fails)
    counter = []
    for old, target in zip(_register(gates, "counter"), orders.operand, strict=False):
        counted, carry = gates.half_add(old, carry)
        counter.append(gates.choose(jumps, target, counted))
    gates.remember("counter", counter)
    runs_off = gates.all_of(carry, ~jumps)
    gates.remember("running", [gates.all_of(gates.any_of(goes_on, is_loading), ~runs_off)])
    gates.remember("failed", [gates.all_of(gates.any_of(has_failed, fails))])
