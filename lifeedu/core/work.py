"""Long work as a generator, so that a window can stay live, show progress, and cancel it."""

from collections.abc import Callable, Generator
from typing import TypeVar

Result = TypeVar("Result")

# It yields the share that is done, or None if that cannot be known, and returns its result.
Work = Generator[float | None, None, Result]


def finish(work: Work[Result], progress: Callable[[float | None], object] = lambda share: None) -> Result:
    """Run some work to its end and return its result. `progress` is given each share that it yields."""
    while True:
        try:
            progress(next(work))
        except StopIteration as done:
            result: Result = done.value
            return result
