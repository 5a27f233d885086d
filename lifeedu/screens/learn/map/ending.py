"""What a pupil sees after a lesson's last step."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import NamedTuple

from lifeedu.core.words import counted
from lifeedu.school.course.lesson import Lesson, title_of
from lifeedu.school.progress.made import earns_a_star, made_in
from lifeedu.school.progress.standing import Standing, results_among, standings_in
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.lesson.colour_blind import with_true_colours
from lifeedu.screens.learn.map.showpieces import Showpiece, showpiece_of
from lifeedu.screens.learn.map.thumbnails import draw_thumbnail
from lifeedu.screens.panels.badges import SIGN, colour_of, counts_in_words, draw_key, draw_sign
from lifeedu.screens.panels.text import write_prose
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import SCROLL_BAR, Scroller
from lifeedu.ui.theme import CONTROL, READING, ROW, SMALL, SUBHEADING
from lifeedu.ui.widgets import button, button_width, write

_WIDTH, _HEIGHT = 1700, 1500
_COVER = 340  # The side of the lesson's picture, below its main ideas.
_SIDE_SHARE = 0.42  # Of the width, for the words beside what was made.
_UPRIGHT_PIECE = 520  # Its height.
_STEP_HEIGHT = 44
_FOOTER_HEIGHT = 72
_RECAP = "recap"  # The id of the step that sums a lesson up.


class WayOn(NamedTuple):
    """What an ending's one button does. `lesson` is where it leads, if that is to a lesson."""

    label: str
    about: str
    go: Command
    by_clicker: Command
    lesson: Lesson | None = None


class Ending(Dialog):
    """The end of a lesson: what the pupil made, how each step went, what is left, and one way on.

    On a projector it has no standings, and only what has been made since the lesson `began`.
    """

    def __init__(
        self,
        shell: Shell,
        lesson: Lesson,
        began: datetime,
        way_on: Callable[[], WayOn],
        go_to: Callable[[int], object],
    ) -> None:
        self._shell = shell
        self._lesson = lesson
        self._began = int(began.timestamp())
        self._way_on = way_on
        self._go_to = go_to
        self._scroller = Scroller("ending")
        self._ideas_scroller = Scroller("ideas")
        self._is_playing = shell.settings.motion
        self._pieces: list[Showpiece] = []
        self._gather()

    @property
    def piece(self) -> Showpiece | None:
        """The showpiece that is in view."""
        return self._pieces[self._number] if self._pieces else None

    def commands(self) -> Commands:
        return {
            actions.NEXT: self._way_on().by_clicker,
            actions.PREVIOUS: partial(self._go_to, len(self._lesson.steps) - 1),
            actions.PLAY: self._toggle if self.piece and self.piece.can_play else None,
        }

    def tick(self, seconds: float) -> bool:
        if self._is_projected != self._shell.projector.on:
            self._gather()
            return True
        return self._is_playing and self.piece is not None and self.piece.tick(seconds)

    def draw(self, ui: Ui, area: Area) -> None:
        left = [] if self._is_projected else self._shell.progress.steps_left(self._lesson)
        title = "The end of the lesson" if left else "You finished"
        if not ui.is_upright:
            title = f"{'The end of' if left else 'You finished'} “{title_of(self._lesson)}”"
        frame = dialog_frame(self._shell, title, _WIDTH, _HEIGHT)
        space = Space(frame.rest, gap=16)
        self._draw_way_on(ui, space)  # First, so that the Tab key comes to it first.
        if ui.is_upright:
            with self._scroller.column(ui, space.rest) as column:
                write(ui, column, title_of(self._lesson), SUBHEADING)
                if self.piece:
                    self._draw_piece(ui, column.top(_UPRIGHT_PIECE, 24), self.piece)
                self._write_words(ui, column, left, with_ideas=self._is_projected or not self.piece)
            return
        side = space.right(space.rest.width * _SIDE_SHARE, gap=40)
        if self.piece:
            self._draw_piece(ui, space.rest, self.piece)
        elif self._is_projected:
            self._draw_cover(ui, space.rest)
        else:
            with self._ideas_scroller.column(ui, space.rest) as column:
                self._write_ideas(ui, column)
                if not ui.is_sideways:
                    self._draw_cover(ui, column.top(_COVER))
        with self._scroller.column(ui, side._replace(width=side.width - SCROLL_BAR / 2)) as column:
            self._write_words(ui, column, left, with_ideas=self._is_projected)

    def close(self) -> None:
        while self._pieces:
            self._pieces.pop().close()

    def _gather(self) -> None:
        """Make the showpieces: pictures before text, and the later steps, which are the harder, first."""
        shell, journal = self._shell, self._shell.store.journal
        self.close()
        self._is_projected = shell.projector.on
        this_time = {
            each.id for each in journal if each.writer == journal.writer and each.time >= self._began
        }
        made = made_in(shell.progress, self._lesson, this_time if self._is_projected else None)
        self._pieces = list(filter(None, (showpiece_of(shell, each) for each in reversed(list(made)))))
        self._pieces.sort(key=lambda piece: not piece.is_picture)
        self._number = 0

    def _toggle(self) -> None:
        self._is_playing = not self._is_playing

    def _turn(self, by: int) -> None:
        self._number = (self._number + by) % len(self._pieces)

    def _draw_way_on(self, ui: Ui, space: Space) -> None:
        way = self._way_on()
        row = Space(space.bottom(ROW if ui.is_handheld else _FOOTER_HEIGHT), gap=16)
        width = row.rest.width if ui.is_upright else button_width(ui, way.label, "right") + 48
        button(ui, row.right(width), way.label, way.go, icon="right", kind="primary", id="way-on", once=True)
        line = ui.rest_of(row, space.bottom, CONTROL.line)
        if way.lesson and not ui.is_upright:
            draw_thumbnail(ui, line.left(line.rest.height), way.lesson.cover.picture, self._shell.look)
        ui.canvas.text(way.about, line.rest, CONTROL.bold, ui.theme.text, may_cut=True)

    def _draw_piece(self, ui: Ui, area: Area, piece: Showpiece) -> None:
        space = Space(area)
        row, step = Space(space.top(ROW)), piece.made.step
        if len(self._pieces) > 1:
            onward, place = row.right(ROW), f"{self._number + 1} of {len(self._pieces)}"
            count = row.right(ui.canvas.width_of(place, SMALL))
            back = partial(self._turn, -1)
            button(ui, row.right, "", back, icon="left", id="made/back", tip="The one before")
            ui.canvas.text(place, count, SMALL, ui.theme.muted)
            button(ui, onward, "", partial(self._turn, 1), icon="right", id="made/next", tip="The next one")
        if piece.can_play:
            icon = "pause" if self._is_playing else "play"
            button(ui, row.right, "", self._toggle, icon=icon, id="made/play", tip=icon.capitalize())
        ui.canvas.text(f"Your {piece.noun}", row.rest, SUBHEADING, ui.theme.accent)
        line = Space(space.top(CONTROL.line))
        if not self._is_projected and earns_a_star(step, piece.made.score):
            ui.canvas.icon("star", line.right(32), ui.theme.good, 32)
        if score := piece.score_in_words:
            place_of_score = line.right(ui.canvas.width_of(score, CONTROL.bold), gap=16)
            ui.canvas.text(score, place_of_score, CONTROL.bold, ui.theme.text)
        ui.canvas.text(step.title, line.rest, CONTROL, ui.theme.muted, may_cut=True)
        piece.draw(ui, space.rest)

    def _draw_cover(self, ui: Ui, area: Area) -> None:
        side = min(area.width, area.height)
        draw_thumbnail(ui, area.middle(side, side), self._lesson.cover.picture, self._shell.look)

    def _write_words(self, ui: Ui, column: Space, left: list[int], with_ideas: bool) -> None:
        if with_ideas:
            self._write_ideas(ui, column)
        if not self._is_projected:
            self._write_steps(ui, column, left)

    def _write_ideas(self, ui: Ui, column: Space) -> None:
        lesson = self._lesson
        recap = next((step.text for step in lesson.steps if step.id == _RECAP), "")
        aims = "\n".join(f"- {objective}" for objective in lesson.cover.objectives)
        heading = "This lesson teaches you to" if aims and not recap else "The main ideas"
        write(ui, column, heading, SUBHEADING, ui.theme.accent)
        words = with_true_colours(recap or aims or lesson.summary, self._shell.look)
        write_prose(ui, column, words, CONTROL if ui.is_handheld else READING)
        column.top(8)

    def _write_steps(self, ui: Ui, column: Space, left: list[int]) -> None:
        standings = standings_in(self._shell.progress, self._lesson)
        words = "You did every step."
        if left:
            words = f"You still have {counted(len(left), 'step')} to do."
        elif shown := standings.count(Standing.SHOWN):
            words = f"You were shown {counted(shown, 'answer')}."
        write(ui, column, words, SUBHEADING)
        draw_key(ui, column, counts_in_words(results_among(standings)))
        column.top(4)
        for index, (step, standing) in enumerate(zip(self._lesson.steps, standings, strict=True)):
            place, title = column.top(ui.target(_STEP_HEIGHT), gap=2), f"{index + 1}. {step.title}"
            state = "Extra" if step.challenge and standing is Standing.TO_DO else standing
            go, name = partial(self._go_to, index), f"{title}: {state.lower()}"
            button(
                ui, place, "", go, kind="plain" if index in left else "quiet", id=f"went/{index}", name=name
            )
            row = Space(place.inset(8, 0), gap=12)
            draw_sign(ui, row.left(SIGN).middle(height=SIGN), standing)
            ink = colour_of(ui, standing) if standing.is_result else ui.theme.muted
            ui.canvas.text(state, row.right(ui.canvas.width_of(state, SMALL)), SMALL, ink)
            ui.canvas.text(title, row.rest, CONTROL, ui.theme.text, may_cut=True)
