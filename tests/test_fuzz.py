"""Whatever a user's file holds, it is read or refused with its name. Every search is seeded.

Rules and facts are fuzzed in test_rules_language.py, and aliases in test_study_names.py.
"""

import csv
import json
from contextlib import contextmanager

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from implicata import Analyzer, ImplicataError
from implicata.corpus.documents import Layout, read_documents
from implicata.corpus.inputs import Input
from implicata.corpus.reading import read_rows
from implicata.evaluation.gold import read_gold
from implicata.lexicons.entries import FRAMES
from implicata.lexicons.labels import read_labels
from implicata.lexicons.lexicon import load_lexicon
from implicata.lexicons.tables import read_table
from implicata.rules.library import load_rules
from implicata.rules.weights import read_weights, reweigh
from implicata.saved import read_evidence
from implicata.study.aliases import read_aliases

RULES = load_rules()
TEXT = "Sadly, Ada failed to stop the cruel raid, Tom said."
NUMBERS = ["", "0", "1", "7", "-1", "0,5", "80%", "%", "nan", "inf", "1e999", "²", "٣", "9" * 5000]

SCALARS = (
    st.none() | st.booleans() | st.integers(-2, 60) | st.floats() | st.sampled_from(["", "Ada"])
)
JSON = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("start"), inner),
    max_leaves=3,
)


def cells(*likely):
    """Mostly one of the likely values, so that the search gets past the first check."""
    return st.integers(0, 9).flatmap(
        lambda roll: st.sampled_from(likely) if roll < 9 else st.text(max_size=4)
    )


def tables(**columns):
    rows = st.lists(st.tuples(*columns.values()), min_size=1, max_size=3)
    return rows.map(lambda found: [list(columns), *found])


@st.composite
def damaged(draw, value):
    """The JSON value with one part of it replaced."""
    if not (isinstance(value, dict | list) and value) or draw(st.integers(0, 7)) == 7:
        return draw(JSON)
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    copy = value.copy()
    copy[key] = draw(damaged(value[key]))
    return copy


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz")

    def write(suffix, content):
        path = folder / f"fuzzed{suffix}"
        if isinstance(content, bytes):
            path.write_bytes(content)
        elif suffix == ".csv":
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(content)
        else:
            path.write_text(json.dumps(content), encoding="utf-8")
        return path

    return write


@contextmanager
def refusal_names_the_file():
    try:
        yield
    except ImplicataError as error:
        assert "fuzzed" in str(error)


READERS = {
    "table": lambda path: read_table(path, "term"),
    "aliases": read_aliases,
    "gold": read_gold,
    "rules": lambda path: load_rules([path]),
    "weights": read_weights,
    "evidence": lambda path: list(read_evidence(path, RULES)),
    "corpus": lambda path: list(read_rows(path, "text")),
}
SUFFIXES = [".txt", ".csv", ".jsonl", ".xlsx", ".parquet", ".jsonl.gz", ".jsonl.xz", ".jsonl.zst"]
OPENINGS = [
    b"",
    b"\xff\xfe",
    b"PK\3\4",
    b"\x1f\x8b",
    b"term,text,label,entity,alias\n",
    b'{"text":',
]


@pytest.mark.parametrize("reader", READERS)
@given(st.sampled_from(SUFFIXES), st.sampled_from(OPENINGS), st.binary(max_size=30))
def test_any_bytes_are_read_or_refused(save, reader, suffix, opening, rest):
    with refusal_names_the_file():
        READERS[reader](save(suffix, opening + rest))


@settings(max_examples=15)
@given(
    tables(
        term=cells("raid", "fail to", "stop * raid", "say", "cruel, sadly", "-", "'", "to * * the"),
        kind=cells("", *FRAMES),
        polarity=cells("+", "-", "cancel"),
        pos=cells("", "verb", "noun", "adj", "adv"),
        frame=cells("", "", "", "say", "negator", "subject", "stirs", "addresses"),
        score=cells("", "", "0", "1"),
    ).map(lambda table: table[:2])
)
def test_a_lexicon_that_loads_can_be_used(save, nlp, table):
    with refusal_names_the_file():
        analyzer = Analyzer(detectors="lexical", lexicon=save(".csv", table))
        assert all(0 <= found.score <= 1 for found in analyzer(nlp(TEXT)).attitudes)


@settings(max_examples=20)
@given(tables(term=cells("raid"), polarity=cells("+", "conflict", ""), score=cells(*NUMBERS)))
def test_any_lexicon_gives_entries_in_range_or_a_located_error(save, table):
    with refusal_names_the_file():
        assert all(0 <= entry.score <= 1 for entry in load_lexicon([save(".csv", table)]))


@settings(max_examples=25)
@given(
    tables(
        offset=cells("1323958"),
        effect=cells("null", "+effect"),
        strength=cells(*NUMBERS),
        round=cells(*NUMBERS),
    )
)
def test_any_sense_labels_are_in_range_or_a_located_error(save, table):
    with refusal_names_the_file():
        assert all(
            0 <= label.strength <= 1 for label in read_labels([save(".csv", table)]).values()
        )


def assert_targets_fit(rows):
    for row in rows:
        asked = [(target["start"], target["end"]) for target in row.targets]
        for start, end in asked + [gold.target for gold in row.gold]:
            assert 0 <= start < end <= len(row.text)


@settings(max_examples=100)
@given(
    tables(
        text=cells(TEXT, "İ"),
        label=cells("pos", "Negative", "conflict"),
        target=cells("", "ada", "(", "i"),
        start=cells(*NUMBERS),
        end=cells(*NUMBERS),
    )
)
def test_any_gold_table_gives_targets_that_fit_or_a_located_error(save, table):
    with refusal_names_the_file():
        assert_targets_fit(read_gold(save(".csv", table)))


GOLD = {
    "text": TEXT,
    "targets": [{"start": 7, "end": 10}],
    "gold": [{"source": [[42, 45]], "target": [7, 10], "label": "negative"}],
}


@settings(max_examples=150)
@given(damaged(GOLD))
def test_any_gold_row_gives_targets_that_fit_or_a_located_error(save, row):
    with refusal_names_the_file():
        assert_targets_fit(read_gold(save(".jsonl", row)))


@given(damaged({"format": 1, "weights": {"event-to-theme": 0.9}}))
def test_any_weights_are_in_range_or_a_located_error(save, content):
    with refusal_names_the_file():
        path = save(".json", content)
        assert all(
            0 <= rule.weight <= 5 for rule in reweigh(RULES, read_weights(path), path).active
        )


@settings(max_examples=100)
@given(st.lists(damaged({"id": 1, "text": TEXT, "targets": [{"start": 7, "end": 10}]})))
def test_no_json_row_is_lost(save, rows):
    lines = "".join(json.dumps(row) + "\n" for row in [{"text": TEXT}, *rows])
    path = save(".jsonl", lines.encode())
    assert len(list(read_documents([Input(str(path), path)], Layout()))) == 1 + len(rows)


PIECES = [
    *TEXT.split(),
    *" \n\t\"“”'(),.-!?\0\u0301\u200d\ud83d😀İ",
    "\n\n",
    "Mr.",
    "'s",
    "not",
    "I",
]


@st.composite
def targeted_texts(draw):
    text = draw(st.sampled_from([" ", ""])).join(
        draw(st.lists(st.sampled_from(PIECES), min_size=1))
    )
    places = st.lists(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted)
    return {"text": text, "targets": draw(st.lists(places, max_size=3))}


@settings(max_examples=150)
@given(targeted_texts())
def test_any_text_and_targets_give_spans_of_that_text(analyzer, row):
    (analysis,) = analyzer.pipe([row])
    if analysis.status == "refused":
        assert "seems to be" in analysis.reason
        return
    assert analysis.status == "ok" and len(analysis.text) == len(row["text"])
    assert {*map(tuple, row["targets"])} <= {(m.start, m.end) for m in analysis.mentions}
    for span in [*analysis.mentions, *(attitude.target for attitude in analysis.attitudes)]:
        assert analysis.text[span.start : span.end] == span.text
        assert span.start <= span.head < max(span.end, span.start + 1)
