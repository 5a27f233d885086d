"""A small picture of a pattern that runs, and starts again."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from lifeedu.core.arrays import Pixels
from lifeedu.core.errors import LifeError
from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import Model, WireWorld, Wolfram
from lifeedu.core.topology import Topology
from lifeedu.life.engines.catalogue import make_engine
from lifeedu.life.engines.protocol import Engine
from lifeedu.life.engines.spec import Role
from lifeedu.life.engines.table import engine_for
from lifeedu.life.formats.reading import read_file
from lifeedu.life.library.catalogue import LibraryEntry
from lifeedu.life.pictures.export import picture
from lifeedu.life.pictures.look import Look
from lifeedu.storage.boards import SavedDrawing
from lifeedu.system.background import in_background
from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import SMALL

_GENERATIONS = 120
_LARGEST_FILE = 20_000  # Bytes.
_LARGEST_SIDE = 400  # In cells, as are the sizes below.
_USUAL_ROOM = 16
_UNSEEN_ROOM = 24
_ROOM = {"steady states": 2, "oscillators": 4, "spaceships": 5, "glider guns": 6}


def _read_if_small(item: Path | SavedDrawing) -> Pattern | None:
    path = item.path if isinstance(item, SavedDrawing) else item
    with suppress(OSError, LifeError):
        if path.stat().st_size <= _LARGEST_FILE and path.suffix not in (".mc", ".gz"):
            return item.read().pattern() if isinstance(item, SavedDrawing) else read_file(path)
    return None


class PatternPreview:
    """A small running picture of a pattern, for a card in the pattern browser.

    A file is read in the background. One that is too large, or cannot be read, shows "No preview".
    """

    def __init__(self, item: LibraryEntry | Path | SavedDrawing) -> None:
        self._engine: Engine | None = None
        self._loading = (
            None if isinstance(item, LibraryEntry) else in_background(lambda: _read_if_small(item))
        )
        self._runs = not isinstance(item, SavedDrawing)  # A drawing stays still, so that it is recognised.
        self._age = 0
        self._pixels: Pixels | None = None
        self._drawn_for: tuple[int, Look, int] | None = None  # The age, look and size of those pixels.
        if isinstance(item, LibraryEntry):
            self._set_up(item.pattern, item.category)

    def step(self) -> None:
        if self._engine and self._runs:
            self._age += 1
            if self._age % _GENERATIONS or self._repeats:
                self._engine.step(1)
            else:
                self._engine.write(self._start)
                self._engine.generation = 0

    def draw(self, ui: Ui, area: Area, look: Look) -> None:
        if self._loading and self._loading.done():
            pattern = self._loading.result()
            self._loading = None
            if pattern and max(pattern.box.width, pattern.box.height) <= _LARGEST_SIDE:
                self._set_up(pattern, "" if self._runs else "steady states")
        ui.canvas.box(area, look.paper, 8)
        if self._engine is None:
            ui.canvas.text("" if self._loading else "No preview", area, SMALL, look.ink, "centre")
            return
        rect = ui.canvas.rect(area.inset(4))
        box = self._view
        pixels_a_cell = min(rect.width / box.width, rect.height / box.height)
        longest = int(max(box.width, box.height) * pixels_a_cell)
        wanted = self._age, look, longest
        if self._pixels is None or self._drawn_for != wanted:
            self._pixels = picture(self._engine, box, replace(look, grid=False), max(longest, 1))
            self._drawn_for = wanted
        ui.canvas.image(self._pixels, area)

    def _set_up(self, pattern: Pattern, category: str) -> None:
        """Put the pattern on a small board that suits its category.

        A spaceship goes round a torus. Anything that spreads gets more room than is shown.
        """
        centred = pattern.centred()
        self._repeats = category in _ROOM and category != "glider guns"
        self._view = centred.box.grown(_ROOM.get(category, _USUAL_ROOM))
        if isinstance(pattern.rule, WireWorld | Model):  # Nothing of note leaves the box.
            self._view = centred.box.grown(_ROOM["steady states"])
        elif isinstance(pattern.rule, Wolfram):  # It grows downwards.
            centred = centred.moved(0, -_USUAL_ROOM)
        board = self._view.grown(0 if self._repeats else _UNSEEN_ROOM)
        topology = Topology(board.width, board.height, "torus" if category == "spaceships" else "dead")
        self._engine = make_engine(engine_for(Role.STAND_IN), topology, pattern.rule)
        self._start = centred.bitmap(topology.box)
        self._engine.write(self._start)
