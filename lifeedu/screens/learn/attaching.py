"""Adding what is on the screen to a hand-in."""

from contextlib import suppress

from lifeedu.core import limits
from lifeedu.core.arrays import Pixels
from lifeedu.core.errors import LifeError
from lifeedu.course.drafting import as_text
from lifeedu.homework.attachments import Attachment, KeptAttachments, attachment_of
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.field import Field
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, ROW
from lifeedu.ui.widgets import button, write


class Attaching(Dialog):
    def __init__(self, shell: Shell, photograph: Pixels) -> None:
        self._shell, self._photograph = shell, photograph
        self._text = ""
        with suppress(LifeError):  # A board that is too large to go as text still goes as a picture.
            self._text = as_text(shell.screen.shown_work())
        self._caption = Field("Caption", submit=self._attach, hint="What does it show?", takes_focus=True)

    def draw(self, ui: Ui, area: Area) -> None:
        space = dialog_frame(self._shell, "Attach this to your hand-in", 900, 330)
        row = Space(space.bottom(ROW))
        confirm = row.right(160)
        write(ui, space, "Your teacher gets a picture of this screen, with its board or its code.", CONTROL)
        self._caption.draw(ui, row.rest)
        button(ui, confirm, "Attach", lambda: self._attach(self._caption.text), kind="primary", id="Confirm")

    def _attach(self, caption: str) -> None:
        kept = self._shell.store.attachments
        if len(kept.value.attachments) >= limits.ATTACHMENTS:
            raise LifeError(
                f"a hand-in holds {limits.ATTACHMENTS} attachments; remove one in Learn → Hand in"
            )
        new = attachment_of(caption.strip() or "My work", self._photograph, self._text)
        kept.change(lambda old: KeptAttachments(attachments=[*old.attachments, new][-limits.ATTACHMENTS :]))
        self._shell.show_dialog(None)
        self._shell.say("Attached. It goes in the file that Learn → Hand in saves.")


def detach(shell: Shell, attachment: Attachment) -> None:
    shell.store.attachments.change(
        lambda old: KeptAttachments(attachments=[each for each in old.attachments if each != attachment])
    )
