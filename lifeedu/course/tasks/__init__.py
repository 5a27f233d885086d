"""What a step can ask. Each kind of task is one model here, and one view in `screens/learn/views/`."""

from typing import Any

from lifeedu.course.tasks.base import Task
from lifeedu.course.tasks.coding import Coding
from lifeedu.course.tasks.levels import Gliders, Wiring
from lifeedu.course.tasks.logic import Expression, Switches
from lifeedu.course.tasks.making import ChangeRule, Draw, PlacePart
from lifeedu.course.tasks.picking import Click, Colour, Paint
from lifeedu.course.tasks.programming import Programming
from lifeedu.course.tasks.questions import Choose, Number
from lifeedu.course.tasks.tape import Write
from lifeedu.course.tasks.writing import Explain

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
        Coding,
    )
}
