"""Refit the weights in lexicons/data/salience.tsv on GAP's training rows.

    python training/fit_salience.py gap.train.jsonl

Each row gives a pronoun and two names, at most one of them its antecedent. The fit maximises the
share of salience that goes to the right entity, and holds each weight near its prior. A factor
that GAP never shows, such as those of "it" and "they", keeps its prior.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from spacy.tokens import Doc

from implicata.detectors.attribution import Attribution
from implicata.detectors.coreference import Resolver
from implicata.detectors.mentions import Mention, find_mentions
from implicata.detectors.parser import load_parser, tokenize
from implicata.detectors.words import read_sentences, read_words
from implicata.lexicons.discourse import speech_verbs
from implicata.lexicons.tables import DATA, read_table

STIFFNESS = 2.0
UNNAMED = "unnamed"
"""GAP was sampled for pronouns that refer to names. This factor soaks up that bias and is dropped,
so that "the woman" can still be "she" in other text."""
Candidates = list[tuple[list[str], bool]]


def candidates(doc: Doc, gold: list[dict[str, Any]]) -> Candidates:
    """The factors of each candidate for the row's pronoun, and whether it may be the right one."""
    words = read_words(doc)
    mentions, around = find_mentions(words)
    attribution = Attribution(doc.text, words, read_sentences(words), around, speech_verbs())
    resolver = Resolver(doc, words, mentions, attribution)

    def is_named(mention: Mention, name: dict[str, Any]) -> bool:
        start, end = name["target"]
        return any(start <= m.head.start < end for m in resolver.referents[mention].mentions)

    right = [name for name in gold if name["label"] == "same"]
    for at, mention in enumerate(mentions.values()):
        if mention.head.start == gold[0]["source"][0][0] and mention.person == 3:
            found = [
                (
                    [*factors, UNNAMED] if not resolver.referents[m].named else factors,
                    is_named(m, right[0]) if right else not any(is_named(m, n) for n in gold),
                )
                for m, factors in resolver.salience.candidates(at)
            ]
            return [*found, (["nobody:he"], not right)]
        resolver.hear(at, mention)
    return []


def fit(examples: Iterable[Candidates], priors: dict[str, float]) -> dict[str, float]:
    usable = [found for found in examples if any(right for _, right in found)]
    rows = [(i, factors, right) for i, found in enumerate(usable) for factors, right in found]
    design = csr_array([[float(name in factors) for name in priors] for _, factors, _ in rows])
    group = np.array([i for i, _, _ in rows])
    right = np.array([right for _, _, right in rows])
    prior = np.array(list(priors.values()))

    def loss(weights: Any) -> tuple[float, Any]:
        salience = np.exp(design @ weights)
        total, good = np.bincount(group, salience), np.bincount(group, salience * right)
        slope = design.T @ (salience / total[group] - salience * right / good[group])
        drift = weights - prior
        return np.log(total / good).sum() + STIFFNESS * drift @ drift, slope + 2 * STIFFNESS * drift

    return dict(zip(priors, minimize(loss, prior, jac=True, method="L-BFGS-B").x, strict=True))


def refit(examples: Iterable[Candidates]) -> None:
    priors = {row["factor"]: float(row["prior"]) for row in read_table("salience.tsv", "factor")}
    weights = fit(examples, {**priors, UNNAMED: -2.0})
    path = DATA / "salience.tsv"
    notes = [line for line in path.read_text().splitlines() if line.startswith("#")]
    rows = [f"{name}\t{priors[name]:g}\t{weights[name]:.2f}" for name in priors]
    path.write_text("\n".join([*notes, "factor\tprior\tweight", *rows, ""]))


def read_examples(path: Path) -> Iterator[Candidates]:
    nlp = load_parser()
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    docs = nlp.pipe(tokenize(nlp, row["text"]) for row in rows)
    return (candidates(doc, row["gold"]) for doc, row in zip(docs, rows, strict=True))


if __name__ == "__main__":
    refit(read_examples(Path(sys.argv[1])))
