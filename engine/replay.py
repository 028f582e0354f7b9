"""Chains from the accepted evidence over the ground steps, and settles opposite attitudes.

A fact is as strong as its best derivation: the weakest leaf times the rule weights. The result
depends on the accepted evidence alone, so the same choices give the same attitudes on any back end.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field
from typing import Final

from implicata.engine.grounding import Grounding, Step
from implicata.engine.options import Option

MARGIN: Final = 0.08
"""Opposite attitudes that are this close in strength are a conflict."""

FAINT: Final = 0.05
"""A derivation weaker than this is no derivation."""

OVERRULING: Final = 0.6
"""The least strength of a proposal that the solver preferred to a likelier one."""


@dataclass(slots=True)
class Support:
    """The facts that hold, each with its strength and its best derivation."""

    grounding: Grounding
    leaves: dict[int, Option]
    strength: dict[int, float]
    via: dict[int, Step] = field(default_factory=dict)
    banned: frozenset[int] = frozenset()

    @classmethod
    def of(cls, grounding: Grounding, chosen: Iterable[Option]) -> Support:
        support = cls(grounding, {}, {})
        for option in chosen:
            if option.proposal and (score := _score(option)) > support.strength.get(option.fact, 0):
                support.leaves[option.fact], support.strength[option.fact] = option, score
        support._relax(grounding.steps)
        return support

    def blocker(self, step: Step) -> tuple[int, ...] | None:
        for group in step.blockers:
            if all(fact in self.leaves for fact in group):
                return group
        return None

    def force(self, step: Step) -> float:
        """The strength that a step gives its conclusion; 0 if it does not apply."""
        if step.blockers and self.blocker(step) is not None:
            return 0
        weakest = min([self.strength.get(premise, 0) for premise in step.premises])
        return weakest if step.rule.expects else weakest * step.rule.weight

    def _relax(self, steps: list[Step]) -> None:
        # Steps come in the order of their discovery, so the first pass does nearly everything.
        strength, via = self.strength, self.via
        steps = [step for step in steps if not step.blockers or self.blocker(step) is None]
        changed = True
        while changed:
            changed = False
            for step in steps:
                rule, head, premises, _ = step
                force = 1.0
                for premise in premises:
                    if (found := strength.get(premise, 0)) < force:
                        force = found
                force *= rule.weight
                if force >= FAINT and force > strength.get(head, 0):
                    strength[head], via[head], changed = force, step, True

    def without(self, facts: Set[int]) -> Support:
        """What still holds when these facts cannot."""
        stale = set(facts)
        while more := [
            fact
            for fact, step in self.via.items()
            if not stale.isdisjoint(step.premises) and fact not in stale
        ]:
            stale.update(more)
        rest = Support(
            self.grounding, self.leaves, dict(self.strength), dict(self.via), self.banned | facts
        )
        for fact in stale:
            rest.strength.pop(fact, None)
            rest.via.pop(fact, None)
        again = sorted(stale - rest.banned)
        rest.strength |= {fact: _score(self.leaves[fact]) for fact in again if fact in self.leaves}
        rest._relax([step for fact in again for step in self.grounding.into.get(fact, ())])
        return rest

    def ancestry(self, *facts: int) -> Iterator[int]:
        """These facts, and all that their best derivations rest on."""
        seen, waiting = set(facts), list(facts)
        while waiting:
            fact = waiting.pop()
            yield fact
            if step := self.via.get(fact):
                for premise in step.premises:
                    if premise not in seen:
                        seen.add(premise)
                        waiting.append(premise)

    def expectations(self) -> list[Step]:
        """For each rule and expected fact, the strongest step that does not beg the question."""
        best: dict[tuple[str, int], Step] = {}
        doubtful = (s for s in self.grounding.expectations if s.head not in self.grounding.certain)
        for step in sorted(doubtful, key=self.force):
            own = {o.fact for first in self.grounding.proposers[step.head] for o in first.rivals}
            if self.force(step) > 0.5 and own.isdisjoint(self.ancestry(*step.premises)):
                best[step.rule.name, step.head] = step
        return list(best.values())

    def bases(self, fact: int) -> set[str]:
        """On what kinds of ground the fact holds."""
        steps = self.grounding.into.get(fact, ())
        found: set[str] = {step.rule.basis for step in steps if self.force(step)}
        return found | {"stated"} if fact in self.leaves else found


def _score(option: Option) -> float:
    assert option.proposal is not None
    return max(option.proposal.score, OVERRULING) if option.regret else option.proposal.score


class Replay:
    def __init__(self, support: Support, chosen: list[Option]) -> None:
        """`chosen` has one outcome for each choice, and `support` is all that follows from it."""
        self.support, self.chosen = support, chosen
        self.defeats: dict[int, tuple[int, Support]] = {}
        """For each defeated fact: its opposite, and what held just before."""
        self.conflicts: dict[tuple[int, int], Support] = {}
        while self._settle():
            pass

    def _settle(self) -> bool:
        """Decide the clashes that no other clash can upset. False when none is left."""
        support = self.support
        strength = support.strength
        losers: dict[int, int] = {}
        level: dict[tuple[int, int], int] = {}
        for pair in support.grounding.clashes:
            if pair[0] in strength and pair[1] in strength:
                weak, strong = sorted(pair, key=strength.__getitem__)
                stated = ["stated" in support.bases(fact) for fact in (weak, strong)]
                if stated == [True, False]:
                    losers[strong] = weak
                elif strength[strong] - strength[weak] > MARGIN or stated == [False, True]:
                    losers[weak] = strong
                else:
                    level[pair] = strong
        doomed = losers.keys() | {fact for pair in level for fact in pair}
        if not doomed:
            return False

        def is_sound(fact: int) -> bool:
            step = support.via.get(fact)
            return not step or doomed.isdisjoint(support.ancestry(*step.premises))

        # Defeats go first: they may remove one side of what looks like a conflict.
        beaten = {loser: winner for loser, winner in losers.items() if is_sound(winner)}
        tied = [] if beaten else [pair for pair, strong in level.items() if is_sound(strong)]
        if not beaten and not tied:
            beaten, tied = losers, list(level)
        self.defeats |= {loser: (winner, support) for loser, winner in beaten.items()}
        self.conflicts |= dict.fromkeys(tied, support)
        self.support = support.without(beaten.keys() | {fact for pair in tied for fact in pair})
        return True
