"""Answering by typing. A number has keys on the screen too."""

from abc import ABC, abstractmethod
from functools import partial

from lifeedu.school.classroom.polls.tally import Bin, bins_for, set_apart
from lifeedu.school.tasks.base import AnyAnswer
from lifeedu.school.tasks.questions import Number, NumberAnswer
from lifeedu.school.writing import prose
from lifeedu.screens.learn.views.bars import Bar, histogram_block
from lifeedu.screens.learn.views.base import AnyTask, PanelBlock, TaskView
from lifeedu.screens.learn.views.outcome import own_guess, right_answer
from lifeedu.ui.area import GAP, Area, Space
from lifeedu.ui.events import Control, Key
from lifeedu.ui.field import Field
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import READING, ROW, Style
from lifeedu.ui.widgets import button

_LONGEST_TRY = 10**4  # Generations that a pupil's number may ask for.
_COMMAS_FROM = 10**4  # A smaller number may be a year.
_DIGITS = "1234567890"
_KEY_GAP = 3
_ONE_ROW_FROM = 900  # The width at which the digits stand beside the field.


class TypingView(TaskView[AnyTask, AnyAnswer], ABC):
    """A view whose answer is typed in one field."""

    takes_focus = False
    field_style = READING

    @abstractmethod
    def read(self, text: str) -> AnyAnswer:
        """Turn the field's text into an answer."""

    @abstractmethod
    def written(self, answer: AnyAnswer) -> str:
        """Turn an answer into text for the field."""

    def prepare(self) -> None:
        takes_focus = self.takes_focus and not self.shell.projector.on  # It would swallow a clicker's keys.
        self.field = Field(
            "Answer",
            self.written(self.answer),
            lambda text: self.check(),
            hint="Your answer",
            style=self.field_style,
            takes_focus=takes_focus,
        )

    @property
    def on_screen(self) -> AnyAnswer:
        return self.read(self.field.text) if self.attempt.takes_answers else self.answer

    def gather(self) -> None:
        self.attempt.change(self.read(self.field.text))

    def guess(self) -> str:
        return self.written(self.attempt.own_answer if self.attempt.has_missed else self.answer)

    def block(self, ui: Ui, style: Style, width: float) -> PanelBlock | None:
        attempt = self.attempt
        if attempt.takes_answers:
            return self.entry(ui, width)
        if not attempt.revealed:
            return (
                None if attempt.was_shown or not self.guess() else own_guess(ui, self.guess(), style, width)
            )
        was_right = attempt.feedback is not None and attempt.feedback.right
        answer = self.answer if was_right or not attempt.task else attempt.task.solution(self.world)
        return right_answer(ui, self.written(answer), style, width)

    def entry(self, ui: Ui, width: float) -> PanelBlock:
        return PanelBlock(ROW, partial(self.draw_field, ui))

    def draw_field(self, ui: Ui, area: Area) -> None:
        feedback = self.attempt.feedback
        is_refused = feedback is not None and not feedback.right and self.read(self.field.text) == self.answer
        self.field.draw(ui, area, wrong=is_refused)


class NumberView(TypingView[Number, NumberAnswer]):
    def prepare(self) -> None:
        super().prepare()
        self._checked = self.field.text  # The next digit starts a new number in place of this one.

    def read(self, text: str) -> NumberAnswer:
        return self.task.typed(text)

    def written(self, answer: NumberAnswer) -> str:
        if answer.number is None:
            return ""
        return f"{answer.number:,}" if answer.number >= _COMMAS_FROM else str(answer.number)

    def gather(self) -> None:
        super().gather()
        self._checked = self.field.text
        self.field.select(0, len(self.field.text))

    def class_answers(self) -> list[str]:
        numbers = (answer.number for answer in (self.tally.answers if self.tally else ()))
        return [f"{number:,}" for number in numbers]

    def block(self, ui: Ui, style: Style, width: float) -> PanelBlock | None:
        """Measure a class's histogram, if there is one. It takes the place of the field, or of the answer."""
        bars = self._histogram()
        return histogram_block(ui, bars, style, width) if bars else super().block(ui, style, width)

    def _histogram(self) -> list[Bar]:
        """Give the class's bars. Once the answer is out, it has a bar of its own, even if nobody gave it."""
        if not (self.tally and self.tally.answers):
            return []
        now, before = ([each.number for each in answers or ()] for answers in self.tally)
        bins = bins_for(now + before)
        right = None
        if self.attempt.revealed:
            right = Bin(self.task.answer - self.task.give_or_take, self.task.answer + self.task.give_or_take)
            bins = set_apart(right, bins)
        has_earlier = self.tally.earlier is not None
        bars = (
            Bar(bin.name, bin.count_in(now), bin.count_in(before) if has_earlier else None, bin == right)
            for bin in bins
        )
        return [bar for bar in bars if bar.pupils or bar.earlier or bar.is_right or right is None]

    def run_length(self, usual: int) -> int:
        if self.task.runs:
            return min(self.answer.number or 0, max(usual, _LONGEST_TRY))
        return usual

    def entry(self, ui: Ui, width: float) -> PanelBlock:
        is_one_row = width >= _ONE_ROW_FROM
        rows = (
            2 if ui.is_handheld and not is_one_row else 1
        )  # Of digits. Ten across are too fine for a finger.
        pad_height = rows * (ROW + _KEY_GAP) - _KEY_GAP

        def draw(area: Area) -> None:
            space = Space(area)
            keys = space.right(len(_DIGITS) * ROW) if is_one_row else space.bottom(pad_height)
            rub_out = space.right(ROW)
            on_text, on_key = partial(self._type_in, ui), partial(self._take_letter, ui)
            ui.add(Control("digits", keys, focusable=False, on_stray_text=on_text, on_stray_key=on_key))
            self.draw_field(ui, space.rest)
            button(ui, rub_out, "", self._rub_out, icon="rub-out", id="rub-out", tip="Rub out a digit")
            lines = keys.rows(rows, _KEY_GAP)
            places = (place for line in lines for place in line.columns(len(_DIGITS) // rows, _KEY_GAP))
            for digit, place in zip(_DIGITS, places, strict=True):
                button(ui, place, digit, partial(self._add, digit), id=f"digit/{digit}")

        return PanelBlock(ROW if is_one_row else ROW + GAP + pad_height, draw)

    def _add(self, digit: str) -> None:
        self.field.set(digit if self.field.text == self._checked else self.field.text + digit)
        self._checked = ""

    def _rub_out(self) -> None:
        self.field.set(self.field.text[:-1])

    def _take_letter(self, ui: Ui, key: Key) -> bool:
        """Send a letter to the field if it starts a number like “five”. On a projector it is a shortcut."""
        if self.shell.projector.on or not prose.starts_a_number(key.chord):
            return False
        ui.move_focus(self.field.id)
        return True

    def _type_in(self, ui: Ui, text: str) -> None:
        if text.isascii() and text.isdigit():
            self._add(text)
            ui.move_focus(self.field.id)
            self.field.select(len(self.field.text), len(self.field.text))
