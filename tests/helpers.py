"""Boards drawn as text, a stepper too simple to be wrong, and strategies for Hypothesis."""

import os
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import strategies as st

from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import LIFE, LifeLike
from lifeedu.core.topology import EDGES, Topology
from lifeedu.life.formats.grids import parse_grid


def missing(what):
    if os.environ.get("CI"):
        pytest.fail(f"CI must have {what}")
    pytest.skip(f"needs {what}")


def drawn(picture, **options):
    """Rows are split by spaces or line breaks, and O is alive."""
    rows = picture.split()
    return Pattern(
        [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "O"], **options
    )


def as_set(cells):
    return set(map(tuple, cells.tolist()))


def next_on_plane(alive, rule=LIFE):
    counts = Counter((x + dx, y + dy) for x, y in alive for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)
    return {
        cell for cell in {*counts, *alive} if counts[cell] in (rule.survival if cell in alive else rule.birth)
    }


def command(*arguments, **environment):
    """Run lifeedu as its own process."""
    return subprocess.run(
        [sys.executable, "-m", "lifeedu", *map(str, arguments)],
        env={name: value for name, value in (os.environ | environment).items() if value is not None},
        capture_output=True,
        encoding="utf-8",
        timeout=200,
    )


counts = st.frozensets(st.integers(0, 8))
rules = st.just(LIFE) | st.builds(LifeLike, counts, counts)
sides = st.sampled_from((1, 2, 3, 31, 32, 33, 63, 64, 65, 127, 128, 129)) | st.integers(1, 70)
seeds = st.integers(0, 2**32)


@st.composite
def topologies(draw, sides=sides):
    width, height, shift = draw(sides), draw(sides), draw(st.integers(-9, 9))
    edges = draw(st.sampled_from((*EDGES, "shifted")))
    if edges != "shifted":
        return Topology(width, width if edges == "sphere" else height, edges)
    forms = "T{0}{2:+},{1}", "T{0},{1}{2:+}", "K{0}*,{1}", "K{0}*+1,{1}", "K{0},{1}*+1"
    return parse_grid(draw(st.sampled_from(forms)).format(width, height, shift))
