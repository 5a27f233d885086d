"""Icons on a 24×24 grid.

`line`, `loop` and `fill` take points. `arc` and `pie` take a centre, a radius and two angles.
"""

import math
from functools import cache

import numpy as np

from lifeedu.system.drawing import Icon, Point, Stroke

_POINTS_IN_AN_ARC = 32

ICONS = {
    "play": "fill 7 4 20 12 7 20",
    "pause": "fill 6 5 9 5 9 19 6 19; fill 15 5 18 5 18 19 15 19",
    "step": "fill 6 6 14 12 6 18; line 18 5 18 19",
    "step-back": "fill 18 6 10 12 18 18; line 6 5 6 19",
    "skip": "fill 3 6 11 12 3 18; fill 13 6 21 12 13 18",
    "reset": "arc 12 12 8 215 510; line 4 3 4.6 8.4 10 8",
    "undo": "line 9 4 4 9 9 14; line 4 9 14 9; arc 14 14.5 5.5 -90 90; line 14 20 10 20",
    "redo": "line 15 4 20 9 15 14; line 20 9 10 9; arc 10 14.5 5.5 90 270; line 10 20 14 20",
    "pencil": "loop 3 21 4.5 15.5 17 3 21 7 8.5 19.5; line 14 6 18 10",
    "select": "line 4 8 4 4 8 4; line 16 4 20 4 20 8; line 20 16 20 20 16 20; line 8 20 4 20 4 16;"
    "line 11.5 4 12.5 4; line 11.5 20 12.5 20; line 4 11.5 4 12.5; line 20 11.5 20 12.5",
    "move": "line 12 2 12 22; line 2 12 22 12; line 9 5 12 2 15 5; line 9 19 12 22 15 19;"
    "line 5 9 2 12 5 15; line 19 9 22 12 19 15",
    "dice": "loop 3 3 21 3 21 21 3 21; pie 8 8 .6 0 360; pie 16 8 .6 0 360; pie 12 12 .6 0 360;"
    "pie 8 16 .6 0 360; pie 16 16 .6 0 360",
    "bin": "line 3 6 21 6; line 9 6 9 3 15 3 15 6; line 5.5 6 6.5 21 17.5 21 18.5 6; line 10 11 10 16;"
    "line 14 11 14 16",
    "fit": "line 3 8 3 3 8 3; line 16 3 21 3 21 8; line 21 16 21 21 16 21; line 8 21 3 21 3 16;"
    "fill 10 10 14 10 14 14 10 14",
    "eye": "arc 12 18 12 213 327; arc 12 5 12 33 147; arc 12 11.5 2.5 0 360",
    "eye-shut": "arc 12 18 12 213 327; arc 12 5 12 33 147; line 4 20 20 3",
    "grid": "line 8 3 8 21; line 16 3 16 21; line 3 8 21 8; line 3 16 21 16",
    "lock": "loop 5 11 19 11 19 21 5 21; arc 12 7 4 180 360; line 8 7 8 11; line 16 7 16 11",
    "unlock": "loop 5 11 19 11 19 21 5 21; arc 12 7 4 180 335; line 8 7 8 11",
    "sliders": "line 3 7 12 7; arc 15 7 3 0 360; line 18 7 21 7; line 3 17 6 17; arc 9 17 3 0 360;"
    "line 12 17 21 17",
    "cog": "arc 12 12 7 0 360; arc 12 12 2.5 0 360; line 12 2 12 5; line 12 19 12 22; line 2 12 5 12;"
    "line 19 12 22 12; line 5 5 7 7; line 17 17 19 19; line 5 19 7 17; line 17 7 19 5",
    "shapes": "loop 3 3 10 3 10 10 3 10; loop 14 3 21 3 21 10 14 10; loop 3 14 10 14 10 21 3 21;"
    "fill 14 14 21 14 21 21 14 21",
    "screen": "loop 2 4 22 4 22 17 2 17; line 12 17 12 21; line 7 21 17 21",
    "folder": "loop 2 5 9 5 11 8 22 8 22 20 2 20",
    "file": "loop 5 2 14 2 19 7 19 22 5 22; line 13 2 13 8 19 8",
    "save": "line 12 3 12 15; line 7 10 12 15 17 10; line 4 16 4 21 20 21 20 16",
    "search": "arc 10.5 10.5 7 0 360; line 16 16 21 21",
    "copy": "loop 9 9 21 9 21 21 9 21; line 5 15 3 15 3 3 15 3 15 5",
    "duplicate": "loop 9 9 21 9 21 21 9 21; line 5 15 3 15 3 3 15 3 15 5; line 15 12 15 18; line 12 15 18 15",
    "cut": "arc 6 18 3 0 360; arc 18 18 3 0 360; line 8 15.5 18 3; line 16 15.5 6 3",
    "paste": "line 8 5 5 5 5 22 19 22 19 5 16 5; loop 8 3 16 3 16 7 8 7",
    "rotate": "arc 12 12 8 30 325; line 20 3 19.4 8.4 14 8",
    "flip-across": "line 12 3 12 21; loop 8 7 8 17 2 17; fill 16 7 16 17 22 17",
    "flip-down": "line 3 12 21 12; loop 7 8 17 8 17 2; fill 7 16 17 16 17 22",
    "contrast": "arc 12 12 9 0 360; pie 12 12 9 -90 90",
    "expand": "line 14 3 21 3 21 10; line 21 3 14.5 9.5; line 10 21 3 21 3 14; line 3 21 9.5 14.5",
    "help": "arc 12 12 10 0 360; arc 12 9.5 3 180 430; line 13 12.3 12 13.5; pie 12 17 .2 0 360",
    "close": "line 5 5 19 19; line 19 5 5 19",
    "rub-out": "loop 2 12 8 5 22 5 22 19 8 19; line 11.5 9 17.5 15; line 17.5 9 11.5 15",
    "clip": "line 17 7 17 17; arc 12 17 5 0 180; line 7 17 7 5.5; arc 10.3 5.5 3.3 180 360;"
    "line 13.6 5.5 13.6 16; arc 12 16 1.6 0 180",
    "share": "arc 5.5 12 3 0 360; arc 18 5 3 0 360; arc 18 19 3 0 360; line 8.2 10.5 15.3 6.5;"
    "line 8.2 13.5 15.3 17.5",
    "box": "loop 4 4 20 4 20 20 4 20",
    "tick": "line 4 13 9.5 18.5 20 6",
    "plus": "line 12 5 12 19; line 5 12 19 12",
    "menu": "line 4 6 20 6; line 4 12 20 12; line 4 18 20 18",
    "minus": "line 5 12 19 12",
    "left": "line 15 5 8 12 15 19",
    "right": "line 9 5 16 12 9 19",
    "down": "line 5 9 12 16 19 9",
    "up": "line 12 20 12 4; line 5 11 12 4 19 11",
    "ne": "line 6 18 18 6; line 9 6 18 6 18 15",
    "se": "line 6 6 18 18; line 9 18 18 18 18 9",
    "sw": "line 18 6 6 18; line 15 18 6 18 6 9",
    "nw": "line 18 18 6 6; line 15 6 6 6 6 15",
    "people": "arc 9 8 3.5 0 360; arc 9 21.5 7 190 350; arc 16 8 3.5 290 430; arc 15.5 21.5 7 285 350",
    "person": "arc 12 8 4 0 360; arc 12 22.5 8 190 350",
    "star": "fill 12 3 14.6 9 21 9.6 16.2 13.9 17.6 20.2 12 16.9 6.4 20.2 7.8 13.9 3 9.6 9.4 9",
    "hourglass": "loop 6 3 18 3 18 7 13 12 18 17 18 21 6 21 6 17 11 12 6 7",
    "notes": "loop 4 3 20 3 20 21 4 21; line 8 8 16 8; line 8 12 16 12; line 8 16 13 16",
    "projector": "line 2 4 22 4; line 4 4 4 16 20 16 20 4; line 12 16 12 18; line 8 22 12 18 16 22",
    "book": "loop 12 6 7 4 2 4 2 18 7 18 12 20 17 18 22 18 22 4 17 4; line 12 6 12 20",
    "fold": "loop 3 6 9 4 15 7 21 5 21 18 15 20 9 17 3 19; line 9 4 9 17; line 15 7 15 20",
    "bolt": "loop 13 2 4 14 11 14 10 22 20 10 13 10",
    "chip": "loop 6 6 18 6 18 18 6 18; line 10 2 10 6; line 14 2 14 6; line 10 18 10 22; line 14 18 14 22;"
    "line 2 10 6 10; line 2 14 6 14; line 18 10 22 10; line 18 14 22 14",
    "glider": "fill 10.5 3 13.5 3 13.5 6 10.5 6; fill 18 10.5 21 10.5 21 13.5 18 13.5;"
    "fill 3 18 6 18 6 21 3 21; fill 10.5 18 13.5 18 13.5 21 10.5 21; fill 18 18 21 18 21 21 18 21",
}


@cache
def icon_called(name: str) -> Icon:
    return Icon([_stroke(part) for part in ICONS[name].split(";")])


def _stroke(description: str) -> Stroke:
    kind, *words = description.split()
    numbers = [float(word) for word in words]
    if kind in ("arc", "pie"):
        return Stroke(_arc(*numbers), filled=kind == "pie")
    points = list(zip(numbers[::2], numbers[1::2], strict=True))
    if kind != "line":
        points.append(points[0])
    return Stroke(points, filled=kind == "fill")


def _arc(x: float, y: float, radius: float, start: float, end: float) -> list[Point]:
    angles = np.radians(np.linspace(start, end, _POINTS_IN_AN_ARC))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
