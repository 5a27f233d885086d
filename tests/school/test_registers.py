"""Registers as schools export them."""

import csv
import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest

from lifeedu.cli import main
from lifeedu.core.errors import LifeError
from lifeedu.school.registers.register import read_names, settled_register
from lifeedu.screens.teach.registers import ask_for_register
from tests.screens.user import User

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


SAMPLES = Path(__file__).parent / "registers"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
STOPPED = {"classroom-sheets.csv": "which column", "saved-page.html": "web page .* no table"}
CLASS = ["Ada Brook", "Tom Nair"]


def saved(folder, text, name="a.csv", encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


def saved_workbook(folder, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in csv.reader(text.splitlines()):
            sheet.append(row)
    book.save(folder / "a.xlsx")
    return folder / "a.xlsx"


@pytest.fixture
def worksheets(tmp_path, capsys):
    """Make worksheets for a register, and give all that the command said."""

    def worksheets(path, *options):
        main(["worksheet", "rules", "--names", str(path), "-o", str(tmp_path / "s.html"), *options])
        return "".join(capsys.readouterr())

    return worksheets


@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - STOPPED.keys()))
def test_a_sample_gives_its_pupils(name):
    assert read_names(SAMPLES / name) == EXPECTED[name]["names"]


@pytest.mark.parametrize("name", STOPPED)
def test_a_sample_that_is_in_doubt_says_why(name):
    assert EXPECTED[name].keys() & {"or_ask", "or_refuse"}
    with pytest.raises(LifeError, match=STOPPED[name]):
        read_names(SAMPLES / name)


KINDS = {
    "Canvas in Spanish": 'Estudiante,ID,Sección\n"Brook, Ada",1,9B\n"Nair, Tom",2,9B\n',
    "Moodle in German": "Nachname,Vorname,E-Mail\nBrook,Ada,a@x.org\nNair,Tom,t@x.org\nGesamtschnitt,,\n",
    "Brightspace": "OrgDefinedId,Last Name,First Name,Role\n#1,Brook,Ada,Student\n#2,Lee,Jo,Instructor\n"
    "#3,Nair,Tom,Student\n3,Nair,Tom,Student\n",
    "Teams attendance": "1. Summary\nMeeting title\t9B\n\n2. Participants\nName\tEmail\tRole\n"
    "Jo Lee\tj@x.org\tOrganizer\nAda Brook\ta@x.org\tAttendee\nTom Nair\tt@x.org\tAttendee\n",
    "a form filled in twice": "ID,Email,Name\n1,a@x.org,Ada Brook\n2,t@x.org,Tom Nair\n3,A@x.org,Ada Brook\n",
    "a row for each parent": "UPN,Name,Email\nU1,Ada Brook,m@x.org\nU1,Ada Brook,d@x.org\nU2,Tom Nair,\n",
    "few preferred names": "Preferred first name,First name,Surname\n,Ada,Brook\nT,Tom,Nair\n",
    "Name as the family name": "nom;prenom\nBrook;Ada\nNair;Tom\n",
    "Russian headings": "Фамилия;Имя;Отчество\nBrook;Ada;Ivanovna\nNair;Tom;Petrovich\n",
    "a total beside a number": "Surname,Forename\nBrook,Ada\nNair,Tom\nTotal,2\n",
    "a table for each class": "Name,Form\nAda Brook,9A\n\nName,Form,Notes\nTom Nair,9B,new\n",
    "numbers as headings": "Name,1,2\nAda Brook,5,6\nTom Nair,7,8\n",
    "spaces after commas": "Name, House\nAda Brook, Red\nTom Nair, Blue\n",
    "semicolons in quotes": 'Name,"Groups; sets"\nAda Brook,"A; B"\nTom Nair,"A; C"\n',
    "Markdown": "| Name | Form |\n|---|---|\n| Ada Brook | 9B |\n| Tom Nair | 9B |\n",
    "bullets under a title": "Computing class\n• Ada Brook\n• Tom Nair\n",
    "tick boxes": "- [ ] Ada Brook\n- [x] Tom Nair\n",
    "numbers with brackets": "1) Ada Brook\n2)Tom Nair\n",
    "a list from Word": "1.\tAda Brook\n2.\tTom Nair\n",
    "a long footnote": f"Name\nAda Brook\nTom Nair\n{'This list is private. ' * 6}\n",
    "merged cells in HTML": "<table><tr><th colspan=2>Class<th>Name<tr><td rowspan=2>9<td>B"
    "<td><b>Ada</b>&nbsp;Brook<script>x()</script><tr><td>C<td>Tom<br>Nair</table>",
    "skipped cells in XML": '<?xml version="1.0"?><ss:Workbook><ss:Table><ss:Row><ss:Cell>No</ss:Cell>'
    "<ss:Cell>Name</ss:Cell></ss:Row><ss:Row><ss:Cell>1</ss:Cell><ss:Cell>Ada Brook</ss:Cell></ss:Row>"
    '<ss:Row><ss:Cell ss:Index="2">Tom Nair</ss:Cell></ss:Row></ss:Table></ss:Workbook>',
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_kind_of_register_gives_its_pupils(tmp_path, kind):
    assert read_names(saved(tmp_path, KINDS[kind])) == CLASS


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Roepnaam;Tussenvoegsel;Achternaam\nAda;van der;Berg\nTom;;Nair", ["Ada van der Berg", "Tom Nair"]),
        ("Surname Forename\nDE LA MARE Ada May\nNair Tom Lee", ["Ada May De La Mare", "Nair Tom Lee"]),
        ('Student,ID\n"Nair, Tom, Jr.",1', ["Tom Nair Jr."]),
        ("Last name,First name,ID\nBrook,Ada,1\n_,Sari,2", ["Ada Brook", "Sari"]),
        ("Last name,First name\nPage,Ada\nMean,Tom", ["Ada Page", "Tom Mean"]),
        ("Ada,Brook,9B\nTom,Child,9B\nMia,Stone,9B", ["Ada Brook", "Tom Child", "Mia Stone"]),
        ("A. Brook\nT. Nair", ["A. Brook", "T. Nair"]),
    ],
)
def test_an_unusual_name_is_kept_whole(tmp_path, text, names):
    assert read_names(saved(tmp_path, text)) == names


@pytest.mark.parametrize(
    "text",
    [
        "Ada Brook\nAda Brook\nTom Nair",
        "Name,Email\nAda Brook,a1@x.org\nAda Brook,a2@x.org\nTom Nair,t@x.org",
        "Name,ID\nAda Brook,n/a\nAda Brook,n/a\nTom Nair,3",
        "Name,ID,Mentor\nAda Brook,1,m@x.org\nAda Brook,2,m@x.org\nTom Nair,3,m@x.org",
        "Name,Tutor's email\nAda Brook,m@x.org\nAda Brook,m@x.org\nTom Nair,n@x.org",
    ],
)
def test_two_pupils_of_one_name_both_stay(tmp_path, text):
    assert read_names(saved(tmp_path, text)) == ["Ada Brook", *CLASS]


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        ("Name,Zuname\nAda,Brook\nTom,Nair", "one of 'Name', 'Zuname'", "Name Zuname"),
        ("Etunimi,Sukunimi\nAda,Brook\nTom,Nair", "one of 'Etunimi', 'Sukunimi'", "Etunimi Sukunimi"),
        ("Name,Student\nWeek one,Ada Brook\nWeek two,Tom Nair", "which column", "Student"),
        ("Mr Lee,Ada Brook,9A\nMs Fox,Tom Nair,9B", "B1 ('Ada Brook')", "B1"),
        ("9B,,,1.9.\nKeskiarvo,,,88\nBrook,Ada,a@x.org,88\nNair,Tom,t@x.org,", "B3 ('Ada')", "B3 A3"),
        ("Student,ID,Quiz\nPisteet,,10\nAda Brook,1,8\nTom Nair,2,9", "--name-column A3:A4", "A3:A4"),
        ("Name,ID,Quiz\nAda Brook,1,8\nTom Nair,2,9\nKeskiarvo,,8.5", "'Keskiarvo', in row 4", "A2:A3"),
        ("Year 9 Computing\nAda Brook\nTom Nair", "--name-column A2:A3", "A2"),
        ("Class list\nAda Brook\nTom Nair", "'Class list', in row 1", "A2"),
        ("Oppilas\nAda Brook\nTom Nair", "'Oppilas', in row 1", "A2"),
    ],
)
def test_a_doubt_is_asked_about_and_the_answer_gives_the_pupils(tmp_path, text, question, answer):
    with pytest.raises(LifeError) as stop:
        read_names(saved(tmp_path, text))
    assert question in str(stop.value)
    assert read_names(tmp_path / "a.csv", answer.split()) == CLASS


@pytest.mark.parametrize(
    ("text", "columns", "cause"),
    [
        ("Name,Task\nAda Brook,1\nAda Brook,2\nTom Nair,1\nTom Nair,2", [], "repeats many names"),
        ("Name,Quiz\nBrook, Ada,8\nTom Nair,7\nMia Stone,6", [], "'Brook', in row 2"),
        ("Surname,Form\nBrook,9B\nNair,9B", [], "which column"),
        ("a@x.org\nt@x.org", [], "'a@x.org', in row 1"),
        ('Name,Form\n"Ada Brook,9B\nTom Nair,9B', [], "row 2 .* quotation marks"),
        ("Oppilas,ID\nYhteensä,\nAda Brook,1\nTom Nair,2", ["Oppilas"], "'Yhteensä', in row 2"),
        ("Brook,Ada,a@x.org\nNair,Tom,t@x.org", ["Ada", "Brook"], "no column 'Ada' and 'Brook'"),
        ("Ada Brook\nTom Nair", ["B1"], "no column 'B1'"),
        ("Ada Brook\nTom Nair", ["A3"], "no column 'A3'"),
        ("\0\1\2\3" * 9, [], "not a kind of file"),
    ],
)
def test_a_register_that_would_give_wrong_names_is_stopped(tmp_path, text, columns, cause):
    with pytest.raises(LifeError, match=cause):
        read_names(saved(tmp_path, text), columns)


def test_the_cells_that_are_offered_pass_over_the_summary_rows(worksheets):
    assert "A6 ('Brook'), B6 ('Ada')" in worksheets(SAMPLES / "classroom-sheets.csv")
    said = worksheets(SAMPLES / "classroom-sheets.csv", "--name-column", "B6", "--name-column", "A6")
    assert "2 names in classroom-sheets.csv: Ada Brook; Tom Nair\n" in said


def test_the_rows_that_are_left_out_are_shown(worksheets):
    said = worksheets(SAMPLES / "canvas-gradebook.csv")
    assert "Not taken for pupils: Points Possible; Test Student\n" in said


def test_a_workbook_of_several_classes_is_asked_about(tmp_path, worksheets):
    path = saved_workbook(tmp_path, Red="Name\nJo Lee\nMia Stone", Blue="Name\nAda Brook\nTom Nair")
    assert "--name-sheet with one of 'Red', 'Blue'" in worksheets(path)
    assert "which sheet" in worksheets(path, "--name-column", "Name")
    assert "no sheet called 'Green'" in worksheets(path, "--name-sheet", "Green")
    assert "2 names in a.xlsx: Ada Brook; Tom Nair" in worksheets(path, "--name-sheet", "blue")


def test_a_heading_finds_its_sheet(tmp_path):
    path = saved_workbook(tmp_path, About="Name\nJo Lee", Luokka="Etunimi,Sukunimi\nAda,Brook\nTom,Nair")
    with pytest.raises(LifeError, match="which sheet"):
        read_names(path)
    assert read_names(path, ["Etunimi", "Sukunimi"]) == CLASS


def test_hidden_sheets_and_sheets_of_the_same_pupils_raise_no_doubt(tmp_path):
    term = "Name\nAda Brook\nTom Nair"
    assert read_names(saved_workbook(tmp_path, Autumn=term, Spring=term, Hidden="Name\nJo Lee")) == CLASS


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Zoë Brook", "Tom Nair"]),
        ("cp1252", ["Seán O’Neill", "José Muñoz", "Søren Dahl", "Jörg Weiß"]),
        ("cp1250", ["Jiří Dvořák", "Tomáš Černý", "Eliška Němcová"]),
        ("cp1253", ["Νίκος Παππάς", "Μαρία Γεωργίου"]),
        ("cp1254", ["Ayşe Y\u0131lmaz", "Çağr\u0131 Doğan", "İpek Şahin"]),
        ("gbk", ["王伟", "李娜", "张敏"]),
    ],
)
def test_a_code_page_is_read_and_the_guess_is_told(tmp_path, worksheets, encoding, names):
    said = worksheets(saved(tmp_path, "\r\n".join(names), encoding=encoding))
    assert f": {'; '.join(names)}\n" in said
    assert "if any letters are wrong" in said


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_unicode_is_read_with_no_warning(tmp_path, encoding):
    register = settled_register(saved(tmp_path, "Łucja Brook\nTom Hưng\n", encoding=encoding))
    assert (register.names, register.warning) == (["Łucja Brook", "Tom Hưng"], "")


@pytest.fixture
def teacher():
    user = User((1024, 768), has_opengl=False)
    yield user
    user.close()


def open_register(user, path):
    """Open a register in the window, and give the list that will hold its names once they are confirmed."""
    used = []
    ask_for_register(user.shell, used.extend, lambda: None)
    user.press("left shift")  # The window is drawn again only after some input.
    user.type("File name", str(path))
    return used


def test_the_window_asks_for_columns_that_have_no_headings(teacher):
    used = open_register(teacher, SAMPLES / "classroom-sheets.csv")
    assert "Which column" in teacher.text
    assert "Brook, Nair" in teacher.text
    teacher.click("column/1", "column/0", "Confirm")
    assert used == CLASS


def test_the_window_asks_for_the_sheet(teacher, tmp_path):
    path = saved_workbook(tmp_path, Red="Name\nJo Lee\nMia Stone", Blue="Name\nAda Brook\nTom Nair")
    used = open_register(teacher, path)
    assert "Which sheet" in teacher.text
    assert not teacher.layout_faults()
    teacher.click("sheet/1", "Confirm")
    assert used == CLASS


def test_the_window_lets_any_row_be_ticked_or_unticked(teacher, tmp_path):
    used = open_register(teacher, saved(tmp_path, "Year 9\nAda Brook\nTom Nair\nMedian\n"))
    assert "in row 1" in teacher.text
    teacher.click("row/0", "row/3", "Confirm")
    assert used == [*CLASS, "Median"]
