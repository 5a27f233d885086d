"""The examiner judges every answer in a journal again, as the lesson player did. It runs no pupil's code."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from time import thread_time
from typing import Any

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.core.words import counted
from lifeedu.core.work import Work
from lifeedu.life.engines.table import AUTO
from lifeedu.school import practice
from lifeedu.school.course import syllabus
from lifeedu.school.course.files import workshop_files
from lifeedu.school.course.lesson import Lesson, Step, questions
from lifeedu.school.course.releases import LATEST, RELEASES, Release
from lifeedu.school.homework.attachments import attachments_in
from lifeedu.school.marking.carrying import Taken, carry_over
from lifeedu.school.marking.listings import listings
from lifeedu.school.marking.papers import Findings, Judged, Outcome
from lifeedu.school.marking.spool import Spool
from lifeedu.school.progress.records import FreshBoard, Records, StepRecord, Try
from lifeedu.school.tasks.base import Feedback
from lifeedu.school.tasks.program_puzzle import ProgramPuzzle
from lifeedu.school.tasks.programming import ProgramAnswer
from lifeedu.storage.drafts import value_of
from lifeedu.storage.journal import Journal

_FIRST_TRIES = 5  # After this many tries, only the first that passed and the last are judged.
_MOST_NAMES = 5  # In one note.
_LONGEST_NAME = 60


class Examiner:
    """An examiner judges the answers in pupils' journals against some lessons.

    A mark comes from judging the stored answer again, and not from the verdict in the journal. A class gives
    few different answers, so each is judged once. A journal that takes too long gets a note, and is left.
    """

    def __init__(self, lessons: Sequence[Lesson], were_set: bool, spool: Spool) -> None:
        self._lessons = {lesson.id: lesson for lesson in lessons}
        self._were_set = were_set
        self._spool = spool
        self._verdicts: dict[tuple[Step, bytes], Judged] = {}
        self._dealt: dict[FreshBoard, Step | None] = {}
        self._rebuilt: dict[tuple[Lesson, Release], Lesson] = {}

    def examine(self, journal: Journal, format: int) -> Work[Findings]:
        """Judge a journal's answers, and gather its writing, code and attachments."""
        records = Records(journal)
        release = RELEASES.get(format)
        found = Findings(lessons=self._lessons_of(release))
        lessons = list(filter(records.has_work_in, found.lessons))
        taken = [(lesson, step, records.of(lesson, step)) for lesson in lessons for step in lesson.steps]
        carried: Taken = []
        for lesson in [] if release else lessons:
            carried += carry_over(records, self._as_released(lesson, LATEST), lesson, found)
        found.notes += (*self._what_is_not_marked(records, lessons, found), *_what_a_reset_hid(taken))
        found.code = listings(records, [*lessons, *(replace(own, steps=(step,)) for own, step, _ in carried)])
        found.writing = {
            (lesson, step.id): versions
            for lesson, step, record in taken
            if step.task and step.task.IS_WRITING and (versions := _written(record))
        }
        found.attachments = list(map(self._spool.add, attachments_in(journal).values()))
        counted_anyway = {(lesson, step.id) for lesson, step, _ in carried}
        for lesson in found.lessons if release else lessons:
            for step in questions(lesson):
                is_new = release and not (release.had(step) or records.of(lesson, step).is_answered)
                has_changed = records.was_asked_otherwise(lesson, step)
                if is_new or (has_changed and (lesson, step.id) not in counted_anyway):
                    found.excused.add((lesson, step.id))
        asked = [
            (lesson, step, record) for lesson, step, record in taken if (lesson, step.id) not in found.excused
        ]
        yield from self._judge_in_time([*carried, *asked], taken, found)
        return found

    def _lessons_of(self, release: Release | None) -> list[Lesson]:
        """Give the lessons as a release had them, so that its hand-ins keep their marks and their totals."""
        if release is None:
            return list(self._lessons.values())
        in_their_old_order = (
            id for id in dict.fromkeys([*release.lessons, *self._lessons]) if id in self._lessons
        )
        return [self._as_released(self._lessons[id], release) for id in in_their_old_order]

    def _as_released(self, lesson: Lesson, release: Release) -> Lesson:
        if (lesson, release) not in self._rebuilt:
            self._rebuilt[lesson, release] = syllabus.as_released(lesson, release)
        return self._rebuilt[lesson, release]

    def _what_is_not_marked(self, records: Records, lessons: list[Lesson], found: Findings) -> Iterator[str]:
        if not self._were_set:
            recognised = {id for lesson in lessons for id in records.ids_of(lesson)}
            if unknown := [id for id in records.lesson_ids if id not in recognised]:
                yield f"not marked, for want of the lesson file: {_listed(unknown)}"
        elif not lessons:
            yield "it has no answers to the work that was set"
        whole = (lesson for lesson in lessons if not (self._were_set and lesson.id in workshop_files()))
        if outdated := [
            id for own in whole for id in records.outdated(own) if (own, id) not in found.retired
        ]:
            steps = counted(len(outdated), "step")
            which = _listed(outdated)
            yield f"answers to {steps} are kept but not marked, as the lesson has changed: {which}"
        if retired := [step.title for step in found.retired.values()]:
            yield f"the total counts what has since left the lesson: {_listed(retired)}"

    def _judge_in_time(self, asked: Taken, taken: Taken, found: Findings) -> Work[None]:
        """Judge the steps that earn marks first, in case the time runs out."""
        jobs = [(self._judge_check, each) for each in asked if each[1].earns_a_mark and each[2].is_answered]
        jobs += [(self._judge_the_rest, each) for each in taken if each[2].own_tries or each[2].fresh_tries]
        spent = 0.0
        for judge, (lesson, step, record) in jobs:
            if spent > limits.MARKING_SECONDS:
                found.notes.append(
                    f"not fully marked: its boards take too long to run, from “{step.title}” on"
                )
                return
            started = thread_time()
            judge(lesson, step, record, found)
            spent += thread_time() - started
            yield None

    def _judge_check(self, lesson: Lesson, step: Step, record: StepRecord, found: Findings) -> None:
        tries = tuple(self._judge(step, each) for each in worth_judging(record.own_tries))
        outcomes = found.reported if step.task and step.task.IS_SELF_REPORTED else found.outcomes
        earlier = outcomes.get((lesson, step.id), Outcome(()))  # At the question that this one replaced.
        outcomes[lesson, step.id] = Outcome(
            earlier.tries + tries,
            bool(record.shown_id),
            record.hints,
            record.was_missed_before_reset or earlier.was_missed_before,
        )

    def _judge_the_rest(self, lesson: Lesson, step: Step, record: StepRecord, found: Findings) -> None:
        """Judge what earns no mark: a prediction, the best at a challenge, and tries on fresh boards."""
        place = lesson, step.id
        if step.task and step.task.is_prediction and record.own_tries:
            found.predictions[place] = self._judge(step, record.own_tries[0])
        if record.earlier_votes:
            found.earlier_votes[place] = [
                self._judge(step, each) for each in record.earlier_votes[:_FIRST_TRIES]
            ]
        if step.challenge and record.best is not None:
            best = next(each for each in record.own_tries if each.score == record.best)
            if (score := self._judge(step, best).feedback.score) is not None:
                found.scores[place] = score
        if isinstance(step.task, ProgramPuzzle):
            for counts, score in self._bests_at(step, step.task, record):
                found.puzzle_scores[place, counts] = score
        if record.fresh_tries:
            given = [each for each in record.fresh_tries if each.answer is not None]
            tries = tuple(self._judge_fresh(step, each) for each in worth_judging(given))
            found.practice[place] = Outcome(tries, saw_the_answer=len(given) < len(record.fresh_tries))

    def _judge_fresh(self, step: Step, tried: Try) -> Judged:
        """Deal the board again. If this version deals another, the pupil's own computer is believed."""
        board = tried.board
        if board and board not in self._dealt:
            self._dealt[board] = None
            if board.topic in practice.TOPICS:
                dealt = practice.fresh_step(board.topic, board.seed)
                self._dealt[board] = dealt if dealt.digest == board.question else None
        if board and (own_step := self._dealt[board]):
            return self._judge(own_step, tried)
        return Judged(step, None, Feedback("" if tried.has_passed else "was wrong"))

    def _bests_at(self, step: Step, puzzle: ProgramPuzzle, record: StepRecord) -> Iterator[tuple[str, int]]:
        """Score again the program behind each best in the journal. Give what is counted, and how many."""
        for kind, best in enumerate((record.best, record.second_best)):
            if best is not None:
                tried = next(t for t in record.own_tries if (t.score, t.second_score)[kind] == best)
                judged = self._judge(step, tried)
                if judged.feedback.right and isinstance(judged.answer, ProgramAnswer):
                    yield puzzle.score_kinds[kind].counts, puzzle.scores(judged.answer)[kind]

    def _judge(self, step: Step, tried: Try) -> Judged:
        key = step, tried.text
        if key not in self._verdicts:
            self._verdicts[key] = verdict_on(step, tried.answer)
        judged = self._verdicts[key]
        return judged._replace(is_after_shown=True) if tried.is_after_shown else judged


def verdict_on(step: Step, stored: dict[str, Any] | None) -> Judged:
    """Judge an answer as a journal has it. One that is no answer to this step is wrong."""
    world = replace(step.scene.world, engine=AUTO)
    with suppress(LifeError):
        if step.task and stored is not None:
            answer = step.task.read_answer(stored, world)
            judge = step.task.verdict if step.challenge else step.task.judge
            return Judged(step, answer, judge(answer, world))
    return Judged(step, None, Feedback("gave an answer that does not fit"))


def worth_judging(tries: Sequence[Try]) -> list[Try]:
    """Choose among a pupil's tries, so that hundreds of them cannot use up the time for marking."""
    passed = [each for each in tries if each.has_passed and not each.is_after_shown]
    chosen = {each.id for each in (*tries[:_FIRST_TRIES], *passed[:1], *tries[-1:])}
    return [each for each in tries if each.id in chosen]


def _what_a_reset_hid(taken: Taken) -> Iterator[str]:
    answered = [record for _, step, record in taken if step.earns_a_mark and record.is_answered]
    if shown := [record for record in answered if record.was_shown_before_reset]:
        yield f"before a Reset, the answer was shown in {counted(len(shown), 'step')}"
    if missed := [record for record in answered if record.was_missed_before_reset]:
        yield f"before a Reset, there were wrong tries or hints in {counted(len(missed), 'step')}"


def _written(record: StepRecord) -> list[tuple[str, str]]:
    """List the versions of a written answer, each with its label.

    The latest comes first, even if it is only a draft. Other drafts follow, and then the first one saved.
    """
    drafts = [value for value in map(value_of, record.drafts) if isinstance(value, dict)]
    saved, typed = (
        [text[: limits.WRITING_LENGTH] for each in answers if (text := str(each.get("text", "")).strip())]
        for answers in (record.tries, drafts)
    )
    labels = dict.fromkeys((typed or saved)[-1:], "")
    for label, texts in (("Another version:", typed), ("At first:", saved[:1])):
        for text in texts:
            labels.setdefault(text, label)
    return [(label, text) for text, label in labels.items()]


def _listed(names: list[str]) -> str:
    return ", ".join(name[:_LONGEST_NAME] for name in names[:_MOST_NAMES])
