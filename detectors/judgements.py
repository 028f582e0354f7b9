"""Opinions that belong to whoever is speaking: "a reckless plan", "sadly", "shame on them"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from implicata.detectors import clauses, roles
from implicata.detectors.events import Event
from implicata.detectors.matching import Match
from implicata.detectors.negation import Doubt, doubt, negation
from implicata.detectors.opinions import Opinion, compose
from implicata.detectors.reading import REACH, Options, Reading
from implicata.detectors.words import Word

_FRAGMENT = ("ROOT", "dep", "intj", "npadvmod", "parataxis")
_Found = tuple[str, Options | None, list[Options]]
"""A construction, its holder if that is not the speaker, and its targets."""


def read_judgement(reading: Reading, match: Match) -> Iterator[Opinion]:
    word, entry = match.head, match.entry
    found: _Found
    if "addresses" in entry.frames:
        found = "address", None, _addressed(reading, match)
    elif "comments" in entry.frames:
        found = "comment", None, _commented(reading, match)
    elif entry.pos == "verb" and word.dep not in ("amod", "acomp"):
        doers = roles.members(reading, roles.agent(reading, word), word)
        found = "judging verb", None, [[(word, roles.SURE)], *doers]
    elif entry.pos == "adv" or word.pos == "ADV":
        found = _of_adverb(reading, word)
    else:
        found = _described(reading, match, word)
    if _is_unclaimed(reading, word, found[0]) or not (opinion := compose(reading, match, *found)):
        return
    yield opinion
    than = roles.preposition_object(word, "than") if word.pos == "ADJ" else None
    if than and not roles.is_verb(than) and than.pos != "ADV":
        # Whatever a thing is better than comes off worse.
        features = {**opinion.features, "standard of comparison": 1}
        targets, reason = (
            roles.spread(reading, [(than, roles.SURE)]),
            f"{opinion.reason}, by comparison",
        )
        yield replace(
            opinion,
            sign=-opinion.sign,
            features=features,
            targets=targets,
            reason=reason,
            facet="c",
        )


def _is_unclaimed(reading: Reading, word: Word, construction: str) -> bool:
    """ "Is that awful plan dead?" still calls it awful; "Is the plan awful?" does not."""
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
        return _predicated(reading, word, word.head)[2]
    verb = roles.clause_of(word)
    if word.dep in ("dobj", "pobj", "nsubj", "amod") and verb not in match.words:
        verb = clauses.complement(word) or verb if word.dep == "pobj" else word
    if verb in match.words or not roles.is_verb(verb):
        found = clauses.neighbour(reading, match.words) if word.dep != "dobj" else None
        return clauses.statements(reading, found, roles.LIKELY) if found else []
    return clauses.statements(reading, verb)


def _addressed(reading: Reading, match: Match) -> list[Options]:
    last = match.words[-1]
    thing = last.child("pobj", "dobj", "nsubj")
    if not thing or thing.i < last.i:
        thing = next((w for w in reading.after(last, 5) if w in reading.scene.mentions), None)
    targets = roles.spread(reading, [(thing, roles.SURE)]) if thing else []
    return targets + _deeds(reading, match.head, *([thing] if thing else []))


def _deeds(reading: Reading, *governors: Word) -> list[Options]:
    """The act in "shame on her for lying"."""
    for governor in governors:
        deed = roles.preposition_object(governor, "for")
        if deed and roles.is_verb(deed):
            return clauses.statements(reading, deed, roles.LIKELY)
    return []


def _of_adverb(reading: Reading, adverb: Word) -> _Found:
    head = adverb.head if adverb.dep != "conj" else adverb.head.head
    if head.pos == "VERB" and head.dep not in ("amod", "acomp"):
        return "judging adverb", None, [[(head, roles.SURE)]]
    if head.tag in ("VBN", "VBG") or head.lower.endswith("ed"):
        return "judging adverb", None, roles.spread(reading, roles.subject(reading, head))
    # Before an adjective, as in "terribly kind", it is only a word of degree.
    return "judging adverb", None, []


def _described(reading: Reading, match: Match, word: Word) -> _Found:
    """What an adjective or noun is said of."""
    phrase = word
    for _ in range(REACH):
        listed = phrase.dep == "conj" and phrase.pos != "NOUN" and not phrase.child("nsubj")
        modifies = phrase.dep in ("amod", "compound", "nmod") and phrase.head.pos != "ADP"
        hedged = phrase.dep in ("pobj", "amod") and phrase.head.lower in (
            "of",
            "than",
            "from",
            "but",
        )
        if (
            hedged
            and reading.covering("not-negation", phrase.head)
            or (hedged and reading.covering("negator", phrase.head))
        ):
            phrase = phrase.head
            while phrase.dep in ("prep", "amod") and phrase.head.lemma != "be":
                phrase = phrase.head
            if phrase.head.lemma == "be":
                return _predicated(reading, word, phrase.head)
        if not (listed or modifies):
            break
        if modifies and phrase is word and match.entry.pos == "noun":
            return "judging noun", None, []
        phrase = phrase.head
    head = phrase.head
    if labeller := _labelling_verb(reading, phrase):
        named = phrase.child("nsubj")
        thing = [(named, roles.SURE)] if named else roles.theme(reading, labeller)
        targets = _subjects(reading, thing, word, phrase, labeller)[1]
        return "labelled", roles.agent(reading, labeller), targets
    linked = roles.copula(phrase)
    if linked is not phrase or (phrase.dep == "oprd" and reading.has("linking", head)):
        verb = linked if linked is not phrase else head
        if not verb.child("expl"):
            return _predicated(reading, phrase, verb)
    if phrase.pos in ("VERB", "ADJ") and phrase.child("nsubj", "nsubjpass"):
        return _predicated(reading, phrase, phrase)
    if phrase.dep in _FRAGMENT and phrase.pos != "PROPN":
        return "exclamation", None, _exclaimed(reading, match, phrase)
    if phrase.pos not in ("NOUN", "PROPN", "PRON"):
        return "attributive", None, []
    if reading.has("act", phrase) and head.lower == "in" and head.i < head.head.i:
        return "judged clause", None, clauses.statements(reading, roles.clause_of(head))
    targets: list[Options] = [[(phrase, roles.SURE)]]
    of = roles.preposition_object(word, "of") if word is phrase else None
    if of and any(child.lower in ("a", "an") for child in of.children):
        # "That gem of a film" is a film.
        targets = [[(of, roles.LIKELY)], *targets]
    elif phrase.dep == "appos":
        targets = [[(head, roles.LIKELY)]]
    return "judging noun" if word is phrase else "attributive", None, targets


def _labelling_verb(reading: Reading, phrase: Word) -> Word | None:
    """The verb of "called it a sham" or "described it as fair"."""
    head = phrase.head
    if head.lower == "as":
        head = head.head if roles.is_verb(head.head) else head.head.head
    elif not (phrase.dep == "oprd" or (phrase.dep == "ccomp" and not roles.is_verb(phrase))):
        return None
    return head if reading.has("labelling", head) else None


def _predicated(reading: Reading, phrase: Word, verb: Word) -> _Found:
    construction, targets = _subjects(reading, roles.subject(reading, verb), phrase, phrase, verb)
    return construction, None, targets


def _subjects(
    reading: Reading, subject: Options, word: Word, phrase: Word, verb: Word
) -> tuple[str, list[Options]]:
    if not subject:
        return "predicative", []
    thing, clause = subject[0][0], clauses.complement(phrase, verb)
    doer = roles.preposition_object(phrase, "of") if phrase.pos == "ADJ" else None
    if roles.is_verb(thing):
        return "judged clause", clauses.statements(reading, thing)
    if clause and (thing.lower == "it" or reading.has("act", thing)):
        doers = roles.spread(reading, [(doer, roles.SURE)] if doer else [])
        return "judged clause", clauses.statements(reading, clause) + doers
    relative = verb.child("nsubj")
    about_act = phrase.pos == "NOUN" and (reading.has("act", phrase) or not reading.animate(thing))
    comments = relative and relative.lower == "which" and about_act and relative.i > 0
    pointer = thing.pos in ("PRON", "DET") and reading.has("anaphor", thing)
    if (
        comments
        and thing.dep != "nsubj"
        or pointer
        and (thing.lower != "it" or reading.has("act", phrase))
    ):
        if earlier := clauses.previous(reading, verb):
            own = [] if comments else roles.spread(reading, subject)
            return "predicative", clauses.statements(reading, earlier, 0.88) + own
    targets = roles.spread(reading, subject)
    if clause and roles.is_infinitive(clause) and reading.animate(thing) and phrase.pos == "ADJ":
        return "judged conduct", targets + clauses.statements(reading, clause)
    return "predicative", targets


def _exclaimed(reading: Reading, match: Match, phrase: Word) -> list[Options]:
    """What a verbless phrase is about: whom it names, and the clause beside it."""
    named = roles.preposition_object(phrase, "of", "for", "from", "by")
    called = (w for w in phrase.children if w.dep in ("appos", "npadvmod") and w.pos == "PROPN")
    named = named or next(called, None)
    targets = roles.spread(reading, [(named, roles.LIKELY)]) if named else []
    if phrase is not match.head and not reading.has("act", phrase) and phrase.lemma != "work":
        return [[(phrase, roles.SURE)], *targets]
    clause = clauses.complement(phrase) or clauses.neighbour(reading, [phrase, *match.words])
    return targets + (clauses.statements(reading, clause, roles.LIKELY) if clause else [])


def read_obligation(reading: Reading, cue: Match, events: dict[Word, Event]) -> Opinion | None:
    """Whoever says that a thing should be done is for it."""
    verb = cue.head.head if cue.head.dep == "aux" else cue.head.child("xcomp")
    if not verb or verb.pos != "VERB" or doubt(reading, verb):
        return None
    # "It must have rained" is a guess, and "you must know" no advice.
    if cue.head.lower == "must" and any(w.lemma == "have" for w in verb.children):
        return None
    denial = negation(reading, verb) or negation(reading, cue.head)
    if denial and cue.head.lemma == "need":
        return None
    targets = clauses.statements(reading, verb)
    entry = replace(cue.entry, score=0.5, intensity=0.5, frames=frozenset({"comments"}))
    opinion = compose(reading, replace(cue, entry=entry), "obligation", None, targets)
    if opinion:
        opinion.sign = -1 if denial else 1
        opinion.reason = (
            f'{opinion.reason}, reversed by "{denial.word.text}"' if denial else opinion.reason
        )
        for event in filter(None, (events.get(options[0][0]) for options in targets)):
            event.negation, event.doubt = None, (Doubt(cue.head, "only called for"))
    return opinion


def read_excess(reading: Reading, cue: Match) -> Opinion | None:
    """Whatever is "too" anything is found wanting."""
    quality = cue.head.head
    if quality.dep != "acomp" or quality.i != cue.head.i + 1 or doubt(reading, quality):
        return None
    if negation(reading, quality) or reading.has("sentiment", quality):
        return None
    entry = replace(cue.entry, sign=-1, score=0.5, intensity=0.5)
    targets = roles.spread(reading, roles.subject(reading, quality))
    targets = [options for options in targets if not reading.has("anaphor", options[0][0])]
    return compose(reading, Match(entry, [cue.head, quality], quality), "excess", None, targets)
