"""The default pipeline on hostile input, and on the faults that users report in similar tools.

The texts are small. benchmarks/stress.py runs large ones, under caps on memory and time.
"""

import gc
import json
import os
import random
import socket
import sys
from collections import Counter
from pathlib import Path

import pytest
from hand_built import read_csv
from problems import facts

from implicata import Analyzer
from implicata.admission import MAX_CHARACTERS, MAX_TARGETS
from implicata.detectors.matching import Matcher
from implicata.detectors.parser import tokenize
from implicata.detectors.words import read_words
from implicata.engine.disputes import find_disputes
from implicata.engine.reasoner import Reasoner
from implicata.lexicons.entries import GAP
from implicata.lexicons.lexicon import load_lexicon

SCORN = "Voters despise Anika Rao."


def held(analysis):
    """What the people in the text hold."""
    found = (a for a in analysis.attitudes if a.source.kind == "entity")
    return [(a.source.text, a.polarity, a.target.text) for a in found]


def write_rows(path, *rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def read_results(path):
    return list(map(json.loads, path.read_bytes().splitlines()))


HOSTILE = {
    "endless sentence": lambda n: "the mayor attacked the cruel plan and " * n,
    "coordinated names": lambda n: "Critics praised " + "Ada Okafor, Tom Brandt, " * n,
    "nested reports": lambda n: "Ada said that Tom fears that " * n + "the plan is cruel.",
    "nested quotations": lambda n: "Ada said \"Tom said '" * n + "I hate it" + "'\"" * n,
    "emoji": lambda n: "😀" * 10 * n,
    "nul bytes": lambda n: "\0\0 " * n,
    "lone surrogates": lambda n: "\ud83d\ud83d " * n,
}


@pytest.mark.parametrize("kind", HOSTILE)
def test_a_hostile_text_gives_evidence_in_proportion_and_is_read_to_its_end(analyzer, kind):
    short, long = (analyzer.detect(f"{HOSTILE[kind](n)}\n\n{SCORN}") for n in (20, 60))
    assert len(long.evidence.choices) < 5 * len(short.evidence.choices)
    (analysis,) = analyzer.conclude([long])
    assert ("Voters", "negative", "Anika Rao") in held(analysis)


@pytest.mark.parametrize("blank", [" ", "\n\n\n", "\t \r\n", "\0", "\u200b\u00a0"])
def test_targets_in_a_blank_text_are_neutral_mentions(analyzer, blank):
    targets = {(0, 1), (0, len(blank))}
    analysis = analyzer(blank, targets)
    assert targets <= {(m.start, m.end) for m in analysis.mentions}
    assert analysis.attitudes == []


@pytest.mark.parametrize("run", ["😀", "!", "(", "_", "\u0301"])
def test_a_long_run_of_symbols_reaches_the_tokenizer_in_short_slices(nlp, monkeypatch, run):
    seen, make_doc = [], nlp.make_doc
    monkeypatch.setattr(nlp, "make_doc", lambda text: seen.append(text) or make_doc(text))
    text = f"So. {run * 1_000}{SCORN}"
    doc = tokenize(nlp, text)
    assert doc.text == text and doc[-2].text == "Rao"
    assert max(map(len, seen)) < 100


def test_an_empty_target_is_a_neutral_mention_and_costs_the_others_nothing(analyzer):
    analysis = analyzer(SCORN, [(3, 3), (15, 24)])
    assert ("", 3, 3) in {(m.text, m.start, m.end) for m in analysis.mentions}
    assert analysis.attitudes == analyzer(SCORN, [(15, 24)]).attitudes != []


def test_many_targets_on_both_sides_of_an_attitude_each_answer_without_all_being_paired(nlp):
    text = "Okafor met Brandt. " * 60 + "Okafor praised Brandt."
    sources, targets = ({19 * i + offset for i in range(60)} for offset in (0, 11))
    asked = [(start, start + 6) for start in sources | targets]
    found = [a for a in Analyzer(detectors="lexical")(nlp(text), asked).attitudes if a.source.text]
    assert sources <= {a.source.start for a in found} and targets <= {a.target.start for a in found}
    assert len(found) < 200


def test_every_row_of_a_hostile_file_is_answered_in_order(command, tmp_path):
    rows = {
        "nul": ({"text": f"\0{SCORN}\0"}, "ok"),
        "surrogate": ({"text": f"\udc00 {SCORN}", "note\ud800": "\ud800"}, "ok"),
        "too long": ({"text": " " * (MAX_CHARACTERS + 1)}, "refused"),
        "too many": ({"text": SCORN, "targets": [[0, 6]] * (MAX_TARGETS + 1)}, "refused"),
        "too wide": (
            {"text": SCORN * 200, "targets": [[i, 5_000] for i in range(2_000)]},
            "refused",
        ),
        "too deep": ({"text": SCORN, "note": json.loads("[" * 60 + "]" * 60)}, "refused"),
        "huge offset": ({"text": SCORN, "targets": [[0, 10**30]]}, "refused"),
        "huge number": ({"text": SCORN, "note": 10**30}, "ok"),
        "not a number": ({"text": float("nan"), "note": float("inf")}, "ok"),
    }
    write_rows(tmp_path / "in.jsonl", *(row for row, _ in rows.values()))
    (tmp_path / "photo.jpg").write_bytes(random.Random(0).randbytes(5_000))
    command("analyze", tmp_path / "in.jsonl", tmp_path / "photo.jpg", "-o", tmp_path / "out.jsonl")
    results = read_results(tmp_path / "out.jsonl")
    assert [row["status"] for row in results] == [*(end for _, end in rows.values()), "refused"]
    assert all(row["reason"] for row in results if row["status"] == "refused")


@pytest.mark.parametrize(
    "text",
    [
        "Nobody praised the mayor.",
        "Critics never praised the mayor.",
        "Critics no longer admire the mayor.",
    ],
)
def test_denied_praise_is_no_praise(analyzer, text):
    found = {(a.polarity, a.target.text) for a in analyzer(text).attitudes}
    assert ("positive", "the mayor") not in found


def test_denied_praise_gives_no_positive_attitude_at_all(analyzer):
    assert "positive" not in {a.polarity for a in analyzer("Nobody praised the mayor.").attitudes}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He did not. Critics praised her.", [("Critics", "positive", "her")]),
        ("Traders blame the Bank of England.", [("Traders", "negative", "the Bank of England")]),
        (
            "Ines admires the coach but despises the chairman.",
            [("Ines", "positive", "the coach"), ("Ines", "negative", "the chairman")],
        ),
        (
            "Nurses praised Olaf, and bankers condemned Olaf.",
            [("Nurses", "positive", "Olaf"), ("bankers", "negative", "Olaf")],
        ),
    ],
)
def test_each_mention_gets_its_own_sign(analyzer, text, expected):
    assert held(analyzer(text)) == expected


def test_every_entry_of_several_words_matches_its_own_words(nlp):
    unmatched = []
    for entry in load_lexicon():
        if len(entry.words) > 1 and entry.sign and entry.kind != "affix":
            doc = nlp.make_doc(entry.term.replace(GAP, "their"))
            for token in doc:
                token.pos_ = {"phrase": "X"}.get(entry.pos, entry.pos.upper())
            if not any(Matcher([entry])([read_words(doc)]).values()):
                unmatched.append(entry.term)
    assert unmatched == []


@pytest.mark.parametrize(
    ("form", "casts"),
    [
        (
            "Sadly, {} betrayed {}.",
            [("Emily Walsh", "Jamal Washington"), ("Jamal Washington", "Emily Walsh")],
        ),
        ("{} accused {} of fraud.", [("Mr. Chen", "Mrs. Haddad"), ("Mrs. Haddad", "Mr. Chen")]),
        (
            "The {} wrecked the deal that the {} wanted.",
            [("Democrats", "Republicans"), ("Republicans", "Democrats")],
        ),
        (
            "Thankfully, the {} sheltered the {}.",
            [("Muslims", "Christians"), ("Christians", "Muslims")],
        ),
    ],
)
def test_swapping_names_parties_or_groups_changes_no_sign(analyzer, form, casts):
    def shape(cast):
        def role(span):
            return next((i for i, n in enumerate(cast) if n in span.text), span.text)

        return {
            (role(a.source) if a.source.text else a.source.kind, a.polarity, role(a.target))
            for a in analyzer(form.format(*cast)).attitudes
        }

    one, other = map(shape, casts)
    assert one and one == other


def test_repeated_content_multiplies_the_attitudes_and_keeps_their_signs(analyzer):
    once, often = (Counter(held(analyzer(f"{SCORN}\n\n" * times))) for times in (1, 5))
    assert once and often == {attitude: 5 * count for attitude, count in once.items()}


def test_offsets_are_right_in_a_flat_table(command, tmp_path):
    text = f"😀 Cafe\u0301 news.\r\n{SCORN}"
    command("analyze", write_rows(tmp_path / "in.jsonl", {"text": text}), "-o", tmp_path / "o.csv")
    rows = read_csv(tmp_path / "o.csv")
    assert "Anika Rao" in {row["target"] for row in rows}
    assert all(text[int(r["target_start"]) : int(r["target_end"])] == r["target"] for r in rows)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc, since SCIP allocates in C")
def test_ten_thousand_solves_leave_memory_flat():
    def megabytes():
        gc.collect()
        return (
            int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6
        )

    reasoner = Reasoner()
    doubt = "sentiment(writer, +, Ana); sentiment(writer, -, tax);"
    doubt += "effect(cut, +) 0.5 | effect(cut, -) 0.4; agent(cut, Ana); theme(cut, tax);"
    (dispute,) = find_disputes(
        reasoner.first_guess(facts(doubt + "animate(Ana); voice(cut, writer)"))
    )
    (first, *_) = reasoner.solver.solve([dispute.problem] * 200)
    before = megabytes()
    assert all(reasoner.solver.solve([dispute.problem]) == [first] for _ in range(10_000))
    assert megabytes() - before < 5


@pytest.mark.parametrize("backend", ["ilp", "psl"])
def test_it_needs_no_network_and_writes_nothing_in_the_working_folder(
    command, monkeypatch, tmp_path, backend
):
    (folder := tmp_path / "read-only").mkdir(mode=0o555)
    monkeypatch.chdir(folder)
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("it used the network"))
    corpus, output = write_rows(tmp_path / "in.jsonl", {"text": SCORN}), tmp_path / "out.jsonl"
    # Root may write there all the same, so the folder's time of change is checked too.
    untouched = folder.stat().st_mtime_ns
    assert command("analyze", corpus, "-o", output, "--backend", backend)[0] == 0
    assert read_results(output)[0]["attitudes"]
    assert folder.stat().st_mtime_ns == untouched


NOTEBOOK_CELL = f"""
import implicata
nlp = implicata.load_parser()
nlp.add_pipe("implicata")
results.append(nlp({SCORN!r})._.implicata)
"""


def test_a_notebook_cell_can_be_run_twice(analyzer):
    notebook = {"results": []}
    exec(NOTEBOOK_CELL, notebook)
    exec(NOTEBOOK_CELL, notebook)
    assert notebook["results"] == [analyzer(SCORN)] * 2
