"""Small, still pictures of a step's board and of its answer."""

from contextlib import closing
from dataclasses import replace
from string import ascii_uppercase

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from lifeedu.core.arrays import Pixels
from lifeedu.core.box import Box
from lifeedu.core.files import bundled
from lifeedu.life.pictures.export import engine_holding, picture
from lifeedu.life.pictures.look import Look
from lifeedu.school.course.lesson import Step
from lifeedu.school.judging.world import World
from lifeedu.school.scenes.base import Annotations

_WHOLE_UP_TO = 64  # Cells a side. Of a larger board, only the part that is in use is shown.
_LETTERED_UP_TO = 14
_MARGIN = 4  # Cells, round that part.
_PEN = 235, 30, 150  # It is none of the colours of cells.
_RING_WIDTH = 3  # Pixels.
_LEAST_RADIUS = 2
_LABELS_ACROSS = 18  # The height of a label's letters goes this many times into the picture's side.


def board_picture(step: Step, look: Look, side: int) -> Pixels | None:
    """Draw a step's board as it begins, about `side` pixels each way. Give None if it has no cells."""
    world = step.scene.world
    if world.circuit:
        with closing(engine_holding(world.built_circuit().pattern(dict(world.inputs)), _MARGIN)) as engine:
            return picture(engine, engine.topology.box, replace(look, palette="plain"), side)
    if not world.alive and world.box.area <= 1:
        return None
    return _picture(world, _annotations(step), look, side)


def answer_picture(step: Step, look: Look, side: int) -> Pixels | None:
    """Draw a step's solution. Give None unless the answer is given on the board."""
    solved = step.task.solved_board(step.scene.world) if step.task else None
    if solved is None:
        return None
    marks = Annotations(
        palette="fates" if solved.shows_fates else None,
        view=_annotations(step).view if solved.keeps_the_view else None,
        highlight=solved.ringed,
    )
    return _picture(solved.world, marks, replace(look, births=False) if solved.shows_fates else look, side)


def _annotations(step: Step) -> Annotations:
    return step.scene if isinstance(step.scene, Annotations) else Annotations()


def _picture(world: World, marks: Annotations, look: Look, side: int) -> Pixels:
    box = _part_in_use(world, marks)
    if not world.topology.bounded:
        world = replace(world, topology=world.topology.reshaped((box.width, box.height)))
        shown = world.holding((x - box.x, y - box.y) for x, y in world.within(box))
        part = shown.topology.box
    else:
        shown = world
        part = box.moved(*world.corner)
    with closing(engine_holding(shown.pattern, 0)) as engine:
        pixels = picture(engine, part, replace(look, palette=marks.palette or "plain"), side)
    pixels = _annotated(pixels, box, marks, side)
    has_own_letters = any(len(label.text) == 1 for label in marks.labels)
    is_small = box == world.box and max(box.width, box.height) <= _LETTERED_UP_TO
    return _lettered(pixels, box, side) if is_small and not has_own_letters else pixels


def _font(side: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(bundled("system/fonts") / "Inter-SemiBold.otf", max(side // _LABELS_ACROSS, 1))


def _lettered(pixels: Pixels, box: Box, side: int) -> Pixels:
    """Add a letter over each column and a number beside each row, as on screen."""
    margin = side // _LABELS_ACROSS * 3 // 2
    cell = pixels.shape[1] / box.width
    image = Image.fromarray(np.pad(pixels, ((margin, 0), (margin, 0), (0, 0)), constant_values=255))
    pen = ImageDraw.Draw(image)
    for x in range(box.width):
        pen.text((margin + (x + 0.5) * cell, margin / 2), ascii_uppercase[x], "black", _font(side), "mm")
    for y in range(box.height):
        pen.text((margin / 2, margin + (y + 0.5) * cell), str(y + 1), "black", _font(side), "mm")
    return np.asarray(image)


def _part_in_use(world: World, marks: Annotations) -> Box:
    if not world.topology.bounded:
        return world.bounds.grown(_MARGIN)
    if marks.view and (viewed := marks.view.overlap(world.box)).area:
        return viewed
    if max(world.box.width, world.box.height) <= _WHOLE_UP_TO or not world.alive:
        return world.box
    return world.bounds.grown(_MARGIN).overlap(world.box)


def _annotated(pixels: Pixels, box: Box, marks: Annotations, side: int) -> Pixels:
    image = Image.fromarray(pixels)
    pen = ImageDraw.Draw(image)
    cell = image.width / box.width

    def centre(x: float, y: float) -> tuple[float, float]:
        return (x - box.x + 0.5) * cell, (y - box.y + 0.5) * cell

    for x, y in marks.highlight:
        if box.has(x, y):
            radius = max(cell * 0.4, _LEAST_RADIUS)
            left, top = centre(x, y)
            ring = left - radius, top - radius, left + radius, top + radius
            pen.ellipse(ring, outline="white", width=2 * _RING_WIDTH)  # So that it shows on a photocopy.
            pen.ellipse(ring, outline=_PEN, width=_RING_WIDTH)
    font = _font(side)
    for label in marks.labels:
        at = label.at
        if label.box and label.box.overlap(box).area:
            outlined = label.box.overlap(box)
            left, top = centre(outlined.x - 0.5, outlined.y - 0.5)
            pen.rectangle(
                (left, top, left + outlined.width * cell, top + outlined.height * cell), None, _PEN, 2
            )
            at = outlined.x + (outlined.width - 1) / 2, min(outlined.bottom, box.bottom - 1)
        if at and box.has(int(at[0]), int(at[1])):
            pen.text(centre(*at), label.text, "black", font, "mm", stroke_width=2, stroke_fill="white")
    return np.asarray(image)
