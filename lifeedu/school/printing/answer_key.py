"""A step's answer and its usual wrong answers, in words for a teacher."""

from collections.abc import Iterator
from textwrap import dedent, indent
from typing import NamedTuple

from lifeedu.core.words import LETTERED_COLUMNS, cell_name, counted
from lifeedu.school.course.lesson import Step
from lifeedu.school.judging.diagnosis import MISTAKES
from lifeedu.school.judging.world import CellSet, World
from lifeedu.school.tasks.coding import Coding
from lifeedu.school.tasks.levels import Level
from lifeedu.school.tasks.logic import Expression, Switches
from lifeedu.school.tasks.making import ChangeRule, Making, MakingCells, PlacePart
from lifeedu.school.tasks.picking import Click, Colour, Paint
from lifeedu.school.tasks.programming import Programming
from lifeedu.school.tasks.questions import Choose, Number, Option
from lifeedu.school.tasks.tape import Write
from lifeedu.school.tasks.writing import Explain
from lifeedu.school.writing import prose

_MOST_NAMED = 12  # More cells than this are only counted.


class Slip(NamedTuple):
    name: str
    reply: str  # In Markdown.


def choices(step: Step) -> list[Option]:
    """In their order on screen."""
    task = step.task
    return [task.by_id[id] for id in task.shown_order] if isinstance(task, Choose) else []


def answer(step: Step) -> str:
    """In Markdown. Nothing if the step asks nothing."""
    task, world = step.task, step.scene.world
    match task:
        case None:
            return ""
        case Choose(poll=True):
            return "No answer is wrong."
        case Choose():
            return task.by_id[task.solution(world).option].text
        case Number():
            return f"{task.answer:,}" + (f", give or take {task.give_or_take:,}" if task.give_or_take else "")
        case Click() | Paint():
            return f"{_named(task.solution(world).cells, world)}."
        case Colour():
            return "Each live cell takes the colour of its fate, as in the picture."
        case PlacePart():
            return "One way is to set it down where the picture shows."
        case MakingCells():
            return f"One way is to change {_named(task.solution(world).cells ^ world.alive, world)}."
        case ChangeRule():
            return f"One way is the rule `{task.rule}`."
        case Switches():
            return f"Switch on {', '.join(sorted(task.solution(world).on)) or 'nothing'}, and no others."
        case Expression():
            return f"One way is `{task.text}`."
        case Level():
            return f"“Show me” puts one way on the screen, with {task.in_words(task.par)}."
        case Programming():
            lines = (" ".join(line.split()) for line in task.text.splitlines() if line.strip())
            return "One way is " + ", ".join(f"`{line}`" for line in lines) + "."
        case Coding():
            before = world.code.splitlines()
            changed = [line for line in task.solution(world).text.splitlines() if line not in before]
            return "One way has these lines:\n\n" + indent(dedent("\n".join(changed)), "    ")
        case Explain():
            return task.look_for or "In the pupil’s own words."
        case Write():
            return f"`{task.bits}`"
    return "“Show me” puts it on the screen."


def slips(step: Step) -> Iterator[Slip]:
    """Besides the wrong choices, which carry their own replies. No goal is run, since that is slow."""
    task, world = step.task, step.scene.world
    match task:
        case Number():
            yield from (Slip(f"{number:,}", slip.reply) for number, slip in task.slips.items())
        case Paint():
            right = task.solution(world).cells
            yield from (Slip(each.name, each.advice) for each in MISTAKES if each.make(world) != right)
        case Making():
            for requirement in task.goal.require:
                yield Slip("misses the goal", requirement.otherwise.replace("{found}", "…"))
        case Expression() | Write():
            for example, feedback in task.outcomes(task.fails, world):
                yield Slip(example, feedback.words)


def in_one_line(slip: Slip) -> str:
    return f"**{prose.escaped(slip.name.strip())}**: {slip.reply}"


def _named(cells: CellSet, world: World) -> str:
    """As a pupil would call them out: “2 cells: B1, C3”."""
    has_names = world.topology.bounded and world.box.width <= LETTERED_COLUMNS
    if not (cells and has_names) or len(cells) > _MOST_NAMED:
        return counted(len(cells))
    in_reading_order = sorted(cells, key=lambda cell: cell[::-1])
    return f"{counted(len(cells))}: " + ", ".join(cell_name(x, y) for x, y in in_reading_order)
