"""Runs the encoder over a document, once for each passage."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass

from implicata.detectors.learned.encoder import Encoder
from implicata.detectors.learned.heads import POSITIVE, Floats, Head
from implicata.detectors.learned.passages import Passage
from implicata.detectors.scene import Scene
from implicata.detectors.words import Word

_TRIGGER = 0.3
_MOST_ASKED_SOURCES = 64
"""Among more targets than this in one passage, only the first are tried as sources."""


@dataclass(frozen=True, slots=True)
class Scored:
    passage: Passage
    units: dict[Word, int]
    holders: list[Word]
    """The mentions that were tried as sources. In `paired`, the targets follow them."""
    alone: Floats
    paired: Floats
    triggers: list[Word]


def score_passage(encoder: Encoder, scene: Scene, passage: Passage) -> Scored:
    starts = [piece.start for piece in passage.window.pieces]
    units = {word: bisect_right(starts, word.start) for word in passage.words}
    holders = [word for word in passage.words if word in scene.mentions]
    asked = map(passage.window.asked, range(min(len(passage.targets), _MOST_ASKED_SOURCES)))
    alone, paired = encoder(passage.window, [*map(units.__getitem__, holders), *asked])
    strong = (alone[:, Head.TRIGGER, POSITIVE] >= _TRIGGER).tolist()
    triggers = [word for word, unit in units.items() if strong[unit]]
    return Scored(passage, units, holders, alone, paired, triggers)
