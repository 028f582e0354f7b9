"""From labelled rows to a model folder, with scores on cases that the model did not see."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from itertools import groupby
from operator import attrgetter
from pathlib import Path

import numpy as np

from implicata.detectors.custom.baselines import count_words, majority
from implicata.detectors.custom.cases import (
    CONFLICT,
    IRONY,
    LABELS,
    Case,
    Chances,
    Labelled,
    Numbers,
    assign_folds,
    make_cases,
)
from implicata.detectors.custom.chances import REPORTED, chances, decide
from implicata.detectors.custom.encoded import encoder_margins
from implicata.detectors.custom.errors import ModelError
from implicata.detectors.custom.features import GROUPS, Tokens
from implicata.detectors.custom.fitting import Truths, fit_light
from implicata.detectors.custom.folder import Manifest, Model, Score, Source, Unit, save_model
from implicata.detectors.custom.language import ENGLISH, fold, load_tokenizer, word_lists
from implicata.detectors.custom.plain import PlainScene
from implicata.detectors.custom.scaling import f1, fit_scalings
from implicata.detectors.learned.encoder import Encoder
from implicata.detectors.parser import parse

FOLDS = 5
FEWEST_TEXTS = 20
"""In all. Each label, and irony, needs one text for each fold."""
_ENCODER_FOLDS = 10
"""Fine-tuning is too slow to repeat, so one of this many folds is held out."""
_TARGETED_SHARE = 0.2


@dataclass(frozen=True, kw_only=True)
class Recipe:
    language: str = ENGLISH
    source: Source = "writer"
    lexicons: Sequence[Path] = ()
    features: Sequence[str] = GROUPS
    encoder: str | None = None
    epochs: int = 3
    recognised: str | None = None


def train(
    rows: Sequence[Labelled],
    recipe: Recipe,
    folder: Path,
    progress: Callable[[float], None] = lambda done: None,
) -> Manifest:
    """Writes the model into `folder`, which exists. `progress` hears of an encoder's tuning."""
    _check(rows, recipe)
    nlp = load_tokenizer(recipe.language)
    lists = word_lists(nlp, recipe.lexicons)
    cases = make_cases(rows, lambda text, spans: PlainScene(parse(nlp, [text])[0], targets=spans))
    tokens = Tokens()
    for scene, own in groupby(cases, attrgetter("scene")):
        tokens.add(scene.words, [(c.target.span.start, c.target.span.end) for c in own], lists)
    labels = np.array([case.label for case in cases])
    truths = np.column_stack([np.eye(IRONY, dtype=bool)[labels], [case.ironic for case in cases]])
    if len({case.scene for case in cases if case.ironic}) < FOLDS:
        truths[:, IRONY] = False
    present = np.flatnonzero(truths.any(0)).tolist()
    folds, unit = assign_folds(cases, FOLDS), _unit(cases)

    light, margins = fit_light(tokens, truths, folds, recipe.features, unit == "target")
    scalings = fit_scalings([margins], truths, present)
    by_light = chances(scalings, [margins])
    lexicon = "lexicon" if any(tokens.signs) else "lexicon from the labels"
    scores = [
        _score("majority", _sure(majority(labels)), truths, present),
        _score(lexicon, _sure(count_words(tokens, labels, folds)), truths, present),
        _score("light model", by_light, truths, present),
    ]
    if recipe.encoder:
        held = assign_folds(cases, _ENCODER_FOLDS) == 0
        both = [margins[held], _tune(recipe, cases, held, folder, progress)]
        scalings = fit_scalings(both, truths[held], present)
        scores += [
            _score("light model, held out", by_light[held], truths[held], present),
            _score("with the encoder, held out", chances(scalings, both), truths[held], present),
        ]
    manifest = Manifest(
        version=version("implicata"),
        language=str(nlp.lang),
        recognised=recipe.recognised,
        source=recipe.source,
        unit=unit,
        labels=dict(Counter(row.label for row in rows).most_common()),
        encoder=recipe.encoder,
        blocks=[(block.group, block.view) for block in light.blocks],
        scalings=scalings,
        scores=scores,
    )
    heads = Counter(fold(case.target.head.text) for case in cases if unit == "target")
    save_model(Model(manifest, lists, frozenset(heads), light), folder)
    return manifest


def _check(rows: Sequence[Labelled], recipe: Recipe) -> None:
    if unknown := set(recipe.features).difference(GROUPS):
        raise ModelError(f"unknown features {min(unknown)!r}; choose among {', '.join(GROUPS)}")
    if (texts := len({row.text for row in rows})) < FEWEST_TEXTS:
        raise ModelError(
            f"too few rows: there are {texts} different texts and training needs {FEWEST_TEXTS}; "
            "label more, and a few hundred for a useful model"
        )
    counts = Counter(label for _, label in {(row.text, row.label) for row in rows})
    label, count = counts.most_common()[-1]
    if len(counts) == 1:
        raise ModelError(f"every row is {label}; add rows of at least one other label")
    if count < FOLDS:
        raise ModelError(
            f"too few rows are {label}: {count}, and each label needs {FOLDS} different texts; "
            "label more, or remove those rows"
        )


def _unit(cases: Sequence[Case]) -> Unit:
    parts = [len(case.target.span.text.strip()) < len(case.scene.text.strip()) for case in cases]
    if np.mean(parts) >= _TARGETED_SHARE:
        return "target"
    return "text" if np.median([len(case.scene.sentences) for case in cases]) > 1 else "sentence"


def _tune(
    recipe: Recipe,
    cases: Sequence[Case],
    held: Truths,
    folder: Path,
    progress: Callable[[float], None],
) -> Chances:
    """The margins of the held-out cases, from the encoder as it is saved."""
    try:
        from implicata.detectors.custom.tuning import fine_tune
    except ImportError as error:
        raise ModelError(
            f"an encoder needs {error.name}; install Implicata with its `train` extra"
        ) from error
    taught = [case for case, out in zip(cases, held, strict=True) if not out]
    fine_tune(str(recipe.encoder), taught, recipe.epochs, folder, progress)
    encoder, torn = Encoder(folder), any(case.label == CONFLICT for case in cases)
    tried = (case for case, out in zip(cases, held, strict=True) if out)
    return np.vstack([encoder_margins(encoder, c.scene, [c.target], torn) for c in tried])


def _sure(labels: Numbers) -> Chances:
    return np.eye(IRONY + 1)[labels]


def _score(name: str, found: Chances, truths: Truths, present: Sequence[int]) -> Score:
    said = _sure(decide(found))
    said[:, IRONY] = found[:, IRONY] >= REPORTED
    each = f1(said, truths)
    macro = each[:IRONY][truths[:, :IRONY].any(0)].mean()
    accuracy = (said * truths)[:, :IRONY].sum() / len(truths)
    by_name = {(*LABELS, "irony")[column]: round(float(each[column]), 3) for column in present}
    return Score(name, len(truths), round(float(accuracy), 3), round(float(macro), 3), by_name)
