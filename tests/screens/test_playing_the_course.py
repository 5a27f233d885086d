"""Every bundled lesson, played through real input events."""

import pytest

from lifeedu.school.course.files import course_files, unit_files
from lifeedu.school.progress.attempt import Attempt, Phase
from lifeedu.school.tasks.base import Feedback
from lifeedu.school.tasks.open_ended import OpenEnded
from lifeedu.school.tasks.questions import ChoiceAnswer, Choose, Number, NumberAnswer
from lifeedu.screens.learn.lesson.panel import Panel
from lifeedu.screens.learn.views import view_for
from tests.screens.pupil import give, open_lesson, watch_to_the_end

SMALLEST_BOARD, SMALLEST_TEXT = 340, 18  # Pixels, on a projector of 1024×768.


def wrong_answers(step):
    task = step.task
    if isinstance(task, Choose):
        return [ChoiceAnswer(option=id) for id, option in task.by_id.items() if not option.right]
    if isinstance(task, Number):
        return [NumberAnswer(number=number) for number in (*task.slips, task.answer + 1)]
    if isinstance(task, OpenEnded):
        return [task.answer_from(example, step.scene.world) for example in task.fails]
    return []


@pytest.mark.parametrize("id", course_files() | unit_files())
@pytest.mark.slow
def test_a_pupil_plays_the_lesson_to_its_end_and_guesses_wrong(user, id):
    user.shell.change(motion=False, is_teacher=True)
    player = open_lesson(user, id)
    for _ in player.lesson.steps:
        attempt = player.turn.attempt
        step = attempt.step
        assert step.title in user.text
        assert user.layout_faults() == [], step.id
        if attempt.is_prediction:
            give(user, wrong_answers(step)[0])
            assert player.turn.has_run and attempt.feedback, step.id
        elif step.task:
            give(user, step.task.solution(step.scene.world))
            assert attempt.feedback.right, step.id
        elif user.ui.find("Lead"):
            user.click("Lead")
        watch_to_the_end(user)
        assert attempt.revealed or step.challenge or not step.explanation, step.id
        assert user.layout_faults() == [], step.id
        user.click("Next")
    assert "You finished" in user.text
    assert user.shell.progress.steps_done(player.lesson) == len(player.lesson.steps)


def states_of(step):
    """The step as it is asked, with each hint, after each wrong answer, and answered."""
    yield Attempt(step)
    for hint in step.task.hints if step.task else ():
        attempt = Attempt(step)
        attempt.hint = hint
        yield attempt
    for answer in wrong_answers(step):
        attempt = Attempt(step)
        attempt.answer, attempt.feedback = answer, step.task.judge(answer, step.scene.world)
        attempt.misses, attempt.phase = 1, Phase.ANSWERED if attempt.is_prediction else Phase.OPEN
        yield attempt
    attempt = Attempt(step)
    attempt.show()
    attempt.conclude()
    attempt.phase, attempt.feedback = Phase.ANSWERED, Feedback() if step.task else None
    yield attempt


@pytest.mark.parametrize("id", course_files() | unit_files())
@pytest.mark.slow
def test_on_a_small_projector_boards_are_large_and_all_the_words_fit(user, id):
    user.shell.change(motion=False, is_teacher=True)
    player, faults = open_lesson(user, id), []
    for projector in (False, True):
        user.shell.projector.on = projector
        for index in range(len(player.lesson.steps)):
            player.go_to(index)
            faults += [(projector, player.step.id, fault) for fault in user.layout_faults()]
            if projector:
                faults += [(player.step.id, fault) for fault in too_small(user)]
            area = user.ui.find("Text").area
            for attempt in states_of(player.turn.attempt.step):
                panel = Panel(view_for(user.shell, attempt, print), print)
                panel.draw(user.ui, area, user.shell.zoom)
                if not panel.fits:
                    faults.append((projector, player.step.id, "scrolls", attempt.hint or attempt.feedback))
    assert not faults, "\n".join(map(str, faults))


def too_small(user):
    """A board's view is measured by its longer side, and must not be a sliver."""
    scale = user.ui.canvas.scale
    for control in user.ui.controls:
        if control.on_pinch:
            short, long = sorted(side * scale for side in control.area[2:])
            if long < SMALLEST_BOARD or short < SMALLEST_BOARD / 2:
                yield f"{control.id} is {short:.0f}×{long:.0f}"
    editor = user.find("Code editor")
    for text, area in user.ui.canvas.texts:
        if editor and editor.area.meets(area.inset(-8)) and editor.area.inset(-8, 8).overlap(area) != area:
            continue  # It is scrolled partly out of view.
        if text.strip() and round(area.height * scale) < SMALLEST_TEXT:
            yield f"{text!r} is {area.height * scale:.0f} high"
