"""Trains a detector on a user's file. The model folder appears whole or not at all."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from implicata.admission import recognise
from implicata.detectors.custom.cases import Labelled
from implicata.detectors.custom.errors import ModelError
from implicata.detectors.custom.features import GROUPS
from implicata.detectors.custom.folder import FILES, Manifest, Source
from implicata.detectors.custom.language import ENGLISH
from implicata.detectors.custom.training import FOLDS, Recipe, train
from implicata.evaluation.gold import GoldError, read_gold

_SAMPLE = 500
"""How many texts are read to recognise their language."""


def train_detector(
    file: str | Path,
    output: str | Path,
    *,
    language: str = ENGLISH,
    source: Source | None = None,
    lexicon: str | Path | Iterable[str | Path] = (),
    features: Sequence[str] | None = None,
    encoder: str | None = None,
    epochs: int = 3,
    encoding: str | None = None,
    progress: Callable[[float], None] = lambda done: None,
) -> Manifest:
    """Takes the options of `implicata train detector`. The scores are in what it returns."""
    folder = Path(output).resolve()
    if folder.exists() and not (folder.is_dir() and _names(folder) <= FILES):
        raise ModelError(f"{output} exists and holds more than a model; name a new folder")
    source, rows = _labelled(Path(file), source, encoding)
    found = recognise(" ".join(sorted({row.text for row in rows})[:: 1 + len(rows) // _SAMPLE]))
    language = language.lower().replace("_", "-").partition("-")[0]
    if language == ENGLISH and found and found.code != ENGLISH:
        raise ModelError(f"the texts seem to be {found.name}; add --language {found.code}")
    recipe = Recipe(
        language=language,
        source=source,
        lexicons=[Path(lexicon)] if isinstance(lexicon, str | Path) else list(map(Path, lexicon)),
        features=features or GROUPS,
        encoder=encoder,
        epochs=epochs,
        recognised=found.code if found else None,
    )
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{folder.name}.", dir=folder.parent) as scratch:
        draft = Path(scratch, "new")
        draft.mkdir()
        manifest = train(rows, recipe, draft, progress)
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        draft.rename(folder)
    return manifest


def _names(folder: Path) -> set[str]:
    return {file.name for file in folder.iterdir()}


def _labelled(
    file: Path, source: Source | None, encoding: str | None
) -> tuple[Source, list[Labelled]]:
    rows = read_gold(file, source or "writer", encoding)
    by_source: dict[Source, list[Labelled]] = {}
    for row in rows:
        for gold in row.gold:
            if isinstance(gold.source, str):
                case = Labelled(row.text, gold.target, gold.label, gold.ironic)
                by_source.setdefault(gold.source, []).append(case)
    if source is None and len(by_source) > 1:
        raise GoldError(
            f"{file} has labels of both the writer and the reader, and a model learns one of "
            "them; choose with --source"
        )
    source = source or next(iter(by_source), None)
    if source is None or source not in by_source:
        raise GoldError(
            f"{file} has no labels of the {source or 'writer or the reader'}; add some, since a "
            "model cannot learn the attitudes of people in the text"
        )
    return source, by_source[source]


def describe(manifest: Manifest) -> Iterator[str]:
    """What was learned and how well, in lines for people."""
    counts = ", ".join(f"{count:,} {label}" for label, count in manifest.labels.items())
    yield f"Learned the {manifest.source}'s attitude toward each {manifest.unit}: {counts}."
    yield f"Scores from {FOLDS}-fold cross-validation, with F1 for each label:"
    columns = ["rows", "accuracy", "macro-F1", *manifest.scores[0].f1]
    width = max(len(score.model) for score in manifest.scores)
    yield " " * width + "".join(f"{column:>10}" for column in columns)
    for score in manifest.scores:
        figures = "".join(
            f"{x:10.3f}" for x in (score.accuracy, score.macro_f1, *score.f1.values())
        )
        yield f"{score.model:{width}}{score.cases:10,}{figures}"
    majority, lexicon, light = (score.macro_f1 for score in manifest.scores[:3])
    if light < max(majority, lexicon):
        yield "The light model is no better than a baseline; label more rows."
    if "neutral" not in manifest.labels:
        yield "No row is neutral, so the model finds an attitude in whatever it is asked about."
