import json
import subprocess
import sys

import pytest

LAMENT = "Sadly, the council failed to protect the wetlands."


def test_explain_prints_a_proof_tree(command):
    status, out, _ = command("explain", LAMENT)
    assert status == 0
    assert 'writer is positive toward "the wetlands"' in out and "event-to-theme" in out


def test_explain_says_when_there_is_nothing(command):
    assert command("explain", "The bus leaves at nine.")[1] == "No attitudes found.\n"


def test_explain_gives_json(command):
    assert json.loads(command("explain", LAMENT, "--json")[1])["text"] == LAMENT


def test_why_not_names_the_blocker(command):
    text = "The porter accidentally injured the guest."
    _, out, _ = command("explain", text, "--why-not", "porter negative guest")
    assert "blocked" in out and "accidentally" in out


def test_why_not_says_when_the_score_is_too_low(command):
    question = "writer is positive toward the wetlands"
    _, out, _ = command("explain", LAMENT, "--why-not", question, "--min-score", "0.999")
    assert "too weak" in out and "0.999" in out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["explain", LAMENT, "--why-not", "wetlands"], "SOURCE positive|negative TARGET"),
        (["explain", LAMENT, "--why-not", "writer positive otters"], "not in the text"),
        (["explain", LAMENT, "--colour"], "--colour"),
        (["explain", LAMENT, "--rules", "absent.rules"], "absent.rules"),
        (["explain", LAMENT, "--disable-rule", "event-to-them"], "event-to-theme"),
    ],
)
def test_a_mistake_gets_one_line(command, words, cause):
    status, _, error = command(*words)
    assert status and cause in error and error.count("\n") == 1


def test_the_command_line_loads_no_heavy_library_until_it_is_needed():
    code = "import sys, implicata.cli; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"numpy", "onnxruntime", "pyscipopt"} & set(loaded.stdout.split())
