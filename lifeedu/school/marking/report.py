"""What the class report says: which misconceptions to teach tomorrow, and how each kind of work went."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from lifeedu.core.words import counted
from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import Lesson, Step, questions, title_of
from lifeedu.school.judging.misconceptions import Misconception, misconceptions
from lifeedu.school.marking.answers import Drawn, drawn
from lifeedu.school.marking.papers import Judged, Marks, Outcome, Paper, StepId
from lifeedu.school.writing import prose

LEADING = 4  # Misconceptions that get a board each.


class WrongAnswer(NamedTuple):
    """One wrong answer to one question, and who gave it."""

    lesson: Lesson
    judged: Judged
    pupils: list[str]

    @property
    def step(self) -> Step:
        return self.judged.step

    @property
    def where(self) -> str:
        return f"{title_of(self.lesson)}: {self.step.title}"

    @property
    def question(self) -> str:
        return prose.plain(self.step.text)

    @property
    def drawn(self) -> Drawn:
        return drawn(self.judged)


class Held(NamedTuple):
    """A misconception that some of the class hold."""

    misconception: Misconception
    pupils: list[str]  # Each is counted once, however many steps it showed in.
    steps: int
    only_guessed: int  # How many of the pupils showed it in predictions alone.
    example: WrongAnswer  # The commonest.

    @property
    def taught_at(self) -> tuple[Lesson, int]:
        """Find the lesson that teaches the misconception, and the index of the step that does."""
        lesson = syllabus.bundled_lesson(self.misconception.lesson)
        return lesson, [step.id for step in lesson.steps].index(self.misconception.step)

    @property
    def taught_in_words(self) -> str:
        lesson, index = self.taught_at
        return f"Lesson {syllabus.numbers()[lesson.id]}, step {index + 1}: {lesson.steps[index].title}"


class Tally(NamedTuple):
    """How the class did at one step."""

    lesson: str
    step: str
    tried: int
    right_at_once: int
    right: int
    shown: int


class Guesses(NamedTuple):
    """What the class predicted at one step."""

    lesson: str
    step: str
    made: int
    right: int
    commonest_wrong: str


class Scores(NamedTuple):
    """The class's results in one challenge."""

    step: str
    best_first: list[tuple[str, str]]  # Each pupil's name and score.


def held_misconceptions(marks: Marks) -> list[Held]:
    """Find the misconceptions behind the class's wrong answers, the most widely held first."""
    shown_by: dict[str, list[tuple[Paper, Lesson, Judged]]] = defaultdict(list)
    for paper, lesson, judged in _wrong_tries(marks):
        shown_by[judged.feedback.misconception].append((paper, lesson, judged))
    held = []
    for id, misconception in misconceptions().items():
        if tries := shown_by[id]:
            papers = dict.fromkeys(paper for paper, _, _ in tries)
            checked = {paper for paper, _, judged in tries if not _is_guess(judged)}
            steps = len({(lesson, judged.step.id) for _, lesson, judged in tries})
            example = max(_grouped(tries), key=lambda each: (len(each.pupils), each.drawn.board is not None))
            held.append(
                Held(
                    misconception, [each.name for each in papers], steps, len(papers) - len(checked), example
                )
            )
    return sorted(held, key=lambda each: (-len(each.pupils), each.only_guessed, -each.steps))


def other_mistakes(marks: Marks) -> list[WrongAnswer]:
    """Find the wrong answers to checks that no misconception explains, the commonest first."""
    unexplained = [
        each for each in _wrong_tries(marks) if not (each[2].feedback.misconception or _is_guess(each[2]))
    ]
    return sorted(_grouped(unexplained, by_mistake=True), key=lambda each: -len(each.pupils))


def hardest_steps(marks: Marks) -> list[Tally]:
    """Tally the questions that anyone missed at first, the most missed first."""
    results = [paper.found.outcomes for paper in marks.counted_papers]
    misses = {
        (lesson, step): sum(
            not own[lesson, step.id].is_right_at_once for own in results if (lesson, step.id) in own
        )
        for lesson in marks.lessons
        for step in questions(lesson)
    }
    missed = sorted(filter(misses.get, misses), key=lambda place: -misses[place])
    return [_tally(lesson, step, results) for lesson, step in missed]


def reviews(marks: Marks) -> list[Tally]:
    """Tally each review step that anyone took."""
    practice = [paper.found.practice for paper in marks.counted_papers]
    return [_tally(lesson, step, practice) for lesson, step in _steps_among(practice) if step.practice]


def predictions(marks: Marks) -> list[Guesses]:
    """Sum up each prediction, those that surprised the most pupils first."""
    found = []
    for lesson, step in _steps_among([paper.found.predictions for paper in marks.counted_papers]):
        place = lesson, step.id
        made = [
            (paper, lesson, paper.found.predictions[place])
            for paper in marks.counted_papers
            if place in paper.found.predictions
        ]
        wrong = [each for each in made if not each[2].feedback.right]
        commonest = max(_grouped(wrong), key=lambda each: len(each.pupils), default=None)
        words = f"{commonest.drawn.given} ({len(commonest.pupils)})" if commonest else ""
        found.append(Guesses(lesson.title, step.title, len(made), len(made) - len(wrong), words))
    return sorted(found, key=lambda guesses: guesses.right - guesses.made)


def challenges(marks: Marks) -> list[Scores]:
    """Rank the pupils in each challenge that anyone scored in."""
    found = []
    for lesson, step in _steps_among([paper.found.scores for paper in marks.counted_papers]):
        if challenge := step.challenge:
            place = lesson, step.id
            scores = [
                (each.found.scores[place], each.name)
                for each in marks.counted_papers
                if place in each.found.scores
            ]
            scores.sort(key=lambda pair: pair[0], reverse=challenge.best == "highest")
            found.append(
                Scores(step.title, [(name, counted(score, challenge.counts)) for score, name in scores])
            )
    return found


def _wrong_tries(marks: Marks) -> Iterator[tuple[Paper, Lesson, Judged]]:
    for paper in marks.counted_papers:
        found = paper.found
        outcomes = *found.outcomes.items(), *found.reported.items(), *found.practice.items()
        tries = [(lesson, judged) for (lesson, _), outcome in outcomes for judged in outcome.tries]
        tries += ((lesson, judged) for (lesson, _), judged in found.predictions.items())
        yield from ((paper, lesson, judged) for lesson, judged in tries if not judged.feedback.right)


def _is_guess(judged: Judged) -> bool:
    return judged.step.task is not None and judged.step.task.is_prediction


def _grouped(tries: list[tuple[Paper, Lesson, Judged]], by_mistake: bool = False) -> list[WrongAnswer]:
    """Group the tries at each question by their answer, or else by their mistake. A pupil counts once."""
    groups: dict[object, tuple[Lesson, Judged, dict[Paper, str]]] = {}
    for paper, lesson, judged in tries:
        key = (
            (lesson, judged.step.id, judged.feedback.mistake)
            if by_mistake
            else (judged.step, repr(judged.answer))
        )
        groups.setdefault(key, (lesson, judged, {}))[2][paper] = paper.name
    return [WrongAnswer(lesson, judged, list(names.values())) for lesson, judged, names in groups.values()]


def _steps_among(results: Sequence[Mapping[StepId, object]]) -> list[tuple[Lesson, Step]]:
    """List the steps that anyone has a result for, each lesson's in order."""
    places = dict.fromkeys(place for own in results for place in own)
    lessons = dict.fromkeys(lesson for lesson, _ in places)
    return [(lesson, step) for lesson in lessons for step in lesson.steps if (lesson, step.id) in places]


def _tally(lesson: Lesson, step: Step, results: list[dict[StepId, Outcome]]) -> Tally:
    seen = [own[lesson, step.id] for own in results if (lesson, step.id) in own]
    return Tally(
        title_of(lesson),
        step.title,
        tried=sum(bool(each.tries) for each in seen),
        right_at_once=sum(each.is_right_at_once for each in seen),
        right=sum(each.is_right for each in seen),
        shown=sum(each.was_shown for each in seen),
    )
