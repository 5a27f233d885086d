"""The line under the machine, which says how it stands and asks for the numbers that INP wants."""

from lifeedu.core.words import counted
from lifeedu.labs.assembly.operations import LARGEST
from lifeedu.labs.assembly.syntax import typed_value
from lifeedu.screens.circuits.computer.debugging import READY, at_breakpoint
from lifeedu.screens.circuits.computer.session import Session
from lifeedu.ui.area import Area, Space
from lifeedu.ui.field import Field
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, ROW, SMALL
from lifeedu.ui.widgets import button

_FIELD_WIDTH = 110
_ROOM_FOR_ONE_LINE = 720


def standing(session: Session, note: str, is_alone: bool) -> str:
    """Say how the machine stands. A `note` takes the place of the count of instructions.

    A computer that `is_alone` on its screen says more.
    """
    computer = session.computer
    generation = f" Generation {computer.generation:,}." if is_alone else ""
    if session.is_asking:
        return f"INP is waiting. Type a number from -{LARGEST} to {LARGEST}."
    if session.is_close:
        return f"A glider with a ring is a 1.{generation}"
    done = counted(computer.instructions_done, "instruction")
    if computer.failure:
        return f"Stopped at line {computer.failure.line}."
    if computer.is_halted:
        return f"Halted after {done}."
    if session.is_at_breakpoint and computer.instruction:
        return at_breakpoint(computer.instruction.line, computer.instructions_done)
    if computer.is_repeating:
        return "It repeats, so it will never halt."
    if computer.instructions_done == 0 and not session.player.playing:
        return READY if is_alone and not session.has_run else "Ready."
    return note or f"{done} done.{generation}"


class StatusLine:
    """A line of words, with a field beside it while the program waits for a number."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._field = Field("Input", submit=self._give)
        self._was_asking = False

    def draw(self, ui: Ui, space: Space, words: str, may_ask: bool) -> None:
        """Draw it at the bottom of a space. Its height does not follow its words, so nothing jumps."""
        can_ask = may_ask and self._session.computer.program.reads_input
        is_tall = can_ask or space.rest.width < _ROOM_FOR_ONE_LINE
        row = Space(space.bottom(ROW if is_tall else CONTROL.line))
        was_asking, self._was_asking = self._was_asking, can_ask and self._session.is_asking
        if self._was_asking:
            self._draw_field(ui, row)
            if not was_asking:
                ui.move_focus(self._field.id)
                ui.stale = True
        self._draw_words(ui, row.rest, words)

    def _draw_words(self, ui: Ui, area: Area, words: str) -> None:
        style = CONTROL if ui.canvas.width_of(words, CONTROL) < area.width else SMALL
        place = area.middle(height=ui.canvas.height_of(words, style, area.width))
        ui.canvas.paragraph(words, place, style, ui.theme.text, "centre", may_cut=True)

    def _draw_field(self, ui: Ui, row: Space) -> None:
        def give() -> None:
            self._give(self._field.text)

        button(ui, row.right, "", give, icon="tick", kind="primary", id="give", name="Give this number")
        self._field.draw(ui, row.right(_FIELD_WIDTH))

    def _give(self, text: str) -> None:
        if self._session.computer.wants_input:
            self._field.select(0, len(text))
            self._session.computer.give(typed_value(text.strip()))
            self._field.set("")
            self._was_asking = False
