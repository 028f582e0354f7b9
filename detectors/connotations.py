"""Things that are good or bad in themselves, and whether naming them is taking a side."""

from __future__ import annotations

from dataclasses import dataclass

from implicata.detectors import roles
from implicata.detectors.confidence import FLOOR, Features, confidence
from implicata.detectors.events import Event, value_of
from implicata.detectors.matching import Match
from implicata.detectors.opinions import Opinion
from implicata.detectors.reading import Reading
from implicata.detectors.words import Word
from implicata.rules.evidence import WRITER

_OWN = 0.75
"""How often what a speaker calls "my" or "our", and sees helped or harmed, is dear to them."""


@dataclass(slots=True, eq=False)
class Connotation:
    match: Match
    sign: int
    score: float
    reason: str


def find_connotations(reading: Reading, events: dict[Word, Event]) -> dict[Word, Connotation]:
    found: dict[Word, Connotation] = {}
    for word, match in reading.matches["connotation"].items():
        entry, bearer = match.entry, _bearer(reading, match)
        if not (entry.sign and bearer):
            continue
        value = "divisive" if "divisive" in entry.frames else "good" if entry.sign > 0 else "bad"
        new = Connotation(match, entry.sign, entry.score, f"{entry.term} is {value} in itself")
        # A bad quality spoils a good thing, and no quality redeems a bad one.
        for thing in (bearer, *_carriers(reading, bearer)):
            old = found.get(thing)
            if not old or (new.sign, word is not thing) < (old.sign, old.match.head is not thing):
                found[thing] = new
    for theme in affected(reading, events):
        own = reading.matches["own"].get(theme.child("poss") or theme)
        if not own or theme.pos != "NOUN" or theme in events or value_of(reading, theme) < 0:
            continue
        if theme not in found or (found[theme].sign > 0 and found[theme].score < _OWN):
            found[theme] = Connotation(own, 1, _OWN, "it is the speaker's own")
    return found


def affected(reading: Reading, events: dict[Word, Event]) -> dict[Word, Event]:
    """The event of which each word is a theme."""
    return {
        options[0][0]: event
        for event in events.values()
        if not event.influencer
        for options in roles.members(reading, event.theme, event.word)
    }


def _bearer(reading: Reading, match: Match) -> Word | None:
    word = match.head
    if word.dep == "amod" or (word.dep == "compound" and match.entry.pos == "adj"):
        return word.head if word.head in reading.scene.mentions else None
    return None if word.dep in ("compound", "nmod") or match.entry.pos == "adj" else word


def _carriers(reading: Reading, word: Word) -> list[Word]:
    """To cut "the risk of fire" is as good as to cut fires."""
    above = word.head.head if word.dep == "pobj" and word.head.lower == "of" else None
    return [above] if above and reading.has("carrier", above) else []


def opining(
    reading: Reading,
    connotations: dict[Word, Connotation],
    events: dict[Word, Event],
    opinions: list[Opinion],
) -> dict[Word, Features]:
    """For each connoted word, the signs that its speaker holds the connotation."""
    voiced = [o for o in opinions if o.holders is None and o.score >= 0.5]
    heated = {(o.word.sentence, reading.speaker(o.word)) for o in voiced if not o.is_telling}
    figures = {w.sentence for w in reading.words if w.tag == "CD" and w.text[0].isdigit()}
    signs = {}
    for word, event in affected(reading, events).items():
        connotation, voice = connotations.get(word), reading.scene.voice(word)
        if not (connotation and voice) or "divisive" in connotation.match.entry.frames:
            continue
        frames, quoted = connotation.match.entry.frames, reading.scene.quoted(word)
        deed = bool(event.sign and event.agent)
        plain = voice == WRITER and not reading.matches["report"] and not figures
        present = {
            "opining": True,
            "opining on a loaded word": "loaded" in frames,
            "opining on what is one's own": "own" in frames,
            "opining on a cure or cause": event.sign > 0 or event.sign == connotation.sign,
            "opining on a deed": deed,
            "opining on a person": reading.animate(word),
            "opining on a bare noun": not word.child("det", "poss", "nummod"),
            "opining in the present": event.word.tag not in ("VBD", "VBN"),
            "opining beside an opinion": (word.sentence, reading.speaker(word)) in heated,
            "opining beside figures": word.sentence in figures,
            "opining in a quotation": voice != WRITER and quoted,
            "opining in reported speech": voice != WRITER and not quoted,
            "opining on a deed in a text that reports nothing": plain and deed,
            "opining in a report": voice == WRITER and reading.register.reporting(word),
            "opining in an argument": voice == WRITER and reading.register.arguing(word),
        }
        signs[word] = {name: float(value) for name, value in present.items() if value}
    return signs


def propose_connotation(
    reading: Reading, word: Word, connotation: Connotation, signs: Features | None
) -> None:
    entry = connotation.match.entry
    node, cue = reading.scene.node(word), reading.cue(*connotation.match.words)
    for sign in (1, -1) if "divisive" in entry.frames else (connotation.sign,):
        atom = ("connotation", node, sign)
        reading.propose(
            "connotations", atom, connotation.score, connotation.reason, cue, entry.intensity
        )
    reading.propose_voice(node, word)
    if signs and (score := confidence(signs)) >= FLOOR:
        reason = "the words take a side, and do not only report"
        reading.propose("opining", ("opining", node), score, reason, cue)
