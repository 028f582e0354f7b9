"""The mentions behind a number, each with its sentence and its stored proofs."""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from random import Random
from typing import NamedTuple

from implicata.results import SourceKind
from implicata.study.articles import Article, Label, Study, label
from implicata.study.names import printable
from implicata.study.records import Claim, Offsets
from implicata.study.sentences import sentence_around, sentence_starts
from implicata.study.statistic import Tally

HEADER = (
    *("id", "date", "entity", "mention", "start", "end", "label"),
    *("holder", "polarity", "score", "basis", "sentence", "proof"),
)


class Passage(NamedTuple):
    article: Article
    entity: str
    offsets: Offsets
    label: Label
    claims: Sequence[Claim]

    def sentence(self) -> tuple[str, str, str]:
        """What stands before the mention, the mention, and what follows it."""
        text, (start, end) = self.article.record.text, self.offsets
        first, last = sentence_around(self.offsets, _starts(self.article), len(text))
        return text[first:start], text[start:end], text[end:last]

    def holder(self, claim: Claim) -> str:
        start, end = offsets = claim.source.offsets
        if claim.source.kind != "entity":
            return claim.source.kind
        return self.article.named.get(offsets) or printable(self.article.record.text[start:end])

    def rows(self) -> Iterator[list[object]]:
        """One for each attitude, or one for a neutral mention."""
        sentence, article = self.sentence(), self.article
        place = [article.record.id, article.date, self.entity, sentence[1], *self.offsets]
        held: list[tuple[object, ...]] = [
            (self.holder(c), c.polarity, c.score, c.basis, c.read_proof()) for c in self.claims
        ]
        for *attitude, proof in held or [(None,) * 5]:
            yield [*place, self.label, *attitude, printable("".join(sentence)), str(proof or "")]


@lru_cache(1)
def _starts(article: Article) -> list[int]:
    return sentence_starts(article.record)


@dataclass
class Passages:
    """Streams the matches. Once they are used up, `tallies` has what `trend` would count."""

    study: Study
    entities: Sequence[str] = ()
    source: SourceKind = "reader"
    holder: str | None = None
    labels: Sequence[Label] = ("positive", "negative", "conflict")

    def __post_init__(self) -> None:
        self.entities = [*dict.fromkeys(map(self.study.directory.find, self.entities))]
        self.holder = self.study.holder(self.holder, [self.source])
        self.tallies: dict[str, list[Tally]] = {name: [] for name in self.entities}
        self.count = 0

    def __iter__(self) -> Iterator[Passage]:
        found: set[str] = set()
        self.count, self.tallies = 0, {name: [] for name in self.entities}
        for article in self.study.articles():
            found |= (present := {*article.named.values()})
            if self.entities and present.isdisjoint(self.entities):
                continue
            labels: dict[str, list[Label]] = {}
            claims = article.claims(self.source, self.holder)
            for offsets, name in article.named.items():
                if not self.entities or name in self.tallies:
                    held = claims.get(offsets, ())
                    labels.setdefault(name, []).append(kind := label(held))
                    if kind in self.labels:
                        self.count += 1
                        yield Passage(article, name, offsets, kind, held)
            for name in labels.keys() & self.tallies.keys():
                self.tallies[name].append(Tally.of(labels[name]))
        self.study.require_found([*self.entities, self.holder], found)

    def first(self, size: int) -> Iterator[Passage]:
        """Reads on to the end all the same, for the counts."""
        matches = iter(self)
        yield from islice(matches, size)
        for _ in matches:
            pass

    def sample(self, size: int, seed: int = 0) -> list[Passage]:
        """Every match is as likely as any other, and the same seed draws the same ones."""
        draw = Random(seed).random
        chosen = heapq.nsmallest(size, self, key=lambda _: draw())
        return sorted(chosen, key=lambda passage: (passage.article.number, passage.offsets))
