"""A model folder: JSON and plain arrays, with a format number. Loading one runs no code."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Final, Literal

import msgspec
import numpy as np
from msgspec import Struct

from implicata.detectors.custom.chances import Scaling
from implicata.detectors.custom.errors import ModelError
from implicata.detectors.custom.language import WordLists
from implicata.detectors.custom.light import Block, LightModel
from implicata.detectors.learned.encoder import TOKENIZER_FILE, WEIGHTS_FILE, Encoder
from implicata.rules.errors import in_brief

FORMAT: Final = 1
MANIFEST: Final = "model.json"
_WORDS, _ARRAYS = "words.json", "weights.npz"
FILES: Final = frozenset({MANIFEST, _WORDS, _ARRAYS, WEIGHTS_FILE, TOKENIZER_FILE})

Source = Literal["writer", "reader"]
Unit = Literal["target", "sentence", "text"]


class Score(Struct, frozen=True):
    model: str
    cases: int
    accuracy: float
    macro_f1: float
    f1: dict[str, float]
    """By label, and for irony."""


class Manifest(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    version: str
    """Of the package that trained it."""
    language: str
    recognised: str | None
    """What the language detector took the training texts for."""
    source: Source
    unit: Unit
    """What the labels were given to."""
    labels: dict[str, int]
    encoder: str | None
    blocks: list[tuple[str, str]]
    scalings: list[Scaling]
    scores: list[Score]


class _Version(Struct):
    format: int


class _Words(Struct):
    lists: WordLists
    heads: list[str]
    features: dict[str, list[str]]


@dataclass(frozen=True, slots=True)
class Model:
    manifest: Manifest
    lists: WordLists
    heads: frozenset[str]
    """The last words of the targets in training: the things that this domain has opinions of."""
    light: LightModel
    encoder: Encoder | None = None


def save_model(model: Model, folder: Path) -> None:
    """An encoder's own files are in the folder already."""
    light = model.light
    words = _Words(model.lists, sorted(model.heads), {g: list(k) for g, k in light.known.items()})
    arrays = [np.column_stack([block.rarity, block.weights]) for block in light.blocks]
    np.savez(folder / _ARRAYS, light.biases, *arrays)
    (folder / _WORDS).write_bytes(msgspec.json.encode(words))
    (folder / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(model.manifest)))


def load_model(folder: Path) -> Model:
    if not (folder / MANIFEST).is_file():
        raise ModelError(
            f"{folder} is not a model: it has no {MANIFEST}; give the folder that "
            "`implicata train detector` wrote"
        )
    try:
        return _load(folder)
    except ModelError:
        raise
    except Exception as error:  # each file's reader has errors of its own
        cause = in_brief(error)
        raise ModelError(f"the model in {folder} is damaged ({cause}); train it again") from error


def _load(folder: Path) -> Model:
    stored = (folder / MANIFEST).read_bytes()
    if (format := msgspec.json.decode(stored, type=_Version).format) != FORMAT:
        raise ModelError(
            f"the model in {folder} has format {format} and this version reads format {FORMAT}; "
            "train it again, or use the version that trained it"
        )
    manifest = msgspec.json.decode(stored, type=Manifest)
    words = msgspec.json.decode((folder / _WORDS).read_bytes(), type=_Words)
    with np.load(folder / _ARRAYS, allow_pickle=False) as arrays:
        biases, *tables = arrays.values()
    known = {group: {f: n for n, f in enumerate(names)} for group, names in words.features.items()}
    blocks = []
    for (group, view), table in zip(manifest.blocks, tables, strict=True):
        if table.shape != (len(known[group]), 1 + len(biases)):
            raise ValueError(f"{_WORDS} and {_ARRAYS} are of different models")
        blocks.append(Block(group, view, table[:, 0], table[:, 1:]))
    encoder = Encoder(folder) if manifest.encoder else None
    light = LightModel(known, blocks, biases)
    return Model(manifest, words.lists, frozenset(words.heads), light, encoder)
