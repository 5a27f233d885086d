"""What a step can ask of a pupil.

A `Task` is the question, as a lesson's table sets it. An `Answer` is what the pupil gives, and `Feedback` is
the task's judgement of it. An `OpenEnded` task has many right answers, and may judge them by a `Goal`.

Each kind of task is one model here, listed in `TASKS`, and one view in `screens/learn/views/`.
"""

from typing import Any

from lifeedu.school.tasks.base import Task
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

TASKS: dict[str, type[Task[Any]]] = {
    kind.NAME: kind
    for kind in (
        Choose,
        Number,
        Explain,
        Click,
        Colour,
        Paint,
        Draw,
        PlacePart,
        ChangeRule,
        Switches,
        Expression,
        Write,
        Gliders,
        Wiring,
        Programming,
        ProgramPuzzle,
        Coding,
    )
}
