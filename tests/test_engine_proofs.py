import io

import msgspec
import networkx
import pytest
from problems import about, event, opinion, reason
from rich.console import Console

from implicata.engine import render
from implicata.engine.proof import Proof
from implicata.engine.reasoner import Reasoner
from implicata.rules.library import load_rules

FELLING = event("fell", "firm", "-", "oak") + "animate(firm);"
REGRET = opinion("alas", "writer", "-", "fell")


def proof_of(text, target):
    outcome = reason(text)
    return outcome.proof(about(outcome, target))


def test_a_proof_shows_the_rule_and_its_premises_and_no_bookkeeping():
    proof = proof_of(FELLING + REGRET, "oak")
    assert (proof.rule, [claim.claim for claim in proof.walk()]) == (
        "event-to-theme",
        [
            'writer is positive toward "oak"',
            'writer is negative toward "fell"',
            '"fell" is bad for "oak"',
        ],
    )
    assert [row[:6] for row in str(proof).split("\n")] == ["writer", "└─ eve", "   ├─ ", "   └─ "]


def test_a_proof_survives_json():
    proof = proof_of(FELLING + REGRET, "oak")
    assert msgspec.json.decode(msgspec.json.encode(proof), type=Proof) == proof


def test_a_conflict_shows_both_sides():
    proof = proof_of("sentiment(writer, +, oak) 0.8; sentiment(writer, -, oak) 0.8", "oak")
    assert proof.claim == 'writer is both positive and negative toward "oak"'
    assert [side.claim.split()[2] for side in proof.premises] == ["positive", "negative"]


def test_words_stay_text_in_the_terminal_and_in_html():
    words = "[bold]<script>:smile:\x1b[31m"
    proof = Proof(words, 0.5, words, words, premises=(Proof(words, reason=words),))
    terminal = io.StringIO()
    Console(file=terminal, width=200).print(proof)
    assert terminal.getvalue().count("[bold]<script>:smile:") == 5
    assert "\x1b" not in terminal.getvalue()
    assert proof._repr_html_().count("&lt;script&gt;") == 5


def test_the_graph_leads_from_every_premise_to_the_conclusion():
    proof = proof_of(FELLING + REGRET, "oak")
    graph = render.graph(proof)
    assert [graph.nodes[n]["claim"] for n in graph] == [claim.claim for claim in proof.walk()]
    assert networkx.ancestors(graph, 0) == {1, 2}


def test_a_very_long_chain_fades_out_and_its_proofs_stay_short():
    chain = "".join(event(f"e{i}", "Bo", "-", f"e{i + 1}") for i in range(400))
    outcome = reason(chain + "sentiment(writer, +, e0)")
    assert 10 < len(outcome.conclusions) < 200
    assert max(len(list(outcome.proof(c).walk())) for c in outcome.conclusions) < 200


@pytest.mark.parametrize(
    ("text", "gap"),
    [
        (FELLING, 'missing: writer is negative toward "fell"'),
        (FELLING + REGRET + "unintended(fell)", 'blocked: "fell" was not intended'),
        (FELLING + REGRET.replace("-)", "-) 0.2"), 'too weak: "alas" is negative'),
        (FELLING.replace("firm); th", "firm) 0.1; th") + REGRET, 'too weak: "firm" is behind'),
        (FELLING + REGRET + "sentiment(writer, +, firm)", "the opposite is stated"),
        (FELLING + REGRET + "sentiment(writer, +, fell)", "in conflict: writer is negative"),
        ("", 'missing: writer is negative toward "firm"'),
    ],
)
def test_why_not_names_what_the_nearest_derivation_lacks(text, gap):
    assert gap in str(reason(text).why_not("writer", "negative", "firm"))


def test_why_not_names_a_rule_that_is_switched_off():
    outcome = reason(FELLING + REGRET, Reasoner(load_rules(disabled=["event-to-agent"])))
    assert "event-to-agent is switched off" in str(outcome.why_not("writer", "negative", "firm"))


def test_why_not_says_when_the_solver_overruled_a_premise():
    outcome = reason(FELLING + REGRET.replace("-)", "-) 0.53") + "sentiment(writer, -, oak)")
    assert 'overruled: "alas" is negative' in str(outcome.why_not("writer", "negative", "fell"))


def test_why_not_proves_an_attitude_that_holds():
    outcome = reason(FELLING + REGRET)
    assert outcome.why_not("writer", "negative", "firm") == outcome.proof(about(outcome, "firm"))
