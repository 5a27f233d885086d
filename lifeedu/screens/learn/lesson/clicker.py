"""What a clicker's two buttons do in a lesson."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.panels.stage import Moment

if TYPE_CHECKING:
    from lifeedu.screens.learn.lesson.player import LessonPlayer


class Clicker:
    """A clicker does whatever comes next, or undoes it, so that two buttons can present a whole lesson.

    `presenting/cues.py` says in words what `forward` will do, and must agree with it.
    """

    def __init__(self, shell: Shell, player: LessonPlayer) -> None:
        self._shell = shell
        self._player = player

    def forward(self) -> None:
        """Scroll the text, show a class's bars, run the board, show the answer, or go on."""
        player, turn = self._player, self._player.turn
        player.hand_count.stop()
        has_words = not (player.is_board_only or turn.is_playing_out or turn.moment is Moment.RUNNING)
        if (has_words and player.panel.scroll_on()) or player.steering.forward():
            return
        if turn.has_own_answer_waiting:  # What the class has made comes before our own.
            turn.view.press_check()
        elif turn.has_a_score:
            player.go_on(afresh=True)
        elif show_the_problem := turn.stage.problem_to_show:
            show_the_problem()
        elif turn.can_show and not turn.can_watch:
            player.ask_to_show("Page Down")
        elif not turn.present():
            player.go_on(afresh=True)

    def backward(self) -> None:
        """Hide the answer again, or ask a class again, or go to the step before, or out of the lesson.

        What the class has made stays on the board.
        """
        player = self._player
        if player.steering.backward():
            return
        if player.turn.has_begun:
            before = player.turn.attempt
            player.go_to(player.index, afresh=True)
            if before.task and before.task.HAS_MANY_SOLUTIONS and before.step is player.turn.attempt.step:
                player.turn.attempt.change(before.own_answer if before.was_shown else before.answer)
        elif player.index:
            player.go_to(player.index - 1, afresh=True)
        else:
            self._shell.go(Place.CLASS if self._shell.room else Place.LEARN)
