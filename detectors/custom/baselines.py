"""What a model has to beat: always the commonest label, and a count of polar words."""

from __future__ import annotations

import numpy as np

from implicata.detectors.custom.cases import NEGATIVE, NEUTRAL, POSITIVE, Chances, Numbers
from implicata.detectors.custom.features import Tokens

_FEWEST_USES = 3
_LEAST_LOG_ODDS = 1.0


def majority(labels: Numbers) -> Numbers:
    return np.full(len(labels), np.bincount(labels).argmax())


def count_words(tokens: Tokens, labels: Numbers, folds: Numbers) -> Numbers:
    """The sign of the sum of polar words, with negated ones turned round and near ones first.

    Where no word of a lexicon occurs, each fold gets a word list from the labels of the others.
    """
    context = tokens.views()["context"]
    turned = np.array([-1 if negator else 1 for negator in tokens.negators])
    totals = context @ (turned * tokens.signs).astype(float)
    for fold in () if any(tokens.signs) else np.unique(folds):
        signs = _induce(
            tokens,
            *(context.T @ ((labels == label) & (folds != fold)) for label in (POSITIVE, NEGATIVE)),
        )
        totals[folds == fold] = (context @ (turned * signs))[folds == fold]
    silent = NEUTRAL if NEUTRAL in labels else majority(labels)
    said = np.where(totals > 0, POSITIVE, NEGATIVE)
    return np.where(np.isclose(totals, 0) | ~np.isin(said, labels), silent, said)


def _induce(tokens: Tokens, positive: Chances, negative: Chances) -> Chances:
    """The sign of each token, given how much it counts in positive cases and in negative ones."""
    numbers: dict[str, int] = {}
    spellings = [numbers.setdefault(text, len(numbers)) for text in tokens.texts]
    good, bad = (np.bincount(spellings, uses) + 1 for uses in (positive, negative))
    odds = np.log(good / good.sum() / (bad / bad.sum()))
    listed = (np.abs(odds) >= _LEAST_LOG_ODDS) & (good + bad - 2 >= _FEWEST_USES)
    return np.asarray((np.sign(odds) * listed)[spellings])
