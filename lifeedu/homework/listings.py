"""The code in a hand-in, for a teacher to read. It is never run."""

from contextlib import suppress
from typing import NamedTuple

from lifeedu.coding.kept import Result
from lifeedu.coding.language import is_supplied
from lifeedu.core.errors import LifeError
from lifeedu.course.lesson import Lesson
from lifeedu.course.tasks.coding import Coding
from lifeedu.homework.handin import HandIn

_LONGEST_TITLE = 100


class Listing(NamedTuple):
    title: str
    text: str
    result: Result | None
    was_shown: bool = False
    is_supplied: bool = False

    @property
    def works(self) -> bool:
        return self.result is not None and self.result.correct and not (self.was_shown or self.is_supplied)

    @property
    def outcome(self) -> str:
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


def listings(handin: HandIn, lessons: list[Lesson]) -> list[Listing]:
    """Of a lesson's step: the try that was right, or else the code as it was left."""
    found = []
    for lesson in lessons:
        for step in lesson.steps:
            record = handin.of(lesson, step)
            if isinstance(step.task, Coding) and (record.is_answered or record.draft):
                with suppress(LifeError):
                    stored = [*record.tries, record.draft] if record.draft else record.tries
                    answers = [step.task.read_answer(each, step.scene.world) for each in stored]
                    right = [answer for answer in answers if answer.result and answer.result.correct]
                    last = (right or answers or [step.task.blank(step.scene.world)])[-1]
                    found.append(
                        Listing(f"{lesson.title}: {step.title}", last.text, last.result, record.shown)
                    )
    for name, work in handin.code.items():
        title = f"The Code screen: {name[:_LONGEST_TITLE]}"
        found.append(Listing(title, work.text, work.result, is_supplied=is_supplied(work.text)))
    return found
