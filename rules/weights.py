"""Weights files: a versioned JSON object that gives rules, by name, their weights."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Literal

import msgspec

from implicata.rules.checks import check_weight, suggestion
from implicata.rules.parser import read_text
from implicata.rules.syntax import RuleError, Rules


class _File(msgspec.Struct):
    format: Literal[1]
    weights: dict[str, float]


def write_weights(weights: Mapping[str, float]) -> bytes:
    encoded = msgspec.json.encode(_File(1, dict(sorted(weights.items()))))
    return msgspec.json.format(encoded) + b"\n"


def read_weights(path: Path) -> dict[str, float]:
    try:
        return msgspec.json.decode(read_text(path), type=_File).weights
    except msgspec.DecodeError as error:
        example = '{"format": 1, "weights": {"event-to-theme": 0.9}}'
        raise RuleError(f"{path}: {error}; a weights file looks like {example}") from None


def reweigh(rules: Rules, weights: Mapping[str, float], origin: object = "weights") -> Rules:
    """The same rules with other weights. A rule that is not named keeps its own."""
    known = {rule.name: rule for rule in rules.active + rules.inactive}
    for name, weight in weights.items():
        if name not in known:
            remedy = suggestion(name, known, "load its file with --rules, or remove it")
            raise RuleError(f"{origin}: no rule is named {name!r}; {remedy}")
        if fault := check_weight(known[name], weight):
            raise RuleError(f"{origin}: {weight} is out of range; {fault}")
    active = tuple(replace(r, weight=weights.get(r.name, r.weight)) for r in rules.active)
    return replace(rules, active=active)
