"""The fields that came with the articles: finding them by name, and filtering by their values."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from implicata.corpus.rows import find_column
from implicata.study.errors import StudyError
from implicata.study.names import printable
from implicata.study.records import Heading

NONE = "(none)"
"""The value of a field that is empty or absent."""

_CONDITION = re.compile(r"(.+?)(!?)==?(.*)", re.S)


class Condition(NamedTuple):
    """A field has one of some values, or none of them."""

    field: str
    negated: bool
    keys: frozenset[str]

    def holds(self, row: Heading) -> bool:
        return self.keys.isdisjoint(map(value_key, values(row, self.field))) == self.negated


def read_conditions(given: Iterable[str]) -> list[Condition]:
    """Values given for the same field are alternatives."""
    found: dict[tuple[str, bool], frozenset[str]] = {}
    for text in given:
        if not (match := _CONDITION.fullmatch(text)):
            raise StudyError(f"cannot read --where {text!r}; write FIELD=VALUE or FIELD!=VALUE")
        test = value_key(match[1]), bool(match[2])
        found[test] = found.get(test, frozenset()) | {value_key(_label(match[3]))}
    return [Condition(*test, keys) for test, keys in found.items()]


def cell(row: Heading, field: str) -> Any:
    name = _spelling(tuple(row.meta), field)
    return row.meta[name] if name is not None else row.id if field.casefold() == "id" else None


def values(row: Heading, field: str) -> list[str]:
    """Several where the field is a list, such as of tags."""
    value = cell(row, field)
    return [*dict.fromkeys(map(_label, value if isinstance(value, list) and value else [value]))]


def value_key(label: str) -> str:
    return unicodedata.normalize("NFC", label.strip().casefold())


def require_field(field: str, fields: Collection[str]) -> str:
    if (name := find_column([*fields, "id"], field)) is None:
        raise StudyError(f"the results have no field {field!r}; name one of {listing(fields)}")
    return name


def listing(labels: Collection[str], most: int = 12) -> str:
    shown = ", ".join(f"{label!r:.40}" for label in sorted(labels)[:most]) or "'id'"
    return shown + (f" and {len(labels) - most:,} more" if len(labels) > most else "")


def _label(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return NONE if value is None else printable(str(value)) or NONE


@lru_cache(256)
def _spelling(names: tuple[str, ...], field: str) -> str | None:
    return find_column(names, field)
