"""The text of a drawing's Program block, with its instructions, its mistake, and what it has shown."""

from dataclasses import replace
from functools import lru_cache

from lifeedu.core.errors import sentence
from lifeedu.labs.assembly.operations import Operation
from lifeedu.labs.assembly.program_error import ProgramError
from lifeedu.labs.workshop.drawing import Block, Drawing
from lifeedu.labs.workshop.processor import LONGEST_TEXT, ProcessorWord, assemble, places_of_lines
from lifeedu.labs.workshop.processor_puzzle import program_block
from lifeedu.labs.workshop.widths import as_numbers
from lifeedu.screens.circuits.computer.source import colouring
from lifeedu.screens.circuits.workshop.drawing_run import DrawingRun
from lifeedu.screens.circuits.workshop.wiring_editor import WiringEditor
from lifeedu.screens.frame.actions import Action
from lifeedu.ui.area import Area, Space
from lifeedu.ui.code_editor import CodeEditor
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, SMALL, Colour, Style
from lifeedu.ui.widgets import Kind, button, write

PROGRAM = Action("program", "Program", "notes", "Open or close the program", ("o",))

_INSTRUCTIONS = (
    ("LDA #5", "put 5 in acc"),
    ("ADD #5", "add 5. SUB takes away"),
    ("OUT", "output acc. HLT stops"),
    ("top OUT", "name a line “top”"),
    ("BRA top", "go to the line “top”"),
    ("BRZ top", "go there if acc is 0"),
    ("STA x", "acc to x. LDA x: x to acc"),
    ("x DAT", "make a place, x"),
)
_CODE = Style(26).mono
_TAB = 6
_LEAST_LINES = 5  # Of code, with the list of instructions under them.
_TICKS_SEARCHED = 400  # For outputs.
_OUTPUTS_LISTED = 16

_assembled = lru_cache(maxsize=4)(assemble)
_places_of_lines = lru_cache(maxsize=4)(places_of_lines)


def _code_editor(text: str) -> CodeEditor:
    code = CodeEditor("Program text", text, colouring, LONGEST_TEXT, _TAB)
    code.numbering = _places_of_lines
    return code


class ProgramPanel:
    """Edits the Program block of a drawing. The drawing takes each change at once, even one with a mistake.

    A run of typing is one step of the drawing's undo.
    """

    def __init__(self, editor: WiringEditor, run: DrawingRun) -> None:
        self._editor = editor
        self._run = run
        self.is_open = False
        self._wants_list: bool | None = None  # Until the user chooses, it is shown if there is room.
        self.code = _code_editor("")
        self._text = ""  # What the code and the block last agreed on.
        self._typed: Drawing | None = None  # What typing last made of the drawing.
        self._scroller = Scroller("Instructions")
        self._mistake_scroller = Scroller("Mistake")
        editor.on_open = self._open
        self.follow()

    @property
    def block(self) -> Block | None:
        return program_block(self._editor.design)

    def toggle(self) -> None:
        self.is_open = not self.is_open

    def follow(self) -> None:
        """Put what has been typed into the block, or else show what the block has come to hold."""
        editor, block = self._editor, self.block
        if block is None:
            self.is_open = False
        elif self.code.text != self._text:
            self._text = self.code.text
            typed = replace(block, setting=self._text or " ")  # With no setting, it would have its usual one.
            design = editor.design.with_pieces(
                tuple(typed if b == block else b for b in editor.design.pieces)
            )
            if editor.design is self._typed:
                editor.design = design
            else:
                editor.change(design)
            self._typed = editor.design
        elif block.text != (self._text or " ") and self.code.cleaned(block.text) != self._text:
            self.code = _code_editor(block.text)
            self._text = self.code.text

    @property
    def word(self) -> ProcessorWord | None:
        """The instruction that the tick on show carries out, if the block is wired to find one."""
        block, run = self.block, self._run
        if block is None or block.error or not (source := self._editor.design.wires.get(block.pin("line"))):
            return None
        if run.large and not run.large.machine.answers:
            return None
        shown, words = run.shown, _assembled(block.text)
        state = {name: shown.values.get(name, 0) for name in run.logic.network.registers}
        place = run.logic.carried(shown.setting, state).get(source)
        return words[place] if place is not None and place < len(words) else None

    @property
    def is_halted(self) -> bool:
        word = self.word
        return word is not None and word.operation is Operation.HLT

    @property
    def has_outputs(self) -> bool:
        return {"acc", "show"} <= set(self._editor.puzzle.goal.outputs)

    @property
    def outputs(self) -> list[int]:
        """The latest numbers that the processor has shown: lamp acc, in each tick in which show is lit."""
        shown = (bits for bits in self._run.history[-_TICKS_SEARCHED:] if bits.get("show"))
        return [number for bits in shown for number in as_numbers(bits, ["acc"], ["acc"]).values()]

    def draw_outputs(self, ui: Ui, area: Area, style: Style) -> None:
        """List the outputs in one line. The oldest give way if they do not all fit."""
        outputs = self.outputs
        end = "  (halted)" if self.is_halted else ""
        for count in range(min(len(outputs), _OUTPUTS_LISTED), -1, -1):
            listed = ["…"] * (count < len(outputs)) + list(map(str, outputs[len(outputs) - count :]))
            words = f"Output: {' '.join(listed) or 'none yet'}{end}"
            if ui.canvas.width_of(words, style) <= area.width:
                break
        ui.canvas.text(words, area, style, ui.theme.good if outputs else ui.theme.muted, may_cut=True)
        if outputs:
            ui.announce(words)

    def draw(self, ui: Ui, area: Area) -> None:
        block = self.block
        if block is None:
            return
        space = Space(area)
        heading = Space(space.top(ROW))
        marks = self._draw_state(ui, space, block)
        list_height = len(_INSTRUCTIONS) * SMALL.line + 2
        has_room = space.rest.height - list_height >= _LEAST_LINES * _CODE.line
        is_listed = (has_room and not self._run.large) if self._wants_list is None else self._wants_list

        def swap_list() -> None:
            self._wants_list = not is_listed

        button(
            ui, heading.right(ROW), "", self.toggle, icon="close", tip="Close the program", id="close-code"
        )
        kind: Kind = "chosen" if is_listed else "plain"
        button(
            ui, heading.right(ROW), "", swap_list, icon="book", kind=kind, tip="Instructions", id="code-list"
        )
        ui.canvas.text("Program", heading.rest, CONTROL.bold, ui.theme.text, may_cut=True)
        if is_listed and not has_room:
            self._draw_list(ui, space.rest)
            return
        listing = space.bottom(list_height) if is_listed else None
        self.code.is_read_only = self._editor.is_locked
        self.code.draw(ui, space.rest, _CODE, marks)
        if listing:
            self._draw_list(ui, listing)

    def _open(self, block: Block) -> None:
        self.is_open = True
        self._editor.let_go()
        self._editor.shell.ui.move_focus(self.code.id)

    def _draw_state(self, ui: Ui, space: Space, block: Block) -> dict[int, Colour]:
        """Write the mistake, or else the outputs, along the bottom. Return the line to mark."""
        if isinstance(error := block.error, ProgramError):
            words = sentence(str(error))
            height = min(ui.canvas.height_of(words, SMALL, space.rest.width), space.rest.height / 2)
            with self._mistake_scroller.column(ui, space.bottom(height + 2)) as column:
                write(ui, column, words, SMALL, ui.theme.bad)
            ui.announce(words)
            return {error.line: ui.theme.bad}
        if self.has_outputs and not self._run.large:
            self.draw_outputs(ui, space.bottom(SMALL.line), SMALL.bold)
        return {word.line: ui.theme.accent} if (word := self.word) and word.line else {}

    def _draw_list(self, ui: Ui, area: Area) -> None:
        width = max(ui.canvas.width_of(code, SMALL.mono) for code, _ in _INSTRUCTIONS)
        with self._scroller.column(ui, area) as column:
            for number, strip in Scroller.rows(column, area, len(_INSTRUCTIONS), SMALL.line):
                row, (code, meaning) = Space(strip, gap=16), _INSTRUCTIONS[number]
                ui.canvas.text(code, row.left(width), SMALL.mono, ui.theme.accent)
                ui.canvas.text(meaning, row.rest, SMALL, ui.theme.muted, may_cut=True)
