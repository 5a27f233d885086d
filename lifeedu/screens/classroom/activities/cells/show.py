"""What everyone sees of a game: a headline over the two boards, the speeds, or the shader."""

from lifeedu.school.classroom.activities.cells.game import BoardPair, CellGame, CellPhase
from lifeedu.screens.classroom.activities.cells import wording
from lifeedu.screens.classroom.activities.cells.ending import draw_shader, draw_speeds
from lifeedu.screens.classroom.activities.cells.pictures import draw_pair
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.panels.text import prose_height, write_prose
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, HEADING, SUBHEADING, TITLE, Style

_FIRST_SECONDS = 1.5  # To find the first pink cell, before the boards run.
_SECONDS_A_GENERATION = 0.7
_ROOMY = 1400  # The width from which the words are larger.
_SPEED = "How fast were you?", "The computer follows the same rules, on a board of its own."
_SHADER = (
    "You have just been a fragment shader",
    "That is a small program. A GPU runs a copy for every pixel, all at once. Here is the real one.",
)


def draw_headline(ui: Ui, space: Space, headline: str, detail: str) -> None:
    """Write a headline with a line under it. They keep one height, so that the boards below stay still."""
    width = space.rest.width
    is_roomy = width > _ROOMY
    largest = HEADING if is_roomy else TITLE
    styles = largest, TITLE, SUBHEADING, CONTROL.bold
    style = next((each for each in styles if ui.canvas.width_of(headline, each) <= width), styles[-1])
    place = space.top(largest.line, gap=0)
    ui.land("cells/headline", place, headline)
    ui.canvas.text(headline, place, style, ui.theme.text)
    small = Style(SUBHEADING.size) if is_roomy else CONTROL
    height = max(prose_height(ui, detail, small, width), small.line * (2 if ui.is_upright else 1))
    write_prose(ui, Space(space.top(height, gap=12)), detail, small)
    ui.announce(f"{headline}. {detail.replace('**', '')}")


class GameShow:
    """The part of a game that is the same on every screen. It plays each phase's boards once."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._game: CellGame | None = None
        self._film: list[BoardPair] = []
        self._seconds = 0.0

    @property
    def is_playing(self) -> bool:
        return self._frame < len(self._film) - 1

    def follow(self, game: CellGame | None) -> None:
        if game is not self._game and game != self._game:
            self._film = game.film() if game else []
            self._seconds = 0
        self._game = game

    def hurry(self) -> None:
        self._seconds = _FIRST_SECONDS + len(self._film) * _SECONDS_A_GENERATION

    def tick(self, seconds: float) -> bool:
        before = self._frame
        self._seconds += seconds
        return self._frame != before

    def draw(self, ui: Ui, area: Area, game: CellGame) -> None:
        space = Space(area)
        if game.phase is CellPhase.SPEED:
            draw_headline(ui, space, *_SPEED)
            draw_speeds(ui, space.rest, game)
        elif game.phase is CellPhase.SHADER:
            draw_headline(ui, space, *_SHADER)
            draw_shader(ui, space.rest)
        else:
            draw_headline(ui, space, *wording.about_the_boards(game, self._film, not self.is_playing))
            self.draw_boards(ui, space.rest, game)

    def draw_boards(self, ui: Ui, area: Area, game: CellGame) -> None:
        name = "One slip" if game.phase is CellPhase.WHAT_IF else "Our board"
        draw_pair(ui, area, self._film[self._frame], self._shell.look, name)

    @property
    def _frame(self) -> int:
        due = 1 + (self._seconds - _FIRST_SECONDS) // _SECONDS_A_GENERATION
        return max(min(int(due), len(self._film) - 1), 0)
