"""How fast a pupil's engine is, in cell updates a second. Its cells are checked afterwards."""

from lifeedu.core.rule import Rule
from lifeedu.core.work import Work
from lifeedu.labs.coding.boards import Rows, as_grid, as_rows, bordered, random_rows
from lifeedu.labs.coding.error import CodeError
from lifeedu.labs.coding.report import OTHER, Report
from lifeedu.labs.coding.runner import Runner

_SIDES = 64, 256, 1024
_SECONDS = 0.08  # On each board.
_MOST_GENERATIONS = 24
_LONGEST_GENERATION = 0.15  # Seconds. A board that would take longer is not tried.
_CLOCK_TICK = 1e-7


def measure(runner: Runner, rule: Rule) -> Work[float | Report]:
    """Time the code on boards of growing size, and return its best rate.

    Return a report instead if it gets a board wrong, or fails on the first.
    """
    best = 0.0
    for side in _SIDES:
        if best and side**2 / best > _LONGEST_GENERATION:
            break
        try:
            seconds = yield from _generation_time(runner, random_rows(side, side), rule)
        except CodeError as error:
            late = CodeError(error.line, f"It failed only on a large board. {error.message}")
            return best or Report(str(late), error=late)
        if not seconds:
            words = f"Small boards are right, but a run on {side}×{side} cells goes wrong."
            return Report(words, OTHER)
        best = max(best, side**2 / seconds)
    return best


def _generation_time(runner: Runner, start: Rows, rule: Rule) -> Work[float]:
    """Time one generation, in seconds. Return 0 if the code's cells are wrong.

    The code is first given back its own arrays. Only lists were promised, so if that fails it gets lists.
    """
    for keeps_arrays in (True, False):
        try:
            generations, seconds, got = yield from runner.ask(
                "race", start, _SECONDS, _MOST_GENERATIONS, keeps_arrays
            )
        except CodeError:
            if keeps_arrays and runner.is_alive:
                continue
            raise
        expected = as_grid(start)
        for _ in range(generations):
            expected = rule.next_states(bordered(expected))
            yield None
        if as_rows(expected) == got:
            return max(float(seconds), _CLOCK_TICK)
    return 0
