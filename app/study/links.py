"""Which names in different articles name one person, judged from how often the corpus uses each.

"Ada N. Okafor" is Ada Okafor. A bare "Okafor" is she too if no other Okafor comes near her.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache

from implicata.lexicons.discourse import gender_of_name, given_names, nouns
from implicata.study.names import name_key, printable

_LEAD = 4
"""A bearer of a name is the one meant if named this many times as often as the next."""
_RARE = 20


class Links:
    """Takes the number of articles in which each (name, type) was found."""

    def __init__(self, found: Mapping[tuple[str, str], int]) -> None:
        self.articles: Counter[str] = Counter()
        self.as_person: Counter[str] = Counter()
        self.spelling: dict[str, str] = {}
        self.type: dict[str, str] = {}
        for (name, kind), count in sorted(found.items(), key=lambda item: (-item[1], item[0])):
            key = name_key(name)
            self.articles[key] += count
            if kind == "person":
                self.as_person[key] += count
            if key not in self.spelling:
                self.type[key] = kind
                self.spelling[key] = printable(name).removesuffix("’s").removesuffix("'s")
        self.usual: dict[str, str] = {}
        """For each form of a person's full name, the commonest form."""
        self._bearers: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._join_full_names()
        self.bearer = cache(self._bearer)
        self.bearers = cache(self._bearers_of)

    def _bearers_of(self, key: str) -> list[tuple[str, int]]:
        """The people whose surname this is, if the corpus uses it as one, commonest first."""
        found = _ranked(self._bearers[key]) if key in self._bearers else []
        is_surname = self.as_person[key] * _LEAD >= self.articles[key]
        # A full name that is rare beside the bare one is more often a slip than the person meant.
        return found if found and is_surname and found[0][1] * 5 >= self.articles[key] else []

    def is_also_a_thing(self, key: str) -> bool:
        """Like Jordan or Ford, so that only the type in each article can tell."""
        return (self.articles[key] - self.as_person[key]) * _LEAD > self.articles[key]

    def _bearer(self, key: str, gender: str) -> str | None:
        """The one who is meant by a bare surname, whose title may show a gender."""
        ranked = self.bearers(key)
        if gender:
            ranked = [pair for pair in ranked if gender_of_name(pair[0]) in (gender, "")]
            if ranked and not gender_of_name(ranked[0][0]):
                rivals = (n for name, n in ranked if gender_of_name(name))
                if next(rivals, 0) * _RARE >= ranked[0][1]:
                    return None
        return _leader(ranked)

    def _join_full_names(self) -> None:
        namesakes: defaultdict[tuple[str, str, str], dict[str, list[str]]] = defaultdict(dict)
        for key, count in self.as_person.items():
            # The tagger often takes an unfamiliar name for a place. A given name tips the scale.
            weight = 5 if key.partition(" ")[0] in given_names() else 2
            if count * weight >= self.articles[key] and (parts := self._parts(key)):
                self.type[key] = "person"
                given, middle, surname, generation = parts
                namesakes[given, surname, generation].setdefault(middle, []).append(key)
        for (_, surname, _), by_middle in namesakes.items():
            if len(by_middle) > 1 and "" in by_middle:
                counts = {m: self._total(keys) for m, keys in by_middle.items() if m}
                if middle := _leader(_ranked(counts)) or "":
                    by_middle[middle] += by_middle.pop("")
            for keys in by_middle.values():
                usual = max(keys, key=lambda key: (self.articles[key], -len(key), key))
                self.usual |= dict.fromkeys(keys, usual)
                self._bearers[surname][usual] = self._total(keys)

    def _total(self, keys: list[str]) -> int:
        return sum(self.articles[key] for key in keys)

    def _parts(self, key: str) -> tuple[str, str, str, str] | None:
        """The given name in full, the middle initials, the surname, and "jr" or the like."""
        words = key.split()
        last = nouns().get(words[-1]) if words else None
        generation = words.pop() if last and last.kind == "generation" else ""
        cut, spelled = len(words) - 1, self.spelling[key].split()
        # A particle belongs to the surname: "de Wit".
        while cut > 0 and spelled[cut - 1 : cut] and spelled[cut - 1].islower():
            cut -= 1
        if cut < 1:
            return None
        listed = given_names().get(words[0])
        middle = "".join(word if len(word) < 3 else word[0] for word in words[1:cut])
        return listed.full if listed else words[0], middle, " ".join(words[cut:]), generation


def _ranked(counts: Mapping[str, int]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))


def _leader(ranked: list[tuple[str, int]]) -> str | None:
    leads = len(ranked) == 1 or (ranked and ranked[0][1] >= _LEAD * ranked[1][1])
    return ranked[0][0] if leads else None
