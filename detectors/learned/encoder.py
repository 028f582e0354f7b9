"""Runs a trained encoder on one window at a time, on one core."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from implicata.detectors.learned.heads import Floats, Window

WEIGHTS_FILE = "encoder.onnx"
TOKENIZER_FILE = "tokenizer.json"
INPUTS = ("ids", "pooling", "places", "sources")


class Encoder:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        # A sentence is too small to share between threads, and a pool would not survive a fork.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(folder / WEIGHTS_FILE, options)
        self.tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))

    def __call__(self, window: Window, sources: Sequence[int]) -> tuple[Floats, Floats]:
        """Probabilities by [unit, Head, class], and by [source, unit, PairHead, class]."""
        inputs = (window.ids, window.pooling, window.places, np.array(sources or [0], np.int64))
        alone, paired = self._session.run(None, dict(zip(INPUTS, inputs, strict=True)))
        return alone, paired
