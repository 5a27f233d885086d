"""The part of Home that is a pupil's own: Continue, their set work, and their stars and records."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from time import perf_counter

from lifeedu.core.words import counted
from lifeedu.core.work import Work
from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import Lesson, Step, title_of
from lifeedu.school.progress.standing import standings_in
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.home.campaign import draw_campaign
from lifeedu.screens.home.summary import PupilSummary, SetWorkState
from lifeedu.screens.learn.map.cards import CARD_HEIGHT, CARD_WIDTH, draw_challenge_card
from lifeedu.screens.learn.map.course_map import CourseMap
from lifeedu.screens.learn.map.route import Route, name_of
from lifeedu.screens.learn.map.small_board import SmallBoard
from lifeedu.screens.learn.map.thumbnails import draw_thumbnail
from lifeedu.screens.panels.badges import SIGN, counts_in_words, draw_key, draw_signs
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.plot import in_words
from lifeedu.ui.scrolling import SCROLL_BAR, Scroller
from lifeedu.ui.theme import CONTROL, ROW, SMALL, SUBHEADING, TITLE
from lifeedu.ui.widgets import button_width, caption, card, progress_bar, write

_SLICE = 0.02  # Seconds of gathering in a frame, after which no more lessons are begun.
_SIDE_SHARE, _WIDEST_SIDE = 0.44, 760
_UPRIGHT_CONTINUE = 560  # Its height.
_SET_WORK_HEIGHT = 124
_MOST_SET_WORK = 3  # The rest is on the map.
_LARGEST_PICTURED = 400  # Cells a side. A step with more is shown by its lesson's picture.


class OwnPage:
    """Draws a `PupilSummary` of whoever is working, and gathers a new one whenever their work changes.

    The frame that first shows it reads no lesson, so Home opens at once. Each part appears as it is known.
    """

    def __init__(self, shell: Shell, route: Route, course_map: Callable[[], CourseMap]) -> None:
        self._shell = shell
        self._route = route
        self._course_map = course_map
        self.summary = PupilSummary()
        self._gathered_for: object = None
        self._gathering: Work[None] | None = None
        self._has_been_drawn = False
        self._scroller = Scroller("own")
        self._picture: tuple[Step, SmallBoard] | None = None

    def tick(self) -> bool:
        """Go on gathering. Return whether there may be more to show."""
        self._follow_the_work()
        if self._gathering is None or not self._has_been_drawn:
            return self._gathering is not None
        started = perf_counter()
        for _ in self._gathering:
            if perf_counter() - started > _SLICE:
                return True
        self._gathering = None
        return True

    def go_on(self) -> None:
        """Go to the step that Continue shows."""
        self._follow_the_work()
        self._course_map().begin(self.summary.lesson or self._route.stopped_in() or self._route.up_next())

    def draw(self, ui: Ui, area: Area) -> None:
        self._follow_the_work()
        self._has_been_drawn = True
        space = Space(area, gap=24)
        if not ui.is_upright:
            side = space.right(min(area.width * _SIDE_SHARE, _WIDEST_SIDE))
            self._draw_continue(ui, space.rest)
            space = Space(side)
        with self._scroller.column(
            ui, space.rest._replace(width=space.rest.width - SCROLL_BAR / 2)
        ) as column:
            if ui.is_upright:
                self._draw_continue(ui, column.top(_UPRIGHT_CONTINUE, 20))
            self._draw_set_work(ui, column)
            if self.summary.is_whole:
                draw_campaign(ui, column, self.summary.campaign, self._shell.enter_level)
                self._draw_records(ui, column)

    def close(self) -> None:
        if self._picture:
            self._picture[1].close()
        self._picture = None

    def _follow_the_work(self) -> None:
        store = self._shell.store
        now = store.journal, store.journal.revision, store.worker.desk.bookmark
        if self._gathered_for != now:
            self._gathered_for = now
            self._scroller.offset = 0
            self.summary = PupilSummary()
            self._gathering = self.summary.gather(store.progress, self._route)

    def _draw_continue(self, ui: Ui, area: Area) -> None:
        lesson, index = self.summary.lesson, self.summary.index
        progress = self._shell.progress
        is_begun = (
            lesson is None or index > 0 or (progress.has_work_in(lesson) and progress.steps_left(lesson))
        )
        verb = "Continue" if is_begun else "Start"
        label = f"{verb} {name_of(lesson)}" if lesson else verb
        inside = card(
            ui, area, "home/continue", self.go_on, padding=20 if ui.is_handheld else 28, label=label
        )
        foot = Space(inside.bottom(ROW if ui.is_handheld else ROW + 8, gap=16), gap=24)
        _draw_as_a_button(ui, foot.right(button_width(ui, verb, "play") + 32), verb)
        if lesson is None:
            return
        step = lesson.steps[index]
        draw_signs(ui, foot.rest.middle(height=SIGN), standings_in(progress, lesson))
        number = syllabus.numbers().get(lesson.id)
        title = f"Lesson {number}: {lesson.title}" if number else title_of(lesson)
        style = TITLE if ui.canvas.width_of(title, TITLE) <= inside.rest.width else SUBHEADING
        ui.canvas.text(title, inside.top(style.line, gap=0), style, ui.theme.text, may_cut=True)
        words = f"Step {index + 1} of {len(lesson.steps)}: {step.title}"
        ui.canvas.text(words, inside.top(CONTROL.line, gap=16), CONTROL, ui.theme.muted, may_cut=True)
        self._draw_picture(ui, inside.rest, lesson, step)

    def _draw_picture(self, ui: Ui, area: Area, lesson: Lesson, step: Step) -> None:
        """Draw the step's board in plain colours, since a cell's own colour may be the answer."""
        world, look = step.scene.world, self._shell.look
        if not world.alive or max(world.bounds[2:]) > _LARGEST_PICTURED or step.practice:
            side = min(area.width, area.height)
            draw_thumbnail(ui, area.middle(side, side), lesson.cover.picture, look)
            return
        if self._picture is None or self._picture[0] is not step:
            self.close()
            self._picture = step, SmallBoard(world.pattern)
        self._picture[1].draw(ui, area, replace(look, palette="plain"))

    def _draw_set_work(self, ui: Ui, column: Space) -> None:
        if not (states := self.summary.set_work):
            return
        write(ui, column, "Your set work", SUBHEADING)
        in_order = sorted(states, key=lambda state: not (state.next and state.work.marked))
        for number, state in enumerate(in_order[:_MOST_SET_WORK]):
            self._draw_assignment(ui, column.top(_SET_WORK_HEIGHT), number, state)
        if len(states) > _MOST_SET_WORK:
            caption(
                ui, column, f"There is more in Learn: {counted(len(states) - _MOST_SET_WORK, 'assignment')}."
            )
        column.top(8)

    def _draw_assignment(self, ui: Ui, area: Area, number: int, state: SetWorkState) -> None:
        title, is_ready = state.work.assignment.title, bool(state.work.marked) and not state.next
        inside = card(ui, area, f"home/set/{number}", partial(self._take_up, state), padding=16, label=title)
        row = Space(inside.top(CONTROL.line, gap=4))
        ui.canvas.icon("notes", row.left(32), ui.theme.accent)
        if state.work.marked:
            percent = f"{int(100 * state.share)}% done"
            ui.canvas.text(percent, row.right(ui.canvas.width_of(percent, SMALL)), SMALL, ui.theme.muted)
            progress_bar(ui, inside.bottom(12), state.share, ui.theme.good)
        ui.canvas.text(title, row.rest, CONTROL.bold, ui.theme.text, may_cut=True)
        ink = ui.theme.good if is_ready else ui.theme.muted
        ui.canvas.text(state.words, inside.top(SMALL.line), SMALL, ink, may_cut=True)

    def _take_up(self, state: SetWorkState) -> None:
        if state.next:
            self._course_map().begin(state.next)
        elif state.work.marked:
            self._course_map().hand_in()
        else:
            self._shell.go(Place.LEARN)

    def _draw_records(self, ui: Ui, column: Space) -> None:
        summary = self.summary
        write(ui, column, "Your stars and records", SUBHEADING)
        stars = counted(summary.stars, "star") if summary.stars else "No stars yet"
        _write_record(ui, column, "star", stars)
        if not summary.stars:
            caption(
                ui, column, "To get a star, reach the target of a challenge, or of a level in the workshop."
            )
        finished = f"{summary.lessons_finished} of {len(syllabus.numbers())} lessons finished"
        _write_record(ui, column, "book", finished)
        if summary.top_speed:
            speed = in_words(round(summary.top_speed))
            _write_record(ui, column, "bolt", f"Your fastest code: {speed} cells a second")
        draw_key(ui, column, counts_in_words(summary.results), CONTROL)
        column.top(4)
        across = 2 if column.rest.width > 2 * CARD_WIDTH else 1
        places = (place for _ in summary.challenges for place in column.top(CARD_HEIGHT).columns(across))
        for review, index in summary.challenges:
            begin = partial(self._begin, review, index)
            draw_challenge_card(self._shell, next(places), review, review.steps[index], begin)

    def _begin(self, lesson: Lesson, index: int) -> None:
        self._course_map().begin(lesson, index)


def _write_record(ui: Ui, column: Space, icon: str, words: str) -> None:
    row = Space(column.top(CONTROL.line, gap=6))
    ui.canvas.icon(icon, row.left(SIGN), ui.theme.good if icon == "star" else ui.theme.accent, SIGN + 2)
    ui.canvas.text(words, row.rest, CONTROL, ui.theme.text, may_cut=True)


def _draw_as_a_button(ui: Ui, area: Area, label: str) -> None:
    """Draw the look of a main button, on a card that takes the press itself."""
    ui.canvas.box(area, ui.theme.accent)
    row = Space(area.middle(button_width(ui, label, "play") - 32))
    ui.canvas.icon("play", row.left(28), ui.theme.on_accent)
    ui.canvas.text(label, row.rest, CONTROL.bold, ui.theme.on_accent)
