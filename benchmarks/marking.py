"""Time `lifeedu mark` on 300 made-up hand-ins of the whole course, each with its own wrong boards."""

import random
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from lifeedu.course import syllabus
from lifeedu.course.lesson import Step
from lifeedu.course.progress import StepRecord
from lifeedu.course.tasks import Answer, Build
from lifeedu.course.world import cells_in
from lifeedu.homework.handin import save_handin
from lifeedu.homework.marking import questions

PUPILS = 300
dice = random.Random(1)


def record(step: Step) -> StepRecord:
    """One time in three, the right answer follows one that is a cell or a number out."""
    task, world = step.task, step.scene.world
    right = task.model(world)
    if dice.random() > 1 / 3:
        return StepRecord(tries=[right])
    if not right.cells:
        return StepRecord(tries=[Answer(text=str(dice.randrange(9))), right])
    area = (isinstance(task, Build) and task.area) or world.box
    return StepRecord(tries=[Answer(cells=right.cells ^ {dice.choice(cells_in(area))}), right])


with TemporaryDirectory() as folder:
    for pupil in range(PUPILS):
        records = {
            each.id: {step.title: record(step) for step in questions(each)} for each in syllabus.course()
        }
        save_handin(Path(folder, f"{pupil}.lifeedu"), f"Pupil {pupil}", records)
    started = perf_counter()
    subprocess.run([sys.executable, "-m", "lifeedu", "mark", folder, "-o", f"{folder}/marks.csv"], check=True)
    print(f"{PUPILS} hand-ins: {perf_counter() - started:.1f} s")
