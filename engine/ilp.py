"""The exact back end: each problem is a 0-1 linear program for SCIP."""

from __future__ import annotations

from collections.abc import Sequence
from threading import Lock
from typing import Any, Final

from implicata.engine.problem import HARD, Problem, Solution

NODE_LIMIT: Final = 2_000
"""A budget that repeats from run to run, as a time limit would not."""

_lock = Lock()


class IlpSolver:
    def __init__(self) -> None:
        self._model: Any = None

    def solve(self, problems: Sequence[Problem]) -> list[Solution]:
        with _lock:
            return [self._solve(problem) for problem in problems]

    def close(self) -> None:
        self._model = None

    def _solve(self, problem: Problem) -> Solution:
        # Starting SCIP costs more than most problems do, so one instance serves them all.
        model = self._model = self._model or _start()
        model.freeProb()
        model.createProbBasic("dispute")
        variables = formulate(model, problem)
        model.optimize()
        if not model.getNSols():
            return Solution([0] * len(problem.choices), truncated=True)
        best = model.getBestSol()
        picks = [
            next(rank for rank, at in enumerate(choice) if best[variables[at]] > 0.5)
            for choice in problem.choices
        ]
        return Solution(picks, truncated=model.getStatus() != "optimal")


def _start() -> Any:
    from pyscipopt import SCIP_PARAMSETTING, Model  # type: ignore[attr-defined]

    model = Model()
    model.hideOutput()
    # The relaxations are nearly always integral, and these aids cost more than they save.
    model.setPresolve(SCIP_PARAMSETTING.OFF)
    model.setHeuristics(SCIP_PARAMSETTING.OFF)
    model.setSeparating(SCIP_PARAMSETTING.OFF)
    model.setParams({"misc/catchctrlc": False, "misc/usesymmetry": 0, "limits/nodes": NODE_LIMIT})
    return model


def formulate(model: Any, problem: Problem, prefix: str = "") -> list[Any]:
    """Adds the problem to a SCIP model, and returns its variables."""
    from pyscipopt import quicksum

    costs = problem.regrets + [0.0] * (problem.size - len(problem.regrets))
    holds = [model.addVar(f"{prefix}x{at}", "B", obj=cost) for at, cost in enumerate(costs)]
    for choice in problem.choices:
        model.addCons(quicksum(holds[at] for at in choice) == 1, f"{prefix}choice{choice.start}")
    for number, (rule, cost, needs, gives) in enumerate(problem.clauses):
        name = f"{prefix}{rule.replace('-', '_')}_{number}"
        excuses = [holds[at] for at in gives]
        if cost != HARD:
            excuses.append(model.addVar(f"break_{name}", "C", ub=1, obj=cost))
        model.addCons(
            quicksum(holds[at] for at in needs) - quicksum(excuses) <= len(needs) - 1, name
        )
    return holds
