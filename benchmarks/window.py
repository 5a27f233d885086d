"""How the window keeps up: its first frame, its frame rate, and its longest pause on a huge board."""

import subprocess
import sys
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import pygame

from lifeedu.core.topology import Topology
from lifeedu.screens.app import App
from lifeedu.screens.frame.places import Place
from lifeedu.ui.display.window import open_window

SIZE = 1280, 720
FIRST_FRAME = f"""
import os, lifeedu.cli.window
from lifeedu.screens.app import App
from lifeedu.ui.display.window import open_window
App(open_window({SIZE})).frame(0)
os._exit(0)
"""


def seconds(action):
    started = perf_counter()
    action()
    return perf_counter() - started


def frames(app, count, before=lambda: None):
    def frame():
        before()
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(400, 300)))
        app.frame(1 / 60)

    return [seconds(frame) for _ in range(count)]


def measure(app, engine):
    app.shell.go(Place.EXPLORE)
    workbench = app.screens.explore.workbench
    workbench.use_engine(engine)
    workbench.reshape(Topology(256, 256, "torus"))
    workbench.make_soup(1)
    workbench.player.speed = 60
    workbench.player.play()
    print(f"{engine}, 256² soup: {1 / median(frames(app, 200)):.0f} frames a second")
    workbench.player.pause()
    opening = max(
        seconds(lambda: workbench.reshape(Topology(16384, 16384, "torus"))), seconds(workbench.make_soup)
    )
    print(f"{engine}, 16384² soup: opens in {opening:.2f} s")
    camera = workbench.view.camera
    for doing, action in {
        "panning": lambda: camera.pan(5, 3),
        "zooming": lambda: camera.zoom_about((400, 300), 1.25),
        "drawing": lambda: workbench.board.toggle(*camera.cell_at((400, 300))),
        "playing": workbench.player.play,
    }.items():
        times = frames(app, 30, action)
        print(f"  {doing}: {median(times) * 1000:.0f} ms a frame, and {max(times) * 1000:.0f} at worst")
    workbench.clear()


def main():
    starts = [
        seconds(lambda: subprocess.run([sys.executable, "-c", FIRST_FRAME], check=True)) for _ in range(5)
    ]
    print(f"First frame: {median(starts):.2f} s")
    with TemporaryDirectory() as home, closing(App(open_window(SIZE), home=Path(home))) as app:
        app.shell.engines.wait_for("cpu")
        for engine in filter(app.shell.engines.exists, ("cpu", "gpu")):
            measure(app, engine)
        app.shell.go(Place.SURFACES)
        print(f"A spinning torus: {1 / median(frames(app, 200)):.0f} frames a second")


if __name__ == "__main__":
    main()
