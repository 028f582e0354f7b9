"""Which texts are analysed at all. A refusal names its cause, and is never a neutral result."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from implicata.rules.errors import ImplicataError

MAX_CHARACTERS = 1_000_000
MAX_TARGETS = 2_000
MAX_TARGET_CHARACTERS = 5_000_000
"""Each target is read and written out in full, however many others cover the same words."""

TargetLike = Mapping[str, object] | Sequence[int]
"""`{"start": 4, "end": 11}` or `(4, 11)`."""

_SURROGATE = re.compile("[\ud800-\udfff]")
_ENGLISH_SHARE = 0.25
"""Names can sway the language detector. A text with this share of English stop words is English."""


class RefusedError(ImplicataError):
    """The text is past a limit, is not English, or has targets that do not fit it."""


def admit_text(text: object) -> str:
    """The text to analyse. An empty cell is an empty text; offsets stay as they were."""
    if text is None or text != text:
        return ""
    if not isinstance(text, str):
        raise RefusedError(f"the text is of type {type(text).__name__}; give a string")
    if len(text) > MAX_CHARACTERS:
        raise RefusedError(
            f"the text has {len(text):,} characters and the limit is {MAX_CHARACTERS:,}; split it"
        )
    return valid_text(text)


def valid_text(text: str) -> str:
    """Half a surrogate pair can be neither parsed nor written as UTF-8."""
    return _SURROGATE.sub("\N{REPLACEMENT CHARACTER}", text)


def admit_targets(text: str, targets: Iterable[TargetLike] | None) -> list[tuple[int, int]]:
    if not isinstance(targets, Iterable | None):
        raise RefusedError('`targets` must be a list such as [{"start": 0, "end": 5}]')
    offsets = []
    for target in targets or ():
        match target:
            case {"start": int(start), "end": int(end)} | (int(start), int(end)):
                if not 0 <= start <= end <= len(text):
                    raise RefusedError(
                        f"the target {start}:{end} is backward or outside the text, which has "
                        f"{len(text)} characters; count code points from 0"
                    )
                offsets.append((start, end))
            case _:
                raise RefusedError(
                    f'the target {target!r:.60} is no span; write {{"start": 0, "end": 5}}'
                )
    if len(offsets) > MAX_TARGETS:
        raise RefusedError(
            f"the text has {len(offsets):,} targets and the limit is {MAX_TARGETS:,}; split it"
        )
    if (covered := sum(end - start for start, end in set(offsets))) > MAX_TARGET_CHARACTERS:
        raise RefusedError(
            f"the targets have {covered:,} characters in all and the limit is "
            f"{MAX_TARGET_CHARACTERS:,}; give fewer or shorter ones"
        )
    return offsets


def require_english(text: str) -> None:
    from spacy.lang.en.stop_words import STOP_WORDS

    words = text.lower().split()
    if sum(map(STOP_WORDS.__contains__, words)) >= _ENGLISH_SHARE * len(words):
        return
    if (found := recognise(text, "en")) and found.code != "en":
        raise RefusedError(
            f"the text seems to be {found.name}, and the full pipeline reads only English; train "
            f"a model with `implicata train detector FILE -o DIR --language {found.code}` and give "
            "it as --model"
        )


class Recognised(NamedTuple):
    name: str
    code: str
    percent: int


def recognise(text: str, hint: str | None = None) -> Recognised | None:
    """The language of most of the text, if that can be told."""
    import pycld2

    # The detector rejects control characters.
    printable = "".join(filter(str.isprintable, " ".join(text.lower().split())))
    reliable, _, (best, *_) = pycld2.detect(printable, isPlainText=True, hintLanguage=hint)
    name, code, percent, _ = best
    sure = reliable and code != "un" and percent > 50
    return Recognised(name.title(), code, percent) if sure else None
