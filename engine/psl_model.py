"""Writes problems as one PSL program: a weighted rule for each schema, over its ground steps."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import ceil
from typing import Any, Final

from implicata.engine.problem import HARD, Clause, Problem

_STIFFNESS: Final = 2.0
"""A chain of squared rules shares a violation out, so each link must be stiffer than in the ILP."""

_PRIOR: Final = 0.01
"""Without a squared prior, an atom with no evidence could take any value."""

_UNIT: Final = 1 / 32

OPTIONS: Final = {
    "runtime.learn": False,
    "runtime.inference": True,
    "runtime.inference.output.results": False,
    "runtime.log.level": "OFF",
    "parallel.numthreads": 1,
    "random.seed": 1,
    # From one start, for a fixed number of rounds, a problem cannot feel the rest of its batch.
    "inference.initialvalue": "ZERO",
    "inference.normalize": False,
    "admmreasoner.maxiterations": 250,
    "admmreasoner.epsilonabs": 1e-9,
    "admmreasoner.epsilonrel": 1e-9,
    "reasoner.runfulliterations": True,
    "reasoner.variablemovement": False,
    "reasoner.objectivebreak": False,
}


def psl_program(problems: Sequence[Problem]) -> dict[str, Any]:
    """The configuration that PSL's runtime takes. Variables are numbered on through the batch."""
    kinds: dict[tuple[str, float, int, int], int] = {}
    rows: dict[int, list[list[int]]] = defaultdict(list)
    offset = 0
    for problem in problems:
        for rule, cost, needs, gives in _clauses(problem):
            kind = kinds.setdefault((rule, cost, len(needs), len(gives)), len(kinds))
            rows[kind].append([offset + variable for variable in needs + gives])
        offset += problem.size

    rules = [f"{_PRIOR}: !Holds(X) ^2"]
    predicates: dict[str, Any] = {"Holds": _table(1, targets=[[at] for at in range(offset)])}
    for (rule, cost, needed, given), kind in sorted(kinds.items()):
        # A JVM remembers each predicate's arity, so the name spells the arity out.
        name = f"Step_{rule.replace('-', '_')}_{needed}_{given}"
        names = [f"B{i}" for i in range(needed)] + [f"H{i}" for i in range(given)]
        holds = [f"Holds({variable})" for variable in names]
        body = [f"{name}({', '.join(names)})", *holds[:needed]]
        head = " | ".join(holds[needed:]) or f"!{body.pop()}"
        text = f"{' & '.join(body)} -> {head}"
        if cost == HARD:
            rules.append(f"{text} .")
        elif rule.startswith("_regret"):
            rules.append(f"{cost:.6f}: {text}")
        else:
            rules.append(f"{cost * (_STIFFNESS if needed else 1):.6f}: {text} ^2")
        predicates[name] = _table(len(names), observations=rows[kind])
    return {"options": OPTIONS, "rules": rules, "predicates": predicates}


def _table(arity: int, **rows: list[list[int]]) -> dict[str, Any]:
    return {"arity": arity, "types": ["UniqueIntID"] * arity, **rows}


def _clauses(problem: Problem) -> Iterator[Clause]:
    yield from problem.clauses
    for choice in problem.choices:
        yield Clause("_one-of", HARD, (), tuple(choice))
        yield from (Clause("_one-of", HARD, pair, ()) for pair in combinations(choice, 2))
    # A PSL weight belongs to a rule, not to an atom, so a regret is paid in powers of two.
    for variable, regret in enumerate(problem.regrets):
        units = ceil(regret / _UNIT)
        for bit in range(units.bit_length()):
            if units >> bit & 1:
                yield Clause(f"_regret{bit}", _UNIT * 2**bit, (variable,), ())
