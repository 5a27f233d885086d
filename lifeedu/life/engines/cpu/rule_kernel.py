"""For any rule but Life, the inner loop of `stepping.py`: written out from the rule's own logic."""

from functools import lru_cache
from typing import Any

from llvmlite import ir

from lifeedu.core.bitmap import WORD
from lifeedu.core.rule import Rule
from lifeedu.core.rule.chance import luck_of
from lifeedu.core.rule.logic import Around, CellTriple, is_in
from lifeedu.life.engines.cpu.assembling import NUMBER, Function
from lifeedu.life.engines.cpu.lanes import LANES, VECTOR, broadcast
from lifeedu.life.engines.packing import MARGIN
from lifeedu.life.engines.tracing import Traced

_WORD_BYTES = 4


class BandKernel(Function):
    """Machine code that steps a band of rows under one rule.

    It goes down one strip after another, and keeps the rows above in registers. It takes nine arguments: the
    addresses of the board, the next board and the column mask; the words in a plane and in a row; the top and
    bottom rows; and the key and the generation, for a rule with chance.
    """

    def __init__(self, rule: Rule) -> None:
        super().__init__(arguments=9)
        self._rule = rule
        self._board, self._following, columns, self._plane, self._stride, top, bottom, key, now = (
            self.arguments
        )
        builder = self.builder
        entry = builder.block
        strips, rows, next_strip, done = (builder.append_basic_block() for _ in range(4))
        builder.branch(strips)

        builder.position_at_end(strips)
        x = builder.phi(NUMBER)
        habitable = self._load(columns, x)
        first = builder.add(builder.mul(top, self._stride), x)
        start = [*self._row_at(builder.sub(first, self._stride)), *self._row_at(first)]
        builder.branch(rows)

        builder.position_at_end(rows)
        y, at, *kept = (builder.phi(kind) for kind in (NUMBER, NUMBER, *[VECTOR] * len(start)))
        above, here = (
            CellTriple(*map(self.word, kept[: len(kept) // 2])),
            CellTriple(*map(self.word, kept[len(kept) // 2 :])),
        )
        at_below = builder.add(at, self._stride)
        below = self._row_at(at_below)
        luck = self._luck(key, now, y, x)
        for plane, word in enumerate(rule.next_planes(Around(above, here, below, self._planes_at(at), luck))):
            builder.store((word & habitable).value, self._address(self._following, at, plane), _WORD_BYTES)
        y_below = builder.add(y, NUMBER(1))
        befores = [top, first, *(word.value for word in start)]
        afters = [y_below, at_below, *(word.value for word in (*here, *below))]
        for variable, before, after in zip((y, at, *kept), befores, afters, strict=True):
            variable.add_incoming(before, strips)
            variable.add_incoming(after, rows)
        builder.cbranch(builder.icmp_signed("<", y_below, bottom), rows, next_strip)

        builder.position_at_end(next_strip)
        x_after = builder.add(x, NUMBER(LANES))
        x.add_incoming(NUMBER(0), entry)
        x.add_incoming(x_after, next_strip)
        builder.cbranch(builder.icmp_signed("<", x_after, self._stride), strips, done)

        builder.position_at_end(done)
        self.finish(NUMBER(0))

    def _address(self, array: Any, at: Any, plane: int = 0, offset: int = 0) -> Any:
        builder = self.builder
        words = builder.add(builder.mul(self._plane, NUMBER(plane)), builder.add(at, NUMBER(offset)))
        first = builder.inttoptr(array, VECTOR.element.as_pointer())
        return builder.bitcast(builder.gep(first, [words]), VECTOR.as_pointer())

    def _load(self, array: Any, at: Any, plane: int = 0, offset: int = 0) -> Traced:
        return self.word(self.builder.load(self._address(array, at, plane, offset), align=_WORD_BYTES))

    def _planes_at(self, at: Any, offset: int = 0) -> list[Traced]:
        return [self._load(self._board, at, plane, offset) for plane in range(self._rule.planes)]

    def _row_at(self, at: Any) -> CellTriple:
        west, centre, east = (is_in(self._rule.active, self._planes_at(at, offset)) for offset in (-1, 0, 1))
        return CellTriple.of(
            (centre << 1) | (west >> (WORD - 1)), centre, (centre >> 1) | (east << (WORD - 1))
        )

    def _luck(self, key: Any, now: Any, y: Any, x: Any) -> Traced:
        """Write the code for the cells' random bits. LLVM leaves it out for a rule that does not use them."""
        key, now, y, x = (self.word(broadcast(self.builder, number)) for number in (key, now, y, x))
        lanes = self.word(ir.Constant(VECTOR, [lane - MARGIN // WORD for lane in range(LANES)]))
        luck: Traced = luck_of(key, now, y + -MARGIN, x + lanes)
        return luck


@lru_cache(maxsize=64)
def _kernel_for(rule: Rule) -> BandKernel:
    return BandKernel(rule)


def band_kernel(rule: Rule) -> BandKernel:
    """Return the kernel for a rule. The seed is passed at each call, so all seeds share one kernel."""
    return _kernel_for(rule.seeded(0))
