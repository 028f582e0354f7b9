"""What an evaluative adjective or noun is said of, and by whom."""

from __future__ import annotations

from typing import NamedTuple

from implicata.detectors import clauses, roles
from implicata.detectors.matching import Match
from implicata.detectors.reading import REACH, Options, Reading
from implicata.detectors.words import Word

_FRAGMENT = ("ROOT", "dep", "intj", "npadvmod", "parataxis")
_NOMINAL = ("NOUN", "PROPN", "PRON")


class Judged(NamedTuple):
    construction: str
    targets: list[Options]
    holder: Options | None = None
    """None if the judgement is the speaker's."""


def described(reading: Reading, match: Match) -> Judged:
    word = match.head
    if word.dep in ("compound", "nmod") and match.entry.pos == "noun":
        return Judged("judging noun", [])
    phrase = _phrase(word)
    if verb := _linked_by_degree(reading, phrase):
        return predicated(reading, word, verb)
    if labeller := _labelling_verb(reading, phrase):
        named = phrase.child("nsubj") or labeller.child("dative", "dobj")
        thing = (
            [(roles.core(reading, named), roles.SURE)] if named else roles.theme(reading, labeller)
        )
        targets = _of_subject(reading, thing, phrase, labeller).targets
        return Judged("labelled", targets, roles.agent(reading, labeller))
    verb = phrase.head if phrase.dep == "oprd" else roles.copula(phrase)
    if verb is not phrase and not verb.child("expl"):
        return predicated(reading, phrase, verb)
    if phrase.pos in ("VERB", "ADJ") and phrase.child("nsubj", "nsubjpass"):
        return predicated(reading, phrase, phrase)
    if phrase.dep in _FRAGMENT and phrase.pos != "PROPN" and _is_exclaimed(reading, phrase):
        return Judged("exclamation", _exclaimed(reading, match, phrase))
    return _in_passing(reading, word, phrase)


def _phrase(word: Word) -> Word:
    """The head of the phrase that the word modifies, or of the list that it is in."""
    for _ in range(REACH):
        listed = word.dep == "conj" and word.pos not in _NOMINAL and not word.child("nsubj")
        modifies = word.dep in ("amod", "compound", "nmod") and word.head.pos != "ADP"
        if not (listed or modifies):
            break
        word = word.head
    return word


def _linked_by_degree(reading: Reading, phrase: Word) -> Word | None:
    """The verb of "is far from perfect" or "is nothing less than heroic"."""
    if not (
        reading.covering("not-negation", phrase.head) or reading.covering("negator", phrase.head)
    ):
        return None
    above = phrase.head
    for _ in range(3):
        above = above.head
        if above.lemma == "be":
            return above
    return None


def _labelling_verb(reading: Reading, phrase: Word) -> Word | None:
    """The verb of "called it a sham" or "described it as fair"."""
    head = phrase.head
    if head.lower == "as":
        head = head.head if roles.is_verb(head.head) else head.head.head
    elif phrase.dep in ("dobj", "npadvmod", "acomp"):
        if head.child("dative", "dobj") in (None, phrase):
            return None
    elif phrase.dep != "oprd" and (phrase.dep != "ccomp" or roles.is_verb(phrase)):
        return None
    return head if reading.has("labelling", head) else None


def _in_passing(reading: Reading, word: Word, phrase: Word) -> Judged:
    construction, head = "judging noun" if word is phrase else "attributive", phrase.head
    if phrase.pos not in _NOMINAL or reading.covering("nobody", phrase):
        return Judged(construction, [])
    if reading.has("act", phrase) and head.lower == "in" and head.i < head.head.i:
        return Judged("judged clause", clauses.statements(reading, roles.clause_of(head)))
    of = roles.preposition_object(word, "of") if word is phrase else None
    if of and of.child("det") and of.children[0].lower in ("a", "an") and word.child("det", "poss"):
        # "That gem of a film" is a film.
        return Judged(construction, [[(of, 0.8)], [(phrase, roles.SURE)]])
    named = phrase.dep == "appos" and head.pos == "PROPN"
    targets: list[Options] = [[(head, roles.LIKELY) if named else (phrase, roles.SURE)]]
    following = phrase.child("conj") if word is not phrase else None
    if following and following.pos == "NOUN" and following.i == phrase.i + 2:
        # "Decent homes and schools" are both decent.
        targets.append([(following, 0.7)])
    # "Her hypocrisy" judges her; "her awful cough" does not.
    owner = word.child("poss") if word is phrase and not reading.animate(word) else None
    if owner and not reading.has("own", owner):
        return Judged("possessed quality", [*targets, [(owner, 0.8)]])
    return Judged(construction, targets)


def predicated(reading: Reading, phrase: Word, verb: Word) -> Judged:
    return _of_subject(reading, roles.subject(reading, verb), phrase, verb)


def _of_subject(reading: Reading, subject: Options, phrase: Word, verb: Word) -> Judged:
    if not subject:
        return Judged("predicative", [])
    thing, clause = subject[0][0], clauses.complement(phrase, verb)
    if roles.is_verb(thing):
        return Judged("judged clause", clauses.statements(reading, thing))
    if clause and (thing.lower == "it" or reading.has("act", thing)):
        doer = roles.preposition_object(phrase, "of") if phrase.pos == "ADJ" else None
        doers = roles.spread(reading, [(doer, roles.SURE)] if doer else [])
        return Judged("judged clause", clauses.statements(reading, clause) + doers)
    if _points_back(reading, thing, phrase, verb) and (earlier := clauses.previous(reading, verb)):
        deed = earlier.pos == "VERB" and earlier.child("dobj") and earlier.tag != "VBP"
        acts = clauses.statements(reading, earlier, roles.LIKELY if deed else 0.4)
        own = [[(thing, roles.SURE)]] if reading.has("anaphor", thing) else []
        return Judged("judged antecedent", own + acts)
    targets = roles.spread(reading, subject)
    if clause and roles.is_infinitive(clause) and reading.animate(thing) and phrase.pos == "ADJ":
        return Judged("judged conduct", targets + clauses.statements(reading, clause))
    return Judged("predicative", targets + clauses.deeds(reading, phrase, verb))


def _points_back(reading: Reading, thing: Word, phrase: Word, verb: Word) -> bool:
    """Whether the subject is an earlier clause, as in "That is absurd" or ", which is a pity"."""
    own = verb.child("nsubj")
    if own and own.lower == "which":
        return verb.dep != "relcl" or (phrase.pos == "NOUN" and thing.dep == "pobj")
    if not reading.has("anaphor", thing):
        return False
    return thing.lower != "it" or reading.has("act", phrase)


def _is_exclaimed(reading: Reading, phrase: Word) -> bool:
    """A root with no verb is a remark if it is short, and else a heading or a failed parse."""
    after = list(reading.after(phrase, 2))
    opened = any(reading.has("intensifier", word) for word in reading.before(phrase, 4))
    return opened or not after or after[0].pos in ("PUNCT", "ADP", "SCONJ", "PART")


def _exclaimed(reading: Reading, match: Match, phrase: Word) -> list[Options]:
    """What a verbless phrase is about: whom it names, and the clause beside it."""
    named = roles.preposition_object(phrase, "of", "for", "from", "by")
    named = named if named and not roles.is_verb(named) else roles.addressee(reading, phrase)
    targets = roles.spread(reading, [(named, roles.LIKELY)]) if named else []
    if phrase is not match.head and not reading.has("act", phrase):
        return [[(phrase, roles.SURE)], *targets]
    if deeds := clauses.deeds(reading, phrase, *([named] if named else [])):
        return targets + deeds
    clause = clauses.complement(phrase) or clauses.neighbour(reading, [phrase, *match.words])
    return targets + (clauses.statements(reading, clause, roles.LIKELY) if clause else [])
