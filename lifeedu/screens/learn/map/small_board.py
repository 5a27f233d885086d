"""A picture of a board that can play, with nothing on it to press."""

from lifeedu.core.arrays import Pixels
from lifeedu.core.box import Box
from lifeedu.core.pattern import Pattern
from lifeedu.life.pictures.export import engine_holding, picture
from lifeedu.life.pictures.look import Look
from lifeedu.life.pictures.painting import tiled
from lifeedu.life.pictures.sprites import cell_sprites
from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui

# Cells a side. Of a larger board, only the part that has been in use is shown.
_WHOLE_UP_TO, _STILL_WHOLE_UP_TO = 70, 20
_MARGIN = 4  # Cells, round that part.
_LONGEST_ON_THE_PLANE = 100  # Generations.
_LARGEST_CELL = 110
_EVEN_FROM = 4  # Pixels a cell.
_RUN_SECONDS = 8
_SLOWEST = 2  # Generations a second.
_MOST_IN_A_FRAME = 4  # Generations.
_REST_SECONDS = 1.2  # At the start of a run, and at its end.


class SmallBoard:
    """A picture of a pattern, which plays `run` generations, over and over. Close it after use."""

    def __init__(
        self, pattern: Pattern, run: int = 0, seconds: float = _RUN_SECONDS, is_whole: bool = False
    ) -> None:
        self._seconds = seconds
        self._first_generation = pattern.generation
        self.run = run if pattern.topology.bounded else min(run, _LONGEST_ON_THE_PLANE)
        self._engine = engine_holding(pattern, self.run + _MARGIN)
        self._whole = self._engine.topology.box
        self._start = self._engine.snapshot()
        most = _WHOLE_UP_TO if run else _STILL_WHOLE_UP_TO
        self._is_small = pattern.topology.bounded and (is_whole or max(self._whole[2:]) <= most)
        self._drawn: tuple[object, Pixels] | None = None
        self.generation = 0
        self._waited = 0.0  # Seconds, towards the next change.
        self._shown = self._whole
        self._rewind()

    def tick(self, seconds: float) -> bool:
        """Let time pass, and return whether the picture has changed."""
        speed = max(self.run / self._seconds, _SLOWEST)
        self._waited += seconds
        if self.generation == self.run:
            is_due = self.run > 0 and self._waited > _REST_SECONDS
            if is_due:
                self._engine.restore(self._start)
                # A model with chance must throw the same dice again.
                self._engine.generation = self._first_generation
                self._rewind()
            return is_due
        due = min(int(self._waited * speed), _MOST_IN_A_FRAME, self.run - self.generation)
        if due <= 0:
            return False
        self._engine.step(due)
        self.generation += due
        self._waited = min(self._waited - due / speed, 1 / speed)
        self._shown = Box.around_all([self._shown, self._in_use() or self._shown])
        return True

    def draw(self, ui: Ui, area: Area, look: Look, fills: bool = False) -> None:
        """Draw the board in the middle of an area. If it `fills` that, tiny cells may differ by a pixel."""
        box, room = self._shown, ui.canvas.rect(area)
        cell = min(room.width // box.width, room.height // box.height, round(_LARGEST_CELL * ui.canvas.scale))
        longest = max(min(room.width, room.height), 1)
        wanted = self.generation, cell or -longest, look
        if self._drawn is None or self._drawn[0] != wanted:
            if cell:
                pixels = tiled(self._engine.region(box, 1), cell_sprites(look, self._engine.rule, cell))
            else:
                pixels = picture(self._engine, box, look, longest)
            self._drawn = wanted, pixels
        height, width = (side / ui.canvas.scale for side in self._drawn[1].shape[:2])
        growth = min(area.width / width, area.height / height) if fills and cell < _EVEN_FROM else 1
        width, height = width * growth, height * growth
        if growth == 1:
            ui.canvas.image(self._drawn[1], area)
        else:
            ui.canvas.stretch(self._drawn[1], ui.canvas.rect(area.middle(width, height)))
        ui.canvas.outline(area.middle(width, height).inset(-1), ui.theme.line, 2, 0)

    def close(self) -> None:
        self._engine.close()

    def _rewind(self) -> None:
        self.generation = 0
        self._waited = -_REST_SECONDS
        self._shown = self._in_use() or self._whole

    def _in_use(self) -> Box | None:
        if self._is_small:
            return self._whole
        bounds = self._engine.read(self._whole).bounds()
        return bounds.grown(_MARGIN).overlap(self._whole) if bounds.area else None
