"""Opinions shown by what is told: that someone did harm, did good, fell short or acted against."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from implicata.detectors import roles
from implicata.detectors.events import Event, value_of
from implicata.detectors.matching import Match
from implicata.detectors.negation import doubt, negation
from implicata.detectors.opinions import Opinion, compose, setting
from implicata.detectors.reading import Reading
from implicata.detectors.words import Word
from implicata.lexicons.entries import ANY, Entry

_CONDEMNING = ("feeling verb", "feeling noun", "labelled", "predicative", "acting against")


def read_tellings(reading: Reading, events: dict[Word, Event]) -> Iterator[Opinion]:
    inner = {event.theme[0][0] for event in events.values() if event.influencer}
    for word, event in events.items():
        if word in inner or event.doubt or word in reading.matches["sentiment"]:
            continue
        told = word.pos == "VERB" and word.dep != "amod" and not roles.is_infinitive(word)
        if told and event.agent and (opinion := _telling(reading, event)):
            yield opinion


def _telling(reading: Reading, event: Event) -> Opinion | None:
    word = event.word
    speaker, doer = reading.speaker(word), event.agent[0][0]
    own = reading.has("author", doer) or reading.entity(doer) == speaker
    victim = event.theme[0][0] if event.theme else None
    if speaker is None or own or (victim and value_of(reading, victim) < 0):
        return None
    named = reading.matches["connotation"].get(word)
    failing = event.influencer and event.bad and "self" in event.influencer.entry.frames
    if event.negation:
        if event.negation.of_participant or event.sign <= 0:
            return None
        construction, sign, reason = "telling of an omission", -1, "help that was not given"
    elif failing:
        construction, sign, reason = "telling of an omission", -1, "a failing"
    elif named and named.entry.sign < 0 and named.entry.score >= 0.5:
        construction, sign, reason = "telling of a wrong", -1, "a wrong"
    elif event.sign and victim and not event.influencer and event.strength >= 0.5:
        construction, reason = (
            ("telling of help", "help") if event.sign > 0 else ("telling of harm", "harm")
        )
        sign = event.sign
    else:
        return None
    entry = Entry("cue", event.name, (), ANY, sign, 0.5, 0.5, frozenset())
    match = Match(entry, [word], word)
    features = setting(reading, match, None, word) | {construction: 1}
    features["telling"] = 1
    features["telling in a quotation"] = reading.scene.quoted(word)
    features["telling of the past"] = word.tag == "VBD"
    features["telling of a person's act"] = reading.animate(doer)
    reason = f'"{word.text}" tells of {reason}'
    return Opinion(match, sign, 0.5, features, None, [[(word, roles.SURE)]], reason, "t")


def read_authorship(
    reading: Reading, opinion: Opinion, events: dict[Word, Event]
) -> Opinion | None:
    """Whoever makes "a reckless threat", or whose threat it is, is judged with it."""
    if not opinion.features.keys() & {"attributive", "judging noun"}:
        return None
    thing = opinion.targets[0][0][0]
    verb = thing.head if thing.dep == "dobj" else None
    if reading.animate(thing) or (verb in events and verb and events[verb].sign):
        return None
    owner = roles.owner(reading, thing)
    authors = owner or (roles.agent(reading, verb) if verb else [])
    if not authors or reading.has("author", authors[0][0]):
        return None
    construction = "owner of what is judged" if owner else "doer of what is judged"
    if not owner and verb and (negation(reading, verb) or verb.lemma == "have"):
        return None
    if (
        not owner
        and verb
        and any(reading.has(n, verb) for n in ("sentiment", "perceiving", "labelling"))
    ):
        return None
    targets = [authors] if owner or not verb else [[(verb, roles.SURE)], authors]
    features = {
        **opinion.features,
        construction: 1,
        "author is a person": reading.animate(authors[0][0]),
    }
    return replace(opinion, features=features, targets=targets, facet="a")


def read_blame(reading: Reading, opinion: Opinion, events: dict[Word, Event]) -> Opinion | None:
    """Whoever condemns "the mayor's plan", or a deed of no known effect, condemns its author."""
    if opinion.sign > 0 or opinion.features.keys().isdisjoint(_CONDEMNING):
        return None
    thing = opinion.targets[0][0][0]
    if thing.pos == "VERB":
        # The rules find the doer of a deed that helps or harms.
        known = thing in events and (events[thing].good or events[thing].bad)
        deed = thing.child("dobj", "ccomp", "xcomp") and not known
        authors = roles.agent(reading, thing) if deed else []
    else:
        suffered = reading.animate(thing) or reading.has("connotation", thing)
        authors = [] if suffered else roles.owner(reading, thing)
    if not authors or reading.in_clause("accident", thing):
        return None
    author = authors[0][0]
    named = [options[0][0] for options in (*opinion.targets, *(opinion.holders or ()))]
    known_already = {reading.speaker(opinion.word), *map(reading.entity, named)}
    if not reading.animate(author) or reading.has("author", author):
        return None
    if reading.entity(author) in known_already:
        return None
    features = {**opinion.features, "author of what is condemned": 1}
    reason = f'{opinion.reason}, of the author of "{thing.text}"'
    return replace(opinion, features=features, targets=[authors], reason=reason, facet="b")


def read_opposition(reading: Reading, cue: Match) -> Opinion | None:
    """Whoever acts or speaks "against" something is against it."""
    link = cue.head
    act, thing = link.head, link.child("pobj", "pcomp")
    governing = act.head if act.dep == "dobj" else act
    if not thing or reading.has("sentiment", act) or reading.covering("sentiment", link):
        return None
    owner = roles.owner(reading, act) if act.pos == "NOUN" else []
    holders = owner or (roles.agent(reading, governing) if roles.is_verb(governing) else [])
    if not holders or doubt(reading, governing) or negation(reading, governing):
        return None
    entry = replace(cue.entry, sign=-1, score=0.5, intensity=0.5)
    targets = roles.spread(reading, [(roles.core(reading, thing), roles.SURE)])
    return compose(reading, replace(cue, entry=entry), "acting against", holders, targets)
