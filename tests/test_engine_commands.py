import gzip
import json
import re
from pathlib import Path

import msgspec
from command_line import output, refusal
from problems import reasoner
from pyscipopt import Model

from implicata.analyzer import Analyzer
from implicata.engine import psl
from implicata.saved import Saved

EXAMPLES = Path(__file__).parents[1] / "examples"
HARBOUR = EXAMPLES / "harbour.facts"
DISPUTED = """sentiment(writer, +, cut)
sentiment(writer, -, fares)
theme(cut, fares)
effect(cut, +) 0.6 | effect(cut, -) 0.3
"""


def test_reason_proves_lists_and_explains_from_typed_facts():
    assert 'writer is negative toward "ministry"' in output("reason", HARBOUR)
    assert 'writer is negative toward ["ministry" does' in output("reason", HARBOUR, "--states")
    assert "action-to-intent" in output("reason", HARBOUR, "--ask", "intends(ministry, fail)")
    question = "sentiment(writer, -, dredger)"
    assert 'blocked: "dump" was not intended' in output("reason", HARBOUR, "--why-not", question)


def test_reason_takes_a_users_rules_and_writes_json(tmp_path):
    facts, out = tmp_path / "crew.facts", tmp_path / "out.jsonl"
    facts.write_text("sentiment(Ana, -, Bo)\nmember(Bo, crew)")
    output("reason", facts, "--rules", EXAMPLES / "loyalty.rules", "-o", out)
    found = json.loads(out.read_text())["attitudes"]
    assert [(a["target"], a["score"], a["basis"]) for a in found] == [
        ("Bo", 1, "stated"),
        ("crew", 0.7, "inferred"),
    ]


def test_reason_compresses_its_output_if_the_name_says_so(tmp_path):
    output("reason", HARBOUR, "-o", out := tmp_path / "out.jsonl.gz")
    assert json.loads(gzip.decompress(out.read_bytes()))["attitudes"]


def test_saved_evidence_gives_what_the_analysis_gave(nlp, tmp_path):
    analyzer, saved, out = Analyzer(detectors="lexical"), tmp_path / "e.jsonl", tmp_path / "o.jsonl"
    doc = nlp("Sadly, the firm destroyed the orchard.")
    saved.write_bytes(msgspec.json.encode(Saved(**msgspec.structs.asdict(analyzer.detect(doc)))))
    output("reason", saved, "-o", out)
    assert analyzer(doc).attitudes
    assert out.read_bytes().strip() == msgspec.json.encode(analyzer(doc))
    assert re.search(r"o\.jsonl:1: .*--save-evidence", refusal("reason", out))


def test_the_exported_problems_can_be_solved_without_the_engine(tmp_path):
    facts, lp, model = tmp_path / "cut.facts", tmp_path / "cut.lp", tmp_path / "cut.json"
    facts.write_text(DISPUTED)
    output("reason", facts, "--lp", lp, "--psl", model)

    def name_in(file):
        line = next(row for row in file.read_text().split("\n") if row.endswith("effect(cut, -)"))
        return line.split()[1].rstrip(":")

    scip = Model()
    scip.hideOutput()
    scip.readProblem(str(lp))
    scip.optimize()
    assert [scip.getVal(v) for v in scip.getVars() if v.name == name_in(lp)] == [1]

    program = json.loads("".join(r for r in model.read_text().split("\n") if r[:2] != "//"))
    solver = reasoner("psl").solver
    solver._server = solver._server or psl._Server()
    assert solver._server.ask(program).values[int(name_in(model)[6:-1])] > 1 / 3


def test_rules_list_and_check():
    assert "event-to-theme 2" in output("rules", "list")
    assert "effect(Event, e)" in output("rules", "list", "--predicates")
    assert "adds member-to-group" in output("rules", "check", EXAMPLES / "loyalty.rules")
