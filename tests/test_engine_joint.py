import multiprocessing
import pickle
import random

import pytest
from problems import about, attitudes, event, facts, reason, reasoner

from implicata.engine import psl
from implicata.engine.disputes import find_disputes
from implicata.engine.learning import learn_weights
from implicata.engine.problem import SolverError
from implicata.engine.reasoner import Reasoner
from implicata.rules.facts import write_fact
from implicata.rules.library import load_rules

CAST = "sentiment(writer, +, medics); sentiment(writer, -, fever);"
CAST += "animate(medics); voice(zap, writer);"
ZAP = "effect(zap, -); agent(zap, medics); theme(zap, fever);"
WELCOME = "sentiment(writer, +, zap);"


def doubting(sure, *lines):
    return CAST + ZAP.replace(sure, ";".join(lines))


# For each kind of wrong guess: the evidence, and the proposal that the solver must come to accept.
WRONG_GUESSES = {
    "effect": (
        doubting("effect(zap, -)", "effect(zap, +) 0.5 | effect(zap, -) 0.35"),
        "effect(zap, -)",
    ),
    "unlisted verb": (
        doubting("effect(zap, -)", "effect(zap, +) 0.2 | effect(zap, -) 0.2"),
        "effect(zap, -)",
    ),
    "reversal": (
        doubting("effect(zap, -)", "effect(zap, +)", "negated(zap) 0.4", WELCOME),
        "negated(zap)",
    ),
    "agent": (
        doubting(
            "agent(zap, medics)",
            "agent(zap, quack) 0.5 | agent(zap, medics) 0.4",
            "sentiment(writer, -, quack)",
        ),
        "agent(zap, medics)",
    ),
    "theme": (
        doubting(
            "theme(zap, fever)",
            "theme(zap, child) 0.5 | theme(zap, fever) 0.4",
            "sentiment(writer, +, child)",
        ),
        "theme(zap, fever)",
    ),
    "sentiment": (
        CAST + ZAP + "polarity(o, -) 0.5 | polarity(o, +) 0.4; source(o, writer); target(o, zap)",
        "polarity(o, +)",
    ),
    "source": (
        CAST + ZAP + "polarity(o, -); source(o, writer) 0.5 | source(o, quack) 0.4; target(o, zap)",
        "source(o, quack)",
    ),
    "another mention": (
        "entity(she, Ana); judged(reader, -, Ana) 0.9; judged(reader, -, she) 0.45",
        "judged(reader, -, she)",
    ),
}


def accepted(outcome):
    return {write_fact((p.atom.predicate, *p.atom.args)) for p in outcome.accepted}


@pytest.mark.parametrize("backend", ["ilp", "psl"])
@pytest.mark.parametrize("kind", WRONG_GUESSES)
def test_the_solver_corrects_a_wrong_local_guess(backend, kind):
    text, right = WRONG_GUESSES[kind]
    assert right not in accepted(reason(text, reasoner("local")))
    assert right in accepted(reason(text, reasoner(backend)))


def test_an_unlisted_verb_gets_no_effect_unless_both_roles_have_evidence():
    text = WRONG_GUESSES["unlisted verb"][0].replace("sentiment(writer, +, medics)", "")
    assert not any(fact.startswith("effect") for fact in accepted(reason(text)))


def test_a_premise_is_not_deleted_to_dodge_an_expectation():
    text = WRONG_GUESSES["unlisted verb"][0].replace("+, medics)", "+, medics) 0.53")
    assert "sentiment(writer, +, medics)" in accepted(reason(text))


@pytest.mark.parametrize("kind", ["effect", "reversal", "agent", "theme", "sentiment"])
def test_the_proof_says_what_was_overruled_and_why(kind):
    outcome = reason(WRONG_GUESSES[kind][0])
    shown = "\n".join(str(outcome.proof(conclusion)) for conclusion in outcome.conclusions)
    if kind in ("reversal", "agent", "theme"):
        # These give only a second ground for what is stated, so ask for the overruled fact.
        shown += str(outcome.ask(WRONG_GUESSES[kind][1]))
    assert "the solver chose that" in shown
    assert "overruling" in shown or "doubted" in shown
    assert "otherwise writer is both" in shown or "roles-suggest-effect" in shown


@pytest.mark.parametrize("backend", ["ilp", "psl"])
def test_a_users_rule_changes_what_the_solver_chooses(backend, tmp_path):
    file = tmp_path / "ally.rules"
    file.write_text(
        'evidence ally(A, B) "{A} is allied with {B}"\n'
        'rule friend-of-friend "Allies share our favour." weight 0.9\n'
        "if sentiment(S, p, A), ally(A, B) then sentiment(S, p, B)"
    )
    text = "sentiment(writer, +, Ana); judged(writer, -, Bo) 0.5 | judged(writer, +, Bo) 0.4;"
    own = Reasoner(load_rules([file]), backend)
    own.solver = reasoner(backend).solver
    assert attitudes(reason(text, own))["Bo"] == "-"
    outcome = reason(text + "ally(Ana, Bo)", own)
    assert "judged(writer, +, Bo)" in accepted(outcome)
    assert outcome.proof(about(outcome, "Bo")).rule == "friend-of-friend"


def test_soft_truths_do_not_depend_on_the_batch():
    guesses = [reasoner().first_guess(facts(text)) for text, _ in WRONG_GUESSES.values()]
    problems = [dispute.problem for guess in guesses for dispute in find_disputes(guess)]
    solver = reasoner("psl").solver
    together = solver.truths(problems[::-1])[::-1]
    for at in (0, 3, 5):
        assert solver.truths([problems[at]])[0] == pytest.approx(together[at], abs=1e-4)


def work(using):
    return accepted(reason(WRONG_GUESSES["source"][0], using))


def work_on_inherited(backend):
    return work(reasoner(backend))


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.parametrize("backend", ["ilp", "psl"])
def test_a_used_reasoner_works_on_both_sides_of_a_fork(backend):
    expected = work(reasoner(backend))
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(work_on_inherited, [backend]) == expected
    assert work(reasoner(backend)) == expected


def test_a_used_reasoner_can_be_sent_to_a_spawned_worker():
    expected = work(reasoner())
    assert work(pickle.loads(pickle.dumps(reasoner()))) == expected


def test_a_failed_solve_a_dead_jvm_and_ctrl_c_each_end_cleanly(monkeypatch, capfd):
    using = reasoner("psl")
    work(using)
    with monkeypatch.context() as patch:
        patch.setattr(psl, "psl_program", lambda problems: {"rules": ["nonsense ->"]})
        with pytest.raises(SolverError, match="use --backend ilp"):
            work(using)

    using.solver._server = dead = psl._Server()
    dead.process.kill()
    with pytest.raises(SolverError, match="Java process ended"):
        work(using)

    def interrupt(program):
        raise KeyboardInterrupt

    using.solver._server = busy = psl._Server()
    monkeypatch.setattr(busy, "ask", interrupt)
    with pytest.raises(KeyboardInterrupt):
        work(using)
    assert busy.process.poll() is not None
    assert using.solver._server is None
    assert capfd.readouterr() == ("", "")


def test_learning_lowers_the_weight_of_a_rule_that_the_labels_refute():
    rng = random.Random(0)
    evidence = facts(event("cut", "plan", "-", "fares") + "sentiment(writer, +, cut)")
    labels = [
        [
            ("writer", "negative", "fares"),
            ("writer", "positive" if rng.random() < 0.3 else "neutral", "plan"),
        ]
        for _ in range(20)
    ]
    weights = learn_weights([(evidence, each) for each in labels], rounds=1)
    assert 0.2 <= weights["event-to-cause"] <= 0.5
    assert weights["event-to-theme"] >= 0.9


def test_a_conflict_that_a_detector_declares_is_left_standing():
    outcome = reason("judged(writer, +, tax) 0.52; judged(writer, -, tax) 0.52")
    assert attitudes(outcome) == {"tax": "±"}
