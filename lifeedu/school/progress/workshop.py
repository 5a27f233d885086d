"""A pupil's work on the workshop's levels, whether it was done there or in a lesson."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from lifeedu.core.errors import LifeError
from lifeedu.labs.workshop.blocks import can_make, can_replace
from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.progress.scribe import Progress
from lifeedu.school.progress.standing import Standing, standing_of
from lifeedu.school.tasks.base import ScoreKind
from lifeedu.school.tasks.levels import AnyLevel, DesignAnswer, Level, Wiring
from lifeedu.school.tasks.program_puzzle import ProgramPuzzle


class Stop(NamedTuple):
    """A stop is one of the workshop's levels, with the lesson and the step that set it."""

    lesson: Lesson
    step: Step
    level: AnyLevel | ProgramPuzzle

    @property
    def is_optional(self) -> bool:
        """Whether the campaign goes on without it."""
        return isinstance(self.level, Level) and (self.level.optional or self.level.is_sandbox)

    @property
    def score_kinds(self) -> tuple[ScoreKind, ...]:
        """What is counted in a right answer, each with its par. A sandbox has none, and a program two."""
        return self.level.score_kinds

    def scores(self, answer: Any) -> tuple[int, ...]:
        """Score a right answer, once for each of the `score_kinds`."""
        return self.level.scores(answer)

    def is_done(self, progress: Progress) -> bool:
        return any(record.done for record in progress.wherever_asked(self.step))

    def best(self, progress: Progress) -> int | None:
        """Give the pupil's best score of the first kind."""
        return next(iter(self.bests(progress)), None)

    def bests(self, progress: Progress) -> tuple[int | None, ...]:
        """Give the pupil's best for each of the `score_kinds`. They may be from different answers."""
        records = list(progress.wherever_asked(self.step))
        kinds = [each.best for each in records], [each.second_best for each in records]
        bests = (min((score for score in scores if score is not None), default=None) for scores in kinds)
        return tuple(bests)[: self.most_stars]

    @property
    def most_stars(self) -> int:
        """How many kinds of score it has. Unlike `score_kinds`, this runs no program to find a par."""
        return 2 if isinstance(self.level, ProgramPuzzle) else len(self.score_kinds)

    def stars(self, progress: Progress) -> int:
        """Count the pars that the pupil has reached."""
        bests = enumerate(self.bests(progress))
        return sum(best is not None and best <= self.score_kinds[kind].par for kind, best in bests)

    def was_only_shown(self, progress: Progress) -> bool:
        """Tell whether it is done, but was never passed before a solution was shown."""
        standings = {standing_of(record) for record in progress.wherever_asked(self.step)}
        return Standing.SHOWN in standings and not standings & {Standing.FIRST_TIME, Standing.WITH_HELP}

    def what_sets_a_best(self, progress: Progress) -> str:
        """Tell a pupil who has seen a solution which scores they must beat."""
        seen = ((kind, progress.score_to_beat(self.step, n)) for n, kind in enumerate(self.score_kinds))
        scores = " or ".join(kind.in_words(score) for kind, score in seen if score is not None)
        return f"You had seen a solution, so only a score that beats {scores} sets a personal best."

    def saved_answer(self, progress: Progress) -> Any:
        world = self.step.scene.world
        for record in (progress.of(self.lesson, self.step), *progress.wherever_asked(self.step)):
            if record.draft:
                with suppress(LifeError):  # The file has been edited by hand.
                    return self.level.read_answer(record.draft, world)
        return self._first_answer(progress)

    def _first_answer(self, progress: Progress) -> Any:
        """Give what the pupil starts from. A level that follows another starts from their passing drawing."""
        world = self.step.scene.world
        if (before := self.follows) and isinstance(self.level, Wiring):
            design = before.saved_design(progress)
            if self.level.puzzle.fits(design) and before.level.puzzle.judge(design) is None:
                return self.level.answer_from(design, world)
        return self.level.blank(world)

    @property
    def follows(self) -> "BenchStop | None":
        """The level whose drawing this one carries on with."""
        if not (isinstance(self.level, Wiring) and self.level.follows):
            return None
        return next((stop for stop in bench_stops() if stop.step.id == self.level.follows), None)


class ProgramStop(Stop):
    """A stop at which a program is written for the big computer."""

    level: ProgramPuzzle


class BenchStop(Stop):
    """A stop at which a design is built on the bench."""

    level: AnyLevel

    def saved_design(self, progress: Progress) -> Any:
        return self.saved_answer(progress).design

    def answer(self, design: Any) -> DesignAnswer:
        return self.level.answer_from(design, self.step.scene.world)

    def design_as_json(self, design: Any) -> Any:
        return self.answer(design).model_dump(mode="json")["design"]


def stops() -> list[Stop]:
    """List the workshop's levels, in order."""
    found: list[Stop] = []
    for lesson in syllabus.workshop():
        for step in lesson.steps:
            if isinstance(step.task, Level):
                found.append(BenchStop(lesson, step, step.task))
            elif isinstance(step.task, ProgramPuzzle):
                found.append(ProgramStop(lesson, step, step.task))
    return found


def bench_stops() -> list[BenchStop]:
    """List the levels that are built on the bench, in order."""
    return [stop for stop in stops() if isinstance(stop, BenchStop)]


class Lock(NamedTuple):
    """A lock is what keeps a pupil from a level."""

    missing: Stop  # The level that earns a block that it needs, or else the one that it follows.
    way: list[Stop]  # The levels to pass before it opens, in order.
    bars_testing: bool  # Its sheet starts with work that the pupil has not yet done.


def still_to_earn(stop: Stop, progress: Progress) -> dict[str, Stop]:
    """Find the blocks in a level's tray that are locked, each with the level that earns it."""
    return _locked_blocks(stop, lambda other: other.is_done(progress))


def level_to_do_first(stop: Stop, progress: Progress) -> Stop | None:
    """Find a level that can be done now, on the way to the blocks or the drawing that this level needs.

    Return None if the level has been passed, or if it can be built from the blocks that are open.
    """
    return _first_on_the_way(stop, lambda other: other.is_done(progress))


def lock_on(stop: Stop, progress: Progress) -> Lock | None:
    """Find what keeps the pupil from a level, or return None if it is open."""
    done = {other.step.id for other in stops() if other.is_done(progress)}

    def is_done(other: Stop) -> bool:
        return other.step.id in done

    if (missing := _missing(stop, is_done)) is None:
        return None
    lock = Lock(missing, [], _missing_from_the_start(stop, is_done) is not None)
    while first := _first_on_the_way(stop, is_done):
        lock.way.append(first)
        done.add(first.step.id)
    return lock


def _locked_blocks(stop: Stop, is_done: Callable[[Stop], bool]) -> dict[str, Stop]:
    if not isinstance(stop, BenchStop) or stop.level.is_sandbox:
        return {}
    needed = (other for other in stops() if other.step.id in stop.level.puzzle.tray and other != stop)
    return {other.step.id: other for other in needed if not is_done(other)}


def _first_on_the_way(stop: Stop, is_done: Callable[[Stop], bool]) -> Stop | None:
    missing = _missing(stop, is_done)
    return missing and (_first_on_the_way(missing, is_done) or missing)


def _missing_from_the_start(stop: Stop, is_done: Callable[[Stop], bool]) -> Stop | None:
    """Find a level, not yet passed, whose block or drawing is on this one's sheet at the start."""
    if not isinstance(stop.level, Wiring):
        return None
    given = {piece.kind for piece in stop.level.start.pieces}
    earning = (other for kind, other in _locked_blocks(stop, is_done).items() if kind in given)
    before = stop.follows
    return next(earning, before if before and not is_done(before) else None)


def _missing(stop: Stop, is_done: Callable[[Stop], bool]) -> Stop | None:
    if not isinstance(stop, BenchStop) or is_done(stop):
        return None
    if missing := _missing_from_the_start(stop, is_done):
        return missing
    level = stop.level
    locked = _locked_blocks(stop, is_done)
    unlocked = set(level.puzzle.tray) - locked.keys()
    is_one_table = len(level.inputs) == 2 and not (level.ticks or level.rows or level.wide)
    if not locked or (is_one_table and can_make(unlocked, level.outputs.values())):
        return None
    needed = {piece.kind for piece in level.model.pieces}
    return next((locked[kind] for kind in locked if kind in needed and not can_replace(unlocked, kind)), None)
