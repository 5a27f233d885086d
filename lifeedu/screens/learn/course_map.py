"""The course by units, and how far the pupil has come in each."""

from functools import partial
from pathlib import Path

from lifeedu.core.words import counted
from lifeedu.course import prose, syllabus
from lifeedu.course.lesson import Lesson
from lifeedu.experiments.chart import KeptCharts
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands, action_button
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.learn.dialogs import Confirm, Menu
from lifeedu.screens.learn.homework import HandingIn, choose_to_mark
from lifeedu.screens.learn.player import LessonPlayer
from lifeedu.screens.learn.scripts import ScriptChooser
from lifeedu.screens.learn.thumbnails import draw_thumbnail
from lifeedu.screens.learn.words import Words
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, SMALL, SUBHEADING
from lifeedu.ui.widgets import Kind, button, button_width, card, panel, progress_bar

_CARD_WIDTH, _CARD_HEIGHT = 270, 112
_MOST_ACROSS = 5
_UNIT_HEADING = 48
_DETAILS_HEIGHT = 150


class CourseMap(Screen):
    def __init__(self, shell: Shell, player: LessonPlayer, forget_code: Command) -> None:
        self._shell, self._player, self._forget_code = shell, player, forget_code
        player.on_finish = self._finished
        self._scroller = Scroller("Lessons")
        self._units = {
            unit: list(map(syllabus.bundled_lesson, unit.cover.lessons)) for unit in syllabus.units()
        }
        self._numbers = {id: number for number, id in enumerate(syllabus.course_ids(), 1)}
        self._tour = syllabus.bundled_lesson("tour")
        # In the order that a clicker goes through them. Before the first comes the last.
        self._path = [each for unit, lessons in self._units.items() for each in (*lessons, unit)] + [
            self._tour
        ]
        self._chosen: Lesson | None = None
        self._scrolled_to: Lesson | None = None
        self._opened: dict[str, Lesson] = {}  # The teacher's own, for marking.

    @property
    def _up_next(self) -> Lesson:
        progress = self._shell.progress
        unfinished = (lesson for lesson in self._path if progress.steps_done(lesson) < len(lesson.steps))
        return self._chosen or next(unfinished, self._path[0])

    def commands(self) -> Commands:
        return {
            actions.NEXT: self._present,
            actions.PREVIOUS: self._choose_earlier,
            actions.OPEN_LESSON: self._choose_lesson,
            actions.WORDS: lambda: self._shell.show_dialog(Words(self._shell)),
        }

    def draw(self, ui: Ui, area: Area) -> None:
        space, up_next = Space(area, gap=12), self._up_next
        self._heading(ui, Space(space.top(ROW)), up_next)
        details = space.bottom(_DETAILS_HEIGHT)
        window = space.rest.inset(8, 4).moved(-6, 0)
        across = max(2, min(_MOST_ACROSS, int(window.width // _CARD_WIDTH)))
        with self._scroller.column(ui, window) as column:
            for unit, lessons in self._units.items():
                self._unit_heading(ui, Space(column.top(_UNIT_HEADING)), unit, unit is up_next)
                rows = [column.top(_CARD_HEIGHT) for _ in range(0, len(lessons), across)]
                places = (place for row in rows for place in row.columns(across))
                for lesson, place in zip(lessons, places, strict=False):
                    self._card(ui, place, lesson, lesson is up_next)
                column.top(8)
        self._scroll_to(ui, up_next, window)
        pointed = (lesson for lesson in self._path if f"Lesson {lesson.id}" in (ui.hovered, ui.focus))
        self._details(ui, details, next(pointed, up_next))

    def open_file(self, path: Path) -> None:
        self._player.start_file(path)
        self._shell.go(Place.LESSON)
        lesson = self._player.lesson
        if own := next((each for each in self._path if each.path == lesson.path), None):
            self._chosen = own
        else:
            self._opened[lesson.id] = lesson

    def _finished(self, lesson: Lesson) -> None:
        ids = [each.id for each in self._path]
        if lesson.id in ids:
            self._chosen = self._path[(ids.index(lesson.id) + 1) % len(ids)]
        progress = self._shell.progress
        if left := [step for step in lesson.steps if not (progress.of(lesson, step).done or step.challenge)]:
            self._shell.say(f"“{lesson.title}” still has {counted(len(left), 'step')} to do.")
        else:
            self._shell.say(f"You finished “{lesson.title}”!")

    def _present(self) -> None:
        self._begin(self._up_next, afresh=True)

    def _is_under_way(self, lesson: Lesson) -> bool:
        return self._player.is_under_way and self._player.lesson.path == lesson.path

    def _first_step(self, lesson: Lesson) -> int:
        """On a projector, what the last class did counts for nothing."""
        return 0 if self._shell.projector.on else self._shell.progress.next_step(lesson)

    def _choose_earlier(self) -> None:
        self._chosen = self._path[self._path.index(self._up_next) - 1]

    def _scroll_to(self, ui: Ui, lesson: Lesson, window: Area) -> None:
        if lesson is not self._scrolled_to and (control := ui.find(f"Lesson {lesson.id}")):
            wanted = control.area.inset(0, -_UNIT_HEADING - 8)
            self._scroller.offset += wanted.y - wanted.nudged_into(window).y
            ui.stale = True
        self._scrolled_to = lesson

    def _name(self, lesson: Lesson) -> str:
        if lesson is self._tour:
            return "the 45-minute tour"
        return "the review" if lesson in self._units else f"lesson {self._numbers[lesson.id]}"

    def _heading(self, ui: Ui, row: Space, up_next: Lesson) -> None:
        shell = self._shell
        verb = "Continue" if self._is_under_way(up_next) or self._first_step(up_next) else "Start"
        label = f"{verb} {self._name(up_next)}"
        button(ui, row.left, label, partial(self._begin, up_next), icon="play", kind="primary", id="Start")
        has_work = bool(
            shell.progress.records.lesson_ids
            or shell.store.code.value.own_work()
            or shell.store.charts.value.charts
        )
        labels = "Hand in", "Teachers", "Reset"
        reset, teachers, hand_in = (row.right(button_width(ui, label)) for label in reversed(labels))
        action_button(ui, row.right, actions.WORDS, self.commands(), labelled=True)
        button(ui, hand_in, "Hand in", self._hand_in if has_work else None, id="hand-in")
        button(ui, teachers, "Teachers", self._show_teachers_menu, id="teachers")
        button(ui, reset, "Reset", self._ask_to_reset if has_work else None, id="reset-progress")

    def _hand_in(self) -> None:
        self._shell.show_dialog(HandingIn(self._shell))

    def _show_teachers_menu(self) -> None:
        self._shell.show_dialog(Menu(self._shell, "For teachers", self._teachers_menu()))

    def _ask_to_reset(self) -> None:
        words = "This forgets all the answers, finished steps and charts on this computer, and the Code tab."
        self._shell.show_dialog(
            Confirm(self._shell, "Start the course again?", words, "Forget my progress", self._reset)
        )

    def _teachers_menu(self) -> dict[str, tuple[str, Command]]:
        return {
            "The 45-minute tour": (
                "From the rules to logic gates, for a whole class.",
                partial(self._begin, self._tour),
            ),
            "Print a script": ("A lesson’s steps, answers and notes, on paper.", self._choose_script),
            "Mark hand-ins": (
                "A gradebook, and the class’s commonest mistakes.",
                partial(choose_to_mark, self._shell, list(self._opened.values())),
            ),
            "Open a lesson": ("One of your own. Open it before you mark its hand-ins.", self._choose_lesson),
        }

    def _choose_script(self) -> None:
        lessons = [(lesson.title, lesson) for lesson in (*self._opened.values(), self._tour)]
        for unit, members in self._units.items():
            lessons += [(f"{self._numbers[lesson.id]}. {lesson.title}", lesson) for lesson in members]
            lessons.append((f"Review: {unit.title}", unit))
        self._shell.show_dialog(ScriptChooser(self._shell, lessons))

    def _choose_lesson(self) -> None:
        self._shell.ask_for_file("Open a lesson", self.open_file)

    def _unit_heading(self, ui: Ui, row: Space, unit: Lesson, is_up_next: bool) -> None:
        progress = self._shell.progress
        for index, step in enumerate(unit.steps):
            if step.challenge:
                best = progress.of(unit, step).best
                label = "Challenge" if best is None else f"Your best: {counted(best, step.challenge.counts)}"
                begin = partial(self._begin, unit, index)
                button(ui, row.right, label, begin, icon="bolt", tip=step.title, id=f"Challenge {unit.id}")
        is_reviewed = all(progress.of(unit, step).done for step in unit.steps if not step.challenge)
        icon = "tick" if is_reviewed else "dice"
        kind: Kind = "chosen" if is_up_next else "plain"
        button(
            ui,
            row.right,
            "Review",
            partial(self._begin, unit, 0),
            icon=icon,
            kind=kind,
            id=f"Lesson {unit.id}",
        )
        ui.canvas.text(unit.title, row.rest, SUBHEADING, ui.theme.text, may_cut=True)

    def _card(self, ui: Ui, area: Area, lesson: Lesson, is_up_next: bool) -> None:
        canvas, done = ui.canvas, self._shell.progress.steps_done(lesson)
        begin = partial(self._begin, lesson)
        inside = card(ui, area, f"Lesson {lesson.id}", begin, is_up_next, 12, label=lesson.title)
        picture = inside.left(min(inside.rest.height, area.width * 0.22), gap=12)
        picture = picture.middle(height=picture.width)
        draw_thumbnail(ui, picture, lesson.cover.picture, self._shell.look)
        line = Space(inside.bottom(22, gap=2))
        canvas.text(f"{self._numbers[lesson.id]}", line.left(28), SMALL, ui.theme.muted)
        if done == len(lesson.steps):
            canvas.icon("tick", line.right(24), ui.theme.good, 24)
        progress_bar(ui, line.rest.middle(height=8), done / len(lesson.steps), ui.theme.good)
        fits = canvas.height_of(lesson.title, CONTROL.bold, inside.rest.width) <= inside.rest.height
        canvas.paragraph(lesson.title, inside.rest, CONTROL.bold if fits else SMALL.bold, ui.theme.text)

    def _details(self, ui: Ui, area: Area, lesson: Lesson) -> None:
        """What a lesson is for. A second click on a lesson's Finish button lands here, and not on a card."""
        canvas, inside = ui.canvas, panel(ui, area, padding=14)
        about = Space(inside.left(inside.rest.width * 0.36, gap=24), gap=2)
        canvas.text(lesson.title, about.top(34), CONTROL.bold, ui.theme.accent, may_cut=True)
        summary = f"{prose.plain(lesson.summary)} About {lesson.cover.minutes} minutes."
        canvas.paragraph(summary, about.rest, SMALL, ui.theme.muted, may_cut=True)
        if lesson.cover.objectives:
            canvas.text("You will learn to", inside.top(30, gap=0), SMALL.bold, ui.theme.muted)
        for objective in lesson.cover.objectives[:3]:
            style = CONTROL if canvas.width_of(f"• {objective}", CONTROL) < inside.rest.width else SMALL
            canvas.text(f"• {objective}", inside.top(31, gap=0), style, ui.theme.text)

    def _begin(self, lesson: Lesson, index: int | None = None, afresh: bool = False) -> None:
        shell, self._chosen = self._shell, lesson
        self._scrolled_to = lesson
        if index is not None:
            self._player.start(lesson, index)
        elif not self._is_under_way(lesson):
            self._player.start(lesson, self._first_step(lesson), afresh)
        shell.go(Place.LESSON)

    def _reset(self) -> None:
        self._chosen = None
        self._shell.progress.reset()
        self._forget_code()
        self._shell.store.charts.change(lambda kept: KeptCharts())
        self._player.start(self._path[0])
