"""A journal loses nothing, whoever writes to it, and in whatever order."""

import errno
import itertools
import os
import tempfile
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifeedu.school.homework.handin import read_handin, save_handin
from lifeedu.school.progress.scribe import Progress
from lifeedu.school.tasks.questions import NumberAnswer
from lifeedu.storage import journal_files
from lifeedu.storage.drafts import Draft, value_of, versions_of
from lifeedu.storage.folder import Folder
from lifeedu.storage.journal import Entry, Journal
from lifeedu.storage.journal_files import JournalFiles
from tests.school.work import NO_BIRTHS, PAINT, RULES, answer, copy_of, newcomer, painting, right

CODE = ("code", "python")
STEPS = RULES.steps[5:8]
WRITERS = range(4)  # The first three share a folder, and the last is at home.


def opened(path, report=pytest.fail):
    return JournalFiles(Folder(report, path), "pupil")


def texts(journal):
    return sorted(map(value_of, versions_of(journal, CODE)))


class Writer:
    """One running copy of the app."""

    def __init__(self, path):
        self.path, self.files = path, opened(path)
        self.progress, self.draft = Progress(self.files.journal), Draft(self.files.journal, CODE)
        self.unsaved = []


acts = st.tuples(
    st.sampled_from(
        ["answer"] * 3 + ["type"] * 3 + ["save"] * 3 + ["follow", "swap", "show", "kill", "tear", "load"]
    ),
    st.sampled_from(WRITERS),
    st.sampled_from(WRITERS),
)


@settings(max_examples=120)
@given(st.lists(acts, min_size=10, max_size=60), st.permutations(WRITERS))
def test_writers_act_die_and_join_in_any_order_and_every_reader_agrees(history, last_order):
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.multiple(journal_files, MOST_FILES=3, _LEFT_ALONE=1, _SLACK=0),
        patch("os.fsync"),
    ):
        writers = [Writer(Path(folder, "home" if number == 3 else "school")) for number in WRITERS]
        given_answers, typed = set(), set()

        def save(writer):
            assert writer.files.flush()
            for kind, what in writer.unsaved:
                (given_answers if kind == "answer" else typed).add(what)
            writer.unsaved.clear()

        def load(writer, other):
            save(other)
            other.files.journal.give_name("Pupil")
            save_handin(Path(folder, "file"), other.files.journal)
            writer.progress.load(read_handin(Path(folder, "file")).journal)

        for moment, (act, number, other) in enumerate(history):
            writer, step = writers[number], STEPS[other % len(STEPS)]
            if act == "answer":
                writer.progress.at(RULES, step).tried(NumberAnswer(number=moment))
                writer.unsaved.append(("answer", (step.id, moment)))
            elif act == "type":  # Each edit adds a word, so a word is lost only if a version is.
                writer.draft.save(f"{writer.draft.value or ''} {moment}")
                writer.unsaved.append(("word", str(moment)))
            elif act == "follow":
                writer.draft.catch_up()
            elif act == "swap" and writer.draft.has_other_version:
                writer.draft.take_other_version()
            elif act == "show":
                writer.progress.at(RULES, step).shown()
            elif act == "save":
                save(writer)
            elif act == "load":
                load(writer, writers[other])
            elif act in ("kill", "tear"):
                if act == "tear" and (own := writer.files._own.name) and (writer.path / own).exists():
                    with (writer.path / own).open("ab") as file:
                        file.write(b'[99,"torn",0,"tri')
                writers[number] = Writer(writer.path)

        for _ in range(2):
            for number, other in itertools.pairwise([*last_order, last_order[0]]):
                load(writers[other], writers[number])
        for writer in writers * 2:
            save(writer)
        readers = [*writers, *(Writer(writer.path) for writer in writers[2:])]
        for reader in readers:
            assert list(reader.files.journal) == list(readers[0].files.journal)
            records = [reader.progress.of(RULES, step) for step in STEPS]
            assert records == [readers[0].progress.of(RULES, step) for step in STEPS]
            tries = {
                (step.id, each["number"])
                for step, record in zip(STEPS, records, strict=True)
                for each in record.tries
            }
            assert tries == given_answers
            assert set(" ".join(texts(reader.files.journal)).split()) == typed


entries = st.builds(
    Entry.of,
    st.integers(1, 4),
    st.sampled_from("ab"),
    st.just(0),
    st.sampled_from(["tried", "from-the-future"]),
    st.just(("step",)),
    st.fixed_dictionaries({"answer": st.integers(0, 1)}),
)


@given(st.lists(entries), st.lists(entries))
def test_joining_has_no_order_and_twice_is_as_once_even_if_a_file_was_edited(first, second):
    one_way, other_way = Journal(first), Journal(second)
    one_way.join(second)
    other_way.join(first * 2)
    assert list(one_way) == list(other_way)
    assert {entry.id for entry in one_way} == {entry.id for entry in first + second}


def test_entries_follow_what_their_writer_had_seen_whatever_its_clock_says():
    with patch("time.time", return_value=2e9):
        school = painting(NO_BIRTHS)
    with patch("time.time", return_value=1e9):
        home = answer(copy_of(school), RULES, PAINT, right(PAINT))
    school.load(home.journal)
    assert [each.has_passed for each in school.of(RULES, PAINT).own_tries] == [False, True]


def test_two_edits_of_one_version_are_both_kept_and_can_be_swapped_for_ever():
    journal = Journal()
    Draft(journal, CODE).save("start")
    here, there = Draft(journal, CODE), Draft(journal, CODE)
    here.save("here")
    there.save("there")
    for number in range(3):
        here.take_other_version()
        here.save(f"{here.value} {number}")
    assert texts(journal) == ["here 1", "there 0 2"]
    assert Draft(journal, CODE).value == "there 0 2"


def test_a_replaced_version_does_not_come_back_with_an_old_hand_in():
    journal = Journal()
    Draft(journal, CODE).save("first")
    old = list(journal)
    for text in ("second", "third"):
        Draft(journal, CODE).save(text)
    journal.join(old)
    assert texts(journal) == ["third"] and len(list(journal)) == 1


def test_a_reset_clears_only_what_it_had_seen_and_loading_one_s_own_work_undoes_it():
    school = painting(right(PAINT))
    handed_in, home = Journal(school.journal), answer(newcomer(), RULES, STEPS[0], right(STEPS[0]))
    school.reset()
    school.load(home.journal)
    assert (school.of(RULES, PAINT).done, school.of(RULES, STEPS[0]).done) == (False, True)
    school.load(handed_in)
    assert school.of(RULES, PAINT).done


def test_a_torn_last_entry_costs_only_itself_at_any_length(tmp_path):
    files = opened(tmp_path)
    for number in range(3):
        files.journal.record("tried", ("step",), answer=f"é{number}")
    files.flush()
    (path,) = tmp_path.rglob("*.jsonl")
    whole = path.read_bytes()
    for end in range(whole.rindex(b"\n", 0, -1) + 1, len(whole)):
        path.write_bytes(whole[:end] + bytes(end % 3))  # A crash may leave zeros behind.
        assert [entry.details["answer"] for entry in opened(tmp_path).journal] == ["é0", "é1"]


def test_an_entry_that_is_caught_half_written_is_read_once_it_is_whole(tmp_path):
    (tmp_path / "pupil").mkdir()
    line = b'[1,"w",0,"tried",["step"],\t{}]\n'
    (path := tmp_path / "pupil" / "w.jsonl").write_bytes(line[:9])
    reader = opened(tmp_path)
    path.write_bytes(line)
    reader.flush()
    assert [entry.id for entry in reader.journal] == ["1.w"]


def test_a_full_disk_is_reported_once_and_loses_nothing_when_there_is_room_again(tmp_path):
    reports = []
    files = opened(tmp_path, reports.append)
    files.journal.record("tried", ("step",), answer=0)
    files.flush()

    def fill_up(descriptor):
        os.truncate(descriptor, max(os.fstat(descriptor).st_size - 5, 0))
        raise OSError(errno.ENOSPC, "No space left on device")

    with patch("os.fsync", fill_up):
        for number in (1, 2):
            files.journal.record("tried", ("step",), answer=number)
            assert not files.flush()
        assert [entry.details["answer"] for entry in opened(tmp_path).journal] == [0]
    assert files.flush() and len(reports) == 1 and "No space left" in reports[0]
    assert [entry.details["answer"] for entry in opened(tmp_path).journal] == [0, 1, 2]


def test_an_entry_of_an_unknown_kind_is_kept_and_passed_on(tmp_path):
    future = Entry.of(7, "later", 0, "voted", ("step", "rules", PAINT.id, PAINT.question), {"for": [1]})
    files = opened(tmp_path)
    files.journal.join([future])
    files.journal.give_name("Pupil")
    files.flush()
    save_handin(tmp_path / "a", opened(tmp_path).journal)
    journal = read_handin(tmp_path / "a").journal
    assert future in journal and not Progress(journal).of(RULES, PAINT).is_answered


def test_an_hour_of_typing_and_a_year_of_sittings_leave_little_on_disk(tmp_path):
    with patch("os.fsync"):
        for sitting in range(60):
            files = opened(tmp_path)
            draft = Draft(files.journal, CODE)
            files.journal.record("tried", ("step",), answer=sitting)
            for second in range(300 if sitting == 59 else 2):
                draft.save(f"{sitting} {second} {'x' * 2000}")
                files.flush()
    paths = list(tmp_path.rglob("*.jsonl"))
    assert len(paths) <= journal_files.MOST_FILES + 2 and sum(path.stat().st_size for path in paths) < 300_000
    journal = opened(tmp_path).journal
    assert len(journal.about(("step",))) == 60 and [text[:6] for text in texts(journal)] == ["59 299"]
