"""Time a crowd's answers through `lifeedu serve`, and kill the hub again and again while a class works.

The pupils are real `Membership`s and the teacher a real `Room`, all in this process. The hub is another.
"""

import os
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from lifeedu.core.limits import MB, SEATS
from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import questions
from tests.school.classroom.rig import answer
from tests.school.classroom.served import ServedClass, kill_again_and_again

PUPILS, KILLS = 35, 20


def usage(process_id: int) -> tuple[float, float]:
    """Give a process's seconds on the processor, and its peak memory in MB, as Linux reports them."""
    fields = Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()
    peak = Path(f"/proc/{process_id}/status").read_text().partition("VmHWM:")[2].split()[0]
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK"), int(peak) * 1024 / MB


def crowd(served: ServedClass) -> None:
    lesson = syllabus.bundled_lesson("rules")
    room = served.room
    room.set_work(lesson)
    began = time.monotonic()
    pupils = served.join(SEATS)
    served.until(lambda: len(room.here) == SEATS and all(pupil.lessons for pupil in pupils))
    print(f"{SEATS} pupils join at once: {time.monotonic() - began:.2f} s")
    times = []
    for step in questions(lesson):
        for pupil in pupils:  # Nothing is sent until the pupils are next ticked, which is all at once.
            answer(pupil, lesson, step)
        waiting = list(room.members.values())

        def all_have_arrived(step=step, waiting=waiting) -> bool:
            waiting[:] = [each for each in waiting if not each.records.of(lesson, step).is_answered]
            return not waiting

        began, own, (hubs, _) = time.monotonic(), time.process_time(), usage(served.hub.pid)
        served.until(all_have_arrived)
        times.append((time.monotonic() - began, usage(served.hub.pid)[0] - hubs, time.process_time() - own))
        served.until(lambda: all(pupil.is_all_sent for pupil in pupils))
    waits, hubs_times, own_times = zip(*times, strict=True)
    print(
        f"{SEATS} answers at once, {len(times)} times: "
        f"median {median(waits):.2f} s, worst {max(waits):.2f} s. "
        f"Processor: hub {median(hubs_times):.2f} s, pupils and teacher {median(own_times):.2f} s. "
        f"The hub's peak memory: {usage(served.hub.pid)[1]:.0f} MB"
    )


with TemporaryDirectory() as folder, ServedClass(Path(folder)) as served:
    crowd(served)
with TemporaryDirectory() as folder, ServedClass(Path(folder)) as served:
    tally = kill_again_and_again(served, PUPILS, KILLS, seed=1)
    print(
        f"{PUPILS} pupils, {tally.cuts} connections dropped, the hub killed {KILLS} times: "
        f"{tally.given} answers, {tally.lost} lost, {tally.doubled} counted twice, "
        f"{tally.forgotten} acknowledged but not on disk after a kill"
    )
