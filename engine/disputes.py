"""Finds where the detectors' best guesses are in trouble, and poses each such part as a problem.

Trouble is a pair of opposite attitudes, or an expectation that is not met. A choice that leads to
no trouble keeps its best guess and never reaches a solver.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import log
from typing import Final, NamedTuple

from implicata.engine.grounding import Step
from implicata.engine.options import Option
from implicata.engine.problem import HARD, Clause, Problem
from implicata.engine.replay import Support
from implicata.rules.syntax import Fact, Rule

CONTRADICTION: Final = 1.0
"""The cost, in log-odds, of holding both polarities toward one target."""

_TIE: Final = 1e-5


def dropping(rule: Rule) -> float:
    """The cost of dropping a step: the surer the rule, the dearer."""
    return HARD if rule.weight == 1 else -log(1 - rule.weight) / 2


class Dispute(NamedTuple):
    problem: Problem
    choices: list[list[Option]]
    meanings: list[Fact | None]
    """The fact that each variable stands for, if any."""


def find_disputes(first_guess: Support, everything: bool = False) -> list[Dispute]:
    """With `everything`, even the parts where no outcome could gain what it would lose."""
    grounding = first_guess.grounding
    expectations = first_guess.expectations()
    unmet = [step.head for step in expectations if step.head not in first_guess.leaves]
    if not unmet and not grounding.clashes:
        return []
    poser = _Poser(first_guess, unmet)
    for step in poser.steps:
        poser.derive(step)
    for pair in poser.clashes:
        poser.add("_conflict", CONTRADICTION, poser.variables(pair), ())
    for step in expectations:
        poser.expect(step)
    return list(poser.disputes(everything))


class _Poser:
    def __init__(self, first_guess: Support, unmet: list[int]) -> None:
        self.first_guess = first_guess
        self.grounding = grounding = first_guess.grounding
        self.number: dict[Option, int] = {}
        # An alternative can lead to new trouble, and that can bring more alternatives into play.
        while True:
            self.clashes = [pair for pair in grounding.clashes if self._is_trouble(pair[0])]
            facts = self._behind([*unmet, *(fact for pair in self.clashes for fact in pair)])
            fresh = [
                rival
                for fact in sorted(facts)
                for option in grounding.proposers.get(fact, ())
                if len(option.rivals) > 1 and option not in self.number
                for rival in option.rivals
            ]
            for option in fresh:
                self.number.setdefault(option, len(self.number))
            known = len(grounding.steps)
            grounding.consider(fresh)
            if len(grounding.steps) == known:
                break
        self.steps = [step for step in grounding.steps if step.head in facts and self._can(step)]
        self.certain = set(grounding.certain)
        for rule, head, premises, blockers in self.steps:
            if rule.weight == 1 and not blockers and self.certain.issuperset(premises):
                self.certain.add(head)
        self.guessed = [not option.regret for option in self.number]
        """Each variable's value if every best guess stands and no step is dropped."""
        self.meanings = [grounding.facts[o.fact] if o.proposal else None for o in self.number]
        self.clauses: dict[Clause, None] = {}
        self._variables: dict[int, int] = {}

    def _is_trouble(self, number: int) -> bool:
        """That a thing strikes the reader both ways is common, and casts no doubt on evidence."""
        name, *_, target = self.grounding.facts[number]
        return isinstance(target, str) and name not in self.grounding.program.views

    def _can(self, step: Step) -> bool:
        return not any(map(self.grounding.certain.issuperset, step.blockers))

    def _behind(self, waiting: list[int]) -> set[int]:
        """These facts, and all that can derive or block them."""
        seen = set(waiting)
        while waiting:
            for step in self.grounding.into.get(waiting.pop(), ()):
                if self._can(step):
                    fresh = set(step.premises).union(*step.blockers) - seen
                    seen |= fresh
                    waiting += fresh
        return seen

    def _new(self, guessed: bool, meaning: Fact | None = None) -> int:
        self.guessed.append(guessed)
        self.meanings.append(meaning)
        return len(self.guessed) - 1

    def variables(self, facts: Iterable[int]) -> list[int]:
        """Those of the facts that may or may not hold."""
        return [self._variable(fact) for fact in facts if fact not in self.certain]

    def _variable(self, fact: int) -> int:
        if (found := self._variables.get(fact)) is None:
            proposers = self.grounding.proposers.get(fact, ())
            options = [self.number[option] for option in proposers if option in self.number]
            derived = fact in self.grounding.into
            if len(options) == 1 and not derived:
                found = options[0]
            else:
                found = self._new(fact in self.first_guess.strength, self.grounding.facts[fact])
                for option in options:
                    self.add("_evidence", HARD, [option], [found])
                if options and not derived:
                    self.add("_evidence", HARD, [found], options)
            self._variables[fact] = found
        return found

    def _all_of(self, variables: list[int]) -> int:
        """A variable that can hold only if all of these do."""
        if len(variables) == 1:
            return variables[0]
        both = self._new(all(self.guessed[variable] for variable in variables))
        for variable in variables:
            self.add("_evidence", HARD, [both], [variable])
        return both

    def add(self, rule: str, cost: float, needs: Iterable[int], gives: Iterable[int]) -> None:
        clause = Clause(rule, cost, tuple(sorted(set(needs))), tuple(sorted(set(gives))))
        if (clause.needs or clause.gives) and set(clause.needs).isdisjoint(clause.gives):
            self.clauses[clause] = None

    def derive(self, step: Step) -> None:
        if step.head not in self.certain:
            excuses = [self._all_of(self.variables(group)) for group in step.blockers]
            gives = [self._variable(step.head), *excuses]
            self.add(step.rule.name, dropping(step.rule), self.variables(step.premises), gives)

    def expect(self, step: Step) -> None:
        """A reward for the expected evidence with its grounds, so deleting them gains nothing."""
        proposers = self.grounding.proposers[step.head]
        if step.head in self.certain or not all(option in self.number for option in proposers):
            return
        leaves = map(self.first_guess.leaves.get, self.first_guess.ancestry(*step.premises))
        grounds = [self.number[option] for option in leaves if option in self.number]
        met = self._all_of([self._variable(step.head), *grounds])
        self.add(step.rule.name, step.rule.weight, (), [met])

    def disputes(self, everything: bool) -> Iterator[Dispute]:
        options = list(self.number)
        for variables, clauses in self._components(options):
            free = [options[variable] for variable in variables if variable < len(options)]
            guessed = self.guessed.__getitem__
            stake = sum(
                c.cost
                for c in clauses
                if all(map(guessed, c.needs)) and not any(map(guessed, c.gives))
            )
            if free and (everything or any(0 < option.regret < stake for option in free)):
                yield self._dispute(variables, free, clauses)

    def _components(self, options: list[Option]) -> Iterator[tuple[list[int], list[Clause]]]:
        parent = [self.number[option.rivals[0]] for option in options]
        parent += range(len(options), len(self.guessed))

        def root(variable: int) -> int:
            while parent[variable] != variable:
                parent[variable] = variable = parent[parent[variable]]
            return variable

        for clause in self.clauses:
            first, *others = map(root, clause.needs + clause.gives)
            for other in others:
                parent[other] = first
        variables: dict[int, list[int]] = defaultdict(list)
        clauses: dict[int, list[Clause]] = defaultdict(list)
        for variable in range(len(parent)):
            variables[root(variable)].append(variable)
        for clause in self.clauses:
            clauses[root((clause.needs or clause.gives)[0])].append(clause)
        return ((variables[key], group) for key, group in clauses.items())

    def _dispute(self, variables: list[int], free: list[Option], clauses: list[Clause]) -> Dispute:
        local = {variable: at for at, variable in enumerate(variables)}.__getitem__
        firsts = [at for at, option in enumerate(free) if not option.regret]
        problem = Problem(
            [range(at, at + len(free[at].rivals)) for at in firsts],
            [option.regret and option.regret + _TIE * at for at, option in enumerate(free)],
            [
                Clause(rule, cost, tuple(map(local, needs)), tuple(map(local, gives)))
                for rule, cost, needs, gives in clauses
            ],
            len(variables),
        )
        choices = [free[at].rivals for at in firsts]
        return Dispute(problem, choices, [self.meanings[variable] for variable in variables])
