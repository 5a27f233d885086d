"""The workshop on Home: the way to the next level, and the best scores in the furthest that are passed."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from lifeedu.school.progress import workshop
from lifeedu.school.progress.scribe import Progress
from lifeedu.school.progress.workshop import Stop
from lifeedu.ui.area import Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, ROW, SMALL, SUBHEADING
from lifeedu.ui.widgets import button, card, progress_bar, write

_MOST_BESTS = 3  # The rest are on the workshop's map.
_CARD_HEIGHT = 124
_STAR = 26


class BestScore(NamedTuple):
    """A pupil's best in one level."""

    stop: Stop
    words: str
    stars: int


class Campaign(NamedTuple):
    """How far a pupil has come in the workshop."""

    levels: int = 0
    passed: int = 0
    stars: int = 0
    next: Stop | None = None
    bests: tuple[BestScore, ...] = ()  # The furthest first.


def campaign_of(progress: Progress) -> Campaign:
    levels = [stop for stop in workshop.stops() if stop.most_stars]
    passed = [stop for stop in levels if stop.is_done(progress)]
    bests = []
    for stop in reversed(passed):
        scores = zip(stop.score_kinds, stop.bests(progress), strict=True)
        if words := ", ".join(kind.in_words(best) for kind, best in scores if best is not None):
            bests.append(BestScore(stop, words, stop.stars(progress)))
    furthest = levels.index(passed[-1]) if passed else 0
    onward = next((stop for stop in levels[furthest:] + levels if stop not in passed), None)
    onward = onward and (workshop.level_to_do_first(onward, progress) or onward)
    stars = sum(best.stars for best in bests)
    return Campaign(len(levels), len(passed), stars, onward, tuple(bests[:_MOST_BESTS]))


def draw_campaign(ui: Ui, column: Space, campaign: Campaign, enter: Callable[[Stop | None], object]) -> None:
    """Draw the workshop's part of Home, if the pupil has passed a level."""
    if not campaign.passed:
        return
    canvas, theme = ui.canvas, ui.theme
    write(ui, column, "Your workshop", SUBHEADING)
    title = f"Next: {campaign.next.step.title}" if campaign.next else "Every level is passed"
    go = partial(enter, campaign.next)
    inside = card(ui, column.top(_CARD_HEIGHT), "home/level", go, padding=16, label=title)
    progress_bar(ui, inside.bottom(12), campaign.passed / campaign.levels, theme.good)
    row = Space(inside.top(CONTROL.line, gap=4))
    canvas.icon("chip", row.left(32), theme.accent)
    canvas.icon("right", row.right(32), theme.accent)
    canvas.text(title, row.rest, CONTROL.bold, theme.text, may_cut=True)
    words = f"{campaign.passed} of {campaign.levels} levels passed"
    canvas.text(words, inside.top(SMALL.line), SMALL, theme.muted, may_cut=True)
    for stop, words, stars in campaign.bests:
        place, name = column.top(ROW, gap=0), f"{stop.step.title}: {words}"
        button(ui, place, "", partial(enter, stop), kind="quiet", id=f"home/best/{stop.step.id}", name=name)
        row = Space(place.inset(16, 0), gap=8)
        marks = Space(row.right(2 * _STAR), gap=0)
        for star in range(stop.most_stars):
            canvas.icon("star", marks.left(_STAR), theme.good if star < stars else theme.line, _STAR)
        canvas.text(words, row.right(canvas.width_of(words, SMALL)), SMALL, theme.muted)
        canvas.text(stop.step.title, row.rest, SMALL.bold, theme.text, may_cut=True)
    column.top(8)
