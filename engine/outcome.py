"""What the reasoner found in one document: the attitudes, and their proofs on demand."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Final, NamedTuple

from implicata.engine.absence import BEATEN, Absence
from implicata.engine.grounding import Grounding, Step
from implicata.engine.proof import Proof
from implicata.engine.prover import Prover
from implicata.engine.replay import Replay, Support
from implicata.engine.spaces import place
from implicata.rules.evidence import READER, Basis, Node, Polarity, Proposal
from implicata.rules.facts import parse_fact
from implicata.rules.syntax import Rule

DEFAULT_INTENSITY: Final = 0.5
INFERRED_INTENSITY: Final = 0.8
"""An implied feeling is this much of the one that implies it."""

NESTED_DEPTH: Final = 3
"""How many spaces deep the nested states go."""


class Conclusion(NamedTuple):
    source: Node
    target: Node
    polarity: Polarity
    strength: float
    derived_strength: float
    """The strength of the derivation that the proof shows; 0 if that is a lone learned score."""
    intensity: float
    basis: Basis
    rule: str
    """The last rule of that derivation."""


class Derivation(NamedTuple):
    """A fact, its last step, and the support for that step's premises."""

    fact: int
    step: Step | None
    support: Support


class Outcome:
    def __init__(self, replay: Replay, first_guess: Support) -> None:
        self.replay = replay
        self.grounding = replay.support.grounding
        self.prover = Prover(first_guess)
        self.truncated = self.grounding.truncated
        """A budget cut the reasoning short, so attitudes may be missing."""
        self.accepted: list[Proposal] = [o.proposal for o in replay.chosen if o.proposal]
        self.derivations: dict[tuple[Node, Node], list[Derivation]] = {}
        """By source and target: one derivation, or two for a conflict."""
        self.conclusions = self._conclude()

    def proof(self, conclusion: Conclusion) -> Proof:
        shown = self.derivations[conclusion.source, conclusion.target]
        proofs = tuple(self.prover.prove(fact, support, step) for fact, step, support in shown)
        if len(proofs) == 1:
            return proofs[0]
        claim, score = self.prover.say(shown[0].fact, either=True), round(conclusion.strength, 2)
        return Proof(
            claim, score, "conflict", "The evidence is as strong each way.", premises=proofs
        )

    def grounds(self, conclusion: Conclusion) -> Iterator[Rule | Proposal]:
        """Every rule and every piece of evidence in its proof, the quiet ones included."""
        for fact, step, support in self.derivations[conclusion.source, conclusion.target]:
            if step:
                yield step.rule
            for used in support.ancestry(*step.premises) if step else [fact]:
                if inner := support.via.get(used):
                    yield inner.rule
                elif (option := support.leaves.get(used)) and option.proposal:
                    yield option.proposal

    def why_not(self, source: Node, polarity: Polarity, target: Node) -> Proof:
        """The nearest derivation of an attitude, and what it lacks; its proof if it holds."""
        found = next((c for c in self.conclusions if c[:2] == (source, target)), None)
        if found and found.polarity == polarity:
            return self.proof(found)
        views = sorted(self.grounding.program.views)
        heads = [(view,) for view in views] if source == READER else [("sentiment", source)]
        # A conflict lacks whichever side does not hold.
        negative = found and found.polarity == "positive" if polarity == "conflict" else None
        sign = -1 if negative or polarity == "negative" else 1
        goals = [(*head, sign, target) for head in heads]
        nearest = min(map(self._absence.explain, reversed(goals)), key=lambda a: a.distance)
        if not found or nearest.distance <= BEATEN:
            return nearest.lines[0]
        return Proof("the text gives another answer", premises=(self.proof(found), *nearest.lines))

    @cached_property
    def _absence(self) -> Absence:
        return Absence(self.replay, self.prover)

    def ask(self, state: str) -> Proof | None:
        """The proof of a state, if it holds, such as `believes(Ana, +, sentiment(Bo, -, tax))`."""
        prover, support = self._nested
        fact = place(parse_fact(state, prover.predicates), ())
        number = support.grounding.numbers.get(fact, -1)
        return prover.prove(number, support) if number in support.strength else None

    def states(self) -> list[Proof]:
        """Every belief, sentiment, intention and agreement that holds, nested ones included."""
        prover, support = self._nested
        facts = support.grounding.facts
        held = [n for n in support.strength if prover.predicates.get(facts[n][0]) is not None]
        held = [n for n in sorted(held) if prover.predicates[facts[n][0]].kind == "state"]
        return [prover.prove(number, support) for number in held]

    @cached_property
    def _nested(self) -> tuple[Prover, Support]:
        """The deep spaces bear on no reported attitude, so they wait until someone asks."""
        if self.grounding.depth >= NESTED_DEPTH:
            return self.prover, self.replay.support
        deep = Grounding(self.grounding.program, self.grounding.evidence, NESTED_DEPTH)
        first_guess = Support.of(deep, (options[0] for options in deep.choices))
        chosen = [
            options[option.rivals.index(option)]
            for options, option in zip(deep.choices, self.replay.chosen, strict=True)
        ]
        deep.consider(chosen)
        self.truncated |= deep.truncated
        return Prover(first_guess), Replay(Support.of(deep, chosen), chosen).support

    def _ends(self, fact: int) -> tuple[Node, int, Node] | None:
        """The source, sign and target, if the fact is an attitude to report."""
        found = self.grounding.facts[fact]
        if found[0] == "sentiment":
            source, sign, target = found[1:]
        elif found[0] in self.grounding.program.views:
            source, sign, target = READER, *found[1:]
        else:
            return None
        return (source, sign, target) if type(source) is str and type(target) is str else None

    def _conclude(self) -> list[Conclusion]:
        support = self.replay.support
        candidates: list[tuple[Conclusion, list[Derivation]]] = []
        for fact, strength in support.strength.items():
            if ends := self._ends(fact):
                shown = self._derivation(fact)
                polarity: Polarity = "positive" if ends[1] > 0 else "negative"
                candidates.append((self._conclusion(ends, polarity, strength, shown), [shown]))
        for pair, before in self.replay.conflicts.items():
            if ends := self._ends(pair[0]):
                sides = [Derivation(fact, before.via.get(fact), before) for fact in pair]
                main = max(sides, key=lambda side: before.strength[side.fact])
                strength = before.strength[main.fact]
                candidates.append((self._conclusion(ends, "conflict", strength, main), sides))
        # The reader can have several views of one node. The strongest speaks.
        best: dict[tuple[Node, Node], Conclusion] = {}
        for conclusion, derivations in sorted(candidates, key=lambda c: (c[0].strength, c[0])):
            best[conclusion[:2]], self.derivations[conclusion[:2]] = conclusion, derivations
        return sorted(self._without_echoes(best.values()))

    def _without_echoes(self, conclusions: Collection[Conclusion]) -> Iterator[Conclusion]:
        """An attitude is not inferred again for another mention of the one who holds it."""
        entity = self.grounding.entities.get
        strongest: dict[tuple[Node, ...], float] = {}
        keys = [(entity(c.source, c.source), c.target, c.polarity) for c in conclusions]
        for key, conclusion in zip(keys, conclusions, strict=True):
            strongest[key] = max(strongest.get(key, 0), conclusion.strength)
        for key, conclusion in zip(keys, conclusions, strict=True):
            if conclusion.basis != "inferred" or conclusion.strength == strongest[key]:
                yield conclusion

    @cached_property
    def _unlearned(self) -> Support:
        """What holds with no learned judgement at all."""
        steps = self.grounding.steps
        judged = {p for step in steps if "learned" in step.rule.flags for p in step.premises}
        return self.replay.support.without(judged) if judged else self.replay.support

    def _derivation(self, fact: int) -> Derivation:
        """The derivation to show: a statement, else an inference, else the learned score."""
        support = self.replay.support
        best = Derivation(fact, support.via.get(fact), support)
        if best.step is None:
            return best
        steps = [step for step in self.grounding.into[fact] if step.rule.basis != "learned"]
        found: list[Derivation] = []
        # A derivation from the words alone explains more than one from a learned score.
        for base in (self._unlearned, support) if steps else ():
            if base.via.get(fact) in steps and len(steps) == 1:
                return Derivation(fact, steps[0], base)
            sound = (s for s in steps if base.force(s) and fact not in base.ancestry(*s.premises))
            if found := [Derivation(fact, step, base) for step in sound]:
                break
        return max(found, key=_preference, default=best)

    def _conclusion(
        self, ends: tuple[Node, int, Node], polarity: Polarity, strength: float, shown: Derivation
    ) -> Conclusion:
        fact, step, support = shown
        basis: Basis = step.rule.basis if step else "stated"
        derived = 0 if basis == "learned" else support.force(step) if step else strength
        rule = step.rule.name if step else "stated"
        # A learned judgement measures this very feeling; a derivation knows only its premises'.
        steps = self.grounding.into.get(fact, ())
        judged = [s for s in steps if s.rule.basis == "learned" and support.force(s)]
        step = judged[0] if judged and ends[0] == READER else step
        felt = [
            proposal.intensity
            for leaf in (support.ancestry(*step.premises) if step else [fact])
            if (option := support.leaves.get(leaf))
            and (proposal := option.proposal)
            and proposal.intensity is not None
        ]
        intensity = max(felt, default=DEFAULT_INTENSITY)
        intensity *= INFERRED_INTENSITY if step and step.rule.basis == "inferred" else 1
        return Conclusion(ends[0], ends[2], polarity, strength, derived, intensity, basis, rule)


def _preference(derivation: Derivation) -> tuple[bool, bool, float]:
    _, step, support = derivation
    assert step is not None
    stated = step.rule.basis == "stated"
    # A statement with a derived premise, such as irony with its clash, explains more.
    return stated, stated and any(p in support.via for p in step.premises), support.force(step)
