"""The shipped word lists with a user's overlays on top. A later line overrides an earlier one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from implicata.lexicons.discourse import speech_verbs
from implicata.lexicons.entries import ANY, Entry, kind_of, pos_of, read_entries, terms_of
from implicata.lexicons.tables import DATA, Row, read_table

_SHIPPED = {
    "sentiment": "sentiment*.tsv",
    "connotation": "connotation*.tsv",
    "effect": "idioms.tsv",
    "influencer": "influencers.tsv",
    "cue": "cues.tsv",
    "affix": "affixes.tsv",
}


@dataclass(frozen=True, slots=True)
class Lexicon:
    terms: dict[tuple[str, str], dict[str, Entry]]
    """The entries of each (kind, term), by part of speech."""
    speech: dict[str, str]
    """The words that report speech or thought, each with its kind."""
    overlaid: frozenset[str] = frozenset()
    """The first word of each term that a user's overlay lists."""

    def __iter__(self) -> Iterator[Entry]:
        return (entry for entries in self.terms.values() for entry in entries.values())

    def get(self, kind: str, term: str, pos: str) -> Entry | None:
        entries = self.terms.get((kind, term), {})
        return entries.get(pos) or entries.get(ANY)


def load_lexicon(overlays: Sequence[Path] = ()) -> Lexicon:
    """Read every list. A faulty line raises LexiconError with its file, line and remedy."""
    terms: dict[tuple[str, str], dict[str, Entry]] = defaultdict(dict)
    for kind, pattern in _SHIPPED.items():
        for path in sorted(DATA.glob(pattern)):
            for row in read_table(path.name, "term"):
                for entry in read_entries(row, kind, terms_of(row), pos_of(row) or ANY):
                    _put(terms[kind, entry.term], entry)
    overlaid = set()
    for path in overlays:
        for row in read_table(Path(path), "term"):
            kind = kind_of(row)
            for term in terms_of(row):
                _overlay(terms[kind, term], row, kind, term)
                overlaid.add(term.split()[0])
    speech = dict(speech_verbs())
    for (kind, term), entries in terms.items():
        for entry in entries.values() if kind == "speech" else ():
            if entry.sign:
                speech[term] = min(entry.frames)
            else:
                speech.pop(term, None)
    return Lexicon(dict(terms), speech, frozenset(overlaid))


def _overlay(entries: dict[str, Entry], row: Row, kind: str, term: str) -> None:
    """A line with no part of speech overrides the term under every one that it has."""
    named = pos_of(row)
    for pos in [named] if named else list(entries) or [ANY]:
        (entry,) = read_entries(row, kind, [term], pos, entries.get(pos))
        _put(entries, entry)


def _put(entries: dict[str, Entry], entry: Entry) -> None:
    old = entries.get(entry.pos)
    # One word can be several kinds of cue, so cue lines add and remove single frames.
    if old and entry.kind == "cue" and entry.frames:
        frames = old.frames | entry.frames if entry.sign else old.frames - entry.frames
        entry = replace(entry, frames=frames, sign=1)
    entries[entry.pos] = entry
