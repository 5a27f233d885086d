"""Time "Skip to the answer", each level's Test and the pupil's processor, and check the 4-bit adder."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from lifeedu.labs.circuits import designs
from lifeedu.labs.circuits.machine import settled
from lifeedu.school.progress import workshop
from lifeedu.screens.app import App
from lifeedu.screens.frame.places import Place
from lifeedu.ui.display.window import open_window

TICKS = 40


def time_the_processor(app, bench):
    """Time Run it in gliders until the first tick has been read from the cells, and then the later ticks."""
    run = bench.drawing_run
    started = last = perf_counter()
    longest, busy = 0, process_time()
    bench.run_in_gliders()
    while not (run.large and run.large.machine.answers):
        now = perf_counter()
        app.frame(now - last)
        last, longest = now, max(longest, perf_counter() - now)
    seconds, busy = perf_counter() - started, process_time() - busy
    print(f"The processor's first tick: {seconds:.2f} s, {busy:.2f} s of CPU; longest frame {longest:.2f} s")
    machine = run.large.machine
    started = perf_counter()
    machine.step(TICKS * machine.lap)
    size = f"{machine.circuit.box.width}×{machine.circuit.box.height}, {machine.lap} generations"
    print(f"  {size} and {(perf_counter() - started) / TICKS:.3f} s a tick; output {bench.program.outputs}")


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
        app.frame(0)
        started = perf_counter()
        bench.editor.change(stop.level.model)
        app.frame(0)
        edit = perf_counter() - started
        started = last = perf_counter()
        bench.run()
        while bench.running:
            now = perf_counter()
            app.frame(now - last)
            last = now
        assert bench.fault is None
        how = "by logic" if bench.trial.is_by_logic else "in gliders"
        seconds = perf_counter() - started
        print(f"Test, in the level {stop.step.id}: {seconds:.2f} s, {how}; an edit {edit:.2f} s")
        if stop.step.id == "own-computer":
            time_the_processor(app, bench)

    for stop in workshop.stops():
        if isinstance(stop, workshop.ProgramStop):
            app.shell.screen.enter(stop)
            page = app.shell.screen.page
            page.editor.replace(stop.level.text)
            started = perf_counter()
            page.test()
            app.photograph()
            assert page.has_passed
            print(f"Test, in the puzzle {stop.step.id}: {perf_counter() - started:.2f} s")

adder = designs.build("4-bit-adder")
right = 0
for row in range(256):
    outputs = settled(adder, tuple(adder.network.setting(row).items()))
    first, second = divmod(row, 16)
    if sum(outputs[f"s{bit}"] << bit for bit in range(5)) == first + second:
        right += 1
print(f"The 4-bit adder is right on {right} of its 256 inputs.")
