"""The first screen: a running glider gun or the pupil's own page, and a card for each way in."""

from collections.abc import Callable
from functools import partial

from lifeedu.core.box import Box
from lifeedu.core.topology import Topology
from lifeedu.labs.coding.saved import personal_bests
from lifeedu.life.engines.spec import Role
from lifeedu.life.engines.table import engine_for
from lifeedu.life.library import catalogue
from lifeedu.life.simulation.board import Board
from lifeedu.life.simulation.player import Player
from lifeedu.school.homework.assignment import assignments_in
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Action, Commands
from lifeedu.screens.frame.class_button import JOIN, offers_joining
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.frame.who import WhoIsWorking, must_ask_who
from lifeedu.screens.home.own_page import OwnPage
from lifeedu.screens.learn.map.course_map import CourseMap
from lifeedu.screens.learn.map.route import Route
from lifeedu.screens.panels.readings import Readings
from lifeedu.storage.pupils import Pupil
from lifeedu.ui.area import GAP, Area, Space
from lifeedu.ui.display.board_view import BoardView
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, HEADING, ROW, SMALL, SUBHEADING
from lifeedu.ui.widgets import button, button_width, card, list_row, panel, write

_LEGEND_HEIGHT = 330
_GUN_BOARD = Topology(96, 96)
_GUN_VIEW = Box(-19, -7, 38, 24)
_POSED_GENERATION = 75
_ABOUT = "Four simple rules build machines like this glider gun."
_CARD_HEIGHT = 176
_LOW_CARD = 84  # With only a title.
_ROOM_FOR_BOTH = 1200  # The question of who is working, and the buttons' whole labels.
_WIDEST_SIDE = 560
_UPRIGHT_SIDE = 390  # Its height.
_SIDE_SHARE = 0.42  # Of the width, at most.
_COUNTERS_HEIGHT = 80
_ROOM_FOR_COUNTERS = 100
_ROOM_FOR_A_HEADING = 480
_ROOM_FOR_A_LARGE_TITLE = 300
_ROOM_FOR_LARGE_TYPE = 380
_SOMEONE_ELSE = "Someone else"
_TOUR = Action(
    "home/tour", "Teachers: start the tour", "projector", "A first lesson, for a class", ("page up",)
)
_CARDS = (
    (Place.LEARN, "book", "Lessons", "Start here: predict, watch, then build."),
    (Place.EXPLORE, "pencil", "Explore", "Draw cells, and try famous patterns."),
    (Place.COMPARE, "chip", "GPU vs CPU", "Do they agree? Which is faster?"),
    (Place.DEMO, "screen", "Demo", "Short scenes that play by themselves."),
)


class Home(Screen):
    """The first screen, with cards that lead to the others. A newcomer sees a glider gun and its legend.

    A pupil who has begun sees their own page in its place, but never on a projector, nor before they have
    said who they are. Once anyone has given a name on this login, it asks who is working.
    """

    def __init__(self, shell: Shell, route: Route, course_map: Callable[[], CourseMap]) -> None:
        self._shell = shell
        self._course_map = course_map  # Making the map reads a lesson, so it waits until it is needed.
        self.own_page = OwnPage(shell, route, course_map)
        gun = catalogue.load("gosper-glider-gun").centred().on(_GUN_BOARD)
        self.board = Board(gun, engine_for(Role.STAND_IN), history_bytes=0)
        self._player = Player(self.board, speed=6)
        self._had_motion = False
        self._view = BoardView(shell.window, "Board", self.board)
        self._view.camera.frame(_GUN_VIEW, ease=False)
        self._readings = Readings()
        self._looked_at: object = None
        self._has_begun = False

    @property
    def _knows_the_pupil(self) -> bool:
        shell = self._shell
        if shell.projector.on or must_ask_who(shell):
            return False
        journal = shell.store.journal
        if self._looked_at != (journal, journal.revision):
            self._looked_at = journal, journal.revision
            self._has_begun = bool(
                shell.progress.lesson_ids or assignments_in(journal) or personal_bests(journal)
            )
        return self._has_begun

    def commands(self) -> Commands:
        if self._knows_the_pupil:
            return {actions.NEXT: self.own_page.go_on, _TOUR: self._begin_tour}
        to_map = partial(self._shell.go, Place.LEARN)
        return {actions.PLAY: self._player.toggle, actions.NEXT: to_map, _TOUR: self._begin_tour}

    def tick(self, seconds: float) -> bool:
        if self._knows_the_pupil:
            return self.own_page.tick()
        self._follow_motion()
        self._player.tick(seconds)
        return self._view.tick(seconds, self._shell.settings.motion)

    def _follow_motion(self) -> None:
        """Play or pause the gun when the motion setting changes. With motion off, the space bar plays it."""
        motion = self._shell.settings.motion
        if motion and not self._had_motion:
            self._player.play()
        elif self._had_motion and not motion:
            self._player.pause()
        self._had_motion = motion

    def draw(self, ui: Ui, area: Area) -> None:
        space = Space(area, gap=16)
        is_own = self._knows_the_pupil
        height = _LOW_CARD if is_own and ui.is_handheld else _CARD_HEIGHT
        rows = space.bottom(2 * height).rows(2, 16) if ui.is_upright else [space.bottom(height)]
        if is_own:
            top = space.top(self._top_height(ui))
            self.own_page.draw(ui, space.rest)  # First, so that the Tab key comes to Continue first.
            self._draw_top(ui, top)
        else:
            self._draw_welcome(ui, space)
        self._draw_cards(ui, [place for row in rows for place in row.columns(len(_CARDS) // len(rows), 16)])

    def _draw_welcome(self, ui: Ui, space: Space) -> None:
        shell = self._shell
        width = min(_WIDEST_SIDE, space.rest.width * _SIDE_SHARE)
        side = panel(ui, ui.side(space, width, _UPRIGHT_SIDE), padding=14 if ui.is_handheld else 28)
        self._draw_top(ui, space.top(self._top_height(ui)))
        with self._view.showing(ui, space.rest, self._readings.look(ui, shell.look)):
            pass
        is_roomy = side.rest.width > _ROOM_FOR_A_HEADING and not ui.is_handheld
        write(ui, side, "The Game of Life", HEADING if is_roomy else SUBHEADING)
        if not ui.is_sideways:
            write(ui, side, _ABOUT, CONTROL, ui.theme.muted, 16)
        legend = side.bottom(min(_LEGEND_HEIGHT, side.rest.height - 40))
        ui.canvas.text("A colour says what happens next", side.bottom(32), CONTROL.bold, ui.theme.text)
        self._readings.legend(ui, legend, self.board, shell.look)
        if side.rest.height > _ROOM_FOR_COUNTERS:
            self._readings.counters(ui, Space(side.rest.middle(height=_COUNTERS_HEIGHT)), self.board)

    def _draw_cards(self, ui: Ui, places: list[Area]) -> None:
        for (screen, icon, title, words), place in zip(_CARDS, places, strict=True):
            go, is_low = partial(self._shell.go, screen), place.height <= _LOW_CARD
            padding = 16 if is_low else 24
            inside = card(
                ui, place, f"home/{screen.name.lower()}", go, padding=padding, label=f"{title} card"
            )
            heading = Space(inside.top(44), gap=12)
            ui.canvas.icon(icon, heading.left(36), ui.theme.accent, 36)
            style = SUBHEADING if place.width > _ROOM_FOR_A_LARGE_TITLE else CONTROL.bold
            ui.canvas.text(title, heading.rest, style, ui.theme.text)
            if not is_low:
                style = CONTROL if place.width > _ROOM_FOR_LARGE_TYPE else SMALL
                write(ui, inside, words, style, ui.theme.muted)

    def _top_height(self, ui: Ui) -> float:
        return 2 * ROW + GAP if ui.is_upright and self._shell.store.is_shared else ROW

    def _draw_top(self, ui: Ui, area: Area) -> None:
        """Draw the ways to the tour and to a class, and on a shared login the question of who is working."""
        space, is_shared = Space(area), self._shell.store.is_shared
        is_tight = is_shared and area.width < _ROOM_FOR_BOTH and not ui.is_upright
        label = "Tour" if is_tight else _TOUR.label
        tour = space.bottom(ROW) if ui.is_upright else space.right(button_width(ui, label, _TOUR.icon))
        words, icon = ("", "people") if is_tight else (JOIN, "")
        join = space.right(button_width(ui, words)) if offers_joining(self._shell) else None
        if is_shared:
            self._draw_who(ui, space.rest)
        elif self._knows_the_pupil and not ui.is_upright:
            ui.canvas.text("Hello again", space.rest, SUBHEADING, ui.theme.text)
        if join:
            go = partial(self._shell.go, Place.JOIN)
            button(
                ui, join, words, go, icon=icon, name=JOIN, tip="Join your teacher’s class", id="join-class"
            )
        button(ui, tour, label, self._begin_tour, icon=_TOUR.icon, tip=_TOUR.tip, id=_TOUR.id)

    def _begin_tour(self) -> None:
        self._course_map().begin_tour()

    def _draw_who(self, ui: Ui, area: Area) -> None:
        shell = self._shell
        row = Space(area, gap=16)
        name = shell.store.journal.name if isinstance(shell.store.worker, Pupil) else ""
        if name and self._knows_the_pupil:
            room = area.width - button_width(ui, _SOMEONE_ELSE) - 16
            hello = row.left(min(ui.canvas.width_of(f"Hello, {name}", SUBHEADING), room))
            ui.canvas.text(f"Hello, {name}", hello, SUBHEADING, ui.theme.text, may_cut=True)
        elif name:
            label = f"Continue as {name}"
            width = min(button_width(ui, label, "person"), area.width - button_width(ui, _SOMEONE_ELSE) - 16)
            list_row(ui, row.left(width), label, "person", self._carry_on, "home/carry-on", chosen=True)
        label = _SOMEONE_ELSE if name else "Who is working?"
        button(
            ui, row.left, label, lambda: shell.show_dialog(WhoIsWorking(shell, self._go_on)), id="home/who"
        )

    def _carry_on(self) -> None:
        self._shell.change_worker(self._shell.store.worker)
        self._go_on()

    def _go_on(self) -> None:
        """Stay, once it is known who is working, if they have a page here. Otherwise go to the lessons."""
        if not self._knows_the_pupil:
            self._shell.go(Place.LEARN)

    def pose(self) -> None:
        self.board.step(_POSED_GENERATION)

    def close(self) -> None:
        self.own_page.close()
        self._view.close()
        self.board.close()
