"""A rule as switches, pictures or sliders, whichever suits its family."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from lifeedu.core.arrays import Grid
from lifeedu.core.errors import LifeError
from lifeedu.core.rule import Generations, Hensel, LifeLike, Model, Rule, Wolfram
from lifeedu.core.rule.generations import MOST_STATES
from lifeedu.core.rule.hensel import Shape, picture_of, shapes_of
from lifeedu.core.rule.life_like import COUNTS
from lifeedu.core.rule.wolfram import TRIPLES
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, SMALL
from lifeedu.ui.widgets import Kind, button, caption, slider, switch, write

Choose = Callable[[Rule], object]

SHARE_SLIDER = 70  # Its height.
_SWITCH = 48
_SWITCHES_HEIGHT = 174
_TILE_HEIGHT = 84
_SHAPES_ACROSS = 5
_ONE_ROW_FROM = 520  # The width at which all eight triples stand side by side.
_SHARE_STEPS = 20
_PARTS = {"birth": "A dead cell is born with", "survival": "A live cell survives with"}


class RuleEditor:
    """The controls that change a rule, chosen to suit its family.

    It does not hold the rule: `draw` is given one, and calls `choose` with the changed rule. A plain editor
    leaves out "Edit by shape" and "States", so that the rule stays in its own family.
    """

    def __init__(self, is_plain: bool = False) -> None:
        self._is_plain = is_plain
        self._by_shape = False
        self._opened = "birth", 3  # The count whose shapes are in view.

    @staticmethod
    def height(rule: Rule, width: float) -> float:
        """Return the height that a plain editor needs for this rule."""
        if isinstance(rule, Model):
            return SHARE_SLIDER * len(rule.SETTINGS)
        if isinstance(rule, Wolfram):
            return SMALL.line + (_TILE_HEIGHT + 8) * (1 if width >= _ONE_ROW_FROM else 2)
        return _SWITCHES_HEIGHT

    def draw(self, ui: Ui, space: Space, rule: Rule, choose: Choose) -> None:
        if isinstance(rule, Model):
            model_sliders(ui, space, rule, choose)
        elif isinstance(rule, Wolfram):
            _triples(ui, space, rule, choose)
        elif isinstance(rule, Generations):
            self._counts(ui, space, rule.core, rule.states, choose)
        elif isinstance(rule, LifeLike | Hensel):
            self._counts(ui, space, rule, 2, choose)
        else:
            words = "A head becomes a tail, and a tail becomes wire. One or two heads make wire a head."
            write(ui, space, words, SMALL, ui.theme.muted)

    def _counts(self, ui: Ui, space: Space, core: LifeLike | Hensel, states: int, choose: Choose) -> None:
        rule = Hensel.of(core)

        def change(part: str, shapes: frozenset[Shape]) -> None:
            choose(Generations.having(replace(rule, **{part: shapes}).simplest(), states))

        for part, words in _PARTS.items():
            caption(ui, space, words)
            shapes: frozenset[Shape] = getattr(rule, part)
            for count, area in zip(COUNTS, space.top(_SWITCH).columns(len(COUNTS), gap=4), strict=True):
                whole = shapes_of(count)
                kind: Kind = "primary" if whole <= shapes else "chosen" if whole & shapes else "plain"
                press: Command = partial(change, part, shapes - whole if whole <= shapes else shapes | whole)
                if self._by_shape:
                    press = partial(self._open, part, count)
                button(ui, area, str(count), press, kind=kind, id=f"{part} {count}")
                if self._by_shape and self._opened == (part, count):
                    ui.canvas.outline(area.inset(-2), ui.theme.text, 3)
            if self._by_shape and self._opened[0] == part:
                _shapes(ui, space, self._opened[1], shapes, partial(change, part))
        if not self._is_plain:
            tip = "Let it matter where the neighbours are. Pick a count, and then its shapes"
            switch(
                ui, space.top(_SWITCH), "Edit by shape", self._by_shape, self._flip, tip, id="rule/by-shape"
            )
            _states(
                ui, Space(space.top(_SWITCH)), states, lambda number: choose(Generations.having(core, number))
            )

    def _flip(self) -> None:
        self._by_shape = not self._by_shape

    def _open(self, part: str, count: int) -> None:
        self._opened = part, count


def share_slider(
    ui: Ui,
    area: Area,
    label: str,
    share: float,
    change: Callable[[float], object],
    id: str,
    steps: int = _SHARE_STEPS,
) -> None:
    def slide(to: float) -> None:
        if (rounded := round(to * steps) / steps) != share:
            change(rounded)

    space = Space(area, gap=0)
    words = Space(space.top(SMALL.line + 2))
    ui.canvas.text(f"{share:.0%}", words.right(64), CONTROL.mono, ui.theme.text, "right")
    ui.canvas.text(label, words.rest, SMALL, ui.theme.text)
    slider(ui, space.rest, id, share, slide, steps, label=label)


def model_sliders(ui: Ui, space: Space, model: Model, choose: Choose, but_for: str = "") -> None:
    def change(name: str, share: float) -> None:
        choose(model.having(name, share))

    for name, label in model.SETTINGS.items():
        if name != but_for:
            area = space.top(SHARE_SLIDER, gap=0)
            share_slider(ui, area, label, getattr(model, name), partial(change, name), f"setting/{name}")


def _states(ui: Ui, row: Space, states: int, change: Callable[[int], object]) -> None:
    tip = "With more than two, a cell that dies fades away first"
    more = partial(change, states + 1) if states < MOST_STATES else None
    button(ui, row.right(_SWITCH), "", more, icon="plus", tip=tip, id="rule/more-states", name="More states")
    ui.canvas.text(str(states), row.right(_SWITCH), CONTROL.mono, ui.theme.text, "centre")
    fewer = partial(change, states - 1) if states > 2 else None
    button(
        ui, row.right(_SWITCH), "", fewer, icon="minus", tip=tip, id="rule/fewer-states", name="Fewer states"
    )
    ui.canvas.text("States", row.rest, CONTROL, ui.theme.text)


def _shapes(
    ui: Ui, space: Space, count: int, chosen: frozenset[Shape], change: Callable[[frozenset[Shape]], object]
) -> None:
    shapes = sorted(shapes_of(count))
    rows = [space.top(_TILE_HEIGHT, gap=4) for _ in range(0, len(shapes), _SHAPES_ACROSS)]
    for shape, area in zip(
        shapes, (place for row in rows for place in row.columns(_SHAPES_ACROSS, 4)), strict=False
    ):
        name = f"{count}{shape[1]}"
        is_on = shape in chosen
        flip = partial(change, chosen ^ {shape})
        button(ui, area, "", flip, kind="chosen" if is_on else "plain", id=f"shape/{name}", name=name)
        inside = Space(area.inset(4), gap=0)
        ui.canvas.text(
            name, inside.bottom(SMALL.line), SMALL, ui.theme.accent if is_on else ui.theme.muted, "centre"
        )
        _cells(ui, inside.rest.inset(2), picture_of(shape))
        if is_on:
            ui.canvas.outline(area, ui.theme.accent, 2)


def _triples(ui: Ui, space: Space, rule: Wolfram, choose: Choose) -> None:
    """Draw a tile for each row of three cells, in the order of the binary digits of the rule's number."""
    caption(ui, space, f"Rule {rule.number}: under these three cells comes…")
    across = len(TRIPLES) if space.rest.width >= _ONE_ROW_FROM else len(TRIPLES) // 2
    rows = [space.top(_TILE_HEIGHT) for _ in range(0, len(TRIPLES), across)]
    for triple, area in zip(
        reversed(TRIPLES), (place for row in rows for place in row.columns(across, 4)), strict=True
    ):
        is_on = rule.gives_birth(triple)
        flip = partial(choose, Wolfram(rule.number ^ 1 << triple)) if triple else _keep_space_empty
        tip = f"Worth {1 << triple} in the rule’s number" if triple else "Empty space must stay empty"
        button(
            ui,
            area,
            "",
            flip,
            kind="chosen" if is_on else "plain",
            tip=tip,
            id=f"triple/{triple:03b}",
            name=f"{triple:03b}",
        )
        above = np.array([list(map(int, f"{triple:03b}"))], np.uint8)
        side = min((area.width - 10) / 3, (area.height - 20) / 2)
        upper, lower = area.middle(3 * side, 2 * side + 2).rows(2, gap=2)
        _cells(ui, upper, above)
        _cells(ui, lower, np.array([[is_on]], np.uint8))


def _keep_space_empty() -> None:
    raise LifeError("that tile stays off: it would fill all the empty space at once")


def _cells(ui: Ui, area: Area, cells: Grid) -> None:
    height, width = cells.shape
    side = min(area.width / width, area.height / height)
    first = area.middle(width * side, height * side)
    ui.canvas.box(first.inset(-1), ui.theme.muted, 2)
    for (y, x), is_alive in np.ndenumerate(cells):
        place = Area(first.x + x * side, first.y + y * side, side, side).inset(1)
        ui.canvas.box(place, ui.theme.accent if is_alive else ui.theme.page, 1)
