"""Judging, with answers that are wrong."""

import re

import pytest

from lifeedu.core.errors import LifeError
from lifeedu.school.course import syllabus
from lifeedu.school.course.files import bundled_files
from lifeedu.school.reading.lessons import read_lesson
from lifeedu.school.scenes import SCENES
from lifeedu.school.scenes.base import TextScene
from lifeedu.school.scenes.circuit import LevelScene
from lifeedu.school.tasks import TASKS
from lifeedu.school.tasks.base import CellsAnswer
from lifeedu.school.tasks.logic import ExpressionAnswer
from lifeedu.school.tasks.making import RuleAnswer
from lifeedu.school.writing import prose
from lifeedu.screens.learn.stages import STAGES
from lifeedu.screens.learn.views import VIEWS
from tests.school.wrong_answers import WRONG_ANSWERS, placed, released_step

# For the first step of each kind: how its solution is worded, a wrong answer, and that answer's words.
KINDS = {
    "choose": (r"\w", {"option": "no-such"}, "no-such"),
    "number": (r"\d", {"number": 12345}, "12345"),
    "explain": ("It is lonely", {"text": "It dies out."}, "It dies out."),
    "click": (r"\d+ cells?\b", {"cells": [[0, 0]]}, "1 picked"),
    "colour": ("Each live cell takes the colour of its fate", {}, "coloured the cells"),
    "paint": (r"\d+ cells?\b", {"cells": [[0, 0]]}, "1 live"),
    "draw": (r"One way is to change \d+ cell", {"cells": []}, "0 live"),
    "place": ("One way is to place it", {"cells": []}, "0 live"),
    "change-rule": ("One way is the rule `[BW]", {"rule": "B3/S23"}, "B3/S23"),
    "switches": ("Switch on .+, and no others", {"on": []}, "on: none"),
    "expression": ("One way is `", {"text": "a and"}, "a and"),
    "write": ("`[01]{8}`", {"bits": "00000000"}, "00000000"),
    "gliders": (r"“Show me” .* with \d+ part", {}, "0 parts"),
    "wiring": (r"“Show me” .* with \d+ block", {}, "0 blocks"),
    "programming": ("One way is `", {"text": "HLT"}, "HLT"),
    "puzzle": ("One way is `", {"text": "HLT"}, "HLT"),
    "coding": ("One way has these lines:\n\n    ", {"text": "pass"}, "pass"),
}


@pytest.mark.parametrize(("lesson", "number", "answer", "mistake", "reply"), WRONG_ANSWERS)
def test_a_wrong_answer_is_told_its_mistake(lesson, number, answer, mistake, reply):
    step = released_step(lesson, number)
    task, world = step.task, step.scene.world
    feedback = task.judge(task.read_answer(answer.model_dump(mode="json"), world), world)
    assert (feedback.right, feedback.mistake) == (False, mistake)
    assert reply in prose.plain(feedback.words)
    assert task.judge(task.solution(world), world).right


@pytest.mark.parametrize(("lesson", "number"), sorted({case[:2] for case in WRONG_ANSWERS}))
def test_an_untouched_answer_is_no_answer(lesson, number):
    step = released_step(lesson, number)
    task, world = step.task, step.scene.world
    assert task.objection(task.blank(world), world)
    assert not task.objection(task.solution(world), world)


def test_too_many_changes_are_no_answer_and_are_never_right():
    step, answer = released_step("other-rules", 6), RuleAnswer(rule="B/S3")
    assert (
        step.task.objection(answer, step.scene.world) == "You switched 2 digits. Switch just one on or off."
    )
    assert not step.task.judge(answer, step.scene.world).right


def test_an_expression_that_cannot_be_read_is_no_answer_and_is_never_right():
    step, slip = released_step("computers", 5), ExpressionAnswer(text="door and")
    assert step.task.objection(slip, step.scene.world)
    assert not step.task.judge(slip, step.scene.world).right


def test_every_kind_of_task_is_tried_here_and_has_a_view():
    assert KINDS.keys() == TASKS.keys()
    assert VIEWS.keys() == set(TASKS.values())


@pytest.mark.parametrize("name", KINDS)
def test_a_task_words_its_solution_and_a_wrong_answer(name, tmp_path):
    solution, stored, words = KINDS[name]
    (tmp_path / "mine.md").write_text('# Mine\n## Why?\n```toml\n[explain]\nlook_for = "It is lonely."\n```')
    lessons = *map(syllabus.bundled_lesson, sorted(bundled_files())), read_lesson(tmp_path / "mine.md")
    steps = (step for lesson in lessons for step in lesson.steps)
    step = next(step for step in steps if step.task and name == step.task.NAME and not step.practice)
    task, world = step.task, step.scene.world
    answer = task.read_answer(stored, world)
    assert re.match(solution, task.solution_in_words(world))
    assert task.answer_in_words(answer) == words
    assert task.judge(answer, world).right == (not task.HAS_SOLUTION)


def test_every_kind_of_scene_has_a_stage():
    assert STAGES.keys() == {*SCENES, LevelScene, TextScene}


def test_a_drawing_that_would_pass_is_refused_outside_the_area():
    step = released_step("methuselahs", 6)
    task, world = step.task, step.scene.world
    moved = CellsAnswer(cells={(x - 10, y) for x, y in task.solution(world).cells})
    assert task.goal.shortfall(task.built(moved, world), world) is None
    assert task.judge(moved, world).mistake == "outside the area"


def test_a_part_is_refused_outside_the_area_and_when_it_is_missing():
    step = released_step("spaceships", 6)
    task, world = step.task, step.scene.world
    assert task.judge(placed("spaceships", 6, (12, 12)), world).mistake == "outside the area"
    assert task.judge(task.blank(world), world).mistake == "placed nothing"


@pytest.mark.parametrize("stored", [{"number": 4}, {"cells": [[99, 0]]}, {"cells": "?"}])
def test_a_stored_answer_that_does_not_fit_is_refused(stored):
    step = released_step("rules", 6)
    with pytest.raises(LifeError):
        step.task.read_answer(stored, step.scene.world)
