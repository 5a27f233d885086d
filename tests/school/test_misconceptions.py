"""The ids under which choices are stored, and the misconception behind each wrong answer."""

import json
import subprocess
import sys
from functools import cache
from hashlib import sha256
from pathlib import Path

import pytest

from lifeedu.core.errors import LifeError
from lifeedu.core.fate import Fate
from lifeedu.labs.coding.saved import Result
from lifeedu.school import practice
from lifeedu.school.classroom.site_builder.sources import PACKAGE, own_files
from lifeedu.school.course import files, syllabus
from lifeedu.school.course.releases import LATEST
from lifeedu.school.judging.diagnosis import MISTAKES
from lifeedu.school.judging.misconceptions import misconceptions
from lifeedu.school.reading import illustrations
from lifeedu.school.reading.lessons import lesson_from
from lifeedu.school.tasks.base import CellsAnswer
from lifeedu.school.tasks.coding import CodeAnswer
from lifeedu.school.tasks.picking import ColoursAnswer
from lifeedu.school.tasks.questions import ChoiceAnswer, Choose, Number, NumberAnswer

SEEDS = range(6)


@cache
def bundled_steps():
    """Those that ask something, by place. The ones on fresh boards are left to `practice_steps`."""
    lessons = map(syllabus.bundled_lesson, files.bundled_files())
    steps = (step for lesson in lessons for step in lesson.steps if step.task and not step.practice)
    return {"/".join(step.origin): step for step in steps}


@cache
def practice_steps(topic):
    return {f"{topic}/{seed}": practice.fresh_step(topic, seed) for seed in SEEDS}


def choices_among(steps):
    return {place: step.task for place, step in steps.items() if isinstance(step.task, Choose)}


def lacking_an_id(steps):
    choices = choices_among(steps).items()
    return [(place, option.text) for place, task in choices for option in task.options if not option.id]


def test_every_bundled_option_has_an_id_of_its_own():
    assert lacking_an_id(bundled_steps()) == []


@pytest.mark.parametrize("topic", practice.TOPICS)
def test_every_option_on_a_fresh_board_has_an_id_of_its_own(topic):
    assert lacking_an_id(practice_steps(topic)) == []


def test_the_released_option_ids_are_kept():
    """Pupils' answers are stored under these. Change the digest only for an id that is new."""
    lessons = (syllabus.as_released(syllabus.bundled_lesson(id), LATEST) for id in LATEST.lessons)
    steps = {"/".join(step.origin): step for each in lessons for step in each.steps if not step.practice}
    ids = {place: sorted(task.by_id) for place, task in choices_among(steps).items()}
    digest = sha256(json.dumps(ids, sort_keys=True).encode()).hexdigest()[:12]
    assert (sum(map(len, ids.values())), digest) == (268, "e9ac3a897e8d")


def foreseen(steps):
    """The feedback on each wrong option and each listed wrong number, by place and mistake."""
    found = {}
    for place, step in steps.items():
        answers = []
        if isinstance(step.task, Choose):
            answers = [ChoiceAnswer(option=id) for id in step.task.by_id]
        elif isinstance(step.task, Number):
            answers = [NumberAnswer(number=number) for number in step.task.slips]
        judged = (step.task.judge(answer, step.scene.world) for answer in answers)
        found |= {(place, feedback.mistake): feedback for feedback in judged if not feedback.right}
    return found


def unlabelled(steps):
    return [key for key, feedback in foreseen(steps).items() if not feedback.misconception]


def test_every_foreseen_wrong_answer_in_the_course_has_a_misconception():
    assert unlabelled(bundled_steps()) == []


@pytest.mark.parametrize("topic", practice.TOPICS)
def test_every_foreseen_wrong_answer_on_a_fresh_board_has_a_misconception(topic):
    assert unlabelled(practice_steps(topic)) == []


def test_the_list_is_short_and_the_course_uses_all_of_it():
    assert len(misconceptions()) <= 28
    assert {each.misconception for each in foreseen(bundled_steps()).values()} == misconceptions().keys()


@pytest.mark.parametrize("each", misconceptions().values(), ids=misconceptions())
def test_a_misconception_is_taught_in_a_step_and_drilled_by_a_topic(each):
    assert each.lesson in syllabus.course_ids()
    assert each.step in [step.id for step in syllabus.bundled_lesson(each.lesson).steps]
    assert each.practice in practice.TOPICS


def test_the_list_can_be_read_without_the_course():
    code = "import sys, lifeedu.school.judging.misconceptions as m; m.misconceptions(); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], cwd=PACKAGE.parent, capture_output=True, check=True)
    loaded = run.stdout.decode().split()
    assert [name for name in loaded if name.startswith("lifeedu.school.")] == [
        "lifeedu.school.judging",
        "lifeedu.school.judging.misconceptions",
    ]


def test_the_web_build_has_the_list():
    assert "lifeedu/lessons/misconceptions.toml" in own_files()


def own_step(toml):
    path = Path("mine.md")
    return lesson_from(f"# Mine\n## One\n```toml\n{toml}\n```", path, illustrations.beside(path)).steps[0]


def shown_by(step, answer):
    feedback = step.task.judge(answer, step.scene.world)
    assert not feedback.right
    return feedback.misconception


NUMBER = """[number]
answer = 4
{}
replies = {{ 1 = "Corners too.", 5 = {{ reply = "Not itself.", misconception = "counts-itself" }} }}"""


def test_a_wrong_number_has_a_reply_with_or_without_a_misconception():
    step = own_step(NUMBER.format(""))
    judged = [step.task.judge(NumberAnswer(number=number), step.scene.world) for number in (1, 5, 6)]
    assert [(each.words, each.misconception) for each in judged] == [
        ("Corners too.", ""),
        ("Not itself.", "counts-itself"),
        ("It is less than 6.", ""),
    ]


def test_a_task_labels_the_wrong_answers_that_show_nothing_more_particular():
    step = own_step(NUMBER.format('misconception = "misses-corners"'))
    shown = [shown_by(step, NumberAnswer(number=number)) for number in (1, 5, 6, None)]
    assert shown == ["misses-corners", "counts-itself", "misses-corners", ""]
    assert step.task.judge(NumberAnswer(number=4), step.scene.world).misconception == ""


CHOOSE = '[choose]\n{}\noptions = [{{ text = "A", {} }}, {{ text = "B", reply = "No.", {} }}]'


@pytest.mark.parametrize(
    "toml",
    [
        CHOOSE.format("", "right = true", 'misconception = "daft"'),
        NUMBER.format('misconception = "daft"'),
        NUMBER.format("").replace("counts-itself", "daft"),
    ],
)
def test_an_unknown_misconception_is_refused_with_the_choices(toml):
    with pytest.raises(
        LifeError, match=rf"misconception: choose from {', '.join(misconceptions())}, not .daft."
    ):
        own_step(toml)


@pytest.mark.parametrize(
    "fields",
    [
        ("", 'right = true, misconception = "cells-move"', 'id = "b"'),
        ("poll = true", 'reply = "Maybe."', 'misconception = "cells-move"'),
    ],
)
def test_an_answer_that_is_not_wrong_cannot_have_a_misconception(fields):
    with pytest.raises(LifeError, match="misconception: only a wrong answer has one"):
        own_step(CHOOSE.format(*fields))


def cells(names):
    return CellsAnswer(cells={(ord(name[0]) - ord("A"), int(name[1:]) - 1) for name in names.split()})


@pytest.mark.parametrize(
    ("place", "picked", "shown"),
    [
        ("neighbours/who-is-a-neighbour", "C2 B3 D3 C4", "misses-corners"),
        ("neighbours/who-is-a-neighbour", "B2 C2 D2 B3 C3 D3 B4 C4 D4", "counts-itself"),
        ("neighbours/who-is-a-neighbour", "B2 C2 D2 B3 D3 B4 C4", ""),
        ("edges/neighbours-far-apart", "B1 A2 B2", "misreads-edges"),
        ("edges/neighbours-far-apart", "B1 A2 B2 F1 A5 F5", "misreads-edges"),
        ("edges/neighbours-far-apart", "B1 A2 F1 A5", "misses-corners"),
        ("edges/neighbours-far-apart", "B1 A2 F1 A5 F5 B5 F2", ""),
        ("surfaces/across-the-seam", "A1 B1 B2 A3 B3 G1 G2 G3", "misreads-twist"),
        ("rules/find-the-births", "D2 D4", "mixes-up-counts"),
        ("rules/find-the-births", "C2 D2 E2 B3 B4 E4", "mixes-up-counts"),
        ("rules/find-the-births", "D2 A1", ""),
        ("other-rules/seeds", "D4", "misreads-rule"),
        ("colours/no-counting-needed", "F2", "forgets-deaths"),
        ("colours/no-counting-needed", "B2", "misreads-colours"),
        ("colours/no-counting-needed", "", ""),
        ("spaceships/where-will-it-be", "D3 E4 C5 D5 E5", "muddles-rates"),
        ("spaceships/where-will-it-be", "E3 F4 D5 E5 F5", ""),
        ("one-dimension/the-next-row", "A2", "misreads-rule"),
        ("rules/be-the-computer", "A1", ""),
    ],
)
def test_wrong_cells_show_a_misconception_only_if_it_would_give_them(place, picked, shown):
    assert shown_by(bundled_steps()[place], cells(picked)) == shown


@pytest.mark.parametrize(
    ("board", "task", "picked", "shown"),
    [
        ('"..... .OOO. ..O.. O...."', '[click]\ncells = "around:2,2"', "B2 C2 D2", "counts-wrong-cells"),
        ('"..... ..... .OOO. ..... ....."', '[click]\ncells = "alive:1"', "C3", "forgets-births"),
        ('"..... ..... OO..O ..... ....."\nedges = "torus"', '[click]\ncells = "dies"', "A3 B3 E3", ""),
        ('"..... ..... .OO.. ..... ....."\nrule = "B2/S1"', "[paint]", "A2 B2 C2 D2", ""),
        ('".OOO. ..... ..... ....."\nedges = "torus"', "[paint]", "C1 C2", "misreads-edges"),
    ],
)
def test_a_teachers_own_board_is_diagnosed(board, task, picked, shown):
    assert shown_by(own_step(f"[board]\npattern = {board}\n{task}"), cells(picked)) == shown


@pytest.mark.parametrize("generation", [7, 9])
def test_the_cells_of_the_next_generation_along_are_one_step_out(generation):
    step = bundled_steps()["spaceships/where-will-it-be"]
    assert shown_by(step, CellsAnswer(cells=step.scene.world.after(generation).alive)) == "one-step-out"


def test_each_named_mistake_in_painting_shows_its_misconception():
    step = own_step('[board]\npattern = "...... ..OO.. .OO... ..O... ....O. ......"\n[paint]')
    shown = {each.name: shown_by(step, CellsAnswer(cells=each.make(step.scene.world))) for each in MISTAKES}
    assert shown == {
        "copied the board": "",
        "forgot births": "forgets-births",
        "updated in place": "updates-in-place",
        "missed the diagonals": "misses-corners",
        "counted the cell itself": "counts-itself",
        "birth on two": "mixes-up-counts",
        "forgot deaths": "forgets-deaths",
    }


WHITE, ORANGE, BLUE, RED = Fate.LONELY, Fate.SURVIVES_EVEN, Fate.SURVIVES_ODD, Fate.CROWDED


@pytest.mark.parametrize(
    ("colours", "shown"),
    [
        ((ORANGE, WHITE, WHITE, BLUE, WHITE, WHITE), "misses-corners"),
        ((RED, BLUE, RED, RED, BLUE, WHITE), "counts-itself"),
        ((ORANGE, BLUE, ORANGE, RED, BLUE, WHITE), "misreads-colours"),
        ((BLUE, ORANGE, BLUE, RED, ORANGE, BLUE), ""),
    ],
)
def test_wrong_colours_show_a_misconception_only_if_it_would_give_them(colours, shown):
    step = bundled_steps()["colours/colour-the-future"]
    in_reading_order = sorted(step.scene.world.alive, key=lambda cell: cell[::-1])
    assert shown_by(step, ColoursAnswer(colours=set(zip(in_reading_order, colours, strict=True)))) == shown


@pytest.mark.parametrize(
    ("mistake", "shown"),
    [
        ("no-diagonals", "misses-corners"),
        ("counts-itself", "counts-itself"),
        ("no-births", "forgets-births"),
        ("in-place", "updates-in-place"),
        ("negative-index", "misreads-edges"),
        ("still-slow", "one-at-a-time"),
        ("other", ""),
    ],
)
def test_a_named_mistake_in_code_shows_its_misconception(mistake, shown):
    answer = CodeAnswer(text="pass", result=Result(correct=False, mistake=mistake))
    assert shown_by(bundled_steps()["code-life/step-a-board"], answer) == shown


@pytest.mark.parametrize(
    ("place", "shown"),
    [
        ("replicators/write-a-letter", ["misreads-tape", "misreads-tape", ""]),
        ("gates/two-inputs", ["misreads-gates"] * 2),
        ("computers/bigger-sums", ["misreads-binary"] * 2),
        ("gates/build-your-own", ["misreads-gates"] * 4),
        ("workshop-gates/nand", ["misreads-gates"] * 2),
        ("program/mend-it", ["does-not-trace"] * 3),
        ("all-at-once/catch-the-bug", ["updates-in-place", "updates-in-place", ""]),
        ("guns/nothing-left", [""] * 4),
    ],
)
def test_the_near_misses_of_an_open_task_show_what_it_tests(place, shown):
    step = bundled_steps()[place]
    answers = (step.task.answer_from(example, step.scene.world) for example in step.task.fails)
    assert [shown_by(step, answer) for answer in answers] == shown


def test_an_unfinished_level_shows_no_misconception():
    step = bundled_steps()["workshop-gates/nand"]
    assert shown_by(step, step.task.blank(step.scene.world)) == ""
