"""The controls that run a board: play, step, speed and the timeline."""

from functools import partial

from lifeedu.display.camera import Camera
from lifeedu.screens import actions
from lifeedu.screens.actions import Commands, action_button
from lifeedu.simulation.board import Board
from lifeedu.simulation.player import FLAT_OUT, Player
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, ROW, SMALL
from lifeedu.ui.widgets import button, slider

BAR = 64
SPEEDS = (1, 2, 4, 6, 10, 15, 30, 60, 120, 250, 500, 1000, 5000, FLAT_OUT)


def player_commands(player: Player) -> Commands:
    def step() -> None:
        player.pause()
        player.board.step(1)

    return {
        actions.PLAY: player.toggle,
        actions.STEP: step,
        actions.FASTER: partial(_change_speed, player, +1),
        actions.SLOWER: partial(_change_speed, player, -1),
    }


def history_commands(player: Player, board: Board) -> Commands:
    def step_back() -> None:
        player.pause()
        board.seek(_heading_for(board) - 1)

    def reset() -> None:
        player.pause()
        board.reset()

    return {
        actions.STEP_BACK: step_back if _heading_for(board) > board.span[0] else None,
        actions.RESET: reset if board.can_reset else None,
    }


def zoom_commands(camera: Camera) -> Commands:
    middle = camera.size[0] / 2, camera.size[1] / 2
    return {
        actions.ZOOM_IN: partial(camera.zoom_about, middle, 1.6),
        actions.ZOOM_OUT: partial(camera.zoom_about, middle, 1 / 1.6),
    }


def transport(ui: Ui, row: Space, player: Player, commands: Commands) -> None:
    """Takes from the left of the row a button for each of these commands that the screen has."""
    for action in (actions.RESET, actions.STEP_BACK, actions.PLAY, actions.STEP):
        if action is actions.PLAY and action in commands:
            label = "Pause" if player.playing else "Resume" if player.interrupted else "Play"
            icon = "pause" if player.playing else "play"
            button(
                ui,
                row.left(168),
                label,
                commands[action],
                icon=icon,
                kind="primary",
                tip=action.tip,
                id="Play",
            )
        elif action in commands:
            action_button(ui, row.left(BAR), action, commands)
    row.left(8)


def speed_slider(ui: Ui, area: Area, player: Player) -> None:
    last, rows = len(SPEEDS) - 1, Space(area, gap=0)
    words = rows.top(28).inset(14, 0)
    ui.canvas.text("Speed", words, SMALL, ui.theme.muted)
    speed = "flat out" if player.speed == FLAT_OUT else f"{player.speed:g}/s"
    ui.canvas.text(speed, words, CONTROL.mono, ui.theme.text, "right")

    def slide(share: float) -> None:
        player.speed = SPEEDS[round(share * last)]

    slider(ui, rows.rest, "Speed", _notch(player) / last, slide, last, "Generations a second  (+ and −)")


def timeline(ui: Ui, area: Area, player: Player, board: Board) -> None:
    (first, last), row = board.span, Space(area)
    for cut, generation in ((row.left, first), (row.right, last)):
        words = f"{generation:,}"
        width = max(ROW, ui.canvas.width_of(words, SMALL.mono))
        ui.canvas.text(words, cut(width), SMALL.mono, ui.theme.muted, "centre")

    def scrub(share: float) -> None:
        player.pause()
        board.seek(first + round(share * (last - first)))

    share = (_heading_for(board) - first) / (last - first) if last > first else 0
    tip = "Timeline: drag to go back through the run"
    slider(ui, row.rest, "Timeline", share, scrub, min(max(last - first, 1), 50), tip)


def _heading_for(board: Board) -> int:
    return board.generation if board.target is None else board.target


def _notch(player: Player) -> int:
    return next(index for index, speed in enumerate(SPEEDS) if speed >= player.speed)


def _change_speed(player: Player, notches: int) -> None:
    player.speed = SPEEDS[min(max(_notch(player) + notches, 0), len(SPEEDS) - 1)]
