"""What a verb or nominalisation does to its argument: help (+effect), harm (-effect) or neither."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from implicata.lexicons.tables import DATA


@dataclass(frozen=True, slots=True)
class Effect:
    """The probabilities of the two signs in one use of a word. The rest is null."""

    positive: float
    negative: float
    affected: Literal["object", "subject"]
    strength: float


class EffectLexicon:
    def __init__(self, folder: Path = DATA) -> None:
        lines = (folder / "effect-words.tsv").read_text(encoding="utf-8").splitlines()
        self._lines = [line for line in lines if not line.startswith("#")][1:]
        self.senses = lru_cache(1 << 16)(self._senses)

    def _senses(
        self,
        lemma: str,
        *,
        noun: bool = False,
        particle: str | None = None,
        subject: str | None = None,
        object: str | None = None,
        preposition: str | None = None,
    ) -> Effect | None:
        term = f"{lemma} {particle}" if particle else lemma
        key = f"{term.lower()}\t{'noun' if noun else 'verb'}\t"
        rows = self._lines[bisect_left(self._lines, key) : bisect_left(self._lines, key + "~")]
        if not rows:
            return None
        cells = [row.split("\t")[2:] for row in rows]
        plus, minus = (sum(float(c[3]) for c in cells if c[0] == sign) for sign in "+-")
        best = max(cells, key=lambda c: (c[0] != "0", float(c[3])))
        return Effect(plus, minus, "subject" if best[1] == "subject" else "object", float(best[2]))


@cache
def load_effects() -> EffectLexicon:
    return EffectLexicon()
