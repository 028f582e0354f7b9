"""Explains an absent attitude: its nearest derivation, and what that derivation lacks."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from implicata.engine.grounding import Grounding
from implicata.engine.matching import Binding, fill, unify
from implicata.engine.proof import Proof
from implicata.engine.prover import Prover
from implicata.engine.replay import Replay
from implicata.engine.spaces import as_stored
from implicata.rules.evidence import Choice, Evidence, Proposal
from implicata.rules.syntax import BUILTINS, Fact, Pattern, Rule

_DEPTH: Final = 6
_BREADTH: Final = 6
_EFFORT: Final = 3_000

# How far each kind of gap leaves a derivation from holding.
_MISSING: Final = 1.0
_UNPROPOSED: Final = 0.9
_WEAK: Final = 0.6
_BLOCKED: Final = 0.3
_SWITCHED_OFF: Final = 0.2
BEATEN: Final = 0.1
_STEP: Final = 0.01


class Attempt(NamedTuple):
    distance: float
    lines: tuple[Proof, ...]


class Absence:
    def __init__(self, replay: Replay, prover: Prover) -> None:
        self.replay, self.prover, self.say = replay, prover, prover.wording.say
        self.grounding = grounding = replay.support.grounding
        self.proposals: dict[Fact, tuple[Proposal, Choice]] = {
            (p.atom.predicate, *p.atom.args): (p, choice)
            for choice in grounding.evidence.choices
            for p in choice
        }
        # Everything that could follow if any proposal, however weak, were right.
        hopeful: list[Choice] = [(replace(p, score=0.6),) for p, _ in self.proposals.values()]
        possible = Grounding(grounding.program, Evidence(grounding.evidence.spans, hopeful), 0)
        self.about: dict[tuple[str, Any], list[Fact]] = defaultdict(list)
        for fact in dict.fromkeys([*grounding.facts, *possible.facts]):
            for node in dict.fromkeys(fact[1:]):
                self.about[fact[0], node].append(fact)
        rules = grounding.program.rules
        self.disabled = [rule for rule in rules.inactive if "off" not in rule.flags]
        self.rules = [rule for rule in (*rules.active, *self.disabled) if not rule.expects]
        self._effort = 0

    def explain(self, goal: Fact) -> Attempt:
        self._effort = _EFFORT
        return self._attempt(goal, ())

    def _holds(self, fact: Fact) -> bool:
        return self.grounding.numbers.get(fact) in self.replay.support.strength

    def _completed(self, goal: Fact) -> Fact:
        """A fact that holds and fills the goal's gaps, if there is one."""
        node = next((arg for arg in goal[1:] if isinstance(arg, str)), None)
        for fact in filter(self._holds, self.about.get((goal[0], node), ())):
            if all(wanted in (None, found) for wanted, found in zip(goal, fact, strict=True)):
                return fact
        return goal

    def _attempt(self, goal: Fact, path: tuple[Fact, ...]) -> Attempt:
        self._effort -= 1
        goal = as_stored(goal)
        goal = self._completed(goal) if None in goal else goal
        number, prove = self.grounding.numbers.get(goal, -1), self.prover.prove
        if self._holds(goal):
            return Attempt(0, self.prover.as_premise(number, self.replay.support))
        if number in self.replay.defeats:
            winner, before = self.replay.defeats[number]
            stated = "stated" in before.bases(winner) and before.bases(number) == {"inferred"}
            reason = "the opposite is stated" if stated else "the opposite is stronger"
            sides = prove(number, before), prove(winner, before)
            return Attempt(BEATEN, (self._gap("defeated", goal, reason, sides),))
        for pair, before in self.replay.conflicts.items():
            if number in pair:
                sides = prove(pair[0], before), prove(pair[1], before)
                gap = self._gap("in conflict", goal, "the opposite is as strong", sides)
                return Attempt(BEATEN, (gap,))
        if goal in self.proposals:
            return self._rejected(goal)
        nearest = min(self._derivations(goal, path), key=lambda a: a.distance, default=None)
        distance = _UNPROPOSED if self.prover.predicates[goal[0]].kind == "evidence" else _MISSING
        # Below the top, a derivation is worth showing only if it lacks less than its conclusion.
        if nearest and (not path or nearest.distance < distance):
            return nearest
        return Attempt(distance, (self._gap("missing", goal, "nothing suggests it"),))

    def _gap(self, kind: str, fact: Fact, reason: str, below: tuple[Proof, ...] = ()) -> Proof:
        return Proof(f"{kind}: {self.say(fact)}", reason=reason, premises=below)

    def _rejected(self, fact: Fact) -> Attempt:
        proposal, choice = self.proposals[fact]
        options = self.grounding.proposers.get(self.grounding.numbers.get(fact, -1), [])
        kind, reason = "too weak", "it is likelier that nothing of the kind holds"
        for rival in choice:
            if self._holds(other := (rival.atom.predicate, *rival.atom.args)):
                reason = f"instead, {self.say(other)} ({rival.score:.2f})"
        if options and not options[0].regret:
            kind, reason = "overruled", self.prover.objection(options[0]) or reason
        gap = replace(self._gap(kind, fact, reason), score=round(proposal.score, 2))
        gap = replace(gap, detector=proposal.detector, cue=proposal.cue)
        return Attempt(_WEAK + (_UNPROPOSED - _WEAK) * (1 - proposal.score), (gap,))

    def _derivations(self, goal: Fact, path: tuple[Fact, ...]) -> Iterator[Attempt]:
        if len(path) >= _DEPTH or self._effort < 0:
            return
        path += (goal,)
        for rule in self.rules:
            starts = (b for conclusion in rule.conclusions for b in unify(conclusion, goal, {}))
            for start in starts:
                for binding in islice(self._bindings(list(rule.premises), start, False), _BREADTH):
                    facts = [fill(p, binding) for p in rule.premises if p.predicate not in BUILTINS]
                    if not any(fact in path for fact in facts):
                        yield self._derivation(rule, binding, facts, path)

    def _derivation(
        self, rule: Rule, binding: Binding, premises: list[Fact], path: tuple[Fact, ...]
    ) -> Attempt:
        parts = [self._attempt(premise, path) for premise in premises]
        for group in rule.blockers:
            for found in self._bindings(list(group), binding, True):
                facts = [fill(p, found) for p in group if p.predicate not in BUILTINS]
                words = " and ".join(map(self.say, facts)) or "a test of the rule"
                grounds = (_cited(self.proposals[f][0]) for f in facts if f in self.proposals)
                gap = Proof(f"blocked: {words}", reason="; ".join(filter(None, grounds)))
                parts.append(Attempt(_BLOCKED, (gap,)))
                break
        if rule in self.disabled:
            parts.append(Attempt(_SWITCHED_OFF, (Proof(f"blocked: {rule.name} is switched off"),)))
        if not any(part.distance for part in parts):
            parts.append(Attempt(_WEAK, (Proof("too weak: too little is left after this step"),)))
        distance = _STEP + sum(part.distance for part in parts)
        lines = tuple(dict.fromkeys(line for part in parts for line in part.lines))
        if "quiet" in rule.flags and len(path) > 1:
            return Attempt(distance, lines)
        claim = f"not shown: {self.say(path[-1])}"
        return Attempt(distance, (Proof(claim, None, rule.name, rule.gloss, premises=lines),))

    def _bindings(
        self, patterns: list[Pattern], binding: Binding, strict: bool, started: bool = False
    ) -> Iterator[Binding]:
        """Ways to match the patterns: all of them to accepted facts if `strict`, else some."""
        for pattern in patterns:
            found = self._matches(pattern, binding, strict)
            if found is None or not (found or strict or pattern.predicate in BUILTINS):
                continue
            rest = [other for other in patterns if other is not pattern]
            for more in found:
                # That a node is animate, say, is no sign that this rule came near.
                linked = started or (pattern.predicate not in BUILTINS and len(pattern.args) > 1)
                yield from self._bindings(rest, more, strict, linked)
            return
        if not patterns or (started and not strict):
            yield binding

    def _matches(self, pattern: Pattern, binding: Binding, strict: bool) -> list[Binding] | None:
        """None while too little of the pattern is known to look for it."""
        name, *args = fill(pattern, binding)
        entity = self.grounding.entities.get
        if name == "entity" and args[0] is not None:
            return list(unify(pattern.args[1], entity(args[0], args[0]), binding))
        if name in BUILTINS:
            left, right = args
            if left is None or right is None:
                return None
            if name == "contains":
                return [binding] * self.grounding.contains(left, right)
            return [binding] * ((entity(left, left) == entity(right, right)) == (name == "=="))
        parameters = self.prover.predicates[name].parameters
        for arg, parameter in zip(args, parameters, strict=True):
            if arg and not parameter.is_sign and parameter.name != "Source":
                facts = sorted(self.about.get((name, arg), ()), key=lambda f: not self._holds(f))
                facts = list(filter(self._holds, facts)) if strict else facts
                return [more for fact in facts for more in unify(pattern, fact, binding)]
        return None


def _cited(proposal: Proposal) -> str:
    """Its grounds, with the words of the text that gave them."""
    if proposal.cue is None or proposal.cue.text.casefold() in proposal.reason.casefold():
        return proposal.reason
    return f'{proposal.reason} ("{proposal.cue.text}")'.lstrip()
