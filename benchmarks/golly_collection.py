"""Open every pattern in a folder, step it, and compare the cells with bgolly's.

python benchmarks/golly_collection.py /usr/share/golly/Patterns
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np

from lifeedu.core.errors import LifeError
from lifeedu.life.formats.reading import read_file
from lifeedu.life.library.folders import pattern_files
from lifeedu.life.proof import golly
from lifeedu.life.simulation.running import run
from lifeedu.life.speed.fastest import engine_for_run

GENERATIONS = 32


def are_alike(ours, theirs):
    if ours.rule.states > 2:
        return np.array_equal(ours.listed, theirs.listed)
    return ours.tree.has_same_cells(theirs.tree)


def outcome(path):
    """With the rule's family, or else the reason."""
    try:
        pattern = read_file(path)
    except LifeError as refusal:
        return "refused", str(refusal)
    family = type(pattern.rule).__name__
    try:
        ours = run(pattern, GENERATIONS, engine_for_run("auto", pattern, GENERATIONS))
    except LifeError as refusal:
        return "opened, but not run", str(refusal)
    try:
        theirs = golly.run_file(path, ours.generation, *golly.algorithm_for(pattern.rule))
    except LifeError:  # Its HashLife lacks LifeHistory, so it gets our copy of the cells.
        theirs = golly.run(pattern, GENERATIONS)
        return ("equal, from our copy" if are_alike(ours, theirs) else "DIFFERENT"), family
    if are_alike(ours, theirs):
        return "equal", family
    return ("equal, but moved" if are_alike(ours.centred(), theirs.centred()) else "DIFFERENT"), family


def main(folder):
    totals = Counter()
    for path in pattern_files(folder):
        kind, detail = outcome(path)
        totals[kind if kind == "refused" else f"{detail}, {kind}"] += 1
        print(f"{kind}: {path.relative_to(folder)} {detail}", flush=True)
    print(dict(sorted(totals.items())))
    return any("DIFFERENT" in kind for kind in totals)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
