"""A small picture for each code that `Engine.region` can give. Every view draws a board from these."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from lifeedu import system
from lifeedu.core.arrays import Pixels
from lifeedu.core.box import Box
from lifeedu.core.fate import Fate
from lifeedu.core.rule import Rule
from lifeedu.life.pictures.look import BLACK, WHITE, Colour, Look, mix

SHAPED_FROM = 6  # Pixels a cell. Smaller cells are flat colour.
_PLUS_FROM = 10
MARKED_FROM = 12
LARGEST = 256
_FAINTEST = 0.42  # The least ink in a block that has any live cell.
_GAMMA = 0.6  # Below 1, so that thin patterns are told apart.
_MOST_FADED = 0.85
_MOST_SAMPLED = 2048**2  # Cells.
_SIN_45 = 0.707
_DARK = 400  # A colour whose channels add up to less needs white marks.

Field = NDArray[np.floating]  # For each pixel, the distance to a shape's outline: negative inside it.


@lru_cache(maxsize=16)
def cell_sprites(look: Look, rule: Rule, side: int) -> Pixels:
    """Draw a sprite for each of the rule's situations, as a (situations, side, side, 3) array."""
    legend = rule.legend
    shows_counts = look.shows_counts and side >= MARKED_FROM and rule.states == 2
    sprites = []
    for situation in legend.situations:
        fate = legend.fate_of(situation)
        if shows_counts or fate in (Fate.SURVIVES_EVEN, Fate.SURVIVES_ODD):
            sprites.append(sprite(look, fate, side, legend.neighbours(situation), shows_counts))
        else:
            sprites.append(sprite(look, fate, side))  # All that have this fate share one.
        if faintness := legend.faintness(situation):
            blank = sprite(look, Fate.STAYS_DEAD, side)
            share = faintness * _MOST_FADED
            sprites[-1] = (sprites[-1] * (1 - share) + blank * share).astype(np.uint8)
    return np.stack(sprites)


def is_sampled(rule: Rule, box: Box) -> bool:
    """Say whether a distant view shows a sample of the cells, since shading by density would hide states."""
    return rule.states > 2 and box.area <= _MOST_SAMPLED


@lru_cache(maxsize=4)
def density_sprites(look: Look) -> Pixels:
    """Make a one-pixel sprite for each share of a block that may be alive, as a (256, 1, 1, 3) array.

    Even the smallest share stands well clear of the paper.
    """
    strengths = (_FAINTEST + (1 - _FAINTEST) * (share / 255) ** _GAMMA for share in range(1, 256))
    shades = [look.paper, *(mix(look.paper, look.ink, strength) for strength in strengths)]
    return np.array(shades, np.uint8).reshape(256, 1, 1, 3)


@lru_cache(maxsize=128)
def sprite(look: Look, fate: Fate, side: int, neighbours: int = 0, shows_count: bool = False) -> Pixels:
    lit = look.spotlight in (None, fate)
    signs_birth = fate is Fate.BORN and (look.spotlight is fate or (look.births and look.colours_fates))
    is_alive = fate.is_alive_now
    colour = look.colour(fate)
    if side < SHAPED_FROM:
        if signs_birth:
            colour = mix(look.paper, colour, 1 if look.spotlight else 0.3)
        elif not is_alive:
            colour = look.paper
        elif colour == WHITE and not look.on_black:
            colour = mix(WHITE, look.ink, 0.6)  # There is no room for its outline.
        return np.full((side, side, 3), colour if lit else mix(look.paper, colour, 0.2), np.uint8)

    tile = _Tile(side, look.paper)
    on_colour = WHITE if sum(colour) < _DARK and is_alive else BLACK
    if is_alive:
        body = tile.square()
        tile.paint(body, colour if look.on_black or colour != WHITE else look.ink)
        tile.paint(body + max(1, side / 22), colour)
    if shows_count and (is_alive or neighbours):
        faint = colour if signs_birth else mix(look.paper, look.ink, 0.62)
        tile.write(str(neighbours), on_colour if is_alive else faint)
    elif signs_birth:
        tile.paint(tile.plus() if side >= _PLUS_FROM else tile.dots(1, 0.2), colour)
    elif fate is Fate.SUSCEPTIBLE:  # Somebody is there.
        tile.paint(tile.dots(1, 0.12), mix(look.paper, look.ink, 1 if look.spotlight else 0.3))
    elif fate in _STATE_MARKS and look.marks and side >= MARKED_FROM:
        tile.paint(_STATE_MARKS[fate](tile), mix(colour, on_colour, 0.7))
    elif is_alive and look.marks and look.colours_fates and side >= MARKED_FROM and fate is not Fate.ALIVE:
        marks = {Fate.LONELY: tile.ring, Fate.CROWDED: tile.cross}
        if fate in marks or neighbours:
            tile.paint(
                marks[fate]() if fate in marks else tile.dots(neighbours), mix(colour, on_colour, 0.85)
            )
    if not lit:
        tile.pixels += (np.array(look.paper) - tile.pixels) * 0.8
    if look.grid:
        strength = min(1, side / 14) + min(0.45, side // 24 * 0.15)  # It fades as cells get smaller.
        tile.pixels[: tile.line] = tile.pixels[:, : tile.line] = mix(look.paper, look.grid_line, strength)
    return tile.pixels.round().astype(np.uint8)


class _Tile:
    """A sprite that is being drawn, and the shapes that can be painted on it.

    Shapes are measured in cells from the middle, and come back as fields in pixels.
    """

    def __init__(self, side: int, paper: Colour) -> None:
        self.line = 1 + side // 64
        self.side = side - self.line
        self.pixels = np.full((side, side, 3), paper, np.float32)
        along = (np.arange(side, dtype=np.float32) + 0.5 - self.line) / self.side - 0.5
        self.x, self.y = along[None, :], along[:, None]

    def paint(self, shape: Field, colour: Colour) -> None:
        self.pixels += (np.array(colour, np.float32) - self.pixels) * np.clip(0.5 - shape, 0, 1)[..., None]

    def write(self, text: str, colour: Colour) -> None:
        size = self.side + self.line
        ink = system.current().pictures.digit(text, size, round(size * 0.62), (size + self.line) / 2)
        self.paint(0.5 - ink.astype(np.float32) / 255, colour)

    def square(self) -> Field:
        rounding = 0.14
        flat = 0.5 - rounding - self.side // 24 / self.side
        return self._near(np.maximum(abs(self.x) - flat, 0), np.maximum(abs(self.y) - flat, 0), rounding)

    def ring(self) -> Field:
        return self._near(np.hypot(self.x, self.y) - 0.19, 0 * self.y, 0.045)

    def plus(self) -> Field:
        return self._bars(self.x, self.y, 0.15)

    def cross(self) -> Field:
        return self._bars((self.x + self.y) * _SIN_45, (self.x - self.y) * _SIN_45, 0.22)

    def dash(self) -> Field:
        return self._near(np.maximum(abs(self.x) - 0.17, 0), self.y, 0.05)

    def star(self) -> Field:
        return np.asarray(np.minimum(self._bars(self.x, self.y, 0.22), self.cross()))

    def peak(self) -> Field:
        slopes = abs(self.x) * 0.87 - self.y * 0.5 - 0.14
        return np.asarray(np.maximum(slopes, self.y - 0.2) * self.side)

    def dots(self, count: int, radius: float = 0.085) -> Field:
        spread = 0 if count == 1 else 0.13 + 0.018 * count
        angles = np.arange(count) * 2 * np.pi / count + (0 if count == 2 else -np.pi / 2)
        drop = 0.2 if count == 3 else 0  # A triangle looks too high unless it is lowered.
        centres = spread * np.column_stack([np.cos(angles), np.sin(angles) + drop])
        size = radius if count < 6 else 0.065
        return np.asarray(
            np.min([self._near(self.x - x, self.y - y, size) for x, y in centres.tolist()], axis=0)
        )

    def _bars(self, u: Field, v: Field, length: float) -> Field:
        bars = [self._near(np.maximum(abs(a) - length, 0), b, 0.05) for a, b in ((u, v), (v, u))]
        return np.asarray(np.minimum(*bars))

    def _near(self, dx: Field, dy: Field, radius: float) -> Field:
        return np.asarray((np.hypot(dx, dy) - radius) * self.side)


_STATE_MARKS = {
    Fate.FADING: _Tile.ring,
    Fate.HEAD: _Tile.plus,
    Fate.TAIL: _Tile.dash,
    Fate.TREE: _Tile.peak,
    Fate.BURNING: _Tile.star,
    Fate.BURNT: _Tile.cross,
    Fate.INFECTED: _Tile.star,
    Fate.RECOVERED: _Tile.ring,
    Fate.VACCINATED: _Tile.plus,
}
