"""Who in the texts is for or against whom. The writer and the reader are no part of it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from implicata.files import writing
from implicata.study.articles import Article, Label, Study, label
from implicata.study.records import Claim, Offsets
from implicata.study.statistic import Tally, mean_net

HEADER = ("holder", "target", "articles", "positive", "negative", "conflict", "balance", "stance")
_GRAPHML_TYPES = ("int", "int", "int", "int", "double", "string")
_CLEAR_BALANCE = 1 / 3


@dataclass(slots=True)
class Edge:
    holder: str
    target: str
    tallies: dict[int, Tally] = field(default_factory=dict)
    """By article: the target's mentions toward which the holder has an attitude."""

    @property
    def balance(self) -> float:
        """Like net sentiment, but without neutral mentions: a holder's silence is not recorded."""
        return mean_net([*self.tallies.values()]) or 0.0

    def row(self) -> list[object]:
        counts, balance = Tally.total(self.tallies.values())[:3], self.balance
        stance = "mixed" if abs(balance) < _CLEAR_BALANCE else "for" if balance > 0 else "against"
        return [self.holder, self.target, len(self.tallies), *counts, round(balance, 4), stance]


@dataclass
class Network:
    edges: list[Edge]
    """Those found in most articles come first."""
    types: dict[str, str]

    def write_graphml(self, path: Path) -> None:
        # Importing NetworkX for this would take longer than writing the file.
        from implicata.study.templates import template

        markup = template("network.graphml").stream(
            nodes={end: self.types[end] for e in self.edges for end in (e.holder, e.target)},
            columns=[*zip(HEADER[2:], _GRAPHML_TYPES, strict=True)],
            rows=(edge.row() for edge in self.edges),
        )
        with writing(path) as file:
            file.writelines(markup)


def network(
    study: Study, entities: Sequence[str] = (), *, types: Sequence[str] = (), min_articles: int = 1
) -> Network:
    """The edges that touch one of `entities`, and whose two ends are of `types`, if given."""
    names = {*map(study.directory.find, entities)}
    edges: dict[tuple[str, str], Edge] = {}
    found: set[str] = set()
    for article in study.articles():
        found |= names.intersection(article.named.values())
        for pair, labels in _pairs(article).items():
            if not names or not names.isdisjoint(pair):
                edges.setdefault(pair, Edge(*pair)).tallies[article.number] = Tally.of(labels)
    study.require_found(names, found)
    kinds = {name: study.directory.type_of(name) for pair in edges for name in pair}
    kept = [
        edge
        for pair, edge in edges.items()
        if len(edge.tallies) >= min_articles and (not types or all(kinds[n] in types for n in pair))
    ]
    kept.sort(key=lambda edge: (-len(edge.tallies), edge.holder, edge.target))
    return Network(kept, kinds)


def _pairs(article: Article) -> dict[tuple[str, str], list[Label]]:
    held: defaultdict[tuple[str, str, Offsets], list[Claim]] = defaultdict(list)
    for offsets, claims in article.claims("entity").items():
        for claim in claims:
            if holder := article.named.get(claim.source.offsets):
                held[holder, article.named[offsets], offsets].append(claim)
    pairs: defaultdict[tuple[str, str], list[Label]] = defaultdict(list)
    for (holder, target, _), claims in held.items():
        pairs[holder, target].append(label(claims))
    return pairs
