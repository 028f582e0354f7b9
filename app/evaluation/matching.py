"""Which reported attitudes answer which gold labels."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Literal

from implicata.evaluation.gold import Gold, GoldRow, Offsets
from implicata.results import Analysis, Attitude, Source, SourceKind
from implicata.rules.evidence import Span

Tally = Counter[tuple[SourceKind, Literal["right", "reported", "gold"]]]


def tally(row: GoldRow, analysis: Analysis) -> Tally:
    """Count by kind of source. An attitude that the row says nothing about is not counted."""
    heads: defaultdict[int | None, list[int]] = defaultdict(list)
    for mention in analysis.mentions:
        # Where every mention is labelled, one cannot answer for another.
        if mention.entity is not None and not (row.exhaustive or row.targets):
            heads[mention.entity].append(mention.head)

    def names(span: Span | Source, places: Iterable[Offsets]) -> bool:
        offsets = [span.head or 0, *heads[span.entity]]
        return any(start <= offset < end for start, end in places for offset in offsets)

    def answers(attitude: Attitude, gold: Gold) -> bool:
        return (
            attitude.source.kind == gold.kind
            and names(attitude.target, [gold.target])
            and (isinstance(gold.source, str) or names(attitude.source, gold.source))
        )

    counts: Tally = Counter((gold.kind, "gold") for gold in row.gold if gold.label != "neutral")
    answered: set[int] = set()
    for attitude in analysis.attitudes:
        kind = attitude.source.kind
        about = [number for number, gold in enumerate(row.gold) if answers(attitude, gold)]
        right = [number for number in about if row.gold[number].label == attitude.polarity]
        if fresh := [number for number in right if number not in answered]:
            answered.add(fresh[0])
            counts.update([(kind, "right"), (kind, "reported")])
        elif (about and not right) or (row.exhaustive and kind != "reader"):
            counts[kind, "reported"] += 1
    return counts
