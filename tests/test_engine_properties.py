from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs
from problems import Twin, documents, reasoner, seeded

from implicata.engine.disputes import find_disputes
from implicata.engine.ilp import IlpSolver
from implicata.engine.problem import HARD, Clause, Problem, solve_at_sight
from implicata.engine.reasoner import Reasoner
from implicata.engine.replay import Support
from implicata.rules.evidence import Atom, Evidence, Proposal
from implicata.rules.library import load_rules
from implicata.rules.weights import reweigh


def summary(outcome):
    return [(conclusion, outcome.proof(conclusion)) for conclusion in outcome.conclusions]


@pytest.mark.parametrize("depth", [0, 2])
@settings(seeded, max_examples=15)
@given(documents())
def test_chaining_ends_and_equals_a_naive_fixpoint(depth, evidence):
    # With no weight below 1, no derivation fades out, and strength cannot hide a missing step.
    rules = reweigh(load_rules(), {rule.name: 1 for rule in load_rules().active})
    outcome = Reasoner(rules, "local", depth=depth).reason(evidence)
    held = Support.of(outcome.grounding, outcome.replay.chosen).strength
    assert not outcome.truncated
    twin = Twin(rules, evidence, outcome.accepted, depth)
    assert {outcome.grounding.facts[number] for number in held} == twin.fixpoint()


@seeded
@given(documents(), st.randoms(use_true_random=True))
def test_the_order_of_the_evidence_changes_nothing(evidence, rng):
    choices = [tuple(rng.sample(choice, len(choice))) for choice in evidence.choices]
    rng.shuffle(choices)
    shuffled = Evidence(dict(reversed(evidence.spans.items())), choices)
    assert summary(reasoner().reason(shuffled)) == summary(reasoner().reason(evidence))


@seeded
@given(documents())
def test_the_order_of_the_rules_changes_no_attitude(backwards, evidence):
    found, expected = (r.reason(evidence).conclusions for r in (backwards, reasoner("local")))
    assert [c[:4] for c in found] == [c[:4] for c in expected]


@pytest.fixture(scope="module")
def backwards():
    return Reasoner(replace(load_rules(), active=load_rules().active[::-1]), "local")


@seeded
@given(documents())
def test_flipping_the_writers_sentiments_flips_the_writers_attitudes_alone(evidence):
    def given_with(sign):
        kept = ("effect", "agent", "theme", "voice", "negated", "animate", "substantial")
        choices = [choice for choice in evidence.choices if choice[0].atom.predicate in kept]
        for target, score in ("e1", 0.9), ("tax", 0.75):
            choices.append((Proposal(Atom("sentiment", ("writer", sign, target)), score),))
        outcome = reasoner("local").reason(structs.replace(evidence, choices=choices))
        return {c[:2]: (c.polarity, c.strength) for c in outcome.conclusions}

    flip = {"positive": "negative", "negative": "positive", "conflict": "conflict"}
    assert given_with(-1) == {
        (source, target): (flip[polarity] if source == "writer" else polarity, strength)
        for (source, target), (polarity, strength) in given_with(1).items()
    }


@seeded
@given(documents())
def test_an_independent_checker_accepts_every_derivation(evidence):
    """Each step is an unblocked use of its rule, down to accepted evidence, with no circle."""
    outcome = reasoner().reason(evidence)
    twin, fact = Twin(reasoner().rules, evidence, outcome.accepted, 0), outcome.grounding.facts

    def check(number, step, support, above):
        assert number not in above
        if step is None:
            assert fact[number] in twin.accepted
            return support.strength[number]
        assert fact[number] in twin.conclusions(step.rule, {fact[p] for p in step.premises})
        below = (check(p, support.via.get(p), support, {*above, number}) for p in step.premises)
        return min(below) * step.rule.weight

    for conclusion in outcome.conclusions:
        strength = max(check(*shown, set()) for shown in outcome.derivations[conclusion[:2]])
        assert strength == pytest.approx(conclusion.derived_strength or conclusion.strength)
        assert strength <= conclusion.strength + 1e-9


@seeded
@given(documents())
def test_nothing_that_depends_on_a_defeated_or_blocked_step_survives(evidence):
    outcome = reasoner().reason(evidence)
    replay, fact = outcome.replay, outcome.grounding.facts
    gone = {*replay.defeats, *(number for pair in replay.conflicts for number in pair)}
    twin = Twin(reasoner().rules, evidence, outcome.accepted, 0)
    for number, step in replay.support.via.items():
        assert gone.isdisjoint([number, *step.premises])
        assert fact[number] in twin.conclusions(step.rule, {fact[p] for p in step.premises})
    assert not any(set(pair) <= set(replay.support.strength) for pair in outcome.grounding.clashes)


@seeded
@given(documents())
def test_the_solver_never_deletes_a_solid_premise(evidence):
    accepted = reasoner().reason(evidence).accepted
    for choice in evidence.choices:
        scores = [proposal.score for proposal in choice]
        if sum(scores) >= 0.55 and max(scores) > 1 - sum(scores):
            assert sum(proposal in accepted for proposal in choice) == 1


def least_cost(problem, picks):
    taken = {choice[pick] for choice, pick in zip(problem.choices, picks, strict=True)}
    derived = range(len(problem.regrets), problem.size)
    costs = []
    for values in product([False, True], repeat=len(derived)):
        held = taken | {variable for variable, value in zip(derived, values, strict=True) if value}
        broken = (c for c in problem.clauses if held >= set(c.needs) and held.isdisjoint(c.gives))
        costs.append(sum(clause.cost for clause in broken))
    return min(costs) + sum(problem.regrets[variable] for variable in taken)


def assert_optimal(problem, solution):
    every = product(*(range(len(choice)) for choice in problem.choices))
    best = min(least_cost(problem, picks) for picks in every)
    assert least_cost(problem, solution.picks) == pytest.approx(best)


@st.composite
def small_problems(draw):
    choices, regrets = [], []
    for size in draw(st.lists(st.integers(2, 3), min_size=1, max_size=3)):
        choices.append(range(len(regrets), len(regrets) + size))
        regrets += [0, *(draw(st.integers(1, 15)) / 10 for _ in range(size - 1))]
    size = len(regrets) + draw(st.integers(0, 3))
    clauses = []
    for _ in range(draw(st.integers(1, 8))):
        used = draw(st.lists(st.integers(0, size - 1), min_size=1, max_size=4, unique=True))
        cut = draw(st.integers(0, len(used)))
        derives = any(variable >= len(regrets) for variable in used[cut:])
        cost = draw(st.sampled_from([0.3, 1.0, 2.0, HARD if derives else 0.7]))
        clauses.append(Clause("rule", cost, tuple(used[:cut]), tuple(used[cut:])))
    return Problem(choices, regrets, clauses, size)


ILP = IlpSolver()


@seeded
@given(small_problems())
def test_ilp_matches_exhaustive_search(problem):
    assert_optimal(problem, ILP.solve([problem])[0])
    if plain := solve_at_sight(problem):
        assert_optimal(problem, plain)


@seeded
@given(documents())
def test_the_parts_that_skip_the_solver_are_already_optimal(evidence):
    def overruled(everything):
        disputes = find_disputes(reasoner().first_guess(evidence), everything)
        solutions = ILP.solve([dispute.problem for dispute in disputes])
        return {
            (options[0].proposal, options[pick].proposal)
            for dispute, solution in zip(disputes, solutions, strict=True)
            for options, pick in zip(dispute.choices, solution.picks, strict=True)
            if pick
        }

    assert overruled(everything=False) == overruled(everything=True)
