"""The user's table of who is who. It is applied when a question is put, and outranks all links."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import NamedTuple

from implicata.corpus.reading import Row, read_rows
from implicata.files import unguarded
from implicata.study.dates import Days, Order, orders_allowed, read_date, settle
from implicata.study.errors import StudyError
from implicata.study.names import name_key, printable

UNDECIDED = "?"

_FROM = re.compile(r"(\w+[ _-])?(from|since|start|begin)([ _-]\w+)?", re.I)
_UNTIL = re.compile(r"(\w+[ _-])?(until|till|to|through|end)([ _-]\w+)?", re.I)
_YES = re.compile(r"|y|yes|true|1|same", re.I)
_NO = re.compile(r"n|no|false|0|not|not (the )?same", re.I)
_OPEN = re.compile(r"|-|present|now|today", re.I)


class Alias(NamedTuple):
    entity: str
    alias: str
    """Empty where the row only names an entity."""
    first: date = date.min
    last: date = date.max
    same: bool = True
    where: str = ""

    @property
    def dated(self) -> bool:
        return (self.first, self.last) != (date.min, date.max)

    def holds_on(self, day: date | None) -> bool:
        return not self.dated if day is None else self.first <= day <= self.last


class Aliases:
    """Raises StudyError, with the file and line, where rows contradict each other."""

    def __init__(self, rows: Iterable[Alias] = ()) -> None:
        self.rows = list(rows)
        self.entities: dict[str, str] = {}
        """Each entity's key, and its name as the table first spells it."""
        self.same: dict[str, list[Alias]] = {}
        self.apart: defaultdict[str, list[Alias]] = defaultdict(list)
        """The rows that say "not the same", by their entity's key."""
        for row in self.rows:
            row = row._replace(entity=self.entities.setdefault(name_key(row.entity), row.entity))
            if not row.same:
                self.apart[name_key(row.entity)].append(row)
            elif row.alias:
                self.same.setdefault(name_key(row.alias), []).append(row)
        for key, rows_of_alias in self.same.items():
            # The later start comes first: it wins the day of a handover, and beats an undated row.
            rows_of_alias.sort(key=lambda row: (row.first, row.dated), reverse=True)
            self._check(key, rows_of_alias)

    def row_for(self, key: str, day: date | None) -> Alias | None:
        return next((row for row in self.same.get(key, ()) if row.holds_on(day)), None)

    def entity_for(self, key: str, day: date | None) -> str | None:
        row = self.row_for(key, day)
        return row.entity if row else self.entities.get(key)

    def keeps_apart(self, one: str, other: str, day: date | None) -> bool:
        return any(
            name_key(row.alias) == b and row.holds_on(day)
            for a, b in ((one, other), (other, one))
            for row in self.apart.get(a, ())
        )

    def _check(self, key: str, rows: list[Alias]) -> None:
        earlier: dict[bool, Alias] = {}
        for row in reversed(rows):
            rival = earlier.get(row.dated)
            if rival and rival.entity != row.entity and row.first < rival.last:
                raise _clash(row, rival, "give them dates that do not overlap, or remove one")
            if not rival or row.last > rival.last:
                earlier[row.dated] = row
            for no in self.apart.get(name_key(row.entity), ()):
                if name_key(no.alias) == key and no.first <= row.first and row.last <= no.last:
                    raise _clash(row, no, "remove one of the two rows")
            for on in self.same.get(name_key(row.entity), ()):
                if on.entity != row.entity and name_key(row.entity) != key:
                    raise _clash(row, on, f"write {on.entity!r} as the entity of both")


def _clash(row: Alias, other: Alias, remedy: str) -> StudyError:
    verb = "is" if other.same else "is not"
    return StudyError(
        f"{row.where}: {row.alias!r} is {row.entity!r} here, but {other.where} says that "
        f"{other.alias!r} {verb} {other.entity!r}; {remedy}"
    )


def read_aliases(path: Path, order: Order | None = None) -> Aliases:
    """Reads a table with the columns entity and alias, and optionally from, until and same."""
    rows = [row for row in read_rows(path, "entity", "alias") if not _is_remark(row)]
    dates = (_cell(row, column) for row in rows for column in (_FROM, _UNTIL))
    orders = frozenset({order}) if order else settle(map(orders_allowed, dates))
    return Aliases(alias for row in rows for alias in _read(row, orders))


def _is_remark(row: Row) -> bool:
    cells = [_text(cell) for cell in row.fields.values()]
    comment = bool(cells) and cells[0].startswith("#") and sum(map(bool, cells)) == 1
    return comment or _text(row.get("same")) == UNDECIDED


def _read(row: Row, orders: frozenset[Order]) -> Iterator[Alias]:
    entity, same = _text(row["entity"]), _text(row.get("same"))
    if not name_key(entity):
        raise row.error("the entity is empty; write its name in every row")
    if not (_YES.fullmatch(same) or _NO.fullmatch(same)):
        raise row.error(f"{same!r} under `same` is unknown; write yes, no or {UNDECIDED}")
    start, end = (_days(row, column, orders) for column in (_FROM, _UNTIL))
    first, last = start.first if start else date.min, end.last if end else date.max
    if last < first:
        raise row.error(f"it ends on {last}, before it starts on {first}; swap the dates")
    cell = row.get("alias")
    given = cell if isinstance(cell, list) else re.split(r"[;|\n]", str(cell or ""))
    for alias in [*filter(None, map(_text, given))] or [""]:
        yield Alias(entity, alias, first, last, not _NO.fullmatch(same), row.where)


def _days(row: Row, column: re.Pattern[str], orders: frozenset[Order]) -> Days | None:
    cell = _cell(row, column)
    days = read_date(cell, row.where, orders)
    if days is None and not _OPEN.fullmatch(cell):
        raise row.error(f"{cell!r} is not a date; write it as year-month-day, or leave it empty")
    return days


def _cell(row: Row, column: re.Pattern[str]) -> str:
    return next((_text(cell) for name, cell in row.fields.items() if column.fullmatch(name)), "")


def _text(cell: object) -> str:
    return "" if cell is None else unguarded(printable(str(cell)))
