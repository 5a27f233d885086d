"""Open every pattern in a folder, step it, and compare the cells with bgolly's.

python benchmarks/golly_collection.py /usr/share/golly/Patterns
"""

import sys
from collections import Counter
from pathlib import Path

from lifeedu.core.errors import LifeError
from lifeedu.formats.reading import read_file
from lifeedu.library.folders import pattern_files
from lifeedu.simulation import golly
from lifeedu.simulation.fastest import choose_engine
from lifeedu.simulation.running import run

GENERATIONS = 32


def outcome(path):
    try:
        pattern = read_file(path)
    except LifeError as refusal:
        return "refused", str(refusal)
    try:
        ours = run(pattern, GENERATIONS, choose_engine("auto", pattern, GENERATIONS))
    except LifeError as refusal:
        return "opened, but not run", str(refusal)
    try:
        theirs = golly.run_file(path, ours.generation)
    except LifeError:  # Its HashLife lacks LifeHistory, so it gets our copy of the cells.
        theirs = golly.run(pattern, GENERATIONS)
        return ("equal, from our copy" if ours.tree.has_same_cells(theirs.tree) else "DIFFERENT"), ""
    if ours.tree.has_same_cells(theirs.tree):
        return "equal", ""
    return (
        "equal, but moved" if ours.centred().tree.has_same_cells(theirs.centred().tree) else "DIFFERENT"
    ), ""


def main(folder):
    totals = Counter()
    for path in pattern_files(folder):
        kind, detail = outcome(path)
        totals[kind] += 1
        print(f"{kind}: {path.relative_to(folder)} {detail}", flush=True)
    print(dict(totals))
    return "DIFFERENT" in totals


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
