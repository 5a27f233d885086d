"""The text beside the board: the step, the ways to answer it, and the reply."""

from collections.abc import Callable
from functools import partial

from lifeedu.course import prose
from lifeedu.course.logic_tasks import Expression
from lifeedu.course.tasks import Answer, Choose, Number
from lifeedu.screens.learn.text import prose_height, write_prose
from lifeedu.screens.learn.turn import Turn
from lifeedu.ui.area import Area, Space
from lifeedu.ui.field import Field
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import READING, TITLE, Colour, Style
from lifeedu.ui.widgets import button

Block = tuple[float, Callable[[Area], object]]  # A height, and what fills it.

_GAP = 16


class Panel:
    def __init__(self, turn: Turn) -> None:
        self._turn, self._attempt = turn, turn.attempt
        self._field = Field(
            "Answer", self._attempt.answer.text, turn.answer, hint="Your answer", style=READING
        )
        self._scroller = Scroller("Text")
        self._scrolled_for = ""
        self._is_poll = isinstance(turn.attempt.task, Choose) and turn.attempt.task.poll
        self.fits = True

    def check(self) -> None:
        if isinstance(self._attempt.task, Number | Expression):
            self._attempt.change(Answer(text=self._field.text))
        self._turn.check()

    def draw(self, ui: Ui, area: Area, zoom: float) -> None:
        """Enlarged text gives way, down to its usual size, before the panel has to scroll."""
        sizes = [
            size
            for size in range(round(READING.size) + 2, 24, -1)
            if size * max(zoom, 1) >= READING.size - 0.5
        ]
        # Once it is answered, the question may make room for the explanation.
        for asks, size in ((asks, size) for asks in (True, not self._attempt.revealed) for size in sizes):
            blocks = self._blocks(ui, Style(size), area.width, asks)
            self.fits = sum(height + _GAP for height, _ in blocks) - _GAP <= area.height
            if self.fits:
                break
        with self._scroller.column(ui, area) as column:
            for height, fill in blocks:
                fill(column.top(height, _GAP if fill is not blocks[-1][1] else 8))
        if (reply := self._reply(ui)[0]) != self._scrolled_for:
            self._scrolled_for, self._scroller.offset, ui.stale = reply, 10**6 * bool(reply), True

    def _blocks(self, ui: Ui, style: Style, width: float, asks: bool) -> list[Block]:
        attempt, step = self._attempt, self._attempt.step
        title = Style(style.size + TITLE.size - READING.size, "bold")

        def heading(area: Area) -> None:
            ui.canvas.paragraph(step.title, area, title, ui.theme.text)

        blocks: list[Block] = [
            (ui.canvas.height_of(step.title, title, width) - 8, lambda area: heading(area.inset(0, -4)))
        ]
        if asks:
            height = prose_height(ui, step.text, style, width)
            blocks.append((height, lambda area: write_prose(ui, Space(area), step.text, style)))
        if isinstance(attempt.task, Choose) and not (
            self._is_poll and attempt.revealed and not attempt.feedback
        ):
            blocks.append(self._options(ui, attempt.task, Style(style.size - 4), width))
        elif isinstance(attempt.task, Number | Expression):
            blocks.append((64, partial(self._number, ui, style)))
        words, colour = self._reply(ui)
        if words:
            blocks.append(
                (prose_height(ui, words, style, width - 24), partial(self._aside, ui, words, style, colour))
            )
        return blocks

    def _reply(self, ui: Ui) -> tuple[str, Colour]:
        attempt, feedback = self._attempt, self._attempt.feedback
        if attempt.revealed:
            reply, is_right = feedback.words if feedback else "", feedback is not None and not self._is_poll
            words = f"{'**Yes!** ' * is_right}{reply} {attempt.step.explanation}".strip()
            return words, ui.theme.good if is_right else ui.theme.accent
        if feedback:
            return feedback.words, ui.theme.bad
        return f"**Hint:** {attempt.hint}" * bool(attempt.hint), ui.theme.second

    def _aside(self, ui: Ui, words: str, style: Style, colour: Colour, area: Area) -> None:
        space = Space(area)
        ui.canvas.box(space.left(8, gap=16), colour, 4)
        write_prose(ui, space, words, style)

    def _number(self, ui: Ui, style: Style, area: Area) -> None:
        attempt = self._attempt
        if attempt.revealed:
            self._outcome(ui, area, attempt.answer.text, style)
        else:
            self._field.draw(
                ui, area, wrong=attempt.feedback is not None and attempt.answer.text == self._field.text
            )

    def _outcome(self, ui: Ui, area: Area, text: str, style: Style) -> None:
        colour = ui.theme.accent if self._is_poll else ui.theme.good
        ui.canvas.outline(area, colour, 3)
        row = Space(area.inset(16, 0), gap=12)
        ui.canvas.icon("right" if self._is_poll else "tick", row.left(32), colour, 32)
        words = row.rest.middle(height=ui.canvas.height_of(text, style, row.rest.width))
        ui.canvas.paragraph(text, words, style, colour)

    def _options(self, ui: Ui, task: Choose, style: Style, width: float) -> Block:
        attempt, texts = self._attempt, [prose.plain(option.text) for option in task.options]
        if attempt.revealed:
            height = ui.canvas.height_of(attempt.answer.text, style, width - 76) + 18
            return height, lambda area: self._outcome(ui, area, attempt.answer.text, style)
        widest = max(ui.canvas.width_of(text[:200], style) for text in texts) + 40
        across = next((n for n in (len(texts), 2) if widest * n < width and len(texts) % n == 0), 1)
        inner = (width - 8 * (across - 1)) / across - 24
        height, rows = (
            max(ui.canvas.height_of(text, style, inner) for text in texts) + 18,
            len(texts) // across,
        )

        def fill(area: Area) -> None:
            places = (place for row in area.rows(rows) for place in row.columns(across))
            for number, (text, place) in enumerate(zip(texts, places, strict=True), 1):
                button(ui, place, "", partial(self._turn.answer, text), id=f"Option {number}")
                is_refused = attempt.feedback is not None and attempt.answer.text == text
                if is_refused:
                    ui.canvas.outline(place, ui.theme.bad, 3)
                words = place.middle(inner, ui.canvas.height_of(text, style, inner))
                ui.canvas.paragraph(
                    text, words, style, ui.theme.bad if is_refused else ui.theme.text, "centre"
                )

        return rows * (height + 8) - 8, fill
