"""The card that lists the computer's instructions."""

from lifeedu.labs.assembly.operations import LARGEST
from lifeedu.labs.computer.language import MOST_VARIABLES, PROGRAM_WORDS
from lifeedu.screens.frame.actions import Action
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL
from lifeedu.ui.widgets import write

REFERENCE = Action("reference", "Instructions", "book", "What each instruction does", ("i",))

_ABOUT = (
    f"This is a Little Man Computer. It works on one number, in its accumulator. Numbers run from "
    f"-{LARGEST} to {LARGEST}. It has room for {PROGRAM_WORDS} instructions, and for "
    f"{MOST_VARIABLES} mailboxes that change. A mailbox is a place in its memory."
)
_MEANINGS = {
    "LDA x": "Load x into the accumulator",
    "STA x": "Store the accumulator in x",
    "ADD x": "Add x to the accumulator",
    "SUB x": "Subtract x from it",
    "ADD #1": "With #, LDA, ADD and SUB take the number itself",
    "INP": "Ask for a number, and put it in the accumulator",
    "OUT": "Show the accumulator",
    "OTC": "Show the accumulator as a letter: 65 is A",
    "HLT": "Halt: the program stops",
    "BRA again": "Jump to the line that has the label again",
    "BRZ again": "Jump there if the accumulator is 0",
    "BRP again": "Jump there if the accumulator is 0 or more",
    "again OUT": "A label is any name, before an instruction",
    "x DAT 7": "Make a mailbox called x, which starts as 7",
    "STA 99": "A mailbox may have a number, in place of a name",
    "// a note": "The computer skips a comment. It may start with # too",
}


class Reference(Dialog):
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._scroller = Scroller("instructions")

    def draw(self, ui: Ui, area: Area) -> None:
        style = ui.for_reading(CONTROL)
        with self._scroller.column(
            ui, dialog_frame(self._shell, "The instructions", 960, 920).rest
        ) as column:
            write(ui, column, _ABOUT, CONTROL, ui.theme.muted, gap=16)
            code_width = ui.canvas.width_of(max(_MEANINGS, key=len) + "  ", style.mono)
            for code, meaning in _MEANINGS.items():
                row = Space(
                    column.top(ui.canvas.height_of(meaning, style, column.rest.width - code_width)), gap=0
                )
                ui.canvas.paragraph(code, row.left(code_width), style.mono, ui.theme.accent)
                ui.canvas.paragraph(meaning, row.rest, style, ui.theme.text)
