"""CSV and TSV. A stray quotation mark costs one row, and never swallows the rows below it."""

from __future__ import annotations

import csv
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from implicata.corpus.rows import HEADER_WITHIN, Header, Row, find_header, no_header

_SEPARATORS = "\t,;|"
_MAX_CELL = 100_000_000


def delimited_rows(lines: Iterable[str], name: str, columns: Sequence[str]) -> Iterator[Row | None]:
    csv.field_size_limit(max(csv.field_size_limit(), _MAX_CELL))
    lines = iter(lines)
    top = list(islice(lines, HEADER_WITHIN))
    if not any(map(str.strip, top)):
        return
    splits = list(map(split_header, top))
    place = find_header([cells for _, cells in splits], columns)
    if place is None:
        raise no_header(name, columns, (cells for _, cells in splits[:5]))
    separator, cells = splits[place]
    header = Header(cells, columns, f"{name}:{place + 1}")
    spaced = len(cells) > 1 and top[place].count(f"{separator} ") >= len(cells) - 1
    below = enumerate(chain(top[place + 1 :], lines), place + 2)
    yield from _rows(below, header, name, separator, spaced)


def split_header(line: str) -> tuple[str, list[str]]:
    """The separator that gives the most cells, and those cells."""
    splits: list[tuple[str, list[str]]] = [("\t", [])]
    for separator in _SEPARATORS:
        with suppress(csv.Error):
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            splits.append((separator, cells))
    return max(splits, key=lambda split: len(split[1]))


def _rows(
    lines: Iterator[tuple[int, str]], header: Header, name: str, separator: str, spaced: bool
) -> Iterator[Row | None]:
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, None):
            taken.append(line)
            yield line[1]

    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=separator, skipinitialspace=spaced, strict=True
            ):
                yield header.row(cells, f"{name}:{taken[0][0]}")
                taken.clear()
            return
        except csv.Error:
            (number, line), *rest = taken
            again.extendleft(reversed(rest))
            taken.clear()
        # Most programs write TSV with no quoting at all, so there a quotation mark is text.
        cells = line.rstrip("\r\n").split(separator)
        row = header.row(cells, f"{name}:{number}")
        if row and (separator != "\t" or len(cells) != len(header.names)):
            row.problem = 'a quotation mark is not closed; inside a quoted text, write "" for "'
        yield row
