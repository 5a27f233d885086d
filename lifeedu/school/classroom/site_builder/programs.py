"""Running the programs that a build needs, as `Work` that shows progress and can be cancelled."""

import os
import re
import subprocess
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from lifeedu.core.errors import LifeError
from lifeedu.core.work import Result, Work

PAUSE = 0.1  # Seconds between reports of progress.
NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)
SHARE = re.compile(r"^share ([\d.]+)\r?\n", re.MULTILINE)  # How our own scripts say how far they are.


class SiteBuildError(LifeError):
    """A step of the build has failed."""

    def __init__(self, cause: str, log: str = "") -> None:
        super().__init__(cause)
        self.log = log  # All that the program said.


def part(start: float, end: float, work: Work[Result]) -> Work[Result]:
    """Do some work as a part of a greater one, which it takes from one share to another."""
    with closing(work):
        yield start
        while True:
            try:
                share = next(work)
            except StopIteration as done:
                result: Result = done.value
                return result
            yield start + (end - start) * (share or 0)


def run(
    command: Sequence[str | Path],
    failure: str,
    settings: Mapping[str, str] | None = None,
    measure: Callable[[], float] | None = None,
) -> Work[str]:
    """Run a program, and return what it said. `failure` is the cause to give if it fails.

    Its progress is what `measure` gives, or else the last share that it has printed.
    """
    with TemporaryDirectory(prefix="lifeedu-", ignore_cleanup_errors=True) as folder:
        log = Path(folder, "log.txt")

        def said() -> str:
            return log.read_text("utf-8", errors="replace")

        with log.open("wb") as output:
            process = subprocess.Popen(
                command,
                env={**os.environ, **(settings or {})},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                creationflags=NO_WINDOW,
            )
        try:
            while process.poll() is None:
                yield measure() if measure else float(["0", *SHARE.findall(said())][-1])
                with suppress(subprocess.TimeoutExpired):
                    process.wait(PAUSE)
        finally:
            process.kill()
            process.wait()
        if process.returncode:
            raise SiteBuildError(failure, SHARE.sub("", said()))
        return said()
