"""What a run was given and what it made: enough to repeat it, and to know when a resume is safe."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from implicata.bundle import sha256
from implicata.corpus.documents import Layout
from implicata.corpus.inputs import Input
from implicata.corpus.survey import Repeats
from implicata.corpus.work import Job, Tally

_DECISIVE = ("implicata", "spacy", "onnxruntime", "tokenizers", "pyscipopt", "pslpython", "pycld2")
"""The packages whose version can change a result."""


class Plan(Struct):
    """All that decides the bytes of the results. The number of workers does not."""

    versions: dict[str, str]
    options: dict[str, Any]
    inputs: list[tuple[str, str]]
    """The name and the SHA-256 of each."""
    files: dict[str, str]
    """The SHA-256 of the user's rules, lexicons, weights and model."""

    @classmethod
    def of(cls, job: Job, layout: Layout, inputs: Sequence[Input]) -> Plan:
        options = msgspec.to_builtins(job.options) | msgspec.to_builtins(layout)
        options |= {"ignore": job.ignore, "save_evidence": job.save_evidence}
        files = {path: sha256(contents) for path, contents in job.files.items()}
        if (parser := Path(job.options.parser)).is_dir():
            files[job.options.parser] = Input("", parser).sha256()
        plan = cls(versions(), options, [(given.name, given.sha256()) for given in inputs], files)
        return msgspec.json.decode(msgspec.json.encode(plan), type=cls)

    def changes_since(self, earlier: Plan) -> list[str]:
        def differing(old: dict[str, Any], new: dict[str, Any]) -> list[str]:
            return [key for key in old | new if old.get(key) != new.get(key)]

        changes = [f"the version of {key}" for key in differing(earlier.versions, self.versions)]
        changes += [
            f"the option {key} (was {earlier.options.get(key)!r:.60})"
            for key in differing(earlier.options, self.options)
        ]
        changes += [f"the file {key}" for key in differing(earlier.files, self.files)]
        inputs = differing(dict(earlier.inputs), dict(self.inputs))
        changes += [f"the input {key}" for key in inputs]
        if earlier.inputs != self.inputs and not inputs:
            changes.append("the order of the inputs")
        return changes


class Record(Struct):
    """Stands beside the output, as OUT.run.json."""

    plan: Plan
    outputs: list[tuple[str, str]]
    """The name and the SHA-256 of the results, and of the evidence if it was saved."""
    totals: Tally
    repeats: Repeats


@cache
def versions() -> dict[str, str]:
    found = {name: metadata.version(name) for name in _DECISIVE}
    # Installs from a git URL share a version number, so the commit tells them apart.
    origin = json.loads(metadata.distribution("implicata").read_text("direct_url.json") or "{}")
    if commit := origin.get("vcs_info", {}).get("commit_id"):
        found["implicata"] += f"+{commit[:12]}"
    return found
