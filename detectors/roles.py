"""Who does what to whom, read through passives, control, relative clauses and coordination."""

from __future__ import annotations

from itertools import islice, takewhile

from implicata.detectors.matching import Match
from implicata.detectors.reading import REACH, Options, Reading
from implicata.detectors.words import Word

SURE = 0.97
"""The probability of a role that the parse gives directly."""
LIKELY = 0.92
"""The probability of a role that is carried over from another clause."""

_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
_RELATIVE = ("WDT", "WP")
_MEASURES = ("DATE", "TIME", "PERCENT", "QUANTITY")


def is_verb(word: Word) -> bool:
    return word.pos in ("VERB", "AUX")


def conjuncts(word: Word, most: int | None = None) -> list[Word]:
    """`word` and the words coordinated after it."""
    found = [word]
    for member in found:
        if most and len(found) >= most:
            break
        found += (child for child in member.children if child.dep == "conj")
    return found


def preposition_object(word: Word, *prepositions: str) -> Word | None:
    for child in word.children:
        if child.dep in ("prep", "agent", "dative") and child.lower in prepositions:
            return child.child("pobj", "pcomp")
    return None


def is_passive(verb: Word) -> bool:
    for _ in range(REACH):
        if verb.tag not in ("VBN", "VBD") or (verb.child("dobj") and not verb.child("auxpass")):
            return False
        if verb.child("auxpass", "nsubjpass", "agent"):
            return True
        if verb.child("nsubj", "aux"):
            return False
        if verb.dep != "conj":
            return verb.dep in ("acl", "advcl", "amod", "acomp", "oprd")
        verb = verb.head
    return False


def copula(word: Word) -> Word:
    """The verb that links a predicate adjective or noun to its subject, or else the word."""
    member = word
    for _ in range(REACH):
        if member.dep != "conj" or (is_verb(member.head) and member.head.dep != "acomp"):
            break
        member = member.head
    return member.head if member.dep in ("acomp", "attr") else word


def core(reading: Reading, word: Word) -> Word:
    """What a phrase is really about: "who" is its antecedent, and "dozens of cats" are cats."""
    if word.tag in _RELATIVE or word.lower == "that":
        clause = next((w for w in islice(word.ancestors(), 4) if w.dep in ("relcl", "acl")), None)
        word = clause.head if clause else word
    if word.tag == "CD" or reading.has("portion", word) or word.lemma.endswith("ful"):
        return preposition_object(word, "of") or word
    return word


def subject(reading: Reading, predicate: Word) -> Options:
    """The grammatical subject, supplied from the clause above where it is left unsaid."""
    word, score = copula(predicate), SURE
    for _ in range(REACH):
        if own := _own_subject(word):
            return [(core(reading, own), score)]
        head, score = word.head, LIKELY
        if word.dep == "amod":
            return [(head, SURE)]
        if word.dep == "pcomp":
            head = head.head
            if blamed := _blamed(reading, word.head):
                return [(core(reading, blamed), score)]
            if reading.covering("sentiment", head) and head.dep == "dobj":
                head = head.head
        elif word.dep in ("xcomp", "ccomp", "advcl", "oprd") and (
            done := _controller(reading, word)
        ):
            return done
        if word.dep in ("acl", "relcl", "pcomp") and head.pos in ("NOUN", "PROPN", "PRON"):
            if word.dep != "pcomp" and not is_infinitive(word):
                return [(core(reading, head), score)]
            if holder := owner(reading, head):
                return holder
            if head.lemma == "order":
                head = head.head.head
            elif not _is_had(reading, head):
                return []
            else:
                head = head.head
        elif head is word or word.dep in ("csubj", "parataxis", "nsubj", "dobj", "pobj"):
            return []
        word = copula(head)
    return []


def is_infinitive(verb: Word) -> bool:
    return any(child.tag == "TO" for child in verb.children)


def _own_subject(verb: Word) -> Word | None:
    subjects = [child for child in verb.children if child.dep in _SUBJECTS]
    if subjects:
        return subjects[-1]
    names = (w for w in verb.children if w.pos == "PROPN" and w.i == verb.i - 1)
    return next(names, None)


def _is_had(reading: Reading, noun: Word) -> bool:
    """In "made an effort to" the subject acts; in "blocked an effort to" someone else does."""
    influencer = reading.matches["influencer"].get(noun.head)
    opposed = influencer is not None and "other" in influencer.entry.frames
    return noun.dep == "dobj" and not opposed and not reading.has("sentiment", noun.head)


def _blamed(reading: Reading, preposition: Word) -> Word | None:
    """In "thanked her for helping" and "kept her from helping" it is she who helps."""
    governor = preposition.head
    if not reading.has("reason", preposition) and preposition.lower not in ("from", "into"):
        return None
    if governor.dep in ("dobj", "pobj") and reading.animate(governor):
        return governor
    thing = governor.child("dobj") or preposition_object(governor, "to", "with", "at", "on")
    judged = reading.covering("sentiment", governor)
    if judged and (not thing or thing in judged.words or thing.lower == "you"):
        return addressee(reading, judged.words[-1]) or (
            thing if thing not in judged.words else None
        )
    return (
        thing
        if thing and (judged or reading.animate(thing) or preposition.lower == "from")
        else None
    )


def addressee(reading: Reading, word: Word) -> Word | None:
    """The name in "Well played, Ines" or "Thanks again, Ines, for coming"."""
    after = list(reading.after(word, 8))
    comma = next((at for at, other in enumerate(after[:4]) if other.lower == ","), len(after))
    name = list(takewhile(lambda other: other.text[0].isupper(), after[comma + 1 :]))
    closing = next(reading.after(name[-1], 1), None) if name else None
    closed = closing is None or closing.pos == "PUNCT" or closing.lower == "for"
    return name[-1] if name and closed else None


def _controller(reading: Reading, verb: Word) -> Options:
    head = verb.head
    if head.pos == "ADJ" and (doer := preposition_object(head, "of")):
        return [(doer, LIKELY)]
    feeling = reading.matches["sentiment"].get(head)
    asked = feeling.preposition.child("pobj") if feeling and feeling.preposition else None
    other = head.child("dobj") or asked
    if not other or not is_infinitive(verb) or other.i > verb.i:
        return []
    influencer = reading.matches["influencer"].get(head)
    frames = {frame for m in (influencer, feeling) if m for frame in m.entry.frames}
    if frames & {"other", "wants"} and "self" not in frames:
        return [(core(reading, other), LIKELY)]
    own = _own_subject(head)
    if verb.dep == "xcomp" and reading.animate(other) and own and not frames:
        return [(core(reading, other), 0.65), (core(reading, own), 0.3)]
    return []


def owner(reading: Reading, noun: Word) -> Options:
    """Whose act or feeling a noun names: "the mayor's veto", "a veto by the mayor"."""
    of = preposition_object(noun, "of", "on", "against")
    by = preposition_object(noun, "by") or (of and preposition_object(of, "by"))
    if found := by or noun.child("poss"):
        return [(core(reading, found), LIKELY)]
    named = [w for w in noun.children if w.dep in ("compound", "nmod") and w.pos == "PROPN"]
    return [(named[-1], 0.7)] if named and reading.animate(named[-1]) else []


def agent(reading: Reading, verb: Word) -> Options:
    if not is_passive(verb):
        return subject(reading, verb)
    for member in conjuncts(verb, REACH):
        if doer := preposition_object(member, "by"):
            return [(core(reading, doer), SURE)] if not is_verb(doer) else []
    return []


def theme(reading: Reading, verb: Word, match: Match | None = None) -> Options:
    """The logical object. In "was ousted by the board" the grammatical subject is the one hit."""
    if found := _object_of_phrase(match) if match else None:
        return [(core(reading, found), SURE)]
    if is_passive(verb):
        return subject(reading, verb)
    own = [child for child in verb.children if child.dep == "dobj" or _is_stray_name(child)]
    if own and not (match and own[0] in match.words):
        found = core(reading, own[0] if reading.has("labelling", verb) else own[-1])
        return [] if found.entity_type in _MEASURES else [(found, SURE)]
    if verb.dep == "relcl" and not is_infinitive(verb) and not verb.child("ccomp", "xcomp"):
        doer = _own_subject(verb)
        gap = not any(w.tag == "WRB" or (w.dep == "prep" and w.i < verb.i) for w in verb.children)
        if doer and gap and core(reading, doer) is not verb.head:
            return [(verb.head, LIKELY)]
    # In "love and protect the river" the two verbs share an object.
    following = verb.child("conj")
    if following and following.i - verb.i <= 2 and (shared := following.child("dobj")):
        return [(core(reading, shared), 0.85)]
    return []


def _is_stray_name(word: Word) -> bool:
    """The parser takes an unfamiliar name beside a verb for an adverb now and then."""
    return word.pos == "PROPN" and word.dep == "advmod" and 0 < word.i - word.head.i <= 3


def _object_of_phrase(match: Match) -> Word | None:
    if match.preposition:
        return match.preposition.child("pobj", "pcomp")
    # In "break her heart" the one affected owns the noun.
    for part in match.words[1:]:
        if part.dep == "dobj" and (affected := part.child("poss")):
            return affected
        # The parser reads "let the voters down" as a clause whose subject is the voters.
        if part.dep == "ccomp" and (affected := part.child("nsubj")):
            return affected
    return None


def spread(reading: Reading, options: Options, most: int | None = None) -> list[Options]:
    """One choice for each member of a coordination; the alternatives stay with the first."""
    if not options:
        return []
    word, score = options[0]
    others = [w for w in conjuncts(word, most)[1:] if is_verb(w) == is_verb(word)]
    return [options, *([(core(reading, other), min(score, LIKELY))] for other in others)]


def members(reading: Reading, options: Options, predicate: Word) -> list[Options]:
    """As `spread`, but a long list is not handed down a long chain of verbs as well."""
    shared = bool(options) and predicate.dep == "conj" and options[0][1] < SURE
    return spread(reading, options, REACH if shared else None)


def clause_of(word: Word) -> Word:
    """The nearest verb at or above `word`, or the root of a sentence that has none."""
    for above in islice(word.ancestors(), REACH):
        if is_verb(word) and word.dep != "amod":
            break
        word = above
    return word
