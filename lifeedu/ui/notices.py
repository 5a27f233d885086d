"""Words that float above the screen: tooltips, labels and toasts."""

from dataclasses import dataclass

from lifeedu.ui.area import Area, Point
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, SMALL, Colour, Style

_TIP_DELAY = 0.45


def bubble_size(ui: Ui, text: str, style: Style, widest: float = 560) -> Point:
    longest = max(ui.canvas.width_of(line[:400], style) for line in text.split("\n"))
    width = min(longest + 2, widest)
    return width + style.size * 1.2, ui.canvas.height_of(text, style, width) + style.size * 0.6


def bubble(
    ui: Ui, text: str, area: Area, style: Style, fill: Colour | None = None, ink: Colour | None = None
) -> None:
    ui.canvas.box(area, fill or ui.theme.text)
    ui.canvas.paragraph(
        text, area.inset(style.size * 0.6 - 0.5, style.size * 0.3), style, ink or ui.theme.page
    )


def label_beside(
    ui: Ui, text: str, target: Area, within: Area, style: Style = SMALL, **colours: Colour
) -> None:
    """Below the target, or above it if there is no room."""
    width, height = bubble_size(ui, text, style, min(560, max(within.width - 48, 48)))
    below = target.bottom + 10 + height <= within.bottom
    area = Area(
        target.centre[0] - width / 2, target.bottom + 10 if below else target.y - 10 - height, width, height
    )
    bubble(ui, text, area.nudged_into(within.inset(6)), style, **colours)


@dataclass
class Toast:
    text: str
    is_error: bool
    seconds_left: float


class Notices:
    def __init__(self) -> None:
        self.toasts: list[Toast] = []
        self._resting_on: str | None = None
        self._tip_in: float | None = None

    def clear_news(self) -> None:
        """Errors stay."""
        self.toasts = [toast for toast in self.toasts if toast.is_error]

    def say(self, text: str, is_error: bool = False) -> None:
        text = text[:600]
        others = [toast for toast in self.toasts if toast.text != text and toast.is_error][-1:]
        self.toasts = [*others, Toast(text, is_error, 2.5 + len(text) * 0.06)]

    @property
    def next_change(self) -> float | None:
        """Seconds until something appears or goes."""
        return min(
            [toast.seconds_left for toast in self.toasts] + [self._tip_in] * bool(self._tip_in), default=None
        )  # type: ignore[type-var]

    def tick(self, seconds: float) -> bool:
        """True if something appeared or went."""
        due = self.next_change is not None and self.next_change <= seconds
        for toast in self.toasts:
            toast.seconds_left -= seconds
        self.toasts = [toast for toast in self.toasts if toast.seconds_left > 0]
        if self._tip_in:
            self._tip_in = max(0, self._tip_in - seconds)
        return due

    def draw(self, ui: Ui) -> None:
        window = ui.canvas.area
        bottom = window.bottom - 232
        for toast in reversed(self.toasts):
            width, height = bubble_size(ui, toast.text, CONTROL, min(900, window.width - 96))
            area = Area(window.centre[0] - width / 2, bottom - height, width, height)
            bubble(ui, toast.text, area, CONTROL, ui.theme.bad if toast.is_error else None)
            bottom = area.y - 8
        control = ui.find(ui.hovered) if ui.hovered and not ui.focus else ui.find(ui.focus)
        resting_on = control.id if control and control.tip else None
        if resting_on != self._resting_on:
            self._resting_on, self._tip_in = resting_on, _TIP_DELAY if resting_on else None
        if ui.is_pressed:
            self._tip_in = None  # It has done its job, and would hide what the click brings.
        if control and self._tip_in == 0:
            label_beside(ui, control.tip, control.area, window)
