"""What a pass offers: an animation of the machine, and a link for a friend to beat."""

from pathlib import Path
from typing import Any

from lifeedu.core.errors import LifeError
from lifeedu.core.files import save_bytes
from lifeedu.core.work import Work
from lifeedu.school.progress.workshop import Stop
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.sharing.dialog import Sharing
from lifeedu.screens.sharing.film import film, scores_in_words
from lifeedu.storage import links
from lifeedu.storage.shared_work import SharedPass
from lifeedu.system.files import Saving
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, SMALL, SUBHEADING
from lifeedu.ui.widgets import card, write

_ICON = 44


class ShowingOff(Dialog):
    """Offers the two ways to show an answer that has passed a level."""

    def __init__(self, shell: Shell, stop: Stop, answer: Any, open_another: Command) -> None:
        self._shell = shell
        self._stop = stop
        self._answer = answer
        self._open_another = open_another
        self._score = scores_in_words(stop, stop.scores(answer))

    def draw(self, ui: Ui, area: Area) -> None:
        space = dialog_frame(self._shell, "Show it off", 800, 600 if ui.is_upright else 520)
        write(
            ui, space, f"{self._stop.step.title}: passed with {self._score}", CONTROL.bold, ui.theme.good, 16
        )
        offers = (
            (
                "gif",
                "play",
                "Save an animation",
                "A GIF of your machine, running in gliders.",
                self._ask_where,
            ),
            ("link", "copy", "Challenge a friend", "A link with your score to beat.", self._show_link),
        )
        for (id, icon, title, words, choose), place in zip(offers, space.rest.rows(2, 12), strict=True):
            inside = card(ui, place.inset(2), f"show-off/{id}", choose, padding=16, label=title)
            ui.canvas.icon(icon, inside.left(_ICON + 12), ui.theme.accent, _ICON)
            height = SUBHEADING.line + ui.canvas.height_of(words, SMALL, inside.rest.width)
            text = Space(inside.rest.middle(height=height), gap=0)
            ui.canvas.text(title, text.top(SUBHEADING.line), SUBHEADING, ui.theme.text, may_cut=True)
            ui.canvas.paragraph(words, text.rest, SMALL, ui.theme.muted)

    def _ask_where(self) -> None:
        saving = Saving(self._stop.step.title, {".gif": "GIF"}, _check_name)
        self._shell.ask_where_to_save("Save the animation", self._start_saving, saving)

    def _start_saving(self, path: Path) -> None:
        self._shell.show_dialog(None)
        self._shell.start_saving(path, self._save(path))

    def _save(self, path: Path) -> Work[None]:
        save_bytes(path, (yield from film(self._shell, self._stop, self._answer)))

    def _show_link(self) -> None:
        work = SharedPass(kind="pass", level=self._stop.step.id, answer=self._answer.model_dump(mode="json"))
        self._shell.show_dialog(Sharing(self._shell, links.fragment_of(work), self._open_another))


def show_off(shell: Shell, open_another: Command, stop: Stop, answer: Any) -> None:
    """Offer to show an answer that has passed, unless it is the solution that the pupil was shown."""
    is_the_solution = answer == stop.level.solution(stop.step.scene.world)
    if is_the_solution and shell.progress.is_copied(stop.step, stop.scores(answer)[0]):
        shell.say("This is the solution that you were shown. Find a way of your own to show off.")
    else:
        shell.show_dialog(ShowingOff(shell, stop, answer, open_another))


def _check_name(path: Path) -> None:
    if path.suffix.lower() != ".gif":
        raise LifeError("the animation is saved as a GIF", "end its name with .gif")
