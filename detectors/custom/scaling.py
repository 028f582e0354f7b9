"""Fits the scaling of margins to cases that the models did not see."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from msgspec import structs
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_softmax, softmax

from implicata.detectors.custom.cases import IRONY, NEUTRAL, Chances
from implicata.detectors.custom.chances import REPORTED, Scaling
from implicata.detectors.custom.fitting import Truths

_SHRINKAGE = 0.05
_SHIFTS = np.linspace(-2.5, 2.5, 51)
_SHIFT_COST = 0.01
"""The F1 that a shift of 1 must gain."""
_SOFTNESS = 0.04
"""A case this near the threshold counts partly on each side, so that no lucky cut is chosen."""


def fit_scalings(
    margins: Sequence[Chances], truths: Truths, present: Sequence[int]
) -> list[Scaling]:
    """One for the labels among the columns `present`, and one for irony if it is there."""
    questions = [[c for c in present if c != IRONY], [c for c in present if c == IRONY]]
    return [
        _favour_rare(_likeliest(margins, truths, columns), margins, truths)
        for columns in filter(None, questions)
    ]


def f1(said: Chances | Truths, truths: Truths) -> Chances:
    """For each column."""
    return np.asarray(2 * (said * truths).sum(0) / (said.sum(0) + truths.sum(0)).clip(1))


def _likeliest(margins: Sequence[Chances], truths: Truths, columns: list[int]) -> Scaling:
    wanted = truths[:, columns]
    wanted = np.hstack([wanted, ~wanted]) if len(columns) == 1 else wanted

    def scaling(values: NDArray[np.float64]) -> Scaling:
        return Scaling(columns, values[: len(margins)].tolist(), values[len(margins) :].tolist())

    def loss(values: NDArray[np.float64]) -> float:
        fit = log_softmax(scaling(values).logits(margins), 1)[wanted].sum()
        return float(_SHRINKAGE * (values**2).sum() - fit) / len(truths)

    # With few cases, chance alone could give a model a weight that turns its answers round.
    bounds = [(0.1, None)] * len(margins) + [(None, None)] * len(columns)
    start = [1.0] * len(margins) + [0.0] * len(columns)
    return scaling(minimize(loss, start, bounds=bounds).x)


def _favour_rare(scaling: Scaling, margins: Sequence[Chances], truths: Truths) -> Scaling:
    """Finds the shifts that give the best macro-F1."""
    columns, logits = scaling.columns, scaling.logits(margins)

    def merit(shifts: NDArray[np.float64]) -> float:
        found = softmax(logits + shifts, 1)[:, : len(columns)]
        said = expit((found - REPORTED) / _SOFTNESS)
        if columns[0] == NEUTRAL:
            said[:, 0] = (1 - said[:, 1:].sum(1)).clip(0)
        return float(f1(said, truths[:, columns]).mean() - _SHIFT_COST * (shifts**2).sum())

    shifts = np.zeros(logits.shape[1])
    for column in [*range(len(columns))] * 2:
        others = np.arange(len(shifts)) != column
        shifts = max((np.where(others, shifts, shift) for shift in _SHIFTS), key=merit)
    return structs.replace(scaling, shifts=shifts.tolist())
