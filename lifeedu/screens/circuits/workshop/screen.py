"""The Workshop screen: the map of levels, or one of them."""

from collections import deque
from functools import partial
from typing import Any

from lifeedu.life.engines.spec import Role
from lifeedu.life.engines.table import engine_for
from lifeedu.school.authoring.drafting import Shown, TypedWork
from lifeedu.school.progress import campaign, workshop
from lifeedu.school.progress.workshop import BenchStop, ProgramStop, Stop
from lifeedu.screens.circuits.workshop.level_map import LevelMap, score_in_words
from lifeedu.screens.circuits.workshop.level_page import LevelPage
from lifeedu.screens.circuits.workshop.program_page import ProgramPage
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Action, Commands, action_button
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.frame.versions import OTHER_VERSION
from lifeedu.screens.panels.place_switch import circuits_switch
from lifeedu.storage.autosave import Autosave
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, ROW, SUBHEADING

_LEVELS = Action("levels", "Levels", "shapes", "All the levels", ("l",))
_POSED_GENERATION = 900
_GESTURES = (
    ("Drag", "Place or move a piece, or run a wire"),
    ("Enter", "On the tray: place. On a dot: wire"),
    ("← ↑ ↓ →", "Move the piece that is selected"),
)


class Workshop(Screen):
    """The screen that shows the map of levels, or the page of one. Each level keeps its own undo history."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._map = LevelMap(shell.progress, self.enter)
        self.page: LevelPage | ProgramPage | None = None
        self._pasts: dict[str, deque[Any]] = {}  # By level, so that undo outlasts a visit to another.
        for role in (Role.FAST_CPU, Role.PLANE):
            shell.engines.state(engine_for(role))  # This starts the compiler.

    def enter(self, stop: Stop | None) -> None:
        """Open a level, or go back to the map if `stop` is None."""
        self.close()
        if self.page:
            self._map.scroll_to(self.page.stop.step.id)
        self.page = None
        if isinstance(stop, ProgramStop):
            self.page = ProgramPage(self._shell, stop, partial(self._go_on_from, stop))
        elif isinstance(stop, BenchStop):
            self.page = LevelPage(self._shell, stop, partial(self._go_on_from, stop), self.enter)
            editor = self.page.bench.editor
            editor.past = self._pasts.setdefault(stop.step.id, editor.past)
        self._shell.ui.refocus()

    @property
    def gestures(self) -> tuple[tuple[str, str], ...]:
        return () if isinstance(self.page, ProgramPage) else _GESTURES

    def commands(self) -> Commands:
        return {**self.page.commands(), _LEVELS: partial(self.enter, None)} if self.page else {}

    def tick(self, seconds: float) -> bool:
        if isinstance(self.page, ProgramPage):
            return self.page.tick(seconds)
        return self.page is not None and self.page.bench.tick(seconds)

    def autosaves(self) -> list[Autosave]:
        return [self.page.autosave] if isinstance(self.page, ProgramPage) else []

    def draw(self, ui: Ui, area: Area) -> None:
        space = Space(area)
        top = space.top(ROW)
        if self.page:
            self.page.draw(ui, space.rest)
        else:
            self._map.draw(ui, space.rest)
        self._draw_heading(ui, Space(top, gap=16))  # Last, so that the Tab key starts in the level.

    def shown_work(self) -> Shown:
        if isinstance(self.page, ProgramPage):
            return TypedWork("program", self.page.editor.text)
        return self.page.bench.arrangement() if self.page else None

    def pose(self) -> None:
        self.enter(stop := next(stop for stop in workshop.bench_stops() if stop.step.id == "or"))
        if isinstance(self.page, LevelPage):
            bench = self.page.bench
            bench.editor.change(stop.level.model)
            bench.editor.select(stop.level.model.pieces[0].at)
            self.page.test()
            while bench.running:
                bench.tick(1)
            bench.replay(1)
            bench.tick(0.25)
            if bench.live:
                bench.live.step(_POSED_GENERATION)

    def close(self) -> None:
        if self.page:
            self.page.close()

    def catch_up(self) -> None:
        if self.page:
            self.page.catch_up()

    def _go_on_from(self, stop: Stop) -> None:
        self.enter(campaign.next_after(stop, self._shell.progress))

    def _draw_heading(self, ui: Ui, row: Space) -> None:
        if not (self.page and ui.is_upright):
            circuits_switch(self._shell, row)
        if self.page is None:
            return
        commands = self.commands()
        stop = self.page.stop
        action_button(ui, row.left, _LEVELS, commands, labelled=not ui.is_upright)
        if actions.SAVE in commands:
            action_button(ui, row.right, actions.SAVE, commands)
        if OTHER_VERSION in commands:
            action_button(ui, row.right, OTHER_VERSION, commands, kind="chosen")
        if isinstance(stop, BenchStop):  # A program's page has its own place for its two scores.
            score = score_in_words(stop, stop.bests(self._shell.progress))
            ui.canvas.text(score, row.right(ui.canvas.width_of(score, CONTROL)), CONTROL, ui.theme.muted)
        ui.canvas.text(stop.step.title, row.rest, SUBHEADING, ui.theme.text, may_cut=True)
