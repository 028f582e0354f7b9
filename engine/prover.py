"""Writes a derivation as a proof that an analyst can read: bookkeeping is folded away."""

from __future__ import annotations

from functools import cached_property
from typing import Final

from implicata.engine.grounding import Step
from implicata.engine.options import Option
from implicata.engine.proof import Proof
from implicata.engine.replay import Support
from implicata.engine.wording import Wording

MAX_CLAIMS: Final = 80
"""Past this many claims, a proof stops giving the premises of its premises."""


class Prover:
    def __init__(self, first_guess: Support) -> None:
        """`first_guess` is what the detectors' best guesses gave, before the solver."""
        self.first_guess = first_guess
        self.grounding = grounding = first_guess.grounding
        self.predicates = grounding.program.rules.predicates
        self.wording = Wording(self.predicates, grounding.evidence.spans)
        self._left = 0

    def say(self, fact: int, either: bool = False) -> str:
        return self.wording.say(self.grounding.facts[fact], either)

    def prove(self, fact: int, support: Support, step: Step | None = None) -> Proof:
        """By `step`, or else by the fact's best derivation."""
        self._left = MAX_CLAIMS
        return self._derive(fact, support, step or support.via.get(fact))

    def as_premise(self, fact: int, support: Support) -> tuple[Proof, ...]:
        """The lines that stand for a fact below a rule: none for mere bookkeeping."""
        self._left = MAX_CLAIMS
        return self._premises((fact,), support)

    def _derive(self, fact: int, support: Support, step: Step | None) -> Proof:
        self._left -= 1
        if step is None:
            return self._leaf(fact, support.strength[fact], [support.leaves[fact]])
        rule, claim, score = step.rule, self.say(fact), round(support.force(step), 2)
        if self._left < 0:
            return Proof(claim, score, reason=f"by {rule.name}; the rest is too long to show")
        if rule.flags and "off" not in rule.flags and support.via.keys().isdisjoint(step.premises):
            return self._leaf(fact, score, [support.leaves[p] for p in step.premises])
        return Proof(
            claim, score, rule.name, rule.gloss, premises=self._premises(step.premises, support)
        )

    def _premises(self, facts: tuple[int, ...], support: Support) -> tuple[Proof, ...]:
        shown: list[Proof] = []
        for fact in facts:
            below = support.via.get(fact)
            name = self.grounding.facts[fact][0]
            if below is None:
                if not self.predicates[name].quiet or support.leaves[fact].regret:
                    shown.append(self._derive(fact, support, None))
            elif "quiet" not in below.rule.flags or self._left < 0:
                shown.append(self._derive(fact, support, below))
            elif support.via.keys().isdisjoint(below.premises):
                if not self.predicates[name].quiet:
                    shown.append(self._derive(fact, support, below))
            else:
                self._left -= 1
                shown += self._premises(below.premises, support)
        return tuple(dict.fromkeys(shown))

    def _leaf(self, fact: int, score: float, options: list[Option]) -> Proof:
        """A claim that rests directly on evidence, with that evidence's grounds beside it."""
        proposals = [option.proposal for option in options if option.proposal]
        reasons = [self._grounds(option, fact, option is options[0]) for option in options]
        main = proposals[0]
        if self.predicates[main.atom.predicate].quiet:
            reasons = reasons[:1]
        reason = "; ".join(dict.fromkeys(filter(None, reasons))) or _origin(main.detector)
        notes = tuple(self._overruling(option) for option in options if option.regret)
        return Proof(self.say(fact), round(score, 2), "", reason, main.detector, main.cue, notes)

    def _grounds(self, option: Option, claim: int, is_main: bool) -> str:
        proposal = option.proposal
        assert proposal is not None
        if option.fact != claim and self.predicates[proposal.atom.predicate].quiet:
            return ""
        if proposal.reason or proposal.learned:
            return proposal.reason or "a learned score"
        return "" if is_main else self.say(option.fact)

    def _overruling(self, option: Option) -> Proof:
        """Why the solver preferred this option to the detector's best guess."""
        best, before = option.rivals[0], self.first_guess
        assert option.proposal is not None
        claim = f"the solver chose that {self.say(option.fact)} ({option.proposal.score:.2f})"
        if best.proposal:
            claim += f", overruling that {self.say(best.fact)} ({best.proposal.score:.2f})"
        else:
            claim += ", which the detector doubted"
        if step := self.expected.get(option.fact):
            premises = self._premises(step.premises, before)
            return Proof(claim, rule=step.rule.name, reason=step.rule.gloss, premises=premises)
        return Proof(claim, reason=self.objection(best) or "it fits the other evidence better")

    @cached_property
    def expected(self) -> dict[int, Step]:
        return {step.head: step for step in self.first_guess.expectations()}

    def objection(self, best: Option) -> str:
        """The contradiction that a detector's best guess led to, with the steps on the way."""
        for option in best.rivals:
            if found := self._contradictions.get(option.fact):
                fact, rules = found
                return f"otherwise {self.say(fact, either=True)}, by {', '.join(rules)}"
        return ""

    @cached_property
    def _contradictions(self) -> dict[int, tuple[int, list[str]]]:
        """For the evidence behind each first contradiction: that fact, and the rules used."""
        before = self.first_guess
        found: dict[int, tuple[int, list[str]]] = {}
        for pair in self.grounding.clashes:
            if all(fact in before.strength for fact in pair):
                facts = list(before.ancestry(*pair))
                steps = [before.via[fact] for fact in facts if fact in before.via]
                rules = sorted({s.rule.name for s in steps if "quiet" not in s.rule.flags})
                blockers = [fact for step in steps for group in step.blockers for fact in group]
                for fact in facts + blockers:
                    found.setdefault(fact, (pair[0], rules))
        return found


def _origin(detector: str) -> str:
    return f"from the {detector} detector" if detector else "given"
