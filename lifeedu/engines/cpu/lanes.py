"""A SIMD value for Numba: 16 words, or 512 cells, that one instruction works on together.

LLVM maps it to whatever the processor has: one AVX-512 register, two of AVX2, four of NEON or SSE.
"""

import operator
from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from lifeedu.core.arrays import Words

LANES = 16
_WORD = ir.IntType(32)
_VECTOR = ir.VectorType(_WORD, LANES)

Lanes = Any  # It exists only in compiled code, where it takes & | ^ ~ << and >>.


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Lanes")


_lanes = LanesType()
register_model(LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _instruction(result: Any, emit: Callable[..., Any]) -> Any:
    """A function of two values, for compiled code, whose body is the LLVM that `emit` builds."""

    def typed(_context: Any, first: Any, second: Any) -> Any:
        return result(first, second), lambda context, builder, _signature, values: emit(builder, *values)

    return intrinsic(typed)


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    return builder.bitcast(builder.gep(array.data, [values[1]]), _VECTOR.as_pointer())


def _everywhere(builder: Any, value: Any) -> Any:
    """A vector as it is, or one number in every lane."""
    if value.type == _VECTOR:
        return value
    first = builder.insert_element(_VECTOR(ir.Undefined), builder.trunc(value, _WORD), _WORD(0))
    return builder.shuffle_vector(first, first, _VECTOR(None))


def _load(_context: Any, words: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=4)

    return _lanes(words, types.intp), emit


def _store(_context: Any, words: Any, at: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values), align=4)

    return types.void(words, types.intp, _lanes), emit


def _count_ones(_context: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def call(name: str, result: Any, argument: Any) -> Any:
            kind = ir.FunctionType(result, [_VECTOR])
            function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{LANES}i32")
            return builder.call(function, [argument])

        return call("vector.reduce.add", _WORD, call("ctpop", _VECTOR, values[0]))

    return types.int32(_lanes), emit


load = cast(Callable[[Words, int], Lanes], intrinsic(_load))
store = cast(Callable[[Words, int, Lanes], None], intrinsic(_store))
count_ones = cast(Callable[[Lanes], int], intrinsic(_count_ones))


def _define(symbol: Any, llvm_name: str) -> None:
    apply = _instruction(_lanes, lambda builder, a, b: getattr(builder, llvm_name)(a, _everywhere(builder, b)))
    overload(symbol)(lambda a, b: (lambda a, b: apply(a, b)) if a == _lanes else None)


_define(operator.and_, "and_")
_define(operator.or_, "or_")
_define(operator.xor, "xor")
_define(operator.lshift, "shl")
_define(operator.rshift, "lshr")
overload(operator.invert)(lambda a: (lambda a: a ^ -1) if a == _lanes else None)
