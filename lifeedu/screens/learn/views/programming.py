"""Answering in the computer's editor. The panel lists some of the cases that the program must meet."""

from lifeedu.school.tasks.programming import ProgramAnswer, Programming
from lifeedu.screens.learn.views.base import PanelBlock, TaskView
from lifeedu.ui.code_editor import CodeEditor
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, Style

_SMALLER = 6  # How much smaller the cases' type is than the step's.


class ProgrammingView(TaskView[Programming, ProgramAnswer]):
    def prepare(self) -> None:
        self._editor: CodeEditor | None = None
        self._shown = self.task.blank(self.world)

    def follow_editor(self, editor: CodeEditor) -> None:
        """Keep the editor and the answer in step. Show me puts its program there, and Undo takes it out."""
        attempt = self.attempt
        self._editor = editor
        editor.is_read_only = attempt.was_shown and not attempt.revealed
        if self.answer != self._shown:
            if attempt.was_shown and attempt.own_answer != self.task.blank(self.world):
                editor.replace(attempt.own_answer.text)
                self.shell.say("Undo brings your own program back.")
            editor.replace(self.answer.text)
        elif editor.text != editor.cleaned(self.answer.text):
            attempt.change(ProgramAnswer(text=editor.text), saves=False)
        self._shown = self.answer

    def gather(self) -> None:
        if self._editor:
            self.follow_editor(self._editor)
        self.attempt.change(ProgramAnswer(text=self.answer.text))  # An old draft runs on today's computer.
        self.shell.ui.refocus("Lead")

    def inputs_to_run(self, usual: tuple[tuple[int, ...], ...]) -> tuple[tuple[int, ...], ...]:
        case, _ = self.task.first_failure(self.answer) or (self.task.cases[0], None)
        return (case.given,)

    def block(self, ui: Ui, style: Style, width: float) -> PanelBlock | None:
        is_short_of_room = self.shell.projector.on and (self.attempt.hint or self.attempt.nudge)
        if self.attempt.feedback or self.attempt.revealed or is_short_of_room:
            return None
        words = "\n".join(case.in_words for case in self.task.shown_cases)
        small = Style(max(style.size - _SMALLER, CONTROL.size))
        height = ui.canvas.height_of(words, small, width)
        return PanelBlock(height, lambda area: ui.canvas.paragraph(words, area, small, ui.theme.second))

    def close(self) -> None:
        self.attempt.save_draft()
