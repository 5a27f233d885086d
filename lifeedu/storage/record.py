"""A JSON file that is checked as it is read."""

import json
from typing import Self

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    model_config = ConfigDict(extra="allow")  # A field added by a later version survives this one.

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls.model_validate_json(data.decode(json.detect_encoding(data), "replace"))

    def to_bytes(self) -> bytes:
        return self.model_dump_json(indent=2).encode()
