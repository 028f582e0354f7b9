"""Speech without quote marks: labelled turns in interviews and headlines, and signed posts."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from implicata.detectors.quotations import Paragraphs
from implicata.lexicons.discourse import nouns

_NAME = r"[^\W\d_][\w.'’-]{0,24}(?: [^\W\d_][\w.'’-]{0,24}){0,4}"
_LABEL = re.compile(
    rf"^[^\S\n]{{0,8}}(?:\(\( ?({_NAME}) ?\)\)(?: ?:)?|({_NAME})(?:(?:,| \()[^\n:.]{{1,40}})?:)"
    r"\s(?=\s*\S)",
    re.MULTILINE,
)
_SIGNATURE = re.compile(r"[—–-] ?([^\n—–()]{1,50}?) \(@\w{1,30}\)(?= ?\w{3,9}\.? \d|\s*$|\s*\n)")
_HANDLE = re.compile(r"[@#]\w|https?://t\.co")
_LONGEST_POST = 320


class Turn(NamedTuple):
    """The characters from `start` to `end` belong to whoever is named at `speaker`."""

    start: int
    end: int
    speaker: range
    certain: bool = True
    """False for a lone label, which counts only if it names someone."""


def find_turns(text: str, paragraphs: Paragraphs) -> Iterator[Turn]:
    yield from _labelled(text, paragraphs)
    previous = 0
    for match in _SIGNATURE.finditer(text) if "(@" in text else ():
        paragraph = paragraphs.at(match.start())
        if paragraph and match.start() == paragraphs.starts[paragraph]:
            paragraph -= 1
        start = max(_post_start(text, paragraphs, paragraph, match.start(), previous), previous)
        yield Turn(start, match.start(), range(*match.span(1)))
        previous = match.end()


def _post_start(text: str, paragraphs: Paragraphs, last: int, end: int, previous: int) -> int:
    """A post of several paragraphs goes back as far as a handle, a colon or the post before."""
    start = paragraphs.starts[last]
    for i in range(last - 1, -1, -1):
        begins, ends = paragraphs.starts[i], paragraphs.ends[i]
        short = end - begins <= _LONGEST_POST
        introduces = text[ends - 1 : ends] == ":"
        if begins < previous or (introduces):
            return paragraphs.starts[i + 1]
        if not short:
            break
        if _HANDLE.search(text, begins, ends):
            start = begins
    return start


def _labelled(text: str, paragraphs: Paragraphs) -> Iterator[Turn]:
    labels = [m for m in _LABEL.finditer(text) if _may_name_speaker(m[1] or m[2])]
    counts = Counter((m[1] or m[2]).lower() for m in labels)
    # People take turns. A recurring heading alone, or a list of different ones, is no interview.
    interview = len(counts) > 1 and sum(n for n in counts.values() if n > 1) * 2 > len(labels)
    for i, label in enumerate(labels):
        group = 1 if label[1] else 2
        following = labels[i + 1].start() if i + 1 < len(labels) else len(text)
        end = min(following, paragraphs.ends[paragraphs.at(label.end() + 1)])
        certain = interview or group == 1 or label[group] in ("Q", "A")
        speaker = range(*label.span(group))
        if certain and (following < len(text) or len(labels) > 4):
            if text[label.end() : end].rstrip().endswith("?") and end < following:
                # What follows a question is an answer, though its label may be lost.
                yield Turn(end, following, range(0))
            else:
                end = following
        yield Turn(label.end(), end, speaker, certain)


def _may_name_speaker(label: str) -> bool:
    parts = label.split()
    if not (parts[0][0].isupper() and parts[-1][0].isupper()):
        return False
    listed = (nouns().get(part.lower()) for part in parts)
    return not any(noun and noun.kind == "heading" for noun in listed)
