"""Run a Little Man Computer program on a computer made of gliders, and read its output from the cells.

It holds 64 instructions, and 8 mailboxes that change. Values run from -999 to 999, and a result past them
stops the run. INP reads standard input. Each instruction takes one lap of the machine's loops, after a first
lap that fills the memory.
"""

import json
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from lifeedu.cli.options import Parser, add_json_option, output_file, whole_number
from lifeedu.cli.terminal import progress_bar
from lifeedu.core.errors import LifeError
from lifeedu.core.words import counted
from lifeedu.labs.assembly.program_error import ProgramError
from lifeedu.labs.assembly.syntax import typed_value
from lifeedu.labs.computer import programs
from lifeedu.labs.computer.assembler import assemble
from lifeedu.labs.computer.language import Output
from lifeedu.labs.computer.running import Computer, cells_of, check_can_export
from lifeedu.labs.computer.showing import visible
from lifeedu.life.formats.writing import write_file


def add_options(parser: Parser) -> None:
    parser.add_argument("program", metavar="PROGRAM", help=f"a file, or {', '.join(programs.READY_MADE)}")
    parser.add_argument("--steps", type=whole_number(0), metavar="N", help="stop after this many laps")
    parser.add_argument("-o", "--output", type=output_file, metavar="FILE.mc", help="save generation 0")
    add_json_option(parser)


def main(options: Namespace) -> None:
    try:
        program = assemble(programs.named_or_read(options.program))
    except ProgramError as error:
        raise error.inside(Path(options.program).name) from error
    if options.output:
        check_can_export(program, options.output)
    with closing(Computer(program)) as computer:
        if options.output:
            write_file(computer.pattern(), options.output)
        _run(computer, options.steps, prints=not options.json)
    if computer.failure:
        raise computer.failure.inside(Path(options.program).name)
    if options.json:
        report = {
            "output": computer.output,
            "halted": computer.is_halted,
            "instructions": computer.laps,
            "lap": computer.circuit.lap,
            "out_cells": [glider.tolist() for glider in cells_of("output")],
        }
        print(json.dumps(report))
        return
    ending = "Halted" if computer.is_halted else "Stopped"
    note = " It has been in this state before, so it will never halt." if computer.is_repeating else ""
    done = counted(computer.instructions_done, "instruction")
    print(f"{ending} after {done}: {computer.generation:,} generations.{note}", file=sys.stderr)


def _run(computer: Computer, steps: int | None, prints: bool) -> None:
    """Run the computer until it halts or has done `steps` laps, reading input when it asks.

    With no limit on the steps, it also stops once it is seen to go round for ever.
    """

    def goes_on() -> bool:
        is_spent = computer.is_repeating if steps is None else computer.laps >= steps
        return not (computer.is_halted or is_spent)

    typed = _typed_words()
    letters = ""  # They wait for the end of their line, since the progress bar would rub them out.
    try:
        while goes_on():
            if computer.wants_input:
                letters = _end_line(letters)
                computer.give(_next_input(typed))
            with progress_bar("Running") as show:
                while goes_on() and not computer.wants_input:
                    computer.finish_lap()
                    show(computer.laps / steps if steps else None)
                    if computer.state.printed:
                        break  # The bar makes way for it.
            if prints and computer.state.printed:
                letters = _print(computer.state.shown, letters)
    finally:
        _end_line(letters)


def _print(shown: Output, letters: str) -> str:
    """Print a number on a line, or add a letter to those that wait. Return the letters that still wait."""
    if isinstance(shown, int):
        _end_line(letters)
        print(shown, flush=True)
    elif shown == "\n":
        print(letters, flush=True)
    else:
        return letters + visible(shown)
    return ""


def _end_line(letters: str) -> str:
    if letters:
        print(letters, flush=True)
    return ""


def _typed_words() -> Iterator[str]:
    while sys.stdin:
        if sys.stdin.isatty():
            print("INP: ", end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            return
        if thousands := re.search(r"(?<![\d,])[1-9],\d{3}(?![\d,])", line):
            raise LifeError(f"{thousands[0]} could be one number or two", "put a space between two")
        yield from line.lstrip("\ufeff").replace(",", " ").split()


def _next_input(typed: Iterator[str]) -> int:
    try:
        word = next(typed, None)
    except UnicodeDecodeError as error:
        raise LifeError("standard input is not text", "give INP whole numbers") from error
    if word is None:
        raise LifeError("INP needs another number, and standard input has ended")
    return typed_value(word)
