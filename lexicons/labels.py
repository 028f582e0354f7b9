"""Judgements of WordNet verb senses: the seeds from which the effect lexicon is built."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from implicata.lexicons.tables import Row, read_table

EFFECTS = ("null", "+effect", "-effect")
"""The three sense groups, in the order of every triple of probabilities."""

COLUMNS = ("offset", "word", "effect", "affected", "strength")


@dataclass(frozen=True, slots=True)
class Label:
    effect: str
    affected: str = "object"
    strength: float = 0.0
    round: int | None = None
    """The round of guided labelling that chose the sense; None for a user's label."""


def read_labels(extra: Iterable[Path] = ()) -> dict[str, Label]:
    """The shipped labels by WordNet offset. A row in an `extra` file replaces an earlier one."""
    sources: list[str | Path] = ["effect-labels.tsv", *extra]
    rows = (row for source in sources for row in read_table(source, "offset", "effect"))
    # Spreadsheets drop an offset's leading zeros.
    return {row["offset"].zfill(8): _label(row) for row in rows}


def _label(row: Row) -> Label:
    if not row["offset"].isdecimal():
        raise row.error(f"{row['offset']!r} is no WordNet offset; write digits, as in 01323958")
    effect = row.one_of("effect", EFFECTS)
    turn = int(row["round"]) if row["round"].isdecimal() and len(row["round"]) < 9 else None
    if effect == "null":
        return Label(effect, round=turn)
    affected = row.one_of("affected", ("object", "subject")) if row["affected"] else "object"
    return Label(effect, affected, row.fraction("strength", 0.6), turn)
