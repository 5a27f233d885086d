"""Saving results for a spreadsheet."""

from collections.abc import Callable, Iterable
from pathlib import Path

from lifeedu.core.files import save_bytes
from lifeedu.core.spreadsheet import Row, csv_bytes
from lifeedu.core.words import counted
from lifeedu.screens.frame.shell import Shell
from lifeedu.system.files import Saving


def ask_to_save_table(shell: Shell, name: str, table: Callable[[], Iterable[Row]]) -> None:
    def save(path: Path) -> None:
        rows = list(table())
        save_bytes(path, csv_bytes(rows))
        shell.say(f"Saved {counted(len(rows) - 1, 'row')} in {path}.")

    shell.ask_where_to_save("Save the results", save, Saving(name, {".csv": "CSV"}))
