"""The ids under which choices are stored, and the misconception behind each wrong answer."""

import json
from functools import cache
from hashlib import sha256

import pytest

from lifeedu.course import files, practice, syllabus
from lifeedu.course.tasks.questions import Choose

SEEDS = range(6)


def bundled_tasks():
    """By place. Those on fresh boards are left to `practice_tasks`."""
    lessons = map(syllabus.bundled_lesson, files.bundled_files())
    steps = (step for lesson in lessons for step in lesson.steps if step.task and not step.practice)
    return {"/".join(step.origin): step.task for step in steps}


@cache
def practice_tasks(topic):
    return {f"{topic}/{seed}": practice.fresh_step(topic, seed).task for seed in SEEDS}


def choices_among(tasks):
    return {place: task for place, task in tasks.items() if isinstance(task, Choose)}


def lacking_an_id(tasks):
    choices = choices_among(tasks).items()
    return [(place, option.text) for place, task in choices for option in task.options if not option.id]


def test_every_bundled_option_has_an_id_of_its_own():
    assert lacking_an_id(bundled_tasks()) == []


@pytest.mark.parametrize("topic", practice.TOPICS)
def test_every_option_on_a_fresh_board_has_an_id_of_its_own(topic):
    assert lacking_an_id(practice_tasks(topic)) == []


def test_the_released_option_ids_are_kept():
    """Pupils' answers are stored under these. Change the digest only for an id that is new."""
    ids = {place: sorted(task.by_id) for place, task in choices_among(bundled_tasks()).items()}
    digest = sha256(json.dumps(ids, sort_keys=True).encode()).hexdigest()[:12]
    assert (sum(map(len, ids.values())), digest) == (268, "e9ac3a897e8d")
