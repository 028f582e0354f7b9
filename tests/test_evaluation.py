import csv
import json

import pytest

from implicata.evaluation.comparison import evaluate
from implicata.evaluation.gold import Gold, GoldRow

TEXT = "Sadly, the trust demolished the boathouse."
TRUST, BOATHOUSE = (11, 16), (32, 41)
ROW = GoldRow(TEXT, [Gold("writer", TRUST, "negative"), Gold("writer", BOATHOUSE, "positive")])


@pytest.fixture(autouse=True)
def one_parser(monkeypatch, nlp):
    monkeypatch.setattr("implicata.analyzer.load_parser", lambda name: nlp)


def writer(rows, *configurations):
    results = evaluate(rows, configurations or ["ilp"], detectors="lexical")
    return [result for result in results if result.source == "writer"]


def gold_file(path, label):
    gold = [{"source": "writer", "target": BOATHOUSE, "label": label}]
    path.write_text((json.dumps({"text": TEXT, "gold": gold}) + "\n") * 8)
    return path


def test_a_wrong_polarity_and_a_gold_neutral_both_cost_precision():
    wrong = GoldRow(TEXT, [Gold("writer", TRUST, "positive"), Gold("writer", BOATHOUSE, "neutral")])
    (result,) = writer([ROW, wrong])
    assert (result.gold, result.reported, result.precision, result.recall) == (3, 4, 0.5, 0.667)
    assert (result.low, result.f, result.high) == (0, 0.571, 1)


def test_an_unlisted_attitude_is_wrong_only_in_an_exhaustive_row():
    assert writer([ROW])[0].precision == 1
    assert writer([GoldRow(TEXT, ROW.gold, task="pairs")])[0].precision == 0.667


def test_configurations_are_compared_on_the_same_resampled_rows():
    rows = [ROW, GoldRow("The gate is blue.", [Gold("writer", (4, 8), "negative")])] * 5
    _, same, worse = writer(rows, "ilp", "local", "no-rules")
    assert same.low < same.high and (same.gain_low, same.gain_high) == (0, 0)
    assert worse.recall == 0 and worse.gain_high < 0


def test_evaluate_prints_markdown_and_writes_csv(command, tmp_path):
    gold, table = gold_file(tmp_path / "gold.jsonl", "positive"), tmp_path / "scores.csv"
    status, out, _ = command("evaluate", gold, "--detectors", "lexical", "-o", table)
    assert status == 0 and "| writer | ilp | 8 | 8 | 1.000 | 1.000 |" in out
    assert next(csv.DictReader(table.read_text().splitlines()))["f"] == "1.0"


def test_an_unknown_label_or_setting_gets_one_line(command, tmp_path):
    status, _, error = command("evaluate", gold_file(tmp_path / "gold.jsonl", "splendid"))
    assert status == 1 and "splendid" in error and error.count("\n") == 1
    gold = gold_file(tmp_path / "gold.jsonl", "positive")
    assert "unknown setting 'fast'" in command("evaluate", gold, "--compare", "fast")[2]


def test_learned_weights_silence_a_rule_that_the_labels_contradict(command, tmp_path):
    gold, weights = gold_file(tmp_path / "gold.jsonl", "neutral"), tmp_path / "weights.json"
    claim = 'writer is positive toward "the boathouse"'
    assert claim in command("explain", TEXT, "--detectors", "lexical")[1]
    assert command("train", "weights", gold, "-o", weights, "--detectors", "lexical")[0] == 0
    assert claim not in command("explain", TEXT, "--detectors", "lexical", "--weights", weights)[1]
