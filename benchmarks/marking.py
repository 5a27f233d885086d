"""Time `lifeedu mark` on 300 made-up hand-ins of the whole course, each with its own wrong boards."""

import random
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import Step, questions
from lifeedu.school.homework.handin import save_handin
from lifeedu.school.judging.world import cells_in
from lifeedu.school.progress.scribe import Progress
from lifeedu.school.tasks.base import Answer, CellsAnswer, Feedback
from lifeedu.school.tasks.making import MakingCells
from lifeedu.storage.journal import Journal

PUPILS = 300
dice = random.Random(1)


def tries(step: Step) -> list[Answer]:
    """One time in three, the right answer follows one that is a cell out, or the untouched one."""
    task, world = step.task, step.scene.world
    right = task.solution(world)
    if dice.random() > 1 / 3:
        return [right]
    if not isinstance(right, CellsAnswer):
        return [task.blank(world), right]
    area = task.open_area(world) if isinstance(task, MakingCells) else world.box
    return [CellsAnswer(cells=right.cells ^ {dice.choice(cells_in(area))}), right]


with TemporaryDirectory() as folder:
    for pupil in range(PUPILS):
        progress = Progress(Journal())
        for lesson in syllabus.course():
            for step in questions(lesson):
                scribe = progress.at(lesson, step)
                *wrong, right = tries(step)
                for answer in wrong:
                    scribe.tried(answer)
                scribe.judged(scribe.tried(right), right, Feedback())
        progress.journal.give_name(f"Pupil {pupil}")
        save_handin(Path(folder, f"{pupil}.lifeedu"), progress.journal)
    started = perf_counter()
    subprocess.run([sys.executable, "-m", "lifeedu", "mark", folder, "-o", f"{folder}/marks.csv"], check=True)
    print(f"{PUPILS} hand-ins: {perf_counter() - started:.1f} s")
