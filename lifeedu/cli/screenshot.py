"""Draw one of the app's screens into a PNG file. It needs no display, and touches no settings."""

from argparse import Namespace
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from lifeedu.cli.options import Parser, add_window_options, output_file
from lifeedu.cli.window import SCREENS
from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.files import save_bytes
from lifeedu.pictures.export import png_of


def add_options(parser: Parser) -> None:
    parser.add_argument("screen", metavar="SCREEN", help=", ".join(SCREENS))
    parser.add_argument("-o", "--output", type=output_file, required=True, metavar="FILE")
    add_window_options(parser)


def main(options: Namespace) -> None:
    if options.screen not in SCREENS:
        raise LifeError(f"unknown screen {quoted(options.screen)}; choose from {', '.join(SCREENS)}")
    if options.output.suffix.lower() != ".png":
        raise LifeError(f"a screenshot is a PNG file; end {options.output.name} with .png")
    from lifeedu.app import App
    from lifeedu.display.window import Window

    window = Window(options.window or (1920, 1080), hidden=True)
    with TemporaryDirectory() as home, closing(App(window, home=Path(home))) as app:
        app.shell.change(theme=options.theme or "dark", motion=False)
        if options.screen != "home":
            app.shell.engines.wait_for("cpu")
        screen = app.shell.go(options.screen)
        app.frame(0)
        screen.pose()
        app.frame(0)
        save_bytes(options.output, png_of(app.photograph()))
