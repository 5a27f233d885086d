"""The cards of the map: a lesson's, a challenge's, and what a lesson is for."""

from lifeedu.core.words import counted
from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import Lesson, Step, title_of
from lifeedu.school.progress.made import earns_a_star, made_at
from lifeedu.school.progress.standing import RESULTS, Standing, results_among, standings_in
from lifeedu.school.writing import prose
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.map.thumbnails import draw_thumbnail
from lifeedu.screens.panels.badges import counts_in_words, draw_key, draw_signs
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.theme import CONTROL, SMALL
from lifeedu.ui.widgets import card, panel

CARD_WIDTH, CARD_HEIGHT = 254, 138
DETAILS_HEIGHT = 150
_PICTURE_SHARE = 0.24  # Of a card's width, at most.
_FOOT_HEIGHT = 26
_SUMMARY_SHARE = 0.36
_MOST_OBJECTIVES = 3


def draw_card(shell: Shell, area: Area, lesson: Lesson, id: str, begin: Command, is_up_next: bool) -> None:
    """Draw a lesson's card, with a sign for each step. On a projector it does not say how any went."""
    ui, title = shell.ui, title_of(lesson)
    inside = card(ui, area, id, begin, is_up_next, 12, label=title)
    foot = Space(inside.bottom(_FOOT_HEIGHT, gap=4))
    draw_thumbnail(ui, _picture_in(inside, area), lesson.cover.picture, shell.look)
    every = zip(lesson.steps, standings_in(shell.progress, lesson), strict=True)
    standings = [standing for step, standing in every if not step.challenge]
    if shell.projector.on:
        standings = [Standing.DONE if each.is_result else each for each in standings]
        standings = [Standing.TO_DO if each is Standing.TRYING else each for each in standings]
    done = len(standings) - len(shell.progress.steps_left(lesson))
    state = [f"{done} of {len(standings)} steps done", *counts_in_words(results_among(standings)).values()]
    ui.canvas.all_texts.append((", ".join(state), foot.rest))
    if number := syllabus.numbers().get(lesson.id):
        ui.canvas.text(str(number), foot.left(28, gap=4), SMALL, ui.theme.muted)
    draw_signs(ui, foot.rest, standings)
    _write_title(shell, inside.rest, title, may_cut=not _is_ours(lesson))


def draw_challenge_card(shell: Shell, area: Area, lesson: Lesson, step: Step, begin: Command) -> None:
    """Draw a challenge's card, with the pupil's best score and the board that made it, if they have one."""
    assert step.challenge
    ui = shell.ui
    inside = card(ui, area, f"Challenge {lesson.id}", begin, padding=12, label=step.title)
    foot = Space(inside.bottom(_FOOT_HEIGHT, gap=4), gap=4)
    best = None if shell.projector.on else shell.progress.of(lesson, step).best
    made = None if best is None else made_at(shell.progress, lesson, step)
    world = made.world if made else step.scene.world
    draw_thumbnail(ui, _picture_in(inside, area), world if world.alive else lesson.cover.picture, shell.look)
    _write_title(shell, inside.rest, step.title, may_cut=False)
    if earns_a_star(step, best):
        ui.canvas.icon("star", foot.left(28), ui.theme.good)
    else:
        ui.canvas.icon("bolt", foot.left(28), ui.theme.accent, 22)
    if best is None:
        ui.canvas.text(step.challenge.target_in_words, foot.rest, SMALL, ui.theme.muted, may_cut=True)
        return
    ways = f"Your best: {counted(best, step.challenge.counts)}", f"Your best: {best:,}"
    fits = ui.canvas.width_of(ways[0], SMALL.bold) <= foot.rest.width
    ui.canvas.text(ways[0] if fits else ways[1], foot.rest, SMALL.bold, ui.theme.text)


def draw_signs_key(shell: Shell, row: Space) -> None:
    """Say what the signs on the cards mean."""
    draw_key(shell.ui, row, {standing: standing.value for standing in RESULTS})


def draw_details(shell: Shell, area: Area, lesson: Lesson) -> None:
    """Draw a lesson's summary and objectives, in the panel at the foot of the map."""
    ui = shell.ui
    canvas = ui.canvas
    inside = panel(ui, area, padding=14)
    width = inside.rest.width if ui.is_upright else inside.rest.width * _SUMMARY_SHARE
    about = Space(inside.left(width, gap=24), gap=2)
    canvas.text(title_of(lesson), about.top(34), CONTROL.bold, ui.theme.accent, may_cut=True)
    summary = f"{prose.plain(lesson.summary)} About {lesson.cover.minutes} minutes."
    canvas.paragraph(summary, about.rest, SMALL, ui.theme.muted, may_cut=True)
    if ui.is_upright or not lesson.cover.objectives:
        return
    canvas.text("You will learn to", inside.top(30, gap=0), SMALL.bold, ui.theme.muted)
    for objective in lesson.cover.objectives[:_MOST_OBJECTIVES]:
        words = f"• {objective}"
        style = CONTROL if canvas.width_of(words, CONTROL) < inside.rest.width else SMALL
        canvas.text(words, inside.top(31, gap=0), style, ui.theme.text, may_cut=not _is_ours(lesson))


def _picture_in(inside: Space, whole: Area) -> Area:
    place = inside.left(min(inside.rest.height, whole.width * _PICTURE_SHARE), gap=12)
    return place.middle(height=place.width)


def _write_title(shell: Shell, area: Area, title: str, may_cut: bool) -> None:
    canvas = shell.ui.canvas
    fits = canvas.height_of(title, CONTROL.bold, area.width) <= area.height and all(
        canvas.width_of(word, CONTROL.bold) <= area.width for word in title.split()
    )
    canvas.paragraph(title, area, CONTROL.bold if fits else SMALL.bold, shell.ui.theme.text, may_cut=may_cut)


def _is_ours(lesson: Lesson) -> bool:
    """Say whether a lesson is one of the course's own, whose words are written to fit uncut."""
    return lesson.id in syllabus.numbers()
