"""Numba's decorator, set up once for all the kernels."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Turn a function into machine code, which is kept on disk and lets other threads run."""
    try:
        return cast(Function, njit(function, cache=True, nogil=True, error_model="numpy"))
    except RuntimeError:  # Numba found no folder that it may write to.
        return cast(Function, njit(function, nogil=True, error_model="numpy"))


def inlined(function: Function) -> Function:
    """A helper whose machine code becomes part of each kernel that calls it."""
    return cast(Function, njit(function, forceinline=True, no_cpython_wrapper=True, error_model="numpy"))
