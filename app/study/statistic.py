"""The one statistic, net sentiment, and its interval.

An article's net is (positive - negative) / mentions. Several articles have the mean of their nets.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from implicata.study.articles import LABELS, Label

RESAMPLES = 1000
THIN_BELOW = 10


class Tally(NamedTuple):
    """Mentions by their label."""

    positive: int = 0
    negative: int = 0
    conflict: int = 0
    neutral: int = 0

    @classmethod
    def of(cls, labels: Sequence[Label]) -> Tally:
        return cls(*map(labels.count, LABELS))

    @classmethod
    def total(cls, tallies: Iterable[Tally]) -> Tally:
        return cls(*map(sum, zip(*tallies, strict=True)))

    @property
    def net(self) -> float:
        return (self.positive - self.negative) / sum(self)


def mean_net(tallies: Sequence[Tally]) -> float | None:
    return fsum(tally.net for tally in tallies) / len(tallies) if tallies else None


def interval(tallies: Sequence[Tally], seed: int) -> tuple[float, float] | tuple[None, None]:
    """The 95% percentile bootstrap over articles. It depends only on their nets and the seed."""
    if len(tallies) < 2:
        return None, None
    return _bootstrap(tuple(sorted(Counter(tally.net for tally in tallies).items())), seed)


@lru_cache(1024)
def _bootstrap(nets: tuple[tuple[float, int], ...], seed: int) -> tuple[float, float]:
    import numpy as np

    # Drawing how often each distinct net comes up is the same as drawing articles, and its cost
    # does not grow with their number.
    values, counts = np.array(nets).T
    size = int(counts.sum())
    draws = np.random.default_rng(seed).multinomial(size, counts / size, RESAMPLES)
    means = np.sort((draws * values).sum(axis=1)) / size
    tail = RESAMPLES // 40
    return float(means[tail - 1]), float(means[-tail])
