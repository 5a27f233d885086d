"""A JSON file that is checked as it is read."""

import json
from typing import ClassVar, Self

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    model_config = ConfigDict(extra="allow")  # A field added by a later version survives this one.
    IS_PRIVATE: ClassVar[bool] = False  # It holds a secret, so other accounts may not read its file.

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls.model_validate_json(data.decode(json.detect_encoding(data), "replace"))

    def to_bytes(self) -> bytes:
        return self.model_dump_json(indent=2).encode()
