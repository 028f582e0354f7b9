"""The spans that a user asks about, each tied to the word that heads it."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING

from implicata.detectors.words import Word
from implicata.rules.evidence import Node, Span

if TYPE_CHECKING:
    from implicata.detectors.scene import Scene


@dataclass(frozen=True, slots=True)
class Target:
    node: Node
    span: Span
    head: Word


def locate_targets(scene: Scene, offsets: Iterable[tuple[int, int]]) -> list[Target]:
    """One Target for each distinct span. The shortest on a word takes over that word's node."""
    starts, ends = [word.start for word in scene.words], [word.end for word in scene.words]
    fresh = count(max((mention.entity for mention in scene.mentions.values()), default=-1) + 1)
    taken: set[Word] = set()
    targets: list[Target] = []
    entity: int | None
    for start, end in sorted(set(offsets), key=lambda span: (span[1] - span[0], span)):
        first = min(bisect_right(ends, start), len(ends) - 1)
        head = _head(scene.words[first : max(bisect_left(starts, end), first + 1)])
        head_start = min(max(head.start, start), end - 1)
        mention = scene.mention_at(head)
        # "Ines" stands for "Ines Duarte", but "Duarte" not for "the Duarte government".
        if mention and (head.dep == "compound" and mention.head.entity_type == "PERSON"):
            head = mention.head
        if head in scene.mentions:
            entity = scene.mentions[head].entity
        else:
            entity = None if head.pos in ("VERB", "AUX") else next(fresh)
        node = scene.node(head, f"t{len(targets)}" if head in taken else "")
        taken.add(head)
        span = Span(scene.text[start:end], start, end, head_start, entity)
        targets.append(Target(node, span, head))
    return targets


def _head(words: list[Word]) -> Word:
    """The word that governs most of the others; of equals, the last."""
    first, last = words[0].i, words[-1].i

    def rank(word: Word) -> tuple[bool, bool, int, int]:
        on_top = word.head is word or not first <= word.head.i <= last
        governed = sum(first <= child.i <= last for child in word.children)
        return any(map(str.isalnum, word.text)), on_top, governed, word.i

    return max(words, key=rank)
