"""Adding what is on the screen to a hand-in."""

from lifeedu.core.arrays import Pixels
from lifeedu.core.errors import LifeError
from lifeedu.school.authoring.drafting import as_text
from lifeedu.school.homework.attachments import attach, attachment_of
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.field import Field
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, ROW
from lifeedu.ui.widgets import button, write


class Attaching(Dialog):
    def __init__(self, shell: Shell, photograph: Pixels) -> None:
        self._shell = shell
        self._photograph = photograph
        self._text = ""
        self._words = "Your teacher gets a picture of this screen, with its board or its code."
        try:
            self._text = as_text(shell.screen.shown_work())
        except LifeError:
            self._words = (
                "This board has too many cells to attach, so your teacher gets only a picture. "
                "To send the cells too, save them as a file."
            )
        self._caption = Field("Caption", submit=self._attach, hint="What does it show?", takes_focus=True)

    def draw(self, ui: Ui, area: Area) -> None:
        space = dialog_frame(self._shell, "Attach this to your hand-in", 900, 360)
        row = Space(space.bottom(ROW))
        confirm = row.right(160)
        write(ui, space, self._words, CONTROL)
        self._caption.draw(ui, row.rest)
        button(ui, confirm, "Attach", lambda: self._attach(self._caption.text), kind="primary", id="Confirm")

    def _attach(self, caption: str) -> None:
        attachment = attachment_of(caption.strip() or "My work", self._photograph, self._text)
        attach(self._shell.store.journal, attachment)
        self._shell.show_dialog(None)
        self._shell.say("Attached. It goes in the file that Learn → Hand in saves.")
