"""What a trained detector learns from: spans of text, each with one label."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from implicata.detectors.scene import Scene
from implicata.detectors.targets import Target

LABELS: Final = ("neutral", "positive", "negative", "conflict")
NEUTRAL, POSITIVE, NEGATIVE, CONFLICT = range(len(LABELS))
IRONY: Final = len(LABELS)
"""A row of chances has a column for each label, and then this one."""

Chances = NDArray[np.float64]
Numbers = NDArray[np.intp]
Offsets = tuple[int, int]


class Labelled(NamedTuple):
    text: str
    target: Offsets
    label: str
    ironic: bool = False


class Case(NamedTuple):
    scene: Scene
    target: Target
    label: int
    ironic: bool


def make_cases(
    labelled: Sequence[Labelled], read: Callable[[str, list[Offsets]], Scene]
) -> list[Case]:
    """Rows with the same text share one scene."""
    by_text: defaultdict[str, list[Labelled]] = defaultdict(list)
    for row in labelled:
        by_text[row.text].append(row)
    cases = []
    for text, rows in by_text.items():
        scene = read(text, [row.target for row in rows])
        targets = {(target.span.start, target.span.end): target for target in scene.targets}
        cases += [Case(scene, targets[r.target], LABELS.index(r.label), r.ironic) for r in rows]
    return cases


def assign_folds(cases: Sequence[Case], count: int) -> Numbers:
    """The fold of each case. A text is in one fold only, and each label is spread evenly."""
    counts = np.bincount([case.label for case in cases])
    rarest: dict[Scene, tuple[int, int]] = {}
    for case in cases:
        own = counts[case.label], case.label
        rarest[case.scene] = min(own, rarest.get(case.scene, own))
    # Sorting first makes the folds independent of the order of the rows.
    scenes = sorted(rarest, key=lambda scene: scene.text)
    shuffled = [scenes[i] for i in np.random.default_rng(0).permutation(len(scenes))]
    dealt = {scene: i % count for i, scene in enumerate(sorted(shuffled, key=rarest.__getitem__))}
    return np.array([dealt[case.scene] for case in cases])
