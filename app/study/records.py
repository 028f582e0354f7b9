"""Streams results files. Only what a question needs is decoded, and a proof only when shown."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import msgspec
from msgspec import Raw, Struct

from implicata.engine.proof import Proof
from implicata.files import is_stream, open_bytes
from implicata.results import FORMAT, Entity, SourceKind
from implicata.rules.evidence import Polarity
from implicata.study.errors import StudyError

Offsets: TypeAlias = tuple[int, int]

_BUFFER = 1 << 20
_REMEDY = "give the JSON Lines that `implicata analyze -o FILE.jsonl` writes"


class Mention(Struct, gc=False):
    text: str
    start: int
    end: int
    entity: int | None = None
    form: str = "description"


class Party(Struct, gc=False):
    """An attitude's source or target. The writer and the reader have no offsets."""

    kind: SourceKind = "entity"
    start: int = -1
    end: int = -1

    @property
    def offsets(self) -> Offsets:
        return self.start, self.end


class Claim(Struct, gc=False):
    """An attitude, with its proof still encoded."""

    source: Party
    target: Party
    polarity: Polarity
    score: float
    basis: str
    proof: Raw = Raw(b"null")

    def read_proof(self) -> Proof | None:
        proof: Proof | None = msgspec.json.decode(self.proof, type=Proof | None)
        return proof


class Heading(Struct, gc=False):
    format: int
    status: str
    id: Any = None
    meta: dict[str, Any] = {}  # noqa: RUF012 - msgspec copies it
    entities: tuple[Entity, ...] = ()


class Record(Heading, gc=False):
    text: str = ""
    mentions: tuple[Mention, ...] = ()
    attitudes: tuple[Claim, ...] = ()


Part = TypeVar("Part", bound=Heading)


def read_results(path: Path, part: type[Part]) -> Iterator[tuple[int, Part]]:
    """Each row with its line number."""
    decode = msgspec.json.Decoder(part).decode
    for number, line in enumerate(_lines(path), 1):
        if line.isspace():
            continue
        try:
            row = decode(line.removeprefix(b"\xef\xbb\xbf"))
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            cut = number > 1 and not line.endswith(b"\n")
            remedy = "finish the run with `analyze --resume`" if cut else _REMEDY
            raise StudyError(f"{path}:{number}: not a result ({error}); {remedy}") from None
        if row.format != FORMAT:
            raise StudyError(f"{path}:{number}: format {row.format} is unknown; upgrade Implicata")
        yield number, row


def _lines(path: Path) -> Iterator[bytes]:
    if is_stream(path) and not path.is_dir():
        raise StudyError(f"{path}: results are read more than once; save them to a file first")
    with open_bytes(path) as file:
        try:
            while lines := file.readlines(_BUFFER):
                yield from lines
        except Exception as error:  # each decompressor has errors of its own
            raise StudyError(f"{path}: cannot unpack it ({error}); copy it again") from error
