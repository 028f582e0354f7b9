"""The joint problem that every solver reads: choices to make, and clauses that cost to break."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from typing import Final, NamedTuple, Protocol, TypeAlias

from implicata.rules.errors import ImplicataError

HARD: Final = inf


class SolverError(ImplicataError):
    """A solver could not start, or stopped without an answer."""


class Clause(NamedTuple):
    """If all of `needs` hold, one of `gives` must, or `cost` is paid. Both list variables."""

    rule: str
    cost: float
    needs: tuple[int, ...]
    gives: tuple[int, ...]


class Problem(NamedTuple):
    """Take one variable of each choice, at the least regret plus cost of broken clauses.

    The variables of the choices come first. The rest stand for derived facts, and are free.
    """

    choices: list[range]
    regrets: list[float]
    clauses: list[Clause]
    size: int


Picks: TypeAlias = list[int]
"""For each choice, the rank of the outcome taken: 0 is the detector's best guess."""


class Solution(NamedTuple):
    picks: Picks
    truncated: bool = False


class Solver(Protocol):
    def solve(self, problems: Sequence[Problem]) -> list[Solution]:
        """A problem's solution does not depend on the others."""

    def close(self) -> None:
        """Free what the solver holds. It starts again if it is used again."""


def solve_at_sight(problem: Problem) -> Solution | None:
    """One choice and no derived fact needs no solver: its outcomes can just be compared."""
    if len(problem.choices) > 1 or problem.size > len(problem.regrets):
        return None

    def cost(pick: int) -> float:
        broken = (c for c in problem.clauses if set(c.needs) <= {pick} and pick not in c.gives)
        return problem.regrets[pick] + sum(clause.cost for clause in broken)

    return Solution([min(problem.choices[0], key=cost)])
