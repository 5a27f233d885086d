"""Answering by choosing. Each choice has a bar for the votes and the hands that a class has given it."""

from functools import partial

from lifeedu.school.tasks.questions import ChoiceAnswer, Choose
from lifeedu.school.writing import prose
from lifeedu.screens.learn.views.bars import Bar, bars_block, figures_width, fill_bar
from lifeedu.screens.learn.views.base import PanelBlock, TaskView
from lifeedu.screens.learn.views.outcome import PADDING, own_guess, right_answer
from lifeedu.screens.learn.views.shapes import CLOSE_UP_SHARE, draw_shape, picture_side, widest_word
from lifeedu.ui.area import GAP, Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import SMALL, Colour, Style
from lifeedu.ui.widgets import button

_KEY_ROOM = 38  # On a projector, for the number of an option's key.
_MARGIN = 12
_CAPTION_LINES = 2  # The most that go under a shape. Longer words go beside it.


class ChooseView(TaskView[Choose, ChoiceAnswer]):
    has_check_button = False

    def block(self, ui: Ui, style: Style, width: float) -> PanelBlock | None:
        attempt = self.attempt
        if attempt.revealed and (bars := self._bars()):
            return bars_block(ui, list(bars.values()), style, width, self._is_mirrored)
        style = Style(style.size - 4)
        if not attempt.revealed:
            return self._options(ui, style, width)
        if not self.task.poll:
            right = self.task.by_id[self._right]
            return right_answer(ui, right.words, style, width, right.picture)
        chosen = self.task.by_id.get(self.answer.option)
        if attempt.was_shown or chosen is None:
            return None
        return own_guess(ui, chosen.words, style, width, chosen.picture)

    def guess(self) -> str:
        answer = self.attempt.own_answer if self.attempt.has_missed else self.answer
        option = self.task.by_id.get(answer.option)
        return option.words if option else ""

    def class_answers(self) -> list[str]:
        return [self.task.by_id[id].words for id in self._chosen_ids]

    @property
    def _chosen_ids(self) -> list[str]:
        return [
            *self.attempt.hands,
            *(answer.option for answer in (self.tally.answers if self.tally else ())),
        ]

    def _bars(self) -> dict[str, Bar]:
        """Give each option's bar by its id, or nothing if no class is being counted."""
        chosen, tally = self._chosen_ids, self.tally
        if not (chosen or self.counted_choice or (tally and not self.attempt.revealed)):
            return {}
        earlier = None
        if tally and tally.earlier is not None:
            earlier = [*self.earlier_hands, *(answer.option for answer in tally.earlier)]
        right = self._right if self.attempt.revealed and not self.task.poll else ""
        return {
            id: Bar(
                option.words, chosen.count(id), None if earlier is None else earlier.count(id), id == right
            )
            for id, option in self.task.choices.items()
        }

    @property
    def _right(self) -> str:
        return self.task.solution(self.world).option

    @property
    def _is_mirrored(self) -> bool:
        """Whether the options start from the right, as their question does."""
        return prose.runs_right_to_left(*prose.paragraphs(self.attempt.step.text))

    def _options(self, ui: Ui, style: Style, width: float) -> PanelBlock:
        ids = self.task.shown_order
        side = picture_side(style) if any(option.shape for option in self.task.options) else 0
        side *= 1 if self.shell.projector.on else CLOSE_UP_SHARE
        bars = self._bars()
        numbers: float = _KEY_ROOM if self._has_keys else 0
        numbers += figures_width(ui, list(bars.values()), style) if bars else 0
        across, height = self._in_rows(ui, style, width, side, numbers)
        cards = self._as_cards(ui, style, width, side, numbers) if side else None
        is_card = False
        if cards and cards[1] / cards[0] < height / across:  # They take less height in all.
            (across, height), is_card = cards, True
        rows = len(ids) // across
        way = -1 if self._is_mirrored else 1

        def draw(area: Area) -> None:
            places = (place for row in area.rows(rows) for place in row.columns(across)[::way])
            for id, place in zip(ids, places, strict=True):
                self._option(ui, place, id, style, side, is_card, bars)

        return PanelBlock(rows * (height + GAP) - GAP, draw)

    @property
    def _has_keys(self) -> bool:
        """Whether each option shows the key that counts a hand for it."""
        return self.shell.projector.on and self.tally is None and not self.counted_choice

    def _in_rows(self, ui: Ui, style: Style, width: float, side: float, numbers: float) -> tuple[int, float]:
        """Find how many buttons go across, and their height, with any shape beside its words."""
        texts = [option.words for option in self.task.options]
        around = 2 * _MARGIN + numbers + (side + GAP if side else 0)
        widest = max(ui.canvas.width_of(text[:200], style) for text in texts) + around + 2 * GAP
        # All in one row if they fit, or else in pairs, or else one under another.
        across = next((n for n in (len(texts), 2) if widest * n < width and len(texts) % n == 0), 1)
        inner = (width - GAP * (across - 1)) / across - around
        height = max(side, *(ui.canvas.height_of(text, style, inner) for text in texts))
        return across, ui.target(height + PADDING)

    def _as_cards(
        self, ui: Ui, style: Style, width: float, side: float, numbers: float
    ) -> tuple[int, float] | None:
        """Do the same with each shape above its words, or give None if the words do not fit so."""
        texts = [option.words for option in self.task.options]
        widest = widest_word(ui, " ".join(texts), style)
        for across in (len(texts), 3, 2):
            inner = (width - GAP * (across - 1)) / across - 2 * _MARGIN
            if len(texts) % across == 0 and inner >= max(widest, side + numbers):
                height = max(ui.canvas.height_of(text, style, inner) for text in texts)
                if height <= _CAPTION_LINES * style.line:
                    return across, side + height + PADDING
        return None

    def _option(
        self, ui: Ui, area: Area, id: str, style: Style, side: float, is_card: bool, bars: dict[str, Bar]
    ) -> None:
        canvas = ui.canvas
        option = self.task.by_id[id]
        words, shape = option.words, option.picture
        choose = partial(self._choose, id) if self.attempt.takes_answers else None
        button(ui, area, "", choose, id=f"option/{id}", name=words)
        standing = self._standing(ui, id)
        is_mirrored = self._is_mirrored
        if bars:
            fill_bar(ui, area, bars[id], list(bars.values()), is_mirrored)
        if standing:
            canvas.outline(area, standing, 3)
        inside = Space(area.inset(_MARGIN, PADDING / 2), gap=0)
        row = Space(inside.top(side), gap=0) if is_card else inside
        first, last = (row.right, row.left) if is_mirrored else (row.left, row.right)
        if self._has_keys and (key := self.task.hand_keys[id]) != words:
            cap = first(28, _KEY_ROOM - 28).middle(height=30)
            canvas.outline(cap, ui.theme.line, 2, 6)
            canvas.text(key, cap, SMALL, ui.theme.muted, "centre")
        if bars:
            place = last(figures_width(ui, list(bars.values()), style))
            canvas.text(
                bars[id].figures, place, style.bold, ui.theme.text, "left" if is_mirrored else "right"
            )
        if shape:
            draw_shape(ui, row.rest if is_card else first(side, GAP).middle(height=side), shape)
        middle = inside.rest.middle(height=canvas.height_of(words, style, inside.rest.width))
        canvas.paragraph(words, middle, style, ui.theme.text if bars else standing or ui.theme.text, "centre")

    def _standing(self, ui: Ui, id: str) -> Colour | None:
        attempt = self.attempt
        if id == self.counted_choice:
            return ui.theme.second
        if attempt.was_shown or self.answer.option != id:
            return None
        return ui.theme.bad if attempt.feedback and not attempt.is_prediction else ui.theme.accent

    def _choose(self, id: str) -> None:
        self.attempt.change(ChoiceAnswer(option=id))
        self.check()
