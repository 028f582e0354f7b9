"""Praise that clashes with what is said to have happened, and so means blame."""

from __future__ import annotations

from typing import NamedTuple

from implicata.detectors import roles
from implicata.detectors.confidence import confidence
from implicata.detectors.connotations import Connotation
from implicata.detectors.events import Event
from implicata.detectors.opinions import Opinion
from implicata.detectors.reading import REACH, Reading
from implicata.detectors.words import Word

_LEAST = 0.25
"""From here up to a half, the solver accepts irony if the news itself is bad."""
_BARE = {"exclamation", "subjectless feeling"}
_QUOTES = ('"', "“", "”", "'", "‘", "’")


class Clash(NamedTuple):
    construction: str
    words: list[Word]


def propose_irony(
    reading: Reading,
    opinions: list[Opinion],
    events: dict[Word, Event],
    connotations: dict[Word, Connotation],
) -> None:
    praise = [o for o in opinions if o.sign > 0 and o.score >= _LEAST and _is_own(reading, o)]
    if not praise:
        return
    values = {word: connotation.sign for word, connotation in connotations.items()}
    values |= {
        options[0][0]: opinion.sign
        for opinion in opinions
        if opinion.holders is None and opinion.score >= 0.5 and opinion.match.entry.kind != "cue"
        for options in opinion.targets
    }
    clashes = _clashes(reading, events, connotations, values)
    for opinion in praise:
        word = opinion.word
        wording = _wording(reading, opinion)
        near = (c for step in (0, 1, -1) for c in clashes.get(word.sentence + step, ())[:REACH])
        relevant = [c for c in near if _bears_on(reading, c, opinion, events, bool(wording))]
        if not relevant:
            continue
        clash = max(relevant, key=lambda c: confidence({c.construction: 1}))
        features = {"irony": 1, clash.construction: 1, "sarcastic wording": float(bool(wording))}
        features["bare praise"] = float(bool(opinion.features.keys() & _BARE))
        if (score := confidence(features)) < _LEAST:
            continue
        cue = reading.cue(*clash.words)
        reason = f'"{word.text}" is praise, which clashes with "{cue.text}"'
        reading.propose("irony", ("ironic", opinion.node(reading)), score, reason, cue)
        if score >= 0.5:
            # The clash also shows that the word is meant as a judgement.
            opinion.features["ironic praise"] = 1
        if score >= 0.5 and all(clash.words[0] is not t[0][0] for t in opinion.targets):
            opinion.targets = [*opinion.targets, [(clash.words[0], score)]]


def _is_own(reading: Reading, opinion: Opinion) -> bool:
    """Only a speaker's own praise can be sarcastic."""
    if opinion.holders is None:
        return opinion.match.entry.kind != "cue"
    return "wish" not in opinion.features and any(
        reading.has("author", options[0][0]) for options in opinion.holders
    )


def _wording(reading: Reading, opinion: Opinion) -> bool:
    word = opinion.word
    for target in [word, *(options[0][0] for options in opinion.targets[:2])]:
        around = [*reading.before(target, 1), *reading.after(target, 1)]
        if len(around) == 2 and all(mark.text in _QUOTES for mark in around):
            return True
    return any(
        min(abs(part.i - word.i) for part in cue.words) <= 2 or _opens(reading, cue.words[0])
        for cue in reading.in_sentence("sarcasm", word.sentence)[:REACH]
    )


def _opens(reading: Reading, word: Word) -> bool:
    """Whether this is the "Sure," or "Oh," with which a sentence starts."""
    return word.pos == "INTJ" and all(w.pos == "PUNCT" for w in reading.before(word, 2))


def _clashes(
    reading: Reading,
    events: dict[Word, Event],
    connotations: dict[Word, Connotation],
    values: dict[Word, int],
) -> dict[int, list[Clash]]:
    """The unwelcome happenings of each sentence."""
    found: dict[int, list[Clash]] = {}
    undone = {e.theme[0][0] for e in events.values() if e.influencer and e.bad}
    for word, event in events.items():
        if not event.theme or event.influencer or event.doubt or not event.sign:
            continue
        theme = event.theme[0][0]
        effect = -event.sign if event.negation or word in undone else event.sign
        value, connotation = values.get(theme, 0), connotations.get(theme)
        if effect < 0 < value:
            own = connotation is not None and "own" in connotation.match.entry.frames
            construction = "harm to the speaker" if own else "harm to something valued"
        elif effect > 0 > value:
            construction = "harm to something valued"
        elif effect < 0 == value and event.strength >= 0.6:
            construction = "harm"
        else:
            continue
        found.setdefault(word.sentence, []).append(Clash(construction, [word, theme]))
    # To "kill" a bill is no ill; to kill a person, or to "ruin" anything, is.
    ills = {
        word: connotation.match
        for word, connotation in connotations.items()
        if connotation.sign < 0 and word in events and events[word].theme
        if reading.animate(events[word].theme[0][0])
    }
    for word, cue in (ills | reading.matches["mishap"]).items():
        act = events.get(word)
        harmless = act and (act.negation or act.doubt or word in undone)
        welcome = act and act.theme and values.get(act.theme[0][0], 0) < 0
        if harmless or welcome or word.child("neg") not in (None, *cue.words):
            continue
        own = (
            act is not None
            and bool(act.theme)
            and reading.has("own", act.theme[0][0].child("poss") or word)
        )
        clash = Clash("harm to the speaker" if own else "mishap", [word, *cue.words])
        found.setdefault(word.sentence, []).append(clash)
    return found


def _bears_on(
    reading: Reading, clash: Clash, opinion: Opinion, events: dict[Word, Event], marked: bool
) -> bool:
    """Whether the praise is for the harm or for its author. Praise for its victim is sincere."""
    verb = clash.words[0]
    targets = [options[0][0] for options in opinion.targets[:REACH]]
    if reading.speaker(verb) != reading.speaker(opinion.word):
        return False
    event = events.get(verb)
    if event and event.theme and event.agent and _same(reading, event.theme[0][0], targets):
        return False
    if verb.dep in ("advcl", "conj") and any(
        w.lower in ("although", "though", "but", "despite")
        for w in (*verb.children, *verb.head.children)
    ):
        return False
    doers = event.agent if event else roles.subject(reading, verb)
    return marked or verb in targets or (bool(doers) and _same(reading, doers[0][0], targets))


def _same(reading: Reading, word: Word, others: list[Word]) -> bool:
    mentions = reading.scene.mentions
    entities = {mentions[other].entity for other in others if other in mentions}
    return word in others or (word in mentions and mentions[word].entity in entities)
