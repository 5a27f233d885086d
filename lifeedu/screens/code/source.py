"""A lab's editor, with the line that went wrong marked in it."""

from lifeedu.screens.code.lab import Lab
from lifeedu.screens.frame.actions import Action
from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import Style

RUN = Action("run-code", "Run", "play", "Run your code, and check it", ("ctrl+return",))

_LARGEST, _SMALLEST = 30, 20  # Sizes of text.
_COLUMNS = 62  # That should be in view, with the line numbers.
_ROWS = 19
_ADVANCE, _LINE = 0.6, 1.34  # A letter's width and a line's height, as shares of its size.
_FRAME = 50  # What the editor's margins take.


def draw_source(ui: Ui, area: Area, lab: Lab) -> None:
    size = min((area.width - _FRAME) / _COLUMNS / _ADVANCE, area.height / _ROWS / _LINE, _LARGEST)
    style = ui.for_reading(Style(max(int(size), _SMALLEST), "mono"))
    error = lab.report.error if lab.report else None
    is_in_place = lab.reported_text.count("\n") == lab.editor.text.count("\n")
    marks = {error.line: ui.theme.bad} if error and error.line and is_in_place else {}
    lab.editor.draw(ui, area, style, marks)
