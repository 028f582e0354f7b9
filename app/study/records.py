"""Streams results files. Only what a question needs is decoded, and a proof only when shown."""

from __future__ import annotations

from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from io import BufferedReader, RawIOBase
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypeVar, cast

import msgspec
from msgspec import Raw, Struct

from implicata.engine.proof import Proof
from implicata.files import is_stream, open_bytes
from implicata.results import FORMAT, Entity, SourceKind
from implicata.rules.evidence import Basis, Polarity
from implicata.study.errors import StudyError

Offsets: TypeAlias = tuple[int, int]

_BUFFER = 1 << 20
_BEFORE_MENTIONS = (b',"truncated":false', b',"truncated":true')
_REMEDY = "give the JSON Lines that `implicata analyze -o FILE.jsonl` writes"


class Mention(Struct, gc=False):
    text: str
    start: int
    end: int
    entity: int | None = None
    form: Literal["name", "pronoun", "role", "description"] = "description"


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
    basis: Basis
    proof: Raw = Raw(b"null")

    def read_proof(self) -> Proof | None:
        proof: Proof | None = msgspec.json.decode(self.proof, type=Proof | None)
        return proof


class Heading(Struct, gc=False):
    format: int
    status: str
    id: Any = None
    meta: dict[str, Any] = {}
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
            row = decode(line) if part is Record else _decode_heading(decode, line)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            cut = number > 1 and not line.endswith(b"\n")
            remedy = "finish the run with `analyze --resume`" if cut else _REMEDY
            raise StudyError(f"{path}:{number}: not a result ({error}); {remedy}") from None
        if row.format != FORMAT:
            raise StudyError(f"{path}:{number}: format {row.format} is unknown; upgrade Implicata")
        yield number, row


def _decode_heading(decode: Callable[[bytes], Part], line: bytes) -> Part:
    try:
        return decode(without_spans(line))
    except msgspec.DecodeError:
        # A cut inside the user's own fields, if they imitate ours, leaves a brace open.
        return decode(line)


def without_spans(line: bytes) -> bytes:
    """Cutting out mentions, events and attitudes is quicker than skipping them as JSON.

    Only a line in the order that `analyze` writes is cut. Within a string, a quotation mark
    is escaped, so no text can imitate these keys.
    """
    mentions = line.find(b',"mentions":[')
    entities = line.find(b'],"entities":[', mentions)
    events = line.find(b'],"events":[', entities)
    if not (0 < mentions < entities < events and line.endswith(_BEFORE_MENTIONS, 0, mentions)):
        return line
    return b"".join((line[:mentions], line[entities + 1 : events + 1], b"}"))


def _lines(path: Path) -> Iterator[bytes]:
    if is_stream(path) and not path.is_dir():
        raise StudyError(f"{path}: results are read more than once; save them to a file first")
    # A line is some 100 kB long, which the usual buffer would gather in many small pieces.
    with open_bytes(path) as file, BufferedReader(cast("RawIOBase", file), _BUFFER) as lines:
        try:
            yield from (line.removeprefix(BOM_UTF8) for line in lines)
        except Exception as error:  # each decompressor has errors of its own
            raise StudyError(f"{path}: cannot unpack it ({error}); copy it again") from error
