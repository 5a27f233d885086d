"""The workshop as one campaign: its chapters, how far a pupil has come, and what is next."""

from typing import NamedTuple

from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.progress import workshop
from lifeedu.school.progress.scribe import Progress
from lifeedu.school.progress.workshop import Stop

SUMMIT = "own-computer"  # The level that the others lead to.


class Milestone(NamedTuple):
    """A milestone is a stop, with how the pupil has done there."""

    stop: Stop
    is_done: bool
    is_locked: bool
    bests: tuple[int | None, ...]
    stars: int
    was_only_shown: bool


class CampaignChapter(NamedTuple):
    """A chapter is one of the workshop's lessons. Its `road` is the levels that are not optional."""

    lesson: Lesson
    road: list[Milestone]
    extras: list[Milestone]

    @property
    def done(self) -> int:
        return sum(each.is_done for each in self.road)

    @property
    def stars(self) -> int:
        return sum(each.stars for each in self.road + self.extras)

    @property
    def most_stars(self) -> int:
        return sum(each.stop.most_stars for each in self.road + self.extras)


def chapters(progress: Progress) -> list[CampaignChapter]:
    found = {lesson.id: CampaignChapter(lesson, [], []) for lesson in syllabus.workshop()}
    for stop in workshop.stops():
        is_done = stop.is_done(progress) and not stop.level.is_sandbox
        is_locked = workshop.level_to_do_first(stop, progress) is not None
        chapter = found[stop.lesson.id]
        bests, stars = stop.bests(progress), stop.stars(progress)
        milestone = Milestone(stop, is_done, is_locked, bests, stars, stop.was_only_shown(progress))
        (chapter.extras if stop.is_optional else chapter.road).append(milestone)
    return list(found.values())


def next_to_do(progress: Progress) -> Stop | None:
    """Find the first level that is neither passed nor optional."""
    return next((stop for stop in workshop.stops() if not (stop.is_optional or stop.is_done(progress))), None)


def next_after(stop: Stop, progress: Progress) -> Stop | None:
    """Find the next level that is not optional, or the one to do first if that is locked."""
    stops = workshop.stops()
    later = next((other for other in stops[stops.index(stop) + 1 :] if not other.is_optional), None)
    return later and (workshop.level_to_do_first(later, progress) or later)


def levels_to_the_summit(progress: Progress) -> int:
    """Count the levels that are still to do on the way to `SUMMIT`, with that one. Once it is done, 0."""
    left = 0
    for stop in workshop.stops():
        left += not (stop.is_optional or stop.is_done(progress))
        if stop.step.id == SUMMIT:
            return 0 if stop.is_done(progress) else left
    return left
