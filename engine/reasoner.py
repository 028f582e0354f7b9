"""From scored evidence to attitudes: ground, choose, replay."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Literal, TypeAlias

from implicata.engine.grounding import Grounding, Program
from implicata.engine.outcome import Outcome
from implicata.engine.replay import Replay, Support
from implicata.rules.evidence import Evidence
from implicata.rules.library import load_rules
from implicata.rules.syntax import Rules
from implicata.rules.weights import read_weights, reweigh

Backend: TypeAlias = Literal["ilp", "psl", "local"]


class Reasoner:
    def __init__(
        self,
        rules: Rules | None = None,
        backend: Backend = "ilp",
        weights: Path | str | None = None,
        depth: int | None = None,
    ) -> None:
        rules = rules or load_rules()
        self.rules = reweigh(rules, read_weights(Path(weights)), weights) if weights else rules
        self.backend = backend
        self.depth = rules.depth if depth is None else depth

    @cached_property
    def _program(self) -> Program:
        return Program(self.rules)

    def reason(self, evidence: Evidence) -> Outcome:
        return self.reason_all([evidence])[0]

    def reason_all(self, documents: Iterable[Evidence]) -> list[Outcome]:
        outcomes = []
        for evidence in documents:
            grounding = Grounding(self._program, evidence, self.depth)
            chosen = [options[0] for options in grounding.choices]
            support = Support.of(grounding, chosen)
            outcomes.append(Outcome(Replay(support, chosen), support))
        return outcomes

    def close(self) -> None:
        pass
