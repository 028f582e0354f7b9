"""Labelled data: texts with the attitudes that they do and do not hold."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, get_args

import msgspec
from msgspec import Struct

from implicata.admission import RefusedError, TargetLike, admit_targets
from implicata.corpus.reading import Row, check_encoding, read_rows
from implicata.results import SourceKind
from implicata.rules.errors import ImplicataError

Offsets = tuple[int, int]
Label = Literal["positive", "negative", "neutral", "conflict"]

_LABELS: dict[str, Label] = {name: full for full in get_args(Label) for name in (full, full[:3])}
_LABEL_REMEDY = "write positive, negative, neutral or conflict"
_SOURCES: dict[str, Literal["writer", "reader"]] = {"writer": "writer", "reader": "reader"}
_FLAGS = {
    **dict.fromkeys(("", "no", "n", "false", "0"), False),
    **dict.fromkeys(("yes", "y", "true", "1", "x"), True),
}


class GoldError(ImplicataError):
    """A file of labelled data is not in the documented form."""


class Gold(Struct, frozen=True):
    source: Literal["writer", "reader"] | list[Offsets]
    """The writer, the reader, or the mentions of an entity."""
    target: Offsets
    label: Label
    ironic: bool = False

    @property
    def kind(self) -> SourceKind:
        return self.source if isinstance(self.source, str) else "entity"

    @property
    def is_empty(self) -> bool:
        sources = [] if isinstance(self.source, str) else self.source
        return any(start == end for start, end in [self.target, *sources])


class GoldRow(Struct, frozen=True):
    text: str
    gold: list[Gold]
    targets: list[dict[str, int]] = []
    task: str = ""

    @property
    def exhaustive(self) -> bool:
        """Whether an attitude of the writer or an entity is wrong if `gold` does not list it."""
        return self.task == "pairs"


def read_gold(
    path: Path, source: Literal["writer", "reader"] = "writer", encoding: str | None = None
) -> list[GoldRow]:
    """Rows with a `gold` list, or a table of text and label. `source` is for rows with none."""
    check_encoding(encoding)
    rows = [
        _listed(row) if isinstance(row.get("gold"), list) else _plain(row, source)
        for row in read_rows(path, "text", encoding=encoding)
    ]
    if not rows:
        raise GoldError(f"{path} has no labelled rows")
    return rows


def _listed(row: Row) -> GoldRow:
    try:
        found = msgspec.convert(row.fields, GoldRow)
    except msgspec.ValidationError as error:
        remedy = _LABEL_REMEDY if str(error).endswith(".label`") else "see docs/evaluation.md"
        raise GoldError(f"{row.where}: {error}; {remedy}") from None
    _check(row, found.text, found.targets)
    for gold in found.gold:
        _check(row, found.text, [gold.target])
        _check(row, found.text, [] if isinstance(gold.source, str) else gold.source)
    # Annotation tools leave empty spans behind, and a label on one says nothing of the text.
    targets = [target for target in found.targets if target["start"] < target["end"]]
    labels = [gold for gold in found.gold if not gold.is_empty]
    return msgspec.structs.replace(found, gold=labels, targets=targets)


def _plain(row: Row, source: str) -> GoldRow:
    label, text = _word(row["label"]), "" if row["text"] is None else str(row["text"])
    if label not in _LABELS:
        cause = f"unknown label {row['label']!r:.40}" if label else "the label is empty"
        raise GoldError(f"{row.where}: {cause}; {_LABEL_REMEDY}, or remove the row")
    if not text.strip():
        raise GoldError(f"{row.where}: the text is empty; fill it in, or remove the row")
    source = _word(row.get("source")) if _word(row.get("source")) in _SOURCES else source
    ironic = _word(row.get("ironic", row.get("irony")))
    if ironic not in _FLAGS:
        raise GoldError(f"{row.where}: unknown irony flag {ironic!r:.40}; write yes or no")
    start, end = _target(row, text)
    gold = Gold(_SOURCES[source], (start, end), _LABELS[label], _FLAGS[ironic])
    if gold.is_empty:
        raise GoldError(f"{row.where}: the target {start}:{end} is empty; mend its start or end")
    return GoldRow(text, [gold], [{"start": start, "end": end}])


def _target(row: Row, text: str) -> Offsets:
    """The given offsets; else where the target's words first stand; else the whole text."""
    start, end = _word(row.get("start")), _word(row.get("end"))
    if start.isdecimal() and end.isdecimal():
        # Python refuses to convert a number of thousands of digits.
        return _check(row, text, [(int(start[:20]), int(end[:20]))])[0]
    words = str(row.get("target") or "").split()
    if not words:
        return 0, len(text)
    phrase = r"\s+".join(map(re.escape, words))
    # A name may have an ending joined to it, as in Nepali, so the last try allows one.
    for pattern in (rf"(?<!\w){phrase}(?!\w)", rf"(?i)(?<!\w){phrase}(?!\w)", f"(?i){phrase}"):
        if found := re.search(pattern, text):
            return found.span()
    raise GoldError(
        f"{row.where}: the target {row['target']!r:.60} is not in the text; spell it as the text "
        "does, or give the columns start and end"
    )


def _check(row: Row, text: str, spans: Sequence[TargetLike]) -> list[Offsets]:
    try:
        return admit_targets(text, spans)
    except RefusedError as error:
        raise GoldError(f"{row.where}: {error}") from None


def _word(cell: object) -> str:
    return "" if cell is None else str(cell).strip().lower().removesuffix(".0")
