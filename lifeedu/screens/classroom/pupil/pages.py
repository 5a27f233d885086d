"""The plain pages of a pupil's class: the lobby, the pause, and the end."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from lifeedu.core.words import counted
from lifeedu.school.classroom.pupil.membership import Membership
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.progress.standing import Standing, standing_of
from lifeedu.screens.classroom.pupil.guide import ABOUT_THE_GALLERY, Guide
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.class_button import JOIN, LOST
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.learn.map import cards
from lifeedu.screens.learn.map.course_map import CourseMap
from lifeedu.screens.learn.map.own_work import has_work
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import SCROLL_BAR, Scroller
from lifeedu.ui.theme import CONTROL, HEADING, READING, ROW, TITLE, Colour, Style
from lifeedu.ui.widgets import button

TALL_ROW = 72
_WIDTH = 760
_ICON = 96
_CARD_WIDTH = 370


@contextmanager
def middle_column(ui: Ui, scroller: Scroller, area: Area, icon: str, title: str) -> Iterator[Space]:
    """Yield a column in the middle of the screen, under an icon and a title. A low screen has no icon."""
    width = min(_WIDTH * ui.enlargement, area.width - SCROLL_BAR)
    with scroller.column(ui, area.middle(width)) as column:
        if not ui.is_sideways:
            column.top(0 if ui.is_upright else max(area.height - 800, 0) / 2)
            ui.canvas.icon(icon, column.top(_ICON), ui.theme.accent, _ICON * 0.8)
        ui.land("class/title", column.rest._replace(height=0), title)
        write_centred(ui, column, title, TITLE if ui.is_handheld else HEADING)
        yield column


def write_centred(
    ui: Ui, column: Space, words: str, style: Style = CONTROL, colour: Colour | None = None
) -> None:
    style = ui.for_reading(style)
    place = column.top(ui.canvas.height_of(words, style, column.rest.width), gap=20)
    ui.canvas.paragraph(words, place, style, colour or ui.theme.text, "centre")


class Lobby(Screen):
    """The class's own page. It says what the class is doing, and has a card for each chosen lesson."""

    def __init__(
        self, shell: Shell, membership: Membership, guide: Guide, course_map: CourseMap, leave: Command
    ) -> None:
        self._shell = shell
        self._membership = membership
        self._guide = guide
        self._map = course_map
        self._leave = leave
        self._scroller = Scroller("lobby")

    def commands(self) -> Commands:
        return {actions.NEXT: self._guide.lead if self._guide.has_somewhere_to_go else None}

    def draw(self, ui: Ui, area: Area) -> None:
        seated, guide = self._membership.seated, self._guide
        assert seated
        title = f"You are in {seated.title}"
        ui.announce(title)
        with middle_column(ui, self._scroller, area, "people", title) as column:
            if guide.has_somewhere_to_go:
                back = "Back to the activity" if guide.page else "Back to the lesson"
                button(ui, column.top(TALL_ROW, 24), back, guide.lead, kind="primary", id="class/back")
            elif guide.chosen:
                write_centred(ui, column, "Work at your own pace.", READING)
                self._draw_cards(ui, column)
            elif guide.is_gallery_open:
                write_centred(ui, column, ABOUT_THE_GALLERY, READING)
                explore = partial(self._shell.go, Place.EXPLORE)
                button(
                    ui, column.top(TALL_ROW, 24), "Go to Explore", explore, kind="primary", id="class/make"
                )
            else:
                if guide.followed:
                    write_centred(ui, column, self._result_of(guide.followed), READING)
                words = "Wait for your teacher." if guide.is_holding else "Look round as you like."
                write_centred(ui, column, words, READING)
            work = "All your work has reached your teacher." if self._has_sent_work else ""
            write_centred(
                ui, column, f"Your name here is {seated.name}. {work}".strip(), colour=ui.theme.muted
            )
            hand_in, leave = column.top(ROW).columns(2, 16)
            can_hand_in = has_work(self._membership.journal)
            button(ui, hand_in, "Hand in", self._map.hand_in if can_hand_in else None, id="hand-in")
            button(ui, leave, "Leave the class", self._leave, id="class/leave")

    def _result_of(self, lesson: Lesson) -> str:
        progress = self._shell.progress
        checks = [record for step in lesson.steps if (record := progress.of(lesson, step)).is_check]
        solved = sum(standing_of(each) in (Standing.FIRST_TIME, Standing.WITH_HELP) for each in checks)
        result = f" You solved {solved} of {counted(len(checks), 'question')}." if checks else ""
        return f"That is the end of “{lesson.title}”.{result}"

    @property
    def _has_sent_work(self) -> bool:
        membership = self._membership
        has_begun = any(map(self._shell.progress.steps_done, membership.lessons))
        return has_begun and membership.is_all_sent

    def _draw_cards(self, ui: Ui, column: Space) -> None:
        chosen = self._guide.chosen
        across = max(1, min(int(column.rest.width // _CARD_WIDTH), len(chosen)))
        rows = [column.top(cards.CARD_HEIGHT) for _ in range(0, len(chosen), across)]
        places = (place for row in rows for place in row.columns(across))
        up_next = next(filter(self._shell.progress.steps_left, chosen), None)
        for lesson, place in zip(chosen, places, strict=False):
            begin = partial(self._map.begin, lesson)
            cards.draw_card(self._shell, place, lesson, f"Chosen {lesson.id}", begin, lesson is up_next)
        column.top(8)


class LookUp(Screen):
    """The curtain that is drawn for a pause. It has a way out only when no word can come to lift it."""

    def __init__(self, shell: Shell, leave: Command) -> None:
        self._shell = shell
        self._leave = leave

    def draw(self, ui: Ui, area: Area) -> None:
        is_lost = self._shell.has_lost_class
        ui.canvas.box(area, ui.theme.accent_wash, radius=0)
        column = Space(area.inset(24, 0).middle(_WIDTH * ui.enlargement, 560 if is_lost else 380))
        ui.canvas.icon("projector", column.top(140, 16), ui.theme.accent, 128)
        ui.land("class/pause", column.rest._replace(height=0), "Look up")
        ui.announce("Look up. Your teacher has paused the class.")
        ui.canvas.text("Look up", column.top(120), Style(96, "bold"), ui.theme.text, "centre")
        write_centred(ui, column, LOST if is_lost else "Your work will be just as you left it.")
        if is_lost:
            button(ui, column.top(ROW).middle(320), "Leave the class", self._leave, id="class/leave")


class Farewell(Screen):
    """The page for a pupil who is out of their class. It says why, and whether all their work arrived."""

    def __init__(self, shell: Shell, title: str, words: str, course_map: CourseMap, join: Command) -> None:
        self._shell = shell
        self.title = title
        self.words = words
        self._map = course_map
        self._join = join
        self._scroller = Scroller("farewell")

    def draw(self, ui: Ui, area: Area) -> None:
        shell = self._shell
        ui.announce(f"{self.title}. {self.words}")
        with middle_column(ui, self._scroller, area, "people", self.title) as column:
            if self.words:
                write_centred(ui, column, self.words, CONTROL if ui.is_handheld else READING)
            if has_work(shell.store.journal):
                advice = "To carry on at home, Hand in gives you your work as a file."
                write_centred(ui, column, advice, colour=ui.theme.muted)
                button(
                    ui, column.top(TALL_ROW, 16), "Hand in", self._map.hand_in, kind="primary", id="hand-in"
                )
            lessons, join = column.top(ROW).columns(2, 16)
            button(ui, lessons, "All lessons", partial(shell.go, Place.LEARN), id="all-lessons")
            button(ui, join, JOIN, self._join, id="class/join")
