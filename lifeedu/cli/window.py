"""Open the window, to learn and explore Conway's Game of Life."""

import os
from argparse import Namespace
from contextlib import closing
from dataclasses import replace

import lifeedu
from lifeedu.cli.options import PATTERN_HELP, Parser, add_board_options, add_window_options
from lifeedu.core.errors import LifeError
from lifeedu.core.work import in_background
from lifeedu.course import syllabus
from lifeedu.formats.grids import adapted
from lifeedu.library import catalogue
from lifeedu.library.catalogue import Staging

SCREENS = ("home", "learn", "explore", "compare", "race", "chaos", "circuits", "surfaces")


def add_options(parser: Parser) -> None:
    parser.add_argument("pattern", nargs="?", metavar="PATTERN", help=PATTERN_HELP)
    first = parser.add_mutually_exclusive_group()
    first.add_argument("--screen", choices=SCREENS)
    first.add_argument("--lesson", metavar="ID", help="or a lesson file, which is reloaded when it changes")
    first.add_argument("--demo", action="store_true", help="a tour that plays until someone takes over")
    add_board_options(parser)
    add_window_options(parser)
    parser.add_argument("--fullscreen", action="store_true")
    parser.add_argument("--version", action="version", version=f"lifeedu {lifeedu.__version__}")


def main(options: Namespace) -> None:
    staging = _staging(options)
    lesson = syllabus.find(options.lesson) if options.lesson is not None else None
    import pygame

    from lifeedu.app import App
    from lifeedu.display.window import Window

    asked_for_driver = "SDL_VIDEODRIVER" in os.environ
    window = Window(options.window)
    if pygame.display.get_driver() in ("offscreen", "dummy") and not asked_for_driver:
        raise LifeError(
            "there is no display to open a window on; `lifeedu run` and `lifeedu screenshot` need none"
        )
    with closing(App(window, options.engine)) as app:
        shell = app.shell
        if options.theme:
            shell.change(theme=options.theme)
        if options.fullscreen:
            window.set_fullscreen(True)
        screen = shell.go(options.screen or ("explore" if staging else "home"))
        if staging:
            if options.screen in ("compare", "chaos"):
                screen.open(staging.bounded())
            else:
                shell.screen_called("explore").open(staging)
        if lesson:
            shell.screen_called("learn").open_file(lesson.path)
        if options.demo:
            shell.go("demo")
        if window.device is None:
            shell.say(f"There is no OpenGL 3.3 here, so Life runs on the CPU. ({window.no_opengl})")
        app.frame(0)
        in_background(syllabus.course)  # Reading it takes a second.
        app.run()


def _staging(options: Namespace) -> Staging | None:
    """With no pattern, a board's options apply to the glider gun, or to no cells if it does not fit."""
    choices = options.size, options.edges, options.rule
    wants_plane = options.engine == "hashlife" and choices[:2] == (None, None)
    if options.pattern is None and choices == (None, None, None) and not wants_plane:
        return None
    staging = catalogue.load_staged(options.pattern or "gosper-glider-gun")
    if wants_plane:
        staging = replace(catalogue.on_the_plane(staging.pattern), speed=staging.speed)
    elif options.edges or options.engine != "auto":
        staging = staging.bounded()
    pattern = staging.pattern
    if options.pattern is None and options.size and (options.size[0] < 36 or options.size[1] < 9):
        pattern = replace(pattern, live=pattern.cells[:0], name="", author="", comments=())
    if options.edges == "sphere" and not options.size:
        choices = (max(pattern.topology.box[2:]),) * 2, options.edges, options.rule
    pattern = adapted(pattern, *choices)
    if pattern.topology.box != staging.pattern.topology.box:
        return replace(catalogue.stage(pattern), speed=staging.speed)
    return replace(staging, pattern=pattern)
