"""Turns spans in their context into sparse rows. Every feature belongs to a word of the text.

A group of features is seen through one or two views: the span's sentence, where a word counts
less the further it stands from the span, and the span alone.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, TypeAlias

import numpy as np
from scipy import sparse

from implicata.detectors.custom.cases import Offsets
from implicata.detectors.custom.language import WordLists, fold, lower
from implicata.detectors.words import Word

Matrix: TypeAlias = Any
"""A SciPy sparse array."""

_REACH = 60
"""A word further than this from a span is no part of its context."""
_HALF_WEIGHT_AT = 4
_NEGATION_REACH = 4
_PAIR_REACH = 8
_STEM = 4
_LONGEST_WORD = 40
_LONGEST_TERM = 4
_DIGIT = re.compile(r"\d")


@dataclass(slots=True)
class Tokens:
    """The words of one or more texts, and how much each counts for each span."""

    words: list[Word] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    """Folded. Empty for a name that is hidden."""
    negators: list[Word | None] = field(default_factory=list)
    """The word that negates each, if any."""
    signs: list[int] = field(default_factory=list)
    """The polarity of the lexicon's term that starts at each word."""
    _spans: list[tuple[int, int, int, int]] = field(default_factory=list)

    def add(
        self,
        words: Sequence[Word],
        spans: Iterable[Offsets],
        lists: WordLists,
        hidden: Collection[Word] = (),
    ) -> None:
        solid = [word for word in words if not word.text.isspace()]
        texts = ["" if word in hidden else fold(word.text)[:_LONGEST_WORD] for word in solid]
        starts, ends = [word.start for word in solid], [word.end for word in solid]
        sentences = [word.sentence for word in solid]
        base = len(self.words)
        for start, end in spans:
            first, stop = bisect_right(ends, start), bisect_left(starts, end)
            if first >= stop:
                self._spans.append((0, 0, 0, 0))
                continue
            left = max(bisect_left(sentences, sentences[first]), first - _REACH)
            right = min(bisect_right(sentences, sentences[stop - 1]), stop + _REACH)
            self._spans.append((base + left, base + first, base + stop, base + right))
        self.words += solid
        self.texts += (_DIGIT.sub("0", text) for text in texts)
        self.negators += _negators(solid, lists)
        self.signs += _signs(texts, lists)

    def views(self, rows: slice = slice(None)) -> dict[str, Matrix]:
        """For each view, the weights by span and word."""
        left, first, stop, right = np.array(self._spans[rows], np.intp).reshape(-1, 4).T
        bounds = np.concatenate([[0], np.cumsum(right - left)])
        row = np.repeat(np.arange(len(left)), right - left)
        place = np.arange(bounds[-1]) - bounds[row] + left[row]
        distance = np.maximum(first[row] - place, place - stop[row] + 1).clip(0)
        weights = {"context": 1 / (1 + distance / _HALF_WEIGHT_AT), "target": 1.0 * (distance == 0)}
        shape = len(left), len(self.words)
        return {view: sparse.csr_array((w, place, bounds), shape) for view, w in weights.items()}

    def before(self, at: int, count: int) -> list[str]:
        """The words before this one in its sentence, nearest first."""
        word, found = self.words[at], []
        for place in range(at - 1, max(at - count, 0) - 1, -1):
            earlier = self.words[place]
            if earlier.sentence != word.sentence or earlier.i >= self.words[place + 1].i:
                break
            found.append(self.texts[place])
        return found


def _negators(words: Sequence[Word], lists: WordLists) -> list[Word | None]:
    negators: list[Word | None] = [None] * len(words)
    for at, word in enumerate(words):
        if step := lists.negators.get(lower(word.text)):
            for place in range(at + step, at + step * (_NEGATION_REACH + 1), step):
                if not (0 <= place < len(words) and any(map(str.isalnum, words[place].text))):
                    break
                negators[place] = word
    return negators


def _signs(texts: Sequence[str], lists: WordLists) -> list[int]:
    signs, at = [0] * len(texts), 0
    while lists.signs and at < len(texts):
        sizes = range(min(_LONGEST_TERM, len(texts) - at), 0, -1)
        size = next((n for n in sizes if " ".join(texts[at : at + n]) in lists.signs), 1)
        signs[at] = lists.signs.get(" ".join(texts[at : at + size]), 0)
        at += size
    return signs


def _letters(text: str) -> list[str]:
    marked = f"<{text}>"
    return [marked[i : i + n] for n in range(2, 6) for i in range(len(marked) - n + 1)]


def _affixes(text: str) -> list[str]:
    return [a for n in range(2, min(6, len(text))) for a in (f"{text[:n]}-", f"-{text[-n:]}")]


def _phrases(tokens: Tokens, at: int) -> list[str]:
    text = tokens.texts[at]
    return [text, f"{next(iter(tokens.before(at, 1)), '^')} {text}"]


def _pairs(tokens: Tokens, at: int) -> list[str]:
    """In either order: "profits fall" and "a fall in profits" are the same news."""
    stem = tokens.texts[at][:_STEM]
    others = [other[:_STEM] for other in tokens.before(at, _PAIR_REACH) if other]
    return [f"{other} {stem}" if other < stem else f"{stem} {other}" for other in others]


def _under_negation(tokens: Tokens, at: int) -> list[str]:
    return [tokens.texts[at], *_affixes(tokens.texts[at])] if tokens.negators[at] else []


def _listed(tokens: Tokens, at: int) -> list[str]:
    sign = tokens.signs[at]
    return [f"{'not ' if tokens.negators[at] else ''}{sign:+}"] if sign else []


_OF_SPELLING: Final[dict[str, Callable[[str], list[str]]]] = {
    "letters": _letters,
    "affixes": _affixes,
}
_OF_PLACE: Final[dict[str, Callable[[Tokens, int], list[str]]]] = {
    "words": _phrases,
    "pairs": _pairs,
    "negation": _under_negation,
    "lexicon": _listed,
}
GROUPS: Final = (*_OF_SPELLING, *_OF_PLACE)


def word_features(tokens: Tokens, group: str, known: dict[str, int], grow: bool = False) -> Matrix:
    """Counts by word and feature. With `grow`, new features join `known`; else they are dropped."""
    if group in _OF_PLACE:
        found = (_OF_PLACE[group](tokens, at) if t else [] for at, t in enumerate(tokens.texts))
        return _count(found, known, grow)
    spellings: dict[str, int] = {}
    rows = [spellings.setdefault(text, len(spellings)) for text in tokens.texts]
    found = (_OF_SPELLING[group](text) if text else [] for text in spellings)
    return _count(found, known, grow)[np.array(rows, np.intp)]


def _count(rows: Iterator[list[str]], known: dict[str, int], grow: bool) -> Matrix:
    columns, bounds = [], [0]
    for row in rows:
        if grow:
            columns += [known.setdefault(feature, len(known)) for feature in row]
        else:
            columns += [known[feature] for feature in row if feature in known]
        bounds.append(len(columns))
    return sparse.csr_array((np.ones(len(columns)), columns, bounds), (len(bounds) - 1, len(known)))
