"""Opinions that belong to whoever is speaking: "a reckless plan", "sadly", "shame on them"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from implicata.detectors import clauses, roles
from implicata.detectors.described import Judged, described, predicated
from implicata.detectors.matching import Match
from implicata.detectors.negation import doubt
from implicata.detectors.opinions import Opinion, compose
from implicata.detectors.reading import Options, Reading
from implicata.detectors.words import Word

_IN_PASSING = {"attributive", "judging noun", "possessed quality", "exclamation"}
_PREDICATES = ("attr", "acomp", "oprd", "dobj", "pobj", "ccomp")


def is_judgement(reading: Reading, match: Match) -> bool:
    """Words of feeling judge too, where nobody is named as feeling: "It is a relief that"."""
    word, frames = match.head, match.entry.frames
    if not frames & {"feels", "wants", "stirs"}:
        return True
    if "stirs" in frames:
        return word.tag == "VBG" and not word.child("dobj") and len(match.words) == 1
    if "wants" in frames or word.dep not in ("attr", "acomp") or word.child("poss"):
        return False
    subject = word.head.child("nsubj", "csubj")
    if not subject or not (roles.is_verb(subject) or reading.has("anaphor", subject)):
        return False
    return word.pos == "NOUN" or clauses.complement(word, word.head) is not None


def read_judgement(reading: Reading, match: Match) -> Iterator[Opinion]:
    word = match.head
    construction, targets, holder = _judged(reading, match)
    if _is_unclaimed(reading, word, construction):
        return
    if not (opinion := compose(reading, match, construction, holder, targets)):
        return
    yield opinion
    than = roles.preposition_object(word, "than") if word.pos == "ADJ" else None
    if than and than.pos in ("NOUN", "PROPN"):
        # Whatever a thing is better than comes off worse.
        yield replace(
            opinion,
            sign=-opinion.sign,
            features={**opinion.features, "standard of comparison": 1},
            targets=roles.spread(reading, [(than, roles.SURE)]),
            reason=f"{opinion.reason}, by comparison",
            facet="c",
        )


def read_accusation(reading: Reading, match: Match) -> Iterator[Opinion]:
    """To name a fraud is to report; to say that something is a fraud is to judge it."""
    word, entry = match.head, match.entry
    if entry.sign < 0 and not roles.is_verb(word) and not reading.covering("sentiment", word):
        for opinion in read_judgement(reading, match) if word.dep in _PREDICATES else ():
            if not opinion.features.keys() & _IN_PASSING:
                opinion.features["by connotation"] = 1
                yield opinion


def _judged(reading: Reading, match: Match) -> Judged:
    word, entry = match.head, match.entry
    if "addresses" in entry.frames:
        return Judged("address", _addressed(reading, match))
    if "comments" in entry.frames:
        return Judged("comment", _commented(reading, match))
    if entry.pos == "verb" and "judges" in entry.frames and word.dep not in ("amod", "acomp"):
        doers = roles.members(reading, roles.agent(reading, word), word)
        deeds = clauses.deeds(reading, *match.words) or [[(word, roles.SURE)]]
        return Judged("judging verb", deeds + doers)
    if entry.pos == "adv" or word.pos == "ADV":
        return Judged("judging adverb", _modified(reading, word))
    return described(reading, match)


def _is_unclaimed(reading: Reading, word: Word, construction: str) -> bool:
    """A question about "that awful plan" still calls it awful; "Is the plan awful?" does not."""
    if construction in ("attributive", "judging noun"):
        noun = word.head if word.dep == "amod" else word
        definite = any(w.dep == "poss" or w.lower[:2] == "th" for w in noun.children[:2])
        if definite or noun.pos == "PROPN":
            return False
    return doubt(reading, word.head if word.dep == "amod" else word) is not None


def _commented(reading: Reading, match: Match) -> list[Options]:
    word = match.head
    if word.dep == "advmod" and word.head.pos == "ADJ":
        word = roles.copula(word.head)
    if word.dep == "attr":
        return predicated(reading, word, word.head).targets
    if word.dep in ("dobj", "pobj", "nsubj", "amod"):
        clause = clauses.complement(word)
        return clauses.statements(reading, clause) if clause else []
    verb = roles.clause_of(word)
    if verb not in match.words and roles.is_verb(verb):
        return clauses.statements(reading, verb)
    named = roles.addressee(reading, match.words[-1])
    targets = [[(named, roles.LIKELY)]] if named else []
    if deeds := clauses.deeds(reading, *match.words):
        return targets + deeds
    found = clauses.neighbour(reading, match.words)
    return targets + (clauses.statements(reading, found, roles.LIKELY) if found else [])


def _addressed(reading: Reading, match: Match) -> list[Options]:
    last = match.words[-1]
    thing = last.child("pobj", "dobj", "nsubj")
    if not thing or thing.i < last.i:
        thing = next((w for w in reading.after(last, 5) if w in reading.scene.mentions), None)
    before = next(reading.before(match.words[0], 1), None)
    if not thing or (before and before.pos in ("VERB", "NOUN")):
        return []
    # A doubtful phrase such as "down with" is a cry only where a sentence or a quotation starts.
    if match.entry.score <= 0.5 and before and (before.text.isalnum() or before.text == ","):
        return []
    targets = roles.spread(reading, [(thing, roles.SURE)])
    # In "Hats off to Ines, who mended it" the relative clause gives the reason.
    reason = thing.child("relcl")
    given = clauses.statements(reading, reason, 0.85) if reason else []
    return targets + (clauses.deeds(reading, match.head, thing) or given)


def _modified(reading: Reading, adverb: Word) -> list[Options]:
    head = adverb.head if adverb.dep != "conj" else adverb.head.head
    if head.pos == "VERB" and head.dep not in ("amod", "acomp"):
        return [[(head, roles.SURE)]]
    # Before a plain adjective, as in "terribly kind", it is only a word of degree.
    participle = head.tag in ("VBN", "VBG") or head.lower.endswith("ed")
    return roles.spread(reading, roles.subject(reading, head)) if participle else []
