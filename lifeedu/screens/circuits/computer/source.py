"""A program's text in its editor, with what it assembles to, or its mistake."""

from collections.abc import Mapping
from functools import lru_cache

from lifeedu.core import limits
from lifeedu.core.errors import sentence
from lifeedu.labs.assembly.program_error import ProgramError
from lifeedu.labs.assembly.syntax import Token, is_keyword, tokens
from lifeedu.labs.computer.assembler import assemble
from lifeedu.labs.computer.language import Program
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.code_editor import CodeEditor
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, SMALL, Colour, Style, Theme, series_colour
from lifeedu.ui.type import Span

_TAB = 6
_SIZES = 64, 56, 48, 42, 36, 32, 28, 25, 22  # Of text.
_USUAL, _LARGEST_FOR_TYPING = 38, 42
_COLUMNS = 26  # This many should be in view for typing, counting those of the line numbers.
_ROOM_TO_TYPE = 500  # A narrower editor keeps no spare columns.
_GUTTER = 4  # The columns that the line numbers take.
_ADVANCE = 0.6  # A letter's width, as a share of its size.
_FRAME = 50  # What the editor's margins take.


@lru_cache(maxsize=4)
def colouring(text: str, theme: Theme) -> list[list[Span]]:
    lines = text.split("\n")
    return [_coloured_line(line, found, theme) for line, found in zip(lines, tokens(lines), strict=True)]


def _coloured_line(line: str, found: list[Token], theme: Theme) -> list[Span]:
    spans = []
    done = 0
    for start, text, role in found:
        colour = series_colour(theme, 1)  # A name.
        if role == "keyword":
            colour = theme.accent if is_keyword(text) else theme.text
        elif role == "comment":
            colour = theme.muted
        elif text.lstrip("# -").isdigit():
            colour = series_colour(theme, 0)
        spans += [Span(line[done:start]), Span(text, colour=colour)]
        done = start + len(text)
    return spans


@lru_cache(maxsize=4)
def _widest_code(text: str) -> int:
    """Count the columns of the longest line, without its comment."""
    code = (token for line in tokens(text.split("\n")) for token in line if token.role != "comment")
    return max((token.start + len(token.text) for token in code), default=0)


@lru_cache(maxsize=8)
def _assembled(text: str) -> Program | ProgramError:
    try:
        return assemble(text)
    except ProgramError as error:
        return error


@lru_cache(maxsize=4)
def _instruction_lines(text: str) -> list[int]:
    """List the lines that hold an instruction, in order. In a program with a mistake, go by their words."""
    if isinstance(program := _assembled(text), Program):
        return sorted({each.line for each in program.instructions if each.line})
    return [
        line
        for line, found in enumerate(tokens(text.split("\n")), 1)
        if any(token.role == "keyword" and token.text.upper() != "DAT" for token in found)
    ]


class Source:
    """A program's text in its editor. `program` is what it assembles to, or None if it has a mistake."""

    def __init__(self, text: str) -> None:
        self.editor = CodeEditor("Program", text, colouring, limits.PROGRAM_LENGTH, _TAB)
        self._asked_about = ""  # The text that the user last tried to run.
        self._news = ""  # For a screen reader: the breakpoint that was last set or removed.

    @property
    def program(self) -> Program | None:
        result = _assembled(self.editor.text)
        return result if isinstance(result, Program) else None

    @property
    def height(self) -> float:
        """The height that the editor would like, beside the machine."""
        return self._rows * Style(_USUAL).line

    @property
    def least_height(self) -> float:
        """The height at which the editor shows all the lines, in its smallest text."""
        return (self.editor.text.count("\n") + 2) * Style(_SIZES[-1]).line

    @property
    def shape(self) -> float:
        """The width over the height of the program's text, with room to add to it if it can be edited."""
        return self._columns * _ADVANCE * _USUAL / self.height

    @property
    def _rows(self) -> int:
        return self.editor.text.count("\n") + (2 if self.editor.is_read_only else 4)

    @property
    def _columns(self) -> int:
        """The columns that should be in view: all of the code, and the start of any long comment."""
        widest = max(map(len, self.editor.text.split("\n")))
        return _GUTTER + max(_widest_code(self.editor.text), min(widest, _COLUMNS))

    @property
    def breakpoints(self) -> frozenset[int]:
        return self.editor.breakpoints.lines

    def toggle_breakpoint(self, shell: Shell, line: int) -> None:
        """Remove a line's breakpoint, or set one. From a line with no instruction, it moves to the next."""
        chosen = next((each for each in _instruction_lines(self.editor.text) if each >= line), None)
        if line in self.breakpoints:
            self.editor.breakpoints.toggle(line)
            self._news = f"Removed the breakpoint on line {line}."
        elif chosen is None:
            shell.say(f"Line {line} has no instruction, so a run cannot stop there.")
        else:
            if chosen not in self.breakpoints:
                self.editor.breakpoints.toggle(chosen)
            self._news = f"Breakpoint on line {chosen}."

    def toggle_breakpoint_here(self, shell: Shell, current_line: int | None) -> None:
        """Do so on the caret's line while the user is typing, or else on the line that the run is at."""
        is_typing = shell.ui.focus == self.editor.id
        self.toggle_breakpoint(shell, self.editor.caret_line if is_typing else current_line or 1)

    def point_out_mistake(self, ui: Ui) -> None:
        if isinstance(error := _assembled(self.editor.text), ProgramError):
            self._asked_about = self.editor.text
            self.editor.go_to_line(error.line)
            ui.move_focus(self.editor.id)

    def draw(self, ui: Ui, area: Area, marks: Mapping[int, Colour], failure: ProgramError | None) -> bool:
        """Draw the editor, with the words for any mistake below it, and return whether there are such words.

        `failure` is a mistake that a run has found. One in the line that is being typed is not pointed out
        until the user tries to run it.
        """
        editor = self.editor
        space = Space(area)
        if isinstance(error := failure or _assembled(editor.text), ProgramError):
            is_being_typed = ui.focus == editor.id and editor.caret_line == error.line and not failure
            marks = {}
            if editor.text == self._asked_about or not is_being_typed:
                words = f"Line {error.line}: {sentence(error.without_place)}"
                style = (
                    CONTROL if ui.canvas.height_of(words, CONTROL, area.width) < area.height / 4 else SMALL
                )
                height = min(ui.canvas.height_of(words, style, area.width), area.height / 2)
                ui.canvas.paragraph(words, space.bottom(height), style, ui.theme.bad, may_cut=True)
                ui.announce(words)
                marks = {error.line: ui.theme.bad}
        if self._news:
            ui.announce(self._news)
        idle = self.breakpoints.difference(_instruction_lines(editor.text))
        editor.draw(ui, space.rest, self._style(area), marks, idle)
        return space.rest != area

    def _style(self, area: Area) -> Style:
        """Choose the largest text at which the program fits, so that it reads from the back of the room."""
        is_fixed = self.editor.is_read_only
        columns = self._columns if is_fixed or area.width < _ROOM_TO_TYPE else max(self._columns, _COLUMNS)
        sizes = (size for size in _SIZES if is_fixed or size <= _LARGEST_FOR_TYPING)
        narrow = (size for size in sizes if columns * size * _ADVANCE <= area.width - _FRAME)
        lines = self.editor.text.count("\n") + (1.5 if is_fixed else 2)
        return Style(
            next((size for size in narrow if lines * Style(size).line <= area.height), _SIZES[-1]), "mono"
        )
