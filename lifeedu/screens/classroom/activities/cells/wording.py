"""What the game says about the class's board and its speed. None of it is about any one pupil."""

from lifeedu.core.words import counted
from lifeedu.school.classroom.activities.cells.game import BoardPair, CellGame, CellPhase, Chip, MachineSpeed
from lifeedu.ui.plot import in_words

RULE = "A live cell survives with **2 or 3** live neighbours.", "A dead cell is born with exactly **3**."
_UNITS = ("year", 31_557_600), ("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1)
_MANY = 1000


def about_the_boards(game: CellGame, film: list[BoardPair], is_over: bool) -> tuple[str, str]:
    """Give a headline, and a line to go under it. `is_over` is true once the whole film has been seen."""
    if game.phase is CellPhase.CHANGED:
        return _about_the_round(game, film[0])
    last = film[-1]
    if game.phase is CellPhase.WHAT_IF:
        spread = f"From 1 slip to {counted(last.damage, 'wrong cell')}"
        return (
            spread if is_over else "What could one slip do?",
            "The app got just one cell wrong, on purpose.",
        )
    if not game.answered:
        return "The app did every cell", "Nobody answered, so the two boards are the same."
    if not game.slips:
        return "Not one slip!", f"You worked out {counted(game.answered)}, and made a perfect computer."
    if not is_over:
        return (
            "Now the app runs both boards",
            "It makes no more slips. Watch the pink: it can cross the joined edges.",
        )
    slips = counted(game.slips, "slip")
    if last.damage:
        return (
            f"From {slips} to {counted(last.damage, 'wrong cell')}",
            "Each cell trusts its neighbours, so a slip spreads.",
        )
    return f"Lucky: the board got over {slips}", "The damage died out. It does not always."


def _about_the_round(game: CellGame, pair: BoardPair) -> tuple[str, str]:
    answered, slips = len(game.round.answered), len(game.round.slips)
    if not answered:
        return "All the cells changed at once", "Nobody answered, so the app stood in for everyone."
    work = f"You worked out {counted(answered)}, and the app did the rest."
    if slips:
        return f"All changed at once, with {counted(slips, 'slip')}", f"{work} Pink shows what is wrong."
    if pair.damage:
        return (
            "No new slips, but the pink lives on",
            "You followed the rules, but some neighbours were wrong.",
        )
    return "All changed at once, with no slips", work


def rate_in_words(cells_a_second: float) -> str:
    """Write a speed as it would be said.

    >>> [rate_in_words(rate) for rate in (0.0431, 2.46, 312.2, 1.234e9)]
    ['0.043', '2.5', '312', '1.23 billion']
    """
    return f"{cells_a_second:.2g}" if cells_a_second < 10 else in_words(round(cells_a_second))


def effort(game: CellGame) -> str:
    if not game.answered:
        return "Nobody answered."
    return f"You worked out {counted(game.answered)} in {counted(max(round(game.seconds), 1), 'second')}."


def name_of(machine: MachineSpeed | None) -> str:
    if machine is None:
        return "The teacher’s computer"
    return f"The teacher’s {'GPU' if machine.chip is Chip.GPU else 'CPU'}"


def comparison(game: CellGame) -> str:
    """Say how long the class would take over one second of the computer's work."""
    if not (game.machine and game.cells_a_second):
        return ""
    seconds = game.machine.cells_a_second / game.cells_a_second
    unit, size = next(((unit, size) for unit, size in _UNITS if seconds >= 2 * size), _UNITS[-1])
    number = round(seconds / size)
    time = counted(number, unit) if number < _MANY else f"{in_words(number)} {unit}s"
    return f"One second of its work would take you {time}."
