"""What a verb or nominalisation does to its argument: help (+effect), harm (-effect) or neither.

A word has one or more readings, each a group of its WordNet senses. The arguments of a use weigh
the readings against each other. Nothing here needs WordNet, and rows are parsed when first asked.
"""

from __future__ import annotations

import math
import os
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from implicata.lexicons.tables import DATA, LexiconError

WORDS, NOUNS = "effect-words.tsv", "effect-nouns.tsv"


@dataclass(frozen=True, slots=True)
class Effect:
    """The probabilities of the two signs in one use of a word. The rest is null."""

    positive: float
    negative: float
    affected: Literal["object", "subject"]
    strength: float
    """1 for real help or harm (rescue, torture), 0.2 for the routine (raise, close)."""


class Use(NamedTuple):
    """The lemmas around a verb. The object is the logical one, or "clause" for a clause."""

    subject: str | None = None
    object: str | None = None
    preposition: str | None = None

    def features(self, subject_classes: Sequence[str], object_classes: Sequence[str]) -> list[str]:
        """What a reading's cues are matched against. Classes run from broad to narrow."""
        if self.object is None:
            found = ["prep" if self.preposition else "none"]
        elif self.object == "clause":
            found = ["clause"]
        else:
            found = [_kind(object_classes), "o", f"o={self.object}"]
            found += [f"o:{name}" for name in object_classes]
        if self.subject:
            found += [f"by-{_kind(subject_classes)}", "s", f"s={self.subject}"]
            found += [f"s:{name}" for name in subject_classes]
        return [*found, "p", f"p={self.preposition}"] if self.preposition else found


def _kind(classes: Sequence[str]) -> str:
    return "person" if classes and classes[0] in ("person", "group") else "thing"


@dataclass(frozen=True, slots=True)
class Reading:
    """The senses of a word that agree in effect, affected argument and strength."""

    positive: float
    negative: float
    affected: str
    """Either, as in "broke the vase" and "the vase broke"; or else object or subject."""
    strength: float
    prior: float
    cues: dict[str, float] = field(default_factory=dict)
    """What each feature of a use adds to the log of the prior."""


def weigh(readings: Sequence[Reading], features: Sequence[str]) -> list[float]:
    """The probability of each reading, given the features of a use."""
    odds = [r.prior * math.exp(sum(r.cues.get(f, 0) for f in features)) for r in readings]
    total = sum(odds)
    return [odd / total for odd in odds]


class EffectLexicon:
    def __init__(self, folder: Path = DATA) -> None:
        self._words, self._nouns = _SortedRows(folder, WORDS), _SortedRows(folder, NOUNS)
        self.readings = lru_cache(1 << 14)(self._readings)
        self.classes = lru_cache(1 << 14)(self._classes)
        self.senses = lru_cache(1 << 15)(self._senses)

    def _readings(self, term: str, pos: str) -> tuple[Reading, ...]:
        return tuple(map(_reading, self._words.starting(term, pos)))

    def _classes(self, noun: str | None) -> tuple[str, ...]:
        return tuple(name for row in self._nouns.starting(noun or "") for name in row)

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
        """The effect of one use of a word, or None if the word is unlisted."""
        use = Use(*(word and word.lower() for word in (subject, object, preposition)))
        verb = f"{lemma} {particle}" if particle else lemma
        # "Prey on" is an entry of its own, but "turn the key on Monday" is no use of "turn on".
        longer = [f"{verb} {preposition}"] if preposition and not object else []
        for term in (*longer, verb, lemma):
            if readings := self.readings(term.lower(), "noun" if noun else "verb"):
                features = use.features(self.classes(use.subject), self.classes(use.object))
                return _effect(readings, weigh(readings, features), use)
        return None


def _effect(readings: Sequence[Reading], weights: Sequence[float], use: Use) -> Effect:
    plus = [weight * r.positive for weight, r in zip(weights, readings, strict=True)]
    minus = [weight * r.negative for weight, r in zip(weights, readings, strict=True)]
    # The affected argument and the strength are those of the likelier sign.
    shares = [
        (s, r) for s, r in zip(max(plus, minus, key=sum), readings, strict=True) if r.strength
    ]
    total = sum(share for share, _ in shares) or 1
    on_subject = ("subject",) if use.object else ("subject", "either")
    subject = sum(share for share, r in shares if r.affected in on_subject) / total
    strength = sum(share * r.strength for share, r in shares) / total
    affected: Literal["object", "subject"] = "subject" if subject > 0.5 else "object"
    return Effect(round(sum(plus), 3), round(sum(minus), 3), affected, round(strength, 2))


def _reading(cells: list[str]) -> Reading:
    positive, negative, affected, strength, prior, cues = cells
    pairs = (cue.rpartition("@") for cue in cues.split())
    weights = {feature: float(weight) for feature, _, weight in pairs}
    return Reading(
        float(positive), float(negative), affected, float(strength), float(prior), weights
    )


class _SortedRows:
    """A sorted table, searched by bisection so that loading it parses nothing."""

    def __init__(self, folder: Path, name: str) -> None:
        self._lines = built_file(folder, name).read_text(encoding="utf-8").split("\n")[:-1]

    def starting(self, *cells: str) -> list[list[str]]:
        key = "\t".join([*cells, ""])
        first, last = bisect_left(self._lines, key), bisect_left(self._lines, key + "\uffff")
        return [line[len(key) :].split("\t") for line in self._lines[first:last]]


def built_file(folder: Path, name: str) -> Path:
    if not (folder / name).is_file():
        raise LexiconError(
            f"{folder}: no {name} here; set IMPLICATA_EFFECTS to a folder that "
            "`implicata lexicon build` wrote, or unset it"
        )
    return folder / name


def effects_folder() -> Path:
    """The shipped lexicon, unless IMPLICATA_EFFECTS names a rebuilt one."""
    return Path(os.environ.get("IMPLICATA_EFFECTS") or DATA)


@cache
def load_effects() -> EffectLexicon:
    return EffectLexicon(effects_folder())
