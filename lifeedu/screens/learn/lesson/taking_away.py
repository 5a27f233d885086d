"""Taking what a step shows somewhere else: to Explore, or into a hand-in, a link or a lesson."""

from lifeedu.school.authoring.drafting import Shown, TypedWork
from lifeedu.school.progress.attempt import Attempt
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.lesson.turn import Turn
from lifeedu.screens.panels.stage import OpenInExplore


def work_in(turn: Turn) -> Shown:
    """Give the circuit, the program or the board that a turn shows."""
    world = turn.attempt.world
    typed = {"circuit": world.circuit, "program": world.program, world.language: world.code}
    if field := next((name for name, text in typed.items() if text), ""):
        return TypedWork(field, getattr(turn.attempt.answer, "text", "") or typed[field])
    return turn.stage.arrangement()


def take_to_explore(shell: Shell, turn: Turn, open_in_explore: OpenInExplore) -> None:
    """Open a turn's board in Explore, or say why it cannot go there."""
    if turn.attempt.is_held:
        shell.say("Wait for the answer. Then you can take this board to Explore.")
    elif _holds_a_secret(turn.attempt) and not shell.projector.on:
        shell.say("Answer first. Then you can take this board to Explore.")
    elif arrangement := turn.stage.arrangement():
        open_in_explore(arrangement, False)
    else:
        shell.say("This step has no board to open.")


def _holds_a_secret(attempt: Attempt) -> bool:
    """Say whether Explore must wait, because its colours and findings would give the answer away.

    They are no help with an open-ended task, so that may go to Explore at any time.
    """
    task = attempt.task
    return task is not None and task.HAS_SOLUTION and not (task.HAS_MANY_SOLUTIONS or attempt.revealed)
