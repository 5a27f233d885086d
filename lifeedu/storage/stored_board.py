"""A board as a file. It is kept as bits or as a tree: there may be too many cells to list."""

import io
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from pydantic import BaseModel, Field

from lifeedu.core.bitmap import Bitmap, words_for
from lifeedu.core.box import Box
from lifeedu.core.limits import MB
from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import Rule
from lifeedu.core.topology import Topology
from lifeedu.core.tree import Tree
from lifeedu.life.engines.protocol import as_live
from lifeedu.life.formats import macrocell
from lifeedu.life.formats.reading import read_text

_MOST_TO_COMPRESS = 4 * MB  # More would make saving slow.


class _Header(BaseModel):
    format: Literal[1] = 1
    name: str
    author: str
    comments: tuple[str, ...]
    rule: str
    generation: int = Field(ge=0)
    topology: Topology
    box: Box
    view: Box
    speed: float | None = Field(gt=0)  # None is as fast as the engine goes.
    edits_are_kept: bool = False  # Among the drawings.


@dataclass(frozen=True)
class StoredBoard:
    """A board's cells and rule, with the view and the speed at which it was left."""

    about: Pattern  # Everything but the cells.
    cells: Bitmap | Tree
    view: Box
    speed: float | None
    edits_are_kept: bool = True

    def pattern(self) -> Pattern:
        return replace(self.about, live=as_live(self.cells))

    def to_bytes(self) -> bytes:
        about = self.about
        header = _Header(
            name=about.name.encode(errors="replace").decode(),
            author=about.author,
            comments=about.comments,
            rule=str(about.rule),
            generation=about.generation,
            topology=about.topology,
            box=self.cells.box,
            view=self.view,
            speed=self.speed,
            edits_are_kept=self.edits_are_kept,
        )
        file = io.BytesIO()
        if isinstance(self.cells, Tree):
            words = _text_as_array(macrocell.write(Pattern(self.cells)))
        else:
            words = self.cells.words
        save = np.savez_compressed if words.nbytes < _MOST_TO_COMPRESS else np.savez
        digits = () if isinstance(self.cells, Tree) else self.cells.digits
        save(file, *digits, header=_text_as_array(header.model_dump_json()), words=words)
        return file.getvalue()

    @staticmethod
    def from_bytes(data: bytes) -> "StoredBoard":
        with np.lib.npyio.NpzFile(io.BytesIO(data)) as file:
            header = _Header.model_validate_json(file["header"].tobytes())
            words = file["words"]
            digits = tuple(
                file[name] for name in sorted(file) if name.startswith("arr_")
            )  # As numpy names them.
        shape = header.box.height, words_for(header.box.width)
        if not header.topology.bounded:
            cells: Bitmap | Tree = read_text(words.tobytes().decode()).tree
        elif all(plane.shape == shape and plane.dtype == np.uint32 for plane in (words, *digits)):
            cells = Bitmap(header.box, words, digits)
        else:
            raise ValueError("the cells do not match their box")
        rule = Rule.parse(header.rule)
        no_cells = np.empty(0, np.int64)
        about = Pattern(
            no_cells, rule, header.generation, header.topology, header.name, header.author, header.comments
        )
        return StoredBoard(about, cells, header.view, header.speed, header.edits_are_kept)


def _text_as_array(text: str) -> np.ndarray:
    return np.frombuffer(text.encode(), np.uint8)
