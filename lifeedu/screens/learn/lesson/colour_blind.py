"""For a user of the colour-blind palette, this changes a lesson's colours and the words that name them."""

import re
from dataclasses import replace

from lifeedu.core.fate import Fate
from lifeedu.life.pictures.look import Colour, Look

_SAFE_NAMES = {"orange": "yellow", "red": "rust red", "green": "sky blue"}
_BOLD_COLOUR = re.compile(rf"(?P<article>\ban? )?\*\*(?P<name>{'|'.join(_SAFE_NAMES)})\*\*", re.IGNORECASE)


class _SafeLook(Look):
    """A look that keeps the colour-blind colours under any palette that colours fates, such as the counts."""

    def colour(self, fate: Fate) -> Colour:
        return Look.colour(replace(self, palette="safe") if self.colours_fates else self, fate)


def with_palette(look: Look, palette: str) -> Look:
    """Give the user's look with a step's palette. Colour-blind colours are kept, if the user has them."""
    if look.palette == "safe":
        look = _SafeLook(**vars(look))
    return replace(look, palette=palette)


def with_true_colours(markdown: str, look: Look) -> str:
    """Rename each colour that is written in bold, to match the colour that this user sees."""
    return _BOLD_COLOUR.sub(_renamed, markdown) if look.palette == "safe" else markdown


def _renamed(match: re.Match[str]) -> str:
    name = _SAFE_NAMES[match["name"].lower()]
    if match["name"][0].isupper():
        name = name.capitalize()
    article = f"{match['article'][0]} " if match["article"] else ""  # No new name starts with a vowel.
    return f"{article}**{name}**"
