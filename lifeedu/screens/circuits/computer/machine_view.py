"""The machine as it is seen beside its program: the diagram and the close-up, or else the map."""

from dataclasses import replace

from lifeedu.labs.computer.showing import pieces
from lifeedu.screens.circuits.computer.debugging import spoken
from lifeedu.screens.circuits.computer.diagram import Readings, draw_diagram, draw_part
from lifeedu.screens.circuits.computer.flow import flow_of
from lifeedu.screens.circuits.computer.legs import MachinePart
from lifeedu.screens.circuits.computer.machine_map import MachineMap
from lifeedu.screens.circuits.computer.rooms import Rooms
from lifeedu.screens.circuits.computer.session import Session
from lifeedu.screens.circuits.computer.status import StatusLine
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW

_CARD = 0.36, 0.26  # The output's shares of the map's width and height, in the corner that is empty.
_LEAST_CARD = 80  # Its height.


class MachineView:
    """Draws a session's machine in the rooms that it is given, and says its values aloud."""

    def __init__(self, shell: Shell, session: Session) -> None:
        self._shell = shell
        self._session = session
        self._status = StatusLine(session)

    def draw(
        self, ui: Ui, rooms: Rooms, status: str, line: int | None, may_ask: bool, has_bits: bool
    ) -> None:
        """Draw the machine over its `status`. On the map, the eaters of the program's `line` are ringed."""
        session = self._session
        if rooms.machine is None:
            return
        space = Space(rooms.machine)
        self._status.draw(ui, space, status, may_ask)
        readings = self._readings()._replace(has_bits=has_bits)
        if session.shows_cells:
            self._draw_map(
                ui, space.rest, line, readings if readings.output and not session.is_close else None
            )
        else:
            draw_diagram(ui, space.rest, readings)
        if rooms.close_up:
            session.close_up.draw(ui, rooms.close_up, self._shell.look)
        if rooms.small_map:
            self._draw_map(ui, rooms.small_map, line, None)
        self._announce(ui, status)

    def _readings(self) -> Readings:
        session, computer = self._session, self._session.computer
        given = ", ".join(map(str, session.given))
        if not given and computer.typed is not None and not computer.wants_input:
            given = str(computer.typed)
        flow = flow_of(computer)
        return Readings(
            computer.program, computer.state, flow, given, session.output, is_fast=session.is_fast
        )

    def _draw_map(self, ui: Ui, area: Area, line: int | None, readings: Readings | None) -> None:
        """Draw the cells under their map. If there are `readings`, the output stands in a corner."""
        session = self._session
        rows = Space(area.inset(12))
        rows.bottom(ROW)  # The scale bar is there.
        card = Space(rows.bottom(max(area.height * _CARD[1], _LEAST_CARD))).left(area.width * _CARD[0])
        look = replace(self._shell.look, palette="plain", grid=False)
        with session.view.showing(ui, area, look, explains=False):
            MachineMap(ui, session.view, session.computer).draw(
                session.eaters, line, card if readings else None
            )
            if readings:
                draw_part(ui, card, MachinePart.OUTPUT, readings)

    def _announce(self, ui: Ui, status: str) -> None:
        """Say each output as it comes, and whenever the machine comes to rest, say how it stands."""
        session, computer = self._session, self._session.computer
        if output := pieces(session.output):
            ui.announce(f"Output {len(output)}: {output[-1]}")
        if session.is_asking or not session.player.busy:
            ui.announce(spoken(status, computer.program, computer.state))
