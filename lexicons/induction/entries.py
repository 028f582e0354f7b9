"""Gives every verb sense an effect, an affected argument and a strength. A label always stands."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from implicata.lexicons.induction.models import SenseModels, effect_targets
from implicata.lexicons.induction.wordnet import Sense
from implicata.lexicons.labels import EFFECTS, Label
from implicata.lexicons.senses import Entry
from implicata.lexicons.tables import LexiconError

# The share of a sense's probability that its label takes; the models' own view gets the rest.
TRUST = 0.85


def induce(senses: Sequence[Sense], labels: Mapping[str, Label]) -> list[Entry]:
    if unknown := sorted(labels.keys() - {sense.offset for sense in senses}):
        raise LexiconError(
            f"{unknown[0]} is no verb sense of WordNet 3.0; mend or remove its label"
        )
    models = SenseModels(senses)
    targets = effect_targets(senses, labels)
    odds = models.hybrid(targets)
    known = targets >= 0
    odds[known] = TRUST * np.eye(len(EFFECTS))[targets[known]] + (1 - TRUST) * odds[known]
    given = [labels.get(sense.offset, Label("null")) for sense in senses]
    strength = models.mean(np.array([label.strength for label in given]), targets > 0)
    subject = models.mean(np.array([label.affected == "subject" for label in given]), targets > 0)
    entries = []
    for row, sense in enumerate(senses):
        affected = "subject" if subject[row] > 0.5 else "object"
        guess = Label(EFFECTS[odds[row].argmax()], affected, round(float(strength[row]), 1))
        label = given[row] if known[row] else guess
        if label.effect == "null":
            label = Label("null")
        gloss = "; ".join([sense.definition, *(f'"{text}"' for text in sense.examples)])
        words = tuple(word.text for word in sense.words)
        _, positive, negative = map(float, odds[row])
        entries.append(Entry(sense.offset, label, positive, negative, known[row], words, gloss))
    return entries
