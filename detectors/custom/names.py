"""Finds listed names in tokens, and links pronouns to them by salience. Needs no parse."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from implicata.detectors.custom.language import WordLists, fold, lower
from implicata.detectors.mentions import Mention
from implicata.detectors.referents import Entity
from implicata.detectors.words import Word
from implicata.lexicons.discourse import gender_of_name

if TYPE_CHECKING:
    from spacy.language import Language

# Lappin and Leass's weights. With no parse, a sentence's first mention counts as its subject.
_RECENCY, _SUBJECT = 100.0, 80.0
_MOST_ENDINGS = 2


@dataclass(slots=True)
class _Candidate:
    number: int
    gender: str
    salience: float = 0.0
    sentence: int = 0


class Names:
    """`aliases` gives the entity that each name stands for."""

    def __init__(self, aliases: Mapping[str, str], nlp: Language, lists: WordLists) -> None:
        self._lists = lists
        self._listed: dict[tuple[str, ...], tuple[str, str]] = {}
        for alias, entity in aliases.items():
            self._listed[tuple(fold(token.text) for token in nlp.make_doc(alias))] = alias, entity
        self._prefixes = {words[:size] for words in self._listed for size in range(len(words))}

    def find(self, words: Sequence[Word]) -> tuple[dict[Word, Mention], dict[int, Entity]]:
        """The mentions by head word, and the entities that they are of."""
        mentions: dict[Word, Mention] = {}
        numbers: dict[str, int] = {}
        people: dict[str, _Candidate] = {}
        recent: dict[int, _Candidate] = {}
        sentence = -1
        for first, last, name in self._names_and_pronouns(words):
            opens, sentence = first.sentence != sentence, first.sentence
            if opens:
                recent = {n: c for n, c in recent.items() if c.sentence >= sentence - 1}
                for candidate in recent.values():
                    candidate.salience /= 2
            if name:
                number = numbers.setdefault(name, len(numbers))
                mentions[last] = Mention(last, first, last, "name", number, True)
                # Initials name a party or a firm, which is no "he" or "she".
                if name.isupper():
                    continue
                found = people.setdefault(name, _Candidate(number, gender_of_name(fold(name))))
            elif antecedent := _resolve(self._pronoun(first), recent):
                found = antecedent
                mentions[last] = Mention(last, first, last, "pronoun", found.number, True, person=3)
            else:
                continue
            carried = found.salience if found.number in recent else 0
            found.salience, found.sentence = carried + _RECENCY + _SUBJECT * opens, sentence
            recent[found.number] = found
        return mentions, {number: Entity(name, "other") for name, number in numbers.items()}

    def _names_and_pronouns(self, words: Sequence[Word]) -> Iterator[tuple[Word, Word, str]]:
        """The first and last word of each, and a name's entity. The longest name wins."""
        solid = [word for word in words if not word.text.isspace()] if self._listed else []
        at = 0
        while at < len(solid):
            size, entity = max(self._matches(solid, at), default=(1, ""))
            if entity or self._pronoun(solid[at]):
                yield solid[at], solid[at + size - 1], entity
            at += size

    def _matches(self, words: Sequence[Word], at: int) -> Iterator[tuple[int, str]]:
        before: tuple[str, ...] = ()
        while before in self._prefixes and at + len(before) < len(words):
            text = words[at + len(before)].text
            for stem in self._stems(fold(text)):
                alias, entity = self._listed.get((*before, stem), ("", ""))
                # The surname Portas is not the common noun "portas".
                if entity and (before or alias.islower() or not text.islower()):
                    yield len(before) + 1, entity
                    break
            before += (fold(text),)

    def _pronoun(self, word: Word) -> str:
        stems = self._stems(lower(word.text))
        return next(filter(None, map(self._lists.pronouns.get, stems)), "")

    def _stems(self, text: str) -> list[str]:
        """The word itself, and then without one ending or two."""
        stems = shorter = [text]
        for _ in range(_MOST_ENDINGS):
            endings = self._lists.endings
            shorter = [s.removesuffix(e) for s in shorter if s.endswith(endings) for e in endings]
            stems = stems + shorter
        return list(dict.fromkeys(stems))


def _resolve(role: str, recent: Mapping[int, _Candidate]) -> _Candidate | None:
    """The most salient of those who fit. The link settles a gender that was not known."""
    genders = {"male": ("male", ""), "female": ("female", ""), "female-or-plural": ("female",)}
    fitting = [c for c in recent.values() if c.gender in genders.get(role, (c.gender,))]
    found = max(fitting, key=lambda candidate: candidate.salience, default=None)
    if found and role in ("male", "female"):
        found.gender = role
    return found
