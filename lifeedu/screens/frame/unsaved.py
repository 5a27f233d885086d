"""While work cannot be saved, a strip says so on every screen, and closing asks first."""

from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.storage.pupils import Guest
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, ROW, SMALL
from lifeedu.ui.widgets import button, write

_STRIP = 34


def draw_strip(shell: Shell, space: Space) -> None:
    """Take a line from the top of the screen, if what is done there will not be kept."""
    ui, store = shell.ui, shell.store
    if isinstance(store.worker, Guest) and store.journal.name:
        words, colour = (
            f"You are looking at {store.journal.name}’s hand-in. No change is kept.",
            ui.theme.second,
        )
    elif isinstance(store.worker, Guest) and not shell.projector.on:
        words, colour = "No answer is kept. To keep yours, press “Only looking”.", ui.theme.second
    elif store.folder.is_in_trouble:
        words, colour = "Your work is not being saved. Hand in keeps it in a file.", ui.theme.bad
    else:
        return
    strip = space.top(_STRIP, gap=6)
    ui.canvas.outline(strip, colour)
    ui.canvas.text(words, strip.inset(8, 0), SMALL.bold, colour, "centre", may_cut=True)


NO_FOLDER = (
    "lifeedu cannot write in its folder, so your latest work will be lost if you close now. "
    "A hand-in keeps it in a file, wherever you choose. To keep a drawing, choose Save in Explore."
)


class ClosingUnsaved(Dialog):
    """Asks before closing with work that could not be saved. Closing the window again counts as a yes."""

    def __init__(self, shell: Shell, words: str, rescue_label: str, rescue: Command) -> None:
        self._shell = shell
        self._words = words
        self._rescue_label = rescue_label
        self._rescue = rescue

    def draw(self, ui: Ui, area: Area) -> None:
        space = dialog_frame(self._shell, "Your work is not saved", 860, 400)
        close, keep = space.bottom(ROW).columns(2, 16)
        write(ui, space, self._words, CONTROL)
        button(ui, close, "Close, and lose it", self._shell.quit, id="close-anyway")
        button(ui, keep, self._rescue_label, self._rescue, kind="primary", id="Confirm")
