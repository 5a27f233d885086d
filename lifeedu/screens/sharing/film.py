"""The animation of a pass: the whole machine at work, and then a dive down to its gliders."""

from contextlib import closing
from typing import Any, TypeVar

from lifeedu import system
from lifeedu.core.arrays import Pixels
from lifeedu.core.work import Work
from lifeedu.life.pictures.dive import Viewpoint, dive, photograph, shots_down_to
from lifeedu.life.pictures.look import Look
from lifeedu.school.progress.workshop import Stop
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.sharing.performances import rehearse
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import DARK, Style

_WIDTH, _HEIGHT = 600, 400  # Of the cells' picture, in pixels.
_HEAD, _FOOT = 76, 32
_TITLE, _WORDS, _SMALL_PRINT = Style(26, "bold"), Style(19), Style(15)
_LOOK = Look(palette="plain")
_LINGERING = 44  # Frames at the bottom of the dive.
_DIVE_TIME, _PAUSE = 80, 1200  # Milliseconds.
_RUNNING = 0.5  # The share of the work that is done before the dive.

Result = TypeVar("Result")


def scores_in_words(stop: Stop, scores: tuple[int, ...]) -> str:
    return " and ".join(kind.in_words(score) for kind, score in zip(stop.score_kinds, scores, strict=True))


class _Captions:
    """Puts the level's title, the score, and what the machine is doing round a picture of cells."""

    def __init__(self, title: str, score: str, size: str) -> None:
        self._title, self._score, self._size = title, score, size
        self._sheet = system.current().new_sheet()
        self._ui = Ui(self._sheet)

    def round(self, cells: Pixels, words: str, generation: int) -> Pixels:
        self._ui.begin((_WIDTH, _HEAD + _HEIGHT + _FOOT), 1, DARK)
        canvas = self._ui.canvas
        canvas.box(canvas.area, DARK.panel, radius=0)
        head = Space(Area(16, 6, _WIDTH - 32, _HEAD - 12), gap=0)
        row = Space(head.top(36), gap=16)
        canvas.text(self._score, row.right(canvas.width_of(self._score, _WORDS.bold)), _WORDS.bold, DARK.good)
        canvas.text(self._title, row.rest, _TITLE, DARK.text, may_cut=True)
        canvas.text(words, head.rest, _WORDS, DARK.second, may_cut=True)
        foot = Area(16, _HEAD + _HEIGHT, _WIDTH - 32, _FOOT)
        canvas.text(f"Game of Life, {self._size}", foot, _SMALL_PRINT, DARK.muted)
        canvas.text(f"Generation {generation:,}", foot, _SMALL_PRINT, DARK.muted, "right")
        pixels = self._sheet.pixels().copy()
        pixels[_HEAD : _HEAD + _HEIGHT] = cells
        return pixels


def film(shell: Shell, stop: Stop, answer: Any) -> Work[bytes]:
    """Run the machine of an answer that passes, and make a GIF of it."""
    show = yield from _as_part(rehearse(shell, stop, answer), 0, 0)
    size = f"{show.box.width:,} × {show.box.height:,} cells"
    captions = _Captions(stop.step.title, scores_in_words(stop, stop.scores(answer)), size)
    whole = Viewpoint.of(show.box, _WIDTH, _HEIGHT)
    frames: list[Pixels] = []
    words = ""
    with closing(show.board) as board:
        for said in show.script:
            if said is not None:
                words = said
                frames.append(captions.round(photograph(board.engine, whole, _LOOK), words, board.generation))
            yield _RUNNING * len(frames) / show.scenes
        shots = shots_down_to(whole, *show.busy_place(), _LINGERING)
        times = [show.pace] * (len(frames) - 1) + [_PAUSE] + [_DIVE_TIME] * len(shots)
        generation = board.generation
        diving = (
            captions.round(cells, words, generation + n) for cells, n in dive(board.engine, shots, _LOOK)
        )
        every = (frame for part in (frames, diving) for frame in part)
        return (
            yield from _as_part(system.current().pictures.gif(every, list(map(float, times))), _RUNNING, 1)
        )


def _as_part(work: Work[Result], start: float, end: float) -> Work[Result]:
    """Do some work whose progress is one stretch of a longer bar."""
    with closing(work):
        try:
            while True:
                share = next(work)
                yield start + (end - start) * (share or 0) if end else None
        except StopIteration as done:
            result: Result = done.value
            return result
