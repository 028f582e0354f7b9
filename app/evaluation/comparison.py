"""Precision, recall and F of several configurations on the same rows, with paired intervals."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from implicata.analyzer import Analyzer
from implicata.detection import Detection
from implicata.evaluation.gold import GoldError, GoldRow
from implicata.evaluation.matching import Tally, tally
from implicata.options import Backend, Detectors, OptionError
from implicata.results import SourceKind

_RESAMPLES = 2_000
_COUNTS: tuple[Literal["right", "reported", "gold"], ...] = ("right", "reported", "gold")
_SETTINGS: dict[str, dict[str, Any]] = {
    **{backend: {"backend": backend} for backend in get_args(Backend)},
    **{detectors: {"detectors": detectors} for detectors in get_args(Detectors)},
    "no-rules": {"no_rules": True, "backend": "local"},
}


class Result(NamedTuple):
    """`low` and `high` bound F at 95%; `gain` is F less that of the first configuration."""

    configuration: str
    source: str
    gold: int
    reported: int
    precision: float
    recall: float
    f: float
    low: float
    high: float
    gain: float
    gain_low: float
    gain_high: float


def evaluate(
    rows: Sequence[GoldRow], configurations: Sequence[str] = ("ilp",), **options: Any
) -> list[Result]:
    """A configuration is settings joined by +, such as "lexical+local", on top of `options`."""
    options["proofs"] = False
    analyzers = {name: Analyzer(**options | _settings(name)) for name in configurations}
    evidence: dict[str, list[Detection]] = {}
    tallies = {}
    for name, analyzer in analyzers.items():
        if (detectors := analyzer.options.detectors) not in evidence:
            evidence[detectors] = detect_all(analyzer, rows)
        tallies[name] = list(map(tally, rows, analyzer.conclude(evidence[detectors])))
    return list(_results(tallies))


def detect_all(analyzer: Analyzer, rows: Sequence[GoldRow]) -> list[Detection]:
    detections = []
    texts = ({"text": row.text, "targets": row.targets} for row in rows)
    for number, (analysis, detection) in enumerate(analyzer.pipe_with_detections(texts), 1):
        if analysis.status != "ok":
            raise GoldError(f"labelled row {number}: {analysis.reason}")
        detections.append(detection)
    return detections


def _settings(configuration: str) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for word in configuration.split("+"):
        if word not in _SETTINGS:
            raise OptionError(f"unknown setting {word!r}; join any of {', '.join(_SETTINGS)} by +")
        settings |= _SETTINGS[word]
    return settings


def _results(tallies: Mapping[str, list[Tally]]) -> Iterator[Result]:
    kinds: tuple[SourceKind, ...] = get_args(SourceKind)
    # By row, configuration, kind of source (the last is their sum) and count.
    counts = np.array(
        [
            [[[t[kind, c] for c in _COUNTS] for kind in kinds] for t in row]
            for row in tallies.values()
        ]
    ).swapaxes(0, 1)
    counts = np.concatenate([counts, counts.sum(2, keepdims=True)], 2)
    chance = np.random.default_rng(0)
    # Every configuration is scored on the same resampled rows, which is what pairs them.
    resampled = _f(np.array([chance.choice(counts, len(counts)).sum(0) for _ in range(_RESAMPLES)]))
    totals = counts.sum(0)
    f = _f(totals)
    bounds = np.percentile(resampled, (2.5, 97.5), axis=0)
    gains = np.percentile(resampled - resampled[:, :1], (2.5, 97.5), axis=0)
    for k, kind in enumerate([*kinds, "all"]):
        for n, name in enumerate(tallies):
            right, reported, gold = totals[n, k].tolist()
            if reported or gold:
                ratios = right / max(reported, 1), right / max(gold, 1)
                figures = (*ratios, f[n, k], *bounds[:, n, k], f[n, k] - f[0, k], *gains[:, n, k])
                yield Result(name, kind, gold, reported, *(round(float(x), 3) for x in figures))


def _f(counts: NDArray[np.int64]) -> NDArray[np.float64]:
    return np.asarray(2 * counts[..., 0] / np.maximum(counts[..., 1] + counts[..., 2], 1))
