"""What the view of a task can do. Each kind overrides only the parts that it needs."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from lifeedu.core.rule import Rule
from lifeedu.school.progress.attempt import Attempt
from lifeedu.school.tasks.base import AnyAnswer, Task
from lifeedu.screens.code.lab import Lab
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.live.live_board import LiveBoard
from lifeedu.screens.learn.live.live_circuit import LiveCircuit
from lifeedu.screens.learn.live.marks import BoardMarks
from lifeedu.ui.area import Area, Where
from lifeedu.ui.code_editor import CodeEditor
from lifeedu.ui.display.tools import Tool
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import Style

AnyTask = TypeVar("AnyTask", bound=Task[Any] | None)


class PanelBlock(NamedTuple):
    """A part of the panel, measured before it is drawn."""

    height: float
    draw: Callable[[Area], object]


class TaskView(Generic[AnyTask, AnyAnswer]):
    """As it stands, it is the view of a step that asks nothing. `check` judges the answer."""

    has_check_button = True
    check_label = "Check"
    is_wide = False  # It needs the whole width of a projector.
    shows_what_to_mend = False  # A circuit fills in its table before the pupil has answered.

    def __init__(self, shell: Shell, attempt: Attempt, task: AnyTask, check: Command) -> None:
        self.shell, self.attempt, self.task, self.check = shell, attempt, task, check
        self.world = attempt.world
        self.prepare()

    def prepare(self) -> None:
        """Make its fields and tools."""

    @property
    def answer(self) -> AnyAnswer:
        answer: AnyAnswer = self.attempt.answer
        return answer

    # In the panel.

    def block(self, ui: Ui, style: Style, width: float) -> PanelBlock | None:
        """What goes under the question."""
        return None

    def commands(self) -> Commands:
        return {}

    def guess(self) -> str:
        """A prediction, in a few words."""
        return ""

    def press_check(self) -> None:
        """A view may have work of its own to do before there is an answer to check."""
        self.check()

    @property
    def is_busy(self) -> bool:
        """With that work."""
        return False

    def gather(self) -> None:
        """Just before a check: make what has been typed the answer."""

    # On a board.

    def tool(self, live: LiveBoard) -> Tool | None:
        return None

    def overlay(self, ui: Ui, marks: BoardMarks, live: LiveBoard) -> None:
        """Draw over the cells."""

    def draw_beside(self, ui: Ui, area: Area, live: LiveBoard) -> Area:
        """Take any room that it needs, and return the rest for the board."""
        return area

    def draw_button(self, ui: Ui, where: Where, live: LiveBoard) -> None:
        """Its own, beside the board's."""

    def rule_chooser(self) -> Callable[[Rule], object] | None:
        """If the rule is the answer: what its switches do."""
        return None

    def run_length(self, usual: int) -> int:
        return usual

    # On a circuit.

    def follow(self, live: LiveCircuit) -> None:
        """Keep the circuit and the answer in step. It is called in every frame."""

    # On the computer.

    def follow_editor(self, editor: CodeEditor) -> None:
        """The same, for the program's text."""

    def inputs_to_run(self, usual: tuple[tuple[int, ...], ...]) -> tuple[tuple[int, ...], ...]:
        return usual

    # In the code lab.

    def follow_lab(self, lab: Lab) -> None:
        """The same, for the code and what its run reported."""

    def close(self) -> None:
        """Give back what it holds."""


AnyView = TaskView[Any, Any]
