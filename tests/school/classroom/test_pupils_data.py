"""Whatever a pupil sends is data: checked, limited in size and rate, and judged with a time limit."""

import json
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.school.classroom.hub import connection, seat_work
from lifeedu.school.classroom.protocol.agenda import Activity
from lifeedu.school.classroom.protocol.messages import MOST_FROM_PUPIL, Reason
from lifeedu.school.classroom.pupil.membership import Attendance
from lifeedu.school.classroom.teacher import verdicts
from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import questions
from lifeedu.school.progress.records import RESETS, Event, Records
from lifeedu.storage.journal import Entry, Journal
from tests.school.classroom.wires import BareClient, restart, vote, votes_of

STEP = ["step", "rules", "a", "b"]


@pytest.fixture
def mal(rig):
    mal = BareClient(rig).greet()
    mal.hear("seated")
    return mal


def held(room):
    [member] = [each for each in room.members.values() if each.name == "Mal"]
    return list(member.journal)


def goes_on(rig):
    """Tell whether a new pupil can work, and a teacher who comes back can read the whole class."""
    vote(rig.join("Ada"), "fine")
    rig.settle()
    rig.room = rig.open_room(rig.key)
    return votes_of(rig.room, "Ada") == ["fine"]


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


def entries(details):
    return '{"type":"entries","lines":[[1,"w",0,"tried",["reset"],' + details + "]]}"


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("", id="nothing"),
        pytest.param('{"type":"ending","deletes":"', id="cut short"),
        pytest.param('{"type":"door","is_open":false}', id="a teacher's"),
        pytest.param(entries('{"a":' + "[" * 100_000 + "]" * 100_000 + "}"), id="deep"),
        pytest.param(entries('{"a":' + "9" * 100_000 + "}"), id="a long number"),
        pytest.param(entries('{"a":"\\ud800"}'), id="half a surrogate"),
        pytest.param(entries("[]"), id="no details"),
        pytest.param(entries("{}").replace("[1,", f"[{2**64},"), id="a huge clock"),
    ],
)
def test_nonsense_is_refused_and_the_class_goes_on(rig, mal, text):
    mal.socket.send(text)
    assert mal.hear("refusal")["reason"] == Reason.NOT_UNDERSTOOD
    assert goes_on(rig) and held(rig.room) == []


def test_json_that_can_be_read_but_not_written_everywhere_is_not_kept(rig, mal, caplog):
    mal.socket.send(entries(json.dumps({"a": nested(150)})))
    rig.until(lambda: mal.has_heard("refusal") or mal.has_heard("saved"))
    assert goes_on(rig) and (held(rig.room), caplog.text) == ([], "")


def test_a_message_over_the_limit_is_refused_and_the_class_goes_on(rig, mal):
    mal.socket.send(entries(json.dumps({"a": "x" * MOST_FROM_PUPIL})))
    rig.until(lambda: mal.socket.has_ended)
    assert goes_on(rig) and held(rig.room) == []


def test_odd_entries_are_left_out_and_the_rest_are_kept(rig, mal):
    left_out = mal.add(
        [1, "w", 0, "tried", STEP, {"a": nested(50)}],
        [2, "w", 2**52, "tried", STEP, {}],
        [3, "w", 0, "named", ["name"], {"name": "Ada"}],
        [4, "w", 0, "tried", [], {}],
        [5, "w", 0, "tried", STEP, {"a": "x" * limits.SENT_ENTRY_BYTES}],
        [
            6,
            "\n\t",
            0,
            ",\t",
            ["step", "../\0", "\n"],
            {"a": [float("nan"), 1e999, 10**400], "b": nested(20)},
        ],
    )
    assert left_out == [0, 1, 2, 3, 4]
    restart(rig)
    assert goes_on(rig)
    [kept] = held(rig.room)
    assert (kept.subject[1], kept.details["a"]) == ("../\0", [None, None, 10**400])


def test_an_answer_cannot_be_written_over(rig, mal):
    wrong, right = ([1, "w", 0, "tried", STEP, {"answer": says}] for says in ("wrong", "right"))
    replacing = [2, "w", 0, "version", STEP, {"replaces": {"w": 1}}]
    assert mal.add(wrong, right) == mal.add(right, replacing) == []
    restart(rig)
    for room in (rig.room, rig.open_room(rig.key)):
        assert [each.details for each in held(room) if each.kind == "tried"] == [{"answer": "wrong"}]


@pytest.mark.parametrize(
    ("most", "line"),
    [
        (seat_work.MOST_ENTRIES, lambda n: [n, "w", 0, "tried", STEP, {}]),
        (seat_work.MOST_VERSIONS, lambda n: [n, "w", 0, "version", STEP, {"branch": n}]),
        (seat_work.MOST_SUBJECTS, lambda n: [n, "w", 0, "tried", ["step", "a", str(n)], {}]),
    ],
)
def test_a_seat_cannot_be_stuffed_until_the_teachers_app_crawls(rig, mal, most, line):
    assert mal.add(*map(line, range(1, most + 1))) == []
    assert mal.add(line(most + 1)) == [0]
    assert goes_on(rig) and len(held(rig.room)) == most


@pytest.mark.parametrize("limit", ["SENT_ENTRY_BYTES", "SEAT_BYTES"])
def test_work_over_a_limit_is_told_of_once_and_holds_up_no_other(rig, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 5000)
    pupil = rig.join("Ada")
    sent, send = [], pupil.line.send
    monkeypatch.setattr(pupil.line, "send", lambda message: (sent.append(str(message)), send(message)))
    vote(pupil, "huge" * 2000)
    rig.until(lambda: pupil.troubles)
    for count in (1, 2):
        vote(pupil, count)
        rig.until(lambda count=count: len(votes_of(rig.room, "Ada")) == count)
    assert sum("huge" in each for each in sent) == (limit == "SEAT_BYTES")
    assert (len(pupil.troubles), pupil.attendance, pupil.is_all_sent) == (1, Attendance.IN, False)


def test_a_flood_is_slowed_even_over_several_connections(rig, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 100)
    began = time.monotonic()
    floods = [BareClient(rig).greet(token="t" * 32) for _ in range(2)]
    for flood in floods:
        flood.hear("seated")
        for _ in range(275):
            flood.send(type="ping")
    for flood in floods:
        flood.hear("ping", 275)
    assert time.monotonic() - began >= (550 - 500) / 100


def test_a_device_that_falls_far_behind_is_cut_off_and_then_catches_up(rig, monkeypatch):
    monkeypatch.setattr(connection, "_PUPILS_BACKLOG", 20_000)
    pupil = rig.join("Ada")
    send_str = connection.web.WebSocketResponse.send_str

    async def stall_on_agendas(socket, text):
        await (connection.asyncio.Future() if "stall" in text else send_str(socket, text))

    monkeypatch.setattr(connection.web.WebSocketResponse, "send_str", stall_on_agendas)
    for _ in range(3):
        rig.room.tell(activity=Activity(kind="stall", details={"a": "x" * 15_000}))
    rig.room.tell(activity=None, chosen=("last",))
    rig.until(lambda: pupil.attendance is Attendance.CUT_OFF)
    rig.until(lambda: pupil.agenda.chosen == ("last",))


def test_an_agenda_over_the_limit_is_refused_before_it_is_sent(rig):
    with pytest.raises(LifeError, match="too large"):
        rig.room.tell(activity=Activity(kind="a", details={"a": "x" * limits.AGENDA_BYTES}))
    assert rig.room.agenda.activity is None


def test_a_teachers_long_lesson_comes_in_pieces_and_is_whole(rig, tmp_path):
    path = tmp_path / "long.md"
    path.write_text(
        "# Long\n\n" + "".join(f"## Step {n}\n\n{'é “word” ' * 200}\n\n" for n in range(80)), "utf-8"
    )
    early, bare = rig.join("Ada"), BareClient(rig).greet()
    rig.room.set_work(syllabus.find(str(path)))
    rig.settle()
    assert bare.hear("lessons", 3)["assignment"]
    assert early.assignment == rig.join("Bo").assignment == rig.room.assignment


def test_one_pupils_costly_answers_hold_up_only_their_own(rig, monkeypatch):
    clock = iter(range(0, 10**6, limits.JUDGING_SECONDS))
    monkeypatch.setattr(verdicts, "thread_time", lambda: next(clock))
    judge, judged = rig.room.verdicts, []
    for number in range(5):
        judge.of("mal", number, lambda: judged.append("mal"))
    judge.of("broken", "broken", lambda: 1 / 0)
    rig.until(lambda: judge.of("ada", "first", lambda: True))
    rig.until(lambda: judge.of("bo", "second", lambda: True))
    assert judged == ["mal"]


_JSON = st.recursive(
    st.sampled_from([None, True, -1, 1, 10**400, 1e308, "", "1.w", "w"]),
    lambda inside: st.lists(inside, max_size=2) | st.dictionaries(st.sampled_from(["w", "text"]), inside),
    max_leaves=3,
)
_FIELDS = "answer", "of", "score", "number", "seen", "replaces", "branch", "value", "after", "seed"
_DETAILS = st.fixed_dictionaries(dict.fromkeys(_FIELDS, _JSON))


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.sampled_from([*Event, "version"]), st.booleans(), _DETAILS), max_size=6))
def test_no_details_make_the_teachers_records_raise(odd):
    lesson = syllabus.bundled_lesson("rules")
    step = questions(lesson)[0]
    subject = "step", lesson.id, step.id, step.question
    journal = Journal(
        Entry.of(clock, "w", 0, kind, RESETS if is_reset else subject, details)
        for clock, (kind, is_reset, details) in enumerate(odd, 1)
    )
    record = Records(journal).of(lesson, step)
    assert float(record.hints) >= 0 and float(record.best or 0) < 1e20
    assert all(isinstance(each, dict) for each in (*record.tries, record.draft or {}))
