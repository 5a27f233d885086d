"""Answers outlive changes to their lesson."""

import csv
import json

import pytest

from lifeedu.cli import main
from lifeedu.school.course import syllabus
from lifeedu.school.reading.lessons import read_lesson
from lifeedu.school.tasks.questions import NumberAnswer
from lifeedu.screens.frame.store import Store
from tests.school.work import answer, hand_in, perfect, reopened

LESSON = """# Mine
```toml
id = "year-9"
```
## Count
```toml
board = { pattern = "glider" }
number = { answer = 5 }
```
## Which way?
```toml
board = { pattern = "glider" }
choose.options = [{ text = "It stays", reply = "No." }, { text = "It travels", right = true }]
```
"""


@pytest.fixture
def lesson_of(tmp_path):
    def lesson_of(text, name="mine.md"):
        (tmp_path / name).write_text(text, "utf-8")
        return read_lesson(tmp_path / name)

    return lesson_of


@pytest.fixture
def solved(lesson_of):
    return perfect(lesson_of(LESSON))


@pytest.fixture
def marked(tmp_path):
    def marked(progress, lesson):
        (folder := tmp_path / "in").mkdir(exist_ok=True)
        hand_in(folder / "a", "Pupil A", progress)
        assert main(["mark", str(folder), "--lesson", str(lesson.path), "-o", str(tmp_path / "m.csv")]) == 0
        (row,) = csv.DictReader((tmp_path / "m.csv").read_text("utf-8-sig").splitlines())
        return row["Right"], row["Out of"], row["Note"]

    return marked


def test_rewording_and_renaming_lose_no_answer(solved, lesson_of, marked):
    reworded = LESSON.replace("## Count\n```toml", '## How many?\n```toml\nid = "count"').replace(
        'text = "It travels"', 'id = "It travels", text = "It flies off"'
    )
    lesson = lesson_of(reworded.replace("Which way?", "Which way!"), "mine (1).md")
    assert solved.steps_done(lesson) == 2
    assert marked(solved, lesson) == ("2", "2", "")


def test_an_answer_to_a_changed_step_is_kept_noted_and_not_counted(solved, lesson_of, marked):
    lesson = lesson_of(
        LESSON.replace('"glider" }\nnumber = { answer = 5', '"block" }\nnumber = { answer = 4')
    )
    right, out_of, note = marked(solved, lesson)
    assert (right, out_of, solved.steps_done(lesson)) == ("1", "1", 1)
    assert "1 step are kept but not marked" in note and note.endswith("count")
    answer(solved, lesson, lesson.steps[0], NumberAnswer(number=4))
    assert marked(solved, lesson)[:2] == ("2", "2")
    assert {"answer": {"number": 5}} in [entry.details for entry in solved.journal]


def test_an_answer_to_a_retired_step_is_noted(solved, lesson_of, marked):
    right, out_of, note = marked(solved, lesson_of(LESSON.partition("## Which")[0]))
    assert (right, out_of, note.rpartition(": ")[2]) == ("1", "1", "which-way")


def test_release_1_s_answers_wait_for_their_lesson_and_none_is_dropped(lesson_of, home, marked):
    old = {
        "Which way?": {"done": True, "tries": [{"text": "It travels"}]},
        "Gone": {"tries": [{"text": "7"}]},
    }
    home.mkdir()
    (home / "progress.json").write_text(json.dumps({"format": 1, "lessons": {"mine.md": old}}))
    rules = syllabus.find("rules")
    store = Store(home)
    store.progress.at(rules, rules.steps[0]).finished()
    store.flush()
    progress, lesson = reopened(), lesson_of(LESSON.replace('id = "year-9"', ""))
    assert progress.of(lesson, lesson.steps[1]).tries == [{"option": "it-travels"}]
    assert marked(progress, lesson)[2].endswith("Gone")


def test_a_copy_of_a_bundled_lesson_has_answers_of_its_own(lesson_of):
    assert lesson_of(syllabus.find("rules").path.read_text("utf-8")).id == "mine.md"


def test_options_that_differ_only_in_their_signs_are_told_apart(lesson_of):
    step = lesson_of(LESSON.replace("It stays", "1+1").replace("It travels", "1-1")).steps[1]
    assert list(step.task.by_id) == ["1+1", "1-1"]
