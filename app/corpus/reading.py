"""The one reader of users' files. Every row comes out, a faulty one with its `problem`."""

from __future__ import annotations

import codecs
import io
import json
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Literal

from implicata.corpus import formats
from implicata.corpus.delimited import delimited_rows, split_header
from implicata.corpus.errors import InputError
from implicata.corpus.rows import Row, is_header, no_header, numbered
from implicata.files import extension, open_bytes
from implicata.rules.errors import in_brief

__all__ = ["Format", "InputError", "Row", "format_of", "read_rows"]

Format = Literal["text", "lines", "csv", "json", "excel", "parquet"]

_BY_EXTENSION: dict[str, Format] = {
    **dict.fromkeys((".csv", ".tsv", ".tab"), "csv"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), "excel"),
    **dict.fromkeys((".parquet", ".pq"), "parquet"),
}
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"')
_PEEK = 4096
_FIELDS_WITHIN = 1000
"""JSON has no header, so a column must turn up within this many rows."""


def read_rows(
    path: Path,
    *columns: str,
    encoding: str | None = None,
    format: Format | None = None,
    name: str | None = None,
) -> Iterator[Row]:
    """The rows of a file that must have `columns`. A plain text is one row, in the first column.

    Messages call the file `name`. Without an `encoding`, it is UTF-8 or has a byte-order mark.
    """
    name = name or str(path)
    format = format or format_of(path, columns, encoding)
    try:
        yield from numbered(_rows(path, columns, encoding, format, name))
    except InputError:
        raise
    except Exception as error:  # each decompressor and each format has errors of its own
        if isinstance(error, OSError) and error.filename:
            raise
        raise InputError(
            f"{name}: cannot read it as {format} ({in_brief(error)}); save or fetch it again"
        ) from error


def format_of(path: Path, columns: Sequence[str], encoding: str | None = None) -> Format:
    """What the extension says. Where it says nothing, as for standard input, how the file opens."""
    if known := _BY_EXTENSION.get(extension(path)):
        return known
    start = _start(path, encoding)
    if _JSON_START.match(start):
        return "json"
    if start.startswith("PAR1\x15"):
        return "parquet"
    separator, cells = split_header(start.partition("\n")[0])
    # Prose has a space after its commas: "Call, text, or write."
    is_table = len(cells) > 1 and f"{separator} " not in start.partition("\n")[0]
    return "csv" if is_table and is_header(cells, columns[:1]) else "text"


def _rows(
    path: Path, columns: Sequence[str], encoding: str | None, format: Format, name: str
) -> Iterator[Row | None]:
    if format in ("excel", "parquet"):
        with open_bytes(path) as binary:
            read = formats.excel_rows if format == "excel" else formats.parquet_rows
            yield from read(binary, name, columns)
        return
    if format in ("text", "lines") and len(columns) > 1:
        raise InputError(f"{name}: plain text has no column {columns[1]!r}; give a table")
    with _open_text(path, encoding) as file:
        if format == "csv":
            yield from delimited_rows(file, name, columns)
        elif format == "json":
            yield from _having(columns, formats.json_rows(file, _start(path, encoding), name), name)
        elif format == "lines":
            yield from formats.line_rows(file, name, next(iter(columns), "text"))
        else:
            yield formats.text_row(file, name, next(iter(columns), "text"))


def _having(columns: Sequence[str], rows: Iterator[Row], name: str) -> Iterator[Row]:
    first: list[Row] = []
    names: dict[str, None] = {}
    for row in islice(rows, _FIELDS_WITHIN):
        first.append(row)
        names |= dict.fromkeys(row.fields)
        if is_header(list(names), columns):
            break
    else:
        if first and first[0].problem and not names:
            raise first[0].error(first[0].problem)
        if first:
            raise no_header(name, columns, [list(names)])
    yield from first
    yield from rows


def _open_text(path: Path, encoding: str | None) -> io.TextIOWrapper:
    with open_bytes(path) as binary:
        marked = json.detect_encoding(binary.read(4))
    # Bytes that do not decode become surrogates, so that they cost one row and not the file.
    chosen = encoding if encoding and marked == "utf-8" else marked
    return io.TextIOWrapper(open_bytes(path), chosen, "surrogateescape", newline="")


def _start(path: Path, encoding: str | None) -> str:
    try:
        with _open_text(path, encoding) as file:
            return file.read(_PEEK)
    except Exception:  # reading the file in earnest will report it
        return ""


def check_encoding(encoding: str | None) -> None:
    try:
        codecs.lookup(encoding or "utf-8")
    except LookupError:
        raise InputError(f"there is no encoding {encoding!r}; try cp1252 or latin-1") from None
