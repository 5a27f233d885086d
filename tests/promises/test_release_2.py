"""What release 2, commit 111469c, stored and documented still works. Add to these tests, and never take."""

import json
import shutil
from pathlib import Path

import pytest

from lifeedu.cli import main
from lifeedu.labs.coding.saved import personal_bests
from lifeedu.school.course import syllabus
from lifeedu.school.course.releases import RELEASES
from lifeedu.school.progress import workshop
from lifeedu.screens.frame.places import Place
from tests.school.work import gradebook, hand_in_as_release_2, right, rows_of
from tests.screens.conftest import open_app  # noqa: F401

RELEASED = Path(__file__).parent / "release-2"
STEPS_DONE = {
    "colours": 4,
    "guns": 3,
    "chaos": 3,
    "epidemic": 3,
    "gates": 3,
    "computers": 3,
    "program": 4,
    "code-life": 2,
    "gpu": 2,
    "race": 2,
}
# Whether each level that was begun is passed, its best score, and the pieces on its bench.
LEVELS = {
    "cancel": (True, 1, 1),
    "not": (True, 1, 1),
    "and": (False, None, 1),
    "or": (False, None, 2),
    "nand": (True, 2, 2),
    "xor": (True, 4, 4),
}


def stored(name):
    return json.loads((RELEASED / name).read_bytes())


def marked(tmp_path, *options):
    assert main(["mark", str(RELEASED / "hand-ins"), "-o", str(tmp_path / "m.csv"), *map(str, options)]) == 0
    return rows_of(tmp_path / "m.csv")


@pytest.mark.parametrize("visits", [1, 2])
def test_a_pupil_s_folder_opens_whole(open_app, home, visits):  # noqa: F811
    shutil.copytree(RELEASED / "home", home)
    for _ in range(visits):
        user = open_app()
    progress = user.shell.progress
    assert user.shell.settings.text_size == 1.1
    course = [syllabus.as_released(lesson, RELEASES[2]) for lesson in syllabus.course()]
    assert {each.id: done for each in course if (done := progress.steps_done(each))} == STEPS_DONE
    assert {
        stop.step.id: (stop.is_done(progress), stop.best(progress), pieces)
        for stop in workshop.bench_stops()
        if not stop.follows and (pieces := len(stop.saved_design(progress).pieces))
    } == LEVELS
    for lesson in course:
        for step in lesson.steps:
            if old := stored("home/progress.json")["lessons"].get(lesson.id, {}).get(step.id):
                record = progress.of(lesson, step)
                assert {name: getattr(record, name) for name in old if name != "question"} == {
                    name: value for name, value in old.items() if name != "question"
                }

    user.click("Learn")
    assert "Homework" in user.text and "Blinkers" in user.text
    user.click("Hand in")
    assert "My baby boom" in user.text
    user.press("escape")
    user.click("Code")
    code = stored("home/code.json")
    assert user.screen.tab.lab.editor.text == code["pages"]["python"]["text"]
    bests = personal_bests(user.shell.store.journal)
    assert {method: best.rate for method, best in bests.items()} == code["bests"]
    assert {method: best.text for method, best in bests.items()} == code["best_code"]
    user.shell.go(Place.COMPUTER)
    assert user.screen.stage.source.editor.text == "// P\nHLT\n"
    user.shell.go(Place.EXPERIMENT)
    (results,) = user.screen.bench.shown
    readings = stored("home/experiments.json")["latest"][0]["readings"]
    assert results.readings == {int(run): values for run, values in readings.items()}
    user.click("Explore")
    assert user.screen.workbench.board.population() == 9
    assert [drawing.read().cells.population() for drawing in user.shell.store.boards.drawings()] == [9]


@pytest.mark.parametrize(
    ("name", "lesson", "done"),
    [("a", "colours", 7), ("b", "colours", 7), ("c", "colours", 3), ("d", "guns", 3)],
)
def test_a_hand_in_opens_to_carry_on(open_app, name, lesson, done):  # noqa: F811
    user = open_app()
    user.drop(RELEASED / "hand-ins" / f"{name}.lifeedu")
    assert user.shell.progress.steps_done(syllabus.find(lesson)) == done
    assert ("Week 1" in user.text) == (name != "d")


@pytest.mark.parametrize(
    ("name", "words"), [("week-1", ("Week 1", "due Friday")), ("own-lesson", ("Homework", "Blinkers"))]
)
def test_an_assignment_opens(open_app, name, words):  # noqa: F811
    user = open_app()
    user.drop(RELEASED / f"{name}.assignment")
    user.type("Your name", "Pupil A")
    assert all(each in user.text for each in words)


def test_hand_ins_get_the_same_marks(tmp_path):
    assert marked(tmp_path) == rows_of(RELEASED / "marks.csv")


def test_so_they_do_under_their_assignment(tmp_path):
    rows = marked(tmp_path, "--assignment", RELEASED / "week-1.assignment")
    columns = "Name", "Right", "Out of", "Right first time", "Shown", "Pieces of code", "Note"
    assert [tuple(map(row.get, columns)) for row in rows] == [
        ("Pupil A", "7", "14", "7", "0", "0", ""),
        ("Pupil B", "1", "14", "0", "5", "0", ""),
        ("Pupil C", "1", "14", "1", "0", "0", ""),
        ("Pupil D", "1", "14", "0", "0", "3", ""),
    ]


@pytest.mark.parametrize(
    ("line", "status", "promised"),
    [
        ("computer countdown", 0, {"output": [5, 4, 3, 2, 1, 0], "halted": True, "instructions": 21}),
        ("code wrong.py", 1, {"correct": False, "error": None, "rate": None}),
    ],
)
def test_commands_keep_their_json(line, status, promised, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("wrong.py").write_text("def step(board):\n    return board\n")
    assert main([*line.split(), "--json"]) == status
    assert promised.items() <= json.loads(capsys.readouterr().out).items()


def test_an_experiment_keeps_its_columns_and_its_seeds(tmp_path):
    line = f"experiment --vary soup=0.1:0.2:0.1 --repeats 2 -g 5 -o {tmp_path / 'e.csv'}"
    assert main(line.split()) == 0
    columns = "soup", "repeat", "seed", "generation", "population", "density"
    assert [tuple(map(row.get, columns)) for row in rows_of(tmp_path / "e.csv")[::3]] == [
        ("0.1", "1", "10001", "5", "356", "0.0356"),
        ("0.2", "2", "10002", "5", "1628", "0.1628"),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "lessons script tour -o tour.html",
        "worksheet rules --names class.csv --name-column Pupil -o sheet.html",
        "mark hand-ins --lessons rules,colours,half-adder --names class.csv -o marks.csv",
        "circuit a --as-typed --set a=1 -o a.rle",
        "screenshot workshop -o a.png --window 800x600",
    ],
)
def test_commands_keep_their_arguments(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(RELEASED / "hand-ins", "hand-ins")
    Path("class.csv").write_text("Pupil,Form\nPupil A,9B\nPupil B,9B\n")
    assert main(line.split()) == 0


COUNTING = (
    "INP\nSTA last\nagain LDA n\n{}\nSTA n\nOUT\nSUB last\nBRZ end\nBRA again\nend HLT\nlast DAT\nn DAT"
)


@pytest.mark.parametrize(
    ("step_id", "text", "was_right", "is_right"),
    [
        ("count-up", COUNTING.format("ADD #1"), True, True),
        ("count-up", COUNTING.format("SUB #255"), True, False),
        ("mend-it", "INP\nSTA x\nx DAT\nINP\nADD x\nOUT", True, False),
        ("mend-it", "SUB #1\nINP\nBRP on\nHLT\non STA x\nINP\nADD x\nOUT\nHLT\nx DAT", False, True),
        ("mend-it", "load INP\nSTA x\nINP\nADD x\nOUT\nx DAT", True, False),
        ("mend-it", "x BRA x", False, False),
    ],
)
def test_a_program_that_was_written_for_the_8_bit_computer_keeps_its_mark(step_id, text, was_right, is_right):
    step = steps_of_the_program_lesson()[step_id]
    task, world = step.task, step.scene.world
    stored_today = task.answer_from(text, world).model_dump(mode="json")
    assert task.judge(task.read_answer({"text": text}, world), world).right == was_right
    assert task.judge(task.read_answer(stored_today, world), world).right == is_right


def steps_of_the_program_lesson():
    return {step.id: step for step in syllabus.as_released(syllabus.find("program"), RELEASES[2]).steps}


def test_the_program_lesson_asks_what_it_asked():
    added_since = "it-depends-on-the-input", "are-they-equal"
    released = [step for id, step in steps_of_the_program_lesson().items() if id not in added_since]
    assert [step.question for step in released if step.question] == [
        "950170e5a04f",
        "57b140fc1898",
        "c7a0a014dec9",
        "2e4646675b39",
        "79ee7dbffc8f",
        "a876af90ca7d",
        "bb05c608a5d5",
    ]


def test_answers_to_steps_that_have_left_the_tour_keep_their_marks(tmp_path):
    answered = [("neighbours", "count-them"), ("gates", "two-inputs"), ("computers", "bigger-sums")]
    records = {
        f"{lesson}/{id}": {"question": step.question, "tries": [right(step).model_dump(mode="json")]}
        for lesson, id in answered
        for step in syllabus.find(lesson).steps
        if step.id == id
    }
    hand_in_as_release_2(tmp_path / "in" / "a.lifeedu", "Pupil A", lessons={"tour": records})
    (row,) = gradebook(tmp_path / "in")
    assert (row["Right"], row["Out of"], row["Note"]) == ("3", "7", "")
