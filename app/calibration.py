"""Turns the strength of a conclusion into the probability that it is right.

The rules and the encoder are two witnesses. One small logistic model for each kind of source
weighs them, so that the encoder can vouch for a derivation or cast doubt on it.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from implicata.detection import Detection
from implicata.engine.outcome import Conclusion, Outcome
from implicata.results import SourceKind
from implicata.rules.evidence import READER, WRITER, Atom, Node, Proposal

COEFFICIENTS = Path(__file__).with_name("data") / "calibration.json"
"""For each group of attitudes, the weight of each feature."""

_FLOOR = 0.03
"""The probability of whatever the encoder did not think worth proposing."""
_SHORT = 300
"""A text of fewer characters, such as a comment, has little to mislead the parser or the rules."""
_OPINING = 0.3
_SIGNS = {"positive": (1,), "negative": (-1,), "conflict": (1, -1)}


class Case(NamedTuple):
    """A conclusion, described for the calibrator."""

    conclusion: Conclusion
    group: str
    features: dict[str, float]


def calibrate(detection: Detection, outcome: Outcome) -> Iterator[tuple[Conclusion, float]]:
    """What rests on the user's own rules, words or detectors keeps at least its strength."""
    offered = {p for number in detection.own for p in detection.evidence.choices[number]}
    own = {p.atom: p.score for p in outcome.accepted if p in offered} if offered else {}
    own_rules = outcome.grounding.program.rules.own
    for found, group, features in describe(detection, outcome):
        score = found.strength
        if weights := _coefficients().get(group):
            total = sum([weights.get(name, 0.0) * value for name, value in features.items()])
            # Where the rules and the encoder are both sure, no context may silence them.
            score = max(_chance(total), _chance(features["judged"]) * found.derived_strength)
        if own or own_rules:
            if judged := min(own.get(atom, 0) for atom in _judgements(found)):
                score = max(score, judged)
            elif any(
                ground.atom in own if isinstance(ground, Proposal) else ground.name in own_rules
                for ground in outcome.grounds(found)
            ):
                score = max(score, found.strength)
        yield found, score


def describe(detection: Detection, outcome: Outcome) -> Iterator[Case]:
    spans, asked = detection.evidence.spans, {READER, *detection.targets}
    chances = {p.atom: p.score for c in detection.evidence.choices for p in c if p.learned}
    negated = {p.atom.args[0] for p in outcome.accepted if p.atom.predicate == "negated"}
    voiced = sum([p for atom, p in chances.items() if atom.args[0] == WRITER and p >= _OPINING])
    # A writer who opines nowhere else is more likely quoting or reporting here too.
    opining = math.log((1 + voiced) / (1 + len(detection.text) / 500)) if chances else 0.0
    for found in outcome.conclusions:
        if found.target not in spans:
            continue  # The writer can be a target in the logic, but is no stretch of text.
        if found.basis == "inferred" and found.target in negated:
            continue  # The attitude is toward the event's absence, which its word does not name.
        chance = min([chances.get(atom, _FLOOR) for atom in _judgements(found)])
        features = {"bias": 1.0, "judged": _logit(chance), found.polarity: 1.0}
        features[found.basis] = 1.0
        if found.derived_strength:
            features[f"by {found.rule}"] = 1.0
            features[f"{found.basis} strength"] = _logit(found.derived_strength)
            if len(detection.text) < _SHORT:
                features["short"], features["short, judged"] = 1.0, features["judged"]
        else:
            features["lifted by the solver"] = max(_logit(found.strength) - _logit(chance), 0)
        features["event"] = float(spans[found.target].entity is None)
        if found.source == WRITER:
            features["opining"] = opining
        kind = "asked" if asked.issuperset(found[:2]) else source_kind(found.source)
        yield Case(found, f"{detection.detectors} {kind}", features)


def source_kind(source: Node) -> SourceKind:
    return "writer" if source == WRITER else "reader" if source == READER else "entity"


def _judgements(found: Conclusion) -> list[Atom]:
    return [Atom("judged", (found.source, sign, found.target)) for sign in _SIGNS[found.polarity]]


def _logit(chance: float) -> float:
    chance = min(max(chance, _FLOOR), 1 - _FLOOR)
    return math.log(chance / (1 - chance))


def _chance(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))


@cache
def _coefficients() -> dict[str, dict[str, float]]:
    return msgspec.json.decode(COEFFICIENTS.read_bytes(), type=dict[str, dict[str, float]])
