"""What Home says of a pupil. Lessons are slow to read, so it is gathered over many frames."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from lifeedu.core.work import Work
from lifeedu.labs.coding.saved import personal_bests
from lifeedu.school.course import syllabus
from lifeedu.school.course.files import bundled_files, course_files, unit_files, workshop_files
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.homework.assignment import assignments_in
from lifeedu.school.progress.made import earns_a_star
from lifeedu.school.progress.scribe import Progress
from lifeedu.school.progress.standing import Standing, results_among, standings_in
from lifeedu.screens.home.campaign import Campaign, campaign_of
from lifeedu.screens.learn.map.route import Route
from lifeedu.screens.learn.map.set_work import SetWork


class SetWorkState(NamedTuple):
    """How far a pupil has come in one assignment. `next` is the lesson to do, unless all is done."""

    work: SetWork
    words: str
    share: float
    next: Lesson | None


@dataclass
class PupilSummary:
    """What Home shows of a pupil. `gather` fills it in, the most wanted part first."""

    lesson: Lesson | None = None  # The one to continue,
    index: int = 0  # at this step.
    set_work: list[SetWorkState] = field(default_factory=list)
    is_whole: bool = False  # Until then, the fields below are not known.
    results: dict[Standing, int] = field(default_factory=dict)
    lessons_finished: int = 0
    stars: int = 0
    campaign: Campaign = field(default_factory=Campaign)
    challenges: list[tuple[Lesson, int]] = field(default_factory=list)  # Those with a score, and the step.
    top_speed: float = 0  # Of the pupil's own code, in cells a second.

    def gather(self, progress: Progress, route: Route) -> Work[None]:
        """Fill the summary in, and yield before each lesson that it needs."""
        assignments = assignments_in(progress.journal)
        parts = [part for each in assignments for part in (*each.parts, *each.together)]
        needed_by_set_work = [*(part for part in parts if isinstance(part, str)), *workshop_files()]
        if stopped := route.stopped_in():
            self.lesson, self.index = stopped, route.first_step(stopped)
        yield from _reading(needed_by_set_work if assignments else ())
        self.set_work = [_state_of(work, progress) for work in route.shelf.work]
        begun = progress.lesson_ids
        yield from _reading(begun)
        if self.lesson is None:
            yield from _reading(unit_files())
            self.lesson = route.stopped_in() or route.up_next()
            self.index = route.first_step(self.lesson)
        yield from self._count(progress, route, begun)
        self.is_whole = True

    def _count(self, progress: Progress, route: Route, begun: list[str]) -> Work[None]:
        ours = [syllabus.bundled_lesson(id) for id in begun if id in bundled_files()]
        lessons = [*ours, *(each for each in route.set_lessons if each.id not in bundled_files())]
        by_id = {lesson.id: lesson for lesson in lessons}.values()
        self.results = results_among(each for lesson in by_id for each in standings_in(progress, lesson))
        taken = (lesson for lesson in ours if lesson.id in course_files())
        self.lessons_finished = sum(not progress.steps_left(lesson) for lesson in taken)
        for review in (syllabus.bundled_lesson(id) for id in unit_files() if id in begun):
            for index, step in enumerate(review.steps):
                if step.challenge and (best := progress.of(review, step).best) is not None:
                    self.challenges.append((review, index))
                    self.stars += earns_a_star(step, best)
        yield from _reading(workshop_files())
        self.campaign = campaign_of(progress)
        self.stars += self.campaign.stars
        self.top_speed = max((best.rate for best in personal_bests(progress.journal).values()), default=0)


def _reading(ids: Iterable[str]) -> Work[None]:
    """Read each of these that is a bundled lesson. Once it is read, it is quick to get again."""
    for id in filter(bundled_files().__contains__, ids):
        yield None
        syllabus.bundled_lesson(id)


def _state_of(work: SetWork, progress: Progress) -> SetWorkState:
    to_do = [lesson for lesson, _ in work.tasks_left(progress)] if work.marked else work.together
    return SetWorkState(
        work, work.state_in_words(progress), work.share_done(progress), next(iter(to_do), None)
    )
