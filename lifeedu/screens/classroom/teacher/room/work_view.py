"""A pupil's work at one step, beside what went wrong with it. It is drawn, and never run."""

from contextlib import suppress
from dataclasses import replace

from lifeedu.core.box import Box
from lifeedu.core.errors import LifeError
from lifeedu.core.words import counted
from lifeedu.life.simulation.editing import Cell
from lifeedu.school.classroom.polls.reveals import Reveals
from lifeedu.school.classroom.teacher.assessment import Assessment, assess
from lifeedu.school.classroom.teacher.latest_work import LatestWork, latest_work
from lifeedu.school.classroom.teacher.overview import LessonStep, MemberRow
from lifeedu.school.classroom.teacher.room import Member, Room
from lifeedu.school.marking.answers import MarkedBoard, drawn, in_words
from lifeedu.school.marking.papers import Judged
from lifeedu.school.progress.made import Made
from lifeedu.school.tasks.base import Feedback
from lifeedu.school.tasks.picking import ColoursAnswer
from lifeedu.school.writing import prose
from lifeedu.screens.classroom.teacher.room.signs import WORDS, draw_stuck
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.map.showpieces import Showpiece, showpiece_of
from lifeedu.screens.panels.badges import SIGN, draw_sign
from lifeedu.screens.panels.text import write_prose
from lifeedu.screens.teach.marked import draw_marked_board
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import SCROLL_BAR, Scroller
from lifeedu.ui.theme import CONTROL, SMALL, SUBHEADING
from lifeedu.ui.widgets import write

_LATE = "This answer came only after the class was shown it."
_PICTURE_SHARE = 0.58
_LARGEST_CELL = 96
_LONGEST_MISTAKE = 120  # Characters.
_SECTION_GAP = 16
_ON_A_COLOUR = 0, 0, 0


class WorkView:
    """A view of a member's latest work at one step. It keeps up as they work."""

    def __init__(self, shell: Shell, room: Room, member: Member, where: LessonStep) -> None:
        self._shell = shell
        self._room = room
        self._member = member
        self.where = where
        self._scroller = Scroller("pupil/words")
        self._revision = -1
        self._assessment = Assessment()
        self._is_late = False
        self.latest = LatestWork(where.step, None, False, ())
        self.piece: Showpiece | None = None
        self.board: MarkedBoard | None = None  # It is drawn if there is no showpiece.
        self._make_picture()

    def draw(self, ui: Ui, area: Area, row: MemberRow) -> None:
        self._catch_up()
        space = Space(area, gap=SCROLL_BAR + 8)
        if self.piece:
            self.piece.draw(ui, space.left(area.width * _PICTURE_SHARE))
        elif self.board:
            self._draw_board(ui, Space(space.left(area.width * _PICTURE_SHARE)), self.board)
        with self._scroller.column(ui, space.rest._replace(width=space.rest.width - 8)) as column:
            self._draw_standing(ui, column, row.trouble if row.at == self.where else "")
            if self._is_late:
                write(ui, column, _LATE, CONTROL.bold, ui.theme.helped)
            self._draw_answer(ui, column)
            self._draw_tries(ui, column)
            _heading(ui, column, "The step says")
            write_prose(ui, column, self.latest.step.text, CONTROL, ui.theme.muted)

    def close(self) -> None:
        if self.piece:
            self.piece.close()
        self.piece = None

    def _catch_up(self) -> None:
        room, member, (lesson, _), step = self._room, self._member, self.where, self.where.step
        if self._revision != room.revision:
            self._revision = room.revision
            self._assessment = assess(room.verdicts, member.seat, step, member.records.of(lesson, step))
            reveals = Reveals(self._shell.store.journal, room.class_id)
            self._is_late = reveals.is_late(member.seat, member.records, lesson, step)
            before, self.latest = self.latest, latest_work(room.verdicts, member, lesson, step)
            if (before.step, before.answer) != (self.latest.step, self.latest.answer):
                self._make_picture()

    def _make_picture(self) -> None:
        self.close()
        self.board = None
        step, answer, _, _ = self.latest
        with suppress(LifeError):  # The words say what is wrong with it.
            if step.task and answer is not None:
                made = Made(step, answer, step.task.built(answer, step.scene.world), None)
                self.piece = showpiece_of(self._shell, made)
            if not self.piece:
                self.board = drawn(Judged(step, answer, Feedback())).board
        if self.board and isinstance(answer, ColoursAnswer) and self._is_whole_board(self.board):
            given = {cell: self._shell.look.colour(fate) for cell, fate in answer.colours}
            self.board = replace(self.board, colours=given)

    def _is_whole_board(self, board: MarkedBoard) -> bool:
        """Tell whether it is not cropped, so that a cell of the step's has the same place on it."""
        return self.latest.step.scene.world.box == Box(0, 0, *board.size)

    def _draw_board(self, ui: Ui, space: Space, board: MarkedBoard) -> None:
        if board.chosen or board.missed:
            words = "Dot: right.  Cross: wrong.  Plus: missed."
            ui.canvas.text(words, space.bottom(SMALL.line), SMALL, ui.theme.muted, "centre")
        width, height = board.size
        cell = min(space.rest.width / width, space.rest.height / height, _LARGEST_CELL)
        side = cell * max(width, height)
        x, y = space.rest.centre
        unmarked = replace(board, chosen=board.chosen - board.wrong, wrong=frozenset(), missed=frozenset())
        draw_marked_board(ui, Area(x - side / 2, y - side / 2, side, side), unmarked)

        def place(at: Cell) -> Area:
            return Area(x + (at[0] - width / 2) * cell, y + (at[1] - height / 2) * cell, cell, cell)

        # The ring is kept for the cell that the reply calls circled, so a missed cell has another sign.
        for icon, cells, ink in ("close", board.wrong, ui.theme.bad), ("plus", board.missed, ui.theme.helped):
            for at in cells:
                ui.canvas.icon(icon, place(at), _ON_A_COLOUR if at in board.colours else ink, cell * 0.85)
        circled = self.latest.tries[0].feedback.explained if self.latest.tries else None
        if circled and self._is_whole_board(board):
            ui.canvas.dot(place(circled).centre, cell * 0.48, ui.theme.text, stroke=3)

    def _draw_standing(self, ui: Ui, column: Space, trouble: str) -> None:
        standing, misses, hints, *_ = self._assessment
        line = Space(column.top(SUBHEADING.line, gap=0), gap=12)
        square = line.left(SIGN + 8).middle(SIGN, SIGN)
        if trouble:
            draw_stuck(ui, square)
        else:
            draw_sign(ui, square, standing)
        words = "Stuck" if trouble else "Working" if self._has_only_a_draft else WORDS[standing]
        ui.canvas.text(words, line.rest, SUBHEADING, ui.theme.bad if trouble else ui.theme.text)
        facts = [trouble, f"{misses} wrong {'try' if misses == 1 else 'tries'}" if misses else ""]
        facts.append(f"{counted(hints, 'hint')} read" if hints else "")
        if words := " · ".join(dict.fromkeys(filter(None, facts))):
            write(ui, column, words, SMALL, ui.theme.muted, gap=0)
        column.top(0, _SECTION_GAP)

    @property
    def _has_only_a_draft(self) -> bool:
        return self.latest.is_draft and not (self.latest.tries or self._assessment.is_over)

    def _draw_answer(self, ui: Ui, column: Space) -> None:
        step, answer, is_draft, tries = self.latest
        if step.task is None:
            write(ui, column, "This step asks nothing.", CONTROL, gap=_SECTION_GAP)
        elif answer is None and not tries:
            write(ui, column, "No answer has come yet.", CONTROL, gap=_SECTION_GAP)
        elif answer is not None:
            _heading(ui, column, "Their work, not yet checked" if is_draft else "Their latest answer")
            is_in_the_picture = self.piece is not None and not self.piece.is_picture
            words = f"Their {self.piece.noun} is on the left." if self.piece and is_in_the_picture else ""
            write(ui, column, words or in_words(step, answer), CONTROL, gap=_SECTION_GAP)
        if step.task and step.task.IS_SELF_REPORTED and tries:
            words = "Their own computer ran this code and reported on it. Yours never runs it."
            write(ui, column, words, SMALL, ui.theme.muted, _SECTION_GAP)

    def _draw_tries(self, ui: Ui, column: Space) -> None:
        tries = self.latest.tries
        if tries and not tries[0].feedback.right:
            _heading(
                ui, column, "What went wrong at their last try" if self.latest.is_draft else "What went wrong"
            )
            feedback = tries[0].feedback
            if not feedback.repeats_the_answer:
                write(ui, column, _mistake_in(tries[0]), CONTROL.bold, ui.theme.bad, gap=4)
            # Some of these words may be the pupil's own, so none of them becomes a link.
            write(ui, column, prose.plain(feedback.words), CONTROL, gap=_SECTION_GAP)
        if earlier := [_mistake_in(each) for each in tries[1:] if not each.feedback.right]:
            _heading(ui, column, "Before that")
            write(ui, column, "\n".join(earlier), CONTROL, gap=_SECTION_GAP)


def _heading(ui: Ui, column: Space, words: str) -> None:
    write(ui, column, words, SMALL.bold, ui.theme.accent, gap=4)


def _mistake_in(judged: Judged) -> str:
    words = judged.feedback.mistake[:_LONGEST_MISTAKE]
    return words[:1].upper() + words[1:]
