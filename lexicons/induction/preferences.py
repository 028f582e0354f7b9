"""Learns which arguments each reading of a verb prefers: naive Bayes with tempered evidence.

It needs no sense-tagged corpus. WordNet's frames say which shapes of clause a sense takes, and its
examples and glosses say which nouns. Labelled uses from news add to both and correct the priors.
"""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from implicata.lexicons.effects import Reading, Use, weigh
from implicata.lexicons.induction.uses import Example, LabelledUse
from implicata.lexicons.induction.wordnet import Sense, Word, weight
from implicata.lexicons.labels import EFFECTS, Label
from implicata.lexicons.senses import Entry

Classes = Mapping[str, Sequence[str]]

SHAPES = ("none", "prep", "person", "thing", "clause")
SUBJECTS = ("by-person", "by-thing")
# How far each kind of feature is believed, since a word and its classes are not independent.
BELIEF = {"shape": 0.75, "by": 0.4, "o=": 0.2, "o:": 0.2, "s=": 0.1, "s:": 0.15, "p=": 0.3}
# How many labelled uses WordNet's own frequencies, frames and silence are each worth.
PRIOR_USES, FRAME_USES, UNSEEN_USES = 10, 6, 5
# The log-odds that a reading gains from an argument listed as typical of it.
TYPICAL = 2.5
# Null is the commonest reading, and plain frequencies would miss many real effects.
EFFECT_ODDS = 4


@dataclass(slots=True)
class Group:
    """The evidence about one reading of one word."""

    label: Label
    weight: float = 0
    positive: float = 0
    negative: float = 0
    uses: float = 0
    frames: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    seen: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    typical: set[str] = field(default_factory=set)

    def add(self, entry: Entry, weight: float) -> None:
        self.weight += weight
        self.positive += weight * entry.positive
        self.negative += weight * entry.negative

    def observe(self, features: Iterable[str], times: float) -> None:
        for feature in features:
            self.seen[feature] += times

    def reading(self, prior: float, cues: dict[str, float]) -> Reading:
        signs = self.positive / self.weight, self.negative / self.weight
        return Reading(*signs, self.label.affected, self.label.strength, prior, cues)


def word_label(entry: Entry, word: Word, *, noun: bool = False) -> Label:
    """A sense's label for one of its words, whose frames say where the affected argument stands."""
    label, shapes = entry.label, {_shape(frame) for frame in word.frames}
    transitive = bool(shapes & {"person", "thing"})
    if label.affected == "subject":
        either = noun and not transitive  # "the collapse of the bank", "the bank's collapse"
    else:
        either = label.effect != "null" and transitive and "Something _" in word.frames
    strength = min((0, 0.2, 0.6, 1), key=lambda level: abs(level - label.strength))
    strength = strength or 0.2 * (label.effect != "null")
    return Label(label.effect, "either" if either else label.affected, strength)


def _shape(frame: str) -> str:
    rest = frame.partition("_")[2].removeprefix("ing").split()
    if not rest:
        return "none"
    if rest[0] in ("somebody", "something"):
        return "person" if rest[0] == "somebody" else "thing"
    if rest[-1] in ("CLAUSE", "INFINITIVE", "VERB-ing"):
        return "clause"
    return "prep" if rest[0] in ("PP", "to", "on") else "none"


def _frame_shares(word: Word) -> dict[str, float]:
    """How a sense's uses divide among shapes and subjects. WordNet's frames are incomplete."""
    shapes = dict.fromkeys(SHAPES, 0.02)
    for shape in map(_shape, word.frames):
        shapes[shape] = 1
    # A preposition may be an adjunct, and an object may be left out or missed by the parser.
    dropped = 0.15 * max(shapes["person"], shapes["thing"])
    shapes["none"] = max(shapes["none"], 0.3 * shapes["prep"], dropped)
    shapes["prep"] = max(shapes["prep"], shapes["none"])
    for one, other in (("person", "thing"), ("thing", "person")):
        shapes[one] = max(shapes[one], 0.2 * shapes[other])
    people = [frame.startswith("Somebody") for frame in word.frames]
    person = 0.3 if not any(people) else 0.85 if all(people) else 0.6
    shares = {shape: value / sum(shapes.values()) for shape, value in shapes.items()}
    return shares | {"by-person": person, "by-thing": 1 - person}


class Preferences:
    def __init__(
        self,
        senses: Sequence[Sense],
        entries: Mapping[str, Entry],
        classes: Classes,
        examples: Iterable[Example],
    ) -> None:
        self.classes = classes
        self.groups: dict[str, dict[Label, Group]] = defaultdict(dict)
        self._background: Counter[str] = Counter()
        shown: dict[str, list[list[str]]] = defaultdict(list)
        for example in examples:
            shown[example.offset].append(features := self.features(example.use))
            self._background.update(features)
        for sense in senses:
            related = (*sense.links.get("hypernym", ()), *sense.links.get("group", ()))
            borrowed = [_nouns(features) for other in related for features in shown[other]]
            borrowed += [_nouns(self.features(Use(object=n))) for n in self._gloss_nouns(sense)]
            for word in sense.words:
                label = word_label(entries[sense.offset], word)
                group = self.groups[word.text].setdefault(label, Group(label))
                group.add(entries[sense.offset], frequency := weight(word.count, word.rank))
                for feature, share in _frame_shares(word).items():
                    group.frames[feature] += frequency * share
                for features in shown[sense.offset]:
                    group.observe(features, 1)
                for features in borrowed:
                    group.observe(features, 0.3)

    def features(self, use: Use) -> list[str]:
        subject, thing = (self.classes.get(noun or "", ()) for noun in use[:2])
        return use.features(subject, thing)

    def _gloss_nouns(self, sense: Sense) -> list[str]:
        """The nouns that a definition gives as typical: "cancel (a debt)", "as of laws"."""
        parts = re.findall(r"\([^)]*\)|\b(?:of|an?|the) .*", sense.definition.lower())
        words = re.findall(r"[a-z]+", " ".join(parts))
        forms = (word if word in self.classes else word.removesuffix("s") for word in words)
        return [form for form in forms if form in self.classes]

    def learn(self, uses: Iterable[LabelledUse], *, sampled: bool) -> None:
        """Share each use among the readings of its word that have its effect.

        Only uses `sampled` from real text say how common a reading is.
        """
        shared = []
        for word, use, effect in uses:
            if not sampled:
                self._admit(word, use, effect)
            pairs = zip(self.groups[word].values(), self.readings(word), strict=True)
            fitting = [(group, r) for group, r in pairs if group.label.effect == effect]
            if not (sampled or use.object):
                fitting = [pair for pair in fitting if pair[1].affected != "object"] or fitting
            features = self.features(use)
            shares = weigh([reading for _, reading in fitting], features)
            shared += [(g, features, share) for (g, _), share in zip(fitting, shares, strict=True)]
        for group, features, share in shared:
            group.uses += share * sampled
            group.observe(features, share)
            if not sampled:
                group.typical.update(f for f in features if "=" in f)

    def _admit(self, word: str, use: Use, effect: str) -> None:
        """Add a rare reading that no sense gives: "cure" helps a patient, but ends a disease."""
        groups = self.groups[word]
        if groups and all(label.effect != effect for label in groups):
            label = Label(effect, "object" if use.object else "subject", 0.6 * (effect != "null"))
            like = max(groups.values(), key=lambda group: group.weight)
            groups[label] = group = Group(label, size := 0.05 * like.weight)
            group.positive, group.negative = (size * (effect == sign) for sign in EFFECTS[1:])
            group.frames.update({feature: 0.05 * n for feature, n in like.frames.items()})

    def readings(self, word: str) -> list[Reading]:
        groups = self.groups[word].values()
        odds = [g.weight * (1 if g.label.effect == "null" else EFFECT_ODDS) for g in groups]
        priors = [PRIOR_USES * n / sum(odds) + g.uses for n, g in zip(odds, groups, strict=True)]
        return [
            group.reading(prior / sum(priors), self._cues(group) if len(groups) > 1 else {})
            for group, prior in zip(groups, priors, strict=True)
        ]

    def _cues(self, group: Group) -> dict[str, float]:
        cues = {}
        for kind, choices in (("shape", SHAPES), ("by", SUBJECTS)):
            counts = [FRAME_USES * group.frames[c] / group.weight + group.seen[c] for c in choices]
            for choice, count in zip(choices, counts, strict=True):
                cues[choice] = BELIEF[kind] * math.log(count / sum(counts))
        for feature, count in list(group.seen.items()):
            role, kind = feature[0], feature[:2]
            if feature == role:
                # A reading seen with many nouns makes any unseen noun less likely.
                belief = BELIEF[f"{role}="] + 2 * BELIEF.get(f"{role}:", 0)
                cues[role] = -belief * math.log(1 + count / UNSEEN_USES)
            elif kind[1] in "=:":
                chance = (self._background[feature] + 2) / (self._background[role] + 2)
                cues[feature] = BELIEF[kind] * math.log(1 + count / UNSEEN_USES / chance)
                cues[feature] += TYPICAL * (feature in group.typical)
        return cues


def _nouns(features: Iterable[str]) -> list[str]:
    """Related senses share their nouns, but not their syntax."""
    return [f for f in features if f in ("o", "s") or f[:2] in ("o=", "o:", "s=", "s:")]
