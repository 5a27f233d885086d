"""Under a rule with more than two states: a brush for each, in a strip beside the board."""

from dataclasses import replace
from functools import partial

from lifeedu.core.rule import Rule
from lifeedu.core.rule.many_states import StateLegend
from lifeedu.life.pictures.look import Look
from lifeedu.life.pictures.sprites import cell_sprites
from lifeedu.ui.area import Area, Space
from lifeedu.ui.display.tools import Pencil
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW, SMALL
from lifeedu.ui.widgets import button, panel

BRUSHES_HEIGHT = ROW
_MOST_SHOWN = 4  # With more, the last brush steps through the rest.
_SWATCH = 30
_PADDING = 10
_GAP = 4


class Brushes:
    """The strip of buttons that choose which state the pencil draws."""

    def __init__(self, pencil: Pencil, on_take: Command = lambda: None) -> None:
        self._pencil = pencil
        self._on_take = on_take
        self._kind: object = None

    def follow(self, rule: Rule) -> None:
        """Take up the rule's usual brush if the kind of rule has changed, or lacks the present state."""
        if self._kind is not type(rule) or self._pencil.brush >= rule.states:
            self._kind = type(rule)
            self._pencil.brush = rule.usual_brush

    def draw(self, ui: Ui, area: Area, rule: Rule, look: Look) -> None:
        legend = rule.legend
        brush = self._pencil.brush
        if not isinstance(legend, StateLegend):
            return
        row = panel(ui, area, "brushes", _GAP)
        states = list(range(min(rule.states, _MOST_SHOWN)))
        if rule.states > _MOST_SHOWN:
            states[-1] = last = max(brush, states[-1])
            for icon, state in (("plus", last + 1), ("minus", last - 1)):
                step = partial(self._take, state) if _MOST_SHOWN - 1 <= state < rule.states else None
                button(
                    ui,
                    row.right(ROW, _GAP),
                    "",
                    step,
                    icon=icon,
                    kind="quiet",
                    id=f"brush/{icon}",
                    tip="Another fading state",
                )
        sprites = cell_sprites(
            replace(look, grid=False, spotlight=None), rule, round(_SWATCH * ui.canvas.scale)
        )
        for state, place in zip(states, row.rest.columns(len(states), _GAP), strict=True):
            name = legend.name_of(state).capitalize()
            take = partial(self._take, state)
            button(
                ui,
                place,
                "",
                take,
                kind="chosen" if state == brush else "quiet",
                id=f"brush/{state}",
                name=name,
                tip=f"Draw: {name.lower()}",
            )
            has_room = ui.canvas.width_of(name, SMALL) + _SWATCH + 2 * _PADDING < place.width
            width = _SWATCH + (_PADDING + ui.canvas.width_of(name, SMALL) if has_room else 0)
            inside = Space(place.middle(width), gap=_PADDING)
            ui.canvas.image(sprites[min(state, len(sprites) - 1)], inside.left(_SWATCH))
            if has_room:
                ui.canvas.text(name, inside.rest, SMALL, ui.theme.accent if state == brush else ui.theme.text)

    def _take(self, state: int) -> None:
        self._pencil.brush = state
        self._on_take()
