"""Learns rule weights from labelled texts, by tying each gold span to the nodes that it covers."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from implicata.analyzer import Analyzer
from implicata.engine.learning import learn_weights
from implicata.evaluation.comparison import detect_all
from implicata.evaluation.gold import GoldRow, Offsets
from implicata.rules.evidence import READER, Evidence, Node


def train_weights(rows: Sequence[GoldRow], **options: Any) -> dict[str, float]:
    """The weight of each rule, for the back end and the detectors that `options` name."""
    analyzer = Analyzer(**options)
    examples = []
    for row, detection in zip(rows, detect_all(analyzer, rows), strict=True):
        labels = dict(_labels(row, detection.evidence))
        if row.exhaustive:
            for found in analyzer.reasoner.reason(detection.evidence).conclusions:
                if found.source != READER:
                    labels.setdefault((found.source, found.target), "neutral")
        triples = [(source, label, target) for (source, target), label in labels.items()]
        examples.append((detection.evidence, triples))
    return learn_weights(examples, analyzer.reasoner.rules, analyzer.options.backend)


def _labels(
    row: GoldRow, evidence: Evidence
) -> Iterator[tuple[tuple[Node, Node], Literal["positive", "negative", "neutral"]]]:
    placed = sorted((span.head, node) for node, span in evidence.spans.items())

    def nodes(*places: Offsets) -> list[Node]:
        ranges = ((bisect_left(placed, (s,)), bisect_left(placed, (e,))) for s, e in places)
        return [node for first, stop in ranges for _, node in placed[first:stop]]

    for gold in row.gold:
        sources = [gold.source] if isinstance(gold.source, str) else nodes(*gold.source)
        if (label := gold.label) != "conflict":
            yield from (((s, t), label) for s in sources for t in nodes(gold.target))
