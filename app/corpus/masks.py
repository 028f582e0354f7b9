"""Boilerplate is cut out before the analysis, and every offset is then put back.

The result is that of the text without the boilerplate, in the offsets of the text with it.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from implicata.corpus.reading import read_rows
from implicata.options import OptionError
from implicata.results import Source
from implicata.rules.evidence import Span

Stretch = tuple[int, int]


def ignore_patterns(expressions: Sequence[str], paragraphs: Path | None) -> tuple[str, ...]:
    """The checked `expressions`, and one more for the lines of the file of `paragraphs`."""
    for expression in expressions:
        try:
            re.compile(expression)
        except (re.error, OverflowError) as error:
            raise OptionError(
                f"--ignore {expression!r} is no regular expression ({error}); "
                "put a backslash before each bracket, * or ? that stands for itself"
            ) from None
    rows = read_rows(paragraphs, format="lines") if paragraphs else ()
    literal = "|".join(r"[^\S\n]+".join(map(re.escape, row["text"].split())) for row in rows)
    return (*expressions, *([rf"^[^\S\n]*(?:{literal})[^\S\n]*$"] if literal else []))


class Mask:
    """`kept` is the text to analyse. A stretch in which a target begins or ends is kept too."""

    def __init__(self, text: str, patterns: Iterable[str], targets: Sequence[Stretch] = ()) -> None:
        self.text = text
        edges = sorted(edge for start, end in targets for edge in (start, max(start, end - 1)))
        self.stretches: list[Stretch] = []
        # Where each kept piece begins, in the text and in what is kept of it.
        self._old, self._new = [0], [0]
        pieces = []
        for stretch in _matches(text, patterns):
            start, end = _with_gap(text, *stretch)
            if bisect_left(edges, start) != bisect_left(edges, end):
                continue
            self.stretches.append(stretch)
            pieces.append(text[self._old[-1] : start])
            self._old.append(end)
            self._new.append(self._new[-1] + len(pieces[-1]))
        self.kept = "".join([*pieces, text[self._old[-1] :]])
        self.targets = [_move_span(self._cut, start, end) for start, end in targets]

    def restore(self, value: Any) -> Any:
        """A copy of the value, with each span in it moved from `kept` to the whole text."""
        if not self.stretches:
            return value
        if isinstance(value, Span | Source):
            if value.start is None or value.end is None or value.head is None:
                return value
            start, end = _move_span(self._whole, value.start, value.end)
            head = self._whole(value.head)
            return structs.replace(
                value, text=self.text[start:end], start=start, end=end, head=head
            )
        if isinstance(value, Struct):
            return structs.replace(value, **self.restore(structs.asdict(value)))
        if isinstance(value, dict):
            return {key: self.restore(item) for key, item in value.items()}
        return type(value)(map(self.restore, value)) if type(value) in (list, tuple) else value

    def _cut(self, offset: int) -> int:
        return _move(offset, self._old, self._new)

    def _whole(self, offset: int) -> int:
        return _move(offset, self._new, self._old)


def _move_span(move: Callable[[int], int], start: int, end: int) -> Stretch:
    """The end goes with the last character, and not with whatever follows it."""
    return move(start), move(end - 1) + 1 if start < end else move(start)


def _move(offset: int, here: list[int], there: list[int]) -> int:
    piece = bisect_right(here, offset) - 1
    return there[piece] + offset - here[piece]


def _matches(text: str, patterns: Iterable[str]) -> list[Stretch]:
    """In order and without outer spaces; those with only spaces between them are joined."""
    # `$` does not match before a Windows line end.
    views = {text, text.replace("\r", "\n")}
    found = (
        (match.end() - len(match[0].lstrip()), match.start() + len(match[0].rstrip()))
        for pattern in patterns
        for view in views
        for match in re.finditer(pattern, view, re.MULTILINE)
        if match[0].strip()
    )
    joined: list[Stretch] = []
    for start, end in sorted(found):
        if joined and not text[joined[-1][1] : start].strip():
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


def _with_gap(text: str, start: int, end: int) -> Stretch:
    """Takes in the lesser of the gaps on either side, so that a paragraph break survives."""
    left, right = start, end
    while left > 0 and text[left - 1].isspace():
        left -= 1
    while right < len(text) and text[right].isspace():
        right += 1
    if left == 0 or right == len(text):
        return left, right
    before, after = text[left:start], text[end:right]
    keeps_before = (before.count("\n"), len(before)) > (after.count("\n"), len(after))
    return (start, right) if keeps_before else (left, end)
