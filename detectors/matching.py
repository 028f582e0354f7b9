"""Finds the lexicon's terms in a document in one pass. Where terms overlap, the longest wins."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from implicata.detectors.headlines import is_title
from implicata.detectors.words import Word
from implicata.lexicons.entries import ANY, GAP, Entry

_WIDEST_GAP = 4
_TAGS = {"verb": ("VERB", "AUX"), "noun": ("NOUN", "PRON"), "adj": ("ADJ",), "adv": ("ADV",)}
_APOSTROPHES = str.maketrans("’", "'")


@dataclass(slots=True)
class Match:
    entry: Entry
    words: list[Word]
    head: Word

    @property
    def preposition(self) -> Word | None:
        """The last word of a term such as "approve of", whose object is the term's object."""
        last = self.words[-1]
        return last if last is not self.head and last.child("pobj", "pcomp") else None


Matches = dict[Word, Match]
"""The matches of one list, by their head word."""


class Matcher:
    def __init__(self, entries: Iterable[Entry]) -> None:
        # Keyed by first word and then by second, so that a common verb costs two look-ups.
        self._index: dict[str, dict[str, list[tuple[str, Entry]]]] = {}
        for entry in entries:
            first, *rest = (word for word in entry.words if word != GAP)
            bucket = self._index.setdefault(first, {}).setdefault(rest[0] if rest else "", [])
            lists = entry.frames if entry.kind == "cue" else (entry.kind,)
            bucket += ((name, entry) for name in lists)

    def __call__(self, sentences: list[list[Word]]) -> dict[str, Matches]:
        """The matches of each kind of lexicon, and of each frame of cue."""
        found: dict[str, Matches] = defaultdict(dict)
        for sentence in sentences:
            forms = [(word.lower.translate(_APOSTROPHES), word.lemma) for word in sentence]
            titled = is_title(sentence)
            rivals: dict[str, list[Match]] = defaultdict(list)
            for at, word in enumerate(sentence):
                for name, entry in self._candidates(word, forms, at):
                    words = _follow(entry, sentence, forms, at) if entry.words[1:] else [word]
                    if not words or not _fits(entry, head := _head(entry, words), len(words)):
                        continue
                    if entry.kind == "cue" or not _in_name(head, titled):
                        rivals[name].append(Match(entry, words, head))
            for name, matches in rivals.items():
                _keep_longest(matches, found[name])
        return found

    def _candidates(
        self, word: Word, forms: list[tuple[str, str]], at: int
    ) -> list[tuple[str, Entry]]:
        candidates: list[tuple[str, Entry]] = []
        for form in forms[at] if forms[at][0] != forms[at][1] else forms[at][:1]:
            if not (by_second := self._index.get(form)):
                continue
            candidates += by_second.get("", ())
            if len(by_second) > ("" in by_second):
                near = dict.fromkeys(
                    f for pair in forms[at + 1 : at + _WIDEST_GAP + 2] for f in pair
                )
                near.update((child.lower, None) for child in word.children if child.pos == "ADP")
                for second in near:
                    candidates += by_second.get(second, ())
        return candidates


def _follow(
    entry: Entry, sentence: list[Word], forms: list[tuple[str, str]], at: int
) -> list[Word] | None:
    words, gap = [sentence[at]], False
    for wanted in entry.words[1:]:
        if wanted == GAP:
            gap = True
            continue
        places = range(at + 1 + gap, min(at + 2 + gap * _WIDEST_GAP, len(sentence)))
        word = next((sentence[place] for place in places if wanted in forms[place]), None)
        if word is None and entry.pos == "verb":
            word = _detached(words, wanted)
        if word is None or (gap and _crosses_clause(sentence[at + 1 : word.i - sentence[0].i])):
            return None
        words.append(word)
        at, gap = word.i - sentence[0].i, False
    return words


def _detached(words: list[Word], wanted: str) -> Word | None:
    """A particle or preposition that stands apart from its verb, as in "let the voters down"."""
    for child in words[0].children:
        attached = child.dep in ("prt", "prep", "dative", "advmod") and child.i > words[-1].i
        if attached and child.lower == wanted:
            return child
    return None


def _crosses_clause(gap: list[Word]) -> bool:
    return any(word.lower in (",", ";", ":") for word in gap[:_WIDEST_GAP])


def _head(entry: Entry, words: list[Word]) -> Word:
    if len(words) == 1 or entry.pos == "verb":
        return words[0]
    outermost = [word for word in words if word.head is word or word.head not in words] or words
    return outermost[0 if entry.pos == ANY else -1]


def _fits(entry: Entry, word: Word, length: int) -> bool:
    """Whether the word has the entry's part of speech, allowing for the tagger's usual slips."""
    if entry.pos == ANY or word.pos in _TAGS[entry.pos]:
        return True
    if entry.pos == "verb":
        return word.child("dobj") is not None
    if entry.pos == "noun":
        return length > 1 or word.pos == "PROPN" or word.dep in ("dobj", "pobj", "nsubj")
    if length == 1 and word.lower != entry.term:
        return False
    if entry.pos == "adv":
        return length > 1 or word.lower.endswith("ly")
    described = word.dep in ("amod", "acomp", "oprd") or word.pos == "PROPN"
    participle = word.tag in ("VBG", "VBN") and not word.child("dobj")
    return length > 1 or described or participle or word.dep == "compound"


def _in_name(word: Word, titled: bool) -> bool:
    """The words of "Justice Department" and "Great Britain" say nothing good or bad."""
    if not word.text[0].isupper() or word.pos not in ("PROPN", "ADJ", "NOUN"):
        return False
    if titled:
        return word.entity_type in ("PERSON", "GPE")
    named = word.entity_type != "" or word.pos == "PROPN"
    # A lone exclamation is often tagged as a name.
    alone = word.head is word and all(child.pos == "PUNCT" for child in word.children)
    return named and not alone


def _keep_longest(matches: list[Match], kept: Matches) -> None:
    def rank(match: Match) -> tuple[int, bool]:
        tags = _TAGS.get(match.entry.pos, ())
        return -len(match.words), match.head.pos not in tags

    taken: set[Word] = set()
    for match in sorted(matches, key=rank):
        if taken.isdisjoint(match.words):
            taken.update(match.words)
            kept[match.head] = match
