"""The steering says who moves the lesson player on: its own user, or the teacher of a live class."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from lifeedu.school.progress.attempt import Attempt
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Space
from lifeedu.ui.events import Command

if TYPE_CHECKING:
    from lifeedu.screens.learn.lesson.player import LessonPlayer


class Offer(NamedTuple):
    """An offer is a button for the footer. With no command, it is greyed out."""

    label: str
    command: Command | None


class Steering:
    """This base class is the steering with no class: it leaves everything to the player.

    The two in `in_class/` override what a class changes.
    """

    @property
    def is_led(self) -> bool:
        """Whether the user must stay at this step, since the class is there."""
        return False

    @property
    def has_count(self) -> bool:
        """Whether `draw_count` has anything to draw."""
        return False

    def keep_up(self) -> bool:
        """Keep the player and the class in step, on any screen. Return whether anything has changed."""
        return False

    def attempt(self) -> Attempt | None:
        """Hear that a step is being entered. Start its attempt, or give None to leave that to the player."""
        return None

    def finish(self) -> None:
        """Hear that the lesson has been finished."""

    def forward(self) -> bool:
        """Take the clicker's forward press, or return False to leave it to the player."""
        return False

    def backward(self) -> bool:
        """Take the clicker's backward press, or return False to leave it to the player."""
        return False

    def offers(self) -> tuple[Offer, ...] | None:
        """Give the footer's buttons, the main one last, or None for its usual ones."""
        return None

    def commands(self) -> Commands:
        return {}

    def draw_class_button(self, row: Space) -> None:
        """Draw the way to the class's own screen, at the left of a row."""

    def draw_count(self, row: Space) -> None:
        """Draw how far the class has got with this step, in the rest of a row."""


def steering_for(shell: Shell, player: LessonPlayer) -> Steering:
    """Make the steering that suits the app now. A class's code is imported only once there is a class."""
    if shell.room:
        from lifeedu.screens.learn.lesson.in_class.leading import Leading

        return Leading(shell, player, shell.room)
    if shell.membership:
        from lifeedu.screens.learn.lesson.in_class.following import Following

        return Following(shell, player, shell.membership)
    return Steering()
