"""How a pupil answers each kind of task on screen.

A `TaskView` turns clicks and keys into an answer. It may have a block in the panel, a tool for the board, and
an overlay that is drawn on the cells. `VIEWS` gives the view for each kind of task.

Read `base.py` first, and then `choosing.py` for an example.
"""

from lifeedu.school.progress.attempt import Attempt
from lifeedu.school.tasks.coding import Coding
from lifeedu.school.tasks.levels import Gliders, Wiring
from lifeedu.school.tasks.logic import Expression, Switches
from lifeedu.school.tasks.making import ChangeRule, Draw, PlacePart
from lifeedu.school.tasks.picking import Click, Colour, Paint
from lifeedu.school.tasks.program_puzzle import ProgramPuzzle
from lifeedu.school.tasks.programming import Programming
from lifeedu.school.tasks.questions import Choose, Number
from lifeedu.school.tasks.tape import Write
from lifeedu.school.tasks.writing import Explain
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.views.base import AnyView, TaskView
from lifeedu.screens.learn.views.choosing import ChooseView
from lifeedu.screens.learn.views.coding import CodingView
from lifeedu.screens.learn.views.levels import LevelView
from lifeedu.screens.learn.views.logic import ExpressionView, SwitchesView
from lifeedu.screens.learn.views.making import DrawView, PlaceView, RuleView
from lifeedu.screens.learn.views.picking import ClickView, ColourView, PaintView
from lifeedu.screens.learn.views.programming import ProgrammingView
from lifeedu.screens.learn.views.tape import WriteView
from lifeedu.screens.learn.views.typing import NumberView
from lifeedu.screens.learn.views.writing import ExplainView
from lifeedu.ui.events import Command

VIEWS: dict[type, type[AnyView]] = {
    Choose: ChooseView,
    Number: NumberView,
    Explain: ExplainView,
    Click: ClickView,
    Colour: ColourView,
    Paint: PaintView,
    Draw: DrawView,
    PlacePart: PlaceView,
    ChangeRule: RuleView,
    Switches: SwitchesView,
    Expression: ExpressionView,
    Write: WriteView,
    Gliders: LevelView,
    Wiring: LevelView,
    Programming: ProgrammingView,
    ProgramPuzzle: ProgrammingView,
    Coding: CodingView,
}


def view_for(shell: Shell, attempt: Attempt, check: Command) -> AnyView:
    """Make the view for an attempt's task. The view calls `check` to have the answer judged."""
    task = attempt.task
    kind = VIEWS[type(task)] if task else TaskView
    return kind(shell, attempt, task, check)
