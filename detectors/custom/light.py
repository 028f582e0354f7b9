"""The light model: linear in tf-idf features, so each word's share of a margin is exact."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from implicata.detectors.custom.cases import Chances
from implicata.detectors.custom.features import Matrix, Tokens, word_features

Floats = NDArray[np.float32]
_ROWS_AT_ONCE = 256


@dataclass(frozen=True, slots=True)
class Block:
    """One group of features, through one view."""

    group: str
    view: str
    rarity: Floats
    """The inverse document frequency of each feature."""
    weights: Floats
    """By feature, and by label or irony."""


class Reading(NamedTuple):
    margins: Chances
    """By label or irony."""
    places: NDArray[np.intp]
    """Which of the tokens were read."""
    shares: Chances
    """By those tokens, and by label or irony: what each added to the margins."""


@dataclass(frozen=True, slots=True)
class LightModel:
    known: dict[str, dict[str, int]]
    """For each group, the column of each feature."""
    blocks: list[Block]
    biases: Floats

    def read(self, tokens: Tokens, count: int) -> Iterator[Reading]:
        """One reading for each of the `count` spans in `tokens`."""
        counts = {group: word_features(tokens, group, known) for group, known in self.known.items()}
        for at in range(0, count, _ROWS_AT_ONCE):
            views = tokens.views(slice(at, at + _ROWS_AT_ONCE))
            bounds, places = views["context"].indptr, views["context"].indices
            shares = np.zeros((len(places), len(self.biases)))
            for block in self.blocks:
                shares += _shares(block, views[block.view], counts[block.group])
            for start, stop in pairwise(bounds):
                own = shares[start:stop]
                yield Reading(own.sum(0) + self.biases, places[start:stop], own)


def weigh(totals: Matrix, rarity: Floats) -> Matrix:
    """Tf-idf rows of length 1. A count above 1 is damped."""
    rows = totals.copy()
    rows.data = np.minimum(rows.data, 1) + np.log(np.maximum(rows.data, 1))
    rows.data *= rarity[rows.indices]
    owners = np.repeat(np.arange(rows.shape[0]), np.diff(rows.indptr))
    rows.data /= np.sqrt(np.bincount(owners, rows.data**2))[owners].clip(1e-12)
    return rows


def _shares(block: Block, view: Matrix, counts: Matrix) -> Chances:
    """By entry of `view`. The words that have a feature divide its part of the margin."""
    found = counts[view.indices]
    if not found.nnz:
        return np.zeros((view.nnz, block.weights.shape[1]))
    # Only the features at hand get a column, so that time does not grow with the model's size.
    used, columns = np.unique(found.indices, return_inverse=True)
    entries = np.repeat(np.arange(view.nnz), np.diff(found.indptr))
    spans = np.repeat(np.arange(view.shape[0]), np.diff(view.indptr))[entries]
    cells, cell = np.unique(spans * len(used) + columns, return_inverse=True)
    parts = found.data * view.data[entries]
    totals = np.bincount(cell, parts)
    bounds = np.searchsorted(cells, np.arange(view.shape[0] + 1) * len(used))
    matrix = type(view)((totals, cells % len(used), bounds), (view.shape[0], len(used)))
    values = weigh(matrix, block.rarity[used]).data
    parts *= (values / totals.clip(1e-12))[cell]
    shares = type(view)((parts, columns, found.indptr), (view.nnz, len(used)))
    return np.asarray(shares @ block.weights[used])
