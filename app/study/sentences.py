"""Cuts a text into sentences for display, without a parser. A cut never falls inside a name."""

from __future__ import annotations

import re
from bisect import bisect_right

from implicata.lexicons.discourse import nouns
from implicata.study.records import Offsets, Record

_END = re.compile(r"(?<!\w)(\w*)([.!?…।॥؟])[\"'”’»)\]]*\s+|[。！？]\s*|\n\s*\n\s*")
_CONTEXT = 400


def sentence_starts(record: Record) -> list[int]:
    text = record.text
    inside = bytearray(len(text) + 1)
    for mention in record.mentions:
        if mention.form == "name":
            inside[mention.start + 1 : mention.end] = b"\1" * (mention.end - mention.start - 1)
    ends = (match.end() for match in _END.finditer(text) if _ends_sentence(match))
    return [0, *(end for end in ends if end < len(text) and not inside[end])]


def _ends_sentence(match: re.Match[str]) -> bool:
    if match[2] is None or "\n" in match[0]:
        return True
    title = nouns().get(match[1].lower())
    is_title = title and title.kind == "honorific"
    shortened = match[2] == "." and (is_title or (len(match[1]) == 1 and match[1].isalpha()))
    return not shortened and not match.string[match.end() : match.end() + 1].islower()


def sentence_around(offsets: Offsets, starts: list[int], length: int) -> Offsets:
    """The sentences that hold the span; of an endless one, only what is near it."""
    start, end = offsets
    after = bisect_right(starts, max(start, end - 1))
    first, last = starts[bisect_right(starts, start) - 1], starts[after : after + 1] or [length]
    return max(first, start - _CONTEXT), min(last[0], end + _CONTEXT)
