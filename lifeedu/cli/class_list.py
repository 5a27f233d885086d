"""The options that name a register."""

from argparse import Namespace
from pathlib import Path

from lifeedu.cli.options import Parser
from lifeedu.core.errors import LifeError
from lifeedu.core.words import counted
from lifeedu.homework.register import read_names


def add_register_options(parser: Parser) -> None:
    parser.add_argument("--names", type=Path, metavar="FILE", help="a list, or a register as xlsx or CSV")
    parser.add_argument(
        "--name-column",
        action="append",
        default=[],
        metavar="HEADING",
        help="the register's column of names; give it twice for two halves",
    )


def names_from(options: Namespace) -> list[str]:
    """They are printed, so that a misread register is seen."""
    if options.names is None:
        if options.name_column:
            raise LifeError("--name-column needs a register, given with --names")
        return []
    names = read_names(options.names, options.name_column)
    print(f"{counted(len(names), 'name')} in {options.names.name}: {'; '.join(names)}")
    return names
