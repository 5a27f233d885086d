"""A short class, with two pupils in Chromium. Their page is plain HTTP from a name, so it is not secure."""

import pytest
from playwright.sync_api import sync_playwright

from lifeedu.core.work import finish
from lifeedu.school.classroom.protocol.agenda import Pacing, Spot
from lifeedu.school.course import syllabus
from lifeedu.school.homework.assignment import assignments_in
from lifeedu.school.homework.handin import read_handin
from lifeedu.school.marking.gradebook import gradebook_table
from lifeedu.school.marking.marker import SeatsWork, mark_seats
from tests.school.classroom.rig import Rig
from tests.system.browser.test_code_lab import verdict
from tests.system.browser.test_site import answer
from tests.system.browser.visitor import CHROMEBOOK, PHONE, Visitor, launch

pytestmark = pytest.mark.slow

HOST = "class.test"
LESSON = syllabus.bundled_lesson("neighbours")
HIDE = """Object.defineProperty(document, "hidden", { value: true, configurable: true });
document.dispatchEvent(new Event("visibilitychange"));"""
SHOW = """delete document.hidden; document.dispatchEvent(new Event("visibilitychange"));"""


@pytest.fixture
def rig(site, tmp_path):
    rig = Rig(tmp_path, site)
    yield rig
    rig.close()


@pytest.fixture
def arrive(rig):
    visitors, address = [], rig.hub.address_at(HOST)
    on_loopback = f"--host-resolver-rules=MAP {HOST} 127.0.0.1"
    with sync_playwright() as playwright, launch(playwright, on_loopback, "--no-proxy-server") as browser:

        def arrive(query, device):
            visitors.append(visitor := Visitor(browser.new_context(**device), address, device is PHONE))
            visitor.visit(query)
            assert visitor.page.evaluate("isSecureContext") is False
            return visitor

        yield arrive
        for visitor in visitors:
            assert visitor.errors == []
            assert visitor.python("(app.shell.store.folder.path / 'errors.log').exists()") is False
            assert [url for url in visitor.requests if not url.startswith((address, "blob:"))] == []


def test_a_short_class_with_a_reload_ends_in_the_gradebook(rig, arrive, tmp_path):
    room = rig.room
    ada = arrive("", CHROMEBOOK)
    ada.read("Join a class")
    ada.page.keyboard.type(f"{room.code[:3]} {room.code[3:]}\nAda\n")
    ada.read("You are in 9B")
    room.set_work(LESSON)
    room.tell(spot=(first := Spot(lesson=LESSON.id, step=LESSON.steps[0].id)))
    ada.read(LESSON.steps[0].title)

    zoe = arrive(f"?join={room.code}", PHONE)
    assert zoe.control("Code").get_attribute("inputmode") == "numeric"
    zoe.click("Name")
    zoe.page.keyboard.type("Zoë")
    zoe.click("join")
    zoe.read(LESSON.steps[0].title)
    rig.until(lambda: [(each.name, each.spot) for each in room.here] == [("Ada", first), ("Zoë", first)])
    zoe.page.evaluate(HIDE)
    rig.until(lambda: len(room.here) == 1)
    zoe.page.evaluate(SHOW)

    room.tell(pacing=Pacing.PAUSE)
    for pupil in (ada, zoe):
        pupil.read("Look up")
    ada.page.go_back()
    ada.page.wait_for_url("**/?lesson=neighbours")
    assert ada.text.startswith("Look up")

    room.tell(pacing=Pacing.OWN, chosen=(LESSON.id,))
    ada.click("Step 4")
    answer(ada, 5)
    ada.read("Did you count the cell itself?")
    ada.reload()
    ada.read("Did you count the cell itself?")
    ada.read("Your class, 9B")
    answer(ada, 4)
    ada.read("three are at its corners")
    zoe.click("class")
    zoe.read("Work at your own pace")
    zoe.click(f"Chosen {LESSON.id}", "steps", "menu/3")
    answer(zoe, 4)
    zoe.read("three are at its corners")

    ada.click("tab/code")
    assert "from a worker" in verdict(ada, "print('from a worker')\ndef step(board):\n    return board")
    ada.click("tab/explore", "share", "as-a-link")
    ada.read("copied")
    ada.page.keyboard.press("Escape")
    ada.page.keyboard.press("Control+v")
    ada.page.wait_for_url("**/#share-*")

    room.end()
    rig.until(lambda: room.refusal)
    for pupil in (ada, zoe):
        pupil.read("The class has ended")
        pupil.read("All your work has reached your teacher")
    zoe.click("hand-in")
    handin = read_handin(zoe.download("Confirm", tmp_path))
    assert (handin.name, assignments_in(handin.journal)[0].marked_ids) == ("Zoë", [LESSON.id])

    seats = [SeatsWork(each.seat, each.name, each.journal) for each in room.members.values()]
    headings, rows = gradebook_table(finish(mark_seats(seats, room.lessons)))
    columns = [headings.index(heading) for heading in ("Name", "Right", "Right first time")]
    assert [[row[column] for column in columns] for row in rows] == [["Ada", 1, 0], ["Zoë", 1, 1]]
