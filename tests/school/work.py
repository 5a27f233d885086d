"""Pupils' work, made without a window, and marking it."""

import csv
import json

from lifeedu.cli import main
from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import questions
from lifeedu.school.homework.handin import save_handin
from lifeedu.school.judging.diagnosis import MISTAKES
from lifeedu.school.progress.attempt import Attempt
from lifeedu.school.progress.scribe import Progress
from lifeedu.school.tasks.base import CellsAnswer
from lifeedu.screens.frame.store import Store
from lifeedu.storage.journal import Journal

RULES = syllabus.bundled_lesson("rules")
RULES_MARKS = str(len(questions(RULES)))
PAINT = next(step for step in RULES.steps if step.id == "be-the-computer")
NO_BIRTHS = CellsAnswer(
    cells=next(each for each in MISTAKES if each.name == "forgot births").make(PAINT.scene.world)
)


def right(step):
    return step.task.solution(step.scene.world)


def newcomer():
    return Progress(Journal())


def copy_of(progress):
    """As at another computer, after loading a hand-in."""
    return Progress(Journal(progress.journal))


def reopened(home=None):
    """The progress that the app would start with."""
    return Store(home).progress


def give(attempt, answer):
    attempt.change(answer)
    assert attempt.submit(), attempt.nudge
    while not attempt.conclude():
        pass


def answer(progress, lesson, step, *answers):
    for each in answers:
        give(Attempt(step, progress.at(lesson, step)), each)
    return progress


def claim(progress, lesson, step, *answers):
    """Record answers as right, with no judging. That is quick, and is what an edited file might say."""
    scribe = progress.at(lesson, step)
    for each in answers:
        progress.journal.record("passed", scribe.subject, of=scribe.tried(each))
    return progress


def show(progress, lesson, step):
    Attempt(step, progress.at(lesson, step)).show()
    return progress


def perfect(*lessons, progress=None):
    progress = progress or newcomer()
    for lesson in lessons:
        for step in questions(lesson):
            claim(progress, lesson, step, right(step))
    return progress


def painting(*answers):
    return answer(newcomer(), RULES, PAINT, *answers)


def hand_in(path, name, progress):
    path.parent.mkdir(parents=True, exist_ok=True)
    progress.journal.give_name(name)
    save_handin(path, progress.journal)
    return path


def hand_in_as_release_2(path, name, steps=(), saved="2026-09-01T09:00:00Z", **fields):
    """With the right answers to some steps of the lesson on the rules."""
    records = {
        step.id: {"question": step.question, "done": True, "tries": [right(step).model_dump(mode="json")]}
        for step in steps
    }
    stored = {
        "kind": "lifeedu hand-in",
        "name": name,
        "saved": saved,
        "format": 2,
        "lessons": {"rules": records},
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(stored | fields))


def rows_of(gradebook):
    with gradebook.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def gradebook(source, *options):
    path = source.parent / "out.csv"
    assert main(["mark", str(source), "-o", str(path), *map(str, options)]) == 0
    return rows_of(path)


def marked(source, *options):
    """The gradebook's rows, each under its name, or else its file."""
    return {row["Name"] or row["File"]: row for row in gradebook(source, *options)}
