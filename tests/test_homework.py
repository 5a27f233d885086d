"""Hand-ins, the gradebook and the class report."""

import csv
import json
import os
import shutil

import pytest

from lifeedu.cli import main
from lifeedu.core import limits
from lifeedu.course import syllabus
from lifeedu.course.diagnosis import MISTAKES
from lifeedu.course.records import Records, StepRecord
from lifeedu.course.tasks.base import CellsAnswer
from lifeedu.homework.handin import save_handin
from lifeedu.homework.papers import questions
from tests.helpers import command

RULES = syllabus.bundled_lesson("rules")
PAINT = next(step for step in RULES.steps if step.id == "be-the-computer")
NO_BIRTHS = CellsAnswer(
    cells=next(each for each in MISTAKES if each.name == "forgot births").make(PAINT.scene.world)
)
RULES_MARKS = str(len(questions(RULES)))


def right(step):
    return step.task.solution(step.scene.world)


def record(step, *tries, **flags):
    return StepRecord(question=step.question, tries=[each.model_dump(mode="json") for each in tries], **flags)


def perfect(*lessons):
    return Records(
        lessons={
            lesson.id: {step.id: record(step, right(step), done=True) for step in questions(lesson)}
            for lesson in lessons
        }
    )


def painting(*tries, **flags):
    return Records(lessons={"rules": {PAINT.id: record(PAINT, *tries, **flags)}})


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    return tmp_path / "in"


@pytest.fixture
def mark(folder):
    def mark(*options):
        assert main(["mark", str(folder), "-o", str(folder / "grades.csv"), *map(str, options)]) == 0
        with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["File"]: row for row in csv.DictReader(file)}

    return mark


def test_model_answers_earn_every_mark_in_the_course(folder, mark):
    save_handin(folder / "a.lifeedu", "Pupil A", perfect(*syllabus.course()))
    row, total = mark()["a.lifeedu"], sum(len(questions(lesson)) for lesson in syllabus.course())
    assert (row["Right"], row["Right first time"], row["Out of"], row["Note"]) == (*[str(total)] * 3, "")


def test_marks_come_from_the_boards_and_never_from_a_stored_flag(folder, mark):
    save_handin(folder / "claims", "Pupil A", painting(NO_BIRTHS, done=True))
    save_handin(folder / "second try", "Pupil B", painting(NO_BIRTHS, NO_BIRTHS, right(PAINT)))
    save_handin(folder / "was shown", "Pupil C", painting(right(PAINT), shown=True))
    save_handin(folder / "off the board", "Pupil D", painting(CellsAnswer(cells={(10**15, -5)})))
    rows = {file: (row["Right"], row["Right first time"], row["Shown"]) for file, row in mark().items()}
    assert rows == {
        "claims": ("0", "0", "0"),
        "second try": ("1", "0", "0"),
        "was shown": ("0", "0", "1"),
        "off the board": ("0", "0", "0"),
    }
    report = (folder / "grades-report.html").read_text(encoding="utf-8")
    assert '<td class="number">2</td>\n<td><b>Forgot births</b>' in report


def test_each_bad_file_gets_a_row_with_its_cause_and_stops_nothing(folder, mark):
    save_handin(folder / "good.lifeedu", "Pupil A", perfect(RULES))
    good = (folder / "good.lifeedu").read_text(encoding="utf-8")
    files = {
        "good (1).lifeedu": (good, "duplicate: a copy of good.lifeedu"),
        "renamed.lifeedu": (good.replace("Pupil A", "Pupil B (copied)"), "the same answers"),
        "cut.lifeedu": (good[:200], "damaged: it is cut short"),
        "empty.lifeedu": ("", "damaged: the file is empty"),
        "later.lifeedu": (good.replace('"format":2', '"format":3'), "later version"),
        "nameless.lifeedu": (good.replace("Pupil A", " "), "its name is missing"),
        "odd.lifeedu": (good.replace('"tries":[', '"tries":[7,'), "cannot be read at lessons > rules"),
        "deep.lifeedu": ('{"kind":"lifeedu hand-in","x":' + "[" * 100_000, "damaged"),
        "huge.lifeedu": (good + " " * limits.HANDIN_BYTES, "larger than the limit"),
        "essay.docx": ("PK\x03\x04", "Office document"),
        "glider.rle": ("bo$2bo$3o!", "not a hand-in"),
    }
    for name, (text, _) in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    (folder / ".DS_Store").write_bytes(b"\0")
    mark()
    rows = mark()
    assert rows.keys() == {*files, "good.lifeedu"}
    assert (rows["good.lifeedu"]["Right"], rows["good.lifeedu"]["Note"]) == (RULES_MARKS, "")
    assert rows["good (1).lifeedu"]["Right"] == ""
    for name, (_, cause) in files.items():
        assert cause in rows[name]["Note"], name


def test_the_later_of_one_name_s_files_counts(folder, mark):
    (folder / "week 2").mkdir()
    save_handin(folder / "first", "pupil  a", painting(NO_BIRTHS))
    save_handin(folder / "week 2" / "second", "Pupil A", perfect(RULES))
    rows = mark()
    assert (rows["first"]["Note"], rows["week 2/second"]["Note"]) == (
        "duplicate: this name is also on week 2/second",
        "",
    )
    assert "There were none" in (folder / "grades-report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_hand_in_that_went_through_an_editor_is_marked_the_same(folder, mark, encoding):
    save_handin(path := folder / "a", "Élève É", perfect(RULES))
    text = json.dumps(json.loads(path.read_bytes()), indent=2, ensure_ascii=False)
    path.write_text(text, encoding=encoding, newline="\r\n")
    assert (mark()["a"]["Name"], mark()["a"]["Right"]) == ("Élève É", RULES_MARKS)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_nothing_makes_marking_hang(folder, mark, monkeypatch):
    os.mkfifo(folder / "pipe")
    (folder / "loop").symlink_to(folder)
    save_handin(folder / "slow", "Pupil A", perfect(RULES))
    monkeypatch.setattr(limits, "MARKING_SECONDS", -1)
    rows = mark()
    assert "no ordinary file" in rows["pipe"]["Note"]
    assert "take too long" in rows["slow"]["Note"]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("007", "'007"),
        ('A, "B"\nC', 'A, "B" C'),
        ("<script>x</script>", "<script>x</script>"),
        ("学生", "学生"),
    ],
)
def test_a_name_stays_text(folder, mark, name, cell):
    save_handin(folder / "a", name, painting(NO_BIRTHS))
    assert mark()["a"]["Name"] == cell
    assert "<script" not in (folder / "grades-report.html").read_text(encoding="utf-8")


def test_a_semicolon_cannot_start_a_cell_in_libreoffice(folder, mark):
    save_handin(folder / "a", "A;=1+1", painting(NO_BIRTHS))
    mark()
    assert '"A;=1+1",0,' in (folder / "grades.csv").read_text(encoding="utf-8")


def test_a_teacher_s_own_lesson_is_marked_when_it_is_given(folder, mark, tmp_path):
    shutil.copy(RULES.path, own := tmp_path / "mine.md")
    save_handin(folder / "a", "Pupil A", perfect(syllabus.find(str(own))))
    assert "for want of the lesson file: mine.md" in mark()["a"]["Note"]
    assert mark("--lesson", own)["a"]["Right"] == RULES_MARKS


def test_an_empty_or_missing_folder_is_one_clear_line(folder):
    assert "no hand-ins" in command("mark", folder, "-o", folder / "m.csv").stderr
    assert "no folder" in command("mark", folder / "x.zip", "-o", folder / "m.csv").stderr
    assert not list(folder.iterdir())
