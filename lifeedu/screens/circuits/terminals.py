"""A circuit's switches and lamps. Each is drawn as large as the area that it is given."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from lifeedu.ui.area import Area, Point, Space
from lifeedu.ui.events import Control, Key
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, SMALL, Colour, Style

HEIGHT = 44  # The usual one. The other lengths go with it.

_TRACK_WIDTH, _TRACK_HEIGHT = 56, 30
_STEPPER_WIDTH, _WINDOW_WIDTH = 96, 44  # Of a wide switch's number with its signs, and of a number alone.
_BULB = 17  # Its radius.
_PADDING = 8
_TYPE_STEP = 4  # Type grows in steps, so that a change of layout needs few fonts.


class Terminals(NamedTuple):
    """What a circuit's switches and lamps show, and what a click on a switch does, if anything."""

    setting: Mapping[str, int]
    lamps: Mapping[str, int | None]
    flip: Callable[[str], object] | None = None

    def number(self, bits: Sequence[str]) -> str:
        """Write the number that some switches or lamps spell, or "?" if one of them is not known."""
        values = [{**self.setting, **self.lamps}[bit] for bit in bits]
        return "?" if None in values else str(int("".join(map(str, values)), 2))


def lamps_in_words(setting: Mapping[str, int], lamps: Mapping[str, int | None]) -> str:
    """Say what the lamps show, for a screen reader. There are no words until every lamp has settled."""
    if not lamps or None in lamps.values():
        return ""
    given, shown = (", ".join(f"{name} is {bit}" for name, bit in bits.items()) for bits in (setting, lamps))
    return f"When {given}: {shown}." if given else f"{shown}."


def style_for(height: float) -> Style:
    """Choose the type for a switch, a lamp or a label of this height."""
    return Style(max(SMALL.size, CONTROL.size * height / HEIGHT // _TYPE_STEP * _TYPE_STEP), "bold")


def switch_width(ui: Ui, name: str, height: float = HEIGHT, is_wide: bool = False) -> float:
    track = _STEPPER_WIDTH if is_wide else _TRACK_WIDTH
    return ui.canvas.width_of(name, style_for(height)) + (track + 3 * _PADDING) * height / HEIGHT


def lamp_width(ui: Ui, name: str, height: float = HEIGHT, is_wide: bool = False) -> float:
    bulb = _WINDOW_WIDTH if is_wide else 2 * _BULB
    return ui.canvas.width_of(name, style_for(height)) + (bulb + 3 * _PADDING) * height / HEIGHT


def about(centre: Point, width: float, height: float = HEIGHT) -> Area:
    return Area(centre[0] - width / 2, centre[1] - height / 2, width, height)


def draw_switch(
    ui: Ui,
    area: Area,
    name: str,
    value: int,
    colour: Colour,
    flip: Callable[..., object] | None,
    is_named: bool = True,
    is_wide: bool = False,
) -> None:
    """Draw a switch. One that is not named is all track. A wide one gives `flip` a step after its name."""
    if is_wide:
        _draw_wide_switch(ui, area, name, value, colour, flip, is_named)
        return
    canvas = ui.canvas
    theme = ui.theme
    scale = area.height / HEIGHT
    id = f"Switch {name}"
    click = flip and partial(flip, name)
    tip = f"Flip switch {name}" if flip else ""
    state = ui.add(
        Control(id, ui.within_reach(area), tip, bool(flip), label=id, is_on=bool(value), on_click=click)
    )
    ui.ring(area, state)
    track = area
    if is_named:
        canvas.box(area, theme.hover if flip and state.hovered else theme.control)
        inside = Space(area.inset(_PADDING * scale, 0), gap=0)
        track = inside.right(_TRACK_WIDTH * scale).middle(height=_TRACK_HEIGHT * scale)
        canvas.text(name, inside.rest, style_for(area.height), colour, may_cut=True)
    canvas.box(track, colour if value else theme.disabled, track.height / 2)
    knob = Space(track).right(track.height) if value else Space(track).left(track.height)
    canvas.dot(knob.centre, track.height * 0.43, theme.panel)
    canvas.text(str(value), knob, style_for(track.height * 1.3), theme.text, "centre")


def _draw_wide_switch(
    ui: Ui,
    area: Area,
    name: str,
    value: int,
    colour: Colour,
    step: Callable[[str, int], object] | None,
    is_named: bool,
) -> None:
    """Draw a number between a minus and a plus. Each sign takes the clicks on its own side of the number."""
    canvas, theme = ui.canvas, ui.theme
    scale = area.height / HEIGHT
    style = style_for(area.height)
    canvas.box(area, theme.control)
    inside = Space(area.inset(_PADDING / 2 * scale, 0), gap=0)
    stepper = inside.right(_STEPPER_WIDTH * scale) if is_named else inside.rest
    if is_named:
        canvas.text(name, inside.rest.inset(_PADDING / 2 * scale, 0), style, colour, may_cut=True)
    window = stepper.middle(min(_WINDOW_WIDTH * scale, stepper.width * 0.6), area.height - _PADDING * scale)

    def on_key(key: Key) -> bool:
        if step and key.chord in ("up", "down"):
            step(name, 1 if key.chord == "up" else -1)
        return key.chord in ("up", "down")

    reach = ui.within_reach(area)
    sides = Space(reach, gap=0)
    lower = sides.left(window.centre[0] - reach.x)
    signs = Space(stepper, gap=0)
    sign_width = (stepper.width - window.width) / 2
    for by, word, sign, side, place in (
        (-1, "down", "−", lower, signs.left(sign_width)),
        (1, "up", "+", sides.rest, signs.right(sign_width)),
    ):
        control = Control(
            f"Switch {name} {word}",
            side,
            f"Turn {name} {word} by 1" if step else "",
            bool(step),
            label=f"Turn {name} {word}, from {value}",
            on_click=step and partial(step, name, by),
            on_key=on_key,
        )
        state = ui.add(control)
        if step:
            if state.hovered:
                canvas.box(place, theme.hover)
            canvas.text(sign, place, style, theme.text, "centre")
        ui.ring(place, state)
    _draw_number(ui, window, value, colour, style)


def _draw_number(ui: Ui, area: Area, value: int | None, colour: Colour, style: Style) -> None:
    ui.canvas.box(area, ui.theme.panel, 6)
    ui.canvas.outline(area, ui.theme.muted if value is None else colour, 2, 6)
    ui.canvas.text("?" if value is None else str(value), area, style, ui.theme.text, "centre")


def draw_lamp(
    ui: Ui, area: Area, name: str, value: int | None, colour: Colour, is_wide: bool = False
) -> None:
    scale = area.height / HEIGHT
    if is_wide:
        ui.canvas.box(area, ui.theme.control)
        inside = Space(area.inset(_PADDING / 2 * scale), gap=(_PADDING - 2) * scale)
        _draw_number(ui, inside.left(_WINDOW_WIDTH * scale), value, colour, style_for(area.height))
        ui.canvas.text(name, inside.rest, style_for(area.height), colour, may_cut=True)
        return
    ui.canvas.box(area, ui.theme.control, area.height / 2)
    inside = Space(area.inset(_PADDING / 2 * scale, 0), gap=(_PADDING - 2) * scale)
    bulb = inside.left((2 * _BULB + 2) * scale)
    ui.canvas.text(name, inside.rest, style_for(area.height), colour, may_cut=True)
    draw_bulb(ui, bulb.centre, _BULB * scale, value, colour)


def draw_bulb(ui: Ui, centre: Point, radius: float, value: int | None, colour: Colour) -> None:
    theme = ui.theme
    ui.canvas.dot(centre, radius, colour if value else theme.panel)
    if not value:
        ui.canvas.dot(centre, radius, theme.muted, stroke=max(2, radius / 10))
    style = style_for(radius * HEIGHT / _BULB)
    words = "?" if value is None else str(value)
    ui.canvas.text(words, about(centre, style.size), style, theme.panel if value else theme.text, "centre")
