"""A guess at the sign of an unlisted adjective, from its affix and its stem."""

from __future__ import annotations

from dataclasses import replace

from implicata.lexicons.entries import Entry
from implicata.lexicons.lexicon import Lexicon

_SHORTEST_STEM = 3


class Affixes:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        affixes = [entry for entry in lexicon if entry.kind == "affix" and entry.sign]
        self._affixes = sorted(affixes, key=lambda entry: -len(entry.term))
        self._prefixes = tuple(e.term.rstrip("-") for e in affixes if e.term.endswith("-"))
        self._suffixes = tuple(e.term.lstrip("-") for e in affixes if e.term.startswith("-"))

    def guess(self, spelling: str) -> Entry | None:
        """An entry for `spelling`, which is the word with whatever is hyphenated to it."""
        if not (spelling.startswith(self._prefixes) or spelling.endswith(self._suffixes)):
            return None
        for affix in self._affixes:
            stem = _strip(spelling, affix)
            if stem is None:
                continue
            sign, score, why = affix.sign, affix.score, affix.term
            if "fixed" not in affix.frames:
                if not (listed := self._stem(stem, affix.term.endswith("-"))):
                    continue
                sign, why = sign * listed.sign, f"{affix.term} on {listed.term}"
                score *= max(listed.score, 0.8)
            return replace(affix, term=why, sign=sign, score=score, frames=frozenset({"judges"}))
        return None

    def _stem(self, stem: str, prefixed: bool) -> Entry | None:
        spellings = (stem,) if prefixed else (stem, f"{stem}e", f"{stem[:-1]}y", stem[:-1])
        for spelling in spellings:
            for kind in ("sentiment", "connotation"):
                for pos in ("adj",) if prefixed else ("noun", "verb"):
                    entry = self._lexicon.get(kind, spelling, pos)
                    # "Unworried" describes a mood, and judges nobody.
                    if entry and entry.sign and not (prefixed and "feels" in entry.frames):
                        return entry
        return None


def _strip(spelling: str, affix: Entry) -> str | None:
    letters = affix.term.strip("-")
    if affix.term.endswith("-"):
        stem = spelling.removeprefix(letters)
        # Without its hyphen, "ill" is only the start of "illustrated".
        if "fixed" in affix.frames and not stem.startswith("-"):
            return None
    else:
        stem = spelling.removesuffix(letters)
    return stem.strip("-") if _SHORTEST_STEM <= len(stem) < len(spelling) else None
