"""The slides: the teacher's picks, projected large, one alone or several side by side."""

import math
import random
from collections.abc import Callable
from functools import partial

from lifeedu.school.classroom.activities.displays import Display
from lifeedu.school.classroom.activities.gallery import ClassGallery, Piece
from lifeedu.screens.classroom.activities.gallery.easel import Easel, tiles_in
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Action, Commands, action_button
from lifeedu.screens.frame.shell import Shell
from lifeedu.system.background import in_thread
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CARD_RADIUS, CONTROL, HEADING, ROW, SMALL, SUBHEADING, TITLE, series_colour
from lifeedu.ui.widgets import button, card, panel

BACK = Action("gallery/back", "Wall", "grid", "Back to the wall", ("escape",))
TOGETHER = Action("gallery/together", "Side by side", "copy", "One at a time, or side by side", ("s",))
REVEAL = Action("gallery/reveal", "Who made it?", "star", "Show or hide who made it", ("w",))
HIDE = Action("gallery/hide", "Hide", "eye-shut", "Take this piece out of the gallery", ("h",))

MOST_TOGETHER = 6
_SHAPE = 1.25
_GAP = 12
_CHEER_SECONDS = 3.0
_CONFETTI = 70
_FALL = 1.1  # Heights of the stage, a second a second.


class Slides:
    """Walks through the picks. A maker's name shows only when it is asked for, and goes with its slide."""

    def __init__(self, shell: Shell, gallery: ClassGallery, easel: Easel, leave: Callable[[], None]) -> None:
        self._shell = shell
        self._gallery = gallery
        self._easel = easel
        self._leave = leave
        self.is_side_by_side = False
        self._index = 0  # Of a pick that is on show.
        self._current: Piece | None = None  # That pick, so that it stays on show if an earlier one goes.
        self._named: set[Piece] = set()
        self._is_playing = True
        self._cheering = math.inf  # Seconds since the names were shown.

    @property
    def on_show(self) -> list[Piece]:
        picks = self._gallery.picks
        if self._current in picks:
            self._index = picks.index(self._current)
        self._index = max(min(self._index, len(picks) - 1), 0)
        self._current = picks[self._index] if picks else None
        return next((slide for slide in self._slides if self._current in slide), [])

    def start(self, piece: Piece) -> None:
        self._current = piece
        self._named = set()
        self._is_playing = True
        self._cheering = math.inf
        self._easel.close()  # So that each plays from its start.

    def commands(self) -> Commands:
        shown = self.on_show
        display = self._easel.display_of(shown[0]) if len(shown) == 1 else None
        return {
            actions.NEXT: partial(self._walk, +1),
            actions.PREVIOUS: partial(self._walk, -1),
            actions.PLAY: self._toggle_playing,
            REVEAL: self._toggle_names,
            TOGETHER: self._toggle_together if len(self._gallery.picks) > 1 else None,
            actions.TO_EXPLORE: partial(self._explore, display) if display and display.for_explore else None,
            HIDE: partial(self._gallery.set_hidden, shown[0], True) if len(shown) == 1 else None,
            BACK: self._leave,
        }

    def tick(self, seconds: float) -> bool:
        was_cheering = self._cheering < _CHEER_SECONDS
        self._cheering += seconds
        return self._easel.tick(seconds, self._is_playing) or was_cheering

    def draw(self, ui: Ui, area: Area) -> None:
        space = Space(area, gap=_GAP)
        bar, shown = Space(space.bottom(ROW)), self.on_show
        if len(shown) == 1:
            self._draw_alone(ui, shown[0], space.rest)
        else:
            tiles = tiles_in(space.rest, len(shown), _SHAPE, _GAP)
            last_row = [tile for tile in tiles if tile.y == tiles[-1].y]
            spare = space.rest.right - last_row[-1].right
            for piece, tile in zip(shown, tiles, strict=True):
                self._draw_among_others(ui, piece, tile.moved(spare / 2, 0) if tile in last_row else tile)
        self._draw_bar(ui, bar, shown)
        if self._cheering < _CHEER_SECONDS:
            with ui.canvas.clipped(space.rest):
                _draw_confetti(ui, space.rest, self._cheering)

    @property
    def _slides(self) -> list[list[Piece]]:
        """Share the picks out among slides, as evenly as they go."""
        picks = self._gallery.picks
        count = math.ceil(len(picks) / MOST_TOGETHER) if self.is_side_by_side else len(picks)
        return [picks[len(picks) * each // count : len(picks) * (each + 1) // count] for each in range(count)]

    def _draw_alone(self, ui: Ui, piece: Piece, area: Area) -> None:
        inside = panel(ui, area, padding=_GAP)
        heading = Space(inside.top(HEADING.line).inset(8, 0), gap=24)
        title, note = self._words_for(piece)
        if piece in self._named:
            ui.canvas.outline(area, ui.theme.helped, 4, CARD_RADIUS)
        if note:
            width = min(ui.canvas.width_of(note, SUBHEADING), heading.rest.width / 2)
            ui.canvas.text(note, heading.right(width), SUBHEADING, ui.theme.second, "right", may_cut=True)
        if piece in self._named:
            name = self._gallery.maker_of(piece)
            ui.canvas.icon("star", heading.left(ROW, gap=_GAP), ui.theme.helped, ROW)
            fitting = (
                each for each in (HEADING, TITLE) if ui.canvas.width_of(name, each) < heading.rest.width
            )
            ui.canvas.text(name, heading.rest, next(fitting, SUBHEADING), ui.theme.helped, may_cut=True)
            ui.announce(f"Made by {name}")
        else:
            ui.canvas.text(title, heading.rest, TITLE, ui.theme.text, may_cut=True)
        self._easel.draw(ui, piece, inside.rest)

    def _draw_among_others(self, ui: Ui, piece: Piece, area: Area) -> None:
        title, note = self._words_for(piece)
        inside = card(ui, area, f"piece/{piece.id}", partial(self._single_out, piece), padding=8, label=title)
        caption = Space(inside.bottom(ROW, gap=4).inset(6, 0))
        self._easel.draw(ui, piece, inside.rest)
        hide, place = partial(self._gallery.set_hidden, piece, True), caption.right(ROW, gap=0)
        id = f"hide/{piece.id}"
        button(ui, place, "", hide, icon=HIDE.icon, kind="quiet", tip="Hide", name="Hide", id=id, fades=True)
        if piece in self._named:
            ui.canvas.outline(area, ui.theme.helped, 4, CARD_RADIUS)
            title = self._gallery.maker_of(piece)
        colour = ui.theme.helped if piece in self._named else ui.theme.text
        if note:
            ui.canvas.text(note, caption.bottom(SMALL.line, gap=0), SMALL, ui.theme.second, may_cut=True)
        ui.canvas.text(title, caption.rest, CONTROL.bold if note else SUBHEADING, colour, may_cut=True)

    def _words_for(self, piece: Piece) -> tuple[str, str]:
        """Give a piece's title, and its note, unless that is all there is to see and so is drawn already."""
        display = self._easel.display_of(piece)
        title = piece.step.title if piece.step else display.title if display else ""
        return title, display.note if display and type(display) is not Display else ""

    def _draw_bar(self, ui: Ui, row: Space, shown: list[Piece]) -> None:
        commands, slides = self.commands(), self._slides
        action_button(ui, row.left, BACK, commands, labelled=True)
        action_button(ui, row.left, TOGETHER, commands, True, "chosen" if self.is_side_by_side else "plain")
        action_button(ui, row.left, REVEAL, commands, True, "chosen" if self._named else "plain")
        action_button(ui, row.left, actions.TO_EXPLORE, commands)
        action_button(ui, row.left, HIDE, commands)
        icon = "pause" if self._is_playing else "play"
        play = actions.PLAY
        button(
            ui, row.left, "", commands[play], icon=icon, tip=play.tip, name=play.label, id=play.id, fades=True
        )
        later = row.right(ROW)
        words = f"{slides.index(shown) + 1} of {len(slides)}"
        place = row.right(ui.canvas.width_of(words, CONTROL) + 2 * _GAP)
        button(ui, row.right, "", commands[actions.PREVIOUS], icon="left", name="Previous", id="previous")
        ui.canvas.text(words, place, CONTROL, ui.theme.text, "centre")
        button(ui, later, "", commands[actions.NEXT], icon="right", name="Next", id="next")

    def _walk(self, way: int) -> None:
        slides, shown = self._slides, self.on_show
        if shown and 0 <= (wanted := slides.index(shown) + way) < len(slides):
            self.start(slides[wanted][0])
        else:
            self._leave()

    def _single_out(self, piece: Piece) -> None:
        self.is_side_by_side = False
        self.start(piece)

    def _toggle_together(self) -> None:
        self.is_side_by_side = not self.is_side_by_side
        if self._current:
            self.start(self._current)

    def _toggle_playing(self) -> None:
        self._is_playing = not self._is_playing

    def _toggle_names(self) -> None:
        self._named = set() if self._named.intersection(self.on_show) else set(self.on_show)
        self._cheering = 0 if self._named and self._shell.settings.motion else math.inf

    def _explore(self, display: Display) -> None:
        if display.for_explore:
            unpacking = in_thread(display.for_explore)
            self._shell.start(
                "Opening the board", unpacking, lambda board: self._shell.visit_explore(board, True)
            )


def _draw_confetti(ui: Ui, area: Area, seconds: float) -> None:
    """Draw gliders and stars, thrown up from the two bottom corners so many seconds ago."""
    chance, size = random.Random(0), area.height / 14
    for number in range(_CONFETTI):
        across, up, delay = chance.uniform(0.03, 0.4), chance.uniform(0.7, 1.45), chance.uniform(0, 0.35)
        time = seconds - delay
        x, y = across * time, up * time - _FALL * time**2 / 2
        place = Area(area.x + area.width * (x if number % 2 else 1 - x), area.bottom - area.height * y, 0, 0)
        if time > 0:
            ui.canvas.icon("glider" if number % 3 else "star", place, series_colour(ui.theme, number), size)
