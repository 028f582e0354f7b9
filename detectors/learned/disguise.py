"""Hides who a sentence is about, so that the encoder can judge only what it says.

Names, parties and nationalities become placeholders, and gendered words take one form. Two
sentences that differ only in those are the same input, and get the same scores.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from implicata.detectors.words import Word

_NAME = "NAME"
_PLACEHOLDERS = ("smith", "jones", "taylor", "wilson", "davis", "clark", "lewis", "moore")


class Piece(NamedTuple):
    """What the encoder reads for the characters from `start` to `end`: a word or a whole name."""

    text: str
    start: int
    end: int


def plain_pieces(words: Sequence[Word]) -> list[Piece]:
    return [Piece(word.text, word.start, word.end) for word in words if not word.text.isspace()]


@dataclass(frozen=True)
class Disguise:
    stand_ins: dict[str, str]
    ordinary: frozenset[str]
    """Words that are no name when capitalised, as at the start of a sentence or in a title."""

    @classmethod
    def load(cls, folder: Path) -> Disguise:
        def lines(name: str) -> list[str]:
            text = (folder / name).read_text(encoding="utf-8")
            return [line for line in text.splitlines() if not line.startswith("#")]

        rows = (line.split("\t") for line in lines("disguises.tsv")[1:])
        return cls(dict(rows), frozenset(lines("ordinary-words.txt")))

    def __call__(self, words: Sequence[Word]) -> list[Piece]:
        # In a title every word has a capital, and the parser takes verbs for surnames.
        title = not any(word.text.islower() and len(word.text) > 4 for word in words)
        runs: list[tuple[str, Word, Word]] = []
        for word in words:
            if word.text.isspace():
                continue
            text = self._read(word, word.entity_type == "PERSON" and not title)
            first = word
            hyphenated = len(runs) > 1 and (runs[-2][0], runs[-1][0]) == (_NAME, "-")
            if text == _NAME and hyphenated and runs[-2][2].end + 1 == word.start:
                runs.pop()
            if text == _NAME and runs and runs[-1][0] == _NAME:
                first = runs.pop()[1]
            runs.append((text, first, word))
        cast: dict[str, str] = {}
        pieces = []
        for text, first, last in runs:
            if text == _NAME:
                text = cast.setdefault(last.lower, _PLACEHOLDERS[len(cast) % len(_PLACEHOLDERS)])
            pieces.append(Piece(text, first.start, last.end))
        return pieces

    def _read(self, word: Word, person: bool) -> str:
        capital = word.text[0].isupper()
        if capital and person:
            return _NAME
        if listed := self.stand_ins.get(word.text) or self.stand_ins.get(word.lower):
            return listed
        return _NAME if capital and word.lower not in self.ordinary else word.lower
