"""Time opening a year's journal, and recording an entry in it while the app's frames go on."""

import os
import random
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import questions
from lifeedu.school.scenes.circuit import LevelScene
from lifeedu.school.tasks.base import CellsAnswer, Feedback
from lifeedu.screens.frame.store import Store
from lifeedu.storage.drafts import Draft

ENTRIES, SITTINGS, FRAMES = 20_000, 100, 600
FRAME = 1 / 60
# A workshop level scores its answer's parts, so cells will not do for one.
STEPS = [
    (lesson, step)
    for lesson in syllabus.course()
    for step in questions(lesson)
    if not isinstance(step.scene, LevelScene)
]
dice = random.Random(1)


def work(store: Store) -> None:
    """Try a dozen cells at some step, which pass one time in three."""
    scribe = store.progress.at(*dice.choice(STEPS))
    answer = CellsAnswer(cells={(dice.randrange(20), dice.randrange(20)) for _ in range(12)})
    scribe.drafted(answer)
    scribe.judged(scribe.tried(answer), answer, Feedback("wrong" if dice.random() > 1 / 3 else ""))


with TemporaryDirectory() as folder:
    home = Path(folder)
    for sitting in range(1, SITTINGS + 1):
        store = Store(home)
        Draft(store.journal, ("code", "python")).save({"text": os.urandom(1000).hex()})
        while len(list(store.journal)) < ENTRIES * sitting // SITTINGS:
            for _ in range(20):
                work(store)
        store.flush()
    files = list(home.rglob("*.jsonl"))
    megabytes = sum(path.stat().st_size for path in files) / 1e6
    print(f"{len(list(store.journal)):,} entries, in {len(files)} files of {megabytes:.1f} MB")

    openings = []
    for _ in range(7):
        del store
        started = perf_counter()
        store = Store(home)
        done = sum(map(store.progress.steps_done, syllabus.course()))
        openings.append(perf_counter() - started)
    print(f"Opening it, and reading every step: median {median(openings):.3f} s, worst {max(openings):.3f} s")

    frames = []
    for _ in range(FRAMES):
        started = perf_counter()
        work(store)
        store.tick(FRAME)
        frames.append(perf_counter() - started)
        sleep(max(FRAME - frames[-1], 0))
    print(
        f"An answer in each frame: median {median(frames) * 1000:.2f} ms, worst {max(frames) * 1000:.2f} ms"
    )
