"""The built site, in Chromium."""

import numpy as np
import pytest
from PIL import Image

from lifeedu.school.course import syllabus
from lifeedu.school.homework.assignment import make_assignment, save_assignment
from lifeedu.school.homework.handin import read_handin
from lifeedu.school.progress.records import Records
from lifeedu.screens.frame.places import Place
from lifeedu.system.desktop.reading_order import embedding_levels
from tests.school.test_set_work import OWN
from tests.school.work import marked
from tests.system.browser.visitor import PHONE

pytestmark = pytest.mark.slow

BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


def answer(visitor, number):
    visitor.click("Answer")
    visitor.page.keyboard.press("Control+a")
    visitor.page.keyboard.type(f"{number}\n")


def hand_in(visitor, name, folder):
    visitor.click("all-lessons", "hand-in")
    visitor.page.keyboard.press("Control+a")
    visitor.page.keyboard.type(name)
    return visitor.download("Confirm", folder)


def test_a_wrong_answer_outlasts_a_reload_with_no_network_and_is_marked_on_the_desktop(arrive, tmp_path):
    pupil = arrive("?lesson=neighbours")
    pupil.click("Step 4")
    answer(pupil, 5)
    pupil.read("Did you count the cell itself?")
    pupil.page.evaluate("navigator.serviceWorker.ready")
    pupil.context.set_offline(True)
    pupil.reload()
    pupil.read("Did you count the cell itself?")
    answer(pupil, 4)
    pupil.read("three are at its corners")
    pupil.click("Step 3")
    pupil.click(*((x, y) for x in (1, 2, 3) for y in (1, 2, 3) if (x, y) != (2, 2)), "Lead")
    pupil.read("Four are at its sides")
    pupil.click("tab/explore")
    pupil.page.go_back()
    pupil.read("Four are at its sides")
    (folder := tmp_path / "in").mkdir()
    hand_in(pupil, "Zoë Pupil", folder)
    row = marked(folder, "--lessons", "neighbours")["Zoë Pupil"]
    assert (row["Right"], row["Right first time"], row["Note"]) == ("2", "1", "")


def test_set_work_on_a_phone_by_touch_and_by_screen_reader(arrive, tmp_path):
    Image.new("RGB", (300, 200), "red").save(tmp_path / "square.png")
    (tmp_path / "mine.md").write_text(OWN)
    work = make_assignment("Week 1", "", [syllabus.find(str(tmp_path / "mine.md"))])
    save_assignment(tmp_path / "1.assignment", work)
    save_assignment(tmp_path / "2.assignment", make_assignment("Week 2", "", ["rules"]))
    pupil = arrive(device=PHONE)
    pupil.drop(tmp_path / "2.assignment")
    pupil.click("Your name")
    pupil.page.keyboard.insert_text("Pupil B")
    pupil.click("Confirm")
    pupil.read("Week 2")
    pupil.pick("open-lesson", tmp_path / "1.assignment")
    pupil.read("Week 1")

    pupil.click("Start")
    board, field = (pupil.control(name).bounding_box() for name in ("Board", "Answer"))
    assert board["y"] + board["height"] < field["y"] and board["width"] > 350
    pixels = np.array(Image.open(pupil.photograph(tmp_path)).convert("RGB"), int)
    assert (np.abs(pixels - (255, 0, 0)).sum(axis=2) < 20).sum() > 10_000
    pupil.click("Answer")
    assert pupil.page.evaluate("document.activeElement.tagName") == "INPUT"  # So the keyboard opens.
    pupil.page.keyboard.insert_text("5")  # A keyboard on the screen sends no keys.

    # A screen reader presses an element, and touches no pixel.
    pupil.page.get_by_role("button", name="Check").dispatch_event("click")
    pupil.hear("Yes!")
    pupil.page.get_by_role("button", name="Next").dispatch_event("click")
    pupil.read("Why?")
    pupil.page.get_by_role("textbox").focus()
    pupil.page.keyboard.insert_text("It has three neighbours 🙂")
    pupil.click("Lead")
    (folder := tmp_path / "in").mkdir()
    hand_in(pupil, "Pupil B", folder)
    row = marked(folder, "--assignment", tmp_path / "1.assignment")["Pupil B"]
    assert (row["Right"], row["Written answers"]) == ("1", "1")
    assert "It has three neighbours 🙂" in (tmp_path / "out-pupils.html").read_text(encoding="utf-8")

    pupil.click("tabs", "menu/1")
    zoom = "app.shell.screen.view.camera.now.zoom"
    before = pupil.python(zoom)
    x, y = pupil.middle_of("Board")
    pupil.slide(((x - 30, y), (x - 90, y)), ((x + 30, y), (x + 90, y)))
    assert pupil.python(zoom) > 2 * before
    assert pupil.python("app.shell.screen.workbench.board.population()") == 36  # A pinch draws nothing.


def test_with_storage_blocked_the_hand_in_is_still_saved(arrive, tmp_path):
    pupil = arrive("?lesson=1", script=BLOCK_STORAGE)
    pupil.read("Your work is not being saved")  # Its strip moves the page down.
    pupil.click("Step 4")
    answer(pupil, 4)
    pupil.hear("it does not let this site store anything")
    assert Records(read_handin(hand_in(pupil, "Pupil C", tmp_path)).journal).lesson_ids == ["neighbours"]
    pupil.read("Your work is not being saved")


def test_every_screen_opens_and_the_browser_agrees_with_the_desktop(arrive):
    pupil = arrive("?lesson=nonesuch")
    pupil.hear("there is no such lesson")
    pupil.click("tab/compare")
    pupil.page.get_by_text("Identical for 3").first.wait_for(state="attached")
    assert "Fragment shader" in pupil.text and "a bit for each cell" in pupil.text
    pupil.click("tamper")
    pupil.read("differ")
    for place in Place:
        pupil.python(
            f"app.shell.go(type(app.shell.showing)({place.value!r})); app.frame(0.1); app.photograph(); 0"
        )
        texts = pupil.python("[text for text, _ in app.shell.ui.canvas.texts]")
        assert ("Needs the desktop app" in texts) == (place in (Place.EDITOR, Place.CLASS)), place

    # An answer is marked only if its question has the same digest.
    digests = (
        "[step.question for lesson in (*syllabus.course(), *syllabus.workshop()) for step in lesson.steps]"
    )
    assert pupil.python(f"from lifeedu.school.course import syllabus\n{digests}") == eval(digests)


def test_right_to_left_text_has_the_same_levels_as_on_the_desktop(arrive):
    visitor = arrive()
    visitor.python("from lifeedu import system")
    for text in ("E5 هي خلية (Life) بعد 12، أو ١٢٣.", "🎉 תא \u2066[4, 5]\u2069 חי 50% 🎉 ok!"):
        for is_right_to_left in (True, False):
            found = visitor.python(f"system.current().embedding_levels({text!r}, {is_right_to_left})")
            assert found == embedding_levels(text, is_right_to_left)


def test_what_the_build_has_trimmed_or_moved_still_works(arrive):
    visitor = arrive()
    assert visitor.python("[bytes([0xE9]).decode(page) for page in ('cp1252', 'koi8-r')]") == ["é", "И"]
    assert visitor.python("float(__import__('numpy').linalg.inv([[4.0]])[0, 0])") == 0.25
    assert "len" in visitor.python("__import__('pydoc').render_doc(len)")
