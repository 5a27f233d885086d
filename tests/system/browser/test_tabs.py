"""A pupil's work in a browser: two tabs, a tab that closes too soon, and storage that is full."""

import pytest

from lifeedu.school.course import syllabus
from lifeedu.school.homework.assignment import make_assignment, save_assignment
from tests.school.work import marked
from tests.system.browser.test_site import answer, hand_in
from tests.system.browser.visitor import Visitor

pytestmark = pytest.mark.slow

WRITING = "# Mine\n## Why?\n```toml\n[explain]\nwords = 1\n```\n"
FILL_LOCAL_STORAGE = """for (let size = 2 ** 22, number = 0; size >= 1; number++) {
    try { localStorage.setItem(`other ${number}`, "x".repeat(size)); } catch { size /= 2; }
}"""
FILL_THE_DATABASE = """() => {
    window.realPut = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""
TRIES = "[entry.details['answer']['number'] for entry in app.shell.store.journal if entry.kind == 'tried']"
BOARDS = "len(app.shell.store.boards.drawings()), app.shell.store.boards.last().cells.population()"


def test_two_tabs_lose_nothing_and_each_keeps_its_own_pupil(arrive, tmp_path):
    (tmp_path / "mine.md").write_text(WRITING)
    work = make_assignment("Week 1", "", [syllabus.find(str(tmp_path / "mine.md")), "neighbours"])
    save_assignment(tmp_path / "1.assignment", work)
    older = arrive("?screen=learn")
    older.drop(tmp_path / "1.assignment")
    older.read("What is your name?")
    older.page.keyboard.type("Ada Brook\n")
    older.click("Start")
    newer = Visitor(older.context, older.address)
    newer.visit("?set=Week+1&lesson=mine.md")
    newer.read("Who is working?")
    newer.click("pupil/0", "Answer")
    newer.page.keyboard.type("Three neighbours")
    older.page.wait_for_function("document.querySelector('#mirror textarea')?.value === 'Three neighbours'")
    older.click("Answer")
    older.page.keyboard.press("Control+End")
    older.page.keyboard.type("!")
    newer.click("all-lessons", "Set 0 neighbours", "Step 4")
    answer(newer, 4)
    newer.read("three are at its corners")
    newer.click("who", "New name")
    newer.page.keyboard.type("Tom Nair\n")
    newer.read("Tom Nair")
    older.reload()
    (folder := tmp_path / "in").mkdir()
    hand_in(older, "Ada Brook", folder)
    assert marked(folder, "--assignment", tmp_path / "1.assignment")["Ada Brook"]["Right"] == "1"
    page = (tmp_path / "out-pupils.html").read_text("utf-8")
    assert "Three neighbours!" in page and "Another version" not in page
    assert newer.errors == []


def test_nothing_is_deleted_to_make_room_and_either_store_alone_keeps_an_answer(arrive):
    pupil = arrive("?screen=explore")
    pupil.click("clear", "Board", "tab/learn", "Lesson neighbours", "Step 4")
    assert pupil.python(BOARDS) == [1, 1]
    pupil.page.evaluate(FILL_THE_DATABASE)  # So this is also a tab that closes before the database answers.
    answer(pupil, 5)
    pupil.read("Did you count the cell itself?")
    pupil.reload()
    assert pupil.python(TRIES) == [5]

    pupil.page.wait_for_function("localStorage.length === 0")
    pupil.page.evaluate(FILL_LOCAL_STORAGE)
    pupil.page.evaluate(FILL_THE_DATABASE)
    answer(pupil, 3)
    pupil.hear("its storage is full")
    pupil.read("Your work is not being saved")
    assert not pupil.page.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")
    pupil.page.evaluate("() => { IDBObjectStore.prototype.put = realPut; }")
    pupil.hear("saved after all")
    pupil.reload()
    assert (pupil.python(TRIES), pupil.python(BOARDS)) == ([5, 3], [1, 1])
