"""Answering by putting gliders on a tape."""

from lifeedu.labs.circuits.tape import BITS, tape
from lifeedu.life.simulation.editing import Cell
from lifeedu.school.tasks.tape import TapeAnswer, Write
from lifeedu.screens.learn.live.live_board import LiveBoard
from lifeedu.screens.learn.live.marks import BoardMarks
from lifeedu.screens.learn.views.base import TaskView
from lifeedu.screens.learn.views.making import try_again_button
from lifeedu.ui.area import Where
from lifeedu.ui.display.tools import Picker, Tool
from lifeedu.ui.frame import Ui


class WriteView(TaskView[Write, TapeAnswer]):
    def tool(self, live: LiveBoard) -> Tool:
        return Picker(self._flip)

    def overlay(self, ui: Ui, marks: BoardMarks, live: LiveBoard) -> None:
        if self.attempt.is_open and not (live.is_at_start or self.attempt.is_waiting):
            for slot in range(BITS):
                marks.outline(tape().slot(slot), ui.theme.accent, 2)

    def draw_button(self, ui: Ui, where: Where, live: LiveBoard) -> None:
        if not live.is_at_start:
            try_again_button(ui, where, self.attempt, live)

    def _flip(self, clicked: Cell) -> None:
        cell = self.world.own_cell(clicked)
        bits = list(self.answer.bits)
        for slot in range(BITS):
            if tape().slot(slot).grown(1).has(*cell):
                bits[slot] = "0" if bits[slot] == "1" else "1"
                self.attempt.change(TapeAnswer(bits="".join(bits)))
                return
        self.shell.say("Click inside one of the outlined slots.")
