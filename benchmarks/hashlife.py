"""HashLife beside bgolly's, on patterns from Golly's collection: total time, and whether the cells agree.

python benchmarks/hashlife.py /usr/share/golly/Patterns
"""

import sys
from pathlib import Path
from statistics import median
from time import perf_counter

import lifeedu
from lifeedu.life.proof import golly

RUNS = {
    "Life/Signal-Circuitry/Turing-Machine-3-state.rle": 2**20,
    "HashLife/metapixel-galaxy.mc.gz": 2**15,
    "Life/Breeders/breeder.lif": 2**22,
    "HashLife/demonoid-c512-hashlife-friendly.mc.gz": 2**21,
}


def ours(path, generations):
    """Reading the file is timed too, as it is for bgolly."""
    started = perf_counter()
    end = lifeedu.run(lifeedu.load(path), generations, "hashlife")
    return end, perf_counter() - started


def main(folder):
    lifeedu.run(lifeedu.load("acorn"), 100, "hashlife")  # Compile.
    for name, generations in RUNS.items():
        trials = [
            (*ours(folder / name, generations), golly.seconds_to_run(folder / name, generations, "HashLife"))
            for _ in range(3)
        ]
        ends, *times = zip(*trials, strict=True)
        seconds, theirs = map(median, times)
        same = ends[0].tree.has_same_cells(
            golly.run_file(folder / name, generations, "-a", "HashLife", "-i", str(generations)).tree
        )
        print(f"{Path(name).name}, {generations:,} generations: {seconds:.2f} s, bgolly {theirs:.2f} s")
        print(f"  {ends[0].population:,} cells, {'the same' if same else 'DIFFERENT'}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
