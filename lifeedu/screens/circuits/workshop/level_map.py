"""The campaign's map: where the pupil is, what is next, and what it all leads to."""

import math
from collections.abc import Callable
from functools import partial

from lifeedu.core.words import counted
from lifeedu.school.progress import campaign
from lifeedu.school.progress.campaign import SUMMIT, CampaignChapter, Milestone
from lifeedu.school.progress.scribe import Progress
from lifeedu.school.progress.standing import Standing
from lifeedu.school.progress.workshop import Stop
from lifeedu.screens.panels.badges import SIGN, draw_sign
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, SMALL, SUBHEADING
from lifeedu.ui.widgets import button, button_width, card, progress_bar, write

_TITLE = "From one glider to a computer of your own"
_CARD_WIDTH, _CARD_HEIGHT = 270, 120
_MOST_ACROSS = 6
_GAP = 12
_BADGE = 30
_TAB_HEIGHT, _SHORT_TAB_HEIGHT = 104, 72
_ROOM_FOR_TABS = 560  # A phone on its side is lower, and needs its height for the levels.
_ROOM_FOR_TITLES = 1150  # In a narrower window, a chapter's tab has only its number.


def score_in_words(stop: Stop, bests: tuple[int | None, ...]) -> str:
    """Word a level's target and the pupil's best. Of a program's two scores, it gives the lines."""
    if stop.level.is_sandbox:
        return "Free play"
    if bests[0] is None:
        return f"Target: {stop.level.in_words(stop.level.par)}"
    return f"Target {stop.level.par}. Your best: {bests[0]}"


class LevelMap:
    """The map has a card for every level, under a tab for each chapter and a button for the next level."""

    def __init__(self, progress: Progress, enter: Callable[[Stop], object]) -> None:
        self._progress = progress
        self._enter = enter
        self._scroller = Scroller("levels")
        self._revision = -1  # The standing takes too long to work out for every frame.
        self._chapters: list[CampaignChapter] = []
        self._upcoming: Stop | None = None
        self._to_summit = 0
        self._places: dict[str, tuple[float, float]] = {}  # Each card's and heading's top and bottom, by id.
        self._wanted: str | None = ""  # The id of what to scroll to. "" is the next level.

    def scroll_to(self, id: str) -> None:
        """Bring a level or a chapter into view."""
        self._wanted = id

    def draw(self, ui: Ui, area: Area) -> None:
        self._read_progress()
        space = Space(area.inset(8, 0), gap=_GAP)
        self._draw_banner(ui, space)
        if area.height >= _ROOM_FOR_TABS:
            has_titles = area.width >= _ROOM_FOR_TITLES
            tabs = space.top(_TAB_HEIGHT if has_titles else _SHORT_TAB_HEIGHT, 16)
            for number, place in enumerate(tabs.columns(len(self._chapters), _GAP if has_titles else 6), 1):
                self._draw_tab(ui, place, number, has_titles)
        with self._scroller.column(ui, space.rest) as column:
            origin = column.rest.y
            for number, chapter in enumerate(self._chapters, 1):
                self._draw_chapter(ui, column, chapter, number, origin)
            last, _ = self._places[self._chapters[-1].lesson.id]
            # This lets the last chapter scroll to the top, as the others do.
            column.top(max(origin + last + space.rest.height - column.rest.y, 0))
        self._scroll(ui, space.rest.height)

    @property
    def _chapter_in_view(self) -> CampaignChapter:
        """The chapter that is at the top of the list."""
        edge = self._scroller.offset + _CARD_HEIGHT / 2
        begun = (each for each in self._chapters if self._places.get(each.lesson.id, (math.inf,))[0] <= edge)
        return [self._chapters[0], *begun][-1]

    def _read_progress(self) -> None:
        progress = self._progress
        if self._revision != progress.journal.revision:
            self._revision = progress.journal.revision
            self._chapters = campaign.chapters(progress)
            self._upcoming = campaign.next_to_do(progress)
            self._to_summit = campaign.levels_to_the_summit(progress)

    def _scroll(self, ui: Ui, height: float) -> None:
        """Show what is wanted, under its chapter's heading if there is room for both."""
        wanted, self._wanted = self._wanted, None
        if wanted == "" and self._upcoming:
            wanted = self._upcoming.step.id
        if wanted in self._places:
            top, bottom = self._places[wanted]
            self._scroller.offset = max(top, bottom + _GAP - height)
            ui.stale = True

    def _draw_banner(self, ui: Ui, space: Space) -> None:
        theme, upcoming = ui.theme, self._upcoming
        stars = sum(chapter.stars for chapter in self._chapters)
        left = counted(self._to_summit, "level")
        standing = f"{left} to your own computer." if self._to_summit else "You have built your own computer!"
        standing += f" Stars: {stars} of {sum(chapter.most_stars for chapter in self._chapters)}."
        words = Space(space.top(SUBHEADING.line + CONTROL.line), gap=_GAP)
        if upcoming:
            label = f"Next: {upcoming.step.title}"
            if ui.is_upright:
                place = space.top(ROW)
            else:
                place = words.right(button_width(ui, label, "play"))._replace(height=ROW)
            go = partial(self._enter, upcoming)
            button(ui, place, label, go, icon="play", kind="primary", id="next-to-do", once=True)
        style = CONTROL.bold if ui.is_upright else SUBHEADING
        ui.canvas.text(_TITLE, words.top(SUBHEADING.line, 0), style, theme.text, may_cut=True)
        ui.canvas.text(standing, words.rest, SMALL if ui.is_upright else CONTROL, theme.muted, may_cut=True)

    def _draw_tab(self, ui: Ui, area: Area, number: int, has_title: bool) -> None:
        theme, chapter = ui.theme, self._chapters[number - 1]
        lesson = chapter.lesson
        is_here = chapter is self._chapter_in_view
        count = f"{chapter.done} of {len(chapter.road)}"
        go = partial(self.scroll_to, lesson.id)
        label = f"Chapter {number}, {lesson.title}: {count}"
        inside = card(ui, area, f"chapter/{number}", go, is_here, padding=12, label=label)
        share = chapter.done / max(len(chapter.road), 1)
        progress_bar(ui, inside.bottom(8, gap=4), share, theme.good)
        if not has_title:
            ui.canvas.text(str(number), inside.rest, CONTROL.bold, theme.text, "centre")
            return
        below = Space(inside.bottom(_BADGE, gap=0), gap=4)
        stars = f"{chapter.stars} of {chapter.most_stars}"
        ui.canvas.text(stars, below.right(ui.canvas.width_of(stars, SMALL)), SMALL, theme.muted)
        ui.canvas.icon("star", below.right(_BADGE), theme.good if chapter.stars else theme.line, size=22)
        ui.canvas.text(count, below.rest, SMALL, theme.muted)
        style = CONTROL if area.width > 340 else SMALL
        ui.canvas.text(f"{number}. {lesson.title}", inside.rest, style.bold, theme.text, may_cut=True)

    def _draw_chapter(
        self, ui: Ui, column: Space, chapter: CampaignChapter, number: int, origin: float
    ) -> None:
        lesson = chapter.lesson
        top = column.rest.y - origin
        self._places[lesson.id] = top, top
        write(ui, column, f"Chapter {number}: {lesson.title}", SUBHEADING, gap=0)
        write(ui, column, lesson.summary.strip(), CONTROL, ui.theme.muted, gap=_GAP)
        across = min(max(int(column.rest.width // _CARD_WIDTH), 1), _MOST_ACROSS)
        for group in (chapter.road, chapter.extras):
            if group and group is chapter.extras:
                write(ui, column, "Optional. You can go on without these.", CONTROL, ui.theme.muted, gap=_GAP)
            rows = [column.top(_CARD_HEIGHT, _GAP) for _ in range(math.ceil(len(group) / across))]
            places = (place for row in rows for place in row.columns(across, _GAP))
            for index, (milestone, place) in enumerate(zip(group, places, strict=False), 1):
                self._places[milestone.stop.step.id] = top, place.bottom - origin
                self._draw_card(ui, place, milestone, f"{number}.{index}")
        column.top(2 * _GAP, gap=0)

    def _draw_card(self, ui: Ui, area: Area, milestone: Milestone, number: str) -> None:
        theme, stop = ui.theme, milestone.stop
        is_next = self._upcoming is not None and stop.step is self._upcoming.step
        enter = partial(self._enter, stop)
        inside = card(ui, area, f"level/{stop.step.id}", enter, is_next, padding=12, label=stop.step.title)
        top = Space(inside.top(_BADGE, gap=0), gap=2)
        if milestone.is_locked:
            ui.canvas.icon("lock", top.right(_BADGE), theme.muted, size=24)
        elif milestone.is_done:
            for star in reversed(range(stop.most_stars)):
                ui.canvas.icon(
                    "star", top.right(_BADGE), theme.good if star < milestone.stars else theme.line
                )
            if milestone.was_only_shown:
                draw_sign(ui, top.right(_BADGE).middle(SIGN, SIGN), Standing.SHOWN)
            else:
                ui.canvas.icon("tick", top.right(_BADGE), theme.good)
        words, colour = "Optional" if stop.is_optional else number, theme.muted
        if stop.step.id == SUMMIT:
            words, colour = f"{number}  The goal", theme.second
            ui.canvas.outline(area, colour, width=3)
        if is_next:
            words, colour = f"{number}  Start here", theme.accent
        ui.canvas.text(words, top.rest, SMALL.bold, colour)
        ui.canvas.text(
            score_in_words(stop, milestone.bests), inside.bottom(SMALL.line, 0), SMALL, theme.muted
        )
        is_long = ui.canvas.width_of(stop.step.title, CONTROL.bold) > inside.rest.width
        colour = theme.muted if milestone.is_locked else theme.text
        ui.canvas.text(
            stop.step.title, inside.rest, (SMALL if is_long else CONTROL).bold, colour, may_cut=True
        )
