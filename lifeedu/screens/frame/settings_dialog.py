"""How the app looks and moves, on every screen. Each choice takes effect at once."""

from collections.abc import Mapping
from functools import partial

from lifeedu.core.rule import LIFE
from lifeedu.life.pictures.look import PALETTES
from lifeedu.screens.frame.actions import Action
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.legend import LEGEND_ROW, legend_row
from lifeedu.screens.frame.shell import Shell
from lifeedu.storage.settings import TEXT_SIZES
from lifeedu.ui.area import Area, ReadingSpace, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.widgets import Choice, caption, choices, switch

SETTINGS = Action("settings", "Settings", "cog", "Settings: text size, colours, motion", ("f2", "ctrl+,"))

_SIZES = {size: f"{size:.0%}" for size in TEXT_SIZES}
_THEMES = {"dark": "Dark", "light": "Light"}
_SWITCHES = {
    "marks": "Marks on cells",
    "births": "Show births",
    "grid": "Grid lines",
    "motion": "Motion",
}
_SWITCH_HEIGHT = 48


class SettingsDialog(Dialog):
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._scroller = Scroller("settings/page")

    def draw(self, ui: Ui, area: Area) -> None:
        frame = dialog_frame(self._shell, "Settings", width=1060, height=1100 if ui.is_upright else 760)
        with self._scroller.column(ui, frame.rest) as space:
            self._choose(
                ui, space, "Text size", "text_size", _SIZES, across=5 if ui.is_upright else len(_SIZES)
            )
            space.top(4)
            halves = [ReadingSpace(half) for half in space.rest.columns(2, gap=48)]
            left, right = (space, space) if ui.is_upright else halves
            self._choose(ui, left, "Theme", "theme", _THEMES, across=2)
            self._choose(ui, left, "Palette", "palette", PALETTES, across=2)
            self._switches(ui, left)
            self._sample(ui, right)
            self._for_teachers(ui, right)
            space.top(max(left.rest.y, right.rest.y) - space.rest.y, gap=0)

    def _choose(
        self, ui: Ui, space: Space, title: str, name: str, labels: Mapping[Choice, str], across: int
    ) -> None:
        shell = self._shell

        def choose(choice: Choice) -> None:
            shell.change(**{name: choice})

        caption(ui, space, title)
        choices(ui, space, labels, getattr(shell.settings, name), choose, across, id=f"settings/{name}")

    def _switches(self, ui: Ui, space: Space) -> None:
        for name, label in _SWITCHES.items():
            on = getattr(self._shell.settings, name)
            flip = partial(self._shell.change, **{name: not on})
            switch(ui, space.top(ui.target(_SWITCH_HEIGHT)), label, on, flip, id=f"settings/{name}")

    def _for_teachers(self, ui: Ui, space: Space) -> None:
        is_on = self._shell.settings.is_teacher
        if self._shell.membership and not is_on:
            return  # It would give a pupil every answer, in the middle of a class.
        flip = partial(self._shell.change, is_teacher=not is_on)
        switch(
            ui,
            space.top(ui.target(_SWITCH_HEIGHT), gap=0),
            "I am a teacher",
            is_on,
            flip,
            id="settings/is_teacher",
        )
        caption(ui, space, "For teachers only: it adds Teachers to Learn, with marking and every answer.")

    def _sample(self, ui: Ui, space: Space) -> None:
        caption(ui, space, "How cells look")
        for fate in LIFE.legend.fates:
            legend_row(ui, space.top(LEGEND_ROW), LIFE, fate, self._shell.look)
