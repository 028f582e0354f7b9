"""Every noun phrase and pronoun, with a tight span. Links between them are made elsewhere."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from implicata.detectors.names import (
    MEASURES,
    MODIFIERS,
    TYPES,
    EntityType,
    Name,
    find_names,
    noun_class,
)
from implicata.detectors.words import Word
from implicata.lexicons.discourse import pronouns

Form = Literal["name", "pronoun", "role", "description"]

SUBJECTS = ("nsubj", "nsubjpass")
_ARGUMENTS = frozenset({*SUBJECTS, "dobj", "pobj", "dative"})
_OPENERS = MODIFIERS | {"det", "predet", "poss", "nummod"}
_RELATIVES = frozenset({"WP", "WP$", "WDT"})
_PLURALS = ("NNS", "NNPS")
_WIDEST = 12


@dataclass(slots=True, eq=False)
class Mention:
    """A noun phrase or pronoun, from `first` to `last` inclusive."""

    head: Word
    first: Word
    last: Word
    form: Form
    entity: int
    animate: bool
    """A person, a group or a body that can hold an attitude."""
    type: EntityType = "other"
    gender: str = ""
    """male, female or neuter; empty if the words do not show it."""
    plural: bool = False
    person: int = 0
    """1, 2 or 3 for a personal pronoun."""
    name: Name | None = None


def find_mentions(words: list[Word]) -> tuple[dict[Word, Mention], dict[Word, Mention]]:
    """The mentions by head word, in text order; and the smallest mention around each word."""
    named: dict[Word, Mention | None] = {}
    for name in find_names(words):
        named.update(dict.fromkeys(name.words, _from_name(name)))
    mentions: dict[Word, Mention] = {}
    for word in words:
        mention = named[word] if word in named else _from_word(word)
        if mention and mention.head is word:
            mentions[word] = mention
    around = dict(mentions)
    for mention in mentions.values():
        # An inner mention has the earlier head, so it has claimed its words already.
        for word in words[mention.first.i : mention.last.i + 1]:
            around.setdefault(word, mention)
    for word in reversed(words):
        if word.tag in _RELATIVES:
            if found := _antecedent(word, around):
                around[word] = found
        elif word.dep == "compound" and word not in around and word.head in around:
            around[word] = around[word.head]
    return mentions, around


def _from_name(name: Name) -> Mention | None:
    first, last = name.words[0], name.words[-1]
    roots = [w for w in name.words if w.head is w or not first.i <= w.head.i <= last.i]
    head = next((w for w in reversed(roots) if w.pos in ("PROPN", "NOUN")), last)
    if head.dep in MODIFIERS and (not name.core or name.type in ("group", "other")):
        return None
    if (article := head.child("det")) and 0 < first.i - article.i <= (3 if name.core else 4):
        first = article
    plural = head.tag in _PLURALS and name.type in ("group", "other", "organisation")
    mention = Mention(
        head, first, last, "role", head.i, name.type != "other", name.type, name.gender, plural
    )
    if name.core:
        mention.form, mention.name = "name", name
        if name.type == "other":
            # A lone, unclassified name that does something is most often a person or a firm.
            unclassified = last.entity_type in ("", "PRODUCT")
            mention.animate = unclassified and first is last and head.dep in SUBJECTS
        elif name.type == "place":
            # A country or a city acts; a river or a building does not.
            mention.animate = last.entity_type == "GPE" or noun_class(last).kind == "polity"
    return mention


def _from_word(word: Word) -> Mention | None:
    if word.pos in ("NOUN", "PROPN"):
        if (
            word.dep in MODIFIERS
            or word.entity_type in MEASURES
            or not word.text[0].isalnum()
            or "://" in word.text
        ):
            return None
        return _noun_phrase(word)
    if word.tag in _RELATIVES or word.pos not in ("PRON", "ADJ", "DET"):
        return None
    if word.pos != "PRON" and word.dep not in _ARGUMENTS:
        return None
    if pronoun := pronouns().get(word.lower):
        if word.dep in ("det", "mark") or (word.lower == "it" and _is_pleonastic(word)):
            return None
        animate = pronoun.gender != "neuter"
        kind: EntityType = "other" if not animate else "group" if pronoun.plural else "person"
        return Mention(
            word, word, word, "pronoun", word.i, animate, kind,
            pronoun.gender, pronoun.plural, pronoun.person,
        )  # fmt: skip
    if word.pos == "ADJ" and word.child("det") and not word.entity_type:
        return _noun_phrase(word)
    return None


def _noun_phrase(head: Word) -> Mention:
    first = head
    for child in head.children:
        if child.i > head.i:
            break
        if child.dep in _OPENERS and child.tag not in _RELATIVES:
            edge = _left_edge(child)
            if head.i - edge.i < _WIDEST:
                first = edge
                break
    noun = noun_class(head)
    kind = TYPES.get(noun.kind, "other")
    if not noun.kind and _names_people(head):
        kind = "person"
    plural = head.tag in _PLURALS or head.lower in ("people", "police")
    if plural and kind == "person":
        kind = "group"
    animate = kind != "other" and (kind != "place" or head.dep == "nsubj")
    form: Form = "role" if noun.kind == "role" else "description"
    return Mention(head, first, head, form, head.i, animate, kind, noun.gender, plural)


def _left_edge(word: Word) -> Word:
    for _ in range(_WIDEST):
        inner = next((c for c in word.children if c.pos not in ("PUNCT", "SPACE")), word)
        if inner.i >= word.i:
            break
        word = inner
    return word


def _names_people(noun: Word) -> bool:
    """For an unlisted noun: its ending, or a "who" after it."""
    if noun.lemma.endswith(("ist", "ian", "man", "ee")) and len(noun.lemma) > 7:
        return not noun.lemma.endswith(("list", "antee")) or noun.lemma.endswith("alist")
    clause = noun.child("relcl")
    return clause is not None and any(child.lower == "who" for child in clause.children)


def _is_pleonastic(it: Word) -> bool:
    """The "it" of "it is wrong to lie" and "it seems that" refers to nothing."""
    verb = it.head
    if it.dep not in SUBJECTS:
        return False
    if verb.lemma in ("rain", "snow"):
        return True
    clause = verb.child("ccomp", "xcomp")
    if verb.pos == "ADJ":
        return bool(clause or verb.child("advcl"))
    if verb.lemma in ("seem", "appear", "turn", "happen") or it.dep == "nsubjpass":
        return bool(clause and clause.dep == "ccomp" and clause.i > verb.i)
    if verb.lemma in ("be", "become", "remain", "take"):
        predicate = verb.child("acomp", "attr", "dobj")
        return bool(predicate and (predicate.lemma == "time" or (clause and clause.i > verb.i)))
    return False


def _antecedent(relative: Word, around: dict[Word, Mention]) -> Mention | None:
    clause = relative
    for _ in range(4):
        clause = clause.head
        if clause.dep == "relcl":
            return around.get(clause.head)
    return None
