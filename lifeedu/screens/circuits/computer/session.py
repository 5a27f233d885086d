"""Running a program, as the buttons do: on and on, a step at a time, or slowly and from close by."""

import math
from bisect import bisect_left
from collections import deque
from collections.abc import Collection, Iterable
from functools import partial

from lifeedu.core.box import Box
from lifeedu.core.words import counted
from lifeedu.labs.circuits.lapping import BUDGET, SLOW, URGENT_BUDGET
from lifeedu.labs.circuits.wavefront import Collision
from lifeedu.labs.computer.language import Output, Program
from lifeedu.labs.computer.running import Computer, eaters_by_line
from lifeedu.life.simulation.player import Player
from lifeedu.screens.circuits.computer.close_up import CloseUp, busy_site
from lifeedu.screens.circuits.computer.flow import flow_of
from lifeedu.screens.circuits.computer.legs import MachinePart, paced
from lifeedu.screens.circuits.computer.machine_map import box_round
from lifeedu.screens.circuits.computer.plan import plan
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.display.board_view import BoardView
from lifeedu.ui.display.camera import Camera

_SLOW_SPEEDS = (4, SLOW, 60, 500, 4000, 30_000)  # Generations a second.
_LAPS_A_SECOND = (1 / 8, 1 / 2, 1, 3, math.inf)
_FIRST_LAP_HASTE = 3  # Laps a second.
_FLIGHT_SECONDS = 3
_SHORT_FLIGHT = 1.2
_LEAD = 64  # Generations, at least, from the end of a dive to its collision.
_STRIDES_BETWEEN_LOOKS = 20
_ROOM_FOR_NAMES = 8  # East of the machine, one part in this many of its width is kept for the map's names.
_CLOSE_UP = 32  # Cells from a collision to the edge of the view.


class Session:
    """The glider computer at work, with the player that runs it and the view that shows it.

    One session runs one program after another, and closes the computer when it closes. `is_close` is True
    from a `dive` down to one glider until `show_all`. While `shows_cells`, the map takes the diagram's place.
    It is `Debuggable`: a run stops before any line that is among the `breakpoints` given to `tick`.
    """

    def __init__(self, shell: Shell, computer: Computer) -> None:
        self.computer = computer
        self._lap = lap = computer.circuit.lap
        self.speeds = (*_SLOW_SPEEDS, *(lap * laps for laps in _LAPS_A_SECOND))
        box = computer.circuit.box
        self.whole = box._replace(width=box.width + box.width // _ROOM_FOR_NAMES)
        self.player = Player(computer, speed=lap)
        self.view = BoardView(shell.window, "Board", computer.board, Camera(self.whole))
        self.close_up = CloseUp(computer)
        self.shows_cells = False
        self.inputs: deque[int] = deque()  # For INP, before the user is asked.
        self.given: tuple[int, ...] = ()  # The inputs as they were at the start.
        self.earlier_output: list[Output] = []  # Of the runs before this one, in a lesson.
        self.is_close = False
        self.eaters = eaters_by_line(computer.program)
        self._usual_speed: float = lap
        self._is_warned = False
        self.is_being_debugged = False  # Since it was loaded, it has been stepped or has met a breakpoint.
        self._stopped_at: int | None = None  # The generation at which a breakpoint last stopped it.

    def load(self, program: Program, inputs: Iterable[int] = ()) -> None:
        """Put a program into the computer, and start its first lap at once, since that fills the memory."""
        self.computer.load(program)
        self.eaters = eaters_by_line(program)
        self.inputs = deque(inputs)
        self.earlier_output = []
        self.given = tuple(self.inputs)
        self._is_warned = self.is_being_debugged = False
        self._stopped_at = None
        self.close_up.look_at(MachinePart.PROGRAM)
        if self.is_close:
            self.show_all()
        self.player.go_to(self._lap, _FIRST_LAP_HASTE * self._lap)

    def relabel(self, program: Program) -> None:
        """Take a program that differs only in its names, comments or layout, and let the run go on."""
        self.computer.program = program
        self.eaters = eaters_by_line(program)

    @property
    def output(self) -> list[Output]:
        return self.earlier_output + self.computer.output

    @property
    def is_asking(self) -> bool:
        return self.computer.wants_input and self.player.busy and not self.inputs

    @property
    def has_run(self) -> bool:
        """Whether the program has been started. The first lap does not count: it comes with the loading."""
        return self.player.playing or self.is_being_debugged or self.computer.generation > self._lap

    @property
    def is_moving(self) -> bool:
        return self.player.busy and self.has_run and not self.is_asking

    @property
    def is_fast(self) -> bool:
        """Whether the instructions come too quickly for each to be followed."""
        return self.is_moving and self.player.speed > self._lap

    @property
    def is_running(self) -> bool:
        return self.player.playing

    @property
    def is_at_breakpoint(self) -> bool:
        return self._stopped_at == self.computer.generation and not self.player.busy

    @property
    def can_go_back(self) -> bool:
        return self.computer.can_go_back

    def pause(self) -> None:
        self.player.pause()

    def run(self) -> None:
        if self.computer.is_halted and not self.is_close:
            self.load(self.computer.program)
        self.player.play()

    def step(self) -> None:
        """Run to the end of one instruction, at a useful speed even if the gliders have been slowed down."""
        if self.computer.is_halted:
            self.load(self.computer.program)
        if self.is_close:  # The gliders would be gone in a flash.
            self.show_all()
        speed = self.player.speed if self.player.speed >= self._lap * _LAPS_A_SECOND[0] else self._lap
        self.player.go_to(max(self.computer.end_of_lap, 2 * self._lap), speed)
        self.is_being_debugged = True

    def back(self) -> None:
        """Undo one instruction. A number that was typed for it will be asked for again."""
        computer = self.computer
        if self.is_close:
            self.show_all()
        self.player.pause()
        computer.go_back()
        self.inputs = deque(self.given[computer.inputs_taken :])
        self.is_being_debugged = True
        self._is_warned = False
        self._stopped_at = None
        acting = flow_of(computer).acting
        self.close_up.look_at(acting if acting and acting in plan().sites else MachinePart.PROGRAM)

    def tick(self, seconds: float, breakpoints: Collection[int] = ()) -> None:
        """Let time pass. Pause at a breakpoint, at a halt, and once on seeing that there will be none."""
        computer = self.computer
        if computer.generation == self._lap and not self.is_being_debugged:
            self._stop_at_any(breakpoints)  # The first line was reached as the program was loaded.
        laps = computer.laps
        if computer.wants_input and self.inputs:
            computer.give(self.inputs.popleft())
        was_halted = computer.is_halted
        if self.is_moving and not self.shows_cells:
            self.close_up.tick(seconds, flow_of(computer).acting)
        # Small steps are slow to work out, and would make a flight jerk.
        if not (self.view.camera.is_flying and self.player.playing and self.player.speed <= SLOW):
            is_urgent = self.player.speed > self._lap or computer.laps == 0
            self.player.tick(self._paced(seconds), URGENT_BUDGET if is_urgent else BUDGET)
        has_just_halted = computer.is_halted and not (was_halted or self.is_close)
        if has_just_halted or (computer.is_repeating and not self._is_warned):
            self._is_warned = computer.is_repeating
            self.player.pause()
        elif computer.laps > laps:  # A frame never runs on past the end of a lap.
            self._stop_at_any(breakpoints)

    def _stop_at_any(self, breakpoints: Collection[int]) -> None:
        """Pause a run if the next instruction has a breakpoint, and bring the values into view."""
        instruction = self.computer.instruction
        if self.player.playing and instruction and instruction.line in breakpoints:
            self.player.pause()
            self._stopped_at = self.computer.generation
            self.is_being_debugged = True
            if self.shows_cells:
                self.show_diagram()

    def _paced(self, seconds: float) -> float:
        """Stretch or shorten a frame's time, at the speeds at which an instruction can be followed."""
        computer, speed = self.computer, self.player.speed
        if computer.laps == 0:  # It only fills the memory, so there is nothing to follow.
            return seconds * max(_FIRST_LAP_HASTE * self._lap / speed, 1) if self._is_in_laps else seconds
        if not self._is_in_laps or self.is_fast or not self.is_moving:
            return seconds
        return paced(computer.generation, seconds * speed / self._lap) / speed

    @property
    def _is_in_laps(self) -> bool:
        return self.player.speed not in _SLOW_SPEEDS and self.has_run and not self.is_close

    def start_close(self) -> None:
        """Cut to one gate in the adder, with the machine still."""
        self._come_close()
        self.view.camera.frame(busy_site(self.computer, MachinePart.ADDER).grown(_CLOSE_UP), ease=False)
        self.player.speed = SLOW

    def _come_close(self) -> None:
        if not self.is_close:
            self._usual_speed = max(self.player.speed, self._lap * _LAPS_A_SECOND[0])
        self.is_close = self.shows_cells = True

    def dive(self) -> None:
        """Fly down to where a lone glider is about to collide, and watch it slowly."""
        self._come_close()
        self._look_for_a_collision(until=self.computer.end_of_lap + self._lap)

    def _look_for_a_collision(self, until: int) -> None:
        computer = self.computer
        collision = plan().wavefront.next_collision(computer.cells, computer.generation, 2 * _LEAD)
        # The gliders may be on their way home, or have no instruction yet.
        is_worth_waiting = collision is None or computer.laps == 0
        if is_worth_waiting and computer.generation < until:
            stride = computer.longest_stride
            later = (computer.generation // stride + _STRIDES_BETWEEN_LOOKS) * stride
            self.player.go_to(later, _FIRST_LAP_HASTE * self._lap, partial(self._look_for_a_collision, until))
            return
        if collision is None:  # It has halted, with every bit 0. The streams at rest still collide.
            site = next(each.box for each in computer.circuit.landmarks if each.kind == "collision")
            collision = Collision(site.x, site.y, computer.generation)
        self.view.camera.fly_to(Box(collision.x, collision.y, 1, 1).grown(_CLOSE_UP), _FLIGHT_SECONDS)
        self.player.speed = SLOW
        self.player.go_to((collision.generation // _LEAD - 1) * _LEAD, self._lap, then=self.player.play)

    def show_all(self, flight_seconds: float = _FLIGHT_SECONDS) -> None:
        self.shows_cells = True
        self.view.camera.fly_to(self.whole, flight_seconds if self.is_close else _SHORT_FLIGHT)
        if self.is_close:
            self.player.speed = self._usual_speed
            self.player.pause()
        self.is_close = False

    def show_diagram(self) -> None:
        self.show_all()
        self.view.camera.frame(self.whole, ease=False)
        self.shows_cells = False

    def show_eaters(self, line: int) -> None:
        self.shows_cells = True
        self.view.camera.fly_to(box_round(self.eaters[line]), _SHORT_FLIGHT)

    @property
    def notch(self) -> int:
        """The speed's place on the slider. A page may have set a speed that lies between two."""
        return bisect_left(self.speeds, self.player.speed)

    def set_notch(self, notch: int) -> None:
        self.player.speed = self.speeds[min(max(notch, 0), len(self.speeds) - 1)]

    def speed_in_words(self) -> str:
        laps = self.player.speed / self._lap
        if laps == math.inf:
            return "full speed"
        if self.player.speed in _SLOW_SPEEDS:
            return f"{self.player.speed:,} generations/s"
        return f"{counted(round(laps), 'instruction')}/s" if laps >= 1 else f"1 instruction/{1 / laps:.0f} s"

    def close(self) -> None:
        self.view.close()
        self.close_up.close()
        self.computer.close()
