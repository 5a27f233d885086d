import csv

import ifaddr

from lifeedu.core.work import finish
from lifeedu.school.classroom.teacher.interfaces import THIS_COMPUTER, own_addresses
from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import questions
from lifeedu.school.homework.handin import save_handin
from lifeedu.school.marking.marker import SeatsWork, mark_folder, mark_seats
from lifeedu.school.marking.results import save_results
from lifeedu.storage.journal import Journal
from tests.school.classroom.rig import answer
from tests.screens.classroom.hosting import adapters


def test_addresses_come_with_the_likeliest_first(monkeypatch):
    found = adapters(lo="127.0.0.1", eth1="169.254.3.4", docker0="172.17.0.1", wlan0="10.1.2.3")
    found += adapters(**{"vEthernet (WSL)": "172.20.0.1", "eth0": ("fe80::1", 0, 2)})
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    hosts = [each.host for each in own_addresses()]
    assert hosts == ["10.1.2.3", "172.17.0.1", "172.20.0.1", "169.254.3.4", THIS_COMPUTER.host]


def seat_with_answers(name, count):
    seat, lesson = SeatsWork(f"{count}a", name, Journal()), syllabus.bundled_lesson("rules")
    for step in questions(lesson)[:count]:
        answer(seat, lesson, step)
    return seat


def test_a_seat_gets_the_marks_of_a_hand_in_under_the_seats_name(tmp_path):
    lessons = [syllabus.bundled_lesson("rules")]
    seat = seat_with_answers("Ada", 2)
    seat.journal.give_name("Somebody else")
    save_handin(tmp_path / "a.handin", seat.journal)
    [handed_in] = finish(mark_folder(tmp_path, work_set=lessons)).papers
    marks = finish(mark_seats([seat, seat._replace(id="b", name="Ben")], lessons))
    assert handed_in.right == 2 and not marks.doubts
    assert [(paper.name, paper.right, paper.out_of, paper.notes) for paper in marks.papers] == [
        (name, 2, handed_in.out_of, []) for name in ("Ada", "Ben")
    ]


def test_a_teachers_own_column_follows_a_renamed_seat(tmp_path):
    lessons, gradebook = [syllabus.bundled_lesson("rules")], tmp_path / "marks.csv"
    seat = seat_with_answers("Adda", 1)
    save_results(finish(mark_seats([seat], lessons)), gradebook)
    headings, row = gradebook.read_text("utf-8-sig").splitlines()
    gradebook.write_text(f"{headings},Effort\n{row},A\n", "utf-8")
    save_results(finish(mark_seats([seat._replace(name="Ada")], lessons)), gradebook)
    rows = csv.DictReader(gradebook.read_text("utf-8-sig").splitlines())
    assert [(row["Name"], row["Effort"]) for row in rows] == [("Ada", "A")]
