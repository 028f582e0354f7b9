"""JSON, Excel, Parquet and plain text as rows."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import IO, Any

from implicata.admission import MAX_CHARACTERS, valid_text
from implicata.corpus.errors import InputError
from implicata.corpus.rows import (
    HEADER_WITHIN,
    NOT_DECODED,
    Header,
    Row,
    find_header,
    is_header,
    no_header,
)
from implicata.corpus.values import plain, plain_row

# Python's own decoder, since it reads the NaN and half surrogate pairs that Python writes.
_JSON = json.JSONDecoder(strict=False)
_SPANS_LINES = re.compile(r"\s*(\[\s*[{\]]|\{\s*\n)")
_GAP = re.compile(r"\s*")


def json_rows(file: IO[str], start: str, name: str) -> Iterator[Row]:
    """JSON Lines is streamed. An array, or objects that are indented, is read whole."""
    if _SPANS_LINES.match(start):
        yield from _whole_json(file.read(), name)
        return
    for number, line in enumerate(file, 1):
        where = f"{name}:{number}"
        # Joining files leaves a byte-order mark at the start of each.
        if line := line.strip().lstrip("\N{BYTE ORDER MARK}"):
            try:
                row = plain_row(_JSON.decode(line), where)
            except (ValueError, RecursionError) as error:
                cause = getattr(error, "msg", "too large or too deep")
                row = Row(where, problem=f"not valid JSON ({cause}); write one object a line")
            row.problem = row.problem if valid_text(line) == line else NOT_DECODED
            yield row


def _whole_json(text: str, name: str) -> Iterator[Row]:
    if valid_text(text) != text:
        raise InputError(f"{name}: {NOT_DECODED}")
    values: list[Any] = []
    place = 0
    while (gap := _GAP.match(text, place)) and gap.end() < len(text):
        try:
            value, place = _JSON.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            raise InputError(f"{name}: not valid JSON ({error}); mend it there") from None
        values += value if isinstance(value, list) else [value]
    return (plain_row(value, f"{name}, item {i}") for i, value in enumerate(values, 1))


def excel_rows(file: IO[bytes], name: str, columns: Sequence[str]) -> Iterator[Row | None]:
    """Every visible sheet that has the columns. Cells are text, as if saved as CSV."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(file)
    seen, found = [], False
    for sheet in book.sheets_metadata:
        if sheet.typ != SheetTypeEnum.WorkSheet or sheet.visible != SheetVisibleEnum.Visible:
            continue
        page = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
        grid = page.to_python(skip_empty_area=False)
        lines = (
            (f"{name}[{sheet.name}]:{number}", list(map(_cell_text, cells)))
            for number, cells in enumerate(grid, 1)
        )
        top = list(islice(lines, HEADER_WITHIN))
        seen += [cells for _, cells in top[:5]]
        if (place := find_header([cells for _, cells in top], columns)) is not None:
            header, found = Header(top[place][1], columns, top[place][0]), True
            below = chain(top[place + 1 :], lines)
            yield from (header.row(cells, where) for where, cells in below if any(cells))
    if not found:
        raise no_header(name, columns, seen)


def _cell_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(plain(cell))


def parquet_rows(file: IO[bytes], name: str, columns: Sequence[str]) -> Iterator[Row]:
    from pyarrow.parquet import ParquetFile

    table = ParquetFile(file, pre_buffer=False, buffer_size=1 << 20)
    if not is_header(table.schema_arrow.names, columns):
        raise no_header(name, columns, [table.schema_arrow.names])
    batches = table.iter_batches(batch_size=256, use_threads=False)
    for number, fields in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
        yield plain_row(fields, f"{name}, row {number}")


def text_row(file: IO[str], name: str, column: str) -> Row:
    with suppress(UnicodeError):
        text = file.read(MAX_CHARACTERS + 1)
        if len(text) > MAX_CHARACTERS:
            return Row(name, problem=f"the text is over {MAX_CHARACTERS:,} characters; split it")
        if valid_text(text) == text:
            return Row(name, {column: text})
    return Row(name, problem=NOT_DECODED)


def line_rows(file: IO[str], name: str, column: str) -> Iterator[Row]:
    for number, line in enumerate(file, 1):
        if line.strip():
            row = Row(f"{name}:{number}", {column: valid_text(line.rstrip("\r\n"))})
            row.problem = None if valid_text(line) == line else NOT_DECODED
            yield row
