"""Engines that are broken on purpose, to show that the proof can fail."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lifeedu.core.errors import LifeError
from lifeedu.core.rule import LIFE, Generations, LifeLike, Rule
from lifeedu.core.topology import Topology
from lifeedu.life.engines import catalogue
from lifeedu.life.engines.protocol import Engine
from lifeedu.life.engines.table import spec


@contextmanager
def wrong_table(engine: str) -> Iterator[str]:
    """Add a faulty copy of an engine for the length of a `with` block, and give its name.

    The copy is wrong about a live cell with two neighbours. Asked for a rule from outside Life's family, it
    runs Life instead, with as many states as that rule has.
    """
    genuine = spec(engine)

    def make(topology: Topology, rule: Rule, **options: Any) -> Engine:
        wrong = Generations.having(LifeLike.of(LIFE), rule.states)
        if isinstance(rule, LifeLike):
            wrong = replace(rule, survival=rule.survival ^ {2})
        return genuine.make(topology, wrong, **options)

    faulty = replace(genuine, name=f"faulty {engine}", make=make)
    with catalogue.including(faulty):
        yield faulty.name


@contextmanager
def broken_shader(engine: str) -> Iterator[None]:
    """Put a mistake in an engine's shader for the length of a `with` block.

    The mistake is the `sabotage` in the engine's row of the table. It is made in a copy of the file.
    """
    slip = spec(engine).sabotage
    if slip is None:
        raise LifeError(f"the {engine} engine has no shader to break")
    device = catalogue.device_for(engine)
    genuine = device.shaders
    with TemporaryDirectory() as folder:
        for shader in genuine.iterdir():
            shutil.copyfile(shader, Path(folder, shader.name))
        source = (genuine / slip.file).read_text("utf-8")
        Path(folder, slip.file).write_text(source.replace(slip.right, slip.wrong), "utf-8")
        device.shaders = Path(folder)
        try:
            yield
        finally:
            device.shaders = genuine
