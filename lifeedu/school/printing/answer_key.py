"""A step's answer and its usual wrong answers, in words for a teacher. The step's task supplies them."""

from lifeedu.school.course.lesson import Step
from lifeedu.school.tasks.option import Option
from lifeedu.school.tasks.showing import Slip
from lifeedu.school.writing import prose


def choices(step: Step) -> list[Option]:
    """List the options that a step offers, in their order on screen."""
    return list(step.task.choices.values()) if step.task else []


def answer(step: Step) -> str:
    """Word a step's answer in Markdown. A step that asks nothing has no words."""
    return step.task.solution_in_words(step.scene.world) if step.task else ""


def slips(step: Step) -> list[Slip]:
    """List a step's usual wrong answers, apart from wrong choices, which carry their own replies."""
    return list(step.task.usual_slips(step.scene.world)) if step.task else []


def in_one_line(slip: Slip) -> str:
    """Word a slip in Markdown, with its name in bold before its reply."""
    return f"**{prose.escaped(slip.name.strip())}**: {slip.reply}"
