"""A user's own labels. Each is saved as it is given, so that stopping early loses none."""

from __future__ import annotations

from pathlib import Path

from implicata.lexicons.labels import COLUMNS, Label, read_labels
from implicata.lexicons.senses import Entry, read_senses
from implicata.lexicons.tables import LexiconError

_HEADER = "\t".join(COLUMNS)


def next_batch(folder: Path, labels: Path, count: int) -> list[Entry]:
    """The senses that have no label yet, those likeliest to have an effect first."""
    started = labels.exists() and labels.stat().st_size > 0
    done = read_labels([labels] if started else [])
    if started and _HEADER not in labels.read_text(encoding="utf-8-sig").splitlines():
        raise LexiconError(
            f"{labels}: review cannot add to a table laid out like this; "
            "name a new file, and give both to `lexicon build --labels`"
        )
    unread = (e for e in read_senses(folder).values() if not e.labelled and e.offset not in done)
    return sorted(unread, key=lambda entry: entry.probabilities[0])[:count]


def save_label(labels: Path, entry: Entry, label: Label) -> None:
    old = labels.read_bytes() if labels.exists() else b""
    lead = f"{_HEADER}\n" if not old else "" if old.endswith(b"\n") else "\n"
    about = ("", "") if label.effect == "null" else (label.affected, f"{label.strength:g}")
    with labels.open("a", encoding="utf-8") as file:
        file.write(lead + "\t".join([entry.offset, entry.words[0], label.effect, *about]) + "\n")
