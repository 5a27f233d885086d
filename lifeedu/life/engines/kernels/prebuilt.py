"""The kernels in a browser, where they come ready-made, in one library that is built with the site.

Each kernel takes the address of a row of 64-bit *slots*. It reads its arguments from them, and leaves its
result at their start.
"""

import ctypes
import json
import struct
from collections.abc import Callable, Iterable
from functools import cache, wraps
from itertools import count
from pathlib import Path
from tempfile import gettempdir
from typing import Any, NoReturn, TypeVar, cast

import numpy as np

from lifeedu.life.engines.gates import wasm
from lifeedu.life.engines.gates.listing import Listing

Function = TypeVar("Function", bound=Callable[..., Any])

LANES = wasm.LANES
LIBRARY = Path(__file__).with_name("kernels.so")
CONTENTS = LIBRARY.with_suffix(".json")  # For each kernel: the types of its arrays, and its result's format.
MOST_SLOTS = 64

_slots = ctypes.create_string_buffer(8 * MOST_SLOTS)
_file_numbers = count()


def symbol_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__.rpartition('.')[2]}_{function.__name__}"


def compiled(function: Function) -> Function:
    """Put a call to a function's machine code in its place."""

    @wraps(function)
    def kernel(*arguments: object) -> object:
        machine_code, array_types, result = _entry(symbol_of(function))
        numbers: list[int] = []
        if (found := _spread(arguments, numbers)) != array_types:
            raise TypeError(f"{function.__name__} was compiled for {array_types}, and not {found}")
        struct.pack_into(f"{len(numbers)}q", _slots, 0, *numbers)
        if machine_code(_slots):
            raise RuntimeError(f"{function.__name__} has failed")
        results = struct.unpack_from(result, _slots)
        return results if len(results) > 1 else next(iter(results), None)

    return cast(Function, kernel)


@cache
def _library() -> tuple[ctypes.CDLL, dict[str, Any]]:
    return ctypes.CDLL(str(LIBRARY)), json.loads(CONTENTS.read_bytes())


@cache
def _entry(symbol: str) -> tuple[Callable[..., int], list[str], str]:
    library, contents = _library()
    array_types, result = contents[symbol]
    return library[symbol], array_types, result


def _spread(arguments: Iterable[Any], numbers: list[int]) -> list[str]:
    """Add the arguments to a list of numbers, as Numba spreads them out. Return the types of the arrays."""
    types = []
    for each in arguments:
        if isinstance(each, np.ndarray):
            numbers += 0, 0, each.size, each.itemsize, each.ctypes.data, *each.shape, *each.strides
            types.append(f"{each.dtype.str} {each.ndim}{'C' if each.flags.c_contiguous else 'A'}")
        elif isinstance(each, tuple):
            types += _spread(each, numbers)
        else:
            numbers.append(each)
    return types


class WasmFunction:
    """A listing as WebAssembly, which a kernel can `call` at its `address`. A browser never unloads it."""

    def __init__(self, listing: Listing) -> None:
        self.address = _address_of(wasm.in_wasm(listing))


@cache
def _address_of(library: bytes) -> int:
    path = Path(gettempdir()) / f"rule-{next(_file_numbers)}.so"
    path.write_bytes(library)
    kernel = ctypes.CDLL(str(path)).kernel
    path.unlink()
    return ctypes.cast(kernel, ctypes.c_void_p).value or 0


def _only_in_a_kernel(*_: object) -> NoReturn:
    raise RuntimeError("this exists only in compiled code")


def inlined(function: Function) -> Function:
    return function


gate = inlined
load = store = count_ones = add_to = raise_to = look_at = call = _only_in_a_kernel
