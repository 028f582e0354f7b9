"""Times the reasoner against one plain solver call per document, and checks that it scales.

    python benchmarks/solvers.py [--documents 1000]

The documents are synthetic: each is the evidence of one headline. SCIP and the scaling are timed
in CPU time. PSL runs in another process, so it is timed by the clock, once the JVM is warm.
"""

import argparse
import gc
import random
import time

from pyscipopt import Model

from implicata.engine.disputes import Dispute, find_disputes
from implicata.engine.ilp import formulate
from implicata.engine.problem import Problem, Solution
from implicata.engine.reasoner import Reasoner, conclude
from implicata.rules.evidence import WRITER, Atom, Evidence, Proposal

PSL_SAMPLE = 50
"""One PSL call per document is slow, so it is timed on this many and scaled up."""


def headline(rng, number=0):
    """One event with a doubtful effect, and opinions that sometimes contradict it."""
    event, agent, theme, opinion = (f"{role}{number}" for role in ("e", "a", "t", "o"))
    effect, sign = rng.choice([1, -1]), rng.choice([1, -1])

    def choice(*options):
        return tuple(Proposal(Atom(name, tuple(args)), score) for score, name, *args in options)

    choices = [
        choice((rng.uniform(0.5, 0.7), "effect", event, effect), (0.25, "effect", event, -effect)),
        choice((0.95, "agent", event, agent)),
        choice((0.95, "theme", event, theme)),
        choice((0.95, "voice", event, WRITER)),
        choice((0.9, "animate", agent)),
        choice((rng.uniform(0.55, 0.95), "polarity", opinion, sign)),
        choice((0.95, "source", opinion, WRITER)),
        choice((0.9, "target", opinion, rng.choice([event, agent, theme]))),
    ]
    if rng.random() < 0.4:
        choices.append(choice((0.85, "judged", WRITER, rng.choice([1, -1]), theme)))
    return choices


def whole_problem(guess):
    """Every choice of the document, disputed or not, as a plain implementation would pose it."""
    disputes = find_disputes(guess, everything=True)
    posed = {options[0] for dispute in disputes for options in dispute.choices}
    for options in guess.grounding.choices:
        if options[0] not in posed:
            problem = Problem([range(len(options))], [o.regret for o in options], [], len(options))
            disputes.append(Dispute(problem, [options], []))
    return disputes


def plain_scip(problems):
    model = Model()
    model.hideOutput()
    variables = [formulate(model, problem, f"p{n}") for n, problem in enumerate(problems)]
    model.optimize()
    return [
        Solution([[model.getVal(holds[at]) > 0.5 for at in c].index(True) for c in problem.choices])
        for problem, holds in zip(problems, variables, strict=True)
    ]


def one_by_one(reasoner, documents, solve):
    for evidence in documents:
        guess = reasoner.first_guess(evidence)
        disputes = whole_problem(guess)
        solutions = solve([dispute.problem for dispute in disputes])
        yield conclude(guess, list(zip(disputes, solutions, strict=True)))


def timed(clock, work, *arguments):
    gc.collect()
    start = clock()
    answers = [outcome.conclusions for outcome in work(*arguments)]
    return clock() - start, answers


def compare(backend, documents):
    reasoner = Reasoner(backend=backend)
    reasoner.reason_all(documents[:100])
    clock, solve, sample = time.process_time, plain_scip, documents
    if backend == "psl":
        clock, solve, sample = time.perf_counter, reasoner.solver.solve, documents[:PSL_SAMPLE]
    ours, answers = timed(clock, reasoner.reason_all, documents)
    plain, expected = timed(clock, one_by_one, reasoner, sample, solve)
    plain *= len(documents) / len(sample)
    same = sum(a == b for a, b in zip(answers, expected, strict=False))
    print(
        f"{backend}: {ours:.2f} s, against {plain:.2f} s for one call per document: "
        f"{plain / ours:.1f} times as fast; the same answers for {same} of {len(sample)}"
    )
    reasoner.close()


def scaling(rng):
    reasoner, times = Reasoner(), []
    for events in (500, 5000):
        evidence = Evidence({}, [c for number in range(events) for c in headline(rng, number)])
        times.append(
            min(timed(time.process_time, reasoner.reason_all, [evidence])[0] for _ in range(3))
        )
        print(f"one document of {len(evidence.choices)} choices: {times[-1]:.2f} s")
    print(f"ten times the facts cost {times[1] / times[0]:.1f} times the time")


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--documents", type=int, default=1000)
    rng = random.Random(0)
    documents = [Evidence({}, headline(rng)) for _ in range(parser.parse_args().documents)]
    disputed = sum(bool(find_disputes(g)) for g in map(Reasoner().first_guess, documents))
    print(f"{len(documents)} documents, of which {disputed} have a choice in dispute")
    for backend in ("ilp", "psl"):
        compare(backend, documents)
    scaling(rng)


if __name__ == "__main__":
    main()
