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

    @property
    def is_telling(self) -> bool:
        """Whether it rests on what is told, and on no word of praise or blame."""
        return "telling" in self.features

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
    features |= setting(reading, match, holders, targets[0][0][0])
    sources = None if holders is None else roles.members(reading, holders, word)
    # A noun such as "fiasco" names the thing judged as well as the judgement.
    facet = "o" if any(word is option[0] for options in targets for option in options) else ""
    return Opinion(match, sign, intensity, features, sources, targets, reason, facet)


def setting(reading: Reading, match: Match, holders: Options | None, target: Word) -> Features:
    """What else around an opinion word makes it more or less likely to be meant."""
    word, clause = match.head, roles.clause_of(match.head)
    unreal = roles.is_infinitive(clause) or any(w.tag == "MD" for w in clause.children)
    article = target.child("det", "poss")
    vague = target.pos == "NOUN" and (not article or article.lower in ("a", "an", "any", "some"))
    mention = reading.scene.mentions.get(target)
    present = {
        "in a modal or infinitive clause": unreal and match.entry.kind != "cue",
        "target is a person": reading.animate(target),
        "target is an unresolved pronoun": reading.unresolved(target),
        "target is the speaker or hearer": mention is not None and mention.person in (1, 2),
        "target is a state": target.lemma in ("be", "have"),
        "in a relative clause": clause.dep == "relcl",
    }
    if holders is None:
        present["praise"] = match.entry.sign > 0 and match.entry.kind != "cue"
        present["indefinite target"] = vague
        present["target is one's own"] = article is not None and reading.has("own", article)
        present["comparative"] = word.tag in ("JJR", "RBR")
    elif holders:
        holder = reading.scene.mentions.get(holders[0][0])
        present["inanimate holder"] = not can_hold(reading, holders[0][0])
        present["holder is the hearer"] = holder is not None and holder.person == 2
        present["holder is carried over"] = holders[0][1] < roles.SURE
    features = {name: 1.0 for name, holds in present.items() if holds}
    return features | _voice(reading, word) if holders is None else features


def _voice(reading: Reading, word: Word) -> Features:
    if reading.scene.voice(word) == WRITER:
        return {
            "writer": 1,
            "writer who reports nothing": not reading.matches["report"],
            "writer in a report": reading.register.reporting(word),
            "writer in an argument": reading.register.arguing(word),
        }
    return {"quoted speaker" if reading.scene.quoted(word) else "reported speaker": 1}


def can_hold(reading: Reading, word: Word) -> bool:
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
