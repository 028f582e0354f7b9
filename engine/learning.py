"""Learns rule weights from labelled attitudes, by coordinate descent through a real back end.

A weight both scales the strength of what a rule derives and prices the rule for the solver. So
each candidate is judged by reasoning with it, and the loss is the Brier score of the strengths.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log
from typing import Final, Literal, TypeAlias

from implicata.engine.outcome import Outcome
from implicata.engine.reasoner import Backend, Reasoner
from implicata.rules.errors import ImplicataError
from implicata.rules.evidence import Evidence, Node
from implicata.rules.syntax import Rule, Rules
from implicata.rules.weights import reweigh

Label: TypeAlias = tuple[Node, Literal["positive", "negative", "neutral"], Node]
Example: TypeAlias = tuple[Evidence, Sequence[Label]]

_STRENGTHS: Final = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98)
_EXPECTATIONS: Final = (0.05, 0.25, 0.5, 0.8, 1.2, 1.5, 2.0, 3.0)

_CAUTION: Final = 0.25
"""The loss for moving a weight by a factor of e, so that a few labels cannot move it far."""


@dataclass(slots=True)
class _Case:
    evidence: Evidence
    labels: Sequence[Label]
    rules: set[str]
    """The rules that have a step in it."""
    loss: float


def learn_weights(
    examples: Iterable[Example],
    rules: Rules | None = None,
    backend: Backend = "ilp",
    rounds: int = 2,
) -> dict[str, float]:
    """A weight for each rule. Only labelled pairs count, so label the neutral ones too.

    A rule of weight 1 is a definition, and keeps its weight.
    """
    reasoner = Reasoner(rules, backend)
    try:
        labelled = [(evidence, labels) for evidence, labels in examples if labels]
        if not labelled:
            raise ImplicataError("no example has a label; give at least one labelled attitude")
        outcomes = reasoner.reason_all(evidence for evidence, _ in labelled)
        cases = [
            _Case(evidence, labels, _rules_used(outcome), loss(outcome, labels))
            for (evidence, labels), outcome in zip(labelled, outcomes, strict=True)
        ]
        learnable = [rule for rule in reasoner.rules.active if rule.expects or rule.weight < 1]
        weights = {rule.name: rule.weight for rule in learnable}
        for _ in range(rounds):
            before = dict(weights)
            for rule in learnable:
                _descend(rule, weights, [c for c in cases if rule.name in c.rules], reasoner)
            if weights == before:
                break
        return weights
    finally:
        reasoner.close()


def loss(outcome: Outcome, labels: Iterable[Label]) -> float:
    found = {conclusion[:2]: conclusion for conclusion in outcome.conclusions}
    total = 0.0
    for source, label, target in labels:
        said = found.get((source, target))
        for polarity in ("positive", "negative"):
            strength = said.strength if said and said.polarity == polarity else 0
            total += (strength - (label == polarity)) ** 2
    return total


def _rules_used(outcome: Outcome) -> set[str]:
    return {step.rule.name for step in outcome.grounding.steps + outcome.grounding.expectations}


def _descend(rule: Rule, weights: dict[str, float], cases: list[_Case], base: Reasoner) -> None:
    """Move one weight down, or else up, for as long as the loss falls."""

    def caution(weight: float) -> float:
        return _CAUTION * abs(log(weight / rule.weight))

    grid = _EXPECTATIONS if rule.expects else _STRENGTHS
    start = weights[rule.name]
    best = sum(case.loss for case in cases) + caution(start)
    for way in ([w for w in grid[::-1] if w < start], [w for w in grid if w > start]):
        for weight in way if cases and weights[rule.name] == start else ():
            trial = Reasoner(reweigh(base.rules, weights | {rule.name: weight}), base.backend)
            trial.solver = base.solver
            outcomes = trial.reason_all(case.evidence for case in cases)
            losses = [loss(o, case.labels) for o, case in zip(outcomes, cases, strict=True)]
            total = sum(losses) + caution(weight)
            # An expectation's loss moves in steps, so a level stretch is no reason to stop.
            if total >= best and not rule.expects:
                break
            if total < best:
                best, weights[rule.name] = total, weight
                for case, value in zip(cases, losses, strict=True):
                    case.loss = value
