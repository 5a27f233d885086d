"""The teacher's screen for the game. It is projected, so it never says whose a cell is."""

from functools import partial
from typing import NamedTuple

import numpy as np

from lifeedu.core.words import counted
from lifeedu.school.classroom.activities.cells.conductor import Conductor
from lifeedu.school.classroom.activities.cells.game import ROUNDS, CellGame, CellPhase
from lifeedu.school.classroom.protocol.agenda import Pacing
from lifeedu.school.classroom.teacher.room import Room
from lifeedu.screens.classroom.activities.cells.pictures import draw_neighbourhood
from lifeedu.screens.classroom.activities.cells.show import GameShow, draw_headline
from lifeedu.screens.classroom.activities.cells.stopwatch import time_this_computer
from lifeedu.screens.classroom.activities.cells.wording import RULE
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.job import Job
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.panels.text import prose_height, write_prose
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, READING, ROW, TITLE, Style
from lifeedu.ui.widgets import button, progress_bar

_INVITATION = "\n\n".join(
    (
        "Each of you is a **cell**. You see only your eight neighbours.",
        "Say what you do next. Then all the cells change at once.",
        " ".join(RULE),
        "Nobody is named for a slip.",
    )
)
_EXAMPLE = np.array([[0, 1, 0], [0, 0, 1], [1, 0, 0]], np.uint8)
_EXAMPLE_SHARE = 0.38  # Of the width.
_BAR_SHARE = 0.4
_ENDING = CellPhase.SPEED, CellPhase.SHADER


class WaysOut(NamedTuple):
    """The ways out of a game that a lesson has led into."""

    back: Command  # To the step that came before.
    on: Command  # To the next step.


class CellsPage(Screen):
    """The page that invites a class to be the board, and then runs the game from a clicker.

    If a lesson has led here, a press before anybody has answered skips the game.
    """

    def __init__(self, shell: Shell, room: Room) -> None:
        self._shell = shell
        self._room = room
        self.conductor = Conductor(room)
        self.ways_out: WaysOut | None = None
        self._show = GameShow(shell)
        self._timing: Job | None = None

    def commands(self) -> Commands:
        can_go_back = self._game or self.ways_out or self.conductor.can_resume
        return {actions.NEXT: self._next_press()[1], actions.PREVIOUS: self._go_back if can_go_back else None}

    def tick(self, seconds: float) -> bool:
        game = self._game
        if not (game and game.phase in _ENDING and game.machine is None):
            self.close()
        elif self._timing is None:
            self._timing = Job("", time_this_computer(self._shell), self.conductor.report)
        elif self._timing.tick(seconds):
            return True
        return self._show.tick(seconds)

    def draw(self, ui: Ui, area: Area) -> None:
        space = Space(area.inset(8, 0), gap=12)
        footer = space.bottom(ROW)
        if (game := self._game) is None:
            self._draw_invitation(ui, space)
        elif game.phase is CellPhase.ASKING:
            self._draw_asking(ui, space, game)
        else:
            self._show.draw(ui, space.rest, game)
        self._draw_footer(ui, Space(footer), game)

    def close(self) -> None:
        if self._timing:
            self._timing.cancel()
        self._timing = None

    @property
    def _game(self) -> CellGame | None:
        self._show.follow(self.conductor.game)
        return self.conductor.game

    def _next_press(self) -> tuple[str, Command]:
        """Say what the clicker's forward button does now, and give the command for it."""
        game, go_on = self._game, self.conductor.go_on
        if game is None:
            return "Deal the cells", go_on
        if self._show.is_playing:
            return "Hurry", self._show.hurry
        if self.ways_out and self.conductor.is_untouched:
            return "No answers yet: skip the game", self._leave
        match game.phase:
            case CellPhase.ASKING:
                return "Change all at once", go_on
            case CellPhase.CHANGED if game.number < ROUNDS:
                return "Next round", go_on
            case CellPhase.CHANGED:
                return "Run on" if game.slips else "How did we do?", go_on
            case CellPhase.OUTCOME if not game.has_lasting_damage:
                return "What could one slip do?", go_on
            case CellPhase.OUTCOME | CellPhase.WHAT_IF:
                return "How fast were we?", go_on
            case CellPhase.SPEED:
                return "What were we?", go_on
        return "On with the lesson" if self.ways_out else "Finish", self._leave

    def _go_back(self) -> None:
        if self._game is None and self.ways_out:
            ways, self.ways_out = self.ways_out, None
            ways.back()
        else:
            self.conductor.go_back()

    def _leave(self) -> None:
        self.conductor.stop()
        ways, self.ways_out = self.ways_out, None
        if ways:
            ways.on()

    def _draw_invitation(self, ui: Ui, space: Space) -> None:
        here = len(self._room.here)
        who = (
            f"{counted(here, 'pupil')} {'is' if here == 1 else 'are'} here."
            if here
            else "Nobody is here yet."
        )
        detail = f"{who} The app stands in for anyone who is slow or away."
        draw_headline(ui, space, "The class is the board", detail)
        example = space.right(space.rest.width * _EXAMPLE_SHARE, gap=32)
        draw_neighbourhood(ui, example.inset(0, 8), _EXAMPLE, self._shell.look)
        words = space.rest
        heights = {
            s: prose_height(ui, _INVITATION, s, words.width) for s in (Style(TITLE.size), READING, CONTROL)
        }
        style = next((each for each, height in heights.items() if height <= words.height), CONTROL)
        write_prose(ui, Space(words.middle(height=heights[style])), _INVITATION, style)

    def _draw_asking(self, ui: Ui, space: Space, game: CellGame) -> None:
        finished, expected = self.conductor.turnout()
        count = f"{finished} of {expected} {'has' if finished == 1 else 'have'} answered"
        share = finished / max(expected, 1)
        hands = game.round.hands.values()
        if finished < expected and any(len(hand) > 1 for hand in hands):  # Then each cell shows as it comes.
            done, dealt = self.conductor.cells_done(), sum(map(len, hands))
            count, share = f"{done} of {dealt} cells answered", done / dealt
        is_paused = self._room.agenda.pacing is Pacing.PAUSE
        detail = "The class is paused, so nobody can answer." if is_paused else " ".join(RULE)
        bar = Space(space.rest).top(ROW).middle(height=20)
        bar = Space(bar).right(bar.width * _BAR_SHARE)
        progress_bar(ui, bar, share, ui.theme.good if finished == expected else None)
        draw_headline(ui, space, count if expected else "Nobody holds a cell", detail)
        self._show.draw_boards(ui, space.rest, game)

    def _draw_footer(self, ui: Ui, row: Space, game: CellGame | None) -> None:
        back, tip = self.commands()[actions.PREVIOUS], "Go back. No answer is lost  (Page Up)"
        button(ui, row.left, "", back, icon="left", id="cells/back", name="Back", tip=tip, fades=True)
        if game or self.ways_out:
            label = "Stop the game" if game else "Skip the game"
            button(ui, row.left, label, self._leave, id="cells/stop", once=True, fades=True)
        if not game and self.conductor.can_resume:
            button(
                ui, row.left, "Back to the last game", self.conductor.resume, id="cells/resume", fades=True
            )
        label, command = self._next_press()
        ui.heir = "cells/next"
        button(ui, row.right, label, command, kind="primary", id="cells/next", tip="Page Down", once=True)
        if game and game.phase is CellPhase.OUTCOME and not game.has_lasting_damage:
            skip = partial(self.conductor.go_on, skips_what_if=True)
            button(ui, row.right, "How fast were we?", skip, id="cells/speed", once=True, fades=True)
        if game and game.phase in (CellPhase.ASKING, CellPhase.CHANGED):
            words = f"Round {game.number} of {ROUNDS}"
            ui.canvas.text(words, row.rest.inset(8, 0), CONTROL, ui.theme.muted, "right")
