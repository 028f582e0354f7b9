"""Runs `implicata ...` in this process, as a shell would."""

import sys
from io import BytesIO, StringIO, TextIOWrapper
from unittest.mock import patch

import pytest

from implicata import cli


def run(*words, answers=""):
    """The status, output and errors. `answers` are typed at its prompts."""
    out, err = TextIOWrapper(BytesIO(), "utf-8", newline="", write_through=True), StringIO()
    streams = {"stdin": StringIO(answers) if answers else sys.stdin, "stdout": out, "stderr": err}
    with (
        patch.multiple("sys", argv=["implicata", *map(str, words)], **streams),
        pytest.raises(SystemExit) as end,
    ):
        cli.main()
    return end.value.code or 0, out.buffer.getvalue().decode(), err.getvalue()


def output(*words, answers=""):
    """Of a command that must succeed, on one line, whatever the terminal's width."""
    status, out, errors = run(*words, answers=answers)
    assert status == 0, errors
    return " ".join(out.split())


def refusal(*words, answers=""):
    """The message of a command that must fail."""
    status, _, errors = run(*words, answers=answers)
    assert status == 1, errors
    return errors
