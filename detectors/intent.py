"""Evidence for and against an agent's meaning what it did."""

from __future__ import annotations

from implicata.detectors import roles
from implicata.detectors.confidence import FLOOR, Features, confidence
from implicata.detectors.events import Event, value_of
from implicata.detectors.matching import Match
from implicata.detectors.reading import REACH, Options, Reading
from implicata.detectors.words import Word
from implicata.rules.evidence import Node

_ROUTINE = 0.45
"""Below this strength an act is as likely to be a chore as a favour or an injury."""


def propose_intent(reading: Reading, events: dict[Word, Event]) -> None:
    above = influencers_above(events)
    animate: dict[Node, Word] = {}
    for word, event in events.items():
        actors, affected = (_animate(reading, role, word) for role in (event.agent, event.theme))
        if not (event.theme and (actors or affected)):
            continue
        animate.update((node, actor) for actor in actors if (node := reading.actor(actor)))
        animate.update((reading.scene.node(theme), theme) for theme in affected)
        node = reading.scene.node(word)
        if against := _against(reading, event, above.get(word)):
            cue = reading.cue(*against[1])
            reading.propose("intent", ("unintended", node), 0.93, against[0], cue)
        features, reason, words = intent_features(reading, event, events, above.get(word))
        if features and (score := confidence(features)) >= FLOOR:
            reading.propose("intent", ("substantial", node), score, reason, reading.cue(*words))
    for actor, word in animate.items():
        reading.propose("mentions", ("animate", actor), 0.97, "", reading.cue(word))


def influencers_above(events: dict[Word, Event]) -> dict[Word, Event]:
    return {
        inner: event
        for event in events.values()
        if event.influencer
        for inner in roles.conjuncts(event.theme[0][0])
    }


def _animate(reading: Reading, role: Options, verb: Word) -> list[Word]:
    options = (option for member in roles.members(reading, role, verb) for option in member)
    return [word for word, _ in options if reading.animate(word)]


def _against(reading: Reading, event: Event, outer: Event | None) -> tuple[str, list[Word]] | None:
    word = event.word
    for predicate in (word, outer.word) if outer else (word,):
        if cue := reading.in_clause("accident", predicate):
            return "done by accident", cue.words
        if cue := _compelled(reading, predicate):
            return "done under compulsion", cue.words
    if outer and outer.influencer:
        frames = outer.influencer.entry.frames
        if "forced" in frames:
            return "not the agent's own choice", outer.influencer.words
        if outer.bad and "self" in frames:
            return "left undone", outer.influencer.words
    for sentence in (word.sentence, word.sentence + 1):
        for cue in reading.in_sentence("excuse", sentence)[:3]:
            if cue.head.i > word.i and _excuses(cue):
                return "said to be an accident", cue.words
    return None


def _compelled(reading: Reading, verb: Word) -> Match | None:
    near = (reading.covering("compelled", other) for other in reading.before(verb, 2))
    return reading.in_clause("compelled", verb) or next(filter(None, near), None)


def _excuses(cue: Match) -> bool:
    """Whether this is "it was an accident", and neither its denial nor any other accident."""
    if len(cue.words) > 1:
        return True
    verb = roles.copula(cue.head)
    subject = verb.child("nsubj") if verb is not cue.head else None
    denied = verb.child("neg") or any(child.lower == "no" for child in cue.head.children)
    return subject is not None and subject.pos == "PRON" and not denied


def intent_features(
    reading: Reading, event: Event, events: dict[Word, Event], outer: Event | None
) -> tuple[Features, str, list[Word]]:
    """The signs that an act shows its agent's attitude, with a reason and the words behind it."""
    word, act = event.word, _innermost(event, events)
    if not act or not act.listed:
        return {}, "", []
    reason, words = "real help" if act.good > act.bad else "real harm", [word]
    present = {
        "intent": 1.0,
        "intent in a report": reading.register.reporting(word),
        "strength of effect": act.strength,
        "intent to harm": act.bad > act.good,
        "intent toward a person": bool(act.theme) and reading.animate(act.theme[0][0]),
        "intent to further a good or an ill": bool(act.theme)
        and act.sign > 0
        and value_of(reading, act.theme[0][0]) != 0,
        "habit": word.tag in ("VBP", "VBZ"),
        "intent in a noun": word.pos == "NOUN",
        "intent in a loaded verb": reading.has("connotation", act.word),
    }
    features = {name: float(value) for name, value in present.items() if value}
    if cue := reading.in_clause("purpose", word):
        features["stated purpose"], reason, words = 1, "done on purpose", cue.words
    elif _is_aim(word):
        features["aim"], reason = 1, "the aim of another act"
    elif link := event.influencer or (outer.influencer if outer else None):
        if link.entry.sign < 0 and event.influencer:
            features["refusal"], reason, words = 1, "a refusal or an obstruction", link.words
        elif "purpose" in link.entry.frames:
            features["planned"], reason, words = 1, "tried or planned", link.words
    purposeful = features.keys() & {"stated purpose", "aim", "refusal", "planned"}
    purposeful |= features.keys() & {"intent to further a good or an ill"}
    return (features if purposeful or act.strength >= _ROUTINE else {}), reason, words


def _innermost(event: Event, events: dict[Word, Event]) -> Event | None:
    """The act at the end of a chain of influencers. To fail at something shows no intent."""
    for _ in range(REACH):
        if not event.influencer:
            return event
        frames = event.influencer.entry.frames
        if "self" in frames and (event.bad or "forced" in frames) and "purpose" not in frames:
            return None
        if not (inner := events.get(event.theme[0][0])):
            return None
        event = inner
    return None


def _is_aim(verb: Word) -> bool:
    return roles.is_infinitive(verb) and (verb.dep == "advcl" or verb.head.lower == "order")
