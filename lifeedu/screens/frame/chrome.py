"""What surrounds every screen: the top bar, and the progress of long work."""

from collections.abc import Sequence
from functools import partial

from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands, action_button
from lifeedu.screens.frame.job import Job
from lifeedu.screens.frame.places import ABOUT_TABS, TABS, Place
from lifeedu.screens.frame.questions import Menu
from lifeedu.screens.frame.settings_dialog import SETTINGS
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.theme import CARD_RADIUS, CONTROL, ROW, SUBHEADING
from lifeedu.ui.widgets import Kind, button, button_width, panel

_BUTTONS = (actions.ADD_STEP, actions.ATTACH, actions.PROJECTOR, SETTINGS, actions.FULL_SCREEN, actions.HELP)
_SPARED = (actions.FULL_SCREEN, actions.ADD_STEP)  # In this order, where room is short.
_GAP = 4
_LOGO_WIDTH = 184  # With the app's name.
_LOGO_GAP = 16
_MENU_WIDTH = 190

_JOB_DELAY = 0.25  # Seconds. Work that ends at once shows nothing.
_JOB_TOP = 168
_JOB_WIDTH = 680
_JOB_HEIGHT = 104


def top_bar(shell: Shell, area: Area, commands: Commands) -> None:
    ui = shell.ui
    row = Space(area, _GAP)
    tabs_width = _MENU_WIDTH if ui.is_upright else sum(button_width(ui, label) + _GAP for label in TABS)
    shown = [action for action in _BUTTONS if commands.get(action)]
    if ui.is_upright:
        shown.remove(actions.PROJECTOR)
    for action in _SPARED:
        is_short = tabs_width + (len(shown) + 1) * (ROW + _GAP) + _LOGO_GAP > area.width
        if is_short and action in shown:
            shown.remove(action)
    buttons = Space(row.right(len(shown) * (ROW + _GAP) - _GAP), _GAP)
    has_room = row.rest.width - tabs_width > _LOGO_WIDTH + _LOGO_GAP
    _logo(shell, row, with_name=has_room and not ui.is_upright)
    if ui.is_upright:
        _menu_button(shell, row.left(_MENU_WIDTH))
    else:
        for label, places in TABS.items():
            kind: Kind = "chosen" if shell.showing in places else "quiet"
            button(ui, row.left, label, partial(_open_tab, shell, places), kind=kind, id=f"tab/{places[0]}")
    for action in shown:
        is_on = action is actions.PROJECTOR and shell.projector.on
        action_button(ui, buttons.left, action, commands, kind="chosen" if is_on else "quiet")


def _logo(shell: Shell, row: Space, with_name: bool) -> None:
    ui = shell.ui
    area = row.left(_LOGO_WIDTH if with_name else ROW, _LOGO_GAP)
    button(ui, area, "", partial(shell.go, Place.HOME), kind="quiet", id="tab/home", name="Home", tip="Home")
    ui.canvas.icon("glider", area._replace(width=ROW), ui.theme.accent, size=32)
    if with_name:
        ui.canvas.text("lifeedu", area.moved(ROW, 0), SUBHEADING, ui.theme.text)


def _menu_button(shell: Shell, area: Area) -> None:
    """It stands for the tabs, where they do not fit."""
    here = next((label for label, places in TABS.items() if shell.showing in places), "Menu")
    tabs = {label: (ABOUT_TABS[label], partial(_open_tab, shell, places)) for label, places in TABS.items()}
    show = partial(shell.show_dialog, Menu(shell, "Go to", dict(tabs)))
    button(shell.ui, area, here, show, icon="menu", id="tabs", name="Menu")


def _open_tab(shell: Shell, places: Sequence[Place]) -> None:
    last_seen = next((place for place in shell.visited if place in places), places[0])
    shell.go(places[0] if shell.showing in places else last_seen)


def job_card(shell: Shell, job: Job) -> None:
    if job.seconds < _JOB_DELAY:
        return
    ui = shell.ui
    area = ui.canvas.area.inset(16)._replace(y=_JOB_TOP, height=_JOB_HEIGHT).middle(_JOB_WIDTH)
    row = panel(ui, area, "job")
    ui.canvas.outline(area, ui.theme.accent, radius=CARD_RADIUS)
    button(ui, partial(row.right, gap=24), "Cancel", shell.cancel_job, id="job/cancel")
    ui.canvas.text(job.title, row.top(36), CONTROL, ui.theme.text, may_cut=True)
    job.draw_progress(ui, row.bottom(10))
