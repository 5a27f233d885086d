"""In the window: from Run to the verdict, and from a keystroke in the shader to its first generation."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from lifeedu.labs.coding.language import Language
from lifeedu.school.course import syllabus
from lifeedu.screens.app import App
from lifeedu.screens.frame.places import Place
from lifeedu.ui.display.window import open_window

TRIALS = 9
FRAME = 1 / 60


def seconds_until(happened: Callable[[], object]) -> float:
    """As the main loop runs, up to the end of the frame that shows it."""
    started = last = perf_counter()
    while not happened():
        sleep(max(0, last + FRAME - perf_counter()))
        seconds, last = perf_counter() - last, perf_counter()
        app.frame(seconds)
    return perf_counter() - started


def report(what: str, times: list[float]) -> None:
    print(f"{what}: median {median(times):.2f} s, longest {max(times):.2f} s")


steps = {step.id: step for step in syllabus.find("code-life").steps}
mending = steps["a-copy-that-is-not-one"]
programs = {
    "right Python": mending.task.solution(mending.scene.world).text,
    "Python with a mistake": mending.scene.world.code,
}
with (
    TemporaryDirectory() as home,
    closing(App(open_window((1280, 720), hidden=True), home=Path(home))) as app,
):
    app.shell.go(Place.CODE)
    lab = app.screens.code.tab.lab
    for name, code in programs.items():
        lab.editor.replace(code)
        times = []
        for _ in range(TRIALS):
            started = perf_counter()
            lab.run()
            seconds_until(lambda: not lab.is_checking)
            times.append(perf_counter() - started)
        report(f"Run to the verdict, {name}", times)

    app.screens.code.choose(Language.GLSL)
    lab = app.screens.code.tab.lab
    print(f"Opening the Shader tab: {seconds_until(lambda: lab.duel.generation):.2f} s")
    times = []
    for trial in range(TRIALS):
        seconds_until(lambda: lab.duel.generation > 3)
        # A number that no run has used, so that the driver's cache of shaders cannot help.
        birth = f"lives = neighbours == {trial % 8 + 1} && me.x != {int(perf_counter() * 1000) % 10**9};"
        lab.editor.replace(Language.GLSL.starter.replace("lives = neighbours == 3;", birth))
        times.append(seconds_until(lambda: lab.duel.generation == 1))
    report("A shader's edit to its first generation", times)
