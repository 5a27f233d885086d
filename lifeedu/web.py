"""Starting the app in a web page. `platform/browser/page/start.js` calls `start`."""

from pathlib import Path

from lifeedu import platform
from lifeedu.app import IDLE_RATE, App
from lifeedu.core.errors import LifeError, quoted
from lifeedu.course import syllabus
from lifeedu.course.files import bundled_files, course_files, is_bundled, unit_files
from lifeedu.display.window import open_window
from lifeedu.platform.browser import Browser
from lifeedu.screens.frame.places import Place

_HOME = Path("this browser")  # Messages name the user's folder.


def start(lesson_id: str) -> App:
    """The page's address may name a lesson, and goes on naming the one that is open."""
    browser = Browser(_HOME)
    platform.use(browser)
    app = App(open_window(), home=_HOME)
    if lesson_id:
        with app.shell.reporting():
            _open_lesson(app, lesson_id.strip().lower())

    unread = [*course_files(), *unit_files()]

    def turn(seconds: float) -> int | None:
        rate = app.turn(seconds)
        # The map needs them all. That takes seconds, so it is done in moments that nobody will miss.
        if unread and (rate == IDLE_RATE or app.shell.showing is Place.HOME):
            syllabus.bundled_lesson(unread.pop(0))
        lesson = app.screens.lesson.lesson if app.shell.showing is Place.LESSON else None
        browser.name_in_address(lesson.id if lesson and is_bundled(lesson.path) else "")
        return rate

    browser.loop(turn)
    return app


def _open_lesson(app: App, id: str) -> None:
    ids = {str(number): each for each, number in syllabus.numbers().items()}
    app.shell.go(Place.LEARN)
    if ids.get(id, id) not in bundled_files():
        raise LifeError(f"the address names {quoted(id)}, but there is no such lesson; choose one here")
    app.screens.course_map.begin(syllabus.bundled_lesson(ids.get(id, id)))
