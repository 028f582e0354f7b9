"""Fits the light model: one linear SVM for each label, on features scaled by naive Bayes."""

from __future__ import annotations

import warnings
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from implicata.detectors.custom.cases import Chances, Numbers
from implicata.detectors.custom.features import Matrix, Tokens, word_features
from implicata.detectors.custom.light import Block, LightModel, weigh

Truths = NDArray[np.bool_]

_SCALES = {
    ("words", "context"): 1.0,
    ("letters", "context"): 1.0,
    ("pairs", "context"): 1.0,
    ("affixes", "context"): 0.7,
    ("negation", "context"): 0.4,
    ("lexicon", "context"): 0.5,
    ("words", "target"): 1.0,
    ("letters", "target"): 1.0,
}
_COST = 0.3
_RARITY = 0.3
"""The power of the inverse document frequency. Naive Bayes does most of the weighting."""
_BAYES = 0.7
"""The power of a feature's naive Bayes log-odds by which it is scaled."""


def fit_light(
    tokens: Tokens, truths: Truths, folds: Numbers, groups: Collection[str], targeted: bool
) -> tuple[LightModel, Chances]:
    """The model of all cases, and each case's margins from a model that did not see its fold.

    `truths` is by case, and by label or irony. Unless `targeted`, the spans are whole texts.
    """
    known: dict[str, dict[str, int]] = {group: {} for group in groups}
    counts = {group: word_features(tokens, group, known[group], grow=True) for group in known}
    views = tokens.views()
    keys = [(g, v) for g, v in _SCALES if known.get(g) and (targeted or v == "context")]
    totals = [views[view] @ counts[group] for group, view in keys]
    rarities = [_rarity(total) for total in totals]
    scaled = [weigh(t, r) * _SCALES[key] for key, t, r in zip(keys, totals, rarities, strict=True)]
    rows = sparse.csr_matrix(sparse.hstack([*scaled, sparse.csr_array((len(truths), 1))]))

    margins = np.zeros(truths.shape)
    for fold in np.unique(folds):
        weights, biases = _fit(rows[folds != fold], truths[folds != fold])
        margins[folds == fold] = rows[folds == fold] @ weights + biases
    weights, biases = _fit(rows, truths)
    parts = np.split(weights, np.cumsum([len(rarity) for rarity in rarities]))
    blocks = [
        Block(*key, rarity, (part * _SCALES[key]).astype(np.float32))
        for key, rarity, part in zip(keys, rarities, parts, strict=False)
    ]
    used = {block.group: known[block.group] for block in blocks}
    return LightModel(used, blocks, biases.astype(np.float32)), margins


def _rarity(totals: Matrix) -> NDArray[np.float32]:
    """0 for a feature that this view never met."""
    seen = np.bincount(totals.indices, minlength=totals.shape[1])
    rarity = (np.log((1 + totals.shape[0]) / (1 + seen)) + 1) ** _RARITY
    return np.where(seen, rarity, 0).astype(np.float32)


def _fit(rows: Matrix, truths: Truths) -> tuple[Chances, Chances]:
    weights = np.zeros((rows.shape[1], truths.shape[1]))
    biases = np.full(truths.shape[1], -1.0)
    fitted: dict[bytes, int] = {}
    for column, truth in enumerate(truths.T):
        if (mirror := fitted.get((~truth).tobytes())) is not None:
            weights[:, column], biases[column] = -weights[:, mirror], -biases[mirror]
        elif truth.any() and not truth.all():
            weights[:, column], biases[column] = _separate(rows, truth)
            fitted[truth.tobytes()] = column
    return weights, biases


def _separate(rows: Matrix, truth: Truths) -> tuple[Chances, float]:
    inside = np.repeat(truth, np.diff(rows.indptr))
    yes, no = (np.bincount(rows.indices[s], minlength=rows.shape[1]) + 1 for s in (inside, ~inside))
    scale = np.abs(np.log(yes / yes.sum() / (no / no.sum()))) ** _BAYES
    scaled = rows.copy()
    scaled.data *= scale[scaled.indices]
    with warnings.catch_warnings():
        # Duplicate rows with opposite labels never settle, and the fit is none the worse for it.
        warnings.simplefilter("ignore", ConvergenceWarning)
        svm = LinearSVC(C=_COST, dual=True, tol=0.05, random_state=0).fit(scaled, truth)
    return svm.coef_[0] * scale, float(svm.intercept_[0])
