"""What release 2 left in a browser's storage opens whole. Add to these tests, and never take from them."""

import json

import pytest

from tests.promises.test_release_2 import RELEASED, STEPS_DONE, stored

pytestmark = pytest.mark.slow

HOME = RELEASED / "home"
# Each item was the time of saving, a space, and a character for each byte of the file.
ITEMS = {
    f"lifeedu/{path.relative_to(HOME).as_posix()}": f"1798742160.5 {path.read_bytes().decode('latin-1')}"
    for path in HOME.rglob("*.*")
}
AS_IT_WAS_LEFT = f"""if (location.protocol === "http:" && !localStorage.getItem("seeded")) {{
    for (const [key, item] of Object.entries({json.dumps(ITEMS)})) localStorage.setItem(key, item);
    localStorage.setItem("seeded", "yes");
}}"""
LOOK = """
from lifeedu.school.course import syllabus
from lifeedu.screens.frame.places import Place
store = app.shell.store
[
    {each.id: done for each in syllabus.course() if (done := app.shell.progress.steps_done(each))},
    app.shell.settings.text_size,
    [len(each.readings) for each in app.screens.at(Place.EXPERIMENT).bench.shown],
    store.boards.last().cells.population(),
    [drawing.read().cells.population() for drawing in store.boards.drawings()],
]
"""


def test_the_storage_of_release_2(arrive, tmp_path):
    pupil = arrive("?screen=learn", script=AS_IT_WAS_LEFT)
    assert pupil.python(LOOK) == [STEPS_DONE, 1.1, [190], 9, [9]]
    pupil.reload()
    assert pupil.python(LOOK) == [STEPS_DONE, 1.1, [190], 9, [9]]
    pupil.read("Blinkers")
    pupil.click("hand-in")
    pupil.page.keyboard.type("Pupil D")
    pupil.click("Confirm")
    pupil.read("Is the earlier work here yours?")
    handed_in = pupil.download("menu/0", tmp_path).read_text("utf-8")
    assert stored("home/attachments.json")["attachments"][0]["picture"] in handed_in
    assert "return new#mine" in handed_in
