"""Printable worksheets: a page for each pupil, each with its own boards, and a key."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lifeedu.core.files import save_bytes
from lifeedu.core.work import finish
from lifeedu.school.course.files import is_bundled
from lifeedu.school.course.lesson import Lesson, Topic
from lifeedu.school.judging.dice import Dice
from lifeedu.school.printing import board_puzzles, number_puzzles
from lifeedu.school.printing.pages import page
from lifeedu.school.printing.puzzles import PaperPuzzle
from lifeedu.school.printing.script import handout, script

TOPICS: dict[Topic, Callable[[Dice], PaperPuzzle]] = {
    "neighbours": board_puzzles.neighbours,
    "fates": board_puzzles.fates,
    "next": board_puzzles.next_generation,
    "next-two": board_puzzles.two_generations,
    "still-lifes": board_puzzles.still_lifes,
    "oscillator": board_puzzles.oscillator,
    "glider": board_puzzles.glider,
    "torus-neighbours": partial(board_puzzles.neighbours, edges="torus"),
    "torus": partial(board_puzzles.across_edges, edges="torus"),
    "mobius-neighbours": partial(board_puzzles.neighbours, edges="mobius"),
    "mobius": partial(board_puzzles.across_edges, edges="mobius"),
    "twins": board_puzzles.twins,
    "parents": board_puzzles.parents,
    "other-rule": board_puzzles.other_rule,
    "gun": number_puzzles.gun,
    "truth-table": number_puzzles.truth_table,
    "binary-sums": number_puzzles.binary_sums,
    "speed": number_puzzles.speed,
    "leaps": number_puzzles.leaps,
    "tape": number_puzzles.tape,
}


class Worksheet(NamedTuple):
    name: str
    puzzles: list[PaperPuzzle]


def sheets(lesson: Lesson, names: Sequence[str]) -> list[Worksheet]:
    """A sheet depends only on the lesson and the name. The second pupil of one name gets another."""
    seen, made = Counter[str](), []
    for name in names:
        seen[name.casefold()] += 1
        number = seen[name.casefold()]
        dice = Dice(f"{lesson.id}/{name.casefold()}/{number}")
        puzzles = [TOPICS[topic](dice) for topic in lesson.cover.worksheet]
        made.append(Worksheet(name if number == 1 else f"{name} ({number})", puzzles))
    return made


def key_path(worksheet: Path) -> Path:
    return worksheet.with_name(f"{worksheet.stem}-key{worksheet.suffix}")


def save_worksheets(lesson: Lesson, names: Sequence[str], path: Path) -> None:
    """A teacher's lesson that names no topics gets its own steps, and its script is the key."""
    if not (is_bundled(lesson.path) or "worksheet" in lesson.cover.model_fields_set):
        save_bytes(path, handout(lesson, names))
        save_bytes(key_path(path), finish(script(lesson)))
        return
    made = sheets(lesson, names)
    save_bytes(path, page("worksheet.html", title=lesson.title, sheets=made))
    save_bytes(key_path(path), page("key.html", title=lesson.title, sheets=made))
