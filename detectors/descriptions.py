"""Links "the senator", "the firm" and "the wetlands" to an earlier mention, where that is clear."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Mapping

from implicata.detectors.mentions import SUBJECTS, Mention
from implicata.detectors.names import MODIFIERS, Name, key, noun_class
from implicata.detectors.referents import Referents
from implicata.detectors.words import Word
from implicata.lexicons.discourse import nouns

_DEFINITE = ("the", "this", "that", "these", "those")
_ANY_FIRM = ("company", "firm", "corporation", "group", "organization", "organisation", "agency")
_ABBREVIATIONS = {"sen": "senator", "gov": "governor", "rep": "congressman", "dr": "doctor"}
_NEAR = 2
"""In sentences."""
_REMEMBERED = 6
_DOMINANT = 3


def link_appositions(mentions: Mapping[Word, Mention], referents: Referents) -> None:
    """ "Ada Okafor, the mayor" and "the mayor, Ada Okafor" are one person."""
    for word, mention in mentions.items():
        anchor = mentions.get(word.head) if word.dep == "appos" else None
        if not anchor or (word.child("conj") and not _one_person(mention, anchor)):
            continue
        one, other = referents[mention], referents[anchor]
        if (one.named and other.named) or mention.plural != anchor.plural:
            continue
        if "pronoun" in (mention.form, anchor.form) or not (one.named or other.named):
            continue
        clash = one.gender and other.gender and one.gender != other.gender
        # An unlisted noun is trusted only straight after a name: "Okafor, a luthier".
        adjacent = other.named and mention.first.i - anchor.last.i == 2
        unknown = "other" in (one.type, other.type)
        person = "person" in (one.type, other.type)
        if not clash and (one.type == other.type or (unknown and (adjacent or not person))):
            referents.link(mention, anchor)


def _one_person(mention: Mention, anchor: Mention) -> bool:
    """ "Okafor, a lawyer and a poet", not a list of several."""
    return anchor.type == mention.type == "person" and anchor.form == "name"


class Descriptions:
    """Hears each noun phrase in text order."""

    def __init__(self, words: list[Word], mentions: Mapping[Word, Mention], referents: Referents):
        self._words, self._mentions, self._referents = words, mentions, referents
        self._by_noun: defaultdict[tuple[str, bool], deque[tuple[Mention, frozenset[str]]]]
        self._by_noun = defaultdict(lambda: deque(maxlen=_REMEMBERED))
        self._organisations: deque[Mention] = deque(maxlen=_REMEMBERED)

    def hear(self, mention: Mention) -> Mention | None:
        """Take note of the mention, and give its antecedent if it has a clear one."""
        head = mention.head
        if mention.name:
            self._hear_name(mention, mention.name)
            return None
        modifiers = self._modifiers(head)
        if head.dep == "attr" and not mention.plural and mention.animate:
            self._hear_predicate(mention, modifiers)
            return None
        article = head.child("det", "poss")
        definite = article and (article.dep == "poss" or article.lower in _DEFINITE)
        found = None
        if definite and not self._referents[mention].named:
            found = self._antecedent(mention, modifiers)
        self._remember(head.lemma, mention, modifiers, found)
        return found

    def _hear_predicate(self, mention: Mention, modifiers: frozenset[str]) -> None:
        """After "Okafor is the mayor", "the mayor" is Okafor."""
        verb = mention.head.head
        subject = verb.child("nsubj")
        if subject in self._mentions and subject and not verb.child("neg", "aux"):
            self._remember(mention.head.lemma, self._mentions[subject], modifiers)

    def _hear_name(self, mention: Mention, name: Name) -> None:
        kind = self._referents[mention].type
        if kind == "person":
            start = name.core[0].i
            for word in self._words[max(start - 3, 0) : start]:
                attached = word.i >= mention.first.i or word.head is mention.head
                if attached and noun_class(word).kind in ("role", "honorific"):
                    role = _ABBREVIATIONS.get(key(word), key(word))
                    self._remember(role, mention, self._ranks(word))
        elif kind == "organisation" or (kind == "other" and mention.animate):
            self._organisations.append(mention)
            for word in name.core:
                if len(name.core) > 1 and noun_class(word).kind == "organisation":
                    self._remember(word.lower, mention, frozenset(map(key, name.core)))

    def _remember(
        self,
        noun: str,
        mention: Mention,
        modifiers: frozenset[str],
        antecedent: Mention | None = None,
    ) -> None:
        known = self._by_noun[noun, mention.plural]
        referent = self._referents[antecedent or mention]
        for i, (earlier, its_modifiers) in enumerate(known):
            if self._referents[earlier] is referent:
                modifiers |= its_modifiers
                del known[i]
                break
        known.append((mention, modifiers))

    def _ranks(self, role: Word) -> frozenset[str]:
        """The words that set a "former vice president" apart from a "president"."""
        before = self._words[max(role.i - 2, 0) : role.i]
        return _only_ranks(frozenset(word.lower for word in before))

    def _modifiers(self, head: Word) -> frozenset[str]:
        found = set()
        for child in head.children:
            if child.dep in MODIFIERS or child.dep == "nummod":
                found.add(key(child))
            elif child.dep == "poss":
                owner = self._mentions.get(child)
                first = self._referents[owner].mentions[0].head if owner else child
                found.add(f"of {first.i}")
            elif child.dep == "prep" and child.lower in ("of", "for"):
                found.add((child.child("pobj") or child).lower)
            elif child.dep in ("relcl", "acl") and self._words[head.i + 1].text != ",":
                # "The man who left" says which man, and so introduces him.
                found.add(f"that {child.lemma}")
        return frozenset(found)

    def _antecedent(self, mention: Mention, modifiers: frozenset[str]) -> Mention | None:
        head = mention.head
        fitting = [
            earlier
            for earlier, its in self._by_noun.get((head.lemma, mention.plural), ())
            if modifiers <= its
            and (mention.form != "role" or _only_ranks(its) - {"prime"} <= modifiers)
            and not (earlier.head.head is head.head and head.head is not head)
        ]
        if not fitting and head.lower in _ANY_FIRM and not modifiers:
            near = [m for m in self._organisations if head.i - m.head.i > 0 and _near(m, head)]
            near = [m for m in near if m.head.head is not head.head]
            fitting = [m for m in near if m.head.dep in SUBJECTS] or near
            fitting = [m for m in fitting if _may_be(m, head.lower)]
        if len({self._referents[m] for m in fitting}) > 1:
            fitting = self._narrow(fitting, mention)
        return fitting[-1] if len({self._referents[m] for m in fitting}) == 1 else None

    def _narrow(self, rivals: list[Mention], mention: Mention) -> list[Mention]:
        """Of two presidents, "the president" is the text's main one, or else the one at hand."""
        named = [m for m in rivals if self._referents[m].named and mention.form == "role"]
        heard = [self._referents[m].heard for m in named]
        leading = [
            m for m, n in zip(named, heard, strict=True) if n >= _DOMINANT * (sum(heard) - n)
        ]
        return leading or [m for m in rivals if _near(m, mention.head)]


def _only_ranks(modifiers: frozenset[str]) -> frozenset[str]:
    listed = nouns()
    return frozenset(m for m in modifiers if m in listed and listed[m].kind == "rank")


def _near(mention: Mention, word: Word) -> bool:
    return word.sentence - mention.head.sentence <= _NEAR


def _may_be(organisation: Mention, noun: str) -> bool:
    """The Senate and the White House are not "the company"."""
    last = organisation.last
    public = noun_class(last).kind == "organisation" and last.lower not in (*_ANY_FIRM, "bank")
    return last.lower != "house" and not (public and noun in _ANY_FIRM[:3])
