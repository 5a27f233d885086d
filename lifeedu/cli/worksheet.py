"""Write a lesson's worksheets to print, with a page for each pupil, and the answers in a file beside them."""

from argparse import Namespace

from lifeedu.cli.class_list import add_register_options, names_from
from lifeedu.cli.options import Parser, output_file
from lifeedu.core.errors import LifeError
from lifeedu.core.words import counted
from lifeedu.school.course import syllabus
from lifeedu.school.printing.worksheet import key_path, save_worksheets


def add_options(parser: Parser) -> None:
    parser.add_argument("lesson", metavar="ID", help="or a lesson file")
    add_register_options(parser)
    parser.add_argument(
        "-o", "--output", type=output_file, required=True, metavar="FILE", help="such as sheet.html"
    )


def main(options: Namespace) -> None:
    if options.output.suffix.lower() not in (".html", ".htm"):
        raise LifeError(
            "worksheets are a web page, to print from a browser", f"end {options.output.name} with .html"
        )
    lesson = syllabus.find(options.lesson)
    names = names_from(options) or [""]
    save_worksheets(lesson, names, options.output)
    print(f"{counted(len(names), 'page')}: {options.output}\nAnswers: {key_path(options.output)}")
