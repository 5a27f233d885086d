"""Hold a lesson's numbers, answers and solutions against simulation."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lifeedu.core.errors import LifeError
from lifeedu.course import measures, prose
from lifeedu.course.lesson import Lesson, Step
from lifeedu.course.reading import place_of
from lifeedu.course.world import World

_PLAIN_NUMBERS = 9  # Up to this, a number is a neighbour count or the like, and needs no measure.


def faults(lesson: Lesson) -> Iterator[str]:
    """Each is something that the lesson says and that is not so."""
    for number, step in enumerate(lesson.steps, 1):
        place = f"{lesson.path.name}: {place_of(number, step.title)}"
        try:
            yield from (f"{place}: {fault}" for fault in _faults(step))
        except LifeError as error:
            yield f"{place}: {error}"


def unchecked(lesson: Lesson) -> Iterator[str]:
    """Numbers in the text that are not claims, and do not just repeat the step's own settings."""
    for number, step in enumerate(lesson.steps, 1):
        runs = _runs(step)
        replies = {"hints": True, "replies": True, "options": {"__all__": {"reply"}}}
        leave_out: Any = {"seconds": True, step.kind: replies}
        settings = step.settings.model_dump_json(exclude=leave_out, exclude_defaults=True)
        claims = " ".join(f"{run.text} {run.measure.replace(',', ' ')}" for run in runs if run.measure)
        known = {
            *prose.numerals(f"{settings} {settings.replace(',', ' ')} {claims}"),
            *step.scene.world.box[2:],
        }
        for numeral in sorted(
            {n for run in runs if run.face != "mono" for n in prose.numerals(run.text)} - known
        ):
            if numeral > _PLAIN_NUMBERS:
                place = f"{lesson.path.name}: {place_of(number, step.title)}"
                yield f"{place}: nothing checks the number {numeral}"


def claim_count(lesson: Lesson) -> int:
    return sum(run.measure not in ("", "given") for step in lesson.steps for run in _runs(step))


def _runs(step: Step) -> list[prose.Run]:
    texts = step.text, step.explanation, step.notes, *(step.task.texts() if step.task else ())
    return [run for text in texts for run in prose.runs(text)]


def _faults(step: Step) -> Iterator[str]:
    world = replace(step.scene.world, engine="auto")
    if step.task:
        yield from (f"{step.kind}: {fault}" for fault in step.task.faults(world))
    for run in _runs(step):
        if run.measure not in ("", "given"):
            yield from _claim_faults(run, world)


def _claim_faults(run: prose.Run, world: World) -> Iterator[str]:
    found, number = measures.prepare(run.measure, world, measures.VALUES)(), prose.typed_number(run.text)
    if found not in (run.text.lower(), number):
        yield f"the text says {run.text}, but {run.measure} gives {found!r}"
