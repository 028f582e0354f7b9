"""A stated opinion: its sign after negation, how sure it is, and the evidence that it becomes."""

from __future__ import annotations

from dataclasses import dataclass

from implicata.detectors import roles
from implicata.detectors.confidence import FLOOR, Features, confidence
from implicata.detectors.matching import Match
from implicata.detectors.negation import negation
from implicata.detectors.reading import Options, Reading
from implicata.detectors.words import Word
from implicata.rules.evidence import WRITER, Node


@dataclass(slots=True, eq=False)
class Opinion:
    match: Match
    sign: int
    intensity: float
    features: Features
    holders: list[Options] | None
    """None if it is held by whoever is speaking."""
    targets: list[Options]
    reason: str
    facet: str = ""

    @property
    def word(self) -> Word:
        return self.match.head

    @property
    def score(self) -> float:
        return confidence(self.features, self.match.entry.score)

    def node(self, reading: Reading) -> Node:
        return reading.scene.node(self.word, self.facet)


def compose(
    reading: Reading,
    match: Match,
    construction: str,
    holders: Options | None,
    targets: list[Options],
) -> Opinion | None:
    """The opinion that a match states here, once negation and degree words have had their say."""
    entry, word = match.entry, match.head
    if not targets or (holders is None and reading.scene.voice(word) is None):
        return None
    sign, intensity, features = entry.sign, entry.intensity, {construction: 1.0}
    reason = f'stated by "{reading.cue(*match.words).text}"'
    if entry.kind == "affix":
        reason += f" ({entry.term})"
    denial = None if entry.frames & {"comments", "addresses"} else negation(reading, word)
    lessened = next((w for w in word.children if w.lower in ("less", "least")), None)
    if denial and denial.word in match.words:
        denial = None
    if flip := (denial.word if denial else lessened):
        reversible = word.pos != "VERB" or word.dep == "acomp"
        reversible = reversible or reading.has("reverses-when-negated", word)
        if (denial and denial.of_participant) or not reversible:
            return None
        features["negated praise" if sign > 0 else "negated blame"] = 1
        sign, intensity, reason = -sign, intensity * 0.7, f'{reason}, reversed by "{flip.text}"'
    elif any(reading.has("intensifier", child) for child in word.children):
        features["intensified"], intensity = 1, (1 + intensity) / 2
    elif any(reading.covering("downtoner", child) for child in word.children):
        intensity *= 0.6
    if holders is None:
        features.update(voice_features(reading, word))
    elif holders and not _can_hold(reading, holders[0][0]):
        features["inanimate holder"] = 1
    sources = None if holders is None else roles.members(reading, holders, word)
    # A noun such as "fiasco" names the thing judged as well as the judgement.
    facet = "o" if any(word is option[0] for options in targets for option in options) else ""
    return Opinion(match, sign, intensity, features, sources, targets, reason, facet)


def voice_features(reading: Reading, word: Word) -> Features:
    if reading.scene.voice(word) == WRITER:
        return {"writer": 1, "writer in a report": reading.reporting}
    return {"quoted speaker" if reading.scene.quoted(word) else "reported speaker": 1}


def _can_hold(reading: Reading, word: Word) -> bool:
    return reading.animate(word) or word.pos == "PROPN" or reading.has("expression", word)


def propose_opinion(reading: Reading, opinion: Opinion) -> None:
    if (score := opinion.score) < FLOOR:
        return
    scene, word = reading.scene, opinion.word
    node, cue = opinion.node(reading), reading.cue(word, *opinion.match.words)
    atom = ("polarity", node, opinion.sign)
    reading.propose("opinions", atom, score, opinion.reason, cue, round(opinion.intensity, 2))
    reading.propose_voice(node, word)
    if opinion.holders is None and (voice := scene.voice(word)):
        reading.propose("speakers", ("source", node, voice), 0.97, "whose words these are", cue)
    for options in opinion.holders or ():
        reading.propose_role("source", node, options)
    for options in opinion.targets:
        reading.propose_role("target", node, options)
