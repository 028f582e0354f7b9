"""A trained model as a detector: it proposes `judged` evidence, with the words that swayed it."""

from __future__ import annotations

import unicodedata
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from implicata.detectors.custom.cases import (
    CONFLICT,
    IRONY,
    LABELS,
    NEGATIVE,
    POSITIVE,
    Chances,
    Numbers,
)
from implicata.detectors.custom.chances import REPORTED, chances
from implicata.detectors.custom.encoded import encoder_margins
from implicata.detectors.custom.features import Tokens
from implicata.detectors.custom.folder import Model
from implicata.detectors.custom.light import Reading
from implicata.detectors.custom.questions import Question, questions
from implicata.detectors.scene import Scene
from implicata.detectors.targets import Target
from implicata.detectors.words import Word
from implicata.rules.evidence import Atom, Choice, Proposal

_NAME = "trained model"
_FLOOR = 0.03
_MOST_TRIGGERS = 3
_TRIGGER_SHARE = 0.4
"""A trigger word counts at least this share of what the strongest counts."""
_MILD = 0.3
"""The intensity of an attitude that is barely more likely than its opposite."""


class Judgement(NamedTuple):
    chances: Chances
    """For each of LABELS, and then for irony."""
    triggers: dict[int, list[Word]]
    """For each label, the words that speak most for it, strongest first."""


class TrainedDetector:
    """With `names_only`, a text that has neither targets nor mentions is not judged."""

    def __init__(self, model: Model, names_only: bool = False) -> None:
        self.model = model
        self._names_only = names_only
        self._labels = [LABELS.index(label) for label in model.manifest.labels]

    def __call__(self, scene: Scene) -> Iterator[Choice]:
        asked, hidden = questions(scene, self.model, self._names_only)
        judged = self.judge(scene, [question.read for question in asked], hidden)
        for question, judgement in zip(asked, judged, strict=True):
            yield from _choices(scene, question, judgement)

    def judge(
        self, scene: Scene, targets: Sequence[Target], hidden: Collection[Word] = ()
    ) -> list[Judgement]:
        """The words that are `hidden` are read as nobody in particular."""
        if not targets:
            return []
        distinct = list(dict.fromkeys(targets))
        model, tokens = self.model, Tokens()
        tokens.add(scene.words, [(t.span.start, t.span.end) for t in distinct], model.lists, hidden)
        by_light, triggers = [], []
        for reading in model.light.read(tokens, len(distinct)):
            by_light.append(reading.margins)
            triggers.append(self._triggers(reading, tokens))
        margins = [np.array(by_light)]
        if model.encoder:
            torn = CONFLICT in self._labels
            margins.append(encoder_margins(model.encoder, scene, distinct, torn, hidden))
        found = chances(model.manifest.scalings, margins)
        judged = dict(zip(distinct, map(Judgement, found, triggers), strict=True))
        return [judged[target] for target in targets]

    def _triggers(self, reading: Reading, tokens: Tokens) -> dict[int, list[Word]]:
        shares = reading.shares[:, self._labels]
        pulls = zip(self._labels, shares.T - shares.mean(1), strict=True)
        return {label: _strongest(pull, reading.places, tokens) for label, pull in pulls}


def _strongest(pull: Chances, places: Numbers, tokens: Tokens) -> list[Word]:
    """A negated word brings its negator: "honest" alone would not explain a negative attitude."""
    words: dict[str, Word] = {}
    least = 0.0
    for at in np.argsort(-pull, kind="stable").tolist():
        if pull[at] <= least or len(words) >= _MOST_TRIGGERS:
            break
        word = tokens.words[places[at]]
        if any(unicodedata.category(character)[0] != "P" for character in word.text):
            least = least or pull[at] * _TRIGGER_SHARE
            for shown in filter(None, (word, tokens.negators[places[at]])):
                words.setdefault(shown.lower, shown)
    return list(words.values())


def _choices(scene: Scene, question: Question, judgement: Judgement) -> Iterator[Choice]:
    found = judgement.chances.tolist()

    def propose(sign: int, label: int) -> Proposal:
        triggers = judgement.triggers[label]
        quoted = ", ".join(f'"{word.text}"' for word in sorted(triggers, key=lambda word: word.i))
        reason = "learned as a conflict" if label == CONFLICT else "learned"
        reason += f", with trigger words {quoted}" if triggers else ", with no trigger word"
        if found[IRONY] >= REPORTED:
            reason += f"; reads as ironic ({found[IRONY]:.2f})"
        cue = scene.span(triggers[0], triggers[0], triggers[0]) if triggers else question.read.span
        lean = abs(found[POSITIVE] - found[NEGATIVE])
        intensity = round(_MILD + (1 - _MILD) * lean, 3)
        atom = Atom("judged", (question.source, sign, question.target))
        return Proposal(atom, round(found[label], 3), _NAME, reason, cue, intensity, learned=True)

    if found[CONFLICT] > REPORTED:
        # These are no alternatives: both hold, and the engine calls equal opposites a conflict.
        yield from ((propose(sign, CONFLICT),) for sign in (1, -1))
    elif likely := [(s, c) for s, c in ((1, POSITIVE), (-1, NEGATIVE)) if found[c] >= _FLOOR]:
        yield tuple(propose(sign, label) for sign, label in likely)
