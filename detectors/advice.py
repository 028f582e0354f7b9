"""Opinions carried by grammar alone: what should be done, and what is too much."""

from __future__ import annotations

from dataclasses import replace

from implicata.detectors import clauses, roles
from implicata.detectors.events import Event
from implicata.detectors.matching import Match
from implicata.detectors.negation import Doubt, doubt, negation
from implicata.detectors.opinions import Opinion, compose
from implicata.detectors.reading import Reading
from implicata.detectors.words import Word


def read_obligation(reading: Reading, cue: Match, events: dict[Word, Event]) -> Opinion | None:
    """Whoever says that a thing should be done is for it."""
    verb = cue.head.head if cue.head.dep == "aux" else cue.head.child("xcomp")
    if not verb or verb.pos != "VERB" or doubt(reading, verb):
        return None
    # "Should she win" is a condition, "How should we vote?" a question and "MUST SEE" a banner.
    subject = verb.child("nsubj", "nsubjpass")
    inverted = (
        subject and cue.head.i < subject.i and not reading.covering("negator", verb.children[0])
    )
    if inverted or (not subject and cue.head.text.isupper()):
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
        doer = roles.agent(reading, verb)
        opinion.features["obligation on a person"] = bool(doer) and reading.animate(doer[0][0])
        opinion.features["necessity"] = cue.head.lemma in ("must", "need")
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
