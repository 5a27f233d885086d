"""Save a circuit: as a pattern for Golly, its schematic as a picture, or its table for a spreadsheet."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from lifeedu import system
from lifeedu.core.files import save_bytes
from lifeedu.core.pattern import Pattern
from lifeedu.core.spreadsheet import csv_bytes
from lifeedu.core.work import Work
from lifeedu.life.pictures import saving
from lifeedu.life.pictures.export import png_of
from lifeedu.screens.frame.shell import Shell
from lifeedu.system.files import Saving
from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import LIGHT

_PICTURE = 1920, 1080
_SCALE = 1.5
_MARGIN = 32


@dataclass(frozen=True)
class Export:
    """Asks where to save a circuit, and saves its pattern, diagram or table, as the name's ending says."""

    shell: Shell
    name: str
    pattern: Callable[[], Pattern | Work[Pattern]]  # A large one has first to be built.
    draw: Callable[[Ui, Area], object]
    table: Callable[[], Work[Sequence[Mapping[str, int | str]]]] | None

    def ask(self) -> None:
        formats = {".rle": "RLE", ".mc": "Macrocell", ".png": "Diagram"}
        if self.table:
            formats[".csv"] = "Table"
        self.shell.ask_where_to_save("Save the circuit", self._start, Saving(self.name, formats, self._check))

    def _check(self, path: Path) -> None:
        if not (self.table and path.suffix.lower() == ".csv"):
            saving.check_name(path)

    def _start(self, path: Path) -> None:
        self.shell.start_saving(path, self._save(path))

    def _save(self, path: Path) -> Work[None]:
        if self.table and path.suffix.lower() == ".csv":
            rows = yield from self.table()
            save_bytes(path, csv_bytes([list(rows[0]), *(list(row.values()) for row in rows)]))
        elif path.suffix.lower() == ".png":
            save_bytes(path, self._picture())
        else:
            pattern = self.pattern()
            pattern = pattern if isinstance(pattern, Pattern) else (yield from pattern)
            yield from saving.save(pattern, path, self.shell.look)

    def _picture(self) -> bytes:
        """Return the diagram as a PNG file, on white for printing."""
        sheet = system.current().new_sheet()
        ui = Ui(sheet)
        ui.begin(_PICTURE, _SCALE, LIGHT)
        ui.canvas.box(ui.canvas.area, LIGHT.panel, radius=0)
        self.draw(ui, ui.canvas.area.inset(_MARGIN))
        return png_of(sheet.pixels())
