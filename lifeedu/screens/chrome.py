"""What surrounds every screen: the top bar, the frame of a dialog, and the progress of long work."""

from functools import partial

from lifeedu.screens import actions
from lifeedu.screens.actions import Commands, action_button
from lifeedu.screens.job import Job
from lifeedu.screens.shell import Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Control
from lifeedu.ui.theme import CONTROL, ROW, SUBHEADING, TITLE
from lifeedu.ui.widgets import button, button_width, panel

# Each tab's label, and the screens that belong to it. A click opens the one last seen, and then the first.
TABS = {
    "Learn": ("learn", "lesson"),
    "Explore": ("explore",),
    "Compare": ("compare", "race"),
    "Chaos": ("chaos",),
    "Circuits": ("circuits",),
    "Surfaces": ("surfaces",),
}
_BUTTONS = (actions.PROJECTOR, actions.THEME, actions.FULL_SCREEN, actions.HELP)


def top_bar(shell: Shell, area: Area, commands: Commands) -> None:
    ui, row = shell.ui, Space(area, gap=4)
    buttons = Space(row.right(len(_BUTTONS) * (ROW + 4) - 4), gap=4)
    tabs_width = sum(button_width(ui, label) + 4 for label in TABS)
    has_room = row.rest.width - tabs_width > 200
    home = row.left(184 if has_room else ROW, gap=16)
    button(ui, home, "", partial(shell.go, "home"), kind="quiet", id="Home", tip="Home")
    ui.canvas.icon("glider", home._replace(width=ROW), ui.theme.accent, 32)
    if has_room:
        ui.canvas.text("lifeedu", home.moved(ROW, 0), SUBHEADING, ui.theme.text)
    for label, screens in TABS.items():
        place, chosen = row.left(button_width(ui, label)), shell.showing in screens
        last_seen = next((name for name in shell.visited if name in screens and not chosen), screens[0])
        button(ui, place, label, partial(shell.go, last_seen), kind="chosen" if chosen else "quiet")
    for action in _BUTTONS:
        action_button(
            ui,
            buttons.left(ROW),
            action,
            commands,
            kind="chosen" if action is actions.PROJECTOR and shell.projector.on else "quiet",
        )


class Dialog:
    """For one that only has to draw itself."""

    def commands(self) -> Commands:
        return {}

    def tick(self, seconds: float) -> bool:
        return False

    def close(self) -> None:
        pass


def dialog_frame(shell: Shell, title: str, width: float, height: float) -> Space:
    """Dim the screen, and give the room inside a card on top of it."""
    ui, close = shell.ui, partial(shell.show_dialog, None)
    ui.cover()
    ui.add(Control("Outside", ui.canvas.area, focusable=False, on_click=close))
    ui.canvas.box(ui.canvas.area, ui.theme.veil, 0)
    space = panel(ui, ui.canvas.area.inset(24).middle(width, height), "Dialog", 32)
    heading = Space(space.top(ROW, gap=16))
    button(ui, heading.right(ROW), "", close, icon="close", kind="quiet", id="Close", tip="Close  (Esc)")
    ui.canvas.text(title, heading.rest, TITLE, ui.theme.text, may_cut=True)
    return space


def job_card(shell: Shell, job: Job) -> None:
    """Work that ends at once shows nothing."""
    if job.seconds < 0.25:
        return
    ui = shell.ui
    area = Area(ui.canvas.area.centre[0] - 340, 168, 680, 104)
    row = panel(ui, area, "Job")
    ui.canvas.outline(area, ui.theme.accent, 2, 16)
    button(ui, row.right(140, gap=24), "Cancel", shell.cancel_job, id="Cancel job")
    ui.canvas.text(job.title, row.top(36), CONTROL, ui.theme.text, may_cut=True)
    job.draw_progress(ui, row.bottom(10))
