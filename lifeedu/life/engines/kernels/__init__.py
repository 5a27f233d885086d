"""A *kernel* is a Python function that Numba compiles to machine code. This package has its parts.

On a desktop, Numba compiles each kernel when it is first called (`native`). A browser has no Numba, so
the site's builder compiles the same kernels to WebAssembly (`kernel_compiler.py`), and `prebuilt` calls
them. So that both work, a kernel makes no arrays, returns only numbers, and names its arguments' types
exactly. An array has two dimensions, unless it is `Flat` or `Stacked`.

| Name | Is |
| --- | --- |
| `compiled`, `inlined` | decorators for a kernel, and for a helper that becomes part of one |
| `LANES`, `load`, `store`, `gate`, `count_ones` | vectors of words, for SIMD |
| `add_to`, `raise_to`, `look_at` | counters that threads share |
| `RuleFunction`, `call` | a rule's gates as machine code, and how a kernel calls that |
"""

import sys
from typing import Annotated, Any, TypeVar

if sys.platform == "emscripten":
    from lifeedu.life.engines.kernels.prebuilt import (
        LANES,
        add_to,
        call,
        compiled,
        count_ones,
        gate,
        inlined,
        load,
        look_at,
        raise_to,
        store,
    )
    from lifeedu.life.engines.kernels.prebuilt import WasmFunction as RuleFunction
else:
    from lifeedu.life.engines.gates.llvm import LlvmFunction as RuleFunction
    from lifeedu.life.engines.kernels.intrinsics import add_to, call, look_at, raise_to
    from lifeedu.life.engines.kernels.lanes import LANES, count_ones, gate, load, store
    from lifeedu.life.engines.kernels.native import compiled, inlined

_Array = TypeVar("_Array")
Flat = Annotated[_Array, 1]
Stacked = Annotated[_Array, 3]
Lanes = Any  # A vector exists only in compiled code, where it takes & | ^ ~ << and >>.

__all__ = [
    "LANES",
    "Flat",
    "Lanes",
    "RuleFunction",
    "Stacked",
    "add_to",
    "call",
    "compiled",
    "count_ones",
    "gate",
    "inlined",
    "load",
    "look_at",
    "raise_to",
    "store",
]
