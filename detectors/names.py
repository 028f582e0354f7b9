"""Proper names: where each begins and ends, its titles, and what kind of thing it names."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, TypeAlias

from implicata.detectors.words import Word
from implicata.lexicons.discourse import Noun, given_names, nouns

EntityType: TypeAlias = Literal["person", "organisation", "place", "group", "other"]

MEASURES = frozenset({"DATE", "TIME", "MONEY", "PERCENT", "QUANTITY"})
_NUMBERS = MEASURES | {"CARDINAL", "ORDINAL"}
MODIFIERS = frozenset({"compound", "nmod", "amod"})
TYPES: dict[str, EntityType] = {
    **dict.fromkeys(("PERSON", "PER", "honorific", "role", "kin", "person"), "person"),
    **dict.fromkeys(("ORG", "organisation", "company"), "organisation"),
    **dict.fromkeys(("GPE", "LOC", "FAC", "place", "polity"), "place"),
    **dict.fromkeys(("NORP", "group"), "group"),
}
"""By the pipeline's entity label, or by a noun's kind."""
_LOCATIVE = ("in", "near", "at", "across", "outside", "into", "around")
_LONGEST = 12
_UNLISTED = Noun()


@dataclass(slots=True)
class Name:
    words: list[Word]
    """With its titles."""
    core: list[Word]
    """Without its titles or article. Empty for a bare title, as in "the President"."""
    type: EntityType
    gender: str = ""


def key(word: Word) -> str:
    """One spelling for "U.S." and "US", "Mr." and "MR"."""
    return word.lower.replace(".", "")


def noun_class(word: Word) -> Noun:
    listed = nouns()
    return listed.get(key(word)) or listed.get(word.lemma, _UNLISTED)


def find_names(words: list[Word]) -> Iterator[Name]:
    surnames = {
        word.text
        for before, word in pairwise(words)
        if (word.entity_type == "PERSON" and not word.begins_entity)
        or (word.pos == "PROPN" and before.head is word and before.lower in given_names())
    }
    _mend_tags(words, surnames)
    common = {word.text for word in words if word.text.islower()}
    for run in _runs(words):
        for part in _parts(run, surnames):
            while part and not _is_capital(part[-1]) and part[-1].pos not in ("NOUN", "NUM"):
                part.pop()
            while part and not _is_capital(part[0]) and part[0].pos != "NOUN":
                del part[0]
            if len(part) > 1 and part[-1].entity_type == "PERSON":
                _trim(part, common)
            if any(w.pos in ("PROPN", "NOUN") and _is_capital(w) for w in part):
                yield _read(part, surnames)


def _mend_tags(words: list[Word], surnames: set[str]) -> None:
    """A surname that opens a sentence, such as "Sessions", is often tagged as a common noun."""
    for word in words:
        if word.pos == "NOUN" and word.text in surnames and word.text[0].isupper():
            word.pos, word.tag, word.lemma = "PROPN", "NNP", word.lower


def _trim(name: list[Word], common: set[str]) -> None:
    """Drops the capitalised word that a headline has stuck to a name: "Okafor Says"."""
    if name[-1].lower in ("said", "says") and name[-1].lower in common and len(name) > 2:
        name.pop()
    first = name[0]
    stray = first.lower in common or (first.text.isupper() and not name[-1].text.isupper())
    listed = noun_class(first).kind or first.lower in given_names() or len(key(first)) < 3
    if (
        stray
        and not listed
        and (key(name[1]) in given_names() or first.lower == "said")
        and len(name) > 2
    ):
        del name[0]


def _is_capital(word: Word) -> bool:
    """Scripts without case, and names typed in lower case, count if they were tagged as names."""
    return word.pos == "PROPN" or word.text[0].isupper()


def _runs(words: list[Word]) -> Iterator[list[Word]]:
    """Entities and proper nouns, each with the neighbours that continue it."""
    run: list[Word] = []
    for word in words:
        named = word.entity_type not in _NUMBERS if word.entity_type else word.pos == "PROPN"
        if not named and run and word.text == "-" and word.start == run[-1].end:
            run.append(word)
            continue
        if named and not word.text[0].isalpha():
            named = bool(word.entity_type) and not word.text.isspace() and word.text not in '"“”()'
        if run and not (named and len(run) < _LONGEST and _continues(run, word)):
            yield run
            run = []
        if named:
            run.append(word)
    if run:
        yield run


def _continues(run: list[Word], word: Word) -> bool:
    last = run[-1]
    if word.sentence != last.sentence:
        return False
    if word.entity_type and not word.begins_entity:
        return True
    if last.text == "-":
        return word.start == last.end and word.text[0].isupper() and len(run) > 1
    kind = noun_class(last).kind
    if kind == "honorific" or noun_class(word).kind == "generation":
        return True
    if last.text.islower() != word.text.islower() or last.dep not in MODIFIERS:
        return False
    if last.entity_type and word.entity_type:
        # Many surnames are also places: "Jamal Washington".
        surname = word.entity_type == "PERSON" or (word.entity_type == "GPE" and last.head is word)
        return key(last) in given_names() and surname
    # "Ohio Governor": the place is a name of its own.
    return not (last.entity_type and noun_class(word).kind in ("role", "honorific", "rank"))


def _parts(run: list[Word], surnames: set[str]) -> Iterator[list[Word]]:
    """Splits what was tagged as one name and is two: "told Okafor Brandt had left"."""
    start = 0
    person = run[-1].entity_type == "PERSON"
    for i, (left, right) in enumerate(pairwise(run), 1):
        apart = left.dep in ("dobj", "dative", "pobj") and right.dep in ("nsubj", "poss")
        if (
            (person and (left.tag == "POS" or (apart and key(left) not in given_names())))
            or (left.lower in ("and", "v.", "vs.") and (person or right.text in surnames))
            or (noun_class(left).kind == "polity" and key(right) in given_names())
        ):
            yield run[start:i]
            start = i
    yield run[start:]


def _read(words: list[Word], surnames: set[str]) -> Name:
    core = words[1:] if words[0].lower == "the" and len(words) > 1 else words
    kinds = [noun_class(word).kind for word in core]
    label = TYPES.get(core[-1].entity_type, "other")
    titled = [i for i, kind in enumerate(kinds[:-1]) if kind in ("honorific", "role", "kin")]
    given = given_names().get(key(core[0]))
    if kinds[-1] in ("role", "kin", "person") and core[-1].tag not in ("NNPS", "NNS"):
        # King and Bishop are also surnames.
        surname = given or "honorific" in kinds or core[-1].entity_type == "PERSON"
        if not (surname or (len(words) == 1 and core[0].text in surnames)) or kinds[0] == "rank":
            return Name(words, [], "person", noun_class(core[-1]).gender)
    ending = TYPES.get(kinds[-1])
    if kinds == ["polity"]:
        return Name(words, core, "place")
    if ending in ("organisation", "place") and not (label == "person" and (given or titled)):
        return Name(words, core, label if label in ("organisation", "place") else ending)
    if titled and not (given and titled[0]) and (label == "person" or _is_title(core, titled[-1])):
        gender = next(filter(None, (noun_class(core[i]).gender for i in titled)), "")
        rest = core[titled[-1] + 1 :]
        if rest[0].lower in ("of", "-"):
            return Name(words, [], "person", gender)
        given = given_names().get(key(rest[0])) if len(rest) > 1 else None
        return Name(words, rest, "person", gender or (given.gender if given else ""))
    # A given name and one more word is tagged as a place whenever the surname is unfamiliar.
    located = label == "place" and core[-1].dep == "pobj" and core[-1].head.lower in _LOCATIVE
    located = located or (label == "place" and core[-1].tag == "NNPS")
    if given and (label in ("person", "other") or (len(core) == 2 and not located)):
        return Name(words, core, "person", given.gender)
    if label == "other" and ending and core[-1].tag in ("NNPS", "NNS"):
        label = "group"
    return Name(words, core, label)


def _is_title(core: list[Word], i: int) -> bool:
    """ "President Okafor" is a person whatever the tagger says. "General Electric" is not."""
    tagged_with_name = core[i].entity_type and not core[i + 1].begins_entity
    return not tagged_with_name or noun_class(core[i]).kind == "honorific"
