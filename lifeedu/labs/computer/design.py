"""The computer, as gates and registers. In each lap, the wavefront meets its parts in this order.

No program is in it. Each bit of the program is a tap that an eater can cut, and `ComputerDesign` lists those
taps.
"""

from functools import cache
from typing import NamedTuple

from lifeedu.labs.circuits.logic import Network, Signal
from lifeedu.labs.computer.gates import Gates, Number, bit_names
from lifeedu.labs.computer.language import (
    ADDRESS_BITS,
    BYTE_BITS,
    COUNTER_BITS,
    MEMORY_BYTES,
    PROGRAM_WORDS,
    WORD_BITS,
    Operation,
)

START = "start"
INPUT = bit_names("input", BYTE_BITS)
BYTES = [f"byte {address}" for address in range(MEMORY_BYTES)]
REGISTERS = {  # Their widths, from the innermost loop outwards.
    **dict.fromkeys(BYTES, BYTE_BITS),
    "accumulator": BYTE_BITS,
    "negative": 1,
    "output": BYTE_BITS,
    "printed": 1,
    "counter": COUNTER_BITS,
    "running": 1,
}
_LOW_BITS = 2  # The counter is decoded in two halves, which takes fewer taps than all at once.

Tap = tuple[int, int]  # The nodes of a signal, and of the gate that reads it.


class ComputerDesign(NamedTuple):
    """The computer's network, and the taps at which a program is put into it."""

    network: Network
    words: list[list[Tap]]  # For each bit of each instruction. An eater there makes it 1.
    data: list[list[Tap]]  # The same for the value that each byte of memory starts with.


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
        _adder(gates, orders, read)
    with network.region("output"):
        _output(gates, orders)
    with network.region("counter"):
        _counter(gates, orders, is_loading)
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
    operand = word[:BYTE_BITS]
    is_number = word[BYTE_BITS]
    code = word[BYTE_BITS + 1 :]
    does = {operation: gates.equals(code, operation) for operation in Operation}
    calculates = gates.any_of(does[Operation.LDA], does[Operation.ADD], does[Operation.SUB])
    return _Orders(does, operand, gates.all_of(calculates, is_number), gates.all_of(calculates, ~is_number))


def _memory(gates: Gates, orders: _Orders, is_loading: Signal) -> tuple[list[list[Signal]], list[list[Tap]]]:
    """Build the memory, and return what is read from it, and the taps that set its first values.

    What is read is, for each place in a byte, the signals that say that the chosen byte has a 1 there. A bit
    is 1 after the lap unless a 0 is kept, a 0 is written, or the first lap shoots it down.
    """
    address = orders.operand[:ADDRESS_BITS]
    stores = orders.does[Operation.STA]
    stored = [gates.all_of(stores, bit) for bit in _register(gates, "accumulator")]
    read: list[list[Signal]] = [[] for _ in range(BYTE_BITS)]
    taps = []
    for number, name in enumerate(BYTES):
        is_read = gates.equals(address, number, orders.reads_memory)
        is_written = gates.equals(address, number, stores)
        is_kept = gates.none_of(is_written, is_loading)
        byte = []
        for place, bit in enumerate(_register(gates, name)):
            keeps_0 = gates.all_of(is_kept, ~bit)
            read[place].append(gates.all_of(is_read, ~keeps_0))
            writes_0 = gates.all_of(is_written, ~stored[place])
            byte.append(gates.none_of(keeps_0, writes_0, is_loading))
        gates.remember(name, byte)
        taps.append([(is_loading.node, bit.node) for bit in byte])
    return read, taps


def _adder(gates: Gates, orders: _Orders, read: list[list[Signal]]) -> None:
    """Build the adder, which gives the accumulator its next value.

    Every lap is a sum. LDA and INP add to nothing, and SUB adds the opposite bits and one more.
    """
    does = orders.does
    subtracts = does[Operation.SUB]
    starts_afresh = gates.any_of(does[Operation.LDA], does[Operation.INP])
    typed = gates.number("input", BYTE_BITS)
    carry = subtracts
    total = []
    for place, old in enumerate(_register(gates, "accumulator")):
        from_word = gates.all_of(orders.takes_operand, orders.operand[place])
        from_input = gates.all_of(does[Operation.INP], typed[place])
        other, _ = gates.half_add(gates.any_of(*read[place], from_word, from_input), subtracts)
        bit, carry = gates.full_add(gates.all_of(old, ~starts_afresh), other, carry)
        total.append(bit)
    gates.remember("accumulator", total)
    [was_negative] = _register(gates, "negative")
    is_negative = gates.choose(subtracts, ~carry, was_negative)
    gates.remember("negative", [gates.all_of(is_negative, ~does[Operation.LDA], ~does[Operation.ADD])])


def _output(gates: Gates, orders: _Orders) -> None:
    prints = orders.does[Operation.OUT]
    pairs = zip(_register(gates, "accumulator"), _register(gates, "output"), strict=True)
    gates.remember("output", [gates.choose(prints, new, old) for new, old in pairs])
    gates.remember("printed", [gates.all_of(prints)])


def _counter(gates: Gates, orders: _Orders, is_loading: Signal) -> None:
    """Build the program counter, which counts on, or takes the operand of a branch.

    The machine stops at HLT, or on counting past the last word.
    """
    does = orders.does
    [running] = _register(gates, "running")
    [negative] = _register(gates, "negative")
    jumps = gates.any_of(
        does[Operation.BRA],
        gates.equals(_register(gates, "accumulator"), 0, does[Operation.BRZ]),
        gates.all_of(does[Operation.BRP], ~negative),
    )
    carry = goes_on = gates.all_of(running, ~does[Operation.HLT])
    counter = []
    for old, target in zip(_register(gates, "counter"), orders.operand, strict=False):
        counted, carry = gates.half_add(old, carry)
        counter.append(gates.choose(jumps, target, counted))
    gates.remember("counter", counter)
    runs_off = gates.all_of(carry, ~jumps)
    gates.remember("running", [gates.all_of(gates.any_of(goes_on, is_loading), ~runs_off)])
