"""The ways in to a live class from other screens: Join a class, and the class's button in the top bar."""

from collections.abc import Callable
from functools import partial

from lifeedu import system
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW, SMALL, Colour
from lifeedu.ui.widgets import button

JOIN = "Join a class"
LOST = "No connection. Your work is kept, and will be sent."
_DOT = 7  # Its radius.


def can_join() -> bool:
    """Say whether there can be a class to join. A page reaches only its own host, so that must be a hub."""
    machine = system.current()
    return bool(machine.hub or not machine.site)


def offers_joining(shell: Shell) -> bool:
    """Say whether a screen should offer to join. A hub's page has the top bar's button for that."""
    is_a_page = system.current().site or shell.ui.is_handheld
    return not (is_a_page or shell.room or shell.membership or shell.projector.on)


def has_class_button(shell: Shell) -> bool:
    return bool(shell.room or shell.membership or system.current().hub)


def draw_lost_line(ui: Ui, words: str, colour: Colour) -> None:
    """Say along the window's foot that a connection is lost. It moves nothing, and clicks pass through it."""
    strip = Space(ui.canvas.area).bottom(SMALL.line)
    ui.canvas.box(strip, colour, radius=0)
    ui.canvas.text(words, strip, SMALL.bold, ui.theme.panel, "centre", may_cut=True)
    ui.announce(words)


def offer_to_carry_on(shell: Shell, space: Space, title: str, carry_on: Callable[[], object]) -> None:
    """Take a row from the top of a screen, for a class that was not ended."""
    ui, row = shell.ui, Space(space.top(ROW), gap=16)
    button(
        ui, row.left, f"Carry on with {title}", carry_on, icon="people", kind="primary", id="class/carry-on"
    )
    ui.canvas.text("This class was not ended.", row.rest, SMALL, ui.theme.muted, may_cut=True)


def class_button(shell: Shell, area: Area) -> None:
    """Draw the button that leads to the class. Its dot says whether the hub is in reach."""
    ui, room, membership = shell.ui, shell.room, shell.membership
    place = Place.CLASS if room else Place.JOIN
    if room:
        is_up = room.is_open
        words = f"Your class, {room.title}" + ("" if is_up else ": no connection")
    elif membership and shell.has_lost_class:
        is_up, words = False, LOST
    elif membership and membership.seated:
        is_up, words = True, f"Your class, {membership.seated.title}"
    else:
        is_up, words = None, JOIN
    go = shell.screen.commands().get(actions.MY_CLASS) if shell.showing is place else None
    button(ui, area, "", go or partial(shell.go, place), icon="people", id="class", name=words, tip=words)
    corner = area.right - _DOT - 3, area.y + _DOT + 3
    if is_up is not None:  # A ring differs from a dot in more than its colour.
        ui.canvas.dot(corner, _DOT, ui.theme.good if is_up else ui.theme.helped, stroke=0 if is_up else 3)
