"""Hand-ins, the gradebook and the class report."""

import csv
import json
import os
import shutil

import pytest

from lifeedu.cli import main
from lifeedu.core import limits
from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import questions
from lifeedu.school.tasks.base import CellsAnswer
from tests.helpers import command
from tests.school.work import (
    NO_BIRTHS,
    PAINT,
    RULES,
    RULES_MARKS,
    answer,
    claim,
    hand_in,
    hand_in_as_release_2,
    newcomer,
    painting,
    perfect,
    right,
    show,
)


@pytest.fixture
def mark(folder):
    def mark(*options):
        assert main(["mark", str(folder), "-o", str(folder / "grades.csv"), *map(str, options)]) == 0
        with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["File"]: row for row in csv.DictReader(file)}

    return mark


def test_model_answers_earn_every_mark_in_the_course(folder, mark):
    hand_in(folder / "a.lifeedu", "Pupil A", perfect(*syllabus.course()))
    row, total = mark()["a.lifeedu"], sum(len(questions(lesson)) for lesson in syllabus.course())
    assert (row["Right"], row["Right first time"], row["Out of"], row["Note"]) == (*[str(total)] * 3, "")


def test_marks_come_from_the_boards_and_never_from_a_stored_flag(folder, mark):
    hand_in(folder / "claims", "Pupil A", claim(newcomer(), RULES, PAINT, NO_BIRTHS))
    hand_in(folder / "second try", "Pupil B", painting(NO_BIRTHS, NO_BIRTHS, right(PAINT)))
    hand_in(
        folder / "was shown", "Pupil C", answer(show(newcomer(), RULES, PAINT), RULES, PAINT, right(PAINT))
    )
    hand_in(
        folder / "off the board",
        "Pupil D",
        claim(newcomer(), RULES, PAINT, CellsAnswer(cells={(10**15, -5)})),
    )
    rows = {file: (row["Right"], row["Right first time"], row["Shown"]) for file, row in mark().items()}
    assert rows == {
        "claims": ("0", "0", "0"),
        "second try": ("1", "0", "0"),
        "was shown": ("0", "0", "1"),
        "off the board": ("0", "0", "0"),
    }
    report = (folder / "grades-report.html").read_text(encoding="utf-8")
    assert "<h3>Forgets births</h3>\n<p><b>2 of 4 pupils</b>" in report


def test_each_bad_file_gets_a_row_with_its_cause_and_stops_nothing(folder, mark):
    hand_in(folder / "good.lifeedu", "Pupil A", perfect(RULES))
    good = (folder / "good.lifeedu").read_text(encoding="utf-8")
    files = {
        "good (1).lifeedu": (good, "duplicate: a copy of good.lifeedu"),
        "renamed.lifeedu": (good.replace("Pupil A", "Pupil B (copied)"), "the same answers"),
        "cut.lifeedu": (good[:200], "damaged: it is cut short"),
        "empty.lifeedu": ("", "damaged: the file is empty"),
        "later.lifeedu": (good.replace('"format":3', '"format":4'), "later version"),
        "nameless.lifeedu": (good.replace("Pupil A", " "), "its name is missing"),
        "odd.lifeedu": (good.replace('"entries":[', '"entries":[7,'), "cannot be read at entries > 0"),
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


def test_the_later_of_one_name_s_files_from_release_2_counts(folder, mark):
    hand_in_as_release_2(folder / "first", "pupil  a", [PAINT])
    hand_in_as_release_2(
        folder / "week 2" / "second", "Pupil A", questions(RULES)[:1], "2026-09-08T09:00:00Z"
    )
    rows = mark()
    assert (rows["first"]["Note"], rows["week 2/second"]["Note"]) == (
        "duplicate: this name is also on week 2/second",
        "",
    )
    assert "1 pupil handed in" in (folder / "grades-report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_hand_in_that_went_through_an_editor_is_marked_the_same(folder, mark, encoding):
    hand_in(path := folder / "a", "Élève É", perfect(RULES))
    text = json.dumps(json.loads(path.read_bytes()), indent=2, ensure_ascii=False)
    path.write_text(text, encoding=encoding, newline="\r\n")
    assert (mark()["a"]["Name"], mark()["a"]["Right"]) == ("Élève É", RULES_MARKS)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_nothing_makes_marking_hang(folder, mark, monkeypatch):
    os.mkfifo(folder / "pipe")
    (folder / "loop").symlink_to(folder)
    hand_in(folder / "slow", "Pupil A", perfect(RULES))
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
    hand_in(folder / "a", name, painting(NO_BIRTHS))
    assert mark()["a"]["Name"] == cell
    assert "<script" not in (folder / "grades-report.html").read_text(encoding="utf-8")


def test_a_semicolon_cannot_start_a_cell_in_libreoffice(folder, mark):
    hand_in(folder / "a", "A;=1+1", painting(NO_BIRTHS))
    mark()
    assert '"A;=1+1",0,' in (folder / "grades.csv").read_text(encoding="utf-8")


def test_a_teacher_s_own_lesson_is_marked_when_it_is_given(folder, mark, tmp_path):
    shutil.copy(RULES.path, own := tmp_path / "mine.md")
    hand_in(folder / "a", "Pupil A", perfect(syllabus.find(str(own))))
    assert "for want of the lesson file: mine.md" in mark()["a"]["Note"]
    assert mark("--lesson", own)["a"]["Right"] == RULES_MARKS


def test_an_empty_or_missing_folder_is_one_clear_line(folder):
    assert "no hand-ins" in command("mark", folder, "-o", folder / "m.csv").stderr
    assert "no folder" in command("mark", folder / "x.zip", "-o", folder / "m.csv").stderr
    assert not list(folder.iterdir())
