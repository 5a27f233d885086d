"""Long work as a generator, so that a window can stay live, show progress, and cancel it."""

from collections.abc import Callable, Generator
from concurrent.futures import Future, wait
from threading import Thread
from typing import TypeVar

Result = TypeVar("Result")

# It yields the share that is done, or None if that cannot be known, and returns its result.
Work = Generator[float | None, None, Result]


def finish(work: Work[Result], progress: Callable[[float | None], object] = lambda share: None) -> Result:
    while True:
        try:
            progress(next(work))
        except StopIteration as done:
            result: Result = done.value
            return result


def in_background(task: Callable[[], Result]) -> "Future[Result]":
    """Unlike an executor's, this thread does not keep the program from ending."""
    future: Future[Result] = Future()

    def work() -> None:
        try:
            future.set_result(task())
        except Exception as error:
            future.set_exception(error)

    Thread(target=work, daemon=True).start()
    return future


def in_thread(task: Callable[[], Result]) -> Work[Result]:
    """For work that cannot pause by itself. Cancelling it only discards the result."""
    future = in_background(task)
    while wait([future], timeout=0.01).not_done:
        yield None
    return future.result()
