"""Finds the event that a reverser ("fail to") or a retainer ("manage to") acts on."""

from __future__ import annotations

from implicata.detectors import roles
from implicata.detectors.matching import Match
from implicata.detectors.reading import Reading
from implicata.detectors.words import Word


def influenced(reading: Reading, match: Match) -> Word | None:
    word, entry = match.head, match.entry
    if match.preposition and (gerund := match.preposition.child("pcomp")):
        return gerund
    thing = next((w for w in word.children if w.dep == "dobj" and w not in match.words), None)
    for part in match.words:
        for child in part.children:
            if child.i > word.i and roles.is_verb(child) and _completes(match, child, thing):
                return child
    if word.pos == "NOUN":
        return _gerund(word, "of")
    if entry.sign > 0:
        return None
    if "other" in entry.frames and (gerund := _gerund(word, "from") or _gerund(thing, "from")):
        return gerund
    # In "blocked a plan to sell it" the plan is a link of the chain.
    link = reading.matches["influencer"].get(thing) if thing and thing.pos == "NOUN" else None
    return thing if link and influenced(reading, link) else None


def _completes(match: Match, verb: Word, thing: Word | None) -> bool:
    frames, infinitive = match.entry.frames, roles.is_infinitive(verb)
    other = "other" in frames
    if verb.dep in ("acl", "relcl"):
        return infinitive
    if verb.dep == "ccomp":
        return other and verb.tag in ("VB", "VBG")
    if verb.dep == "advcl":
        return infinitive and not thing and ("purpose" in frames or len(match.words) > 1)
    # Whoever "stops to help" does help.
    paused = other and match.entry.sign < 0 and infinitive and not roles.is_passive(match.head)
    return verb.dep == "xcomp" and (other if thing else not paused)


def _gerund(governor: Word | None, preposition: str) -> Word | None:
    found = roles.preposition_object(governor, preposition) if governor else None
    return found if found and roles.is_verb(found) else None
