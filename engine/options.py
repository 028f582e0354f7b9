"""Turns each choice into the few outcomes that could win, priced in log-odds."""

from __future__ import annotations

from dataclasses import dataclass
from math import inf, log
from typing import Final

from implicata.rules.evidence import Choice, Proposal
from implicata.rules.syntax import Rules

SOLID: Final = 0.55
"""A choice this likely to hold in some form can be switched, and never deleted."""

REACH: Final = 1.5
"""How many log-odds behind the best an outcome may be and still be considered."""

BLOCKER_REACH: Final = 0.85
"""The same for doubted evidence whose only merit is to block a step."""

_TIE: Final = 1e-3


@dataclass(slots=True, eq=False)
class Option:
    """One outcome of a choice. With no proposal, it is the outcome that none of them holds."""

    proposal: Proposal | None
    regret: float
    """The log-odds lost by taking this instead of the choice's best."""
    rivals: list[Option]
    """All the outcomes of its choice, itself included, with the best first."""
    fact: int = -1


def lifts(rules: Rules) -> dict[str, float]:
    """For each predicate, how far the rules can lift a proposal that is less likely than none."""
    blocking = {p.predicate for rule in rules.active for group in rule.blockers for p in group}
    lift = dict.fromkeys(blocking, BLOCKER_REACH)
    for rule in rules.active:
        if rule.expects:
            name = rule.conclusions[0].predicate
            lift[name] = max(lift.get(name, 0), rule.weight)
    return lift


def contenders(choice: Choice, lift: dict[str, float]) -> list[Option]:
    """The outcomes worth grounding, best first; empty if none of the proposals can hold."""
    options: list[Option] = []
    if len(choice) == 1 and choice[0].score >= SOLID:
        options.append(Option(choice[0], 0, options))
        return options
    ranked = [proposal for proposal in choice if proposal.score > 0]
    if not ranked:
        return options
    if len(ranked) > 1:
        ranked.sort(key=lambda proposal: (-proposal.score, repr(proposal.atom.args)))
    none = 1 - sum([proposal.score for proposal in ranked])
    doubted = none >= ranked[0].score - 1e-9
    solid = not doubted and 1 - none >= SOLID - 1e-9
    best = max(none, ranked[0].score)
    if doubted:
        options.append(Option(None, 0, options))
    for proposal in ranked:
        # Rank breaks ties, so that every solver meets a single optimum.
        regret = log(best / proposal.score) + _TIE * len(options)
        rival = REACH if not doubted and proposal.score >= none else -inf
        if regret < max(rival, lift.get(proposal.atom.predicate, -inf)):
            options.append(Option(proposal, regret, options))
    if not doubted and not solid:
        options.append(Option(None, log(best / none) + _TIE * len(options), options))
    return [] if doubted and len(options) == 1 else options


def keep_twins(choices: list[list[Option]]) -> None:
    """Opposite proposals, made apart with one score by one detector, mean a conflict: both stay."""
    seen: dict[tuple[object, ...], tuple[Proposal, list[Option]]] = {}
    for options in choices:
        if len(options) == 2 and (proposal := options[0].proposal) and not options[1].proposal:
            name, args = proposal.atom
            unsigned = (arg for arg in args if not isinstance(arg, int))
            key = (name, *unsigned, proposal.score, proposal.detector)
            first, twin = seen.setdefault(key, (proposal, options))
            if first.atom != proposal.atom:
                del twin[1:], options[1:]
