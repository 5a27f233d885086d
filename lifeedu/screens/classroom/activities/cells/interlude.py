"""The way from a lesson's step into the game, and back out to the lesson."""

from lifeedu.school.classroom.activities.cells.game import CELLS
from lifeedu.screens.classroom.activities.cells.projected import CellsPage, WaysOut
from lifeedu.screens.classroom.teacher.teaching import Teaching
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.lesson.player import LessonPlayer
from lifeedu.ui.events import Command


def lead_into_the_game(shell: Shell, teaching: Teaching, player: LessonPlayer, go_on: Command) -> None:
    """Invite the class to play after the player's step. `go_on` takes the player to the next one."""
    step = player.step

    def to_the_next_step() -> None:
        shell.go(Place.LESSON)
        if player.step is step:  # Meanwhile, the teacher may have gone elsewhere in the course.
            go_on()

    shell.go(Place.CLASS)
    teaching.show_page(CELLS)
    assert isinstance(teaching.page, CellsPage)
    teaching.page.ways_out = WaysOut(back=lambda: shell.go(Place.LESSON), on=to_the_next_step)
