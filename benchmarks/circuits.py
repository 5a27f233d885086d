"""Time "Skip to the answer" and the workshop's Test in the window, and add all 256 pairs of 4-bit numbers."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from lifeedu.labs.circuits import designs
from lifeedu.labs.circuits.machine import settled
from lifeedu.school.progress import workshop
from lifeedu.screens.app import App
from lifeedu.screens.frame.places import Place
from lifeedu.ui.display.window import open_window

with (
    TemporaryDirectory() as home,
    closing(App(open_window((1280, 720), hidden=True), home=Path(home))) as app,
):
    app.shell.engines.wait_for("cpu")
    app.shell.engines.wait_for("hashlife")
    app.shell.go(Place.CIRCUITS)
    screen = app.shell.screen
    for name in ("half-adder", "full-adder", "4-bit-adder"):
        screen.build(name)
        app.frame(0)
        screen.stage.skip()
        machine = screen.stage.machine
        started = perf_counter()
        frames = 0
        while not machine.is_ready:
            if app.frame(1 / 60):
                frames += 1
        box = machine.circuit.box
        seconds = perf_counter() - started
        size = f"{box.width}×{box.height}, {machine.ready_at} generations"
        print(f"{name}: {size}, {seconds:.2f} s, {frames} frames")

    app.shell.go(Place.WORKSHOP)
    for stop in workshop.bench_stops():
        app.shell.screen.enter(stop)
        bench = app.shell.screen.page.bench
        bench.editor.change(stop.level.model)
        app.frame(0)
        started = last = perf_counter()
        bench.run()
        while bench.running:
            now = perf_counter()
            app.frame(now - last)
            last = now
        assert bench.fault is None
        print(f"Test, in the level {stop.step.id}: {perf_counter() - started:.2f} s")

adder = designs.build("4-bit-adder")
right = 0
for row in range(256):
    outputs = settled(adder, tuple(adder.network.setting(row).items()))
    first, second = divmod(row, 16)
    if sum(outputs[f"s{bit}"] << bit for bit in range(5)) == first + second:
        right += 1
print(f"The 4-bit adder is right on {right} of its 256 inputs.")
