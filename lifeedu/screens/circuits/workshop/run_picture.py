"""The buttons that tick a drawing, and a large drawing's gliders with their switches and lamps."""

from collections.abc import Sequence

from lifeedu.screens.circuits.terminals import HEIGHT, draw_lamp, draw_switch, lamp_width, switch_width
from lifeedu.screens.circuits.wires import signal_colour
from lifeedu.screens.circuits.workshop.bench import LevelBench
from lifeedu.screens.circuits.workshop.drawing_run import (
    DIVE,
    FIRST_TICK,
    FLAT_OUT,
    IN_GLIDERS,
    PLAY_TICKS,
    SHOW_ALL,
    TICK,
    TICK_BACK,
    TO_DRAWING,
    DrawingRun,
)
from lifeedu.screens.circuits.workshop.program_panel import PROGRAM
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Action
from lifeedu.ui.area import GAP, Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, ROW, SMALL, SUBHEADING
from lifeedu.ui.widgets import Kind, button, button_width, panel

_BAR_WIDTH, _BAR_HEIGHT = 420, 12
_MOST_WORTH_NAMING = IN_GLIDERS, DIVE, SHOW_ALL, PROGRAM, TICK, TO_DRAWING, FLAT_OUT


def draw_buttons(
    ui: Ui, area: Area, left: Sequence[Action], right: Sequence[Action], bench: LevelBench
) -> None:
    """Draw a row or a column of buttons, from its two ends. As many have words as there is room for."""
    commands, run = bench.commands(), bench.drawing_run
    assert run is not None
    is_passed = bench.trial is not None and not (bench.running or bench.fault)
    left, right = ([action for action in side if action in commands] for side in (left, right))
    space, is_row = Space(area), area.width > area.height
    count = len(left) + len(right)
    side = min(ROW, (max(area[2:]) + GAP) / max(count, 1) - GAP)
    lengths = dict.fromkeys((*left, *right), side)
    spare = area.width + GAP - count * (side + GAP) if is_row else 0
    for action in (each for each in _MOST_WORTH_NAMING if each in lengths):
        if (more := button_width(ui, action.label, action.icon) - side) <= spare:
            lengths[action] += more
            spare -= more
    places = [(space.left if is_row else space.top)(lengths[action]) for action in left]
    places += [(space.right if is_row else space.bottom)(lengths[action]) for action in right[::-1]][::-1]
    is_playing = run.large.player.playing if run.large else run.is_playing
    for action, place in zip(lengths, places, strict=True):
        kind: Kind = "chosen" if action is FLAT_OUT and run.large and run.large.is_flat_out else "plain"
        kind = "primary" if action is IN_GLIDERS and is_passed else kind
        button(
            ui,
            place,
            action.label if lengths[action] > side else "",
            commands[action],
            icon="pause" if is_playing and action in (PLAY_TICKS, actions.PLAY) else action.icon,
            kind=kind,
            tip=action.tip,
            id=action.id,
            name=action.label,
        )


def draw_ticking(ui: Ui, area: Area, bench: LevelBench, has_program: bool = True) -> None:
    more = (PROGRAM, IN_GLIDERS) if has_program else (IN_GLIDERS,)
    draw_buttons(ui, area, (FIRST_TICK, TICK_BACK, TICK, PLAY_TICKS), more, bench)


def draw_large_run(ui: Ui, area: Area, bench: LevelBench, run: DrawingRun, has_program: bool) -> None:
    """Draw a large machine over its buttons, or else how far its building has got."""
    space = Space(area)
    buttons = space.right(ROW) if ui.is_handheld and ui.is_sideways else space.bottom(ROW)
    left = FIRST_TICK, TICK, actions.PLAY, FLAT_OUT
    draw_buttons(ui, buttons, left, (DIVE, SHOW_ALL, *([PROGRAM] if has_program else []), TO_DRAWING), bench)
    if run.job:
        words = "Building your drawing from guns, eaters and gliders…"
        room = panel(ui, space.rest).rest
        height = ui.canvas.height_of(words, CONTROL, room.width)
        lines = Space(room.middle(height=height + GAP + _BAR_HEIGHT))
        ui.canvas.paragraph(words, lines.top(height), CONTROL, ui.theme.text, "centre")
        run.job.draw_progress(ui, lines.rest.middle(width=min(room.width, _BAR_WIDTH)))
        ui.announce(words)
    elif run.large:
        _draw_terminals(ui, space, bench)
        if bench.program and bench.program.has_outputs:
            style = CONTROL.bold if ui.is_handheld else SUBHEADING
            bench.program.draw_outputs(ui, space.top(style.line), style)
        machine = run.large.machine
        words = (
            f"Tick {run.shown.tick + 1}, read from the cells" if machine.answers else "Tick 1 is on its way"
        )
        if not run.has_ticks:
            words = "The lamps are read from the cells"
        line = Space(space.top(SMALL.line))
        ui.canvas.text(words, line.left(ui.canvas.width_of(words, SMALL.bold)), SMALL.bold, ui.theme.text)
        generation = f"Generation {machine.generation:,}"
        if ui.canvas.width_of(generation, SMALL) < line.rest.width:
            ui.canvas.text(generation, line.rest, SMALL, ui.theme.muted, "right")
        run.large.draw(ui, space.rest)


def _draw_terminals(ui: Ui, space: Space, bench: LevelBench) -> None:
    """Draw the switches and then the lamps along the top, in as many rows as they need."""
    goal, readout = bench.puzzle.goal, bench.readout
    row = Space(Area(0, 0, 0, 0))
    for number, name in enumerate((*goal.inputs, *goal.outputs)):
        is_switch, is_wide = name in goal.inputs, name in goal.wide
        width = (switch_width if is_switch else lamp_width)(ui, name, is_wide=is_wide)
        if row.rest.width < width:
            row = Space(space.top(ui.target(HEIGHT)))
        place, colour = row.left(width).middle(height=HEIGHT), signal_colour(ui, number)
        if is_switch:
            draw_switch(ui, place, name, readout.setting[name], colour, readout.flip, is_wide=is_wide)
        else:
            draw_lamp(ui, place, name, readout.lamps[name], colour, is_wide)
