"""Spreads sense labels to unlabelled senses: over the graph, by gloss, and by both together.

The graph model is local and global consistency (Zhou et al. 2004). It and the gloss classifier
follow Choi and Wiebe (2014). Rows are senses; a target of -1 marks a sense with no label.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from implicata.lexicons.induction.wordnet import Sense
from implicata.lexicons.labels import EFFECTS, Label

Floats = NDArray[np.float64]
Targets = NDArray[np.int64]

# Antonyms are left out: they swap the signs, which consistency cannot express.
LINK_WEIGHTS = {"hypernym": 1.0, "group": 1.0, "cause": 1.0, "entailment": 0.3}
SPREAD = 0.8
FOLDS = 5


def effect_targets(senses: Sequence[Sense], labels: Mapping[str, Label]) -> Targets:
    found = (labels.get(sense.offset) for sense in senses)
    return np.array([EFFECTS.index(label.effect) if label else -1 for label in found])


class SenseModels:
    def __init__(self, senses: Sequence[Sense]) -> None:
        graph = nx.Graph()
        graph.add_nodes_from(sense.offset for sense in senses)
        for sense in senses:
            for link, weight in LINK_WEIGHTS.items():
                others = sense.links.get(link, ())
                graph.add_edges_from(((sense.offset, other) for other in others), weight=weight)
        edges = nx.to_scipy_sparse_array(graph, dtype=float)
        scale = sparse.diags_array(np.maximum(edges.sum(axis=1), 1e-9) ** -0.5)
        self._edges = scale @ edges @ scale
        by_offset = {sense.offset: sense for sense in senses}
        vectorizer = TfidfVectorizer(analyzer=lambda s: _features(s, by_offset), sublinear_tf=True)
        self._glosses = vectorizer.fit_transform(senses)

    def spread(self, seeds: Floats) -> Floats:
        """Values close to `seeds` that change little from a sense to its neighbours."""
        values = seeds
        for _ in range(30):
            values = SPREAD * (self._edges @ values) + (1 - SPREAD) * seeds
        return values

    def graph(self, targets: Targets) -> Floats:
        seeds = (targets[:, None] == np.arange(len(EFFECTS))).astype(float)
        # A sense that no seed reaches gets the overall class shares.
        mass = self.spread(seeds) + 0.01 * (seeds.mean(axis=0) + 1e-3)
        return np.asarray(mass / mass.sum(axis=1, keepdims=True))

    def gloss(self, targets: Targets) -> Floats:
        return _classify(self._glosses, targets, 20)

    def hybrid(self, targets: Targets) -> Floats:
        """Both models, weighed on held-out labels. No sense's own label reaches its inputs."""
        fold = np.random.default_rng(0).permutation(len(targets)) % FOLDS
        opinions = self._opinions(targets)
        for held_out in range(FOLDS):
            hidden = (fold == held_out) & (targets >= 0)
            opinions[hidden] = self._opinions(np.where(hidden, -1, targets))[hidden]
        return _classify(opinions, targets, 1)

    def mean(self, values: Floats, known: NDArray[np.bool_]) -> Floats:
        """For each sense, the mean of the `known` values near it in the graph."""
        total, mass = self.spread(np.column_stack([values * known, known])).T
        return np.asarray((total + 1e-3 * values[known].mean()) / (mass + 1e-3))

    def _opinions(self, targets: Targets) -> Floats:
        return np.log(np.hstack([self.graph(targets), self.gloss(targets)]) + 0.01)


def _classify(features: Floats, targets: Targets, fit: float) -> Floats:
    known = targets >= 0
    model = LogisticRegression(C=fit, max_iter=300, tol=1e-3).fit(features[known], targets[known])
    return np.asarray(model.predict_proba(features))


def _features(sense: Sense, senses: Mapping[str, Sense]) -> list[str]:
    words = re.findall(r"[a-z]+", sense.definition.lower())
    names = [word.text for word in sense.words]
    features = [sense.topic, *words, *map(" ".join, pairwise(["^", *words])), *names]
    features += [f"stem:{word[:5]}" for word in words + names if len(word) > 4]
    features += [f"prefix:{name[:length]}" for name in names for length in (2, 3)]
    features += sorted({f"frame:{frame}" for word in sense.words for frame in word.frames})
    ancestor, seen = sense, set()
    while (above := ancestor.links.get("hypernym")) and above[0] not in seen:
        ancestor = senses[above[0]]
        seen.add(ancestor.offset)
        features += [f"is:{ancestor.offset}", ancestor.words[0].text]
    return [*features, f"is:{sense.offset}"]
