"""The effect of every WordNet 3.0 verb sense, with its words and gloss. Needs no WordNet."""

from __future__ import annotations

import gzip
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from implicata.lexicons.effects import built_file
from implicata.lexicons.labels import Label
from implicata.lexicons.tables import DATA

SENSES = "effect-senses.tsv.gz"
LICENCE = DATA / "effect-wordnet-licence.txt"
NOTICE = (
    "# Written by `implicata lexicon build` from model-labelled seeds. Do not edit.\n"
    "# WordNet 3.0 Copyright 2006 by Princeton University; see effect-wordnet-licence.txt.\n"
)
_HEADER = "offset\teffect\taffected\tstrength\tpositive\tnegative\torigin\twords\tgloss\n"
_TFF = {"null": "Null", "+effect": "+Effect", "-effect": "-Effect"}


@dataclass(frozen=True, slots=True)
class Entry:
    offset: str
    label: Label
    positive: float
    negative: float
    labelled: bool
    """Whether the label was read from the gloss, rather than inferred by the models."""
    words: tuple[str, ...]
    gloss: str

    @property
    def probabilities(self) -> tuple[float, float, float]:
        return round(max(1 - self.positive - self.negative, 0), 3), self.positive, self.negative

    def tff(self, gloss: bool) -> str:
        """A line in the format of +/-EffectWordNet."""
        words = ",".join(self.words).replace(" ", "_")
        return f"{self.offset}\t{_TFF[self.label.effect]}\t{words}\t{self.gloss * gloss}\n"


def read_senses(folder: Path = DATA) -> dict[str, Entry]:
    with gzip.open(built_file(folder, SENSES), "rt", encoding="utf-8") as file:
        rows = [line.rstrip("\n").split("\t") for line in file if line[0].isdigit()]
    return {entry.offset: entry for entry in map(_entry, rows)}


def write_senses(entries: Iterable[Entry], folder: Path) -> None:
    text = NOTICE + _HEADER + "".join(map(_line, entries))
    (folder / SENSES).write_bytes(gzip.compress(text.encode(), mtime=0))


def _entry(cells: list[str]) -> Entry:
    offset, effect, affected, strength, positive, negative, origin, words, gloss = cells
    label = Label(effect, affected, float(strength))
    names = tuple(words.split(","))
    return Entry(offset, label, float(positive), float(negative), origin == "label", names, gloss)


def _line(entry: Entry) -> str:
    label = entry.label
    numbers = (f"{round(n, 3):g}" for n in (label.strength, entry.positive, entry.negative))
    origin = "label" if entry.labelled else "model"
    about = origin, ",".join(entry.words), entry.gloss
    return "\t".join([entry.offset, label.effect, label.affected, *numbers, *about]) + "\n"
