"""The row of buttons that run the computer and move over it."""

from typing import NamedTuple

from lifeedu.screens.circuits.computer.debugging import BACK, RESET, RUN, STEP
from lifeedu.screens.circuits.computer.reference import REFERENCE
from lifeedu.screens.circuits.computer.session import Session
from lifeedu.screens.frame.actions import UNDO, Action, Commands
from lifeedu.ui.area import GAP, Area, Space, Where
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW, SMALL
from lifeedu.ui.widgets import Kind, button, button_width, slider

_PAUSE = Action("pause", "Pause", "pause", RUN.tip)
EATERS = Action("eaters", "Eaters", "search", "Go to the eaters of the line that you clicked", ("ctrl+e",))
DIVE = Action("dive", "One glider", "glider", "Fly down to one glider, and watch it collide", ("z",))
WHOLE = Action("whole", "All the cells", "fit", "See the cells of the whole machine", ("f",))
DIAGRAM = Action("diagram", "Diagram", "chip", "See the machine as a diagram", ("d",))

_RUN_WIDTH = 140
_ROOM_FOR_LABELS = 1580
_ROOM_FOR_STEP_LABELS = 1000
_EMULATOR_ROOM_FOR_LABELS = 760
_LEAST_SPEED_WIDTH, _SPEED_WIDTH = 160, 320


def draw_controls(
    ui: Ui, row: Space, commands: Commands, session: Session | None, is_alone: bool, has_tips: bool
) -> None:
    """Draw the buttons that run the computer and choose the view of it.

    `is_alone` means that the computer has a screen to itself. If it has not, Run is a plain button, Undo is
    added, and the list of instructions takes the place of Eaters. A tooltip appears just above its button,
    where a program's mistake is written, so a button has one only if `has_tips`.
    """
    buttons = _Buttons(ui, commands, has_tips)
    width = row.rest.width
    has_labels = width > _ROOM_FOR_LABELS
    views = [DIAGRAM, WHOLE, DIVE, EATERS if is_alone else REFERENCE]
    others = len(views) + (3 if is_alone else 4)  # Besides Run.
    if width < ROW + others * (ROW + GAP):  # Then the diagram and the cells take turns at one button.
        views.remove(WHOLE if commands[DIAGRAM] else DIAGRAM)
    buttons.draw_run(
        row,
        is_running=session is not None and session.is_running,
        is_labelled=width > _RUN_WIDTH + others * (ROW + GAP),
        kind="primary" if is_alone else "plain",
    )
    for action in (BACK, STEP):
        buttons.draw(row.left, action, width > _ROOM_FOR_STEP_LABELS)
    buttons.draw(row.left, RESET, has_labels)
    if not is_alone:
        buttons.draw(row.left, UNDO, False)
    places = {
        action: row.right(button_width(ui, action.label, action.icon) if has_labels else ROW)
        for action in views
    }
    if session and commands[RUN] and row.rest.width >= _LEAST_SPEED_WIDTH:
        _draw_speed(ui, session, row.left(min(_SPEED_WIDTH, row.rest.width)), has_tips)
    for action, place in reversed(places.items()):
        buttons.draw(place, action, has_labels)


def draw_emulator_controls(ui: Ui, row: Space, commands: Commands, is_running: bool, has_tips: bool) -> None:
    """Draw the same buttons for the emulator, which has no speed and no cells to look at."""
    buttons = _Buttons(ui, commands, has_tips)
    width = row.rest.width
    buttons.draw_run(row, is_running, width >= _RUN_WIDTH + 5 * (ROW + GAP), "plain")
    for action in (BACK, STEP, RESET):
        buttons.draw(row.left, action, width > _EMULATOR_ROOM_FOR_LABELS)
    buttons.draw(row.left, UNDO, False)
    buttons.draw(row.right, REFERENCE, row.rest.width >= button_width(ui, REFERENCE.label, REFERENCE.icon))


class _Buttons(NamedTuple):
    """What the buttons of one row have in common."""

    ui: Ui
    commands: Commands
    has_tips: bool

    def draw_run(self, row: Space, is_running: bool, is_labelled: bool, kind: Kind) -> None:
        place = row.left(_RUN_WIDTH if is_labelled else ROW)
        self.draw(place, _PAUSE if is_running else RUN, is_labelled, kind, "Run")

    def draw(
        self, where: Where, action: Action, is_labelled: bool, kind: Kind = "plain", id: str = ""
    ) -> None:
        button(
            self.ui,
            where,
            action.label if is_labelled else "",
            self.commands[RUN if action is _PAUSE else action],
            icon=action.icon,
            kind=kind,
            tip=action.tip if self.has_tips else "",
            id=id or action.id,
            name=action.label,
            fades=True,
        )


def _draw_speed(ui: Ui, session: Session, area: Area, has_tip: bool) -> None:
    rows = Space(area, gap=0)
    last = len(session.speeds) - 1
    words = rows.top(SMALL.line)
    colour = ui.theme.line if ui.is_resting else ui.theme.text
    ui.canvas.text(session.speed_in_words(), words, SMALL, colour, "centre", may_cut=True)

    def slide(share: float) -> None:
        session.set_notch(round(share * last))

    tip = "Speed  (+ and −)" if has_tip else ""
    slider(ui, rows.rest, "speed", session.notch / last, slide, last, tip, "Speed", fades=True)
