"""Events that are good or bad for something, and the reversers and retainers above them."""

from __future__ import annotations

from dataclasses import dataclass
from math import floor

from implicata.detectors import roles
from implicata.detectors.influencers import influenced
from implicata.detectors.matching import Match
from implicata.detectors.negation import Doubt, Negation, doubt, negation
from implicata.detectors.reading import REACH, Options, Reading
from implicata.detectors.words import Word
from implicata.lexicons.effects import load_effects
from implicata.rules.evidence import Atom, Proposal

UNLISTED = 0.2
"""The chance of each sign for a transitive verb that no lexicon lists."""

_LEAST = 0.2
_VALUED_ODDS = 3
_TOWARD = ("on", "upon", "to", "against", "at", "for", "with")
_CLASSES = {"PERSON": "person", "NORP": "person", "ORG": "organization", "GPE": "country"}


@dataclass(slots=True, eq=False)
class Event:
    word: Word
    name: str
    good: float
    bad: float
    strength: float
    """How far the act shows goodwill or ill will: 1 for a rescue, 0.2 for lowering a figure."""
    agent: Options
    theme: Options
    influencer: Match | None = None
    negation: Negation | None = None
    doubt: Doubt | None = None
    listed: bool = True
    """False for a transitive verb with no known effect, whose roles may still matter."""

    @property
    def sign(self) -> int:
        """The likelier effect, or 0 if neither is likelier than none."""
        return 1 if self.good >= 0.5 else -1 if self.bad >= 0.5 else 0


def find_events(reading: Reading) -> dict[Word, Event]:
    found = (_event(reading, w) for w in reading.words if w.pos in ("VERB", "NOUN", "ADJ"))
    return {event.word: event for event in found if event}


def _event(reading: Reading, word: Word) -> Event | None:
    influencer = reading.matches["influencer"].get(word)
    if influencer and influencer.entry.sign and (inner := influenced(reading, influencer)):
        entry = influencer.entry
        doer = roles.owner(reading, word) if word.pos == "NOUN" else roles.agent(reading, word)
        good, bad = (entry.score, 0.0) if entry.sign > 0 else (0.0, entry.score)
        return Event(word, entry.term, good, bad, 0, doer, [(inner, roles.SURE)], influencer)
    phrase = reading.covering("sentiment", word)
    if phrase and phrase.entry.pos == "adj" and phrase.entry.sign and len(phrase.words) > 1:
        return None  # Nobody is fed in "fed up with".
    if word.pos == "NOUN":
        return _nominal(reading, word) if word.children else None
    return _verbal(reading, word) if word.pos == "VERB" else None


def _verbal(reading: Reading, verb: Word) -> Event | None:
    idiom = reading.matches["effect"].get(verb)
    if idiom and not _applies(reading, idiom):
        idiom = None
    agent, theme = roles.agent(reading, verb), roles.theme(reading, verb, idiom)
    if idiom:
        return _listed(reading, idiom, agent, theme)
    particle, preposition = verb.child("prt"), verb.child("prep")
    effect = load_effects().senses(
        verb.lemma,
        particle=particle.lower if particle else None,
        subject=_class(reading, agent),
        object=_class(reading, theme) or ("clause" if verb.child("ccomp", "xcomp") else None),
        preposition=preposition.lower if preposition else None,
    )
    name = f"{verb.lemma} {particle.lower}" if particle else verb.lemma
    good, bad = (effect.positive, effect.negative) if effect else (0, 0)
    if theme and value_of(reading, theme[0][0]):
        # What is done to a good or a bad thing is less often neutral than the same verb elsewhere.
        total = 1 + (good + bad) * (_VALUED_ODDS - 1)
        good, bad = good * _VALUED_ODDS / total, bad * _VALUED_ODDS / total
    if not effect or max(good, bad) < _LEAST:
        weak = 0 if effect else UNLISTED
        return Event(verb, name, weak, weak, 0, agent, theme, listed=False) if theme else None
    # Whoever "loses my file" harms the file, and not themselves.
    mine = theme and any(reading.has("own", child) for child in theme[0][0].children[:1])
    entrusted = mine and agent and not reading.has("author", agent[0][0])
    if effect.affected == "subject" and not roles.is_passive(verb) and not entrusted:
        agent, theme = [], agent
    elif not theme and preposition and preposition.i == verb.i + 1 + bool(particle):
        # "Preyed on the elderly" has a theme; "attacked on Monday" and "attacked in Rome" do not.
        thing = preposition.child("pobj")
        if thing and preposition.lower in _TOWARD and thing.entity_type not in ("DATE", "TIME"):
            theme = [(roles.core(reading, thing), 0.75)]
    return Event(verb, name, good, bad, effect.strength, agent, theme)


def value_of(reading: Reading, noun: Word) -> int:
    """The sign that a noun phrase has by its own words; a bad word outweighs a good one."""
    words = [noun, *(child for child in noun.children[:REACH] if child.dep == "amod")]
    matches = (reading.matches[kind].get(w) for w in words for kind in ("connotation", "sentiment"))
    signs = (m.entry.sign for m in matches if m and m.entry.sign and m.entry.score >= 0.6)
    return min(signs, default=0)


def _applies(reading: Reading, idiom: Match) -> bool:
    """Some verbs have an effect only on what is good or bad: "bring peace", "treat cancer"."""
    frames = idiom.entry.frames
    if not frames & {"valued", "ills"}:
        return True
    theme = roles.theme(reading, idiom.head, idiom)
    sign = value_of(reading, theme[0][0]) if theme and not reading.animate(theme[0][0]) else 0
    return sign < 0 or (sign > 0 and "valued" in frames)


def _listed(reading: Reading, match: Match, agent: Options, theme: Options) -> Event | None:
    entry = match.entry
    if not entry.sign:
        return None
    if "subject" in entry.frames:
        agent, theme = [], agent
    good, bad = (entry.score, 0.0) if entry.sign > 0 else (0.0, entry.score)
    return Event(match.head, entry.term, good, bad, entry.intensity, agent, theme)


def _nominal(reading: Reading, noun: Word) -> Event | None:
    affected = roles.preposition_object(noun, "of", "on", "against", "to", "in", "for")
    score = 0.6
    if affected and affected.head.lower not in ("in", "for", "to"):
        score = roles.LIKELY
    elif affected and affected.entity_type in ("GPE", "LOC", "DATE", "TIME"):
        affected = None
    if not affected:
        compounds = [w for w in noun.children if w.dep == "compound" and w.pos == "NOUN"]
        affected, score = (compounds[-1], 0.65) if compounds else (None, 0)
    if not affected:
        return None
    theme = [(roles.core(reading, affected), score)]
    if (own := reading.matches["effect"].get(noun)) and own.entry.pos != "verb":
        return _listed(reading, own, roles.owner(reading, noun), theme)
    effect = load_effects().senses(noun.lemma, noun=True, object=_class(reading, theme))
    if effect is None or max(effect.positive, effect.negative) < 0.5:
        return None
    agent = roles.owner(reading, noun)
    return Event(noun, noun.lemma, effect.positive, effect.negative, effect.strength, agent, theme)


def _class(reading: Reading, role: Options) -> str | None:
    """The lemma by which a role helps to choose a sense. Every name of one kind is alike."""
    if not role:
        return None
    word = role[0][0]
    if word.pos in ("PROPN", "PRON"):
        return _CLASSES.get(word.entity_type) or ("person" if reading.animate(word) else word.lemma)
    return word.lemma


def place_events(reading: Reading, events: dict[Word, Event]) -> None:
    """Note which events are negated, and which the text does not claim to have happened."""
    for word, event in events.items():
        if event.theme or event.agent:
            event.negation, event.doubt = negation(reading, word), doubt(reading, word)


def propose_event(reading: Reading, event: Event) -> None:
    word = event.word
    node = reading.scene.node(word)
    cue = reading.cue(word, *event.influencer.words) if event.influencer else reading.cue(word)
    detector = "influencers" if event.influencer else "effects"
    choice = tuple(
        Proposal(
            Atom("effect", (node, sign)),
            floor(p * 1000) / 1000,
            detector,
            _reason(event, sign),
            cue,
        )
        for sign, p in ((1, event.good), (-1, event.bad))
        if p >= 0.05
    )
    if choice:
        reading.choices.append(choice)
    for role, options in (("agent", event.agent), ("theme", event.theme)):
        for member in roles.members(reading, options, word):
            reading.propose_role(role, node, member)
    if not (event.agent or event.theme):
        return
    reading.propose_voice(node, word)
    if event.negation:
        cue = reading.cue(event.negation.word)
        reading.propose("negation", ("negated", node), 0.95, f'negated by "{cue.text}"', cue)
    if event.doubt:
        cue = reading.cue(event.doubt.word)
        reading.propose("assertion", ("unasserted", node), 0.9, event.doubt.reason, cue)


def _reason(event: Event, sign: int) -> str:
    if event.influencer:
        return f"{event.name} {'retains' if sign > 0 else 'reverses'} what follows"
    effect = "+effect" if sign > 0 else "-effect"
    return f"{event.name} is {effect}" if event.listed else f"{event.name} is unlisted; {effect}?"
