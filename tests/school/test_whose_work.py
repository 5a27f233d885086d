"""No mark goes under the wrong name."""

import io
import json
import shutil
import tracemalloc
import zipfile
from base64 import b64encode
from pathlib import Path
from random import Random

import pytest

from lifeedu.cli import main
from lifeedu.core import limits
from lifeedu.core.work import finish
from lifeedu.school.course.lesson import questions
from lifeedu.school.homework.attachments import Attachment, attach
from lifeedu.school.marking.classes import NOBODY, Classes
from lifeedu.school.marking.marker import mark_folder
from lifeedu.school.marking.results import save_results
from tests.school.work import (
    PAINT,
    RULES,
    claim,
    copy_of,
    gradebook,
    hand_in,
    hand_in_as_release_2,
    newcomer,
    painting,
    perfect,
    right,
)

CASES = Path(__file__).parent / "hand-ins"
EXPECTED = json.loads((CASES / "expected.json").read_bytes())
SAMS = ["Sam Reed", "Sam Cole"]


def scoring(marks):
    progress = newcomer()
    for step in questions(RULES)[:marks]:
        claim(progress, RULES, step, right(step))
    return progress


def rows_for(source, register):
    (names := source.parent / "class.txt").write_text("\n".join(register), "utf-8")
    return gradebook(source, "--lessons", "rules", *(("--names", names) if register else ()))


def marks_of(source, register):
    return [
        (row["Name"], row["Right"]) for row in rows_for(source, register) if "duplicate" not in row["Note"]
    ]


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


@pytest.mark.parametrize("case", EXPECTED)
def test_a_platform_s_download(tmp_path, case):
    expected, source = EXPECTED[case], Path(shutil.copy(CASES / case, tmp_path))
    rows = rows_for(source, expected["register"])
    got = {row["Name"]: int(row["Right"]) if row["Right"] else None for row in rows}
    assert len(got) == len(rows)
    assert {name: got[name] for name in expected["register"]} == dict.fromkeys(
        expected["register"]
    ) | expected["right"]
    for name in expected.get("a_note_names", ()):
        assert any(name in row["Note"] for row in rows if row["File"])


@pytest.mark.parametrize(
    ("typed", "pupil"),
    [
        ("lucja wisniewska", "Łucja Wiśniewska"),
        ("O’BRIEN, sean", "Seán O'Brien"),
        ("Soren Mc Donald", "Søren McDonald"),
        ("annamaria weiss", "Anna-Maria Weiß"),
        ("王 伟", "王伟"),
    ],
)
def test_a_looser_match_counts_if_it_fits_one_pupil_alone(folder, typed, pupil):
    hand_in(folder / "a", typed, scoring(2))
    assert dict(marks_of(folder, [pupil, "Tom Nair"])) == {pupil: "2", "Tom Nair": ""}


@pytest.mark.parametrize(
    ("typed", "register"),
    [
        ("ahmed ali", ["Ahmed Ali", "Ali Ahmed"]),
        ("Nguyen Van Hung", ["Nguyễn Văn Hùng", "Nguyễn Văn Hưng"]),
        ("Sam", SAMS),
        ("王玮", ["王伟", "Tom Nair"]),
    ],
)
def test_one_that_fits_two_pupils_or_none_goes_to_neither(folder, typed, register):
    hand_in(folder / "a", typed, scoring(2))
    marks = dict(marks_of(folder, register))
    assert [marks.pop(name) for name in register] == ["", ""] and list(marks.values()) == ["2"]


def test_an_exact_name_beats_a_looser_one_that_came_later(folder):
    hand_in(folder / "a", "Văn Hùng", scoring(3))
    hand_in(folder / "b", "Văn Hưng", scoring(1))
    assert marks_of(folder, ["Văn Hùng", "Tom Nair"]) == [
        ("Tom Nair", ""),
        ("Unsure: Văn Hưng", "1"),
        ("Văn Hùng", "3"),
    ]


@pytest.mark.parametrize("register", [[], ["Ahmed Ali", "Ali Ahmed"]])
def test_names_with_the_same_words_are_two_pupils(folder, register):
    hand_in(folder / "a", "Ahmed Ali", scoring(3))
    hand_in_as_release_2(folder / "b", "Ali Ahmed", [PAINT])
    assert marks_of(folder, register) == [("Ahmed Ali", "3"), ("Ali Ahmed", "1")]


@pytest.mark.parametrize("is_old", [False, True])
def test_two_pupils_of_one_name_are_two_people(folder, is_old):
    register, steps = ["Sam Reed", "Sam Reed"], questions(RULES)
    first = scoring(1)
    for file, marks in (("a", 1), ("a again", 2)):
        if is_old:
            hand_in_as_release_2(folder / file, "Sam Reed", steps[:marks], f"2026-09-0{marks}T09:00:00Z")
        else:
            hand_in(folder / file, "Sam Reed", claim(first, RULES, steps[marks - 1], right(steps[marks - 1])))
    assert marks_of(folder, register) == [("Sam Reed", "2"), ("Sam Reed", "")]
    assert any("one of the 2 pupils of this name" in row["Note"] for row in rows_for(folder, register))
    if is_old:
        hand_in_as_release_2(folder / "b", "Sam Reed", steps[2:])
    else:
        hand_in(folder / "b", "Sam Reed", scoring(1))
    assert marks_of(folder, register) == [("Sam Reed", "2"), ("Sam Reed", "1")]


def test_with_no_register_two_journals_of_one_name_are_two_pupils(folder, capsys):
    hand_in(folder / "a", "Sam Reed", scoring(1))
    hand_in(folder / "b", "Sam Reed", scoring(2))
    assert marks_of(folder, []) == [("Sam Reed", "1"), ("Sam Reed", "2")]
    assert "Marked 2 pupils" in capsys.readouterr().out


def test_one_journal_is_one_person_and_its_files_are_joined(folder):
    school, (_, second, third) = scoring(1), questions(RULES)
    hand_in(folder / "misspelt", "Sam Red", school)
    home = copy_of(school)
    hand_in(folder / "school", "Sam Reed", claim(school, RULES, second, right(second)))
    hand_in(folder / "home", "Sam Reed", claim(home, RULES, third, right(third)))
    assert marks_of(folder, SAMS) == [("Sam Cole", ""), ("Sam Reed", "3")]
    assert "under the name Sam Red before" in rows_for(folder, SAMS)[1]["Note"]


def test_a_friend_s_journal_under_a_new_name_earns_nothing_and_costs_its_owner_nothing(folder):
    hand_in(folder / "own", "Sam Reed", own := scoring(3))
    hand_in(folder / "borrowed", "Sam Cole", copy_of(own))
    assert marks_of(folder, SAMS) == [("Sam Cole", ""), ("Sam Reed", "3"), ("Unsure: Sam Cole", "3")]


@pytest.mark.parametrize(
    "path",
    [
        "Sam Cole_105_assignsubmission_file/x.lifeedu",
        "Sam Cole_105_assignsubmission_file_x.lifeedu",
        "Group A-Sam Cole_105_assignsubmission_file_/x.lifeedu",
        "colesam_15_905_x.lifeedu",
        "colesam_LATE_15_905_x-1.lifeedu",
        "Submitted files/Sam Cole/Week 1/Version 2/x.lifeedu",
        "COLE, Sam/x.lifeedu",
        "cole--sam-late_15_905_x.lifeedu",
        "z1234_Sam Cole_assignsubmission_file_/x.lifeedu",
        "101-77 - Sam Cole - Sep 1, 2026 900 AM - x.lifeedu",
        "Sam Cole (9B)/Week 1/Version 1/x.lifeedu",
        "Working files/Sam Cole/Week 1/x.lifeedu",
    ],
)
@pytest.mark.parametrize(("typed", "mark"), [("Sam", "2"), ("xX_gamer_Xx", "2"), ("Sam Reed", "")])
def test_the_sender_s_name_is_used_and_any_disagreement_is_noted(folder, path, typed, mark):
    hand_in(folder / path, typed, scoring(2))
    rows = rows_for(folder, SAMS)
    assert [row["Right"] for row in rows if row["Name"] in SAMS] == [mark, ""]
    (note,) = (row["Note"] for row in rows if row["File"])
    assert note == ("" if typed == "Sam" else f"it was sent by Sam Cole, but the name inside is {typed}")


def test_a_sender_from_outside_the_class_cannot_earn_a_pupil_s_marks(folder):
    hand_in(folder / "Tom Nair_7_assignsubmission_file" / "x", "Sam Reed", scoring(2))
    assert dict(marks_of(folder, SAMS))["Sam Reed"] == ""


def test_blind_marking_goes_by_the_name_inside(folder):
    hand_in(folder / "Participant_7_assignsubmission_file" / "x", "Sam Reed", scoring(2))
    assert marks_of(folder, SAMS) == [("Sam Cole", ""), ("Sam Reed", "2")]


def test_a_choice_is_remembered_for_that_journal_in_that_class(folder, home):
    register, sam = [*SAMS, "Tom Nair", "Ada Brook"], scoring(1)
    hand_in(folder / "a", "Sam", sam)
    (doubt,) = finish(mark_folder(folder, register=register)).doubts
    assert doubt.candidates == SAMS
    home.mkdir()
    (home / "classes.json").write_bytes(
        Classes().with_choice(register, doubt.cover.key, "Sam Cole").to_bytes()
    )
    hand_in(folder / "a", "Sam", perfect(RULES, progress=copy_of(sam)))
    hand_in(folder / "b", "Sam", scoring(2))
    marks = dict(marks_of(folder, [*register, "New Pupil"]))
    assert (marks["Sam Cole"], marks["Sam Reed"], marks["Sam"]) == ("3", "", "2")
    assert dict(marks_of(folder, ["Sam Cole", "Sam Stone", "Mia Stone"]))["Sam Cole"] == ""


@pytest.mark.parametrize(
    ("choice", "marks"),
    [("Sam Reed", [("Sam Reed", 2)]), (NOBODY, [("Sam Reed", 1), ("Unsure: Sam Reed", 1)])],
)
def test_work_from_two_computers_is_joined_only_when_the_teacher_says_so(folder, choice, marks):
    hand_in(folder / "school", "Sam Reed", scoring(1))
    hand_in(folder / "home", "Sam Reed", painting(right(PAINT)))
    (doubt,) = finish(mark_folder(folder, register=SAMS)).doubts
    settled = finish(mark_folder(folder, register=SAMS, choices={doubt.cover.key: choice}))
    assert [(paper.name, paper.right) for paper in settled.counted_papers] == marks and not settled.doubts


def test_a_folder_that_holds_only_the_platform_s_zip_is_marked(folder):
    shutil.copy(CASES / "moodle-zip-inside.zip", folder)
    (folder / "cut.zip").write_bytes((CASES / "swapped-words.zip").read_bytes()[:100])
    rows = {row["Name"] or row["File"]: row for row in rows_for(folder, SAMS)}
    assert rows["Sam Reed"]["Right"] == "3" and "cut short" in rows["cut.zip"]["Note"]


def test_a_folder_with_no_hand_in_is_a_mistake(folder, capsys):
    (folder / "essay.txt").write_text("Life")
    assert main(["mark", str(folder), "-o", str(folder / "m.csv")]) == 2
    assert "essay.txt is not a hand-in" in capsys.readouterr().err and not (folder / "m.csv").exists()


@pytest.mark.parametrize(
    ("limit", "most", "cause"),
    [("HANDINS", 10, "more than 10 files"), ("CLASS_BYTES", 10_000, "unpacks to more")],
)
def test_zips_inside_a_zip_count_together_against_the_limits(
    tmp_path, capsys, monkeypatch, limit, most, cause
):
    monkeypatch.setattr(limits, limit, most)
    inner = zipped({str(number): bytes(1000) for number in range(4)})
    (tmp_path / "in.zip").write_bytes(zipped({f"{number}.zip": inner for number in range(3)}))
    assert main(["mark", str(tmp_path / "in.zip"), "-o", str(tmp_path / "m.csv")]) == 2
    assert cause in capsys.readouterr().err


def test_zips_are_opened_only_so_deep(folder):
    data = hand_in(folder / "a", "Sam Reed", scoring(1)).read_bytes()
    for _ in range(10):
        data = zipped({"more.zip": data})
    (folder / "deep.zip").write_bytes(data)
    assert "too many other zips" in rows_for(folder, [])[-1]["Note"]


def test_marking_s_memory_does_not_grow_with_the_attachments(tmp_path):
    peaks, dice = [], Random(1)
    for pupils in (1, 2, 12):
        folder = tmp_path / str(pupils)
        for number in range(pupils):
            progress = scoring(1)
            picture = b64encode(dice.randbytes(limits.MB)).decode()
            attach(progress.journal, Attachment(caption="Mine", picture=picture, text="o" * 5000))
            hand_in(folder / str(number), f"Pupil {number}", progress)
        tracemalloc.start()
        save_results(finish(mark_folder(folder, work_set=[RULES])), folder / "marks.csv")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + limits.MB
    assert (folder / "marks-pupils.html").stat().st_size < 100_000
    assert sorted(path.stat().st_size for path in (folder / "marks-attachments").iterdir()) == [
        5003,
        *[limits.MB] * 12,
    ]
    assert len(gradebook(folder)) == 12


def moodle(folder, sender, id):
    return folder / f"{sender}_{id}_assignsubmission_file" / "x"


@pytest.mark.parametrize(
    ("register", "typed", "marks"),
    [
        (["Mia Cole", "Mia Stone"], "Mia", ["", ""]),
        (["Sam Reed", "Sam Reed"], "Sam Reed", ["", ""]),
        (["Ben Fox", "Thomas Nair"], "xX_gamer_Xx", ["", ""]),
        (["Ben Fox", "Thomas Nair"], "Tom Nair", ["", "3"]),
    ],
)
def test_one_file_from_two_senders_never_gives_both_its_marks(folder, register, typed, marks):
    work = scoring(3)
    for id, sender in enumerate(register):
        hand_in(moodle(folder, sender, id), typed, work)
    assert [right for name, right in marks_of(folder, register) if name in register] == marks


@pytest.mark.parametrize("typed", ["Mia", "Somebody Else"])
def test_a_friend_s_file_is_not_joined_to_its_sender_s_own(folder, typed):
    hand_in(folder / "Ada Brook/Week 1/Version 2/x", typed, scoring(3))
    hand_in(folder / "Ada Brook/Week 1/Version 1/x", "Ada Brook", scoring(1))
    marks = finish(mark_folder(folder, register=["Ada Brook", "Mia Cole"]))
    assert [paper.right for paper in marks.papers if paper.name == "Ada Brook"] == [1] and len(
        marks.doubts
    ) == 1


def test_of_two_lots_of_work_under_one_name_the_one_with_answers_gets_the_row(folder):
    hand_in(folder / "a", "Sam Reed", scoring(3))
    hand_in(folder / "a (1)", "Sam Reed", newcomer())
    assert dict(marks_of(folder, SAMS))["Sam Reed"] == "3"


def test_a_pupil_whose_file_is_broken_is_not_simply_missing(folder):
    hand_in(folder / "a", "Sam Reed", scoring(1))
    (broken := hand_in(moodle(folder, "Sam Cole", 1), "Sam Cole", scoring(1))).write_bytes(
        broken.read_bytes()[:99]
    )
    assert "but see Sam Cole_1" in rows_for(folder, SAMS)[0]["Note"]
