import zlib
from base64 import b64encode
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import Rule
from lifeedu.core.topology import Topology
from lifeedu.labs.experiments.saved import packed
from lifeedu.life.pictures.export import engine_holding
from lifeedu.life.simulation import running
from lifeedu.school.classroom.activities import sending
from lifeedu.school.classroom.activities.displays import (
    UNREADABLE,
    BoardDisplay,
    ChartDisplay,
    CodeDisplay,
    Display,
    display_of_sent,
    safely,
)
from lifeedu.school.classroom.activities.gallery import FILE, ClassGallery
from lifeedu.school.classroom.activities.sending import HOOKS, Sent
from lifeedu.school.classroom.protocol.agenda import Activity, Pacing
from lifeedu.school.course import syllabus
from lifeedu.school.progress.records import STEP
from lifeedu.school.tasks.base import CellsAnswer
from lifeedu.storage.folder import Folder
from tests.school.classroom.pieces import GLIDER, board, chart, circuit, code, vast_board
from tests.school.classroom.rig import answer

LESSON = syllabus.bundled_lesson("still-lifes")
BUILD = next(step for step in LESSON.steps if step.id == "build-your-own")
FIRST = BUILD.task.solution(BUILD.scene.world)
SECOND = CellsAnswer(cells=frozenset((7 - x, 7 - y) for x, y in FIRST.cells))


def open_gallery(rig):
    return ClassGallery(rig.room, Folder(pytest.fail, rig.folder.parent / "teacher"))


def caught_up(rig, gallery):
    rig.settle()
    rig.until(lambda: not (gallery.tick() or gallery.is_reading or rig.room.verdicts.is_busy))
    return gallery.pieces


@pytest.fixture
def ada(rig):
    rig.room.set_work(LESSON)
    return rig.join("Ada")


def test_what_is_made_at_a_step_or_sent_in_is_a_piece(rig, ada):
    gallery = open_gallery(rig)
    assert caught_up(rig, gallery) == []
    answer(ada, LESSON, BUILD)
    sending.send(ada, code("print(1)"))
    made, sent = sorted(caught_up(rig, gallery), key=lambda piece: piece.step is None)
    assert (made.step, sent.step) == (BUILD, None)
    assert made.unpack().pattern == BUILD.scene.world.holding(FIRST.cells).pattern
    rig.until(lambda: gallery.display_of(sent))
    assert gallery.display_of(sent).lines == ("print(1)",)
    assert gallery.maker_of(made) == "Ada"


def test_a_wrong_answer_that_claims_to_have_passed_is_no_piece(rig, ada):
    subject = STEP, LESSON.id, BUILD.id, BUILD.question
    tried = ada.journal.record("tried", subject, answer={"cells": [[1, 1]]})
    ada.journal.record("passed", subject, of=tried.id)
    assert caught_up(rig, open_gallery(rig)) == []
    assert rig.member(ada).records.of(LESSON, BUILD).done


def test_a_pick_stays_as_it_was_when_its_pupil_goes_on_and_after_a_restart(rig, ada):
    gallery = open_gallery(rig)
    answer(ada, LESSON, BUILD)
    (first,) = caught_up(rig, gallery)
    gallery.set_picked(first, True)
    subject = STEP, LESSON.id, BUILD.id, BUILD.question
    tried = ada.journal.record("tried", subject, answer=SECOND.model_dump(mode="json"))
    ada.journal.record("passed", subject, of=tried.id)
    _, second = caught_up(rig, gallery)
    assert gallery.picks == [first]
    assert second.unpack().pattern != first.unpack().pattern
    gallery.set_hidden(second, True)

    rig.room.close()
    rig.room = rig.open_room(rig.key)
    again = open_gallery(rig)
    assert caught_up(rig, again) == again.picks == [first]
    assert again.picks[0].unpack().pattern == first.unpack().pattern
    assert again.hidden == [second]
    assert "Ada" not in (rig.folder.parent / "teacher" / FILE).read_text()


def test_a_pick_goes_if_it_is_taken_back_or_its_pupil_is_removed(rig, ada):
    gallery = open_gallery(rig)
    answer(ada, LESSON, BUILD)
    sending.send(ada, code("a = 1"))
    made, sent = sorted(caught_up(rig, gallery), key=lambda piece: piece.step is None)
    gallery.set_picked(sent, True)
    gallery.set_picked(made, True)
    assert gallery.picks == [sent, made]
    sending.take_back(ada, HOOKS[0])
    sending.send(ada, code("something rude"))
    assert len(caught_up(rig, gallery)) == 2
    assert gallery.picks == [made]
    rig.room.remove(rig.member(ada))
    rig.until(lambda: ada.refusal and not rig.room.members)
    assert caught_up(rig, gallery) == gallery.picks == []


def test_hidden_work_stays_hidden_when_it_is_sent_again(rig, ada):
    gallery = open_gallery(rig)
    sending.send(ada, code("rude"))
    gallery.set_hidden(caught_up(rig, gallery)[0], True)
    sending.take_back(ada, HOOKS[0])
    ada.contribute(HOOKS[1], code("rude"))
    assert caught_up(rig, gallery) == []
    assert len(gallery.hidden) == 1


def test_a_pupil_has_only_a_few_pieces_however_many_they_send(rig, ada):
    for number in range(limits.SENT_PIECES):
        sending.send(ada, code(f"a = {number}"))
    sending.send(ada, code("a = 0"))
    with pytest.raises(LifeError, match="take one back"):
        sending.send(ada, code("one more"))
    for number in range(300):
        ada.contribute(f"gallery-{number % 10}", code(f"b = {number}"))
    assert len(caught_up(rig, open_gallery(rig))) == limits.SENT_PIECES


def test_making_time_puts_another_activity_aside(rig):
    gallery = open_gallery(rig)
    gallery.toggle_making_time()
    assert (rig.room.agenda.activity.kind, rig.room.agenda.pacing) == ("gallery", Pacing.FOLLOW)
    gallery.toggle_making_time()
    assert rig.room.agenda.activity is None
    rig.room.tell(activity=(contest := Activity(kind="contest")))
    gallery.toggle_making_time()
    assert gallery.is_making_time and rig.room.past["contest"].activity == contest


@pytest.mark.parametrize(
    "pattern",
    [
        Pattern(GLIDER + 10**12),
        Pattern(GLIDER, topology=Topology(9000, 9000)),
        Pattern(GLIDER + np.array([960, 0]), topology=Topology(2000, 2000)),
        Pattern(GLIDER, topology=Topology(8, 8, "torus")),
        Pattern(np.array([(0, 0), (1, 0)]), Rule.parse("B2/S")),  # It grows by a cell in each generation.
    ],
    ids=["far away", "huge", "near an edge", "torus", "fastest"],
)
def test_a_board_is_cut_down_only_as_far_as_it_still_runs_truly(pattern):
    display = display_of_sent(board(pattern))
    assert display.run >= 24
    assert display.pattern.topology.box.area <= 720**2
    with closing(engine_holding(display.pattern, 0)) as engine:
        engine.step(display.run)
        shown = engine.read(engine.topology.box).cells()
    roomy = pattern if 0 < pattern.topology.width < 100 else pattern.centred().on(Topology(600, 600))
    truth = running.run(roomy, display.run, "big-integer")
    assert Pattern(shown).centred().cells.tolist() == truth.centred().cells.tolist()


def test_a_board_that_cannot_run_cheaply_is_still_or_only_described():
    apart = Pattern(np.concatenate([GLIDER, GLIDER + 10**15]))
    display = display_of_sent(board(apart))
    assert isinstance(display, BoardDisplay)
    assert (display.run, display.pattern.population, display.note) == (0, 2, "Too large to run here")
    assert display.for_explore().pattern == apart
    assert type(display_of_sent(vast_board())) is Display


def test_a_board_loses_the_words_and_the_speed_that_its_pupil_gave_it():
    display = display_of_sent(board(Pattern(GLIDER), name="Rude", author="Ada", speed=1e20))
    opened = display.for_explore()
    assert "Rude" not in f"{display.title} {display.note} {opened.pattern.name}"
    assert (opened.pattern.author, opened.speed, display.speed) == ("", 30, 30)


def test_code_is_cut_short_and_never_run(tmp_path):
    text = f"open({str(tmp_path / 'ran')!r}, 'w')\n\x00\u202e{'x' * 5000}\n" + "a = 1\n" * 5000
    display = display_of_sent(code(text))
    assert isinstance(display, CodeDisplay)
    assert len(display.lines) <= 201
    assert all(line.isprintable() and len(line) <= 120 for line in display.lines)
    assert not (tmp_path / "ran").exists()


def changed_chart(**changes):
    sent = chart().chart
    return Sent(chart=sent.model_copy(update={"curves": (sent.curves[0].model_copy(update=changes),)}))


def test_a_chart_says_that_its_figures_are_the_pupils():
    display = display_of_sent(chart())
    assert isinstance(display, ChartDisplay)
    assert (len(display.dots[0]), display.note) == (12, "The pupil’s own figures")


def test_a_chart_of_too_many_runs_is_refused_before_it_is_sent():
    (results,) = chart().chart.results()
    results.plan = replace(results.plan, repeats=limits.SENT_RUNS)
    with pytest.raises(LifeError, match="16,000 runs"):
        sending.SentChart.of([results], "density")


@pytest.mark.parametrize(
    "make",
    [
        lambda: Sent(link="share-1-damaged"),
        lambda: Sent(link=code("a = 1").link[:-6]),
        lambda: board(Pattern(GLIDER), rule="nonsense"),
        lambda: board(Pattern(GLIDER, topology=Topology(9, 9)), cells="99999999o!"),
        lambda: circuit("a and ("),
        lambda: circuit("(" * 1900 + "a" + ")" * 1900 + " or"),
        lambda: changed_chart(repeats=10_000),
        lambda: changed_chart(readings=b64encode(zlib.compress(b" " * 3 * limits.MB + b"{}")).decode()),
        lambda: changed_chart(readings=packed({10**9: {"density": 1}})),
        lambda: changed_chart(readings=packed({0: {"density": -1e300}})),
        lambda: changed_chart(size=(60_000, 60_000)),
    ],
)
def test_damaged_work_cannot_be_shown_and_raises_nothing(make):
    sent = make()
    assert safely(lambda: display_of_sent(sent)) is UNREADABLE
