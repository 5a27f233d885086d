"""The gradebook that a teacher has worked on, the class report, and work that is ready to set."""

import csv
import io
import re

import pytest

from lifeedu.cli import main
from lifeedu.core.files import bundled
from lifeedu.core.work import finish
from lifeedu.labs.coding.saved import Result
from lifeedu.school.course import syllabus
from lifeedu.school.course.files import bundled_files
from lifeedu.school.homework.assignment import (
    add_assignment,
    assignments_in,
    make_assignment,
    read_assignment,
    save_assignment,
)
from lifeedu.school.homework.handin import read_handin
from lifeedu.school.homework.presets import hours, practice_on
from lifeedu.school.homework.workload import tasks_in
from lifeedu.school.judging.misconceptions import misconceptions
from lifeedu.school.marking import report
from lifeedu.school.marking.marker import mark_folder
from lifeedu.school.progress import workshop
from lifeedu.school.progress.attempt import Attempt
from lifeedu.school.progress.sitting import Sitting
from lifeedu.school.reading.lessons import lesson_from
from lifeedu.school.reading.teachers_notes import without_notes
from lifeedu.school.tasks.base import CellsAnswer
from lifeedu.school.tasks.questions import ChoiceAnswer
from lifeedu.storage.settings import Settings
from tests.promises.test_release_2 import RELEASED
from tests.school.work import (
    NO_BIRTHS,
    PAINT,
    RULES,
    answer,
    claim,
    give,
    gradebook,
    hand_in,
    hand_in_as_release_2,
    marked,
    newcomer,
    painting,
    perfect,
    right,
)

REVIEW = syllabus.bundled_lesson("unit-rules")


def step_of(lesson, id):
    return next(step for step in lesson.steps if step.id == id)


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")])
def test_marking_again_keeps_the_columns_that_a_teacher_added(folder, separator, encoding):
    zoe = painting(NO_BIRTHS)
    hand_in(folder / "z", "Zoë Müller", zoe)
    hand_in(folder / "gone", "Tom Nair", newcomer())
    headings, *rows = csv.reader(
        io.StringIO((gradebook(folder), (folder.parent / "out.csv").read_text("utf-8-sig"))[1])
    )
    rows = [
        [*row[:1], effort, *row[1:], test]
        for row, (effort, test) in zip(rows, [("left", ""), ("Très bien", "17")], strict=True)
    ]
    with (folder.parent / "out.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows(
            [[*headings[:1], "Effort", *headings[1:], "Test (of 24)"], *rows[::-1]]
        )
    for path in folder.iterdir():
        path.unlink()
    hand_in(folder / "late", "Ada Brook", perfect(RULES))
    hand_in(folder / "z again", "Zoë Müller", perfect(RULES, progress=zoe))
    for _ in range(2):
        rows = gradebook(folder)
        assert [(row["Name"], row["Right"], row["Effort"], row["Test (of 24)"]) for row in rows] == [
            ("Ada Brook", "3", "", ""),
            ("Zoë Müller", "3", "Très bien", "17"),
            ("Tom Nair", "", "left", ""),
        ]
    assert list(rows[0])[-4:] == ["File", "Note", "Effort", "Test (of 24)"]


def test_misconceptions_are_counted_by_pupil_across_steps_with_predictions(folder):
    crowd = step_of(RULES, "good-company")
    moves = ChoiceAnswer(option="it-moves")
    hand_in(
        folder / "a", "Pupil A", answer(painting(NO_BIRTHS, right(PAINT), NO_BIRTHS), RULES, crowd, moves)
    )
    hand_in(folder / "b", "Pupil B", painting(NO_BIRTHS))
    hand_in(folder / "c", "Pupil C", painting(right(PAINT)))
    first, second = report.held_misconceptions(finish(mark_folder(folder)))
    assert (first.misconception.id, first.pupils, first.only_guessed) == (
        "forgets-births",
        ["Pupil A", "Pupil B"],
        0,
    )
    assert (second.misconception.id, second.pupils, second.only_guessed) == ("cells-move", ["Pupil A"], 1)
    board = first.example.drawn.board
    assert (board.alive, board.chosen) == (PAINT.scene.world.alive, NO_BIRTHS.cells)
    assert board.missed == right(PAINT).cells - NO_BIRTHS.cells != set() == board.wrong
    assert second.example.drawn[:2] == ("It moves", "It survives")
    gradebook(folder)
    page = (folder.parent / "out-report.html").read_text("utf-8")
    assert (
        page.index("Forgets births")
        < page.index("Paint the next generation")
        < page.index("Steps to go over")
    )
    assert first.taught_in_words in page and "It moves (1)" in page


def test_two_lessons_steps_with_one_id_are_judged_apart(folder):
    lessons = [
        lesson_from(f"# L\n## Count\n```toml\nnumber.answer = {number}\n```", folder / f"{number}.md", print)
        for number in (1, 2)
    ]
    progress = newcomer()
    for lesson in lessons:
        claim(progress, lesson, lesson.steps[0], right(lessons[0].steps[0]))
    hand_in(folder / "a", "Pupil A", progress)
    (paper,) = finish(mark_folder(folder, work_set=lessons)).papers
    assert (paper.right, paper.out_of) == (1, 2)


def test_a_review_tells_solved_from_shown_and_a_challenge_is_scored_again(folder):
    for name in ("Solved", "Shown", "Claimed"):
        sitting = Sitting(progress := newcomer(), REVIEW)
        for step in REVIEW.steps[:-1]:
            attempt = sitting.attempt_at(step, afresh=False)
            if name == "Solved":
                give(attempt, right(attempt.step))
            elif name == "Shown":
                attempt.show()
            else:
                blank = attempt.task.blank(attempt.world)
                progress.journal.record("passed", attempt.scribe.subject, of=attempt.scribe.tried(blank))
        assert progress.steps_done(REVIEW) == (0 if name == "Shown" else 5)
        scribe = progress.at(REVIEW, REVIEW.steps[-1])
        row = CellsAnswer(cells={(x, 4) for x in range(1, 7)})
        progress.journal.record("passed", scribe.subject, of=scribe.tried(row), score=99)
        hand_in(folder / name, name, progress)
    rows = marked(folder, "--lessons", "unit-rules")
    assert {name: row["Review: The rules, solved (of 5)"] for name, row in rows.items()} == {
        "Solved": "5",
        "Shown": "0",
        "Claimed": "0",
    }
    assert {(row["Out of"], row["Challenge: many births, best score"]) for row in rows.values()} == {
        ("0", "12")
    }
    tallies = report.reviews(finish(mark_folder(folder)))
    assert [(each.tried, each.right, each.shown) for each in tallies] == [(2, 1, 1)] * 5
    pages = (folder.parent / "out-pupils.html").read_text("utf-8")
    assert pages.count("Shown: no mark") == pages.count("Right first time: no mark") == 5


def test_hundreds_of_tries_cost_no_mark(folder):
    progress = newcomer()
    scribe = progress.at(RULES, PAINT)
    for number in range(1, 300):
        scribe.tried(CellsAnswer(cells={(bit % 5, bit // 5) for bit in range(9) if number >> bit & 1}))
        if number == 150:
            answer(progress, RULES, PAINT, right(PAINT))
    hand_in(folder / "a", "Pupil A", progress)
    (paper,) = finish(mark_folder(folder)).papers
    assert paper.right == 1 and len(paper.found.outcomes[RULES, PAINT.id].tries) < 10


@pytest.mark.parametrize("number", range(1, 10))
def test_under_each_hour_s_preset_a_perfect_pupil_gets_full_marks(folder, tmp_path, number):
    hour = hours()[number - 1]
    work = make_assignment(hour.title, hour.message, hour.marked, hour.together)
    save_assignment(tmp_path / "a.assignment", work)
    progress = perfect(*work.lessons())
    for lesson in work.lessons_together():  # The class is shown these answers.
        for step in lesson.steps:
            Attempt(step, progress.at(lesson, step)).show()
    hand_in(folder / "a", "Pupil A", progress)
    row = marked(folder, "--assignment", tmp_path / "a.assignment")["Pupil A"]
    assert row["Right"] == row["Right first time"] == row["Out of"] and row["Shown"] == "0"
    assert (row["Out of"] == "0") == (number > 7)


def test_no_preset_sets_a_level_that_is_still_locked():
    progress, stops = newcomer(), {stop.step.id: stop for stop in workshop.stops()}
    for hour in hours():
        for lesson in make_assignment(hour.title, "", hour.marked, hour.together).lessons():
            for step in lesson.steps:
                if lesson in syllabus.workshop() or lesson.title.startswith("Workshop"):
                    assert workshop.level_to_do_first(stops[step.id], progress) is None, step.id
                progress.at(lesson, step).finished()


def test_the_unit_plan_s_table_says_what_the_presets_tick():
    table = re.findall(
        r"^\| (\d) \| (.*?) \| .*? \| (.*?) ?\| (.*?) ?\|$",
        (bundled("docs") / "unit-plan.md").read_text("utf-8"),
        re.M,
    )
    numbers = syllabus.numbers()
    assert len(table) == len(hours()) == 9
    for (_, title, *cells), hour in zip(table, hours(), strict=True):
        assert title == hour.title
        for cell, ids in zip(cells, (hour.together, hour.marked), strict=True):
            assert list(map(int, re.findall(r"\d+", cell))) == [numbers[id] for id in ids if id in numbers]


@pytest.mark.parametrize("id", misconceptions())
def test_practice_can_be_set_on_each_misconception(id):
    work = make_assignment("Practice", "", [practice_on(misconceptions()[id], "It")])
    (lesson,) = work.lessons()
    assert [step.practice for _, step in tasks_in([lesson])][-4:] == [misconceptions()[id].practice] * 4


def test_a_second_assignment_with_one_title_leaves_the_first_and_one_with_its_id_replaces_it():
    journal, first = newcomer().journal, make_assignment("Homework", "", ["rules"])
    for work in (
        first,
        make_assignment("Homework", "", ["guns"]),
        make_assignment("Mended", "", ["chaos"], id=first.id),
    ):
        add_assignment(journal, work)
    assert [each.parts for each in assignments_in(journal)] == [("chaos",), ("guns",)]


SECRETS = """# Mine
> SECRET one
lazily SECRET

## Why?
Say why.
```toml
# SECRET two
[explain]
words = 2  # SECRET
```
> > SECRET three
```
look_for = '''
SECRET four
'''
```
Because.
"""


def test_no_teacher_s_note_is_in_an_assignment_or_a_hand_in_but_marking_still_has_it(folder, tmp_path, home):
    (path := tmp_path / "mine.md").write_text(SECRETS)
    save_assignment(
        file := tmp_path / "a.assignment", make_assignment("Week", "", [syllabus.find(str(path))])
    )
    progress = newcomer()
    for each in (file, RELEASED / "own-lesson.assignment"):
        add_assignment(progress.journal, read_assignment(each))
    sent = file.read_text() + hand_in(folder / "a", "Pupil A", progress).read_text()
    assert "Say why" in sent and "Because" in sent
    assert not re.search(f"SECRET|teacher alone|Three in a row|{tmp_path.name}", sent)
    home.mkdir()
    (home / "settings.json").write_bytes(Settings().with_lesson(path).to_bytes())
    for options in (("--assignment", file), ("--assignment", file, "--lesson", path)):
        gradebook(folder, *options)
        assert "Look for: SECRET four" in (tmp_path / "out-pupils.html").read_text("utf-8")


@pytest.mark.parametrize("id", bundled_files())
def test_taking_the_notes_out_changes_nothing_else(id):
    lesson = syllabus.bundled_lesson(id)
    public = lesson_from(without_notes(lesson.text), lesson.path, print)
    assert (public.cover, public.summary, public.notes) == (lesson.cover, lesson.summary, "")
    for old, new in zip(lesson.steps, public.steps, strict=True):
        assert (old.id, old.question, old.text, old.explanation) == (
            new.id,
            new.question,
            new.text,
            new.explanation,
        )
        assert old.task == new.task


@pytest.mark.parametrize(
    "path",
    [
        "/home/amy.smith/My work/life.py",
        "C:\\Users\\Amy O'Brien\\life.py",
        "\\\\server\\amy\\x (1)\\a.py",
        "/home/amy",
    ],
)
def test_no_path_goes_into_a_hand_in_with_an_error(folder, path):
    for words in (
        "ImportError: cannot import name 'a' from 'life' ({}).",
        "No such file or directory: '{}'.",
    ):
        assert Result(correct=False, words=words.format(path)).words == words.format("…")
    assert Result(correct=False, words=(sums := "n/2 and (a + b)/c/d, 1 / 2 / 3")).words == sums
    old = {"result": {"correct": False, "words": f"from 'life' ({path})"}, "text": "import life"}
    hand_in_as_release_2(
        folder / "a", "A", code={"Python": old}, lessons={"code-life": {"count": {"draft": old}}}
    )
    assert "amy" not in repr(list(read_handin(folder / "a").journal)).lower()


def test_a_teacher_s_title_averages_and_remarks_follow_the_work(folder, tmp_path):
    (own := tmp_path / "mine.md").write_text("# Mine\n## Count\n```toml\nnumber.answer = 1\n```")
    (register := tmp_path / "class.txt").write_text("Łucja Nair\nThomas Nair\n", "utf-8")
    hand_in(folder / "Ł", "Łucja Nair", perfect(RULES))
    hand_in(folder / "t", "Tom", tom := perfect(RULES))
    options, path = ("--names", register, "--lessons"), tmp_path / "out.csv"
    assert [row["Name"] for row in gradebook(folder, *options, own)] == ["Thomas Nair", "Tom", "Łucja Nair"]
    headings, *rows = csv.reader(io.StringIO(path.read_text("utf-8-sig")))
    rows = [[*row, remark] for row, remark in zip(rows, ["late", "good", "best"], strict=True)]
    with path.open("w", encoding="cp1252", errors="replace", newline="") as file:
        csv.writer(file).writerows(
            [["9B"], [*headings, "Written answers"], *rows, ["Average", "=AVERAGE(B3:B5)"]]
        )
    hand_in(folder / "t", "Thomas Nair", tom)
    for _ in range(2):
        assert main(["mark", str(folder), "-o", str(path), *map(str, options), "rules"]) == 0
        title, headings, *rows = csv.reader(io.StringIO(path.read_text("utf-8-sig")))
        assert title == ["9B"] and "Mine (of 1)" not in headings and headings[-1] == "Written answers"
        assert [(row[0], row[1], row[-1]) for row in rows] == [
            ("Thomas Nair", "3", "late; good"),
            ("Łucja Nair", "3", "best"),
            ("Average", "=AVERAGE(B3:B5)", ""),
        ]


@pytest.mark.parametrize("place", [1, 99])
def test_a_teacher_s_column_with_a_heading_like_ours_is_kept_even_if_the_report_has_gone(folder, place):
    hand_in(folder / "a", "Pupil A", perfect(RULES))
    gradebook(folder, "--lessons", "colours")
    path = folder.parent / "out.csv"
    headings, row = csv.reader(io.StringIO(path.read_text("utf-8-sig")))
    headings.insert(place, "Written answers")
    row.insert(place, "thoughtful")
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([headings, row])
    (folder.parent / "out-report.html").unlink()
    assert gradebook(folder, "--lessons", "colours")[0]["Written answers"] == "thoughtful"


def test_marking_against_practice_that_nobody_did_says_so(folder, capsys):
    hand_in(folder / "a", "Pupil A", perfect(RULES))
    practice = practice_on(next(iter(misconceptions().values())), "It")
    save_assignment(folder.parent / "p.assignment", make_assignment("Practice", "", [practice]))
    gradebook(folder, "--assignment", folder.parent / "p.assignment")
    assert "Nobody answered" in capsys.readouterr().out


def test_marking_against_work_that_nobody_did_says_so(folder, capsys):
    hand_in(folder / "a", "Pupil A", perfect(RULES))
    for lesson in ("rules", "guns"):
        gradebook(folder, "--lessons", lesson)
        assert ("Nobody answered" in capsys.readouterr().out) == (lesson == "guns")


def test_a_wrong_painting_under_a_rule_of_another_family_gets_a_reply(tmp_path):
    text = '# A\n## B\n```toml\nboard = { pattern = "..O.. .....", rule = "W90" }\npaint = {}\n```'
    (step,) = lesson_from(text, tmp_path / "a.md", print).steps
    assert "to change" in step.task.judge(CellsAnswer(cells={(0, 0)}), step.scene.world).words
