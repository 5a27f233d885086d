"""Options that several commands share."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.files import check_can_save
from lifeedu.core.topology import EDGES
from lifeedu.core.typed import typed_number
from lifeedu.life.engines.catalogue import choices
from lifeedu.life.engines.table import AUTO
from lifeedu.life.formats.grids import parse_size

PATTERN_HELP = "a file, a library name such as acorn, or an apgcode"
_TOO_LARGE = 10**300  # A file could not hold its generation.


class Parser(argparse.ArgumentParser):
    """An argument parser that raises each mistake as a one-line `LifeError`, without argparse's usage."""

    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        raise LifeError(f"{message}", f"see {self.prog} --help")


def whole_number(least: int, most: int | None = None) -> Callable[[str], int]:
    def parse(text: str) -> int:
        number = typed_number(text)
        if number is not None and number >= _TOO_LARGE:
            raise argparse.ArgumentTypeError(f"needs a number below 1e300, not {quoted(text)}")
        if number is None or number < least or (most is not None and number > most):
            span = f"from {least} to {most}" if most else f"{least} or more"
            raise argparse.ArgumentTypeError(f"needs a whole number, {span}, not {quoted(text)}")
        return number

    return parse


def output_file(text: str) -> Path:
    path = Path(text)
    check_can_save(path)
    return path


def window_size(text: str) -> tuple[int, int]:
    width, height = parse_size(text)
    if not (640 <= width <= 8192 and 480 <= height <= 8192):
        raise LifeError(f"a window cannot be {width}×{height}: choose from 640x480 to 8192x8192")
    return width, height


def add_board_options(parser: Parser) -> None:
    parser.add_argument("--engine", choices=choices(), default=AUTO, type=str.lower)
    parser.add_argument("--size", type=parse_size, metavar="WxH", help="the board's size")
    parser.add_argument("--edges", choices=EDGES, type=str.lower)
    parser.add_argument("--rule", help="such as B36/S23, HighLife or B3/S23:T30,20")


def add_window_options(parser: Parser) -> None:
    parser.add_argument("--window", type=window_size, metavar="WxH", help="the window's size")
    parser.add_argument("--theme", choices=("dark", "light"))


def add_json_option(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON alone")
