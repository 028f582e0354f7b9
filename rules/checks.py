"""Refuses a rule that could not mean what its author wants, with the place and the remedy."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Final

from implicata.rules.syntax import (
    ANYTHING,
    BUILTINS,
    Pattern,
    Place,
    Predicate,
    Product,
    Rule,
    Term,
    Variable,
    variables,
)

MAX_CONDITIONS: Final = 7
MAX_EXPECTATION: Final = 5.0

SLOT: Final = re.compile(r"\{(\w+)(?::([^/{}]*)/([^{}]*))?\}")
"""A gap in a predicate's phrase: `{Event}`, or `{e:good/bad}` for a sign."""


def suggestion(name: str, known: Iterable[str], otherwise: str) -> str:
    close = get_close_matches(name, sorted(known), n=1)
    return f"did you mean {close[0]!r}?" if close else otherwise


def check_declaration(predicate: Predicate, place: Place) -> None:
    names = [parameter.name for parameter in predicate.parameters]
    for slot in SLOT.finditer(predicate.phrase):
        if slot[1] not in names:
            raise place.error(f"the phrase names {slot[1]!r}; use one of {', '.join(names)}")
    if predicate.kind == "view" and [p.is_sign for p in predicate.parameters] != [True, False]:
        raise place.error(f"a view takes a sign and a node; write {predicate.name}(p, Target)")


def check_pattern(pattern: Pattern, predicates: Mapping[str, Predicate]) -> Predicate:
    """The pattern's predicate, if the pattern fits its declaration."""
    name, place = pattern.predicate, pattern.place
    if name not in predicates:
        remedy = f'declare it in a rule file, like: relation {name}(X) "{{X}} is ..."'
        raise place.error(f"unknown predicate {name!r}; {suggestion(name, predicates, remedy)}")
    predicate = predicates[name]
    if len(pattern.args) != len(predicate.parameters):
        raise place.error(f"wrong number of arguments; write {predicate}")
    for number, (arg, parameter) in enumerate(zip(pattern.args, predicate.parameters, strict=True)):
        if arg != ANYTHING and _is_sign(arg) != parameter.is_sign:
            wanted = (
                "a sign: +, - or, in a rule, a lower-case variable"
                if parameter.is_sign
                else "a node: in a rule, a capitalised variable, writer or reader"
            )
            raise place.error(f"argument {number + 1} of {predicate} must be {wanted}")
        if isinstance(arg, Pattern):
            inner = check_pattern(arg, predicates)
            if inner.kind not in ("state", "term") or predicate.kind in ("evidence", "builtin"):
                raise arg.place.error(f"{inner.name} cannot stand inside {name}; use a node here")
    return predicate


def _is_sign(term: Term) -> bool:
    return term.is_sign if isinstance(term, Variable) else isinstance(term, int | Product)


def check_weight(rule: Rule, weight: float) -> str | None:
    """What is wrong with this weight for the rule, if anything."""
    most = MAX_EXPECTATION if rule.expects else 1
    return None if 0 < weight <= most else f"give {rule.name} a weight above 0 and at most {most:g}"


def check_rule(rule: Rule, predicates: Mapping[str, Predicate]) -> None:
    if fault := check_weight(rule, rule.weight):
        raise rule.place.error(f"the weight is out of range; {fault}")
    conditions = rule.premises
    if rule.expects:
        expected, *more = rule.conclusions
        if more:
            raise more[0].place.error("a rule expects one thing; move this to a rule of its own")
        # The expected evidence is looked up among the proposals, so it gives values too.
        if not any(isinstance(arg, Product) for arg in expected.args):
            conditions += (expected,)
    if all(p.predicate in BUILTINS for p in rule.premises):
        raise rule.premises[0].place.error("nothing here names a fact; add one, like agent(E, A)")
    bound = _check_conditions(conditions, set(), predicates)
    for blocker in rule.blockers:
        _check_conditions(blocker, bound, predicates)
        for pattern in blocker:
            # A derived blocker would make the result depend on the order of the rules.
            if predicates[pattern.predicate].kind not in ("evidence", "builtin"):
                raise pattern.place.error(
                    f"only evidence can block a rule, and {pattern.predicate} is derived; "
                    "name the evidence that it comes from"
                )
    for pattern in rule.conclusions:
        kind = check_pattern(pattern, predicates).kind
        if rule.expects and kind != "evidence":
            raise pattern.place.error("only evidence can be expected; write 'then'")
        if not rule.expects and kind == "evidence":
            raise pattern.place.error("only detectors give evidence; write 'expect'")
        if kind in ("term", "builtin"):
            raise pattern.place.error("this cannot be concluded; use a state, view or relation")
        unbound = [v.name for v in variables(pattern) if v not in bound]
        if unbound or any(term == ANYTHING for term in _leaves(pattern)):
            name = unbound[0] if unbound else "_"
            raise pattern.place.error(f"{name} has no value here; use a variable from after 'if'")


def _leaves(term: Term) -> Iterable[Term]:
    if isinstance(term, Pattern):
        return [leaf for arg in term.args for leaf in _leaves(arg)]
    return [term]


def _check_conditions(
    patterns: tuple[Pattern, ...], given: set[Variable], predicates: Mapping[str, Predicate]
) -> set[Variable]:
    """The variables that have values once the patterns match."""
    if len(patterns) > MAX_CONDITIONS:
        raise patterns[MAX_CONDITIONS].place.error(
            f"more than {MAX_CONDITIONS} conditions; move some to a rule that concludes a relation"
        )
    kinds = {pattern: check_pattern(pattern, predicates).kind for pattern in patterns}
    for pattern, kind in kinds.items():
        if kind == "term":
            raise pattern.place.error("a term holds nothing alone; put it inside a state")
        if any(isinstance(term, Product) for term in _leaves(pattern)):
            raise pattern.place.error("signs multiply only in conclusions; use a plain variable")
        if kind == "builtin" and ANYTHING in pattern.args:
            raise pattern.place.error("this test needs both its arguments; replace _")
    facts = [pattern for pattern in patterns if kinds[pattern] != "builtin"]
    bound = given | set(variables(*facts))
    for pattern in patterns:
        if pattern.predicate == "entity" and set(variables(pattern.args[0])) <= bound:
            bound |= set(variables(pattern))
    for pattern in patterns:
        if unbound := [v.name for v in variables(pattern) if v not in bound]:
            raise pattern.place.error(f"{unbound[0]} has no value here; name it in a fact too")
    _check_connected(patterns, given or set(variables(facts[0])), facts[0] if facts else None)
    return bound


def _check_connected(
    patterns: tuple[Pattern, ...], reached: set[Variable], first: Pattern | None
) -> None:
    """Conditions with no node in common would pair everything with everything."""
    waiting = [p for p in patterns if p.predicate not in ("==", "!=", "contains")]
    while linked := [p for p in waiting if any(v in reached for v in _nodes(p))]:
        reached = reached | set(variables(*linked))
        waiting = [pattern for pattern in waiting if pattern not in linked]
    for pattern in waiting:
        if pattern is not first and _nodes(pattern):
            raise pattern.place.error(
                "this shares no node with the other conditions; link it by a variable "
                "(for two mentions of one thing, write entity(X, N), entity(Y, N))"
            )


def _nodes(pattern: Pattern) -> list[Variable]:
    return [variable for variable in variables(pattern) if not variable.is_sign]
