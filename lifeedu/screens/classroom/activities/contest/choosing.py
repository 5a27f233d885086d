"""Choosing a contest: one of the lessons' challenges, or a chapter of the workshop and then a level in it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from lifeedu.core.words import counted
from lifeedu.school.classroom.activities import contest
from lifeedu.school.classroom.activities.contest import CONTEST, ContestChapter, Terms, clock_face
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.screens.classroom.activities.offers import Offers
from lifeedu.screens.frame.actions import Commands
from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui
from lifeedu.ui.widgets import segments

if TYPE_CHECKING:
    from lifeedu.school.classroom.teacher.room import PastActivity, Room

_MINUTES = 3, 5, 10, 20
_BACK = "Back", "To the other contests"


def short_title(step: Step) -> str:
    title = step.title.removeprefix("Challenge: ")
    return title[:1].upper() + title[1:]


class ContestChoice:
    """The page of cards that starts a contest. A chapter's card opens a page of its levels."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._minutes = 5
        self._chapters = contest.chapters()
        bring_back = partial(contest.bring_back, room)
        self._first_page = Offers(room, CONTEST, "Choose a challenge", self._take_up, bring_back)
        self._offers = self._first_page
        self._chapter: ContestChapter | None = None

    def commands(self) -> Commands:
        return self._offers.commands()

    def draw(self, ui: Ui, area: Area) -> None:
        if chapter := self._chapter:
            offers = [_BACK, *((step.title, f"Fewest {chapter.counts}s") for step in chapter.steps)]
            opens = range(1)
        else:
            offers = [(short_title(step), lesson.title) for lesson, step in self._challenges]
            opens = range(len(offers), len(offers) + len(self._chapters))
            offers += [
                (f"{each.lesson.title}…", f"{counted(len(each.steps), 'level')}, by {each.counts}s")
                for each in self._chapters
            ]
        footer = self._offers.draw(ui, area, offers, self._describe, opens)
        labels = {minutes: f"{minutes} min" for minutes in _MINUTES}
        segments(ui, footer.right, labels, self._minutes, partial(setattr, self, "_minutes"), id="minutes")

    @property
    def _challenges(self) -> list[tuple[Lesson, Step]]:
        return contest.challenges(self._room.lessons)

    def _take_up(self, number: int) -> None:
        challenges = self._challenges
        if number < len(challenges):
            contest.start(self._room, *challenges[number], self._minutes * 60)
            return
        self._chapter = chapter = self._chapters[number - len(challenges)]
        title = f"{chapter.lesson.title}: choose a level"
        self._offers = Offers(self._room, "contest-level", title, partial(self._start, chapter), lambda: None)

    def _start(self, chapter: ContestChapter, number: int) -> None:
        self._offers, self._chapter = self._first_page, None
        if number:
            contest.start(self._room, chapter.lesson, chapter.steps[number - 1], self._minutes * 60)

    def _describe(self, past: PastActivity) -> tuple[str, str]:
        terms = Terms.model_validate(past.activity.details)
        found, left = contest.challenge_in(terms, self._room.lessons), terms.ends_at - past.clock
        title = f"Carry on: {clock_face(left)} left" if left > 0 else "Last results"
        return title, short_title(found[1]) if found else ""
