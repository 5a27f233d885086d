"""The text beside the board: the step, the ways to answer it, and the reply."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from lifeedu.school.writing import prose
from lifeedu.screens.frame.actions import action_button
from lifeedu.screens.frame.versions import OTHER_VERSION
from lifeedu.screens.learn.lesson.colour_blind import with_true_colours
from lifeedu.screens.learn.lesson.reply import Reply, reply_to
from lifeedu.screens.learn.views.base import AnyView, PanelBlock
from lifeedu.screens.panels.text import prose_height, write_prose
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import READING, TITLE, Colour, Style
from lifeedu.ui.widgets import button

_GAP = 16
# Sizes of text.
_LARGEST, _SMALLEST = 36, 25
_LARGEST_PROJECTED = 42
_BELOW_A_STAGE, _BRIEF, _WITH_BARS = 31, 34, 28

_ROOM_FOR_TWO = 900  # Columns.
_ANSWER_SHARE = 0.3  # Of the width, where an answer stands beside its reply.
_PHONE_GIVE = 1.3  # On a phone, text may be this many times smaller.
_BUTTON = 48
_BAR_ROOM = 24  # What the bar beside a reply takes from its width.


class Panel:
    """The text of one turn: its title, its question, the controls for the answer, and the reply.

    It uses the largest type that fits. If none fits, it scrolls, and brings each new reply into view.
    """

    def __init__(
        self,
        task_view: AnyView,
        try_fresh: Command,
        swap_versions: Command | None = None,
        is_explaining: Callable[[], bool] = lambda: False,  # While true, the closing words are held back.
    ) -> None:
        self._task_view = task_view
        self._attempt = task_view.attempt
        self._shell = task_view.shell
        self._try_fresh = try_fresh
        self._swap_versions = swap_versions
        self._is_explaining = is_explaining
        self._scroller = Scroller("Text")
        self._scrolled_for = ""
        self.fits = True

    def height_for(self, ui: Ui, width: float, is_brief: bool = False) -> float:
        """Give the height that the words would like, at a width."""
        usual = _WITH_BARS if self._task_view.class_answers() else _BRIEF if is_brief else _BELOW_A_STAGE
        style = Style(max(usual, self._smallest(ui)))
        has_title, asks = next(self._abridgements(ui, is_brief))
        return _height_of(self._blocks(ui, style, Area(0, 0, width, 0), has_title, asks)) + 1

    def draw(self, ui: Ui, area: Area, is_brief: bool = False) -> None:
        """Draw the words. If `is_brief`, the question stands elsewhere, and only its result is drawn."""
        blocks = self._largest_that_fits(ui, area, is_brief)
        with self._scroller.column(ui, area) as column:
            if is_brief and self.fits:
                column.top((area.height - _height_of(blocks)) / 2, gap=0)
            for block in blocks:
                block.draw(column.top(block.height, 8 if block is blocks[-1] else _GAP))
        reply, _ = self._reply(ui)
        ui.announce(self._attempt.step.title)
        ui.announce(prose.plain(reply))
        if not reply:
            self._scrolled_for = ""  # The same reply may come again.

    @property
    def has_more(self) -> bool:
        return self._scroller.has_more

    def scroll_on(self) -> bool:
        """Scroll down a page, so that a clicker shows all of a long text. Return False at its end."""
        return self._scroller.page_down()

    def _smallest(self, ui: Ui) -> int:
        """Give the smallest type allowed: it may lose a projector's extra size, but not the user's own."""
        give = max(_PHONE_GIVE if ui.is_handheld else self._shell.zoom, 1)
        return max(_SMALLEST, math.ceil((READING.size - 0.5) * max(self._shell.settings.text_size, 1) / give))

    def _largest_that_fits(self, ui: Ui, area: Area, is_brief: bool) -> list[PanelBlock]:
        """Measure the blocks in the largest type that fits, or else in the smallest type allowed."""
        smallest = self._smallest(ui)
        largest = _LARGEST_PROJECTED if self._is_projected and not (ui.is_handheld or is_brief) else _LARGEST
        abridgements = list(self._abridgements(ui, is_brief))
        for has_title, asks in abridgements:
            for size in range(max(largest, smallest), smallest - 1, -1):
                blocks = self._blocks(ui, Style(size), area, has_title, asks)
                self.fits = _height_of(blocks) <= area.height
                if self.fits:
                    return blocks
        return self._blocks(ui, Style(smallest), area, *abridgements[0])

    def _abridgements(self, ui: Ui, is_brief: bool) -> Iterator[tuple[bool, bool]]:
        """Yield the layouts to try, fullest first, as (keep the title, keep the question).

        To make room for a reply, an answered question is dropped first, and then the title.
        """
        reply, _ = self._reply(ui)
        if is_brief:
            yield False, not (reply or self._attempt.task)
            return
        yield True, True
        if self._attempt.revealed:
            yield True, False
        if reply:
            yield False, not self._attempt.revealed

    def _blocks(self, ui: Ui, style: Style, view: Area, has_title: bool, asks: bool) -> list[PanelBlock]:
        step, width = self._attempt.step, view.width
        title = Style(style.size + TITLE.size - READING.size, "bold")

        def heading(area: Area) -> None:
            ui.canvas.paragraph(step.title, area.inset(0, -4), title, ui.theme.text)

        blocks = [PanelBlock(ui.canvas.height_of(step.title, title, width) - 8, heading)] if has_title else []
        if asks:
            text = with_true_colours(step.text, self._shell.look)
            height = prose_height(ui, text, style, width, step.pictures)
            blocks.append(PanelBlock(height, partial(self._draw_question, ui, text, style)))
        if answering := self._task_view.block(ui, style, width):
            blocks.append(answering)
        words, _ = self._reply(ui)
        if words:
            blocks.append(self._reply_block(ui, style, view))
        if answering and words and not (has_title or asks) and width > _ROOM_FOR_TWO:
            blocks = min(blocks, self._in_two_columns(ui, style, view), key=_height_of)
        reply_at = len(blocks) - 1
        if self._offers_fresh_board:
            blocks.append(PanelBlock(ui.target(_BUTTON), partial(self._draw_offer, ui)))
        if self._attempt.has_other_version and not self._is_projected:
            blocks.append(PanelBlock(ui.target(_BUTTON), partial(self._draw_swap, ui)))
        if answering and words and self._attempt.revealed and ui.is_handheld:
            # Scrolled to its end, the column would show half of the answer. So the reply goes to the top.
            spare = view.height - sum(block.height + _GAP for block in blocks[reply_at:])
            if 0 < spare < answering.height:
                blocks.append(PanelBlock(spare, lambda area: None))
        return blocks

    def _reply_block(self, ui: Ui, style: Style, view: Area) -> PanelBlock:
        words, colour = self._reply(ui)
        words = with_true_colours(words, self._shell.look)
        height = prose_height(ui, words, style, view.width - _BAR_ROOM, self._attempt.step.pictures)
        return PanelBlock(height, partial(self._draw_reply, ui, words, style, colour, view))

    def _in_two_columns(self, ui: Ui, style: Style, view: Area) -> list[PanelBlock]:
        """Measure the answer with its reply beside it. In a wide panel, that takes less height."""
        space = Space(view, gap=_BAR_ROOM)
        width = space.left(view.width * _ANSWER_SHARE).width
        answer = self._task_view.block(ui, style, width)
        assert answer is not None
        reply = self._reply_block(ui, style, space.rest)

        def draw(area: Area) -> None:
            columns = Space(area, gap=_BAR_ROOM)
            answer.draw(columns.left(width).middle(height=answer.height))
            reply.draw(columns.rest.middle(height=reply.height))

        return [PanelBlock(max(answer.height, reply.height), draw)]

    @property
    def _offers_fresh_board(self) -> bool:
        attempt = self._attempt
        is_due = attempt.misses or attempt.was_shown or (attempt.step.practice and attempt.revealed)
        is_out_of_place = attempt.is_waiting or attempt.is_closed or self._is_projected
        return bool(attempt.step.fresh_topic and is_due) and not is_out_of_place

    @property
    def _is_projected(self) -> bool:
        return self._shell.projector.on

    def _draw_question(self, ui: Ui, text: str, style: Style, area: Area) -> None:
        ui.land("question", area)
        write_prose(ui, Space(area), text, style, None, self._attempt.step.pictures)

    def _draw_reply(self, ui: Ui, words: str, style: Style, colour: Colour, view: Area, area: Area) -> None:
        space = Space(area)
        ui.canvas.box(space.left(8, gap=_BAR_ROOM - 8), colour, 4)
        write_prose(ui, space, words, style, None, self._attempt.step.pictures)
        if words != self._scrolled_for:
            self._scrolled_for = words
            self._scroller.offset += area.y - view.y  # Its first line rises as far as the column goes.

    def _draw_offer(self, ui: Ui, area: Area) -> None:
        button(ui, Space(area).left, "Try a fresh board", self._try_fresh, icon="dice", id="fresh-board")

    def _draw_swap(self, ui: Ui, area: Area) -> None:
        action_button(
            ui, Space(area).left, OTHER_VERSION, {OTHER_VERSION: self._swap_versions}, labelled=True
        )

    def _reply(self, ui: Ui) -> Reply:
        return reply_to(self._task_view, ui.theme, self._is_explaining())


def _height_of(blocks: list[PanelBlock]) -> float:
    return sum(block.height + _GAP for block in blocks) - _GAP
