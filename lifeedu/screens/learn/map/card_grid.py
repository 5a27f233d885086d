"""The map's cards: those of any set work, and then those of each unit."""

from collections.abc import Callable, Iterator
from functools import partial

from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.homework.assignment import Assignment, remove_assignment
from lifeedu.screens.frame.questions import Confirm
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.map import cards
from lifeedu.screens.learn.map.route import Route, name_of
from lifeedu.screens.learn.map.set_work import SetWork
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, SMALL, SUBHEADING
from lifeedu.ui.widgets import button, caption, write

_WHOLE_UNIT = 7  # Cards: its lessons, its review and its challenge.
_HALF_A_UNIT = 4
_HEADING = 48
_BEFORE_THE_WORKSHOP = "Machines"  # The unit.
_TO_THE_WORKSHOP = "Workshop: build a computer"


class CardGrid:
    """The part of the map that scrolls, and the panel below it. A lesson that is set has its card only there.

    `begin` starts a lesson, at a step if one is given.
    """

    def __init__(self, shell: Shell, route: Route, begin: Callable[[Lesson, int | None], object]) -> None:
        self._shell = shell
        self._route = route
        self._begin = begin
        self._scroller = Scroller("Lessons")
        self.scrolled_to: Lesson | None = None
        self._drawn: dict[str, Lesson] = {}  # By the id of each one's card.
        self._across = 1
        self._shows_the_top = True  # So that set work is first seen with its title and its message.

    def scroll_to_the_top(self) -> None:
        self._scroller.offset = 0
        self._shows_the_top = True

    def draw(self, ui: Ui, space: Space, up_next: Lesson) -> None:
        shell = self._shell
        details = space.bottom(cards.DETAILS_HEIGHT)
        if shell.progress.lesson_ids and not shell.projector.on:
            cards.draw_signs_key(shell, Space(space.bottom(SMALL.line).inset(8, 0)))
        window = space.rest.inset(8, 4).moved(-6, 0)
        most = int(window.width // cards.CARD_WIDTH)
        self._across = _WHOLE_UNIT if most >= _WHOLE_UNIT else max(2, min(most, _HALF_A_UNIT))
        self._drawn = {}
        with self._scroller.column(ui, window) as column:
            for number, work in enumerate(self._route.shelf.work):
                self._draw_set_work(ui, column, number, work, up_next)
            for number, (review, lessons) in enumerate(syllabus.by_unit().items(), 1):
                ui.canvas.text(
                    f"Unit {number}: {review.title}", column.top(_HEADING), SUBHEADING, ui.theme.text
                )
                self._draw_unit(ui, column, review, lessons, up_next)
                if review.title == _BEFORE_THE_WORKSHOP:
                    row, enter = Space(column.top(ui.target(ROW))), partial(shell.enter_level, None)
                    button(
                        ui, row.left, _TO_THE_WORKSHOP, enter, icon="right", kind="quiet", id="to-workshop"
                    )
        self._scroll_to(ui, up_next, window)
        pointed = (lesson for id, lesson in self._drawn.items() if id in (ui.hovered, ui.focus))
        cards.draw_details(shell, details, next(pointed, up_next))

    def _draw_unit(
        self, ui: Ui, column: Space, review: Lesson, lessons: list[Lesson], up_next: Lesson
    ) -> None:
        are_set = [lesson for lesson in (*lessons, review) if self._route.work_with(lesson)]
        if are_set:
            caption(ui, column, f"In your set work, above: {', '.join(map(name_of, are_set))}.")
        places = self._places(column)
        self._draw_cards(
            places, [each for each in (*lessons, review) if each not in are_set], "Lesson", up_next
        )
        for index, step in enumerate(review.steps):
            if step.challenge:
                begin = partial(self._begin, review, index)
                cards.draw_challenge_card(self._shell, next(places), review, step, begin)
        column.top(8)

    def _draw_set_work(self, ui: Ui, column: Space, number: int, work: SetWork, up_next: Lesson) -> None:
        progress = self._shell.progress
        row = Space(column.top(ui.target(_HEADING)))
        remove, tip = partial(self._ask_to_remove, work.assignment), "Remove it from the map"
        button(ui, row.right, "", remove, icon="close", kind="quiet", tip=tip, id=f"unset/{number}")
        if work.marked:
            state = work.state_in_words(progress)
            width = ui.canvas.width_of(state, CONTROL)
            place = column.top(CONTROL.line) if ui.is_upright else row.right(width)
            ui.canvas.text(
                state, place, CONTROL, ui.theme.muted if work.tasks_left(progress) else ui.theme.good
            )
        ui.canvas.icon("notes", row.left(32), ui.theme.accent)
        ui.canvas.text(work.assignment.title, row.rest, SUBHEADING, ui.theme.accent, may_cut=True)
        if words := work.trouble or work.assignment.message.strip():
            write(ui, column, words)
        for heading, lessons in (
            ("Together, in class: no marks", work.together),
            ("By yourself", work.marked),
        ):
            if lessons and work.together:
                caption(ui, column, heading)
            if lessons:
                self._draw_cards(self._places(column), lessons, f"Set {number}", up_next)
                column.top(8)

    def _places(self, column: Space) -> Iterator[Area]:
        """Yield a place for each card that is wanted, taking a row from the column whenever one is full."""
        while True:
            yield from column.top(cards.CARD_HEIGHT).columns(self._across)

    def _draw_cards(self, places: Iterator[Area], lessons: list[Lesson], group: str, up_next: Lesson) -> None:
        for lesson in lessons:
            id = f"{group} {lesson.id}"
            is_lit = lesson is up_next and lesson not in self._drawn.values()
            self._drawn[id] = lesson
            cards.draw_card(self._shell, next(places), lesson, id, partial(self._begin, lesson, None), is_lit)

    def _scroll_to(self, ui: Ui, lesson: Lesson, window: Area) -> None:
        id = next((id for id, each in self._drawn.items() if each is lesson), None)
        stays = lesson is self.scrolled_to or (self._shows_the_top and self._route.work_with(lesson))
        self._shows_the_top = False
        if not stays and (control := ui.find(id)):
            wanted = control.area.inset(0, -_HEADING - 8)
            top = wanted.y - window.y + self._scroller.offset
            is_near_the_top = top + wanted.height < window.height
            self._scroller.reveal(0 if is_near_the_top else top, top + wanted.height, window.height)
            ui.stale = True
        self.scrolled_to = lesson

    def _ask_to_remove(self, work: Assignment) -> None:
        words = "Your answers are kept. To see it here again, open its file."
        remove = partial(remove_assignment, self._shell.store.journal, work)
        self._shell.show_dialog(Confirm(self._shell, "Remove it from the map?", words, "Remove", remove))
