"""Labelled data: texts with the attitudes that they do and do not hold."""

from __future__ import annotations

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from implicata.results import SourceKind
from implicata.rules.errors import ImplicataError

Offsets = tuple[int, int]
Label = Literal["positive", "negative", "neutral", "conflict"]


class GoldError(ImplicataError):
    """A file of labelled data is not in the documented form."""


class Gold(Struct, frozen=True):
    source: Literal["writer", "reader"] | list[Offsets]
    """The writer, the reader, or the mentions of an entity."""
    target: Offsets
    label: Label
    ironic: bool = False

    @property
    def kind(self) -> SourceKind:
        return self.source if isinstance(self.source, str) else "entity"


class GoldRow(Struct, frozen=True):
    text: str
    gold: list[Gold]
    targets: list[dict[str, int]] = []
    task: str = ""

    @property
    def exhaustive(self) -> bool:
        """Whether an attitude of the writer or an entity is wrong if `gold` does not list it."""
        return self.task == "pairs"


def read_gold(path: Path) -> list[GoldRow]:
    rows = []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        try:
            if line.strip():
                rows.append(msgspec.json.decode(line, type=GoldRow))
        except msgspec.DecodeError as error:
            raise GoldError(f"{path}:{number}: {error}; see docs/evaluation.md") from None
    if not rows:
        raise GoldError(f"{path} has no labelled rows")
    return rows
