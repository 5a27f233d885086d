"""Answering in sentences."""

from lifeedu.core import limits
from lifeedu.school.tasks.writing import Explain, WrittenAnswer
from lifeedu.screens.learn.views.base import PanelBlock, TaskView
from lifeedu.ui.area import GAP, Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.text_area import PADDING, TextArea
from lifeedu.ui.theme import ROW, Style
from lifeedu.ui.widgets import button

_ROWS = 5
_SMALLER = 4  # How much smaller the answer's type is than the question's.


class ExplainView(TaskView[Explain, WrittenAnswer]):
    check_label = "Save"

    def prepare(self) -> None:
        # With the focus, the box would swallow a clicker's keys, or scroll a long question out of sight.
        takes_focus = not (self.shell.projector.on or self.attempt.step.pictures)
        self._box = TextArea("Answer", self.answer.text, limits.WRITING_LENGTH, "Your answer", takes_focus)

    def gather(self) -> None:
        """Make the text the answer, and save each finished word in case the app is never closed properly."""
        text = self._box.text
        self.attempt.change(WrittenAnswer(text=text), saves=not text[-1:].isalnum())

    def block(self, ui: Ui, style: Style, width: float) -> PanelBlock | None:
        style = Style(style.size - _SMALLER)
        if self.attempt.is_open:
            self.gather()
            return PanelBlock(_ROWS * style.line + 2 * PADDING, lambda area: self._box.draw(ui, area, style))
        height = ui.canvas.height_of(self._box.text, style, width) if self._box.text else 0

        def draw(area: Area) -> None:
            space = Space(area)
            label = "Change my answer" if self._box.text else "Write an answer"
            button(ui, Space(space.bottom(ROW)).left, label, self._reopen, icon="pencil", id="rewrite")
            if self._box.text:
                ui.canvas.paragraph(self._box.text, space.rest, style, ui.theme.second)

        return PanelBlock(height + GAP + ROW, draw)

    def close(self) -> None:
        self.gather()
        self.attempt.save_draft()

    def _reopen(self) -> None:
        self.attempt.reopen()
        self.shell.ui.move_focus(self._box.id)
