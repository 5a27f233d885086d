"""The Experiment screen: the choices beside the chart, and what can be done with the results."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from lifeedu.core.files import save_bytes
from lifeedu.core.rule import Rule
from lifeedu.labs.experiments.running import joined_table
from lifeedu.labs.experiments.saved import ON_ITS_SCREEN, Notebook
from lifeedu.screens.experiment.form import Form, first_plan
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Action, Commands, action_button
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.panels.bench import ExperimentBench
from lifeedu.screens.panels.chart import chart_picture
from lifeedu.screens.panels.place_switch import lab_switch
from lifeedu.screens.panels.stage import OpenInExplore
from lifeedu.screens.panels.tables import ask_to_save_table
from lifeedu.screens.panels.transport import BAR
from lifeedu.storage.autosave import Autosave
from lifeedu.system.files import Saving
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import ROW
from lifeedu.ui.widgets import panel

_PICTURE = Action("save-chart", "Save chart", "file", "Save the chart as a picture", ("ctrl+shift+s",))
_FORM_WIDTH = 460
_ROOM_FOR_LABELS = 1150
_GESTURES = (
    ("Drag on the chart", "Sketch your guess, before a run"),
    ("Click a dot", "Watch that run in Explore"),
)


class ExperimentScreen(Screen):
    """The screen with a form beside a chart. It opens with the user's last experiment, if there is one."""

    def __init__(self, shell: Shell, own_rule: Callable[[], Rule], open_in_explore: OpenInExplore) -> None:
        self._shell = shell
        notebook = Notebook(shell.store.journal, ON_ITS_SCREEN)
        earlier = notebook.results()
        plan = earlier[-1].plan if earlier else first_plan()
        self.bench = ExperimentBench(shell, plan, plan.measured[0], notebook)
        self.bench.open_in_explore = open_in_explore
        self._form = Form(shell, self.bench, own_rule)
        self._scroller = Scroller("form")

    @property
    def gestures(self) -> tuple[tuple[str, str], ...]:
        return _GESTURES

    def commands(self) -> Commands:
        bench = self.bench
        shell = self._shell
        is_done = any(bench.dots) and not bench.running
        picture = partial(
            shell.ask_where_to_save, "Save the chart", self._save_chart, Saving("chart", {".png": "PNG"})
        )
        return {
            actions.RUN: bench.survey.cancel if bench.running else self._start,
            actions.EXPORT: self._export if is_done else None,
            _PICTURE: picture if is_done else None,
        }

    def autosaves(self) -> list[Autosave]:
        return self.bench.autosaves()

    def catch_up(self) -> None:
        self.bench.catch_up()

    def tick(self, seconds: float) -> bool:
        return self.bench.tick(seconds)

    def draw(self, ui: Ui, area: Area) -> None:
        space = Space(area, gap=12)
        commands = self.commands()
        top = Space(space.top(ROW))
        lab_switch(self._shell, top)
        for action in (_PICTURE, actions.EXPORT):
            action_button(ui, top.right, action, commands, labelled=area.width > _ROOM_FOR_LABELS)
        form_width = min(_FORM_WIDTH, area.width * 0.42)
        side = Space(space.bottom(area.height * 0.42) if ui.is_upright else space.left(form_width), gap=12)
        self.bench.survey.draw_start(ui, Space(side.bottom(BAR)), commands[actions.RUN])
        with self._scroller.column(ui, panel(ui, side.rest, padding=16).rest) as column:
            self._form.draw(ui, column)
        self.bench.draw(ui, space.rest)

    def pose(self) -> None:
        self._start()
        while self.bench.running:
            self.bench.tick(0)

    def close(self) -> None:
        self.bench.close()

    def _start(self) -> None:
        self._form.gather()
        self.bench.run()

    def _export(self) -> None:
        ask_to_save_table(self._shell, "experiment", partial(joined_table, self.bench.shown))

    def _save_chart(self, path: Path) -> None:
        save_bytes(path, chart_picture(self.bench.chart, self.bench.dots))
        self._shell.say(f"Saved {path}.")
