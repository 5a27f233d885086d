"""The easel keeps a sketch for each piece that is in view, and shares a frame's time among them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import perf_counter

from lifeedu.school.classroom.activities.displays import UNREADABLE, Display
from lifeedu.school.classroom.activities.gallery import ClassGallery, Piece
from lifeedu.screens.classroom.activities.gallery.sketches import Sketch, sketch_of
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.map.showpieces import look_of
from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui

_SECONDS_A_FRAME = 0.012  # For moving sketches on, and drawing those that have changed.


@dataclass
class _Mounted:
    """A sketch that is on the easel, with what is needed to give it a fair turn."""

    sketch: Sketch
    owed: float = 0  # Seconds that have passed since its last turn.
    drawing_cost: float = 0  # Seconds, when it last had something new to draw.
    has_changed: bool = True


class Easel:
    """Draws pieces, and runs only those that were drawn in the last frame.

    When a frame's time is spent, the other sketches wait for the next. So a costly piece slows the pieces
    down, and leaves the frames as they were.
    """

    def __init__(self, shell: Shell, gallery: ClassGallery) -> None:
        self._shell = shell
        self._gallery = gallery
        self._in_view: dict[Piece, None] = {}
        self._running: dict[Piece, _Mounted] = {}  # The one that has waited longest is first.

    @property
    def sketches(self) -> dict[Piece, Sketch]:
        return {piece: running.sketch for piece, running in self._running.items()}

    @property
    def is_ready(self) -> bool:
        """Whether every piece in view has its sketch."""
        return self._in_view.keys() <= self._running.keys()

    def display_of(self, piece: Piece) -> Display | None:
        return self._running[piece].sketch.display if piece in self._running else None

    def begin(self) -> None:
        """Start a frame, in which nothing is in view until it is drawn."""
        self._in_view = {}

    def draw(self, ui: Ui, piece: Piece, area: Area) -> None:
        self._in_view[piece] = None
        running = self._running.get(piece)
        if running is None:
            ui.canvas.box(area, ui.theme.page)
            return
        look = look_of(piece.step, self._shell.look) if piece.step else self._shell.look
        began = perf_counter()
        with ui.canvas.clipped(area), self._guarding(running):
            running.sketch.draw(ui, area, look)
        if running.has_changed:
            running.drawing_cost = perf_counter() - began
            running.has_changed = False

    def tick(self, seconds: float, moves: bool = True) -> bool:
        """Let time pass, and return whether any picture has changed."""
        for piece in self._running.keys() - self._in_view.keys():
            self._running.pop(piece).sketch.close()
        for running in self._running.values():
            running.owed += seconds if moves else 0
        if self._take_up_one():
            return True
        has_changed = False
        deadline = perf_counter() + _SECONDS_A_FRAME
        for piece in list(self._running) if moves else ():
            running = self._running[piece] = self._running.pop(piece)
            with self._guarding(running):
                running.has_changed |= running.sketch.tick(running.owed)
            running.owed = 0
            if running.has_changed:
                has_changed = True
                deadline -= running.drawing_cost
            if perf_counter() > deadline:
                break
        return has_changed

    def close(self) -> None:
        while self._running:
            self._running.popitem()[1].sketch.close()

    def _take_up_one(self) -> bool:
        """Make a sketch that is wanted. Its first drawing is its dearest, so a frame has only one."""
        wanted = {
            piece: self._gallery.display_of(piece) for piece in self._in_view if piece not in self._running
        }
        for piece, display in wanted.items():
            if display:
                running = self._running[piece] = _Mounted(Sketch(display))
                with self._guarding(running):
                    running.sketch = sketch_of(display, piece.id)
                return True
        return False

    @contextmanager
    def _guarding(self, running: _Mounted) -> Iterator[None]:
        try:
            yield
        except Exception:  # Whatever a pupil has sent, the rest of the gallery must go on.
            running.sketch.close()
            running.sketch = Sketch(UNREADABLE)
            running.has_changed = self._shell.ui.stale = True


def tiles_in(area: Area, count: int, shape: float, gap: float) -> list[Area]:
    """Cut an area into rows of equal tiles, which suit pictures of a shape: their width over their height."""

    def size_of(across: int) -> float:
        return min(area.width / across / shape, area.height / -(-count // across))

    across = max(range(1, count + 1), key=lambda each: (size_of(each), -each))
    rows = area.rows(-(-count // across), gap)
    return [tile for row in rows for tile in row.columns(across, gap)][:count]
