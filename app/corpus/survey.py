"""A first pass over the inputs. It meets any fault in a file before hours go into the analysis."""

from __future__ import annotations

import hashlib
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from typing import Any

import msgspec
from msgspec import Struct, field

from implicata.corpus.documents import Document
from implicata.corpus.masks import Mask

MAX_FIELDS = 1000
_LISTED = 1000
_IDS_LISTED = 100
_REPEATED_FROM = 3
"""In how many different texts a paragraph must stand to be named."""


class Paragraph(Struct):
    text: str
    documents: int


class Repeats(Struct):
    duplicate_rows: int = 0
    """How many rows have the text of an earlier row."""
    duplicates: list[list[Any]] = field(default_factory=list)
    """The ids of rows that share a text."""
    repeated_ids: list[Any] = field(default_factory=list)
    paragraphs: list[Paragraph] = field(default_factory=list)
    """Those that are not ignored yet, the commonest first."""


class Survey(Struct):
    rows: int
    fields: list[str]
    """The names in `meta`, up to one past MAX_FIELDS."""
    repeats: Repeats


def survey(read: Callable[[], Iterable[Document]], ignore: Sequence[str]) -> Survey:
    fields: dict[str, None] = {}
    rows = 0
    # SQLite keeps a nameless database in a temporary file, so memory stays flat.
    with closing(sqlite3.connect("")) as db:
        db.executescript(
            "CREATE TABLE rows (id BLOB, text INTEGER); CREATE TABLE paragraphs (text INTEGER);"
            "CREATE TABLE texts (text INTEGER PRIMARY KEY)"
        )
        for document in read():
            rows += 1
            if len(fields) <= MAX_FIELDS:
                fields |= dict.fromkeys(document.meta)
            paragraphs = _paragraphs(document, ignore)
            text = _hash(" ".join(document.text.split())) if paragraphs else None
            db.execute("INSERT INTO rows VALUES (?, ?)", (msgspec.json.encode(document.id), text))
            if text and db.execute("INSERT OR IGNORE INTO texts VALUES (?)", (text,)).rowcount:
                db.executemany("INSERT INTO paragraphs VALUES (?)", zip(paragraphs))
        repeats = _duplicates(db)
        counts = dict(db.execute(_commonest("text", "paragraphs", _REPEATED_FROM)))
    texts: dict[int, str] = {}
    for document in read() if counts else ():
        texts |= {key: text for key, text in _paragraphs(document, ignore).items() if key in counts}
        if len(texts) == len(counts):
            break
    repeats.paragraphs = [Paragraph(texts[key], n) for key, n in counts.items() if key in texts]
    return Survey(rows, list(fields), repeats)


def _duplicates(db: sqlite3.Connection) -> Repeats:
    db.execute("CREATE INDEX by_text ON rows (text)")
    (extra,) = db.execute("SELECT count(text) - count(DISTINCT text) FROM rows").fetchone()
    sharing = f"SELECT id FROM rows WHERE text = ? ORDER BY rowid LIMIT {_IDS_LISTED}"
    groups = [
        [msgspec.json.decode(id) for (id,) in db.execute(sharing, (text,))]
        for text, _ in db.execute(_commonest("text", "rows", 2)).fetchall()
    ]
    ids = [msgspec.json.decode(id) for id, _ in db.execute(_commonest("id", "rows", 2))]
    return Repeats(extra, groups, ids)


def _commonest(column: str, table: str, least: int) -> str:
    return (
        f"SELECT {column}, count({column}) AS n FROM {table} GROUP BY {column} "
        f"HAVING n >= {least} ORDER BY n DESC, min(rowid) LIMIT {_LISTED}"
    )


def _paragraphs(document: Document, ignore: Sequence[str]) -> dict[int, str]:
    kept = "" if document.problem else Mask(document.text, ignore).kept
    lines = (" ".join(line.split()) for line in kept.splitlines())
    return {_hash(line): line for line in lines if any(map(str.isalpha, line))}


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)
