"""Turns the strength of a conclusion into the probability that it is right.

The rules and the encoder are two witnesses. One small logistic model for each kind of source
weighs them, so that the encoder can vouch for a derivation or cast doubt on it.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import msgspec

from implicata.detection import Detection
from implicata.engine.outcome import Conclusion, Outcome
from implicata.results import SourceKind
from implicata.rules.evidence import READER, WRITER, Node

_FLOOR = 0.01
"""The probability of whatever the encoder did not think worth proposing."""

Coefficients = dict[str, dict[str, float]]
"""For each group of attitudes, the weight of each feature."""


class Case(NamedTuple):
    """A conclusion, described for the calibrator."""

    conclusion: Conclusion
    group: str
    features: dict[str, float]


@cache
def shipped_coefficients() -> Coefficients:
    stored = files("implicata").joinpath("data/calibration.json").read_bytes()
    return msgspec.json.decode(stored, type=Coefficients)


def source_kind(source: Node) -> SourceKind:
    return "writer" if source == WRITER else "reader" if source == READER else "entity"


def describe(detection: Detection, outcome: Outcome) -> Iterator[Case]:
    for conclusion in outcome.conclusions:
        yield Case(conclusion, "", {})


def score(case: Case, coefficients: Coefficients) -> float:
    weights = coefficients.get(case.group)
    if weights is None:
        return case.conclusion.strength
    return 1 / (1 + math.exp(-sum(weights.get(k, 0.0) * x for k, x in case.features.items())))
