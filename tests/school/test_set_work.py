"""Assignments, and marks that are out of what was set."""

import json
import zipfile

import pytest
from PIL import Image

from lifeedu.cli import main
from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.labs.coding.language import Language
from lifeedu.labs.coding.saved import CodePage, Result, page_subject
from lifeedu.school.authoring import drafting
from lifeedu.school.course import syllabus
from lifeedu.school.course.files import is_bundled
from lifeedu.school.course.lesson import questions
from lifeedu.school.homework.assignment import make_assignment, read_assignment, save_assignment
from lifeedu.school.tasks.writing import WrittenAnswer
from lifeedu.storage.drafts import put
from tests.school.work import (
    NO_BIRTHS,
    PAINT,
    RULES,
    RULES_MARKS,
    answer,
    claim,
    hand_in,
    hand_in_as_release_2,
    marked,
    newcomer,
    painting,
    perfect,
    right,
    show,
)

COLOURS = syllabus.bundled_lesson("colours")
OWN = """# Mine
## How many?
![A square](square.png)
```toml
[board]
pattern = "glider"
[number]
answer = 5
```
## Why?
```toml
[explain]
look_for = "three neighbours"
```
"""


@pytest.fixture
def own(tmp_path):
    Image.new("RGB", (30, 20), "red").save(tmp_path / "square.png")
    (tmp_path / "mine.md").write_text(OWN)
    return syllabus.find(str(tmp_path / "mine.md"))


def refusal(capsys, source, output):
    assert main(["mark", str(source), "-o", str(output)]) != 0
    return capsys.readouterr().err


def test_an_extra_lesson_changes_no_total_and_an_untouched_one_counts(folder):
    hand_in(folder / "a", "Pupil A", perfect(RULES, syllabus.bundled_lesson("guns")))
    hand_in(folder / "b", "Pupil B", perfect(syllabus.bundled_lesson("guns"), syllabus.workshop()[1]))
    rows = marked(folder, "--lessons", "rules, Colours,xor")
    total = str(len(questions(RULES)) + len(questions(COLOURS)) + 1)
    assert [(row["Right"], row["Out of"], row["Note"]) for row in rows.values()] == [
        (RULES_MARKS, total, ""),
        ("1", total, ""),
    ]
    assert rows["Pupil B"]["Workshop: XOR (of 1)"] == "1"


def test_an_assignment_needs_no_other_file_and_writing_stays_text(tmp_path, folder, own):
    save_assignment(path := tmp_path / "w.assignment", make_assignment("Week 1", "", [own, "rules"]))
    own.path.unlink()
    (tmp_path / "square.png").unlink()
    theirs, _ = read_assignment(path).lessons()
    assert list(theirs.steps[0].pictures) == ["square.png"] and not is_bundled(theirs.path)
    records, why = perfect(theirs), theirs.steps[1]
    claim(records, theirs, why, WrittenAnswer(text="<script>first"), WrittenAnswer(text="second"))
    hand_in(folder / "a", "Pupil A", records)
    row = marked(folder, "--assignment", path)["Pupil A"]
    assert (row["Right"], row["Out of"], row["Written answers"]) == ("1", str(int(RULES_MARKS) + 1), "1")
    page = (tmp_path / "out-pupils.html").read_text(encoding="utf-8")
    assert all(words in page for words in ("&lt;script&gt;first", "second", "Right first time"))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 3}, "later version"),
        ({"parts": ["no-such"]}, "update lifeedu"),
        ({"parts": []}, "damaged"),
        ({"parts": [{"file": "../x.md", "text": OWN}]}, "damaged"),
        ({"parts": [{"file": "x.md", "text": OWN, "pictures": [["square.png", "a"]]}]}, "damaged"),
    ],
)
def test_a_bad_assignment_says_why(tmp_path, change, cause):
    stored = json.loads(make_assignment("Week 1", "", ["rules"]).to_bytes())
    (tmp_path / "a").write_text(json.dumps(stored | change))
    with pytest.raises(LifeError, match=cause):
        read_assignment(tmp_path / "a")


@pytest.mark.parametrize(
    ("name", "text"),
    [("mine (1).md", OWN), ("mine.md", OWN.replace("How many?", "Count them"))],
    ids=["renamed", "retitled"],
)
def test_a_lesson_with_no_ids_keeps_its_marks(tmp_path, folder, own, name, text):
    hand_in(folder / "a", "Pupil A", perfect(own))
    (tmp_path / name).write_text(text)
    row = marked(folder, "--lesson", tmp_path / name)["Pupil A"]
    assert (row["Right"], row["Out of"], row["Note"]) == ("1", "1", "")


def test_another_lesson_s_answers_are_not_taken_for_it(tmp_path, own):
    (tmp_path / "other.md").write_text(OWN.replace('"glider"', '"boat"'))
    other = syllabus.find(str(tmp_path / "other.md"))
    assert not perfect(own).of(other, other.steps[0]).done


def test_each_new_lesson_has_an_id_of_its_own_that_outlasts_its_name(tmp_path):
    text = drafting.new_lesson("Mine")
    for name, each in (("a.md", text), ("b.md", text), ("c.md", drafting.new_lesson("Mine"))):
        (tmp_path / name).write_text(each)
    first, renamed, other = (syllabus.find(str(tmp_path / name)).id for name in ("a.md", "b.md", "c.md"))
    assert first == renamed != other


def test_show_me_outlasts_reset_and_an_earlier_hand_in(folder):
    reset, loaded, own = (show(newcomer(), RULES, PAINT) for _ in range(3))
    reset.reset()
    loaded.load(painting(NO_BIRTHS).journal)
    own.load(painting(right(PAINT)).journal)  # That answer was given with no help.
    for name, progress in (("Reset", reset), ("Loaded", loaded)):
        hand_in(folder / name, name, answer(progress, RULES, PAINT, right(PAINT)))
    hand_in(folder / "own", "Own", own)
    rows = marked(folder, "--lessons", "rules")
    assert {name: (row["Right"], row["Shown"]) for name, row in rows.items()} == {
        "Loaded": ("0", "1"),
        "Own": ("1", "0"),
        "Reset": ("0", "1"),
    }


def test_wrong_tries_before_a_reset_are_noted(folder):
    progress = painting(NO_BIRTHS)
    progress.reset()
    hand_in(folder / "a", "Pupil A", answer(progress, RULES, PAINT, right(PAINT)))
    row = marked(folder)["Pupil A"]
    assert (row["Right"], row["Right first time"]) == ("1", "0")
    assert row["Note"] == "before a Reset, there were wrong tries or hints in 1 step"


def test_what_release_2_knew_of_a_reset_and_a_borrowed_hand_in_still_counts(folder):
    key = f"{PAINT.id}@{PAINT.question}"
    hand_in_as_release_2(folder / "a", "Pupil A", [PAINT], missed_before=[key])
    hand_in_as_release_2(
        folder / "b",
        "Pupil B",
        [PAINT],
        "2026-09-02T09:00:00Z",
        shown_before=[key],
        carried_on_from="pupil b",
    )
    hand_in_as_release_2(folder / "c", "Pupil C", [PAINT], "2026-09-03T09:00:00Z", carried_on_from="pupil b")
    assert [(row["Right"], row["Right first time"], row["Note"]) for row in marked(folder).values()] == [
        ("1", "0", "before a Reset, there were wrong tries or hints in 1 step"),
        ("0", "0", "before a Reset, the answer was shown in 1 step"),
        ("1", "1", "this work was under the name pupil b before"),
    ]


def test_the_supplied_shader_with_a_comment_is_not_code_that_works(folder):
    supplied, correct = Language.GLSL.starter, Result(correct=True)
    for name, text in (
        ("Lazy", f"// me\n{supplied}\n/* and\nme */"),
        ("Own", supplied.replace("dx", "across")),
    ):
        progress, page = newcomer(), CodePage(language="glsl", text=text, result=correct)
        put(progress.journal, page_subject("glsl"), page.model_dump(mode="json"))
        hand_in(folder / name, name, progress)
    assert [row["Code that works, as reported"] for row in marked(folder).values()] == ["0", "1"]


def test_a_zip_is_marked_as_its_folder_is_and_every_file_and_pupil_is_accounted_for(tmp_path, folder):
    (folder / ".week").mkdir()
    for file, name in (("~a.lifeedu", "kurt godel"), (".week/.b", "Pupil"), ("c", "Somebody Else")):
        hand_in(folder / file, name, perfect(RULES))
    (folder / ".DS_Store").write_bytes(b"\0")
    (folder / ".notes").write_text("hello")
    (tmp_path / "class.txt").write_text("Gödel, Kurt\nPupil Two\nAbsent One\n", encoding="utf-8")
    with zipfile.ZipFile(tmp_path / "in.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in folder.rglob("*"):
            archive.write(path, path.relative_to(folder))
    rows = marked(folder, "--names", tmp_path / "class.txt")
    before = set(tmp_path.rglob("*"))
    assert marked(tmp_path / "in.zip", "--names", tmp_path / "class.txt") == rows
    assert set(tmp_path.rglob("*")) == before
    assert {name: row["Note"].partition(":")[0] for name, row in rows.items()} == {
        "Absent One": "nothing handed in",
        "Gödel, Kurt": "",
        "Pupil": "not on the register; is it Pupil Two?",
        "Pupil Two": "nothing handed in; but see .week/.b",
        "Somebody Else": "not on the register",
        ".notes": "not a hand-in",
    }
    assert ".DS_Store" in (tmp_path / "out-report.html").read_text(encoding="utf-8")


def test_a_bad_member_of_a_zip_gets_a_note(tmp_path, folder):
    hand_in(folder / "a", "Pupil A", perfect(RULES))
    with zipfile.ZipFile(path := tmp_path / "in.zip", "w") as archive:
        archive.write(folder / "a", "../a")
        archive.writestr("huge", bytes(limits.HANDIN_BYTES + 1), zipfile.ZIP_DEFLATED)
        archive.writestr("odd", "x", zipfile.ZIP_BZIP2)
        archive.writestr("spoilt", "PRISTINE")
    path.write_bytes(path.read_bytes().replace(b"PRISTINE", b"TAMPERED"))
    rows = marked(path)
    assert rows["Pupil A"]["Right"] == RULES_MARKS
    for name, cause in (("huge", "larger than"), ("odd", "unusual way"), ("spoilt", "damaged")):
        assert cause in rows[name]["Note"]


@pytest.mark.parametrize(
    ("count", "name", "size", "cause"),
    [(5001, "a", 0, "5,000 files"), (50, "a" * 60_000, 0, "5,000 files"), (3, "a", 1000, "unpacks to more")],
    ids=["many", "long list", "large"],
)
def test_a_zip_past_a_limit_is_refused(tmp_path, capsys, monkeypatch, count, name, size, cause):
    monkeypatch.setattr(limits, "CLASS_BYTES", 2500)
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        for number in range(count):
            archive.writestr(f"{name}{number}", bytes(size))
    assert cause in refusal(capsys, tmp_path / "in.zip", tmp_path / "out.csv")


@pytest.mark.parametrize("name", ["out.csv", "out-report.html", "out-pupils.html"])
def test_marking_writes_over_nothing_but_its_own_files(tmp_path, folder, capsys, name):
    hand_in(folder / "a", "Pupil A", perfect(RULES))
    (tmp_path / name).write_text("Name,Form\nPupil A,9B")
    assert f"{name} exists" in refusal(capsys, folder, tmp_path / "out.csv")
    assert [path.read_text() for path in tmp_path.glob("out*")] == ["Name,Form\nPupil A,9B"]


def test_a_teacher_s_lesson_gets_a_worksheet_of_its_own_steps(tmp_path, own):
    assert main(["worksheet", str(own.path), "-o", str(tmp_path / "s.html")]) == 0
    sheet, key = ((tmp_path / name).read_text(encoding="utf-8") for name in ("s.html", "s-key.html"))
    assert "How many?" in sheet and "data:image/jpeg" in sheet
    assert "three neighbours" in key and "three neighbours" not in sheet
