"""Compiles a rule set, once, into indexed joins.

Each predicate becomes one Python function. Given a new fact, it files the fact in its indexes and
finds every ground step that the fact completes, so no step is looked for twice. Only checked
names and the `repr` of constants reach the generated source.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Final

from implicata.rules.syntax import (
    ANYTHING,
    Pattern,
    Product,
    Rule,
    Rules,
    Term,
    Variable,
    variables,
)

Handlers = dict[str, Callable[..., None]]
Joins = Callable[..., tuple[Handlers, Handlers]]
"""`joins(emit, entities, mentions, contains)` starts the empty indexes of one document.

It returns, by predicate, the functions that take a fact that may hold, and the functions that take
a mere proposal, which can block a step or be expected. Both kinds take `(number, space, fact)`.
"""

_SPACE: Final = Variable("Space_")


@dataclass(frozen=True, slots=True, eq=False)
class _Goal:
    pattern: Pattern
    number: str
    """The generated variable for the number of the fact that matches."""
    space: Term | None = None
    """None for the writer's own space."""
    proposed: bool = False


def compile_joins(rules: Rules) -> Joins:
    namespace: dict[str, Any] = {"rules": rules.active, "defaultdict": defaultdict}
    exec(compile(_Program(rules).source(), "<rules>", "exec"), namespace)
    joins: Joins = namespace["joins"]
    return joins


def _value(term: Term) -> str:
    match term:
        case Variable():
            return f"v_{term.name}"
        case Product():
            return " * ".join([str(term.sign), *map(_value, term.factors)])
        case Pattern():
            return _tuple([repr(term.predicate), *map(_value, term.args)])
    return repr(term)


def _tuple(items: Iterable[str]) -> str:
    return f"({''.join(f'{item}, ' for item in items)})"


def _key(items: list[str]) -> str:
    return items[0] if len(items) == 1 else _tuple(items)


def _known(term: Term, bound: set[Variable]) -> bool:
    if isinstance(term, Pattern):
        return all(_known(arg, bound) for arg in term.args)
    return term != ANYTHING and set(variables(term)) <= bound


class _Program:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.indexes: dict[tuple[bool, str, tuple[int, ...], bool], str] = {}
        self.lines: list[str] = []
        self.depth = 0

    def source(self) -> str:
        bodies: dict[tuple[bool, str], list[str]] = defaultdict(list)
        for number, rule in enumerate(self.rules.active):
            goals = self.goals(rule)
            for goal in goals:
                if not goal.proposed and self.kind(goal.pattern) != "builtin":
                    self.lines, self.depth = bodies[False, goal.pattern.predicate], 2
                    self.trigger(rule, number, goal, [g for g in goals if g is not goal])
        lines = ["def joins(emit, entities, mentions, contains):"]
        for (proposed, name, positions, spaced), index in self.indexes.items():
            key = _key([f"fact[{i + 1}]" for i in positions] + ["space"] * spaced)
            lines.append(f"    {index} = defaultdict(list)")
            bodies[proposed, name].insert(0, f"        {index}[{key}].append(row)")
        for (proposed, name), body in bodies.items():
            lines.append(f"    def on_{proposed}_{name}(number, space, fact):")
            lines += ["        row = number, space, fact", *body]
        tables = [
            ", ".join(f"{name!r}: on_{kind}_{name}" for kind, name in bodies if kind == proposed)
            for proposed in (False, True)
        ]
        return "\n".join([*lines, f"    return {{{tables[0]}}}, {{{tables[1]}}}"])

    def kind(self, pattern: Pattern) -> str:
        return self.rules.predicates[pattern.predicate].kind

    def goals(self, rule: Rule) -> list[_Goal]:
        """A rule that concludes states applies in every space that holds its own states."""
        lifted = all(self.kind(conclusion) == "state" for conclusion in rule.conclusions)
        goals = [
            _Goal(premise, f"n{i}", _SPACE if lifted and self.kind(premise) == "state" else None)
            for i, premise in enumerate(rule.premises)
        ]
        if rule.expects:
            goals.append(_Goal(rule.conclusions[0], "expected", proposed=True))
        return goals

    def write(self, line: str) -> None:
        self.lines.append("    " * self.depth + line)
        self.depth += line.endswith(":")

    def trigger(self, rule: Rule, number: int, first: _Goal, rest: list[_Goal]) -> None:
        bound: set[Variable] = set()
        self.write(f"{first.number} = number")
        self.unpack(first, "fact", "space", (), False, bound)
        self.join(rest, bound)
        self.write("blockers = ()")
        for group in rule.blockers:
            depth = self.depth
            goals = [_Goal(pattern, f"b{i}", proposed=True) for i, pattern in enumerate(group)]
            self.join(goals, set(bound))
            self.write(f"blockers += ({self.numbers(goals)},)")
            self.depth = depth
        premises = self.numbers(goal for goal in self.goals(rule) if not goal.proposed)
        space = _value(_SPACE) if _SPACE in bound else "()"
        for conclusion in rule.conclusions:
            self.write(
                f"emit(rules[{number}], {space}, {_value(conclusion)}, {premises}, blockers)"
            )

    def numbers(self, goals: Iterable[_Goal]) -> str:
        return _tuple(goal.number for goal in goals if self.kind(goal.pattern) != "builtin")

    def join(self, goals: list[_Goal], bound: set[Variable]) -> None:
        waiting = list(goals)
        while waiting:
            goal = max(waiting, key=lambda goal: self.selectivity(goal.pattern, bound))
            waiting.remove(goal)
            if self.kind(goal.pattern) == "builtin":
                self.test(goal.pattern, bound)
            else:
                self.look_up(goal, bound)

    def selectivity(self, pattern: Pattern, bound: set[Variable]) -> float:
        """How soon to take a condition: tests first, then look-ups by a node."""
        known = [_known(arg, bound) for arg in pattern.args]
        if all(known):
            return 9
        if pattern.predicate == "entity":
            return 8 if known[0] else 0.5 if known[1] else -1
        if self.kind(pattern) == "builtin":
            return -2
        if any(isinstance(arg, Product) and not _known(arg, bound) for arg in pattern.args):
            return -2
        # Most of a text is the writer's, so a look-up by source narrows next to nothing.
        parameters = self.rules.predicates[pattern.predicate].parameters
        return sum(
            0.1 if parameter.is_sign or parameter.name == "Source" else 1
            for parameter, is_known in zip(parameters, known, strict=True)
            if is_known
        )

    def look_up(self, goal: _Goal, bound: set[Variable]) -> None:
        args = goal.pattern.args
        positions = tuple(i for i, arg in enumerate(args) if _known(arg, bound))
        spaced = goal.space is not None and _SPACE in bound
        index = self.indexes.setdefault(
            (goal.proposed, goal.pattern.predicate, positions, spaced), f"index{len(self.indexes)}"
        )
        key = _key([_value(args[i]) for i in positions] + [_value(_SPACE)] * spaced)
        fact, space = f"fact_{goal.number}", f"space_{goal.number}"
        self.write(f"for {goal.number}, {space}, {fact} in {index}.get({key}, ()):")
        self.unpack(goal, fact, space, positions, spaced, bound)

    def unpack(
        self,
        goal: _Goal,
        fact: str,
        space: str,
        matched: tuple[int, ...],
        spaced: bool,
        bound: set[Variable],
    ) -> None:
        """Match what the index has not matched already."""
        tests: list[str] = []
        if goal.space is None and self.kind(goal.pattern) == "state":
            tests.append(f"not {space}")
        elif goal.space is not None and not spaced:
            tests += self.match(goal.space, space, bound)
        for i, arg in enumerate(goal.pattern.args):
            if i not in matched:
                tests += self.match(arg, f"{fact}[{i + 1}]", bound)
        if tests:
            self.write(f"if {' and '.join(tests)}:")

    def match(self, term: Term, found: str, bound: set[Variable]) -> list[str]:
        if term == ANYTHING:
            return []
        if _known(term, bound):
            return [f"{found} == {_value(term)}"]
        if isinstance(term, Pattern):
            tests = [f"type({found}) is tuple", f"{found}[0] == {term.predicate!r}"]
            for i, arg in enumerate(term.args):
                tests += self.match(arg, f"{found}[{i + 1}]", bound)
            return tests
        bound.update(variables(term))
        return [f"({_value(term)} := {found}) is not None"]

    def test(self, pattern: Pattern, bound: set[Variable]) -> None:
        left, right = map(_value, pattern.args)
        entity = f"entities.get({left}, {left})"
        if pattern.predicate == "contains":
            self.write(f"if contains({left}, {right}):")
        elif pattern.predicate != "entity":
            self.write(f"if {entity} {pattern.predicate} entities.get({right}, {right}):")
        elif _known(pattern.args[0], bound):
            self.write(f"if {self.match(pattern.args[1], entity, bound)[0]}:")
        else:
            self.write(f"for {left} in mentions.get({right}, ({right},)):")
            bound.update(variables(pattern))
