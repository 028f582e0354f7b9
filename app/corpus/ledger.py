"""The finished batches of an unfinished run. A batch is stored whole or not at all."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from implicata.corpus.errors import RunError
from implicata.corpus.record import Plan
from implicata.corpus.work import Done, Tally

_SCHEMA = """
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS plan (json BLOB);
    CREATE TABLE IF NOT EXISTS batches (tally BLOB, results BLOB, evidence BLOB);
"""


class Ledger:
    """One process at a time has it open, and the lock ends with that process."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(mode=0o700, exist_ok=True)
        self._file = folder / "batches.sqlite"
        self._db = sqlite3.connect(self._file, timeout=0, isolation_level=None)
        try:
            self._db.executescript(_SCHEMA)
            self.tally = Tally()
            for (tally,) in self._db.execute("SELECT tally FROM batches ORDER BY rowid"):
                self.tally += msgspec.json.decode(tally, type=Tally)
        except sqlite3.Error as error:
            self._db.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise RunError(f"{folder} is in use by another run; wait for it to end") from None
            raise

    @property
    def rows(self) -> int:
        return sum(self.tally.statuses.values())

    def plan(self) -> Plan:
        (stored,) = self._db.execute("SELECT json FROM plan").fetchone()
        return msgspec.json.decode(stored, type=Plan)

    def begin(self, plan: Plan) -> None:
        self._db.execute(
            "REPLACE INTO plan (rowid, json) VALUES (1, ?)", [msgspec.json.encode(plan)]
        )

    def add(self, done: Done) -> None:
        values = msgspec.json.encode(done.tally), done.results, done.evidence
        self._db.execute("INSERT INTO batches VALUES (?, ?, ?)", values)
        self.tally += done.tally

    def read(self, part: Literal["results", "evidence"]) -> Iterator[bytes]:
        for (chunk,) in self._db.execute(f"SELECT {part} FROM batches ORDER BY rowid"):
            yield chunk

    def close(self, keep: bool) -> None:
        self._db.close()
        if not keep:
            for file in self.folder.glob(f"{self._file.name}*"):
                file.unlink()
            with suppress(OSError):
                self.folder.rmdir()
