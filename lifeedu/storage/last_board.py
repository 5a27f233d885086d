"""Explore's board as it was left. It is kept as bits, since a large soup has too many cells to list."""

import io
from dataclasses import dataclass
from typing import Literal

import numpy as np
from pydantic import BaseModel, Field

from lifeedu.core.bitmap import Bitmap, words_for
from lifeedu.core.box import Box
from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import Rule
from lifeedu.core.topology import Topology

FILE = "board.npz"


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


@dataclass(frozen=True)
class LastBoard:
    about: Pattern  # Everything but the cells.
    cells: Bitmap
    view: Box
    speed: float | None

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
        )
        file = io.BytesIO()
        save = np.savez_compressed if self.cells.words.nbytes < 2**22 else np.savez
        save(file, header=np.frombuffer(header.model_dump_json().encode(), np.uint8), words=self.cells.words)
        return file.getvalue()

    @staticmethod
    def from_bytes(data: bytes) -> "LastBoard":
        with np.lib.npyio.NpzFile(io.BytesIO(data)) as file:
            header, words = _Header.model_validate_json(file["header"].tobytes()), file["words"]
        if words.shape != (header.box.height, words_for(header.box.width)) or words.dtype != np.uint32:
            raise ValueError("the cells do not match their box")
        rule, nothing = Rule.parse(header.rule), np.empty(0, np.int64)
        about = Pattern(
            nothing, rule, header.generation, header.topology, header.name, header.author, header.comments
        )
        return LastBoard(about, Bitmap(header.box, words), header.view, header.speed)
