"""A bench on screen: with its tray and tools for editing, or on show for a class to watch."""

from lifeedu.screens.circuits.bit_table import LINE
from lifeedu.screens.circuits.close_up import share_out
from lifeedu.screens.circuits.terminals import lamps_in_words
from lifeedu.screens.circuits.workshop.bench import REPLAY, SLOW, LevelBench
from lifeedu.screens.circuits.workshop.drawing_run import IN_GLIDERS
from lifeedu.screens.circuits.workshop.peg_editor import TOOLS_HEIGHT, TOOLS_WIDTH, PegEditor
from lifeedu.screens.circuits.workshop.program_panel import ProgramPanel
from lifeedu.screens.circuits.workshop.run_picture import draw_large_run, draw_ticking
from lifeedu.screens.circuits.workshop.tray import draw_tray
from lifeedu.screens.circuits.workshop.wiring_editor import WiringEditor
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import action_button
from lifeedu.ui.area import GAP, Area, Space
from lifeedu.ui.display.tools import Picker
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW, SMALL
from lifeedu.ui.widgets import button, panel

_SIDE_BY_SIDE = 1.75  # Width over height, from which the gliders run beside the sheet.
_LOW = 2.2  # The same, for a sheet on show with its table.
_GLIDERS_SHARE = 0.36
_TABLE_SHARE = 0.35  # Of the room, for a table beside a pegboard.
_WATCHING_SHARE = 0.39  # Of the room, for a close-up and a table together.
_BUTTONS_LENGTH = 4 * ROW + 3 * GAP
_PADDING = 14
_PROGRAM_WIDTH = 380
_LEAST_DRAWING = 660, 420  # The size that a drawing on show would like.
_SHAPE_OF_A_DRAWING = 1.4


class BenchPicture:
    """Shares an area out between a bench's tray, its design, its gliders and its table, and draws them.

    The sharing never depends on the design while that can be edited, so nothing moves under a pupil's hand.
    """

    def __init__(self, bench: LevelBench) -> None:
        self._bench = bench
        self._shows_gliders = False  # In place of the sheet, on a phone.

    def shape(self, is_on_show: bool) -> float:
        """Give the width over the height that suits the bench."""
        across, down = self._bench.puzzle.size
        if isinstance(self._bench.editor, PegEditor):
            return (across + 1) / (down + (1 if is_on_show else 3))  # The tray and the tools take two rows.
        return _SHAPE_OF_A_DRAWING if is_on_show else across / down

    def draw_for_editing(
        self, ui: Ui, area: Area, has_close_up: bool = True, has_program: bool = True
    ) -> None:
        """Draw the tray, the design and its gliders. Unless `has_program`, the caller draws an open one."""
        bench, space = self._bench, Space(area)
        editor, run = bench.editor, bench.drawing_run
        self._begin(ui, is_on_show=False)
        if has_program and bench.program and bench.program.is_open:
            if ui.is_handheld:
                self._draw_program_alone(ui, space, bench.program)
                return
            bench.program.draw(ui, panel(ui, space.right(_PROGRAM_WIDTH), padding=_PADDING).rest)
        if run and (run.large or run.job):
            draw_large_run(ui, space.rest, bench, run, has_program=not ui.is_handheld)
            return
        draw_tray(ui, space, editor, bench.locked_kinds)
        if isinstance(editor, PegEditor):
            is_low = ui.is_sideways and space.rest.width > _SIDE_BY_SIDE * space.rest.height
            tools = space.right(TOOLS_WIDTH) if is_low else space.bottom(TOOLS_HEIGHT)
            self._draw_with_buttons(ui, space.rest, is_on_show=False)
            editor.draw_tools(ui, tools)
            return
        assert run is not None
        has_close_up = has_close_up and not run.takes_all_the_room
        buttons = None
        if run.can_have_registers or run.takes_all_the_room:
            buttons = space.right(ROW) if ui.is_handheld and ui.is_sideways else space.bottom(ROW)
        sheet, gliders = self._share_out(ui, space, editor) if has_close_up else (space.rest, None)
        if sheet:
            editor.draw(ui, sheet, bench.readout, bench.tick_in_words)
        if buttons:
            draw_ticking(ui, buttons, bench)
        if gliders and run.is_large:
            room = panel(ui, gliders, padding=_PADDING)
            if buttons is None:
                action_button(ui, room.bottom(ROW), IN_GLIDERS, bench.commands(), labelled=True)
            _write_in_the_middle(ui, room.rest, "This drawing is large, so its gliders wait until you ask.")
        elif gliders:
            self._draw_with_buttons(ui, gliders, is_on_show=False)

    def draw_on_show(self, ui: Ui, area: Area, has_table: bool) -> None:
        """Draw the design as large as it fits, with either its table or the buttons that play it."""
        editor = self._bench.editor
        self._begin(ui, is_on_show=True)
        run = self._bench.drawing_run
        if run and (run.large or run.job):
            draw_large_run(ui, area, self._bench, run, has_program=False)
        elif isinstance(editor, WiringEditor) and run and run.is_large:
            self._show_large_drawing(ui, area, editor, has_table)
        elif isinstance(editor, WiringEditor):
            self._show_drawing(ui, area, editor, has_table)
        elif has_table:
            space = Space(area, gap=_PADDING)
            is_wide = area.width > area.height
            table = (
                space.right(area.width * _TABLE_SHARE)
                if is_wide
                else space.bottom(area.height * _TABLE_SHARE)
            )
            self._draw_gliders(ui, space.rest, is_on_show=True)
            self._draw_table(ui, table)
        else:
            self._draw_with_buttons(ui, area, is_on_show=True)

    def _begin(self, ui: Ui, is_on_show: bool) -> None:
        bench = self._bench
        bench.follow_editor()
        if view := bench.view:
            view.is_cropped = is_on_show and isinstance(bench.editor, PegEditor)
        if bench.live and not (bench.running or bench.fault or bench.is_timed):
            ui.announce(self._lamps_in_words())
        elif (run := bench.drawing_run) and run.shows_logic and not (bench.running or bench.fault):
            is_typing = bench.program is not None and bench.program.is_open
            if not (run.is_playing or is_typing) and (lamps := self._lamps_in_words()):
                ui.announce(f"{bench.tick_in_words}. {lamps}")

    def _lamps_in_words(self) -> str:
        readout = self._bench.readout
        return lamps_in_words(
            readout.setting, {name: readout.lamps[name] for name in self._bench.table.goal.outputs}
        )

    def _draw_program_alone(self, ui: Ui, space: Space, program: ProgramPanel) -> None:
        buttons = space.right(ROW) if ui.is_sideways else space.bottom(ROW)
        program.draw(ui, panel(ui, space.rest, padding=GAP).rest)
        draw_ticking(ui, buttons, self._bench)

    def _show_large_drawing(self, ui: Ui, area: Area, editor: WiringEditor, has_table: bool) -> None:
        """Draw a drawing that has no close-up, with its table, or else the buttons that run it."""
        bench, space = self._bench, Space(area.inset(_PADDING), gap=_PADDING)
        if not has_table:
            rest = space.bottom(ROW)
        elif area.width > area.height:
            rest = space.right(area.width * _TABLE_SHARE)
        else:
            rest = space.bottom(area.height * _TABLE_SHARE)
        note = space.bottom(SMALL.line, gap=0)
        editor.draw_on_show(ui, area, space.rest, bench.readout, None)
        ui.canvas.text(bench.tick_in_words, note, SMALL.bold, ui.theme.text, "right")
        if has_table:
            self._draw_table(ui, rest, padding=0)
        else:
            draw_ticking(ui, rest, bench, has_program=False)

    def _show_drawing(self, ui: Ui, area: Area, editor: WiringEditor, has_table: bool) -> None:
        inside = area.inset(_PADDING)
        table = buttons = None
        close_up: Area | None
        if has_table:
            space = Space(inside, gap=_PADDING)
            if inside.width > _LOW * inside.height:
                close_up, table = space.right(inside.width * _WATCHING_SHARE).rows(2, _PADDING)
            else:
                close_up, table = space.bottom(inside.height * _WATCHING_SHARE).columns(2, _PADDING)
            room = space.rest
        else:
            room, close_up = share_out(ui, inside, _LEAST_DRAWING)
            if close_up:
                space = Space(close_up)
                buttons = space.bottom(ROW) if close_up.x > room.right else space.right(ROW)
                close_up = space.rest
        view = self._bench.view
        beam = (view.gate, close_up) if view and view.gate is not None and close_up else None
        editor.draw_on_show(ui, area, room, self._bench.readout, beam)
        if close_up:
            self._draw_gliders(ui, close_up, is_on_show=True)
        if buttons:
            self._draw_buttons(ui, buttons)
        if table:
            self._draw_table(ui, table, padding=0)

    def _draw_table(self, ui: Ui, area: Area, padding: float = GAP) -> None:
        table = self._bench.table
        room = area.inset(padding)
        height = table.height(ui, table.scale_for(ui, room.width, room.height))
        if height > room.height:  # It scrolls, so it is given room for whole rows.
            height = room.height - (room.height - height) % ui.target(LINE)
        place = area.middle(height=height + 2 * padding)
        self._bench.draw_table(ui, panel(ui, place, padding=padding).rest if padding else place)

    def _share_out(self, ui: Ui, space: Space, editor: WiringEditor) -> tuple[Area | None, Area | None]:
        """Find room for the sheet and for the gliders. A phone that cannot show both has a button to swap."""
        room = space.rest
        if editor.held or editor.piece:
            self._shows_gliders = False
        if ui.is_upright and room.height - editor.least_height(ui) - GAP >= _BUTTONS_LENGTH:
            gliders = space.bottom(_BUTTONS_LENGTH)
        elif ui.is_handheld:
            label, icon = (
                ("Show the wiring", "pencil") if self._shows_gliders else ("Show the gliders", "glider")
            )
            place = space.bottom(ROW) if ui.is_upright else space.right(ROW)._replace(height=ROW)
            shown = label if ui.is_upright else ""
            button(ui, place, shown, self._swap_view, icon=icon, id="swap-view", name=label)
            return (None, space.rest) if self._shows_gliders else (space.rest, None)
        elif room.width > _SIDE_BY_SIDE * room.height:
            gliders = space.right(room.width * _GLIDERS_SHARE)
        else:
            gliders = space.bottom(room.height * _GLIDERS_SHARE)
        return space.rest, gliders

    def _swap_view(self) -> None:
        self._bench.editor.let_go()
        self._shows_gliders = not self._shows_gliders

    def _draw_with_buttons(self, ui: Ui, area: Area, is_on_show: bool) -> None:
        """Draw the gliders, with their buttons on the side that they can best spare."""
        space = Space(area)
        is_tall = area.width < self.shape(is_on_show=True) * area.height
        is_below = is_tall and isinstance(self._bench.editor, PegEditor)
        buttons = space.bottom(ROW) if is_below else space.right(ROW)
        self._draw_gliders(ui, space.rest, is_on_show)
        self._draw_buttons(ui, buttons)

    def _draw_gliders(self, ui: Ui, area: Area, is_on_show: bool) -> None:
        bench = self._bench
        editor, view = bench.editor, bench.view
        if view is None:
            words = "Wire the switches to a lamp. Then your gliders will run here."
            words = "Getting HashLife ready, just this once…" if bench.has_circuit else words
            _write_in_the_middle(ui, panel(ui, area, padding=8).rest.inset(8, 0), words)
        elif isinstance(editor, PegEditor):
            with view.showing_pegboard(ui, area, Picker(lambda cell: editor.let_go())):
                editor.draw_over(ui, area, view.board, view.machine, bench.readout, is_on_show)
        else:
            view.draw_close_up(ui, area)

    def _draw_buttons(self, ui: Ui, area: Area) -> None:
        bench = self._bench
        commands = bench.commands()
        row = Space(area.middle(width=_BUTTONS_LENGTH))
        cut = row.left if area.width > area.height else row.top
        icon = "pause" if bench.is_playing else "play"
        button(ui, cut(ROW), "", commands[actions.PLAY], icon=icon, tip=actions.PLAY.tip, id="Play")
        for action in (REPLAY, SLOW, actions.FIT):
            if min(row.rest.width, row.rest.height) > ROW - 1:  # A phone has no room for them all.
                is_on = action is SLOW and bench.is_slow
                action_button(ui, cut(ROW), action, commands, kind="chosen" if is_on else "plain")


def _write_in_the_middle(ui: Ui, room: Area, words: str) -> None:
    place = room.middle(height=ui.canvas.height_of(words, SMALL, room.width))
    ui.canvas.paragraph(words, place, SMALL, ui.theme.muted, "centre")
