"""The code in a hand-in, for a teacher to read. It is never run."""

from contextlib import suppress
from typing import NamedTuple

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.labs.coding.language import is_supplied
from lifeedu.labs.coding.saved import Result, own_code
from lifeedu.labs.computer.saved import own_programs
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.progress.records import Records
from lifeedu.school.tasks.coding import Coding

_LONGEST_TITLE = 100


class Listing(NamedTuple):
    """One piece of a pupil's code, with what its last run reported."""

    title: str
    text: str
    result: Result | None
    was_shown: bool = False
    is_supplied: bool = False
    is_for_the_computer: bool = False

    @property
    def works(self) -> bool:
        return self.result is not None and self.result.correct and not (self.was_shown or self.is_supplied)

    @property
    def outcome(self) -> str:
        if self.is_for_the_computer:
            return "A program for the glider computer."
        if self.was_shown:
            return "The pupil pressed Show me. This is their code as they left it."
        if self.is_supplied:
            return "Apart from comments and spacing, this is the shader that the app supplies."
        if self.result is None:
            return "It was not run after its last change."
        if not self.result.correct:
            return f"Reported as not right: {self.result.words}"
        speed = f", at {self.result.rate:,.0f} cells a second" if self.result.rate else ""
        return f"Reported as correct{speed}."


def listings(records: Records, lessons: list[Lesson]) -> list[Listing]:
    """List all of a pupil's code. For a lesson's step, take the last version that was right, or the last."""
    found = []
    for lesson in lessons:
        for step in lesson.steps:
            if not isinstance(step.task, Coding):
                continue
            record = records.of(lesson, step)
            if record.is_answered or record.draft:
                with suppress(LifeError):
                    stored = [*record.tries, record.draft] if record.draft else record.tries
                    answers = [step.task.read_answer(each, step.scene.world) for each in stored]
                    right = [answer for answer in answers if answer.result and answer.result.correct]
                    last = (right or answers or [step.task.blank(step.scene.world)])[-1]
                    found.append(
                        Listing(f"{lesson.title}: {step.title}", last.text, last.result, record.shown)
                    )
    for name, page in own_code(records.journal):
        title = f"The Code screen: {name[:_LONGEST_TITLE]}"
        found.append(Listing(title, page.text, page.result, is_supplied=is_supplied(page.text)))
    for name, text in own_programs(records.journal):
        title = f"The Computer screen: {name}"
        found.append(Listing(title, text[: limits.PROGRAM_LENGTH], None, is_for_the_computer=True))
    return found
