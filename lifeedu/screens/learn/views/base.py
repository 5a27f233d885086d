"""What the view of a task can do. Each kind overrides only the parts that it needs."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from lifeedu.core.rule import Rule
from lifeedu.school.classroom.polls.tally import PollTally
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
    """The controls with which a pupil answers a task. This base class suits a step that asks nothing.

    The attempt holds the answer: a view changes it with `attempt.change`, and calls `check` to have it
    judged. Each stage calls only the methods under its own heading, and all of them have a harmless default.
    """

    has_check_button = True
    check_label = "Check"
    is_wide = False  # It needs the whole width of a projector.
    shows_what_to_mend = False  # A circuit fills in its table before the pupil has answered.

    def __init__(self, shell: Shell, attempt: Attempt, task: AnyTask, check: Command) -> None:
        self.shell = shell
        self.attempt = attempt
        self.task = task
        self.check = check
        self.world = attempt.world
        self.measured: Callable[[], tuple[int | str, ...]] = tuple  # A stage that times something sets it.
        self.tally: PollTally | None = (
            None  # On a projector: what a live class answered, once it may be seen.
        )
        self.earlier_hands: tuple[str, ...] = ()  # Those that were raised in the tally's earlier poll.
        self.sketches: tuple[tuple[tuple[float, float], ...], ...] = ()  # The curves that came with it.
        self.counted_choice = ""  # The id of the choice whose hands are being typed.
        self.prepare()

    def prepare(self) -> None:
        """Make the view's fields and tools. It is called once, when the view is made."""

    @property
    def answer(self) -> AnyAnswer:
        answer: AnyAnswer = self.attempt.answer
        return answer

    @property
    def on_screen(self) -> AnyAnswer:
        """The answer as the pupil sees it, with anything that has been typed and not yet checked."""
        return self.answer

    # In the panel.

    def block(self, ui: Ui, style: Style, width: float) -> PanelBlock | None:
        """Measure what goes under the question, if anything does."""
        return None

    def commands(self) -> Commands:
        return {}

    def guess(self) -> str:
        """Put the pupil's prediction in a few words."""
        return ""

    def class_answers(self) -> list[str]:
        """Put each of a class's answers in a few words, if a few words can say them."""
        return []

    def press_check(self) -> None:
        """Respond to the Check button. A view may have work to do before there is an answer to check."""
        self.check()

    @property
    def is_busy(self) -> bool:
        """Whether the work that `press_check` started is still going on."""
        return False

    def gather(self) -> None:
        """Make what has been typed the answer. It is called just before a check."""

    # On a board.

    def tool(self, live: LiveBoard) -> Tool | None:
        """Give the tool that clicks on the board go to, if the view has one."""
        return None

    def overlay(self, ui: Ui, marks: BoardMarks, live: LiveBoard) -> None:
        """Draw over the cells."""

    def draw_tally(self, ui: Ui, marks: BoardMarks) -> None:
        """Draw what a class answered over the cells: those of the start, if that stands beside the board."""

    def draw_beside(self, ui: Ui, area: Area, live: LiveBoard) -> Area:
        """Take any room that it needs, and return the rest for the board."""
        return area

    def draw_button(self, ui: Ui, where: Where, live: LiveBoard) -> None:
        """Draw the view's own button, beside those of the board."""

    def rule_chooser(self) -> Callable[[Rule], object] | None:
        """Give the function that the rule's switches call, if the rule is the answer."""
        return None

    def run_length(self, usual: int) -> int:
        """Say for how many generations the board runs, to play this answer out."""
        return usual

    # On a circuit.

    def follow(self, live: LiveCircuit) -> None:
        """Keep the circuit and the answer in step. It is called in every frame."""

    # On the computer.

    def follow_editor(self, editor: CodeEditor) -> None:
        """Keep the program's text and the answer in step."""

    def inputs_to_run(self, usual: tuple[tuple[int, ...], ...]) -> tuple[tuple[int, ...], ...]:
        """Choose the inputs that the gliders run the pupil's program on."""
        return usual

    # In the code lab.

    def follow_lab(self, lab: Lab) -> None:
        """Keep the answer in step with the code, and with what its run reported."""

    def close(self) -> None:
        """Save any unsaved work, and release what the view holds."""


AnyView = TaskView[Any, Any]
