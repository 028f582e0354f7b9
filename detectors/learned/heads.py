"""What the encoder is given and what it answers, alike in training and in use.

A window of text is cut into *units*: the whole window, then each piece, then each span that the
user asked about. Every head gives each unit three probabilities: none, positive, negative.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from implicata.detectors.learned.disguise import Piece

if TYPE_CHECKING:
    from tokenizers import Tokenizer

NONE, POSITIVE, NEGATIVE = range(3)
WHOLE = 0
"""The unit that stands for the whole window."""
MAX_TOKENS = 256
"""The most tokens in a window. Of one piece, only the first MAX_PIECE_TOKENS are read."""
MAX_PIECE_TOKENS = 8

Floats = NDArray[np.float32]


class Head(IntEnum):
    """Questions about one unit. For those that are yes or no, yes is POSITIVE."""

    VOICE = 0
    """The attitude toward it of whoever speaks the sentence."""
    READER = 1
    """How it comes across, or what it evokes."""
    ASKED = 2
    """The same, for a span that was picked out for judging."""
    VALENCE = 3
    """POSITIVE less NEGATIVE is how good or bad it is to the reader."""
    EFFECT = 4
    HELD = 5
    """The attitude toward it of someone in the sentence."""
    HOLDER = 6
    STRONG = 7
    TRIGGER = 8
    IRONY = 9
    OPINING = 10
    """POSITIVE if the sentence's own voice opines, NEGATIVE if only someone named in it does."""


class PairHead(IntEnum):
    """The attitude of one unit toward another."""

    FOUND = 0
    ASKED = 1


@dataclass(frozen=True, slots=True)
class Window:
    pieces: Sequence[Piece]
    ids: NDArray[np.int64]
    pooling: Floats
    """Units by tokens: each row averages the tokens of one unit."""
    places: NDArray[np.int64]
    """For each unit, the number of its last piece."""

    def asked(self, number: int) -> int:
        """The unit of the span with this number."""
        return 1 + len(self.pieces) + number


def make_window(
    tokenizer: Tokenizer, pieces: Sequence[Piece], spans: Sequence[tuple[int, int]] = ()
) -> Window:
    """`spans` are character offsets, and are aligned outward to whole pieces."""
    encoding = tokenizer.encode([piece.text for piece in pieces], is_pretokenized=True)
    owners = np.array([-1 if owner is None else owner for owner in encoding.word_ids])
    kept = np.ones(len(owners), bool)
    kept[MAX_PIECE_TOKENS:] = owners[MAX_PIECE_TOKENS:] != owners[:-MAX_PIECE_TOKENS]
    starts, ends = [piece.start for piece in pieces], [piece.end for piece in pieces]
    each = np.arange(len(pieces))
    first = np.concatenate([[0], each, np.searchsorted(ends, [s for s, _ in spans], "right")])
    last = np.concatenate([each[-1:], each, np.searchsorted(starts, [e for _, e in spans]) - 1])
    inside = (first[:, None] <= owners[kept]) & (owners[kept] <= last[:, None])
    pooling = (inside / np.maximum(inside.sum(1, keepdims=True), 1)).astype(np.float32)
    return Window(pieces, np.array(encoding.ids, np.int64)[kept], pooling, last.astype(np.int64))
