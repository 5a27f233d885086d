"""A board cut into squares, as HashLife cuts it: which are alike, and which have a known future."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from lifeedu.core.box import Box
from lifeedu.core.fate import Fate
from lifeedu.life.simulation.editing import Cell
from lifeedu.school.judging import squares
from lifeedu.school.judging.world import CellSet, World
from lifeedu.school.scenes.ideas import MemoryScene, SquaresScene
from lifeedu.screens.learn.live.beats import Beat, Beats
from lifeedu.screens.learn.live.marks import BoardMarks
from lifeedu.screens.learn.stages.board import BoardStage
from lifeedu.screens.learn.views.base import AnyView
from lifeedu.screens.panels.readings import counter
from lifeedu.screens.panels.stage import Moment
from lifeedu.ui.area import GAP, Area, Space
from lifeedu.ui.display.tools import Picker, Tool
from lifeedu.ui.events import Control
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, ROW, SMALL, Colour, series_colour
from lifeedu.ui.widgets import panel, segments

_TINT = 76  # Opacity, out of 255.
_COLOURS = 7  # Only this many can be told apart, so rarer squares get no colour.
_THUMBNAIL = 72
_COUNTERS = 36  # The height of their row.
_SHELF = _COUNTERS + _THUMBNAIL + SMALL.line + 28
_SIDE = 260  # The width of a panel beside the board.
_SHELVED_ACROSS = 3  # In that panel.
_INSET, _CORNER = 3, 6  # Round a square that is known or new.
_KEY = 28  # The side of a colour's sample.

Copies = list[Box]  # Squares that hold the same cells.


class _CutBoard(BoardStage):
    """A stage whose board is cut into squares, each `side` cells wide."""

    def __init__(self, scene: SquaresScene | MemoryScene, task_view: AnyView) -> None:
        super().__init__(scene, task_view)
        self.side = scene.square

    @property
    def world(self) -> World:
        """The board's cells as they are now on screen."""
        return World.of(self.live.board.pattern())

    @contextmanager
    def showing(self, ui: Ui, area: Area) -> Iterator[BoardMarks]:
        """Draw the board, then the caller's tints, and last the step's own marks, so that none is hidden."""
        with self.live.showing(ui, area, self.tool()) as marks:
            yield marks
            self.task_view.overlay(ui, marks, self.live)
            self.task_view.draw_tally(ui, marks)
            self.live.annotate(marks)


class SquaresStage(_CutBoard):
    """A stage that tints alike squares in one colour, and shows one of each kind on a shelf below.

    While a question is open, it hides the tints, the shelf and the count of kinds.
    """

    def __init__(self, scene: SquaresScene, task_view: AnyView) -> None:
        super().__init__(scene, task_view)
        self._scene = scene
        self._chosen: Cell | None = None  # A finger cannot point, so a tap chooses.
        self._picker = Picker(lambda cell: self._choose(self.attempt.world.own_cell(cell)))
        self._beats = Beats()
        if scene.sizes and not scene.run:
            self.run_label = "Show each"
        self._sides_seen = {self.side}

    def tick(self, seconds: float) -> bool:
        return super().tick(seconds) | self._beats.tick(seconds)

    def draw_boards(self, ui: Ui, area: Area) -> None:
        space = Space(area)
        world = self.world
        kinds = self._kinds(world)
        if self._scene.sizes:
            self._draw_sizes(ui, space.top(ROW))
        if self.moment is not Moment.QUESTION and _has_room_beside(space.rest):  # Its words may say "below".
            column, rows = space.right(_SIDE), math.ceil(len(kinds) / _SHELVED_ACROSS)
            height = 2 * _COUNTERS + rows * (_THUMBNAIL + SMALL.line + GAP) + 24
            shelf = panel(ui, column._replace(height=min(height, column.height)), padding=10)
            every, different = shelf.top(2 * _COUNTERS).rows(2, gap=0)
        else:
            shelf = panel(ui, space.bottom(_SHELF), padding=10)
            every, different = shelf.top(_COUNTERS).columns(2, gap=24)
        counter(ui, every, "Squares", sum(map(len, kinds)), "left")
        counter(ui, different, "Different", "?" if self._is_asking else len(kinds), "left")
        on_shelf = None if self._is_asking else self._draw_shelf(ui, shelf, world, kinds)
        with self.showing(ui, space.rest) as marks:
            pointed = self.live.view.pointed
            cell = world.own_cell(pointed) if pointed else on_shelf or self._chosen
            for rank, copies in enumerate(kinds):
                colour = self._colour(ui, world, rank, copies)
                is_lit = cell is not None and any(square.has(*cell) for square in copies)
                for square in copies:
                    if colour:
                        ui.canvas.box(marks.area(square), (*colour[:3], _TINT), 0)
                    edge, width = (ui.theme.text, 7) if is_lit else (ui.theme.muted, 2.5)
                    ui.canvas.outline(marks.area(square), edge, width, 0)
        if self._is_asking:
            words = "Point at a square, or tap it, to see its copies."
            ui.canvas.paragraph(words, shelf.rest, CONTROL, ui.theme.muted, may_cut=True)

    def tool(self) -> Tool:
        return super().tool() or self._picker

    def run(self) -> None:
        super().run()
        if self._scene.sizes and not self._scene.run:
            first, *others = self._scene.sizes
            self.side = first
            self._beats.start(Beat(1 / self._scene.speed, partial(self._cut, side)) for side in others)

    @property
    def running(self) -> bool:
        return super().running or self._beats.running

    @property
    def has_been_tried(self) -> bool:
        return bool(self._scene.sizes) and not self._scene.run and self._sides_seen >= set(self._scene.sizes)

    def hurry(self) -> bool:
        return self._beats.advance() or super().hurry()

    @property
    def _is_asking(self) -> bool:
        """Whether a question is open, which the count and the colours would give away."""
        return self.attempt.task is not None and self.attempt.task.HAS_SHORT_ANSWER and self.attempt.is_open

    def _kinds(self, world: World) -> list[Copies]:
        """Group the squares that hold the same cells, with the commonest kind first."""
        return sorted(squares.alike(world, self.side).values(), key=len, reverse=True)

    def _colour(self, ui: Ui, world: World, rank: int, copies: Copies) -> Colour | None:
        if self._is_asking or len(copies) == 1 or rank >= _COLOURS or not world.within(copies[0]):
            return None
        return series_colour(ui.theme, rank)

    def _cut(self, side: int) -> None:
        self.side = side

    def _choose_side(self, side: int) -> None:
        self._sides_seen.add(side)
        self._beats.stop()
        self._cut(side)

    def _choose(self, cell: Cell) -> None:
        self._chosen = None if cell == self._chosen else cell

    def _draw_sizes(self, ui: Ui, area: Area) -> None:
        sizes = self._scene.sizes
        labels = {side: f"{side}×{side}" for side in sizes}
        disabled = sizes if self.is_locked else ()
        segments(ui, area, labels, self.side, self._choose_side, id="square", disabled=disabled)

    def _draw_shelf(self, ui: Ui, shelf: Space, world: World, kinds: list[Copies]) -> Cell | None:
        """Draw one square of each kind, which is all that HashLife stores.

        Return a cell of the square that is pointed at, if one is.
        """
        rest, width, height = shelf.rest, _THUMBNAIL + GAP, _THUMBNAIL + SMALL.line
        places = [
            Area(rest.x + column * width, rest.y + row * (height + GAP), _THUMBNAIL, height)
            for row in range(max(1, int((rest.height + GAP) // (height + GAP))))
            for column in range(max(1, int((rest.width + GAP) // width)))
        ]
        shown = kinds if len(kinds) <= len(places) else kinds[: len(places) - 1]
        pointed = None
        for rank, (copies, place) in enumerate(zip(shown, places, strict=False)):
            corner = (copies[0].x, copies[0].y)
            control = Control(f"Square {rank + 1}", place, on_click=partial(self._choose, corner))
            state = ui.add(control)
            ui.ring(place, state)
            if state.hovered:
                pointed = corner
            picture = place._replace(height=_THUMBNAIL)
            self._draw_thumbnail(ui, picture, copies[0], world.within(copies[0]))
            ui.canvas.outline(picture, self._colour(ui, world, rank, copies) or ui.theme.line, 3, 0)
            count = Space(place).bottom(SMALL.line)
            ui.canvas.text(f"×{len(copies)}", count, SMALL.bold, ui.theme.text, "centre")
        if more := len(kinds) - len(shown):
            ui.canvas.text(f"+{more}", places[-1], CONTROL.bold, ui.theme.muted, "centre")
        return pointed

    def _draw_thumbnail(self, ui: Ui, area: Area, square: Box, cells: CellSet) -> None:
        look = self.live.look(ui)
        inside = area.inset(4)
        ui.canvas.box(area, look.paper, 0)
        side = inside.width / square.width
        for x, y in cells:
            cell = Area(inside.x + (x - square.x) * side, inside.y + (y - square.y) * side, side, side)
            ui.canvas.box(cell, look.colour(Fate.SURVIVES_EVEN), 0)


class MemoryStage(_CutBoard):
    """A stage that shows which squares HashLife would know from earlier generations, and which are new."""

    def __init__(self, scene: MemoryScene, task_view: AnyView) -> None:
        super().__init__(scene, task_view)
        self.live.on_rewind = self._forget
        self._forget()

    def tick(self, seconds: float) -> bool:
        changed = super().tick(seconds)
        self._catch_up()
        return changed

    def draw_boards(self, ui: Ui, area: Area) -> None:
        self._catch_up()
        space = Space(area)
        world = self._world
        teal = (*ui.theme.second[:3], _TINT)
        every = [square for copies in squares.alike(world, self.side).values() for square in copies]
        new = self.memory.new_squares(world, self.side)
        if _has_room_beside(area):
            keys = panel(ui, Space(space.right(_SIDE)).top(3 * ROW), padding=8).rest.inset(8, 0)
            known_key, new_key, stored = keys.rows(3)
        else:
            keys = panel(ui, space.bottom(ROW), padding=8).rest.inset(8, 0)
            known_key, new_key, stored = keys.columns(3, gap=16)
        counter(ui, stored, "Stored", len(self.memory), "left")
        ui.canvas.box(_draw_key(ui, known_key, "Known", len(every) - len(new)), teal, _CORNER)
        _outline_new(ui, _draw_key(ui, new_key, "New", len(new)))
        with self.showing(ui, space.rest) as marks:
            for square in every:
                if square in new:
                    _outline_new(ui, marks.area(square).inset(_INSET))
                else:
                    ui.canvas.box(marks.area(square).inset(_INSET), teal, _CORNER)

    def _forget(self) -> None:
        self.memory = squares.Memory()
        self._world = self.world
        self._generation = self.live.board.generation

    def _catch_up(self) -> None:
        """Remember every generation that has gone by, even those that were never drawn."""
        generation = self.live.board.generation
        self.memory.run(self._world, self.side, generation - self._generation)
        self._world = self.world
        self._generation = generation


def _has_room_beside(area: Area) -> bool:
    """Say whether a square board is larger with its panel beside it than below it."""
    return area.width - _SIDE > area.height - ROW


def _draw_key(ui: Ui, area: Area, name: str, count: int) -> Area:
    """Draw a name and a count. Return the area of the sample beside them, for the caller to colour."""
    row = Space(area, gap=12)
    sample = row.left(_KEY).middle(height=_KEY)
    counter(ui, row.rest, name, count, "left")
    return sample


def _outline_new(ui: Ui, area: Area) -> None:
    ui.canvas.outline(area, series_colour(ui.theme, 0), 4, _CORNER)
