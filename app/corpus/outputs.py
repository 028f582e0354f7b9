"""Results as JSON Lines, or flat as CSV or Parquet: a row for each attitude."""

from __future__ import annotations

import gzip
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec

from implicata.corpus.errors import RunError
from implicata.corpus.survey import MAX_FIELDS
from implicata.files import COMPRESSIONS, STDOUT, dump_csv, extension, open_bytes
from implicata.results import Analysis, Attitude

_COLUMNS = {
    "id": "string",
    "status": "string",
    "reason": "string",
    "truncated": "bool",
    "source_kind": "string",
    "source": "string",
    "source_entity": "string",
    "source_start": "int64",
    "source_end": "int64",
    "polarity": "string",
    "target": "string",
    "target_entity": "string",
    "target_start": "int64",
    "target_end": "int64",
    "score": "double",
    "intensity": "double",
    "basis": "string",
    "context": "string",
    "proof": "string",
}
_CONTEXT = 120
_ROW_GROUP = 10_000
_FLAT = (".csv", ".tsv", ".parquet")


def check_output(path: Path) -> None:
    kind = extension(path)
    if path.is_dir():
        raise RunError(f"{path} is a folder; name a file, such as results.jsonl")
    if not path.parent.is_dir():
        raise RunError(f"there is no folder {path.parent}; make it first")
    if kind in (".xlsx", ".xls", ".ods", ".zip") or (
        kind == ".parquet" and path.suffix in COMPRESSIONS
    ):
        raise RunError(f"cannot write {path.name}; end it in .jsonl, .jsonl.gz, .csv or .parquet")


def check_fields(path: Path, fields: Sequence[str]) -> None:
    if extension(path) in _FLAT and len(fields) > MAX_FIELDS:
        raise RunError(f"a flat table takes at most {MAX_FIELDS:,} fields; write .jsonl")


def write_results(path: Path, chunks: Iterable[bytes], fields: Sequence[str]) -> None:
    """`chunks` are gzipped JSON Lines, and `fields` the names in their `meta`."""
    if extension(path) not in _FLAT:
        write_lines(path, chunks)
        return
    decode = msgspec.json.Decoder(Analysis).decode_lines
    analyses = (analysis for chunk in chunks for analysis in decode(gzip.decompress(chunk)))
    rows = (row for analysis in analyses for row in _flatten(analysis, fields))
    columns = _COLUMNS | {f"meta.{name}": "string" for name in fields}
    if extension(path) == ".parquet":
        _write_parquet(path, columns, rows)
    else:
        dump_csv(path, list(columns), (map(row.get, columns) for row in rows))


def write_lines(path: Path, chunks: Iterable[bytes]) -> None:
    to_stdout = str(path) in STDOUT
    with nullcontext(sys.stdout.buffer) if to_stdout else open_bytes(path, "wb") as file:
        for chunk in chunks:
            file.write(gzip.decompress(chunk))
            if to_stdout:
                file.flush()


def _write_parquet(path: Path, columns: dict[str, str], rows: Iterator[dict[str, Any]]) -> None:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    schema = pa.schema(columns.items())
    with path.open("wb") as file, ParquetWriter(file, schema, compression="zstd") as writer:
        while group := list(islice(rows, _ROW_GROUP)):
            writer.write_table(pa.Table.from_pylist(group, schema))


def _flatten(analysis: Analysis, fields: Sequence[str]) -> Iterator[dict[str, Any]]:
    """A document with no attitudes still has its row."""
    shared = {
        "id": _as_text(analysis.id),
        "status": analysis.status,
        "reason": analysis.reason,
        "truncated": analysis.truncated,
        **{f"meta.{name}": _as_text(analysis.meta.get(name)) for name in fields},
    }
    names: dict[int | None, str] = {entity.id: entity.name for entity in analysis.entities}
    for attitude in analysis.attitudes:
        yield shared | _cells(attitude, analysis.text, names)
    if not analysis.attitudes:
        yield shared


def _cells(attitude: Attitude, text: str, names: dict[int | None, str]) -> dict[str, Any]:
    source, target = attitude.source, attitude.target
    return {
        "source_kind": source.kind,
        "source": source.text,
        "source_entity": names.get(source.entity),
        "source_start": source.start,
        "source_end": source.end,
        "polarity": attitude.polarity,
        "target": target.text,
        "target_entity": names.get(target.entity),
        "target_start": target.start,
        "target_end": target.end,
        "score": attitude.score,
        "intensity": attitude.intensity,
        "basis": attitude.basis,
        "context": " ".join(text[max(0, target.head - _CONTEXT) : target.head + _CONTEXT].split()),
        "proof": attitude.proof and str(attitude.proof),
    }


def _as_text(value: object) -> str | None:
    return value if value is None or isinstance(value, str) else msgspec.json.encode(value).decode()
