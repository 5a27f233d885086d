"""Tables, warnings and progress bars."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from lifeedu.core.pattern import Pattern

_WIDTH_IN_A_FILE = 200  # Wide enough that rows do not wrap.


def warn_of(pattern: Pattern) -> None:
    for warning in pattern.warnings:
        print(f"lifeedu: {warning}", file=sys.stderr)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print rows under their headings. A heading that ends in > marks a column of numbers."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for heading in headings:
        if heading.endswith(">"):
            table.add_column(heading.removesuffix(">"), justify="right", overflow="fold")
        else:
            table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*row)
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = _WIDTH_IN_A_FILE
    console.print(table)


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float | None], None]]:
    """Show a progress bar on stderr, if that is a terminal. Call what it yields with the share done."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        console.show_cursor()  # Ctrl-C ends the process at once, with no chance to bring it back.
        task = bar.add_task(title, total=1)
        yield lambda share: bar.update(task, completed=share)
