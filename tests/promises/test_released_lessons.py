"""The table in `lessons/release-1` stands for release 1's whole lessons."""

import pytest

from lifeedu.school.course import release_1, syllabus
from lifeedu.school.reading.lessons import read_lesson
from lifeedu.school.tasks.questions import ChoiceAnswer, Choose
from tests.promises.released_lessons import released_files, released_lesson, released_steps, shipped_files
from tests.school.wrong_answers import WRONG_ANSWERS

COURSE = [id for id in released_files() if id not in ("demo", "tour")]


def rebuilt(id):
    return syllabus.as_released(syllabus.bundled_lesson(id))


def facts(step):
    """Gather what marking depends on."""
    options = step.task.by_id if isinstance(step.task, Choose) else {}
    right = {id for id, option in options.items() if option.right}
    return step.title, step.question, step.earns_a_mark, step.task and step.task.is_prediction, right


def test_the_shipped_files_are_up_to_date():
    shipped = {path.name: path.read_text("utf-8") for path in release_1.FOLDER.iterdir()}
    assert shipped == shipped_files(), "run `python -m tests.promises.released_lessons`"


@pytest.mark.parametrize("id", [*COURSE, "demo"])
def test_a_lesson_is_rebuilt_with_its_old_titles_questions_and_marks(id):
    assert rebuilt(id).title == released_lesson(id).title
    for new, old in zip(rebuilt(id).steps, released_steps(id), strict=True):
        assert (new.id, facts(new)) == (old.id, facts(old))
        if isinstance(old.task, Choose):
            for answer in (ChoiceAnswer(option=option) for option in old.task.by_id):
                assert new.task.judge(answer, new.scene.world).mistake != "chose none of the answers"


def test_wrong_answers_are_still_wrong():
    for id, number, answer, *_ in WRONG_ANSWERS:
        step = rebuilt(id).steps[number - 1]
        assert not step.task.judge(answer, step.scene.world).right, (id, number)


def test_the_tour_is_rebuilt_from_the_steps_that_it_borrowed():
    old = {f"{id}/{step.id}": step for id in COURSE for step in released_steps(id)}
    *borrowed, own = rebuilt("tour").steps
    assert (len(borrowed), own.title) == (29, "Your homework")
    assert list(map(facts, borrowed)) == [facts(old[step.id]) for step in borrowed]


@pytest.mark.parametrize("id", COURSE)
def test_a_teacher_can_include_any_step_by_its_old_number_or_its_id(id, tmp_path):
    ids = [step.id for step in released_steps(id)]
    for names in (list(range(1, len(ids) + 1)), ids):
        path = tmp_path / "mine.md"
        include = f'include = {{ lesson = "{id}", steps = {names} }}'
        path.write_text(f"# Mine\n\n## All\n\n```toml\n{include}\n```\n")
        lesson = read_lesson(path)
        assert [step.id for step in lesson.steps] == [f"{id}/{each}" for each in ids]
        assert list(map(facts, syllabus.as_released(lesson).steps)) == list(map(facts, released_steps(id)))
