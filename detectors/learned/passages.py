"""Cuts a document into the windows that the encoder reads. Every word is judged exactly once."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from implicata.detectors.learned.disguise import Piece
from implicata.detectors.learned.heads import MAX_TOKENS, Window, make_window
from implicata.detectors.scene import Scene
from implicata.detectors.targets import Target
from implicata.detectors.words import Word

if TYPE_CHECKING:
    from tokenizers import Tokenizer

_MOST_PIECES = 110
_MARGIN = 12
"""A window of a long sentence also sees this many pieces on each side of those that it judges."""
_FRAGMENT = 5
"""A sentence of fewer tokens, such as "Oh, great.", is read with its neighbour."""


@dataclass(frozen=True, slots=True)
class Passage:
    window: Window
    words: list[Word]
    """The words that this window judges."""
    targets: list[Target]
    """The targets that it overlaps, in the order of the window's asked units."""


def passages(
    scene: Scene, tokenizer: Tokenizer, read: Callable[[Sequence[Word]], list[Piece]]
) -> Iterator[Passage]:
    waiting = sorted(scene.targets, key=lambda target: -target.span.start)
    targets: list[Target] = []
    for sentence in _sentences(scene):
        pieces = read(sentence)
        starts = [word.start for word in sentence]
        cuts = [(i, i + _MOST_PIECES) for i in reversed(range(0, len(pieces), _MOST_PIECES))]
        while cuts:
            first, stop = cuts.pop()
            core = pieces[first:stop]
            start, end = core[0].start, core[-1].end
            while waiting and waiting[-1].span.start < end:
                targets.append(waiting.pop())
            targets = [target for target in targets if target.span.end > start]
            here = [target for target in targets if target.span.start < end]
            seen = pieces[max(first - _MARGIN, 0) : stop + _MARGIN]
            window = make_window(tokenizer, seen, [(t.span.start, t.span.end) for t in here])
            if len(window.ids) > MAX_TOKENS:
                middle = first + len(core) // 2
                cuts += [(middle, stop), (first, middle)]
                continue
            words = sentence[bisect_left(starts, start) : bisect_left(starts, end)]
            yield Passage(window, [word for word in words if not word.text.isspace()], here)


def _sentences(scene: Scene) -> Iterator[list[Word]]:
    """The parser's sentences, joined again where it cut without cause."""
    if scene.targets and len(scene.words) <= _MOST_PIECES:
        # A short text that comes with targets is the context that the user chose for them.
        yield scene.words
        return
    run: list[Word] = []
    for sentence in scene.sentences:
        tail = "".join(word.text for word in run[-2:])
        closed = any(mark in tail for mark in ".!?।") and min(len(run), len(sentence)) >= _FRAGMENT
        if closed or "\n" in tail or (run and "\n" in sentence[0].text):
            yield run
            run = []
        run += sentence
    yield run
