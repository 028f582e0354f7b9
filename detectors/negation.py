"""The scope of negation, and the questions, conditions and wishes that assert nothing."""

from __future__ import annotations

from typing import NamedTuple

from implicata.detectors.reading import REACH, Reading
from implicata.detectors.roles import copula, is_verb
from implicata.detectors.words import Word

_SEE_THROUGH = ("ADV", "AUX", "PART", "DET")
_ABSENCE = ("without", "instead", "far", "not", "never")
_COMPARATIVE = ("JJR", "RBR")
_INHERITS = ("xcomp", "ccomp", "conj", "pcomp", "prep", "acomp", "attr", "dobj", "oprd", "advmod")


class Negation(NamedTuple):
    word: Word
    of_participant: bool
    """True in "nobody praised her", which says of no one that they dislike her."""


class Doubt(NamedTuple):
    word: Word
    reason: str


def negation(reading: Reading, word: Word) -> Negation | None:
    """What negates this predicate or modifier. Negation never leaves its clause."""
    verb = copula(word.head if word.dep == "amod" and word.head.dep == "attr" else word)
    found = _just_before(reading, word) or _on_verb(reading, word)
    if not found and verb is not word and is_verb(verb) and not _contrasted(word):
        found = _on_verb(reading, verb)
    if found:
        return None if _is_emphasis(reading, word, verb) else Negation(found, False)
    for part in [*verb.children, word.head] if word.dep == "amod" else verb.children:
        is_role = part.dep in ("nsubj", "nsubjpass", "dobj", "attr") or part is word.head
        if part.lower == "nothing" and reading.covering("influencer", part):
            continue
        role = part.child("pobj") if part.dep == "agent" else part if is_role else None
        if role and (nobody := _nobody(reading, role)):
            return None if _is_emphasis(reading, word, verb) else Negation(nobody, True)
    if word.pos == "NOUN" and (nobody := _nobody(reading, word)):
        return Negation(nobody, False)
    return None


def _negates(reading: Reading, word: Word) -> bool:
    return bool(reading.covering("negator", word)) and not reading.covering("not-negation", word)


def _just_before(reading: Reading, word: Word) -> Word | None:
    if word.dep == "pcomp":
        return next((w for w in reading.before(word, 2) if w.lower in _ABSENCE), None)
    for other in reading.before(word, 4):
        if _negates(reading, other):
            return other
        if other.pos not in _SEE_THROUGH:
            break
    return None


def _on_verb(reading: Reading, verb: Word) -> Word | None:
    for _ in range(REACH):
        for child in verb.children:
            if child.dep in ("neg", "advmod", "preconj") and _negates(reading, child):
                return child
        if verb.dep == "ccomp" and verb.head.lemma in ("think", "believe") and verb.i > verb.head.i:
            # "I don't think it is fair" means that it is not.
            return verb.head.child("neg")
        if verb.dep != "conj" or verb.child("nsubj", "nsubjpass", "aux", "auxpass"):
            return None
        if not any(w.lower in ("or", "nor") for w in verb.head.children if w.dep == "cc"):
            return None
        verb = verb.head
    return None


def _contrasted(word: Word) -> bool:
    """In "not cheap but excellent" the negation ends at "but"."""
    return word.dep == "conj" and any(child.lower == "but" for child in word.head.children)


def _nobody(reading: Reading, noun: Word) -> Word | None:
    for word in (noun, *(w for w in noun.children if w.dep in ("det", "amod", "preconj"))):
        if reading.covering("nobody", word) and not reading.covering("not-negation", word):
            return word
    return None


def _is_emphasis(reading: Reading, word: Word, verb: Word) -> bool:
    """Whether the form is that of "couldn't be prouder" or "can't praise her enough"."""
    able = any(child.lower in ("can", "ca", "could") for child in verb.children)
    near = [*reading.after(word, 5), *reading.before(word, 1)]
    extreme = word.tag in _COMPARATIVE or any(w.lower in ("enough", "more") for w in near)
    return extreme and (able or any(child.lower == "never" for child in verb.children))


def doubt(reading: Reading, word: Word) -> Doubt | None:
    """Why the text does not claim that this holds. A relative clause is taken for granted."""
    for _ in range(REACH):
        if is_verb(word) and (found := _doubt_of_verb(reading, word)):
            return found
        head = word.head
        if word.dep in ("xcomp", "ccomp", "dobj", "pobj", "pcomp", "acl"):
            governor = head.head if head.dep == "prep" else head
            wish = reading.matches["sentiment"].get(governor)
            if wish and "wants" in wish.entry.frames and governor.i < word.i:
                # "Warned that it is unsafe" does claim it.
                if word.dep == "ccomp" and word.tag in ("VBZ", "VBD") and wish.entry.sign < 0:
                    return None
                return Doubt(governor, "only wished for or feared")
            if word.dep in ("ccomp", "pcomp", "xcomp") and reading.has("irrealis", governor):
                return Doubt(governor, "only doubted or imagined")
        if word.dep not in _INHERITS or (word.dep == "conj" and word.child("nsubj", "nsubjpass")):
            return None
        if word.dep == "ccomp" and word.i < head.i:
            return None
        word = head
    return None


def _doubt_of_verb(reading: Reading, verb: Word) -> Doubt | None:
    if condition := _condition(reading, verb):
        return Doubt(condition, "only a condition")
    subject = verb.child("nsubj", "nsubjpass")
    for child in verb.children:
        if child.dep in ("aux", "advmod") and reading.has("possibility", child):
            if not (child.lower == "could" and verb.child("neg")):
                return Doubt(child, "only a possibility")
        elif child.dep == "advcl" and (condition := _condition(reading, child)):
            if any(w.tag == "MD" for w in verb.children) and condition.lower != "whether":
                return Doubt(condition, "depends on a condition")
        elif verb.dep == "advcl" and subject and child.dep == "aux" and child.i < subject.i:
            return Doubt(child, "only a condition")
    mark = _question_mark(reading, verb)
    return Doubt(mark, "only a question") if mark else None


def _condition(reading: Reading, verb: Word) -> Word | None:
    match = reading.in_clause("condition", verb)
    conceded = match and any(w.lower == "even" for w in reading.before(match.words[0], 1))
    return match.head if match and match.head.i < verb.i and not conceded else None


def _question_mark(reading: Reading, verb: Word) -> Word | None:
    if verb.dep not in ("ROOT", "ccomp", "conj", "parataxis"):
        return None
    # "Why did they close it?" takes the closing for granted.
    if any(child.lower in ("why", "how") for child in verb.children):
        return None
    sentence = reading.scene.sentences[verb.sentence]
    ends = [*verb.children, *sentence[-3:]] if verb.dep == "ROOT" else verb.children
    mark = next((word for word in ends if "?" in word.lower and word.i > verb.i), None)
    subject = verb.child("nsubj", "nsubjpass")
    if not mark and subject and verb.dep == "ccomp" and verb.children[0].dep == "aux":
        mark = next((w for w in reading.after(verb, REACH) if w.lower == "?"), None)
    return mark
