"""Registers as schools export them."""

import csv
import io
import zipfile

import openpyxl
import pytest

from lifeedu.cli import main
from lifeedu.core.errors import LifeError
from lifeedu.homework.register import read_names

NAMES = ["Pupil Één", "Other Two"]
EXPORTS = {
    "student number": "Student #,Student,Grade\n1001,Pupil Één,9\n1002,Other Two,9\n",
    "title row": "Students,,\n,,\nNo,First name,Surname\n1,Pupil,Één\n2,Other,Two\n",
    "labels above": "Name:,Computing\nClass:,9B\n\nFirst name,Surname\nPupil,Één\nOther,Two\n",
    "one column both": "Surname Forename,Gender,Reg Group\nÉén Pupil,F,9B\nTwo Other,M,9B\n",
    "no headings": "Pupil Één,F,9B\nOther Two,M,9B\n",
    "full and first": "Full name,Preferred first name,Class\nPupil Één,Pupil,9B\nOther Two,Oth,9B\n",
    "gradebook": "Last Name,First Name,Email Address,HW 1\nDate,,,12 Sep 2026\nPoints,,,100\n"
    "Één,Pupil,a@example.org,90\nTwo,Other,b@example.org,80\n",
    "total row": "Name,Class\nPupil Één,9B\nOther Two,9B\n,\nTotal: 2,\n",
    "other language": "Nombre;Apellidos;Curso\nPupil;Één;3A\nOther;Two;3A\n",
    "excel windows": "Name,Class\r\nPupil Één,9B\r\nOther Two,9B\r\n",
    "points row": "Student,ID,Section\n    Points Possible,,\nPupil Één,7,9B\nOther Two,8,9B\n",
    "headings on each page": "Name,Form\nPupil Één,9B\nPage 1 of 2,\nName,Form\nOther Two,9B\nAverage,3\n",
    "parents too": "Parent name,Student name,Teacher\nA B,Pupil Één,C D\nE F,Other Two,C D\n",
    "whole and half": "Name,Surname\nPupil Één,Één\nOther Two,Two\n",
    "comma order": '"Surname, Forename",Form\n"Één, Pupil",9B\n"Two, Other",9B\n',
    "codes under Student": "Student,Name\nS1001,Pupil Één\nS1002,Other Two\n",
    "label with no colon": "Name,Computing\n\nPupil,Form\nPupil Één,9B\nOther Two,9B\n",
}
UNKNOWN = "Etunimi;Sukunimi;Luokka\nPupil;Één;3A\nOther;Two;3A\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("export", EXPORTS)
def test_an_export_gives_just_its_pupils(tmp_path, export, encoding):
    (tmp_path / "class.csv").write_bytes(EXPORTS[export].encode(encoding))
    assert read_names(tmp_path / "class.csv") == NAMES


@pytest.mark.parametrize("export", EXPORTS)
def test_so_does_its_workbook(tmp_path, export):
    book, text = openpyxl.Workbook(), EXPORTS[export]
    for row in csv.reader(io.StringIO(text, newline=None), delimiter=";" if ";" in text else ","):
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(tmp_path / "class.xlsx")
    assert read_names(tmp_path / "class.xlsx") == NAMES


def test_commas_in_names_and_marks_do_not_hide_the_semicolons(tmp_path):
    (tmp_path / "a.csv").write_text("Name;Mark\nOne, Pupil;1,5\nTwo, Other;2,5\nThree, Third;3,0\n")
    assert read_names(tmp_path / "a.csv") == ["One, Pupil", "Two, Other", "Three, Third"]


def test_unknown_headings_are_asked_about_and_the_names_are_shown(tmp_path, capsys):
    (tmp_path / "a.csv").write_text(UNKNOWN, encoding="utf-8")
    command = ["worksheet", "rules", "--names", str(tmp_path / "a.csv"), "-o", str(tmp_path / "s.html")]
    assert main(command) != 0
    assert "--name-column with one of 'Etunimi', 'Sukunimi', 'Luokka'" in capsys.readouterr().err
    assert main([*command, "--name-column", "Nimi"]) != 0
    assert not (tmp_path / "s.html").exists()
    assert main([*command, "--name-column", "etunimi", "--name-column", "Sukunimi"]) == 0
    assert "2 names in a.csv: Pupil Één; Other Two" in capsys.readouterr().out


def test_a_workbook_that_unpacks_too_far_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/sharedStrings.xml", bytes(20_000_000))
    with pytest.raises(LifeError, match="too large"):
        read_names(tmp_path / "a.xlsx")
