"""From scored evidence to attitudes: ground, choose, replay."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final, Literal, TypeAlias, get_args

from implicata.engine.disputes import Dispute, find_disputes
from implicata.engine.grounding import Grounding, Program
from implicata.engine.ilp import IlpSolver
from implicata.engine.outcome import Outcome
from implicata.engine.problem import Solution, Solver, SolverError, solve_at_sight
from implicata.engine.psl import PslSolver
from implicata.engine.replay import Replay, Support
from implicata.rules.evidence import Evidence
from implicata.rules.library import load_rules
from implicata.rules.syntax import Rules
from implicata.rules.weights import read_weights, reweigh

Backend: TypeAlias = Literal["ilp", "psl", "local"]

_SOLVERS: Final[dict[str, Callable[[], Solver]]] = {"ilp": IlpSolver, "psl": PslSolver}


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reasoning makes many small objects and frees none, so collecting only rescans them."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


class Reasoner:
    """Make one and keep it: it compiles the rules and holds the solver. It can be pickled.

    `depth` is how many private-state spaces to open; by default, as many as the rules need.
    """

    def __init__(
        self,
        rules: Rules | None = None,
        backend: Backend = "ilp",
        weights: Path | str | None = None,
        depth: int | None = None,
    ) -> None:
        if backend not in get_args(Backend):
            raise SolverError(f"there is no back end {backend!r}; use ilp, psl or local")
        rules = rules or load_rules()
        self.rules = reweigh(rules, read_weights(Path(weights)), weights) if weights else rules
        self.backend = backend
        self.depth = rules.depth if depth is None else depth
        self.solver = _SOLVERS[backend]() if backend in _SOLVERS else None
        self._program = Program(self.rules)

    def __reduce__(self) -> tuple[Any, ...]:
        return Reasoner, (self.rules, self.backend, None, self.depth)

    def reason(self, evidence: Evidence) -> Outcome:
        return self.reason_all([evidence])[0]

    def reason_all(self, documents: Iterable[Evidence]) -> list[Outcome]:
        """One call to the solver serves them all, and gives each what it would get alone."""
        # A lazy iterable may run a parser, which must not run with the collector paused.
        return self._reason_all(list(documents))

    @_collector_paused()
    def _reason_all(self, documents: list[Evidence]) -> list[Outcome]:
        guesses = [self.first_guess(evidence) for evidence in documents]
        disputes = [find_disputes(guess) if self.solver else [] for guess in guesses]
        problems = [dispute.problem for found in disputes for dispute in found]
        plain = [solve_at_sight(problem) for problem in problems]
        hard = [problem for problem, solution in zip(problems, plain, strict=True) if not solution]
        solved = iter(self.solver.solve(hard) if self.solver and hard else ())
        solutions = (solution or next(solved) for solution in plain)
        return [
            conclude(guess, [(dispute, next(solutions)) for dispute in found])
            for guess, found in zip(guesses, disputes, strict=True)
        ]

    def first_guess(self, evidence: Evidence) -> Support:
        """All that follows if every detector's best guess is right."""
        grounding = Grounding(self._program, evidence, self.depth)
        return Support.of(grounding, (options[0] for options in grounding.choices))

    def close(self) -> None:
        """Stops the solver now, as the end of the program would."""
        if self.solver:
            self.solver.close()


def conclude(first_guess: Support, settled: list[tuple[Dispute, Solution]]) -> Outcome:
    grounding = first_guess.grounding
    grounding.truncated |= any(solution.truncated for _, solution in settled)
    overruled = {
        options[0]: options[pick]
        for dispute, solution in settled
        for options, pick in zip(dispute.choices, solution.picks, strict=True)
        if pick
    }
    chosen = [overruled.get(options[0], options[0]) for options in grounding.choices]
    support = Support.of(grounding, chosen) if overruled else first_guess
    return Outcome(Replay(support, chosen), first_guess)
