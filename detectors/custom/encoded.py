"""A fine-tuned encoder's margins for spans. It runs on ONNX Runtime, with no PyTorch."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence
from copy import copy

import numpy as np
from scipy.special import logit

from implicata.detectors.custom.cases import IRONY, Chances
from implicata.detectors.learned.disguise import Piece, plain_pieces
from implicata.detectors.learned.encoder import Encoder
from implicata.detectors.learned.heads import POSITIVE, Floats, Head
from implicata.detectors.learned.passages import passages
from implicata.detectors.scene import Scene
from implicata.detectors.targets import Target
from implicata.detectors.words import Word

TORN = Head.STRONG
"""A head has three classes, so `conflict` is asked of one that has no other use here."""

_SOMEONE = "X"
_FLOOR = 1e-4


def encoder_margins(
    encoder: Encoder,
    scene: Scene,
    targets: Sequence[Target],
    conflict: bool,
    hidden: Collection[Word] = (),
) -> Chances:
    """By target, and by label or irony. A span over several windows gets their mean."""
    starts = {word.start for word in hidden}

    def read(words: Sequence[Word]) -> list[Piece]:
        return [p._replace(text=_SOMEONE) if p.start in starts else p for p in plain_pieces(words)]

    asking = copy(scene)
    asking.targets = list(targets)
    answers: defaultdict[Target, list[Floats]] = defaultdict(list)
    for passage in passages(asking, encoder.tokenizer, read):
        if passage.targets:
            alone, _ = encoder(passage.window, ())
            for number, target in enumerate(passage.targets):
                answers[target].append(alone[passage.window.asked(number)])
    margins = np.zeros((len(targets), IRONY + 1))
    for row, target in zip(margins, targets, strict=True):
        if target in answers:
            heads = np.mean(answers[target], 0).clip(_FLOOR, 1 - _FLOOR)
            torn = heads[TORN, POSITIVE] if conflict else _FLOOR
            row[:IRONY] = np.log([*heads[Head.ASKED] * (1 - torn), torn])
            row[IRONY] = logit(heads[Head.IRONY, POSITIVE])
    return margins
