"""All that the presenter's window says, at one moment. While it stays the same, nothing is drawn."""

from dataclasses import dataclass

from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.lesson.turn import Turn


@dataclass(frozen=True)
class Cues:
    """What the presenter is told about the lesson. Two equal sets of cues draw the same window."""

    lesson: Lesson
    index: int
    step: Step  # As the class sees it, which may be a fresh board.
    notes: str  # The notes of the lesson's own step, even on a fresh board.
    hands: tuple[str, ...]
    next_press: str
    coming_up: str
    clock: str
    minutes_gone: int
    is_blank: bool


def next_press(shell: Shell, turn: Turn, is_last_step: bool) -> str:
    """Say what the clicker's forward button will do."""
    if shell.projector.blank:
        return "Brings the screen back"
    if shell.dialog:
        return "Goes to the dialog on the class’s screen"
    if shell.showing is Place.LEARN:
        return "Starts the lesson that is lit on the map"
    if shell.showing is Place.CLASS:
        return "Goes on with what is on the class’s screen"
    if shell.showing is not Place.LESSON:
        return "Nothing: the class is on another screen"
    if turn.attempt.is_held and shell.room and shell.room.members:
        if turn.view.tally is None:
            return "Stops the answers, and shows them with no names"
        return f"{_next_beat(turn)}. Previous asks again"
    return _next_beat(turn) or ("Finishes the lesson" if is_last_step else "Goes to the next step")


def _next_beat(turn: Turn) -> str:
    """Say what the next press does within the step, if anything. This must agree with `Turn.present`."""
    if turn.has_own_answer_waiting:
        return "Checks the class’s own answer"
    if turn.has_a_score:
        return ""
    if turn.stage.problem_to_show:
        return "Runs the code as it is"
    if turn.can_watch:
        return "Gives the board the whole screen"
    if turn.can_show:
        ending = "the answer" if turn.attempt.task else "the rest"
        return f"Runs the board, then shows {ending}" if turn.stage.run_label else f"Shows {ending}"
    if turn.can_run:
        return "Runs the board"
    if turn.is_playing_out:
        return "Hurries the run, if it can be hurried"
    return "Hurries the run, or else goes on" if turn.stage.running else ""
