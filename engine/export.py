"""The ground problem as files that a solver can read without Implicata."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from implicata.engine.disputes import Dispute, find_disputes
from implicata.engine.ilp import formulate
from implicata.engine.psl_model import psl_program
from implicata.engine.reasoner import Reasoner
from implicata.rules.evidence import Evidence
from implicata.rules.facts import write_fact


def ground_problem(reasoner: Reasoner, documents: Iterable[Evidence]) -> list[Dispute]:
    """Every part that is open to a choice. What no rule disputes is settled before this."""
    guesses = map(reasoner.first_guess, documents)
    return [dispute for guess in guesses for dispute in find_disputes(guess, everything=True)]


def lp_file(disputes: list[Dispute]) -> str:
    """In CPLEX LP format, after comments that say what each variable stands for."""
    from pyscipopt import Model

    model, legend = Model("implicata"), []
    model.hideOutput()
    for number, dispute in enumerate(disputes):
        variables = formulate(model, dispute.problem, f"p{number}_")
        for variable, fact in zip(variables, dispute.meanings, strict=True):
            if fact:
                legend.append(f"\\ {variable.name}: {write_fact(fact)}\n")
    with TemporaryDirectory() as folder:
        path = Path(folder, "problem.lp")
        model.writeProblem(str(path), verbose=False)
        return "".join(legend) + path.read_text()


def psl_file(disputes: list[Dispute]) -> str:
    """A configuration for PSL's runtime, after comments that say what each atom stands for."""
    facts = enumerate(fact for dispute in disputes for fact in dispute.meanings)
    legend = "".join(f"// Holds({at}): {write_fact(fact)}\n" for at, fact in facts if fact)
    return legend + json.dumps(psl_program([d.problem for d in disputes]), indent=1) + "\n"
