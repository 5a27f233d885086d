"""What surrounds every screen: the top bar, and the progress of long work."""

from collections.abc import Sequence
from functools import partial

from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands, action_button
from lifeedu.screens.frame.class_button import class_button, has_class_button
from lifeedu.screens.frame.job import Job
from lifeedu.screens.frame.places import ABOUT_TABS, TABS, Place
from lifeedu.screens.frame.questions import Menu
from lifeedu.screens.frame.settings_dialog import SETTINGS
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.frame.who import WhoIsWorking
from lifeedu.storage.pupils import Guest
from lifeedu.ui.area import Area, Space
from lifeedu.ui.theme import CARD_RADIUS, CONTROL, ROW, SMALL, SUBHEADING
from lifeedu.ui.widgets import Kind, button, button_width, panel

_BUTTONS = (
    actions.ADD_STEP,
    actions.SHARE,
    actions.ATTACH,
    actions.PROJECTOR,
    SETTINGS,
    actions.FULL_SCREEN,
    actions.HELP,
)
_SPARED = (actions.FULL_SCREEN, actions.ADD_STEP)  # Left out in this order, if room is short.
_GAP = 4
_LOGO_WIDTH = 184  # With the app's name.
_LOGO_GAP = 16
_MENU_WIDTH = 190
_MOST_SQUEEZE = 20  # What a tab gives up of its padding, if room is short.
_NARROWEST_NAME, _WIDEST_NAME = 130, 300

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
    who = _who_is_working(shell)
    others = 1 + has_class_button(shell)  # The logo, and the class's button.
    least_for_name = min(button_width(ui, who, "person", SMALL), _NARROWEST_NAME) if who else 0
    for action in (*_SPARED, actions.HELP) if who or others > 1 else _SPARED:
        is_short = tabs_width + least_for_name + (len(shown) + others) * (ROW + _GAP) + _LOGO_GAP > area.width
        if is_short and action in shown:
            shown.remove(action)
    lacking = tabs_width + least_for_name + (len(shown) + others) * (ROW + _GAP) + _LOGO_GAP - area.width
    squeeze = 0 if ui.is_upright else min(max(lacking, 0) / len(TABS), _MOST_SQUEEZE)
    tabs_width -= squeeze * len(TABS)
    buttons = Space(row.right(len(shown) * (ROW + _GAP) - _GAP), _GAP)
    for_class = row.right(ROW) if has_class_button(shell) else None
    room_for_name = min(row.rest.width - tabs_width - ROW - _LOGO_GAP - _GAP, _WIDEST_NAME)
    name = row.right(min(button_width(ui, who, "person", SMALL), room_for_name)) if who else None
    has_room = row.rest.width - tabs_width > _LOGO_WIDTH + _LOGO_GAP
    _logo(shell, row, with_name=has_room and not ui.is_upright)
    if ui.is_upright:
        _menu_button(shell, row.left(_MENU_WIDTH))
    else:
        for label, places in TABS.items():
            kind: Kind = "chosen" if shell.showing in places else "quiet"
            place = row.left(button_width(ui, label) - squeeze)
            button(ui, place, label, partial(_open_tab, shell, places), kind=kind, id=f"tab/{places[0]}")
    if name:
        _name_button(shell, name, who)
    if for_class:
        class_button(shell, for_class)
    for action in shown:
        is_on = action is actions.PROJECTOR and shell.projector.on
        action_button(ui, buttons.left, action, commands, kind="chosen" if is_on else "quiet")


def side_bar(shell: Shell, area: Area, commands: Commands) -> None:
    """Draw what the top bar holds as a column, on a phone on its side."""
    ui = shell.ui
    column = Space(area)
    _logo(shell, Space(column.top(ROW)), with_name=False)
    _menu_button(shell, column.top(ROW))
    if who := _who_is_working(shell):
        ask = partial(_ask_who, shell)
        button(ui, column.top(ROW), "", ask, icon="person", kind="quiet", id="who", name=who, tip=who)
    if has_class_button(shell):
        class_button(shell, column.top(ROW))
    for action in _BUTTONS:
        if commands.get(action) and action is not actions.PROJECTOR:
            action_button(ui, column.top(ROW), action, commands, kind="quiet")


def name_of_tab(shell: Shell) -> str:
    """Name the tab of the screen that is showing. The first screen has none."""
    return next((label for label, places in TABS.items() if shell.showing in places), "")


def _who_is_working(shell: Shell) -> str:
    """Name the worker for the top bar. The words are empty for a newcomer who is alone and has no name."""
    store = shell.store
    if isinstance(store.worker, Guest):
        return "Only looking"
    return store.journal.name or ("No name yet" if store.is_shared or len(store.pupils) > 1 else "")


def _ask_who(shell: Shell) -> None:
    shell.show_dialog(WhoIsWorking(shell))


def _name_button(shell: Shell, area: Area, who: str) -> None:
    ui = shell.ui
    tip = f"{who}: press if someone else is working"
    button(ui, area, "", partial(_ask_who, shell), id="who", name=who, tip=tip)
    row = Space(area.inset(10, 0), gap=6)
    if area.width >= min(button_width(ui, who, "person", SMALL), _NARROWEST_NAME):
        ui.canvas.icon("person", row.left(28), ui.theme.accent, 24)
    ui.canvas.text(who, row.rest, SMALL, ui.theme.text, may_cut=True)


def _logo(shell: Shell, row: Space, with_name: bool) -> None:
    ui = shell.ui
    area = row.left(_LOGO_WIDTH if with_name else ROW, _LOGO_GAP)
    button(ui, area, "", partial(shell.go, Place.HOME), kind="quiet", id="tab/home", name="Home", tip="Home")
    ui.canvas.icon("glider", area._replace(width=ROW), ui.theme.accent, size=32)
    if with_name:
        ui.canvas.text("lifeedu", area.moved(ROW, 0), SUBHEADING, ui.theme.text)


def _menu_button(shell: Shell, area: Area) -> None:
    """Draw the button that opens a menu of the tabs, on a phone, where they do not fit."""
    here = "" if shell.ui.is_sideways else name_of_tab(shell) or "Menu"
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
    ui.announce(job.title)
    job.draw_progress(ui, row.bottom(10))
