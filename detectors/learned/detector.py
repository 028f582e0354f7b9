"""The learned detectors of English: one pass of the encoder gives evidence of every kind."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from implicata.detectors.learned.disguise import Disguise
from implicata.detectors.learned.encoder import Encoder
from implicata.detectors.learned.judgements import propose_judgements
from implicata.detectors.learned.passages import passages
from implicata.detectors.learned.pooling import pool
from implicata.detectors.learned.scoring import Scored, score_passage
from implicata.detectors.scene import Detector, Scene
from implicata.rules.evidence import Choice

ENGLISH = Path(__file__).parent.parent / "data" / "english"


class LearnedDetector:
    """Adds the encoder's own judgements to the evidence of `lexical`, which it also revises."""

    def __init__(self, lexical: Sequence[Detector], folder: Path = ENGLISH) -> None:
        self._lexical = lexical
        self._encoder = Encoder(folder)
        self._disguise = Disguise.load(folder)

    def score(self, scene: Scene) -> list[Scored]:
        cut = passages(scene, self._encoder.tokenizer, self._disguise)
        return [score_passage(self._encoder, scene, passage) for passage in cut]

    def __call__(self, scene: Scene) -> Iterator[Choice]:
        scored = self.score(scene)
        lexical = [choice for detector in self._lexical for choice in detector(scene)]
        yield from pool(scene, scored, lexical)
        yield from propose_judgements(scene, scored)
