"""Turns labels on text into labels on the units of a window."""

from __future__ import annotations

from bisect import bisect_right
from typing import Literal

import numpy as np
from msgspec import Struct

from implicata.detectors.learned.heads import (
    NEGATIVE,
    NONE,
    POSITIVE,
    WHOLE,
    Floats,
    Head,
    PairHead,
    Window,
)
from implicata.detectors.training.fit import Example

_WEIGHTS = {
    Head.VOICE: 1.0,
    Head.READER: 0.8,
    Head.ASKED: 5.0,
    Head.VALENCE: 0.5,
    Head.EFFECT: 0.5,
    Head.HELD: 0.5,
    Head.HOLDER: 0.4,
    Head.STRONG: 0.3,
    Head.TRIGGER: 0.3,
    Head.IRONY: 1.5,
    Head.OPINING: 0.6,
}
_ASKED_PAIR_WEIGHT = 4.0
_VALENCE_OF_STRENGTH = {1: 0.5, 2: 0.9}
_MARKED_ON_EVERY_PIECE = [
    Head.VOICE,
    Head.READER,
    Head.EFFECT,
    Head.HELD,
    Head.HOLDER,
    Head.TRIGGER,
]


class Marks(Struct):
    """The exhaustive labels of one sentence. Words are offsets; a sign of 2 or -2 is strong."""

    attitudes: list[tuple[Literal["writer", "speaker", "reader"] | int, int, int]] = []
    effects: list[tuple[int, int]] = []
    triggers: list[int] = []
    ironic: bool = False


def shares(signed: float) -> Floats:
    """The label that gives `signed`, between -1 and 1, to its polarity and the rest to none."""
    return np.array([1 - abs(signed), max(signed, 0), max(-signed, 0)], np.float32)


def label(example: Example, unit: int, head: Head, value: Floats, weight: float = 1.0) -> None:
    example.units[unit, head] = value * _WEIGHTS[head] * weight


def label_asked_pair(example: Example, source: int, target: int, value: Floats) -> None:
    example.pairs[source, target, PairHead.ASKED] = value * _ASKED_PAIR_WEIGHT


def unit_at(window: Window, offset: int) -> int:
    return max(1, bisect_right([piece.start for piece in window.pieces], offset))


def mark(example: Example, marks: Marks) -> None:
    """Label every piece: what `marks` leaves out is known to be absent."""
    window = example.window
    example.exhaustive = True
    for head in _MARKED_ON_EVERY_PIECE:
        example.units[WHOLE + 1 : window.asked(0), head, NONE] = _WEIGHTS[head]
    opining = NONE
    for source, sign, offset in marks.attitudes:
        target, polarity = unit_at(window, offset), shares(np.sign(sign))
        if source == "reader":
            label(example, target, Head.READER, polarity)
            valence = np.sign(sign) * _VALENCE_OF_STRENGTH[abs(sign)]
            label(example, target, Head.VALENCE, shares(valence))
            continue
        label(example, target, Head.STRONG, shares(abs(sign) - 1))
        if isinstance(source, str):
            label(example, target, Head.VOICE, polarity)
            opining = POSITIVE
        else:
            holder = unit_at(window, source)
            label(example, target, Head.HELD, polarity)
            label(example, holder, Head.HOLDER, shares(1))
            example.pairs[holder, target, PairHead.FOUND] = polarity
            opining = opining or NEGATIVE
    for offset, sign in marks.effects:
        label(example, unit_at(window, offset), Head.EFFECT, shares(sign))
    for offset in marks.triggers:
        label(example, unit_at(window, offset), Head.TRIGGER, shares(1))
    label(example, WHOLE, Head.IRONY, shares(marks.ironic))
    label(example, WHOLE, Head.OPINING, np.eye(3, dtype=np.float32)[opining])
