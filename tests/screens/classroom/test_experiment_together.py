import pytest

from lifeedu.school.classroom.activities import inquiry
from lifeedu.school.classroom.activities.inquiry import INQUIRIES, MOST_RUNS, Pick


def pick(rig, pupil, number, percent):
    pupil.contribute(rig.room.agenda.activity.id, Pick.model_construct(number=number, percent=percent))


@pytest.mark.parametrize("name", INQUIRIES)
def test_the_teachers_dot_is_the_run_that_the_pupil_watched(rig, user, name):
    rig.attend_in(user, "Ada")
    inquiry.start(rig.room, name)
    rig.settle()
    page = user.screen.page
    user.wait_until(lambda: not page.is_busy)
    page.percent = INQUIRIES[name].percents[len(INQUIRIES[name].percents) * 5 // 8]
    user.click("inquiry/run")
    user.wait_until(lambda: page.dots)
    assert not user.layout_faults()
    rig.until(lambda: inquiry.dots_in(rig.room))
    [dot] = inquiry.dots_in(rig.room).values()
    assert dot[:2] == page.dots[0][:2]
    assert dot.y > 0
    assert INQUIRIES[name].measure in ("burnt", "recovered")
    assert INQUIRIES[name].in_words(dot).startswith(f"At {page.percent}%, {dot.y:.0%} of all the cells")


def test_a_pupil_cannot_pick_off_the_axis_or_run_without_end_or_try_a_seed_twice(rig):
    ada = rig.join("Ada")
    inquiry.start(rig.room, "fire")
    for number, percent in ((0, 20), (0, 80), (1, 500), (MOST_RUNS, 50), (2, 70)):
        pick(rig, ada, number, percent)
    rig.settle()
    inquiry.dots_in(rig.room)
    rig.settle()
    assert [dot.x for dot in inquiry.dots_in(rig.room).values()] == [0.2, 0.7]


def test_the_threshold_of_a_fire_appears_by_clicker(rig, user):
    pupils = [rig.join(name) for name in ("Ada", "Bo", "Cy")]
    rig.teach_in(user)
    user.click("class/experiment")
    user.press("page down")
    for pupil in pupils:
        for number, percent in enumerate(range(10, 91, 5)):
            pick(rig, pupil, number, percent)
    rig.until(lambda: "51 runs, by 3 pupils" in user.text)
    user.press("page down")
    user.press("page down")
    found = user.text.split("The biggest jump is near ")[1][:2]
    assert 55 <= int(found) <= 65  # Site percolation on a square grid sets in at 59.3%.
    user.press("page down")
    assert rig.room.agenda.activity is None
    user.press("page down")
    rig.until(lambda: "The biggest jump" in user.text)


def test_with_too_few_dots_the_clicker_goes_back_for_more(rig, user):
    rig.teach_in(user)
    user.click("class/experiment")
    for _ in range(4):
        user.press("page down")
    assert rig.room.agenda.activity and "Draw the mean" in user.text
