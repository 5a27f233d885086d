"""A web page's address names what is on screen, so that a link, a reload and Back all lead there."""

from urllib.parse import parse_qsl, urlencode

from lifeedu import system
from lifeedu.core.errors import LifeError, quoted
from lifeedu.school.course import syllabus
from lifeedu.school.course.files import bundled_files
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.homework.assignment import Assignment
from lifeedu.school.progress import workshop
from lifeedu.screens.directory import Screens
from lifeedu.screens.frame.class_button import can_join
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Shell
from lifeedu.storage.links import is_link
from lifeedu.system.events import Address


def address_of(shell: Shell, screens: Screens) -> Address:
    if shell.showing is Place.LESSON and (names := _names_of(screens.lesson.lesson, screens)):
        return Address(urlencode(names), screens.lesson.index)
    if shell.showing is Place.WORKSHOP and (page := screens.workshop.page):
        return Address(urlencode({"level": page.stop.step.id}))
    if shell.showing is Place.LINK and screens.link:
        return Address("", fragment=screens.link)
    if shell.showing is Place.JOIN and screens.attending.linked_code:
        return Address(urlencode({"join": screens.attending.linked_code}))
    return Address("" if shell.showing is _first_place() else urlencode({"screen": shell.showing}))


def follow(address: Address, shell: Shell, screens: Screens) -> None:
    """Go to the lesson, level or screen that an address names, or to the work that it holds.

    If it leads nowhere, go to the map and raise a `LifeError` that says why. A class that is keeping its
    pupil with it comes first.
    """
    if screens.is_held_by_a_class:
        return
    names = {name: value.strip() for name, value in parse_qsl(address.query)}
    try:
        if is_link(address.fragment):
            screens.follow_link(address.fragment)
        elif "join" in names and can_join():
            screens.attending.open_link(names["join"])
        elif names.get("screen") == Place.LINK:
            screens.follow_link("")
        elif id := names.get("lesson"):
            lesson = _set_lesson(names["set"], id, screens) if "set" in names else _bundled_lesson(id.lower())
            _open_lesson(lesson, address.step, screens)
        elif "level" in names or names.get("screen") == Place.WORKSHOP:
            screens.workshop.enter(_level(names["level"]) if "level" in names else None)
            shell.go(Place.WORKSHOP)
        else:
            shell.go(_place(names.get("screen", _first_place()), shell))
    except LifeError:
        shell.go(Place.LEARN)
        raise


def _first_place() -> Place:
    """Give the place that the bare address leads to."""
    return Place.JOIN if system.current().hub else Place.HOME


def _names_of(lesson: Lesson, screens: Screens) -> dict[str, str]:
    """Give the fields that name a lesson in an address. A lesson that was opened from a file has none."""
    if lesson.id in bundled_files() and lesson is syllabus.bundled_lesson(lesson.id):
        return {"lesson": lesson.id}
    for work in screens.course_map.shelf.work:
        if lesson in work.lessons:
            return {"set": _name_of(work.assignment, screens), "lesson": lesson.id}
    return {}


def _name_of(assignment: Assignment, screens: Screens) -> str:
    """Name an assignment by its title, which is easy to read, or by its id if another has that title."""
    titles = [work.assignment.title for work in screens.course_map.shelf.work]
    return assignment.title if titles.count(assignment.title) == 1 else assignment.id


def _open_lesson(lesson: Lesson, step: int | None, screens: Screens) -> None:
    player = screens.lesson
    is_as_left = player.is_under_way and (player.lesson, player.index) == (lesson, step)
    is_there = step is not None and step < len(lesson.steps)  # A new version may have fewer.
    screens.course_map.begin(lesson, step if is_there and not is_as_left else None)


def _bundled_lesson(name: str) -> Lesson:
    """Find one of the app's own lessons, by its id or its number."""
    id = {str(number): id for id, number in syllabus.numbers().items()}.get(name, name)
    if id not in bundled_files():
        raise _leads_nowhere("lesson", name)
    return syllabus.bundled_lesson(id)


def _set_lesson(assignment: str, id: str, screens: Screens) -> Lesson:
    for work in screens.course_map.shelf.work:
        for lesson in work.lessons:
            if lesson.id == id and assignment in (work.assignment.id, work.assignment.title):
                return lesson
    raise LifeError(
        f"that lesson is in the assignment {quoted(assignment)}", "choose Open, and then its file"
    )


def _level(id: str) -> workshop.Stop:
    for stop in workshop.stops():
        if stop.step.id == id:
            return stop
    raise _leads_nowhere("level", id)


def _place(name: str, shell: Shell) -> Place:
    if name not in list(Place) or (name == Place.JOIN and not can_join()):
        raise _leads_nowhere("screen", name)
    has_lost_its_file = name == Place.LESSON and Place.LESSON not in shell.visited
    return Place.LEARN if has_lost_its_file else Place(name)


def _leads_nowhere(kind: str, name: str) -> LifeError:
    return LifeError(f"the address names {quoted(name)}, but there is no such {kind}", "choose a lesson here")
