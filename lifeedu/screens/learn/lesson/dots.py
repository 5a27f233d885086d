"""A dot for each step of a lesson."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from lifeedu.school.course.lesson import Lesson
from lifeedu.school.progress.standing import standings_in
from lifeedu.screens.frame.questions import Choices, Menu
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.panels.badges import SIGN, draw_sign
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Control
from lifeedu.ui.theme import ROW, SMALL

_ROOM_FOR_COUNT = 240  # With less, the dots alone say which step this is.
_FEW_STEPS = 30  # More have no gaps between their dots.


@dataclass(frozen=True)
class StepDots:
    """A row of dots that shows how each step went, and which one is up. A click on one goes there.

    On a projector it shows only how far the class has come, since the answers there are no one pupil's.
    """

    shell: Shell
    lesson: Lesson
    index: int
    go_to: Callable[[int], object] | None  # None for a pupil who must stay with their class.

    def draw(self, area: Area) -> None:
        ui = self.shell.ui
        steps = self.lesson.steps
        row = Space(area)
        if area.width > _ROOM_FOR_COUNT:
            count = row.right(ui.canvas.width_of("88 of 88", SMALL))
            ui.canvas.text(f"{self.index + 1} of {len(steps)}", count, SMALL, ui.theme.muted, "right")
        gap = min(6, row.rest.width / len(steps) / 4) if len(steps) < _FEW_STEPS else 0
        standings = [] if self.shell.projector.on else standings_in(self.shell.progress, self.lesson)
        choices: Choices = {}
        for index, place in enumerate(row.rest.columns(len(steps), gap)):
            id, title = f"Step {index + 1}", steps[index].title
            standing = standings[index] if standings else None
            go = partial(self.go_to, index) if self.go_to else None
            if go and ui.is_handheld:
                choices[f"{index + 1}. {title}"] = standing or "", partial(self._leave_menu_for, go)
            elif go:
                label = f"{id}, {standing.lower()}" if standing else id
                tip = f"{title}: {standing.lower()}" if standing else title
                is_on = index == self.index
                dot = Control(id, place.inset(0, -10), tip, label=label, is_on=is_on, on_click=go)
                ui.ring(dot.area, ui.add(dot))
            if index == self.index:
                ui.canvas.box(place.middle(height=14), ui.theme.accent)
            elif standing:
                draw_sign(ui, Area(*place.centre, 0, 0).inset(-min(place.width, SIGN) / 2), standing)
            else:
                ui.canvas.box(place.middle(height=8), ui.theme.muted if index < self.index else ui.theme.line)
        if choices:  # A dot is too small for a finger, so together they are one button.
            whole = area._replace(y=area.bottom + 16 - ROW, height=ROW)
            show = partial(self.shell.show_dialog, Menu(self.shell, "Go to a step", choices))
            name = f"Step {self.index + 1} of {len(steps)}. Go to another"
            ui.ring(whole, ui.add(Control("steps", whole, label=name, on_click=show)))

    def _leave_menu_for(self, go: Callable[[], object]) -> None:
        self.shell.show_dialog(None)
        go()
