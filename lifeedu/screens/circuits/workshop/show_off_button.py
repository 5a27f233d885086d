"""The button by which a level's page, or a puzzle's, offers to show a pass off."""

from functools import partial

from lifeedu.school.progress.workshop import Stop
from lifeedu.school.tasks.base import Answer
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.theme import ROW
from lifeedu.ui.widgets import button


def offer_to_show_off(shell: Shell, space: Space, lead: Area, stop: Stop, answer: Answer) -> Area:
    """Draw the button above the page's lead button, or beside it on a phone. Return the lead's place."""
    place, lead = lead.columns(2) if shell.ui.is_upright else (space.bottom(ROW, gap=12), lead)
    show = partial(shell.show_off, stop, answer)
    button(
        shell.ui, place, "Show it off", show, icon="star", tip="Make an animation, or a link", id="show-off"
    )
    return lead
