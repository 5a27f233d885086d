"""A row of buttons that shows as many of their labels as it has room for."""

from collections.abc import Collection, Sequence

from lifeedu.screens.frame.actions import Action, Commands, action_button
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW
from lifeedu.ui.widgets import Kind, button_width

_GAP = 4
_GROUP_GAP = 12


def toolbar(
    ui: Ui,
    area: Area,
    groups: Sequence[Sequence[Action]],
    label_first: Sequence[Action],
    commands: Commands,
    chosen: Collection[Action] = (),
) -> None:
    """Draw groups of buttons in a row. Those in `label_first` get labels, in order, while room lasts."""
    widths = {action: float(ROW) for group in groups for action in group}
    spare = area.width - len(widths) * (ROW + _GAP) + _GAP - _GROUP_GAP * (len(groups) - 1)
    for action in filter(widths.__contains__, label_first):
        if (more := button_width(ui, action.label, action.icon) - ROW) > spare:
            break
        widths[action] += more
        spare -= more
    row = Space(area, _GAP)
    for group in groups:
        for action in group:
            kind: Kind = "chosen" if action in chosen else "plain"
            action_button(
                ui, row.left(widths[action]), action, commands, labelled=widths[action] > ROW, kind=kind
            )
        row.left(_GROUP_GAP + spare / max(len(groups) - 1, 1), gap=0)
