"""Putting off an import until it is needed, since it is slow, or since not every machine can do it."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any


def on_first_use(path: str) -> Callable[..., Any]:
    """The function or class at a path such as "engines.cpu.engine:CpuEngine"."""

    def call(*arguments: Any, **options: Any) -> Any:
        return resolve_name(f"lifeedu.{path}")(*arguments, **options)

    return call
