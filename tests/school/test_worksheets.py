"""Registers, and the worksheets that are made for them."""

import pytest

from lifeedu.core.errors import LifeError
from lifeedu.core.rule import LIFE
from lifeedu.school.course import syllabus
from lifeedu.school.judging.dice import Dice
from lifeedu.school.practice import PAPER_TOPICS
from lifeedu.school.printing.worksheet import sheets
from lifeedu.school.registers.register import read_names
from tests.helpers import command, next_on_plane

CLASS = [f"Pupil {number}" for number in range(30)]
REGISTERS = {
    "list.txt": "Élève Un\n\n  Pupil   Two \n",
    "headed.txt": "Name\r\nÉlève Un\r\nPupil Two",
    "one column.csv": "Élève Un\rPupil Two\r",
    "wide.csv": "Student ID,Student name,Email\n1,Élève Un,a@example.org\n2,Pupil Two,\n,,\n",
    "halves.csv": "Class 8B,,\n\nSurname,First Name,Form\nUn,Élève,8B\nTwo,Pupil,8B\n",
    "half named.csv": "Name,Surname\nÉlève,Un\nPupil,Two\n",
    "european.csv": "sep=;\nNr.;Name;Vorname\n1;Un;Élève\n2;Two;Pupil\n",
    "pasted.txt": "Last name\tFirst name\nUn\tÉlève\nTwo\tPupil\n",
    "bare.csv": "1,Élève,Un,8B\n2,Pupil,Two,8B\n",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", REGISTERS)
def test_a_register_gives_the_same_names_however_it_was_saved(tmp_path, name, encoding):
    (tmp_path / name).write_bytes(REGISTERS[name].encode(encoding))
    assert read_names(tmp_path / name) == ["Élève Un", "Pupil Two"]


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.txt", "Un, Élève"), ("a.csv", 'Name,Form\n"Un, Élève",8B'), ("b.csv", "Name\nUn, Élève")],
)
def test_a_comma_in_a_name_is_kept(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert read_names(tmp_path / name) == ["Un, Élève"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\xd0\xcf\x11\xe0", "save it from your spreadsheet"),
        (b"PK\x03\x04", "Office"),
        (b"Name\n", "0 names"),
        (b"a\n" * 1001, "1,000"),
    ],
)
def test_a_register_that_cannot_be_used_says_why(tmp_path, data, cause):
    (tmp_path / "class.csv").write_bytes(data)
    with pytest.raises(LifeError, match=cause):
        read_names(tmp_path / "class.csv")


@pytest.mark.parametrize("id", syllabus.course_ids())
def test_each_name_gets_its_own_sheet_and_always_the_same_one(id):
    lesson = syllabus.bundled_lesson(id)
    made = sheets(lesson, [*CLASS, CLASS[0]])
    assert len({repr(sheet.problems) for sheet in made}) == len(CLASS) + 1
    assert sheets(lesson, [CLASS[7]]) == [made[7]]


@pytest.mark.parametrize("topic", ["next", "next-two", "glider", "oscillator"])
def test_the_key_is_what_the_rules_give(topic):
    for name in CLASS:
        start, *answers = PAPER_TOPICS[topic](Dice(name)).figures
        for answer in answers:
            alive = set(start.alive)
            for _ in range(int(answer.caption.split()[1])):
                alive = next_on_plane(alive, LIFE)
            assert answer.alive == alive


def test_the_answers_are_only_in_the_key_and_names_stay_text(tmp_path):
    (tmp_path / "names.txt").write_text("<b>Pupil</b> & {{ 7 * 7 }}\nPupil Two", encoding="utf-8")
    command("worksheet", "colours", "--names", tmp_path / "names.txt", "-o", tmp_path / "sheet.html")
    sheet, key = ((tmp_path / name).read_text(encoding="utf-8") for name in ("sheet.html", "sheet-key.html"))
    for page in (sheet, key):
        assert page.count("<section>") == 2
        assert "&lt;b&gt;Pupil&lt;/b&gt; &amp; {{ 7 * 7 }}" in page
    assert "is born" in key
    assert "<b>" not in sheet
