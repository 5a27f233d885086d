"""The choices that decide how cells are drawn."""

from dataclasses import dataclass

from lifeedu.core.fate import Fate

Colour = tuple[int, int, int]

PALETTES = {"fates": "Fates", "safe": "Colour-blind", "counts": "Counts", "classic": "Classic"}

WHITE, BLACK = (255, 255, 255), (0, 0, 0)

# A cell that is only known to be alive. White would say that it is about to die.
_ALIVE_ON_BLACK, _ALIVE_ON_PAPER = (184, 164, 255), (84, 52, 184)
_FATES = {
    Fate.LONELY: WHITE,
    Fate.SURVIVES_EVEN: (255, 163, 26),
    Fate.SURVIVES_ODD: (56, 138, 255),
    Fate.CROWDED: (236, 44, 58),
    Fate.BORN: (40, 200, 100),
}

# From Okabe and Ito's palette: these differ in lightness too, under each common colour blindness.
_SAFE = {
    Fate.LONELY: WHITE,
    Fate.SURVIVES_EVEN: (240, 228, 66),
    Fate.SURVIVES_ODD: (0, 114, 178),
    Fate.CROWDED: (213, 94, 0),
    Fate.BORN: (86, 180, 233),
}

# A state keeps its colour in every palette. Those of one rule differ in lightness, and have marks.
_STATES = {
    Fate.FADING: (40, 130, 200),
    Fate.HEAD: (120, 210, 255),
    Fate.TAIL: (226, 84, 30),
    Fate.WIRE: (128, 110, 58),
    Fate.TREE: (20, 150, 96),
    Fate.BURNING: (255, 196, 40),
    Fate.BURNT: (84, 70, 70),
    Fate.INFECTED: (255, 128, 40),
    Fate.RECOVERED: (104, 106, 122),
    Fate.VACCINATED: (110, 190, 255),
}


def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


@dataclass(frozen=True)
class Look:
    """A way to draw cells: the palette, and which marks and lines to show.

    Besides the `PALETTES`, the palette may be `plain`, `tally` (plain with the counts) or `damage`.
    """

    palette: str = "fates"
    dark: bool = True
    marks: bool = True
    births: bool = True
    grid: bool = True
    spotlight: Fate | None = None  # Cells with any other fate are dimmed.

    @property
    def on_black(self) -> bool:
        return self.dark or self.palette == "classic"

    @property
    def colours_fates(self) -> bool:
        return self.palette in ("fates", "safe", "counts")

    @property
    def shows_counts(self) -> bool:
        return self.palette in ("counts", "tally")

    @property
    def paper(self) -> Colour:
        return BLACK if self.on_black else (226, 229, 237)

    @property
    def ink(self) -> Colour:
        return WHITE if self.on_black else (24, 26, 38)

    @property
    def grid_line(self) -> Colour:
        return (48, 50, 62) if self.on_black else (188, 193, 207)

    def colour(self, fate: Fate) -> Colour:
        if fate in (Fate.STAYS_DEAD, Fate.SUSCEPTIBLE):
            return self.paper
        if fate in _STATES and self.palette != "damage":
            return _STATES[fate] if self.on_black else mix(_STATES[fate], BLACK, 0.12)
        colour = (_SAFE if self.palette == "safe" else _FATES).get(fate, WHITE)
        if fate is Fate.BORN:
            return colour if self.on_black else mix(colour, BLACK, 0.35)
        if self.palette == "damage":
            return (255, 110, 200) if self.on_black else (190, 20, 130)
        if self.colours_fates and fate is not Fate.ALIVE:
            return colour
        if self.palette == "classic":
            return self.ink
        return _ALIVE_ON_BLACK if self.on_black else _ALIVE_ON_PAPER
