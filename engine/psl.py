"""The soft back end: all the problems of a batch go to PSL in one call."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Sequence
from contextlib import suppress
from threading import Lock
from typing import Any, Final

import msgspec

from implicata.engine.problem import Problem, Solution, SolverError
from implicata.engine.psl_model import psl_program
from implicata.rules.errors import in_brief

_UPHELD: Final = 2 / 3
"""A best guess stands while its truth is above this.

Half would be too lenient: a conjunction of half-truths is false, so PSL escapes a contradiction by
going only halfway to the other outcome.
"""


class _Answer(msgspec.Struct):
    values: dict[int, float] = {}
    error: str | None = None


class _Server:
    def __init__(self) -> None:
        self.owner, self.lock = os.getpid(), Lock()
        scratch = tempfile.mkdtemp(prefix="implicata-psl-")
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "implicata.engine.psl_server", scratch],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self.stop = weakref.finalize(self, _stop, self.process, scratch, self.owner)

    def ask(self, program: dict[str, Any]) -> _Answer:
        assert self.process.stdin and self.process.stdout
        try:
            with self.lock:
                self.process.stdin.write(msgspec.json.encode(program) + b"\n")
                self.process.stdin.flush()
                return msgspec.json.decode(self.process.stdout.readline(), type=_Answer)
        except (OSError, msgspec.DecodeError):
            return _Answer(error="its Java process ended")


def _stop(process: subprocess.Popen[bytes], scratch: str, owner: int) -> None:
    # A forked worker inherits its parent's server, and must leave it running.
    if os.getpid() == owner:
        with suppress(OSError), process:
            process.kill()
        shutil.rmtree(scratch, ignore_errors=True)


class PslSolver:
    def __init__(self) -> None:
        self._server: _Server | None = None

    def solve(self, problems: Sequence[Problem]) -> list[Solution]:
        return [
            Solution([_pick([truth[at] for at in choice]) for choice in problem.choices])
            for problem, truth in zip(problems, self.truths(problems), strict=True)
        ]

    def truths(self, problems: Sequence[Problem]) -> list[list[float]]:
        """The soft truth value of each variable of each problem."""
        if not problems:
            return []
        if self._server is None or self._server.owner != os.getpid():
            self._server = _Server()
        try:
            answer = self._server.ask(psl_program(problems))
            if answer.error is not None:
                cause = in_brief(answer.error)
                raise SolverError(f"PSL gave no answer: {cause}; run again, or use --backend ilp")
        except BaseException:
            # After Ctrl-C, a late answer would be taken for the answer to the next call.
            self.close()
            raise
        values = (value for _, value in sorted(answer.values.items()))
        return [[next(values) for _ in range(problem.size)] for problem in problems]

    def close(self) -> None:
        if self._server is not None:
            self._server.stop()
        self._server = None


def _pick(truths: list[float]) -> int:
    if truths[0] > _UPHELD:
        return 0
    return max(range(1, len(truths)), key=lambda rank: round(truths[rank], 2))
