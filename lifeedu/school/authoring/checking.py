"""Hold a lesson's numbers, answers and solutions against simulation."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from lifeedu.core.errors import LifeError, NoOpenGLError
from lifeedu.core.typed import typed_number
from lifeedu.labs.circuits.expression import doubt_about
from lifeedu.labs.workshop.widths import WIDE
from lifeedu.life.engines.catalogue import is_available
from lifeedu.life.engines.spec import Role
from lifeedu.life.engines.table import AUTO, engine_for
from lifeedu.school import measures
from lifeedu.school.authoring.blind_clicks import blind_passes
from lifeedu.school.authoring.tolerances import refuted_answers
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.judging.world import World
from lifeedu.school.reading.lessons import place_of
from lifeedu.school.scenes.base import TextScene
from lifeedu.school.scenes.code import GlslScene
from lifeedu.school.tasks import TASKS
from lifeedu.school.tasks.base import Feedback
from lifeedu.school.tasks.levels import Wiring
from lifeedu.school.writing import prose
from lifeedu.school.writing.mistakes import LessonMistake, located, noting

_PLAIN_NUMBERS = 9  # Up to this, a number is a neighbour count or the like, and needs no measure.


class TriedAnswer(NamedTuple):
    """One possible answer as a lesson writes it, the board that it makes, and its verdict."""

    example: Any
    built: World
    feedback: Feedback


@dataclass
class CheckReport:
    """What checking a lesson or a step found, for its author to read."""

    faults: list[LifeError] = field(default_factory=list)  # What the lesson says, and is not so.
    unchecked: list[str] = field(default_factory=list)  # What simulation could not speak for.
    tried: list[str] = field(default_factory=list)  # The goals whose every answer was tried.


def check(lesson: Lesson, on_tried: Callable[[Step, list[TriedAnswer]], object] | None = None) -> CheckReport:
    """Check a whole lesson. For each goal that has few answers, `on_tried` is given them all."""
    name = lesson.path.name
    findings = CheckReport(faults=[each.in_file(name) for each in stray_lines(lesson)])
    for number, step in enumerate(lesson.steps, 1):
        own = check_step(step, on_tried)
        place = place_of(number, step.title)
        heading = f"{name}:{step.lines.get('', 1)}: {place}"
        findings.faults += (located(fault, place, step.lines).in_file(name) for fault in own.faults)
        findings.unchecked += (f"{heading}: {words}" for words in own.unchecked)
        findings.tried += (f"{heading}: {words}" for words in own.tried)
    return findings


def stray_lines(lesson: Lesson) -> Iterator[LessonMistake]:
    """Find the lines that pupils would read as text, though they were meant as a heading or as TOML."""
    for token in prose.MARKDOWN.parse(lesson.text):
        if token.type == "inline" and token.map:
            for number, line in enumerate(map(str.strip, token.content.split("\n")), token.map[0] + 1):
                if re.match(r"##\w", line):
                    yield LessonMistake(number, "", f"a step's heading needs a space: write ## {line[2:]}")
                elif line in (f"[{name}]" for name in ("board", *TASKS)):
                    advice = "put a line ```toml above it, and a line ``` below its last field"
                    yield LessonMistake(number, "", f"pupils would read {line} as text; {advice}")


def check_step(
    step: Step, on_tried: Callable[[Step, list[TriedAnswer]], object] | None = None
) -> CheckReport:
    """Check one step, and try every answer to its task if they are few."""
    findings = CheckReport(unchecked=list(_unchecked(step)))
    with noting(findings.faults):
        findings.faults += step_faults(step)
        if step.task is None:
            return findings
        world = replace(step.scene.world, engine=AUTO)
        claimed = step.task.claimed_passes
        if outcomes := [TriedAnswer(*each) for each in step.task.every_outcome(world)]:
            passing = len([outcome for outcome in outcomes if outcome.feedback.right])
            findings.tried.append(f"{passing} of all {len(outcomes)} answers pass")
            if claimed not in (None, passing):
                findings.faults.append(
                    LifeError(f"{passing} pass, not {claimed}", place=(step.task.NAME, "passing"))
                )
            if on_tried:
                on_tried(step, outcomes)
        elif claimed is not None:
            findings.unchecked.append("there are too many answers to count those that pass")
        findings.faults += blind_passes(step, world, {each.built: each.feedback.right for each in outcomes})
    return findings


def _unchecked(step: Step) -> Iterator[str]:
    if step.practice:  # Its numbers come from simulation in the first place.
        return
    runs_code = step.task is not None and step.task.RUNS_CODE
    if runs_code and not step.origin:
        yield "checking runs no code; to try the solution, open the lesson, and press Show me and then Run"
    elif runs_code and isinstance(step.scene, GlslScene) and not _has_opengl():
        yield "there is no OpenGL here to try its shaders on"
    elif step.task:
        yield from step.task.unchecked()
    written = {numeral for run in _runs(step) if run.face != "mono" for numeral in prose.numerals(run.text)}
    for numeral in sorted(written - _vouched_for(step)):
        if numeral > _PLAIN_NUMBERS:
            yield f"nothing checks the number {numeral}"


def _has_opengl() -> bool:
    return is_available(engine_for(Role.READABLE_GPU))


def _vouched_for(step: Step) -> set[int]:
    """Collect the numbers in the step's claims and in its own settings."""
    wording: Any = {"hints": True, "praise": True, "slips": True, "options": {"__all__": {"reply"}}}
    tables = [step.scene, step.then, step.task] if step.task else [step.scene, step.then]
    settings = " ".join(table.model_dump_json(exclude=wording, exclude_defaults=True) for table in tables)
    claims = " ".join(f"{run.text} {run.measure.replace(',', ' ')}" for run in _runs(step) if run.measure)
    board = step.scene.world.box
    numbers = {
        *prose.numerals(f"{settings} {settings.replace(',', ' ')} {claims}"),
        board.width,
        board.height,
    }
    if isinstance(step.task, Wiring) and step.task.wide:  # Its table is written in hexadecimal.
        goal = step.task.goal
        numbers |= {value for row in (*goal.settings, *goal.wanted) for value in row.values()}
        numbers |= {2**WIDE - 1, 2**WIDE}
    return numbers


def claim_count(lesson: Lesson) -> int:
    return len([run for step in lesson.steps for run in _runs(step) if run.is_claim])


def _runs(step: Step) -> list[prose.TextRun]:
    texts = step.text, step.explanation, step.notes, *(step.task.replies() if step.task else ())
    return [run for text in texts for run in prose.runs(text)]


def step_faults(step: Step) -> Iterator[LifeError]:
    """List what a step says or sets that is not so."""
    world = replace(step.scene.world, engine=AUTO)
    yield from map(LifeError, step.lost_pictures)
    for name in step.ignored:
        yield LifeError(f"a `{step.scene.SHOW}` scene does not use this", place=name)
    if world.circuit and (doubt := doubt_about(world.circuit)):
        yield doubt.inside("board.circuit")
    if step.task and step.task.NEEDS_CLICKS and not step.scene.TAKES_CLICKS:
        yield LifeError(f"a `{step.scene.SHOW}` scene has no cells to answer on", place=step.task.NAME)
    if step.task and step.task.needs_a_run and not _is_played_out(step):
        yield LifeError("a prediction is played out, so its board needs a `run`", place=step.task.NAME)
    if step.task:
        yield from (fault.inside(step.task.NAME) for fault in step.task.faults(world))
    yield from refuted_answers(step, world)
    if step.task and step.origin:
        with suppress(NoOpenGLError):  # `_unchecked` says so.
            yield from (fault.inside(step.task.NAME) for fault in step.task.faults_when_run(world))
    for run in _runs(step):
        if run.is_claim:
            yield from _claim_faults(run, world)


def _is_played_out(step: Step) -> bool:
    return isinstance(step.scene, TextScene) or step.scene.has_run(step.then)


def _claim_faults(run: prose.TextRun, world: World) -> Iterator[LifeError]:
    found = measures.value(run.measure, world)
    number = typed_number(run.text)
    if found not in (run.text.lower(), number):
        yield LifeError(f"the text says {run.text}, but {run.measure} gives {found!r}")
