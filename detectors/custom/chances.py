"""From the margins of one or two models to probabilities, and from those to a label."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from scipy.special import softmax

from implicata.detectors.custom.cases import IRONY, NEUTRAL, Chances, Numbers

REPORTED = 0.5
"""The default of --min-score: a label that is less likely is not reported."""
_LIFT = 0.2
_GAP = 0.001


class Scaling(Struct, frozen=True):
    """Probabilities for some columns: the softmax of a weighted sum of the models' margins."""

    columns: list[int]
    weights: list[float]
    biases: list[float]
    shifts: list[float] = []
    """Added to the logits to choose the label: a rare one would seldom reach the threshold."""

    def logits(self, margins: Sequence[Chances]) -> Chances:
        total = np.tensordot(self.weights, np.array(margins), 1)[:, self.columns] + self.biases
        # A lone column is a yes-or-no question.
        return np.pad(total, ((0, 0), (0, len(self.columns) == 1)))


def chances(scalings: Sequence[Scaling], margins: Sequence[Chances]) -> Chances:
    """By case, and by label or irony. What was never trained has no chance.

    A probability is moved only where it would put the chosen label under the threshold, or
    another label over it.
    """
    found = np.zeros(margins[0].shape)
    for scaling in scalings:
        logits = scaling.logits(margins)
        plain, favoured = softmax(logits, 1), softmax(logits + scaling.shifts, 1)
        chosen = favoured >= REPORTED
        winner = np.maximum(plain, REPORTED + _GAP + _LIFT * (favoured - REPORTED)) * chosen
        others = np.minimum(plain, REPORTED - _GAP) * ~chosen
        room = (1 - winner.sum(1)) / others.sum(1).clip(1e-12)
        moved = winner + others * room.clip(max=1)[:, None]
        found[:, scaling.columns] = moved[:, : len(scaling.columns)]
    return found


def decide(found: Chances) -> Numbers:
    """The label that an analysis reports by default."""
    best = found[:, :IRONY].argmax(1)
    return np.where(found[:, :IRONY].max(1) >= REPORTED, best, NEUTRAL)
