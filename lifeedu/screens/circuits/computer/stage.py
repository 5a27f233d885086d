"""A program beside the computer that runs it. The Computer screen shows it, and so do lessons."""

from collections.abc import Callable, Sequence
from functools import partial

from lifeedu.core.work import Work
from lifeedu.labs.computer.language import Program
from lifeedu.labs.computer.running import Computer
from lifeedu.labs.computer.settled import COMPUTER
from lifeedu.screens.circuits.computer.controls import DIAGRAM, DIVE, EATERS, WHOLE, draw_controls
from lifeedu.screens.circuits.computer.debugging import BACK, BREAKPOINT, RESET, RUN, STEP, run_commands
from lifeedu.screens.circuits.computer.legs import colour_of
from lifeedu.screens.circuits.computer.loading import Loading
from lifeedu.screens.circuits.computer.machine_view import MachineView
from lifeedu.screens.circuits.computer.plan import plan
from lifeedu.screens.circuits.computer.reference import REFERENCE, Reference
from lifeedu.screens.circuits.computer.rooms import Sharing, rooms_in
from lifeedu.screens.circuits.computer.session import Session
from lifeedu.screens.circuits.computer.source import Source
from lifeedu.screens.circuits.computer.status import standing
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.panels.transport import zoom_commands
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW, Colour

_SECONDS_TO_RELOAD = 0.7  # After the last keystroke.


def _build() -> Work[Computer]:
    """Load the machine, a part at a time, since a browser draws no frame until a part is done."""
    for load in (lambda: COMPUTER.circuit, lambda: COMPUTER.pattern, plan):
        load()
        yield None
    return Computer(Program())


class ComputerStage:
    """A program's editor beside the glider computer that runs it.

    The machine is built in the background, and `session` is None until then. An edit pauses the machine. Once
    the typing stops, a program with no mistake is loaded, and starts again only if its numbers changed.
    """

    def __init__(self, shell: Shell, text: str) -> None:
        self._shell = shell
        self.source = Source(text)
        self.session: Session | None = None
        self.has_controls = True
        self.is_busy = False  # A lesson is running it, so its controls are greyed out.
        self.note = ""  # From a lesson, in place of the count of instructions.
        self.caption = ""  # From a lesson, in place of all that the status line would say.
        self.is_alone = True  # It has a screen to itself.
        self.sharing = Sharing.BOTH
        self._is_map_drawn = False  # A view that is not drawn asks for a frame for ever.
        self._machine: MachineView | None = None
        self._loading = Loading(shell, _build(), self._take)
        self._loaded = ""  # The text that is in the machine.
        self._last_text = text
        self._unchanged_for = _SECONDS_TO_RELOAD
        self._found_line: int | None = None  # Its eaters stay ringed until the machine moves.

    @property
    def is_loading(self) -> bool:
        return self._loading.job.running

    @property
    def is_settled(self) -> bool:
        """Whether nothing has been typed for a moment."""
        return self._unchanged_for >= _SECONDS_TO_RELOAD

    @property
    def has_run(self) -> bool:
        """Whether the machine has started on the program that is in the editor."""
        return self.session is not None and self._is_current and self.session.has_run

    def commands(self) -> Commands:
        session = self.session
        editor = self.source.editor
        toggle = partial(self.source.toggle_breakpoint_here, self._shell, self._current_line)
        always = {
            REFERENCE: partial(self._shell.show_dialog, Reference(self._shell)),
            actions.UNDO: editor.undo if editor.can_undo and not editor.is_read_only else None,
            actions.REDO: editor.redo if editor.can_redo and not editor.is_read_only else None,
            BREAKPOINT: toggle if self.has_controls else None,
        }
        if session is None or self.is_busy or not self.has_controls:
            return {**dict.fromkeys((RUN, BACK, STEP, RESET, DIVE, WHOLE, DIAGRAM, EATERS)), **always}
        lines = (editor.caret_line, self._current_line, *session.eaters) if self._is_current else ()
        line = next((line for line in lines if line and session.eaters.get(line)), None)
        return {
            **run_commands(session, self._is_current, self.restart),
            DIVE: None if session.is_asking else partial(self._with_program, session.dive),
            WHOLE: session.show_all,
            DIAGRAM: session.show_diagram if session.shows_cells else None,
            EATERS: partial(self._find_eaters, session, line) if line else None,
            actions.FASTER: partial(session.set_notch, session.notch + 1),
            actions.SLOWER: partial(session.set_notch, session.notch - 1),
            **always,
            **zoom_commands(session.view.camera),
        }

    def restart(self, inputs: Sequence[int] = ()) -> bool:
        """Load the program afresh. If it has a mistake, point that out and return False."""
        program = self.source.program
        if program is None:
            self.source.point_out_mistake(self._shell.ui)
        elif self.session:
            self._loaded = self.source.editor.text
            self.note = ""
            self.session.load(program, inputs)
        return program is not None

    def tick(self, seconds: float) -> bool:
        changed = self._loading.tick(seconds)
        session = self.session
        text = self.source.editor.text
        self._unchanged_for = self._unchanged_for + seconds if text == self._last_text else 0
        self._last_text = text
        if session is None:
            return changed
        if not self._is_current:
            session.player.pause()
            if self.is_settled and (program := self.source.program):
                self._follow_edit(session, program)
                changed = True
        was_moving = session.player.busy and not session.is_asking
        if was_moving:
            self._found_line = None
            self.note = ""
        session.tick(seconds, self.source.breakpoints if self.has_controls else ())
        has_map_moved = session.view.tick(seconds, self._shell.settings.motion) and self._is_map_drawn
        return has_map_moved or changed or was_moving

    def draw(self, ui: Ui, area: Area) -> None:
        session = self.session
        space = Space(area)
        bar = space.bottom(ROW) if self.has_controls else None
        has_close_up = session is not None and not session.shows_cells
        rooms = rooms_in(
            space.rest,
            self.sharing,
            self.source,
            has_close_up=has_close_up,
            has_run=self.has_run,
            is_alone=self.is_alone,
        )
        has_mistake = False
        if rooms.editor:
            toggle = partial(self.source.toggle_breakpoint, self._shell)
            self.source.editor.on_gutter = toggle if self.has_controls else None
            failure = session.computer.failure if session and self._is_current else None
            has_mistake = self.source.draw(ui, rooms.editor, self._marks(ui), failure)
        if session and self._machine:
            self._is_map_drawn = bool(rooms.small_map or (rooms.machine and session.shows_cells))
            line = self._chosen_line(ui, session) if self._is_map_drawn else None
            self._machine.draw(ui, rooms, self._status(session, line), line, not self.is_busy, self.is_alone)
        elif rooms.machine:
            self._loading.draw(ui, rooms.machine)
        if bar:
            draw_controls(ui, Space(bar), self.commands(), session, self.is_alone, has_tips=not has_mistake)

    def close(self) -> None:
        self._loading.job.cancel()
        if self.session:
            self.session.close()

    @property
    def _is_current(self) -> bool:
        """Whether the machine holds the text that is in the editor."""
        return self._loaded == self.source.editor.text

    def _take(self, computer: Computer) -> None:
        self.session = Session(self._shell, computer)
        self._machine = MachineView(self._shell, self.session)
        if self.source.program:
            self.restart()

    def _follow_edit(self, session: Session, program: Program) -> None:
        if program.numbers == session.computer.program.numbers:
            self._loaded = self.source.editor.text
            session.relabel(program)
        else:
            self.restart()

    def _find_eaters(self, session: Session, line: int) -> None:
        self._found_line = line
        session.show_eaters(line)

    def _with_program(self, act: Callable[[], object]) -> None:
        if self._is_current or self.restart():
            act()

    @property
    def _current_line(self) -> int | None:
        instruction = self.session.computer.instruction if self.session and self._is_current else None
        return instruction.line if instruction and instruction.line else None

    def _marks(self, ui: Ui) -> dict[int, Colour]:
        current = self._current_line if self.sharing is Sharing.BOTH else None
        marks = {self._found_line: ui.theme.text, current: colour_of(ui.theme, "counter")}
        return {line: colour for line, colour in marks.items() if line and self._is_current}

    def _chosen_line(self, ui: Ui, session: Session) -> int | None:
        """Find the line whose eaters are to be ringed on the map."""
        editor = self.source.editor
        lines = editor.pointed_line, editor.caret_line if ui.focus == editor.id else self._found_line
        return next((line for line in lines if self._is_current and line in session.eaters), None)

    def _status(self, session: Session, line: int | None) -> str:
        if not self._is_current:
            return "The machine waits for the new program."
        if line is not None and not session.player.busy:
            bits = session.computer.program.bits_of(line)
            return f"The machine holds line {line} as {bits}. Each 1 is an eater."
        return self.caption or standing(session, self.note, self.is_alone)
