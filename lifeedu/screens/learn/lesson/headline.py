"""The one line that stands for a step's words while its board has the screen."""

import re
from collections import Counter
from functools import lru_cache

from lifeedu.school.writing import prose
from lifeedu.screens.learn.lesson.turn import Turn
from lifeedu.screens.panels.stage import Moment
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import SMALL, Style

_SIZES = 36, 32, 28, 25  # Of the question's type.
_GUESS_SIZES = 28, 24, SMALL.size
_GUESS_SHARE = 0.5  # Of the line, at most.
_GUESS_PADDING = 16
_LIST_ITEM = re.compile(r"(•|\d+\.) ")
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?؟])\s+")


def draw_headline(ui: Ui, area: Area, turn: Turn, is_projected: bool) -> None:
    """Draw the question, and the guess beside it while the board runs. On a phone, it is under it."""
    step, row = turn.attempt.step, Space(area, gap=16)
    if turn.moment is Moment.RUNNING and (guess := guess_in_words(turn, is_projected)):
        if ui.is_upright:
            row = Space(area)
            _draw_guess(ui, Space(row.bottom(area.height / 2)), guess, area.width)
        else:
            _draw_guess(ui, row, guess, area.width * _GUESS_SHARE)
    styles = [Style(size, "bold") for size in _SIZES]
    is_text_shown = turn.moment is Moment.ANSWER and not (step.task or step.explanation)
    asked = () if is_text_shown else questions_in(step.text)
    ways = [(words, style) for style in styles[:2] for words in asked]
    ways += [(words, style) for style in styles[2:] for words in asked[1:]]  # Only a question may be small.
    ways += [(step.title, style) for style in styles]
    words, style = next((way for way in ways if ui.canvas.width_of(*way) <= row.rest.width), ways[-1])
    is_mirrored = prose.runs_right_to_left(*prose.paragraphs(prose.escaped(words)))
    ui.land("headline", row.rest)
    ui.canvas.text(words, row.rest, style, ui.theme.text, "right" if is_mirrored else "left", may_cut=True)


@lru_cache(maxsize=8)
def questions_in(markdown: str) -> tuple[str, ...]:
    """Find the last question that some text asks: first with the rest of its paragraph, and then alone.

    Text with no question mark ends with what to do, so its last paragraph is given, unless that is in a list.

    >>> questions_in("Look at **this** cell.\\n\\nIt is alone. What happens next?")
    ('It is alone. What happens next?', 'What happens next?')
    """
    paragraphs = [" ".join("".join(run.text for run in runs).split()) for runs in prose.paragraphs(markdown)]
    for words in reversed(paragraphs):
        if asked := [each for each in _BETWEEN_SENTENCES.split(words) if each.endswith(("?", "؟"))]:
            return words, asked[-1]
    return tuple(words for words in paragraphs[-1:] if not _LIST_ITEM.match(words))


def guess_in_words(turn: Turn, is_projected: bool) -> str:
    """Say what most of the class answered, or else what the pupil answered.

    A run that explains a right answer says at once that it was right.
    """
    attempt = turn.attempt
    if attempt.task and attempt.task.cheer and attempt.feedback and attempt.feedback.right:
        return prose.plain(attempt.task.cheer)
    if answers := turn.view.class_answers():
        (favourite, count), *others = Counter(answers).most_common()
        if others and others[0][1] == count:
            return "The class does not agree"
        return f"{count} of {len(answers)} say: {favourite}"
    guess = "" if attempt.was_shown else turn.view.guess()
    owner = "Our" if is_projected else "Your"
    return guess and f"{owner} {'guess' if attempt.is_prediction else 'answer'}: {guess}"


def _draw_guess(ui: Ui, row: Space, words: str, widest: float) -> None:
    room = widest - 2 * _GUESS_PADDING
    styles = [Style(size, "bold") for size in _GUESS_SIZES]
    style = next((style for style in styles if ui.canvas.width_of(words, style) <= room), styles[-1])
    cut = row.left if ui.is_upright else row.right
    area = cut(min(ui.canvas.width_of(words, style), room) + 2 * _GUESS_PADDING)
    ui.canvas.box(area, ui.theme.accent_wash)
    ui.canvas.text(words, area.inset(_GUESS_PADDING, 0), style, ui.theme.accent, may_cut=True)
