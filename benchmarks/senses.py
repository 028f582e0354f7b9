"""Compares ways to label senses and to choose among them: `python benchmarks/senses.py WORDNET`.

Every figure is from five-fold cross-validation against the project's model-labelled data.
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.feature_extraction import DictVectorizer
from sklearn.metrics import accuracy_score, f1_score
from sklearn.model_selection import KFold

from implicata.detectors.parser import load_parser
from implicata.lexicons.effects import weigh
from implicata.lexicons.induction import uses
from implicata.lexicons.induction.models import SenseModels, effect_targets
from implicata.lexicons.induction.preferences import SHAPES, SUBJECTS, Preferences
from implicata.lexicons.induction.wordnet import open_wordnet, verb_senses, weight
from implicata.lexicons.labels import EFFECTS, read_labels
from implicata.lexicons.senses import read_senses

FOLDS = KFold(5, shuffle=True, random_state=0)


def cells(gold, said, weights=None):
    macro = f1_score(gold, said, average="macro", sample_weight=weights)
    return f"{accuracy_score(gold, said, sample_weight=weights):.3f} | {macro:.3f}"


def compare_induction(senses):
    labels, models = read_labels(), SenseModels(senses)
    targets = effect_targets(senses, labels)
    known = np.flatnonzero(targets >= 0)
    print("| Method | Accuracy | Macro-F1 |")
    for method in (models.graph, models.gloss, models.hybrid):
        said = targets.copy()
        for _, test in FOLDS.split(known):
            seeds = targets.copy()
            seeds[known[test]] = -1
            said[known[test]] = method(seeds)[known[test]].argmax(axis=1)
        print(f"| {method.__name__} | {cells(targets[known], said[known])} |")
    print("| Round | Senses | With an effect |")
    for turn, size in sorted(Counter(label.round for label in labels.values()).items()):
        found = sum(label.round == turn and label.effect != "null" for label in labels.values())
        print(f"| {turn} | {size} | {found / size:.0%} |")


def likeliest(model, word, weights):
    totals = Counter()
    for label, share in zip(model.groups[word], weights, strict=True):
        totals[label.effect] += share
    return max(EFFECTS, key=totals.__getitem__)


def by_cues(model, keep=lambda feature: True):
    def choose(word, use):
        features = [feature for feature in model.features(use) if keep(feature)]
        return likeliest(model, word, weigh(model.readings(word), features))

    return choose


def by_topics(model, topics=40):
    """The published method: sense groups are documents, and their arguments are the terms."""
    documents = {
        (word, label): {f[2:]: n for f, n in group.seen.items() if f[:2] in ("o=", "s=")}
        for word, groups in model.groups.items()
        if len(groups) > 1
        for label, group in groups.items()
    }
    terms = DictVectorizer()
    lda = LatentDirichletAllocation(topics, max_iter=10, random_state=0)
    mixtures = lda.fit_transform(terms.fit_transform(documents.values()))
    mixtures /= np.linalg.norm(mixtures, axis=1, keepdims=True)
    groups = dict(zip(documents, mixtures, strict=True))
    classes = lda.components_ / lda.components_.sum(axis=0)

    def choose(word, use, with_prior):
        priors = np.array([reading.prior for reading in model.readings(word)])
        known = [terms.vocabulary_[noun] for noun in use[:2] if noun in terms.vocabulary_]
        if not known or len(priors) == 1:
            return likeliest(model, word, priors)
        mixture = classes[:, known].sum(axis=1)
        similar = np.array([groups[word, label] @ mixture for label in model.groups[word]])
        weights = priors * (similar + 0.2) if with_prior else similar == similar.max()
        return likeliest(model, word, weights)

    return {
        "LDA over arguments": lambda word, use: choose(word, use, False),
        "LDA times the prior": lambda word, use: choose(word, use, True),
    }


def choosers(model, news):
    """Each method in turn. The later ones teach `model`, so use each before taking the next."""
    frames = {*SHAPES, *SUBJECTS}
    yield "Prior alone", by_cues(model, lambda feature: False)
    yield from by_topics(model).items()
    yield "Prior and frames", by_cues(model, frames.__contains__)
    yield "and WordNet's arguments", by_cues(model)
    model.learn(uses.typical_uses(), sampled=False)
    model.learn(news, sampled=True)
    yield "and labelled uses (shipped)", by_cues(model)


def compare_disambiguation(senses, classes, examples):
    entries, news = read_senses(), uses.news_uses()
    frequency = {(s.offset, w.text): weight(w.count, w.rank) for s in senses for w in s.words}
    shown = Counter(example[:2] for example in examples)
    results = {}
    for (train, test), (kept, held) in zip(FOLDS.split(news), FOLDS.split(examples), strict=True):
        model = Preferences(senses, entries, classes, [examples[i] for i in kept])
        # An example counts by how common its sense is, so that the test resembles running text.
        tests = [("news", *news[i], 1) for i in test] + [
            ("wordnet", word, use, entries[offset].label.effect, frequency[key] / shown[key])
            for offset, word, use in (examples[i] for i in held)
            if (key := (offset, word)) and len({label.effect for label in model.groups[word]}) > 1
        ]
        for name, choose in choosers(model, [news[i] for i in train]):
            for data, word, use, effect, count in tests:
                row = effect, choose(word, use), count
                results.setdefault(name, {}).setdefault(data, []).append(row)
    print("| Method | News accuracy | Macro-F1 | Examples accuracy | Macro-F1 |")
    for name, found in results.items():
        columns = (cells(*zip(*rows, strict=True)) for rows in found.values())
        print(f"| {name} | {' | '.join(columns)} |")
    print({data: len(rows) for data, rows in found.items()})


if __name__ == "__main__":
    wordnet = open_wordnet(Path(sys.argv[1]))
    senses = verb_senses(wordnet)
    compare_induction(senses)
    examples = list(uses.example_uses(wordnet, senses, load_parser()))
    compare_disambiguation(senses, uses.noun_classes(wordnet), examples)
