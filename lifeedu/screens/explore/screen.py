"""Explore's layout, and its commands."""

from functools import partial
from typing import Protocol

from lifeedu.core.pattern import Pattern
from lifeedu.life.library.catalogue import Arrangement
from lifeedu.school.authoring.drafting import Shown
from lifeedu.school.scenes.layout import LONGEST_SIDE
from lifeedu.screens.explore.browser import PatternBrowser
from lifeedu.screens.explore.drawers import BOARD, BoardDrawer, RuleDrawer, SoupDrawer
from lifeedu.screens.explore.engine_switch import engine_switch
from lifeedu.screens.explore.files import Files
from lifeedu.screens.explore.findings import IdentifyPanel
from lifeedu.screens.explore.selection import Selection
from lifeedu.screens.explore.workbench import Workbench
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Action, Commands, action_button
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.panels.brushes import BRUSHES_HEIGHT, Brushes
from lifeedu.screens.panels.go_to import GoTo
from lifeedu.screens.panels.readings import Readings, legend_height, plot_table
from lifeedu.screens.panels.tables import ask_to_save_table
from lifeedu.screens.panels.toolbar import toolbar
from lifeedu.screens.panels.transport import (
    BAR,
    history_commands,
    journey,
    player_commands,
    speed_slider,
    timeline,
    transport,
    zoom_commands,
)
from lifeedu.ui.area import Area, Space
from lifeedu.ui.display.tools import Pencil, Tool
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import ROW, SMALL, SUBHEADING
from lifeedu.ui.widgets import button, panel, segments

_SIDE_WIDTH = 440  # The engine switch lines up under the side panel.
_UPRIGHT_READINGS = 312  # The side panel's height, when it is below the board.
_WAYS_BACK = {Place.LESSON: "Back to the lesson", Place.CLASS: "Back to the class"}
_DRAWER_SHARE = 0.36  # The share of the height that it takes there while a drawer is open.
_HISTORY_HEIGHT = 44
_WIDEST_SPEED_SLIDER = 360
_LEAST_PLOT_HEIGHT = 110
_ROOMY_PANEL = 560  # A side panel at least this tall stretches its legend.
_ROOMY_LEGEND = 1.14  # The legend is then this many times as tall.
_SAVE_PLOT = Action("save-plot", "Save the plot", "save", "Save the plot’s numbers as CSV", ("ctrl+shift+s",))
_POSED_GENERATION = 120
_TOOLBAR = (
    (actions.LIBRARY, actions.SOUP, actions.CLEAR),
    (actions.OPEN, actions.SAVE),
    (actions.DRAW, actions.SELECT, actions.LOCK),
    (actions.UNDO, actions.REDO),
    (actions.FIT, actions.GRID),
    (actions.IDENTIFY, BOARD),
)
_UPRIGHT_TOOLBARS = (_TOOLBAR[0], _TOOLBAR[1], _TOOLBAR[5]), _TOOLBAR[2:5]
_LABEL_FIRST = (
    *(actions.LIBRARY, BOARD, actions.SOUP, actions.CLEAR, actions.IDENTIFY),
    *(actions.OPEN, actions.SAVE, actions.DRAW, actions.SELECT, actions.LOCK, actions.FIT),
)


class Drawer(Protocol):
    """Something that opens in the side panel, in place of the plot and the legend."""

    title: str

    def draw(self, ui: Ui, space: Space) -> None: ...


_TABS: dict[str, type[BoardDrawer | RuleDrawer]] = {
    "board": BoardDrawer,
    "rule": RuleDrawer,
}
_LONGEST_RULE_NAME = 22


class Explore(Screen):
    """The screen on which the user draws, runs and studies one board.

    The board belongs to the `Workbench`. This class lays the screen out, and remembers which tool is in use
    and which drawer is open. While the board is locked, the pencil and the editing commands are off.
    """

    def __init__(self, shell: Shell, from_a_link: Arrangement | None = None) -> None:
        self._shell = shell
        self.workbench = Workbench(shell, from_a_link)
        self.view = self.workbench.view
        self.files = Files(self.workbench)
        self.selection = Selection(self.workbench)
        self._pencil = Pencil(self.workbench.board, self.workbench.player.interrupt)
        self._tool = actions.DRAW
        self._readings = Readings()
        self._brushes = Brushes(self._pencil, partial(self._take, actions.DRAW))
        self.came_from: Place | None = None  # Where the board was sent from, until the user goes back.
        self._sent_name = ""
        self._drawer: Drawer | None = None
        self._scroller = Scroller("drawer")

    @property
    def _tab(self) -> str | None:
        """Which tab of the board's drawer is open, if any."""
        for tab, kind in _TABS.items():
            if type(self._drawer) is kind:
                return tab
        return None

    def commands(self) -> Commands:
        workbench = self.workbench
        shell = self._shell
        board = workbench.board
        edits: Commands = {
            actions.SOUP: self._soup,
            actions.CLEAR: workbench.clear,
            actions.UNDO: partial(self._travel, board.undo) if board.timeline.can_undo else None,
            actions.REDO: partial(self._travel, board.timeline.redo) if board.timeline.can_redo else None,
            actions.SELECT_ALL: self._select_all,
            **self.selection.commands(),
        }
        is_locked = self._tool is actions.LOCK
        if is_locked:
            edits = dict.fromkeys(edits) | {actions.COPY: edits[actions.COPY]}
        return {
            **player_commands(workbench.player),
            **history_commands(workbench.player, board),
            actions.GO_TO: lambda: shell.show_dialog(GoTo(shell, workbench.player)),
            actions.FIT: workbench.fit,
            **zoom_commands(workbench.view.camera),
            actions.GRID: lambda: shell.change(grid=not shell.settings.grid),
            actions.LIBRARY: lambda: shell.show_dialog(PatternBrowser(workbench, self.files, self._stamp)),
            actions.OPEN: self.files.choose_to_open,
            actions.SAVE: self.files.choose_to_save,
            _SAVE_PLOT: partial(ask_to_save_table, shell, "population", partial(plot_table, board)),
            actions.DRAW: partial(self._take, actions.DRAW),
            actions.SELECT: partial(self._take, actions.SELECT),
            actions.LOCK: partial(self._take, actions.DRAW if is_locked else actions.LOCK),
            actions.IDENTIFY: lambda: self._open(IdentifyPanel(workbench, self.selection.box)),
            BOARD: self._close_drawer if self._tab else partial(self._open_tab, "board"),
            **edits,
            actions.DONE: self._let_go,
        }

    def tick(self, seconds: float) -> bool:
        moved = self.workbench.tick(seconds)
        recounted = self._readings.update(self.workbench.board)
        return moved or recounted

    def draw(self, ui: Ui, area: Area) -> None:
        workbench = self.workbench
        commands = self.commands()
        space = Space(area, gap=12)
        chosen = [self._tool]
        if self._shell.settings.grid:
            chosen.append(actions.GRID)
        if self._tab:
            chosen.append(BOARD)
        for groups in _UPRIGHT_TOOLBARS if ui.is_upright else (_TOOLBAR,):
            toolbar(ui, space.top(ROW), groups, _LABEL_FIRST, commands, chosen)
        if ui.is_upright:
            engines = space.bottom(BAR)
            side = space.bottom(self._side_height(area))
            bar = Space(space.bottom(BAR))
        else:
            bar = Space(space.bottom(BAR))
            side = space.right(_SIDE_WIDTH, gap=16)
            engines = bar.right(_SIDE_WIDTH, gap=16)
        history = Space(space.bottom(ui.target(_HISTORY_HEIGHT), gap=4))
        look = self._readings.look(ui, self._shell.look)
        self._brushes.follow(workbench.board.rule)
        if workbench.board.rule.states > 2:
            self._brushes.draw(ui, space.top(BRUSHES_HEIGHT), workbench.board.rule, look)
        with workbench.view.showing(ui, space.rest, look, self._tool_in_use()):
            self.selection.draw(ui)
            if isinstance(self._drawer, IdentifyPanel):
                self._drawer.label(ui)
        needs_paste_button = ui.is_touched and self._tool is actions.SELECT  # A tablet has no Ctrl V.
        if self.selection.box or self.selection.in_hand or needs_paste_button:
            self._selection_bar(ui, space.rest, commands)
        if self.came_from is Place.EXPERIMENT and workbench.board.about().name != self._sent_name:
            self.came_from = None
        if self.came_from:
            row = Space(Space(space.rest.inset(12)).top(ROW))
            button(
                ui,
                row.left,
                _WAYS_BACK.get(self.came_from, "Back to the chart"),
                partial(self._go_back, self.came_from),
                icon="left",
                kind="primary",
                id="back-to-lesson",
            )
        button(
            ui, history.right, "Go to…", commands[actions.GO_TO], tip=actions.GO_TO.tip, id=actions.GO_TO.id
        )
        if not journey(ui, history.rest, workbench.player):
            timeline(ui, history.rest, workbench.player, workbench.board)
        transport(ui, bar, workbench.player, commands)
        speed_slider(ui, bar.left(min(_WIDEST_SPEED_SLIDER, bar.rest.width)), workbench.player)
        engine_switch(ui, engines, workbench)
        self._side_panel(ui, side)

    def open(self, arrangement: Arrangement) -> None:
        self.workbench.open(arrangement)

    def receive(self, arrangement: Arrangement, sender: Place, plays: bool) -> None:
        """Open a board from another screen, and offer a button that goes back there."""
        self.open(arrangement)
        self._close_drawer()
        self.came_from = sender
        self._sent_name = arrangement.pattern.name
        if plays:
            self.workbench.player.play(at_once=False)

    def shown_work(self) -> Shown:
        return self.workbench.arrangement(LONGEST_SIDE**2)

    def pose(self) -> None:
        for _ in range(_POSED_GENERATION):
            self.workbench.board.note_population()
            self.workbench.board.step(1)

    def close(self) -> None:
        self.workbench.close()

    def _go_back(self, place: Place) -> None:
        self.came_from = None
        self._shell.go(place)

    def _tool_in_use(self) -> Tool | None:
        if self._tool is actions.LOCK:
            return None
        return self.selection if self._tool is actions.SELECT or self.selection.in_hand else self._pencil

    def _selection_bar(self, ui: Ui, board: Area, commands: Commands) -> None:
        shown = [action for action in (*self.selection.commands(), actions.DONE) if commands[action]]
        if not self.selection.box:
            hidden = (actions.COPY, actions.PASTE) if self.selection.in_hand else (actions.COPY,)
            shown = [action for action in shown if action not in hidden]
        padding = 8
        gap = 4
        width = len(shown) * (ROW + gap) - gap + 2 * padding
        area = Space(board.inset(12)).bottom(ROW + 2 * padding).middle(width=width)
        row = panel(ui, area, "selection-bar", padding)
        ui.canvas.outline(area, ui.theme.line, width=2, radius=16)
        for action in shown:
            action_button(ui, partial(row.left, gap=gap), action, commands, kind="quiet")

    def _side_height(self, area: Area) -> float:
        """Return the height of the side panel in an upright window, where it goes below the board."""
        return area.height * _DRAWER_SHARE if self._drawer else _UPRIGHT_READINGS

    def _side_panel(self, ui: Ui, area: Area) -> None:
        space = panel(ui, area, padding=12 if ui.is_handheld else 24)
        if self._drawer is None:
            self._draw_readings(ui, space)
        else:
            self._readings.counters(ui, space, self.workbench.board)
            self._draw_drawer(ui, space, self._drawer)

    def _draw_readings(self, ui: Ui, space: Space) -> None:
        board = self.workbench.board
        name = board.about().name or "Your board"
        heading = Space(space.top(36, gap=0))
        if not ui.is_upright:  # An upright window has no room for the plot.
            corner = ui.within_reach(heading.right(44).inset(0, -4))
            action_button(ui, corner, _SAVE_PLOT, self.commands(), kind="quiet")
        ui.canvas.text(name, heading.rest, SUBHEADING, ui.theme.text, may_cut=True)
        topology = board.topology
        place = "the infinite plane"
        if topology.bounded:
            place = f"{topology.width}×{topology.height}, {topology.edges} edges"
        rule = board.rule.name
        if len(rule) > _LONGEST_RULE_NAME:  # A MAP rule would leave no room for the place.
            rule = f"{rule[: _LONGEST_RULE_NAME // 2]}…"
        ui.canvas.text(f"{rule}, {place}", space.top(28), SMALL, ui.theme.muted, may_cut=True)
        self._readings.counters(ui, space, board)
        roomy = legend_height(space.rest.width, board.rule) * (
            1 if space.rest.height < _ROOMY_PANEL else _ROOMY_LEGEND
        )
        legend = space.bottom(min(roomy, space.rest.height), gap=12)
        if space.rest.height > _LEAST_PLOT_HEIGHT:
            self._readings.plot(ui, space.rest, board)
        self._readings.legend(ui, legend, board, self._shell.look)

    def _draw_drawer(self, ui: Ui, space: Space, drawer: Drawer) -> None:
        heading = Space(space.top(ROW, gap=16))
        button(
            ui,
            heading.right,
            "",
            self._close_drawer,
            icon="close",
            kind="quiet",
            id="drawer/close",
            name="Close drawer",
        )
        if self._tab:
            titles = {tab: kind.title for tab, kind in _TABS.items()}
            segments(ui, heading.rest, titles, self._tab, self._open_tab, id="drawer/tab")
        else:
            ui.canvas.text(drawer.title, heading.rest, SUBHEADING, ui.theme.text)
        with self._scroller.column(ui, space.rest) as column:
            drawer.draw(ui, column)

    def _open(self, drawer: Drawer) -> None:
        self._drawer = drawer
        self._scroller.offset = 0

    def _open_tab(self, tab: str) -> None:
        self._open(_TABS[tab](self.workbench))

    def _close_drawer(self) -> None:
        self._drawer = None

    def _soup(self) -> None:
        self.workbench.make_soup()
        self._open(SoupDrawer(self.workbench))

    def _take(self, tool: Action) -> None:
        self._tool = tool
        self.selection.let_go()

    def _stamp(self, pattern: Pattern) -> None:
        self.selection.pick_up(pattern)
        if self._tool is actions.LOCK:
            self._tool = actions.DRAW

    def _select_all(self) -> None:
        self._take(actions.SELECT)
        cells = self.workbench.board.snapshot().box
        topology = self.workbench.board.topology
        if cells.area:
            self.selection.box = cells
        elif topology.bounded:
            self.selection.box = topology.box

    def _let_go(self) -> None:
        if self.selection.box or self.selection.in_hand:
            self.selection.let_go()
        else:
            self._close_drawer()

    def _travel(self, move: Command) -> None:
        """Pause, and undo or redo by calling `move`. If the board changes size, bring it all into view."""
        board = self.workbench.board
        before = board.topology.box
        self.workbench.player.pause()
        self.selection.box = None
        move()
        if board.topology.box != before and board.topology.bounded:
            self.workbench.view.camera.frame(board.topology.box)
