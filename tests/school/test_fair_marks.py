"""Each answer is judged for its own step and pupil, and "Right first time" means with no help at all."""

import pytest

from lifeedu.core.work import finish
from lifeedu.school.marking.marker import mark_folder
from lifeedu.school.reading.lessons import lesson_from
from tests.school.work import (
    NO_BIRTHS,
    PAINT,
    RULES,
    answer,
    claim,
    hand_in,
    marked,
    newcomer,
    painting,
    right,
    show,
)


def hint(progress):
    progress.at(RULES, PAINT).hinted(1)


ACTS = {
    "hint": hint,
    "wrong": lambda progress: answer(progress, RULES, PAINT, NO_BIRTHS),
    "right": lambda progress: answer(progress, RULES, PAINT, right(PAINT)),
    "show": lambda progress: show(progress, RULES, PAINT),
    "reset": lambda progress: progress.reset(),
}


def marks_in(folder):
    return {name: (int(row["Right"]), int(row["Right first time"])) for name, row in marked(folder).items()}


@pytest.mark.parametrize(
    ("story", "marks"),
    [
        ("right", (1, 1)),
        ("right hint", (1, 1)),
        ("hint right", (1, 0)),
        ("wrong right", (1, 0)),
        ("hint reset right", (1, 0)),
        ("show reset right", (0, 0)),
    ],
)
def test_right_first_time_means_with_no_hint_and_no_wrong_try_before(tmp_path, story, marks):
    progress = newcomer()
    for act in story.split():
        ACTS[act](progress)
    hand_in(tmp_path / "in" / "a", "Pupil A", progress)
    assert marks_in(tmp_path / "in") == {"Pupil A": marks}


def test_one_pupil_s_verdict_never_passes_to_another(tmp_path):
    folder = tmp_path / "in"
    hand_in(folder / "a", "Pupil A", answer(show(newcomer(), RULES, PAINT), RULES, PAINT, right(PAINT)))
    hand_in(folder / "b", "Pupil B", painting(right(PAINT)))
    hand_in(folder / "c", "Pupil C", claim(newcomer(), RULES, PAINT, NO_BIRTHS))
    assert marks_in(folder) == {"Pupil A": (0, 0), "Pupil B": (1, 1), "Pupil C": (0, 0)}


def test_one_answer_to_two_steps_of_a_lesson_is_judged_for_each(tmp_path):
    steps = "".join(f"## Count {number}\n```toml\nnumber.answer = {number}\n```\n" for number in (1, 2))
    lesson = lesson_from(f"# Counting\n{steps}", tmp_path / "counting.md", print)
    progress = newcomer()
    for step in lesson.steps:
        claim(progress, lesson, step, right(lesson.steps[0]))
    hand_in(tmp_path / "in" / "a", "Pupil A", progress)
    (paper,) = finish(mark_folder(tmp_path / "in", work_set=[lesson])).papers
    assert (paper.right, paper.out_of) == (1, 2)
