"""The engines as rungs of a ladder, each with the idea that makes it faster than those below."""

from typing import NamedTuple

from lifeedu.engines import catalogue


class Rung(NamedTuple):
    label: str
    engine: str
    why: str
    threads: int | None = None

    @property
    def on_gpu(self) -> bool:
        return catalogue.on_gpu(self.engine)


LADDER = (
    Rung("python", "python", "The interpreter looks at one cell at a time."),
    Rung("numpy", "numpy", "Machine code adds whole arrays."),
    Rung("cpu-reference", "cpu-reference", "Compiled loops, with no arrays in between."),
    Rung("cpu, one core", "cpu", "A bit a cell, hundreds in one instruction.", threads=1),
    Rung("cpu", "cpu", "The same, with all cores sharing the rows."),
    Rung("gpu-rgba", "gpu-rgba", "A pixel for each cell, thousands at once."),
    Rung("gpu", "gpu", "128 cells in each pixel, so far less to fetch."),
    Rung("gpu-compute", "gpu-compute", "Many generations for one trip to memory."),
)
RUNGS = {rung.label: rung for rung in LADDER}
