"""Evidence from a file: typed facts, or the JSON Lines that `analyze --save-evidence` writes."""

from __future__ import annotations

from collections.abc import Iterator
from io import TextIOWrapper
from pathlib import Path
from typing import Any

import msgspec

from implicata.detection import Detection
from implicata.files import extension, open_bytes
from implicata.rules.errors import ImplicataError
from implicata.rules.facts import parse_facts
from implicata.rules.parser import read_text
from implicata.rules.syntax import Rules

_SAVED_SUFFIXES = (".jsonl", ".ndjson", ".json")


class SavedEvidenceError(ImplicataError):
    """A file that does not hold evidence."""


class Saved(Detection):
    """One document's evidence. Typed facts have no text."""

    id: Any = None
    meta: dict[str, Any] = msgspec.field(default_factory=dict)


class _HasEvidence(msgspec.Struct):
    evidence: msgspec.Raw


def is_saved(path: Path) -> bool:
    return extension(path) in _SAVED_SUFFIXES


def read_evidence(path: Path, rules: Rules) -> Iterator[Saved]:
    if not is_saved(path):
        yield Saved(evidence=parse_facts(read_text(path), rules.predicates, str(path)))
        return
    number = 0
    try:
        with TextIOWrapper(open_bytes(path), "utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):  # noqa: B007
                if line.strip():
                    # A file of results would otherwise pass for documents with no evidence.
                    msgspec.json.decode(line, type=_HasEvidence)
                    yield msgspec.json.decode(line, type=Saved)
    except Exception as error:  # each decompressor has errors of its own
        if isinstance(error, OSError) and error.filename:
            raise
        raise SavedEvidenceError(
            f"{path}:{max(number, 1)}: {error}; give a file from `analyze --save-evidence`, "
            "or typed facts in a .facts file"
        ) from None
