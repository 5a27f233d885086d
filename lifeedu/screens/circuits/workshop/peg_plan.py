"""What is drawn over a pegboard's cells: the parts, each stream's line, and a mark at each crossing."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise

from lifeedu.labs.workshop.crossings import Outcome
from lifeedu.labs.workshop.glider_puzzle import FENCE, GliderPuzzle
from lifeedu.labs.workshop.pegboard import HEADINGS, PITCH, Layout, Leg, Part, Routes
from lifeedu.labs.workshop.puzzle import Slot
from lifeedu.screens.circuits import terminals
from lifeedu.screens.circuits.overlay import join
from lifeedu.screens.circuits.placing import Placer
from lifeedu.screens.circuits.wires import signal_colour
from lifeedu.screens.circuits.workshop.editor import Readout
from lifeedu.screens.circuits.workshop.peg_terminals import in_view, place_terminals, terminal_width
from lifeedu.system.drawing import Segment
from lifeedu.ui.area import Area, Point
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import Colour

# As shares of the distance from one row of pegs to the next.
RING = 0.42  # Round a part.
_MARK = 0.22
_ARROW = 0.09
_ROCK = 0.3
_EXIT = 1 + FENCE / (2 * PITCH)  # Of a stream's last step. The mark hides the fence's eater.
_LINE_WIDTH = 0.04
_TERMINAL, _TERMINAL_ON_SHOW = 0.52, 0.72  # The height of a switch or a lamp.

_PAST_A_SWITCH = 0.66  # Of a stream's first step, where its timing is written.

_TALLEST_TERMINAL = 88
_LINE_OPACITY = 170
_STEPS_A_PEG = 6  # The points of a stream that a label keeps clear of.


def outcome_colour(ui: Ui, outcome: Outcome) -> Colour:
    return {"vanish": ui.theme.good, "miss": ui.theme.second, "wreck": ui.theme.bad}[outcome]


def draw_part_sign(ui: Ui, part: Part, centre: Point, radius: float, colour: Colour) -> None:
    """Draw the arrowhead that shows which way a gun points, or the bar that shows how a reflector lies."""
    x, y = centre
    if part.fires:
        dx, dy = (step / math.sqrt(2) for step in HEADINGS[part.facing])
        size = radius * 0.34
        base = x + dx * radius, y + dy * radius
        corners = [(1.5 * dx, 1.5 * dy), (-dy, dx), (dy, -dx)]
        ui.canvas.path(
            [(base[0] + across * size, base[1] + down * size) for across, down in corners], colour, 0
        )
    elif part.kind == "reflector":
        mirror = Area(x - radius, y - 2, 2 * radius, 4)
        ui.canvas.box(Area(x - 2, y - radius, 4, 2 * radius) if part.upright else mirror, colour, 2)


class PegPlan:
    """Draws a pegboard's parts, streams and crossings, using `point_of` to find each peg on screen.

    Make a new one for each frame, since it remembers where it has put words.
    """

    def __init__(self, ui: Ui, puzzle: GliderPuzzle, point_of: Callable[[Slot], Point]) -> None:
        self.ui = ui
        self.puzzle = puzzle
        self.point_of = point_of
        self._terminals: dict[str, Area] = {}
        self._written: list[Area] = []
        self._placer: Placer | None = None  # Only on show, since an edit must move no switch.

    @property
    def pitch(self) -> float:
        return self.point_of((1, 0))[0] - self.point_of((0, 0))[0]

    @property
    def _pen(self) -> float:
        return max(3, self.pitch * _LINE_WIDTH)

    @property
    def _terminal_height(self) -> float:
        share = _TERMINAL_ON_SHOW if self._placer else _TERMINAL
        return min(max(self.pitch * share, terminals.HEIGHT), _TALLEST_TERMINAL)

    def area_of(self, slot: Slot) -> Area:
        x, y = self.point_of(slot)
        return Area(x, y, 0, 0).inset(-self.pitch * RING)

    def draw(self, layout: Layout, routes: Routes, readout: Readout | None, selected: Slot | None) -> None:
        """Draw the pegs, parts and streams. With no `readout`, the switches and lamps are only named."""
        taken = {part.at for part in layout.pieces}
        for peg in self.puzzle.slots:
            if peg not in taken:
                self.ui.canvas.dot(self.point_of(peg), max(4, self.pitch / 16), self.ui.theme.disabled)
        self._draw_design(layout, routes, readout, selected)

    def draw_on_show(self, layout: Layout, routes: Routes, readout: Readout, cells: list[Area]) -> None:
        """Draw the design for a class, with large switches, lamps and labels that keep clear of `cells`."""
        things = [*cells, *(self.area_of(part.at) for part in layout.pieces)]
        things += [Area(*self._exit_point(leg), 0, 0).inset(-self.pitch * _MARK) for leg in routes.exits]
        for leg in routes.legs:
            start, end = self.point_of(leg.pegs[0]), self.point_of(leg.pegs[-1])
            steps = _STEPS_A_PEG * len(leg.pegs)
            if routes.has_timing:
                things.append(Area(*self._timing_points(leg)[0], 0, 0).inset(-self._terminal_height / 3))
            things += [terminals.about(_between(start, end, n / steps), 8, 8) for n in range(steps)]
        self._placer = Placer(self.ui.canvas.visible.inset(6), things)
        self._draw_design(layout, routes, readout, None)

    def _draw_design(
        self, layout: Layout, routes: Routes, readout: Readout | None, selected: Slot | None
    ) -> None:
        ui = self.ui
        taken = {part.at for part in layout.pieces}
        ui.canvas.lines((stroke for leg in routes.legs for stroke in self._line(leg, routes)), self._pen)
        hit = {leg.pegs[-1]: leg for leg in routes.hits}
        parts, crossings = (*self.puzzle.fixed, *layout.pieces), routes.crossings
        for part in parts:
            if part.kind == "rock":
                self._rock(part.at, self._colour(part, is_hit=part.at in hit))
            else:
                self._part(part, is_own=part.at in taken, is_selected=part.at == selected)
        for peg, outcome, _ in crossings:
            ui.canvas.dot(self.point_of(peg), self.pitch * _MARK, outcome_colour(ui, outcome), self._pen)
        for leg in routes.exits:
            self._exit(leg)
        if readout and readout.fault:
            self._point_out(readout.fault.at, readout.fault.pin, routes)
        # Words come in order of need, since on a small board the last may find no room.
        if readout and not self._placer:
            self._terminals = place_terminals(ui, self.puzzle, self.point_of, self._terminal_height)
        self._written = list(self._terminals.values())
        for leg in routes.legs if routes.has_timing else ():
            self._timing(leg)
        for peg, outcome, _ in crossings:
            self._label("mess" if outcome == "wreck" else outcome, peg, _MARK, outcome_colour(ui, outcome))
        guarded = {leg.source for each in crossings if each.outcome == "vanish" for leg in each.legs}
        for part in parts:
            if part.at in hit and part.kind != "rock":
                text = "at risk" if hit[part.at].source in guarded else "broken"
                self._label(text, part.at, RING, ui.theme.bad, above=bool(part.name) and part.at[1] > 0)
            elif not part.name:
                self._name(part, self._colour(part, part.at in taken, part.at in hit), routes.has_timing)
        for part in (part for part in self.puzzle.fixed if part.name):
            if readout:
                self._terminal(part, readout)
            else:
                self._label(part.name, part.at, _MARK, self._colour(part))

    def _line(self, leg: Leg, routes: Routes) -> Iterator[Segment]:
        """Yield the strokes of one leg of a stream: its line, and an arrowhead between each two pegs."""
        colour = (*signal_colour(self.ui, self.puzzle.signal_of(leg.source))[:3], _LINE_OPACITY)
        dx, dy = (step * self.pitch * _ARROW for step in leg.stream.heading)
        end = self._exit_point(leg) if leg in routes.exits else self.point_of(leg.pegs[-1])
        yield self.point_of(leg.pegs[0]), end, colour
        for start, following in pairwise(map(self.point_of, leg.pegs)):
            x, y = _between(start, following, 0.58)
            yield (x - dx, y), (x, y), colour
            yield (x, y - dy), (x, y), colour

    def _colour(self, part: Part, is_own: bool = False, is_hit: bool = False) -> Colour:
        theme = self.ui.theme
        if part.kind == "rock":
            return theme.bad if is_hit else theme.muted
        return theme.accent if is_own else signal_colour(self.ui, self.puzzle.signal_of(part))

    def _part(self, part: Part, is_own: bool, is_selected: bool) -> None:
        centre, radius = self.point_of(part.at), self.pitch * RING
        colour = self._colour(part, is_own)
        if is_own or part.kind == "lamp":
            self.ui.canvas.dot(
                centre, radius if is_own else self.pitch * _MARK, colour, stroke=self._pen + 4 * is_selected
            )
        if is_own:
            draw_part_sign(self.ui, part, centre, radius, colour)

    def _name(self, part: Part, colour: Colour, has_timing: bool) -> None:
        """Label a part with its kind. Where timings are shown, a reflector says what it adds to them."""
        text = "+1" if has_timing and part.kind == "reflector" else part.kind
        has_cells_below = part.fires and part.facing in ("ne", "nw")
        self._label(text, part.at, _ROCK if part.kind == "rock" else RING, colour, above=has_cells_below)

    def _rock(self, peg: Slot, colour: Colour) -> None:
        x, y = self.point_of(peg)
        radius = self.pitch * _ROCK
        angles = (math.tau * corner / 6 for corner in range(7))
        corners = [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
        self.ui.canvas.path(corners, colour, self._pen)

    def _timing(self, leg: Leg) -> None:
        """Write a leg's timing on its line, in the first gap between pegs that is free."""
        canvas = self.ui.canvas
        style = terminals.style_for(self._terminal_height * 0.65)
        places = [terminals.about(point, style.line, style.line) for point in self._timing_points(leg)]
        if area := self._claim(places):
            canvas.dot(area.centre, style.line * 0.55, self._colour(leg.source))
            canvas.text(str(leg.timing), area.inset(-style.line / 2, 0), style, self.ui.theme.panel, "centre")

    def _timing_points(self, leg: Leg) -> list[Point]:
        points = [_between(*step, 0.5) for step in pairwise(map(self.point_of, leg.pegs))]
        if leg.source.kind == "switch" and leg.pegs[0] == leg.source.at:  # Its eater should be seen.
            points.insert(0, _between(self.point_of(leg.pegs[0]), self.point_of(leg.pegs[1]), _PAST_A_SWITCH))
        return points

    def _claim(self, places: list[Area]) -> Area | None:
        """Take the first of these places that has no words in it yet."""
        area = next((area for area in places if not any(map(area.meets, self._written))), None)
        self._written += [area] if area else []
        return area

    def _label(self, text: str, peg: Slot, radius: float, colour: Colour, above: bool = False) -> None:
        """Draw a label straight below, above or beside a peg, where it is clear of the diagonal streams."""
        canvas = self.ui.canvas
        x, y = self.point_of(peg)
        style = terminals.style_for(self._terminal_height * 0.65)
        width = canvas.width_of(text, style) + 12
        away = self.pitch * radius + 2
        area: Area | None
        if self._placer:
            area = self._placer.somewhere(Area(x, y, 0, 0).inset(-away), width, style.line)
        else:
            down, across = (away + style.line / 2) * (-1 if above else 1), away + width / 2
            centres = (x, y + down), (x, y - down), (x + across, y), (x - across, y)
            area = self._claim([terminals.about(centre, width, style.line) for centre in centres])
        if area:
            canvas.box(area, self.ui.theme.panel, 8)
            canvas.text(text, area, style, colour, "centre")

    def _exit_point(self, leg: Leg) -> Point:
        return _between(self.point_of(leg.pegs[-2]), self.point_of(leg.pegs[-1]), _EXIT)

    def _exit(self, leg: Leg) -> None:
        ui = self.ui
        centre = self._exit_point(leg)
        radius = self.pitch * _MARK
        facing = next(name for name, heading in HEADINGS.items() if heading == leg.stream.heading)
        ui.canvas.dot(centre, radius, ui.theme.control)
        ui.canvas.icon(facing, Area(*centre, 0, 0), ui.theme.text, size=min(1.5 * radius, 48))

    def _terminal(self, part: Part, readout: Readout) -> None:
        ui = self.ui
        colour, height = self._colour(part), self._terminal_height
        if self._placer:
            site = Area(*self.point_of(part.at), 0, 0).inset(-self.pitch * _MARK)
            area = self._placer.somewhere(site, terminal_width(ui, part, height), height)
            join(ui, site, area, colour, self._pen)
            area = in_view(ui, area)
        else:
            area = self._terminals[part.name]
        if part.kind == "lamp":
            terminals.draw_lamp(ui, area, part.name, readout.lamps[part.name], colour)
        else:
            terminals.draw_switch(ui, area, part.name, readout.setting[part.name], colour, readout.flip)

    def _point_out(self, peg: Slot | None, lamp: str, routes: Routes) -> None:
        places = [self.point_of(part.at) for part in self.puzzle.fixed if lamp and part.name == lamp]
        places += [self._exit_point(leg) for leg in routes.exits if leg.pegs[-1] == peg]
        for place in places or ([self.point_of(peg)] if peg else []):
            self.ui.canvas.dot(place, self.pitch * (RING + _ARROW), self.ui.theme.bad, stroke=5)


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
