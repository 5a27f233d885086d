"""Answering on the cells: picking them, colouring them, or painting them on a second board."""

from collections import Counter
from dataclasses import replace

from lifeedu.core.box import Box
from lifeedu.core.fate import Fate
from lifeedu.life.pictures.sprites import sprite
from lifeedu.life.simulation.editing import Cell
from lifeedu.school.tasks.base import CellsAnswer
from lifeedu.school.tasks.picking import Click, Colour, ColoursAnswer, Paint
from lifeedu.screens.learn.live.live_board import LiveBoard
from lifeedu.screens.learn.live.marks import BoardMarks
from lifeedu.screens.learn.live.second_board import SecondBoard
from lifeedu.screens.learn.views.base import AnyView, TaskView
from lifeedu.screens.learn.views.heat import draw_colour_shares, draw_heat, shares_of
from lifeedu.screens.learn.views.sheet import answer_pencil
from lifeedu.ui.area import Area
from lifeedu.ui.display.tools import Picker, Tool
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import Style

_NEXT_COLOUR = {
    Fate.LONELY: Fate.SURVIVES_EVEN,
    Fate.SURVIVES_EVEN: Fate.SURVIVES_ODD,
    Fate.SURVIVES_ODD: Fate.CROWDED,
}
_COLOUR_MEANS = {
    Fate.LONELY: "lonely",
    Fate.SURVIVES_EVEN: "surviving with 2",
    Fate.SURVIVES_ODD: "surviving with 3",
    Fate.CROWDED: "crowded",
}
_UNCOLOURED = (112, 116, 138)
_WHITE = (255, 255, 255)


def _draw_class_cells(ui: Ui, marks: BoardMarks, view: AnyView, is_aside: bool = False) -> None:
    """Draw the heat map of a class's answers, with the right cells once the answer is out."""
    if tally := view.tally:
        now, before = (shares_of([answer.cells for answer in answers or ()]) for answers in tally)
        draw_heat(ui, marks, now, before, view.answer.cells if view.attempt.revealed else (), is_aside)


class ClickView(TaskView[Click, CellsAnswer]):
    def prepare(self) -> None:
        self._pencil = answer_pencil(self.attempt, self.world.box)

    def tool(self, live: LiveBoard) -> Tool:
        return self._pencil

    def overlay(self, ui: Ui, marks: BoardMarks, live: LiveBoard) -> None:
        feedback = self.attempt.feedback
        if self.tally and self.tally.answers:
            return
        if live.is_at_start:
            for cell in sorted(self.answer.cells):
                marks.remark("picked", Box(*cell, 1, 1))
                area = marks.cell(cell)
                is_wrong = feedback is not None and cell == feedback.explained
                ui.canvas.dot(area.centre, area.width * 0.3, ui.theme.bad if is_wrong else ui.theme.second)
                if self.attempt.revealed:  # Until then, a tick would look like a verdict.
                    ui.canvas.icon("tick", area, ui.theme.panel, area.width * 0.4)
        else:  # The cells that were picked can still be found while the board runs.
            for cell in self.answer.cells:
                marks.outline(Box(*cell, 1, 1), ui.theme.second, 3)
        marks.feedback(feedback)

    def draw_tally(self, ui: Ui, marks: BoardMarks) -> None:
        if self.tally and self.tally.answers:
            _draw_class_cells(ui, marks, self, is_aside=not self.attempt.is_open)


class ColourView(TaskView[Colour, ColoursAnswer]):
    def prepare(self) -> None:
        self._picker = Picker(self._recolour)

    def tool(self, live: LiveBoard) -> Tool:
        return self._picker

    def overlay(self, ui: Ui, marks: BoardMarks, live: LiveBoard) -> None:
        if self.attempt.is_open:
            self._draw_own_colours(ui, marks, live)
        if self.tally and self.tally.answers and live.is_at_start:
            self._draw_class_colours(ui, marks, live, [answers for answers in self.tally if answers])

    def _draw_class_colours(
        self, ui: Ui, marks: BoardMarks, live: LiveBoard, polls: list[tuple[ColoursAnswer, ...]]
    ) -> None:
        look = replace(live.look(ui), palette="fates")
        counts = [Counter(pair for answer in answers for pair in answer.colours) for answers in polls]
        for cell in self.world.alive:
            by_colour = [[(look.colour(fate), each[cell, fate]) for fate in _COLOUR_MEANS] for each in counts]
            draw_colour_shares(ui, marks.cell(cell), by_colour)

    def _draw_own_colours(self, ui: Ui, marks: BoardMarks, live: LiveBoard) -> None:
        canvas = ui.canvas
        given = dict(self.answer.colours)
        look = replace(live.look(ui), palette="fates")
        for cell in self.world.alive:
            area = marks.cell(cell)
            if cell in given:
                marks.remark(f"coloured {_COLOUR_MEANS[given[cell]]}", Box(*cell, 1, 1))
                dots = 3 if given[cell] is Fate.SURVIVES_ODD else 2
                side = max(1, round(area.width * canvas.scale))
                canvas.image(sprite(look, given[cell], side, dots), area)
            else:
                canvas.box(area.inset(area.width * 0.04), _UNCOLOURED, area.width * 0.13)
                if not self.tally:
                    canvas.text("?", area, Style(area.width * 0.5, "bold"), _WHITE, "centre")
        marks.feedback(self.attempt.feedback)

    def _recolour(self, clicked: Cell) -> None:
        cell = self.world.own_cell(clicked)
        given = dict(self.answer.colours)
        if cell in self.world.alive:
            given[cell] = _NEXT_COLOUR.get(given.get(cell, Fate.CROWDED), Fate.LONELY)
            self.attempt.change(ColoursAnswer(colours=frozenset(given.items())))


class PaintView(TaskView[Paint, CellsAnswer]):
    is_wide = True

    def prepare(self) -> None:
        self._pencil = answer_pencil(self.attempt, self.world.box)
        self.second: SecondBoard | None = None

    def draw_beside(self, ui: Ui, area: Area, live: LiveBoard) -> Area:
        attempt = self.attempt
        has_heat = bool(self.tally and self.tally.answers)
        if attempt.was_shown and attempt.is_waiting and not has_heat:  # It would be empty.
            return area
        second = self.second = self.second or SecondBoard(self.shell, live)
        first_title = "The real next generation" if live.board.generation == 1 else "Now"
        is_a_class = attempt.is_closed and not attempt.vote
        second_title = "The class’s answers" if has_heat else "Next" if is_a_class else "Your next generation"
        now, following = second.halves(ui, area, (first_title, second_title))
        own = attempt.own_answer if attempt.has_missed else self.answer
        second.hold(frozenset() if has_heat else own.cells)
        look = replace(self.shell.look, palette="plain", grid=True)
        tool = self._pencil if attempt.takes_answers else None
        with second.showing(ui, following, look, tool) as marks:
            marks.feedback(attempt.feedback)
            if has_heat:
                _draw_class_cells(ui, marks, self)
        return now

    def overlay(self, ui: Ui, marks: BoardMarks, live: LiveBoard) -> None:
        feedback = self.attempt.feedback
        if feedback and feedback.explained:
            marks.circle(feedback.explained)
        if self.attempt.is_open and self.second and (pointed := self.second.view.pointed):
            live.view.outline(ui, Box(*pointed, 1, 1), width=5)  # The cell to paint, where it can be counted.

    def close(self) -> None:
        if self.second:
            self.second.close()
