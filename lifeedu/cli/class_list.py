"""The options that name a register of pupils, which `mark` and `worksheet` share."""

from argparse import Namespace
from pathlib import Path

from lifeedu.cli.options import Parser
from lifeedu.core.errors import LifeError
from lifeedu.core.words import counted
from lifeedu.school.registers.register import settled_register


def add_register_options(parser: Parser) -> None:
    parser.add_argument("--names", type=Path, metavar="FILE", help="a list, or a register as xlsx or CSV")
    parser.add_argument(
        "--name-column",
        action="append",
        default=[],
        metavar="HEADING",
        help="the register's column of names, by its heading or its cells, such as B6 or B6:B30; "
        "give it twice for two halves",
    )
    parser.add_argument("--name-sheet", metavar="SHEET", help="the workbook's sheet that holds the class")


def names_from(options: Namespace) -> list[str]:
    """Read the register, and print what was taken and what was not, so that a misreading is seen."""
    if options.names is None:
        if options.name_column or options.name_sheet:
            option = "--name-column" if options.name_column else "--name-sheet"
            raise LifeError(f"{option} needs a register, given with --names")
        return []
    register = settled_register(options.names, options.name_column, options.name_sheet)
    print(f"{counted(len(register.names), 'name')} in {register.file}: {'; '.join(register.names)}")
    if others := dict.fromkeys(entry.name for entry in register.entries if not entry.is_pupil):
        print(f"Not taken for pupils: {'; '.join(others)}")
    if register.warning:
        print(register.warning)
    return register.names
