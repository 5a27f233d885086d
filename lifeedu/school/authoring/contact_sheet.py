"""How every answer to a goal ends, in one picture, for the goal's author to look over."""

import io
import json
import math
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from lifeedu.core.files import bundled
from lifeedu.life.pictures.export import png, png_of
from lifeedu.life.pictures.look import Look
from lifeedu.school.authoring.checking import TriedAnswer

_SIDE = 220  # Pixels, for each board.
_CAPTION = 44
_GAP = 12
_PASSES, _FAILS = (96, 220, 150), (255, 138, 138)
_PAPER = 31, 33, 46


def contact_sheet(outcomes: list[TriedAnswer], generations: int) -> bytes:
    """Draw each answer's board after some generations, in one PNG. Those that pass come first."""
    across = math.ceil(math.sqrt(len(outcomes)))
    width, height = _SIDE + _GAP, _SIDE + _CAPTION + _GAP
    sheet = Image.new("RGB", (across * width, math.ceil(len(outcomes) / across) * height), _PAPER)
    pen = ImageDraw.Draw(sheet)
    font = ImageFont.truetype(bundled("system/fonts") / "Inter-SemiBold.otf", 16)
    for number, (example, built, feedback) in enumerate(
        sorted(outcomes, key=lambda each: not each.feedback.right)
    ):
        row, column = divmod(number, across)
        end = png(built.after(generations).pattern, Look("classic", grid=False), _SIDE)
        sheet.paste(Image.open(io.BytesIO(end)), (column * width, row * height + _CAPTION))
        caption = f"{_spelt(example)}\n{feedback.mistake or 'passes'}"
        pen.text((column * width, row * height), caption, _PASSES if feedback.right else _FAILS, font)
    return png_of(np.asarray(sheet))


def _spelt(example: Any) -> str:
    """Write an example as a lesson would."""
    return example if isinstance(example, str) else json.dumps(example, default=sorted)
