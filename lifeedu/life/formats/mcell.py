"""MCell files, which Golly's collection includes: RLE on lines that start with `#L`."""

import re

from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.pattern import Pattern
from lifeedu.life.formats import rle

_PREFIXES = str.maketrans("abcdefghij", "pqrstuvwxy")  # MCell's prefixes for states past X, as RLE's.


def read(lines: list[str]) -> Pattern | None:
    """Read an MCell file, or return None if the first line does not start with #MCell."""
    if not lines[0].startswith("#MCell"):
        return None
    fields = {}
    for line in lines:
        key, _, value = line.partition(" ")
        fields[key] = value.strip()
    game = fields.get("#GAME", "Life")
    rule = fields.get("#GOLLY") or fields.get("#RULE", "Life")
    if game not in ("Life", "Generations") and "#GOLLY" not in fields and rule.lower() != "wireworld":
        raise LifeError(
            f"unsupported rule {quoted(rule)} of the {game} family", "lifeedu runs rules such as B3/S23"
        )
    if (
        (edges := {"0": "P", "1": "T"}.get(fields.get("#WRAP", "")))
        and "#BOARD" in fields
        and ":" not in rule
    ):
        rule += f":{edges}{fields['#BOARD'].replace('x', ',')}"
    comments = [line for line in lines if line.startswith("#D")]
    body = [line.removeprefix("#L") for line in lines if line.startswith("#L ")]
    body = [re.sub("[a-j](?=[A-X])", lambda prefix: prefix[0].translate(_PREFIXES), line) for line in body]
    pattern = rle.read([*comments, f"x = 0, y = 0, rule = {rule}", *body, "!"])
    return pattern.centred() if pattern and pattern.topology.bounded else pattern  # As Golly does.
