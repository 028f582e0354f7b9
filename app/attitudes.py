"""From the engine's conclusions to the attitudes that are reported: one for each two spans."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, product
from typing import NamedTuple

from msgspec import structs

from implicata.calibration import source_kind
from implicata.detection import Detection
from implicata.engine.outcome import Conclusion, Outcome
from implicata.engine.proof import Proof
from implicata.results import Attitude, Source
from implicata.rules.evidence import Node, Span

_ORDER = {"writer": 0, "entity": 1, "reader": 2}
_MOST_PAIRS = 2_500


class _Row(NamedTuple):
    source: Node
    target: Node
    score: float
    conclusion: Conclusion


def report(
    detection: Detection, outcome: Outcome, scored: Iterable[tuple[Conclusion, float]], proofs: bool
) -> list[Attitude]:
    spans = detection.evidence.spans
    own = [_Row(c.source, c.target, score, c) for c, score in scored]
    own.sort(key=lambda row: -row.score)
    attitudes: dict[tuple[object, int, int], Attitude] = {}
    for row in [*own, *_carried_to_targets(own, detection)]:
        source, target = _source(row.source, spans), spans[row.target]
        key = ((source.kind, source.start, source.end), target.start, target.end)
        if key not in attitudes:
            found, score = row.conclusion, round(row.score, 3)
            proof = _proof(outcome, found, score) if proofs else None
            intensity = round(found.intensity, 3)
            attitude = Attitude(
                source, target, found.polarity, score, intensity, found.basis, proof
            )
            if proof and (row.source, row.target) != (found.source, found.target):
                reason = "both are mentions of the same thing"
                proof = Proof(str(attitude), score, "same-entity", reason, premises=(proof,))
                attitude = structs.replace(attitude, proof=proof)
            attitudes[key] = attitude
    return sorted(attitudes.values(), key=_reading_order)


def _proof(outcome: Outcome, conclusion: Conclusion, score: float) -> Proof:
    return structs.replace(outcome.proof(conclusion), score=score)


def _source(node: Node, spans: dict[Node, Span]) -> Source:
    kind = source_kind(node)
    return Source(kind, *structs.astuple(spans[node])) if kind == "entity" else Source(kind)


def _reading_order(attitude: Attitude) -> tuple[int, ...]:
    source, target = attitude.source, attitude.target
    return _ORDER[source.kind], target.start, target.end, source.start or 0, source.end or 0


def _carried_to_targets(rows: list[_Row], detection: Detection) -> Iterator[_Row]:
    """A target also answers for those mentions of its entity that are not targets themselves."""
    spans, asked = detection.evidence.spans, set(detection.targets)
    by_entity: defaultdict[int | None, list[Node]] = defaultdict(list)
    by_head: defaultdict[int, list[Node]] = defaultdict(list)
    for node in detection.targets:
        by_head[spans[node].head].append(node)
        if spans[node].entity is not None:
            by_entity[spans[node].entity].append(node)

    def stand_ins(node: Node) -> list[Node]:
        if node not in spans:
            return [node]
        same_word = by_head.get(spans[node].head)
        return same_word or by_entity.get(spans[node].entity) or [node]

    done: set[tuple[tuple[Node, ...], ...]] = set()
    for row in rows if asked else ():
        sources, targets = stand_ins(row.source), stand_ins(row.target)
        if (key := (tuple(sources), tuple(targets))) not in done:
            done.add(key)
            pairs = _pairs(sources, targets)
            yield from (row._replace(source=s, target=t) for s, t in pairs if s != t)


def _pairs(sources: list[Node], targets: list[Node]) -> Iterable[tuple[Node, Node]]:
    """Every pair; or, where that would swamp the output, enough for each mention to be in one."""
    if len(sources) * len(targets) <= _MOST_PAIRS:
        return product(sources, targets)
    return chain(product(sources[:1], targets), product(sources[1:], targets[:1]))
