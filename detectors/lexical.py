"""The lexical detectors: from a parse and the word lists to scored evidence, in linear time."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from implicata.detectors.advice import read_excess, read_obligation
from implicata.detectors.affixes import Affixes
from implicata.detectors.confidence import FLOOR
from implicata.detectors.connotations import (
    Connotation,
    find_connotations,
    opining,
    propose_connotation,
)
from implicata.detectors.events import Event, find_events, place_events, propose_event
from implicata.detectors.feelings import read_feeling
from implicata.detectors.intent import propose_intent
from implicata.detectors.irony import propose_irony
from implicata.detectors.judgements import is_judgement, read_accusation, read_judgement
from implicata.detectors.matching import Match, Matcher
from implicata.detectors.opinions import Opinion, propose_opinion
from implicata.detectors.reading import Reading
from implicata.detectors.scene import Detector, Scene
from implicata.detectors.tellings import read_authorship, read_blame, read_opposition, read_tellings
from implicata.detectors.words import Word
from implicata.lexicons.lexicon import Lexicon
from implicata.rules.evidence import Choice


def lexical_detectors(lexicon: Lexicon) -> list[Detector]:
    """The detectors that need no trained model. They share one pass over the words."""
    return [LexicalDetector(lexicon)]


@dataclass(slots=True)
class Findings:
    reading: Reading
    events: dict[Word, Event]
    opinions: list[Opinion]
    connotations: dict[Word, Connotation]


class LexicalDetector:
    def __init__(self, lexicon: Lexicon) -> None:
        self._matcher = Matcher(e for e in lexicon if e.kind not in ("affix", "speech"))
        self._affixes = Affixes(lexicon)

    def find(self, scene: Scene) -> Findings:
        """What the text says, before it is put as evidence."""
        reading = Reading(scene, self._matcher(scene.sentences))
        self._guess_adjectives(reading)
        events = find_events(reading)
        place_events(reading, events)
        opinions = list(_opinions(reading, events))
        return Findings(reading, events, opinions, find_connotations(reading, events))

    def __call__(self, scene: Scene) -> list[Choice]:
        found = self.find(scene)
        reading, opinions, connotations = found.reading, found.opinions, found.connotations
        propose_irony(reading, opinions, found.events, connotations)
        for opinion in opinions:
            propose_opinion(reading, opinion)
        signs = opining(reading, connotations, found.events, opinions)
        for word, connotation in connotations.items():
            propose_connotation(reading, word, connotation, signs.get(word))
        events = _worth_proposing(found)
        for event in events.values():
            propose_event(reading, event)
        propose_intent(reading, events)
        return reading.choices

    def _guess_adjectives(self, reading: Reading) -> None:
        for word in reading.words:
            if word.pos != "ADJ" and word.dep not in ("amod", "acomp"):
                continue
            before = list(reading.before(word, 2))
            joined = len(before) == 2 and before[0].text == "-" and before[0].end == word.start
            words = [*reversed(before), word] if joined else [word]
            entry = self._affixes.guess("".join(part.lower for part in words))
            if not entry or word.entity_type or reading.has("connotation", word):
                continue
            listed = reading.matches["sentiment"].get(word)
            if not listed or (joined and len(listed.words) == 1 and listed.entry.sign):
                reading.matches["sentiment"][word] = Match(entry, words, word)


def _opinions(reading: Reading, events: dict[Word, Event]) -> Iterator[Opinion]:
    found: list[Opinion | None] = []
    for match in reading.matches["sentiment"].values():
        if not match.entry.sign:
            continue
        if is_judgement(reading, match):
            found += read_judgement(reading, match)
        else:
            found.append(read_feeling(reading, match, events))
    for match in reading.matches["connotation"].values():
        found += read_accusation(reading, match)
    found += (read_obligation(reading, c, events) for c in reading.matches["obligation"].values())
    found += [read_authorship(reading, opinion, events) for opinion in found if opinion]
    found += (read_opposition(reading, cue) for cue in reading.matches["opposition"].values())
    found += [read_blame(reading, opinion, events) for opinion in found if opinion]
    found += read_tellings(reading, events)
    found += (read_excess(reading, cue) for cue in reading.matches["excess"].values())
    return filter(None, found)


def _worth_proposing(found: Findings) -> dict[Word, Event]:
    """A verb with no known effect matters if its doer can be blamed, or its effect inferred."""
    stated = [opinion for opinion in found.opinions if opinion.score >= FLOOR]
    judged = {options[0][0] for opinion in stated for options in opinion.targets}
    valued = judged | found.connotations.keys()
    feelings = {opinion.word for opinion in stated if not opinion.facet}

    def matters(event: Event) -> bool:
        if event.word in judged:
            return event.word not in feelings
        ends = (event.agent, event.theme)
        return event.good > 0 and all(any(word in valued for word, _ in end) for end in ends)

    return {word: event for word, event in found.events.items() if event.listed or matters(event)}
