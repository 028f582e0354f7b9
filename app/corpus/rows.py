"""One row of a user's file. Its columns answer to their names however those are typed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from implicata.admission import valid_text
from implicata.corpus.errors import InputError

HEADER_WITHIN = 100
"""How many lines of titles and notes may stand above a header."""
NOT_DECODED = "the bytes are not valid text; save as UTF-8, or give --encoding, such as cp1252"


@dataclass(slots=True)
class Row:
    where: str
    """The file and line, for messages."""
    fields: dict[str, Any] = field(default_factory=dict)
    problem: str | None = None
    """Why the row cannot be used. `fields` then holds whatever could be read."""
    number: int = 0
    """Counted from 1 in each file, without the header and without empty rows."""

    def name_of(self, column: str) -> str | None:
        """The column's name as the file spells it."""
        return find_column(self.fields, column)

    def get(self, column: str, default: Any = None) -> Any:
        name = self.name_of(column)
        return default if name is None else self.fields[name]

    def __getitem__(self, column: str) -> Any:
        if self.problem or self.name_of(column) is None:
            raise self.error(self.problem or f"the row has no {column!r}; add it")
        return self.get(column)

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.where}: {problem}")


class Header:
    """Turns the lines of cells below it into rows."""

    def __init__(self, cells: Sequence[str], columns: Sequence[str], where: str) -> None:
        self._cells, self._columns = list(cells), columns
        names: dict[str, None] = {}
        for place, cell in enumerate(cells, 1):
            name = valid_text(cell.strip())
            if name in names and find_column(columns, name):
                raise InputError(f"{where}: two columns are named {name!r}; rename one")
            names[name if name and name not in names else f"{name or 'column'} {place}"] = None
        self.names = list(names)

    def row(self, cells: Sequence[str], where: str) -> Row | None:
        """None for an empty row, and for the header again where files were joined."""
        is_empty_text = cells == [""] and len(self.names) == 1
        if cells == self._cells or not (is_empty_text or any(map(str.strip, cells))):
            return None
        width = len(self.names)
        triples = zip_longest(self._cells, self.names, cells[:width], fillvalue="")
        row = Row(where, {name: valid_text(cell) for given, name, cell in triples if given or cell})
        present = self.names[: len(cells)]
        lacks = not all(find_column(present, column) for column in self._columns[:1])
        if lacks or any(map(str.strip, cells[width:])):
            row.problem = (
                f"the row has {len(cells)} cells and the header {width}; put quotes round each "
                "text that holds a separator or a line break"
            )
        elif any(valid_text(cell) != cell for cell in cells):
            row.problem = NOT_DECODED
        return row


def find_column(names: Iterable[str], column: str) -> str | None:
    """`Body Text` answers to `body_text`, unless another name matches exactly."""
    matches = [name for name in names if _key(name) == _key(column)]
    return column if column in matches else next(iter(matches), None)


def is_header(cells: Sequence[str], columns: Sequence[str]) -> bool:
    return any(cells) and all(find_column(cells, column) for column in columns)


def find_header(top: Sequence[Sequence[str]], columns: Sequence[str]) -> int | None:
    """Which of the first lines is the header. Titles and notes may stand above it."""
    widest = 0
    for place, cells in enumerate(top):
        filled = sum(bool(cell.strip()) for cell in cells)
        # Below a line as full as itself, "text" is more likely a value, as of a `type` column.
        is_data = filled <= widest and (filled > 2 or any(len(cell) > 30 for cell in cells))
        if is_header(cells, columns) and not is_data:
            return place
        widest = max(widest, filled)
    return None


def no_header(name: str, columns: Sequence[str], seen: Iterable[Sequence[str]]) -> InputError:
    """The error for a file in which none of the lines `seen` names all the columns."""

    def likeness(cells: Sequence[str]) -> tuple[int, int]:
        return sum(0 < len(cell) < 40 for cell in cells), not is_header(cells, columns)

    best = max(seen, key=likeness, default=())
    absent = [column for column in columns if not find_column(best, column)]
    missing = ", ".join(map(repr, absent or columns))
    found = ", ".join(f"{cell.strip()!r:.30}" for cell in best[:20] if cell) or "none"
    return InputError(f"{name}: no column {missing}; name one that it has ({found}), or add it")


def numbered(rows: Iterable[Row | None]) -> Iterator[Row]:
    for number, row in enumerate((row for row in rows if row is not None), 1):
        row.number = number
        yield row


@lru_cache(4096)
def _key(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.strip().casefold()) if len(name) < 200 else name[:200]
