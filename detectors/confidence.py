"""Turns a word's prior and the constructions around it into one probability."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from math import exp, log

from implicata.lexicons.tables import read_table

Features = dict[str, float]
"""The rows of constructions.tsv that apply, each with how far it does, from 0 to 1."""

FLOOR = 0.3
"""Evidence that is less likely than this is not worth the solver's time."""

_CEILING = 0.97


@cache
def weights() -> Mapping[str, float]:
    rows = read_table("constructions.tsv", "construction", "weight")
    return {row["construction"]: float(row["weight"]) for row in rows}


def log_odds(probability: float) -> float:
    probability = min(max(probability, 0.01), 0.99)
    return log(probability / (1 - probability))


def confidence(features: Features, prior: float = 0.5) -> float:
    weight = weights()
    total = log_odds(prior) + sum(weight[name] * value for name, value in features.items())
    return min(1 / (1 + exp(-total)), _CEILING)
