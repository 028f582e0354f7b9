"""Where quotations begin and end, however their marks are mixed, nested or left open."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

_BREAK = re.compile(r"\n[^\S\n]*\n\s*|(?<=[.!?:\"”’])[^\S\n]{0,3}\n\s*")
_DOUBLE = re.compile(r"[\"“”„«»]|``|''|‘‘|’’")
_SINGLE = re.compile(r"['‘’`](?:(?<![\w'‘’`].)|(?!\w))(?<!['‘’`].)(?!['‘’`])")
_ELISION = re.compile(r"(?:\d\d(?:s|\b)|(?:em|til|tis|cause|n|s|re|ve|ll|d|m|t)\b)")
_BEFORE_OPENING = "([{—–-/:‘'“\""
_FARTHEST_CLOSING = 6
"""In paragraphs. A mark further off than this closes some other, unopened quotation."""


@dataclass(slots=True, eq=False)
class Quotation:
    """The characters from `start` up to `end`, marks included."""

    start: int
    end: int
    continues: Quotation | None = None
    """The quotation that the previous paragraph left open."""


class Paragraphs:
    def __init__(self, text: str) -> None:
        breaks = [gap.span() for gap in _BREAK.finditer(text)]
        self.starts = [len(text) - len(text.lstrip()), *(end for _, end in breaks)]
        self.ends = [*(start for start, _ in breaks), len(text)]
        self.starts[0] = min(self.starts[0], self.ends[0])

    def at(self, offset: int) -> int:
        return max(bisect_right(self.starts, offset) - 1, 0)


class _Mark(NamedTuple):
    start: int
    end: int
    opens: bool | None
    """None if neither its shape nor its spacing tells."""
    paragraph: int


def find_quotations(text: str, paragraphs: Paragraphs) -> list[Quotation]:
    """In order of their starts, so that an outer quotation comes before those inside it."""
    found = [*_double(text, paragraphs), *_single(text, paragraphs)]
    return sorted(found, key=lambda quotation: (quotation.start, -quotation.end))


def _marks(pattern: re.Pattern[str], text: str, paragraphs: Paragraphs) -> Iterator[_Mark]:
    for match in pattern.finditer(text):
        start, end = match.span()
        before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
        free_before = before.isspace() or before in _BEFORE_OPENING
        opens: bool | None = None
        if before.isspace() and not after.isspace() and after not in ",;:)":
            opens = after != "." or text.startswith("..", end)
        elif not before.isspace() and not after.isalnum():
            opens = False
        elif free_before and after.isalnum():
            opens = True
        elif match[0][0] not in "\"'":
            opens = match[0][0] in "“„«‘`"
        yield _Mark(start, end, opens, paragraphs.at(start))


def _double(text: str, paragraphs: Paragraphs) -> Iterator[Quotation]:
    marks = list(_marks(_DOUBLE, text, paragraphs))
    current: Quotation | None = None
    opened_in = -1
    i = 0
    while i < len(marks):
        mark = marks[i]
        leads = mark.start == paragraphs.starts[mark.paragraph]
        distance = mark.paragraph - opened_in
        opens = leads or (mark.opens if mark.opens is not None else not current or distance > 0)
        ahead = [(m.opens, m.paragraph) for m in marks[i + 1 : i + 3]]
        if opens and current and not distance and ahead == [(False, opened_in)] * 2:
            i += 1
            yield Quotation(mark.start, marks[i].end)
        elif opens:
            if current:
                current.end = min(current.end, mark.start)
            left_open = current if leads and distance == 1 else None
            current = Quotation(mark.start, paragraphs.ends[mark.paragraph], left_open)
            opened_in = mark.paragraph
            yield current
        elif current and distance <= _FARTHEST_CLOSING:
            current.end, current = mark.end, None
        elif text[mark.start - 1] in ",.!?" and (not i or marks[i - 1].paragraph < mark.paragraph):
            # Typesetters drop the opening mark before a paragraph's large initial.
            current = None
            yield Quotation(paragraphs.starts[mark.paragraph], mark.end)
        i += 1


def _single(text: str, paragraphs: Paragraphs) -> Iterator[Quotation]:
    """An apostrophe looks the same, so a quotation counts only if it is seen to end or go on."""
    marks = list(_marks(_SINGLE, text, paragraphs))
    current: Quotation | None = None
    left_open: Quotation | None = None
    opened_in, closed = -1, False
    for mark in marks:
        if mark.opens and not _ELISION.match(text, mark.end):
            end = paragraphs.ends[mark.paragraph]
            leads = mark.start == paragraphs.starts[mark.paragraph]
            left_open = None
            if current and not closed and leads and mark.paragraph == opened_in + 1:
                left_open = current
                yield current
            current, opened_in, closed = (
                Quotation(mark.start, end, left_open),
                mark.paragraph,
                False,
            )
        elif mark.opens is False and current and mark.paragraph == opened_in:
            current.end = mark.end
            if not closed:
                closed = True
                yield current
            # After "the workers'" a later mark may still be the real end.
            if text[mark.start - 1] != "s" and not text.endswith("in", 0, mark.start):
                current = None
