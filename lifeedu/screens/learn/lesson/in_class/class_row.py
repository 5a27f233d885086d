"""What a teacher's row of buttons gains in a class: the way to the class, and how many have answered."""

from functools import partial
from typing import NamedTuple, Self

from lifeedu.core.words import counted
from lifeedu.school.classroom.protocol.agenda import Pacing
from lifeedu.school.classroom.teacher.room import Room
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, SMALL, Colour, Style
from lifeedu.ui.widgets import button, progress_bar

_BUTTON_WIDTH = 132
_STYLES = [Style(size, "bold") for size in (32, 28, 24, SMALL.size)]
_BAR = 8
_WIDEST_COUNT = 520


class Count(NamedTuple):
    """A count says how many pupils have done something. Its wordings go from the fullest to the shortest."""

    wordings: tuple[str, ...]
    share: float | None = None  # It has a bar while it can still grow.

    @classmethod
    def so_far(cls, done: int, pupils: int, verb: str) -> Self:
        figures, has = f"{done} of {pupils}", "has" if done == 1 else "have"
        wordings = f"{figures} {has} {verb}", f"{figures} {verb.split()[0]}", figures
        return cls(wordings, done / max(pupils, 1))

    @classmethod
    def on_own_boards(cls, done: int, pupils: int) -> Self:
        figures = f"{done} of {pupils}"
        wordings = f"{figures} solved their own board", f"Own boards: {figures}", figures
        return cls(wordings, done / max(pupils, 1))

    @classmethod
    def closed(cls, answers: int, was_asked_before: bool) -> Self:
        if not was_asked_before:
            return cls((counted(answers, "answer"),))
        return cls((f"Before → now ({counted(answers, 'answer')})", "Before → now"))

    @classmethod
    def right(cls, right: int, answers: int) -> Self:
        figures = f"{right} of {answers}"
        return cls((f"{figures} {'was' if right == 1 else 'were'} right", f"{figures} right"))


def draw_count(ui: Ui, area: Area, count: Count) -> None:
    """Draw a count in the largest type that fits. It never fades, since the class is watching it."""
    space = Space(area.inset(8, 0).middle(_WIDEST_COUNT))
    ways = [(words, style) for words in count.wordings for style in _STYLES[:-1]]
    ways.append((count.wordings[-1], _STYLES[-1]))
    words, style = next((way for way in ways if ui.canvas.width_of(*way) <= space.rest.width), ways[-1])
    if count.share is not None:
        progress_bar(ui, space.bottom(_BAR, gap=2), count.share)
    ui.canvas.text(words, space.rest, style, ui.theme.text, "centre", may_cut=True)


def draw_class_button(shell: Shell, row: Space, room: Room) -> None:
    """Draw the button that leads to the class. It has the code for latecomers, under any news."""
    ui = shell.ui
    news, colour = _news(ui, room)
    half = len(room.code) // 2
    code = f"{room.code[:half]} {room.code[half:]}"
    area = row.left(_BUTTON_WIDTH)
    name = f"The class: {news}, {code}"
    tip = "The class’s tabs, and its code. P pauses the class, or lets it go on"
    button(ui, area, "", partial(shell.go, Place.CLASS), id="to-class", name=name, tip=tip)
    if colour != ui.theme.text:
        ui.canvas.outline(area, colour, 2)
    top, bottom = area.inset(2, 4).rows(2, gap=0)
    ui.canvas.text(news, top, SMALL, colour, "centre")
    ui.canvas.text(code, bottom, CONTROL.bold, ui.theme.text, "centre")


def _news(ui: Ui, room: Room) -> tuple[str, Colour]:
    if not room.is_open:
        return "Ended" if room.refusal else "Hub lost", ui.theme.bad
    if room.knocks:
        return f"{len(room.knocks)} waiting", ui.theme.helped
    if room.agenda.pacing is not Pacing.FOLLOW:
        return "Paused" if room.agenda.pacing is Pacing.PAUSE else "Own pace", ui.theme.second
    return "Class tabs" if room.is_door_open else "Door shut", ui.theme.text
