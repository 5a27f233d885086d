"""Time the engines and the long work in Chromium, with the page live. Give a built site's folder.

python benchmarks/browser_work.py site [soup] [circuits] [experiments] [workshop] [computer]
"""

import sys

from playwright.sync_api import sync_playwright

sys.path.insert(0, ".")

from computer_program import INSTRUCTIONS, PROGRAM

from lifeedu.core.limits import MB
from lifeedu.school.course import syllabus
from lifeedu.school.progress import workshop as levels
from tests.system.browser.visitor import CHROMEBOOK, Visitor, hosting, launch

RATE = """
from lifeedu.core.rule import LIFE
from lifeedu.core.topology import Topology
from lifeedu.core.work import finish
from lifeedu.life.speed import benchmark
finish(benchmark.timing({!r}, Topology(1024, 1024, "torus"), LIFE)).rate() / 1e9
"""


def report(visitor, title, script):
    _, seconds, longest = visitor.watch(script)
    print(f"{title}: {seconds:.2f} s; the longest frame took {longest:.2f} s", flush=True)
    return seconds


def soup(visitor):
    plain, quick = (visitor.python(RATE.format(engine)) for engine in ("big-integer", "cpu"))
    print(f"A 1024² soup: big-integer {plain:.3g} G cells/s; cpu {quick:.3g}, which is {quick / plain:.0f}×")


def circuits(visitor):
    for name in ("full-adder", "4-bit-adder"):
        report(visitor, f"Building the {name}", f"build(app, {name!r})")
        report(visitor, "  skipping to its answer", "skip(app)")


def experiments(visitor):
    for lesson in syllabus.course():
        for index, step in enumerate(lesson.steps):
            if step.scene.world.plan:
                visitor.watch(f"open_step(app, {lesson.id!r}, {index})")
                report(visitor, f"The experiment in {lesson.id} {index + 1}", "run_stage(app)")


def workshop(visitor):
    visitor.python("from lifeedu.school.progress import workshop")
    for number, stop in enumerate(levels.bench_stops()):
        visitor.watch(f"enter_level(app, workshop.bench_stops()[{number}])")
        report(visitor, f"Test, in the level {stop.step.id}", "try_level(app)")
        if stop.step.id == "own-computer":
            report(visitor, "The processor's first tick in gliders", "run_in_gliders(app)")
    for number, stop in enumerate(levels.stops()):
        if isinstance(stop, levels.ProgramStop):
            report(
                visitor, f"Test, in the puzzle {stop.step.id}", f"try_puzzle(app, workshop.stops()[{number}])"
            )


def computer(visitor):
    report(visitor, "Opening the computer, until its memory is filled", "open_computer(app)")
    seconds = report(visitor, f"{INSTRUCTIONS} instructions", f"compute(app, {PROGRAM!r}, {INSTRUCTIONS})")
    memory = visitor.page.evaluate("lifeedu.python._module.HEAPU8.length") / MB  # It never shrinks.
    print(f"  {seconds / INSTRUCTIONS:.3f} s each, with {memory:.0f} MB for Python and the kernels")


def main(site, *names):
    with hosting(site) as address, sync_playwright() as playwright:
        for part in (soup, circuits, experiments, workshop, computer):
            if part.__name__ in names or not names:
                with launch(playwright) as browser:
                    visitor = Visitor(browser.new_context(**CHROMEBOOK), address)
                    visitor.visit("?screen=explore")
                    part(visitor)


if __name__ == "__main__":
    main(*sys.argv[1:])
