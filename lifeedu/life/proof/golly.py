"""Golly's command-line program, where it is installed: an outside judge of cells and of speed."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from lifeedu.core.errors import LifeError
from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import Generations, Rule, WireWorld
from lifeedu.life.formats.reading import read_file
from lifeedu.life.formats.writing import write_file


def installed() -> bool:
    return shutil.which("bgolly") is not None


def algorithm_for(rule: Rule) -> tuple[str, ...]:
    """Return the options that make bgolly run this rule. For WireWorld, it must load a table from a file."""
    if isinstance(rule, WireWorld):
        program = Path(shutil.which("bgolly") or "").resolve()
        folders = program.parent / "Rules", program.parents[1] / "share" / "golly" / "Rules"
        return "-a", "RuleLoader", "-s", f"{next(filter(Path.is_dir, folders), folders[0])}/"
    return "-a", "Generations" if isinstance(rule, Generations) else "HashLife"


def run(pattern: Pattern, generations: int) -> Pattern:
    with TemporaryDirectory() as folder:
        write_file(pattern, Path(folder, "in.rle"))
        return run_file(
            Path(folder, "in.rle"), pattern.generation + generations, *algorithm_for(pattern.rule)
        )


def run_file(path: Path, to_generation: int, *options: str) -> Pattern:
    """Have bgolly run a file up to a generation, and return the result.

    Only macrocell files keep the position, so `options` must choose an algorithm that writes them.
    """
    with TemporaryDirectory() as folder:
        result = Path(folder, "out.mc")
        _bgolly(*(options or ("-a", "HashLife")), "-m", str(to_generation), "-o", str(result), str(path))
        return read_file(result)


def seconds_to_run(path: Path, generations: int, algorithm: str, stride: int = 0) -> float:
    """Time the whole bgolly command, loading included. With no `stride`, it takes one leap."""
    started = perf_counter()
    _bgolly("-a", algorithm, "-i", str(stride or max(generations, 1)), "-m", str(generations), str(path))
    return perf_counter() - started


def _bgolly(*arguments: str) -> None:
    result = subprocess.run(["bgolly", "-q", "-q", *arguments], capture_output=True, text=True, check=False)
    if result.returncode:
        raise LifeError(f"bgolly failed: {' '.join((result.stdout + result.stderr).split())[-200:]}")
