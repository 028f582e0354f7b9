"""Word lists as tables with a header. A faulty row is reported with its file and line."""

from __future__ import annotations

import csv
from collections.abc import Collection
from functools import cache
from pathlib import Path

from implicata.rules.errors import ImplicataError

DATA = Path(__file__).parent / "data"


class LexiconError(ImplicataError):
    """A word list cannot be read, or has a faulty row."""


class Row(dict[str, str]):
    """The cells of one line by lower-case column name. An absent cell is empty."""

    where = ""

    def __missing__(self, column: str) -> str:
        return ""

    def error(self, problem: str) -> LexiconError:
        return LexiconError(f"{self.where}: {problem}")

    def one_of(self, column: str, allowed: Collection[str]) -> str:
        value = self[column].lower()
        if value not in allowed:
            choices = ", ".join(map(repr, allowed))
            raise self.error(f"unknown {column} {self[column]!r}; write one of {choices}")
        return value

    def fraction(self, column: str, default: float) -> float:
        """A number from 0 to 1, written as 0.8, 0,8 or 80%."""
        cell = self[column].replace(",", ".")
        try:
            value = float(cell[:-1]) / 100 if cell.endswith("%") else float(cell or default)
        except ValueError:
            value = -1
        if not 0 <= value <= 1:
            raise self.error(f"bad {column} {self[column]!r}; write a number from 0 to 1")
        return value


def read_table(source: str | Path, *columns: str) -> tuple[Row, ...]:
    """The rows below the first line that names all `columns`, less blanks and `#` comments.

    A string names a shipped file, which is read once. A Path is a user's, and is read afresh.
    """
    return _shipped(source, columns) if isinstance(source, str) else _read(source, columns)


@cache
def _shipped(name: str, columns: tuple[str, ...]) -> tuple[Row, ...]:
    return _read(DATA / name, columns)


def _read(path: Path, columns: tuple[str, ...]) -> tuple[Row, ...]:
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeError) as error:
        raise LexiconError(f"{path}: cannot read it ({error}); give a UTF-8 text table") from error
    header: list[str] = []
    separator, rows = "\t", []
    for number, line in enumerate(lines, 1):
        if not line.strip(" \t,;") or line.startswith("#"):
            continue
        if not header:
            separator = max("\t,;", key=line.count)
        try:
            cells = [cell.strip() for cell in next(csv.reader([line], delimiter=separator))]
        except csv.Error as error:
            raise LexiconError(f"{path}:{number}: {error}; give a plain text table") from error
        if header:
            row = Row(zip(header, cells, strict=False))
            row.where = f"{path}:{number}"
            if any(cells[len(header) :]):
                raise row.error(f"more cells than the {len(header)} columns; remove the rest")
            rows.append(row)
        elif set(columns) <= set(names := [cell.lower() for cell in cells]):
            header = names
    if not header:
        raise LexiconError(f"{path}: no header; add a line that names {', '.join(columns)}")
    return tuple(rows)
