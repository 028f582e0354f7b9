"""One line of a word list, checked. Shipped lists and users' overlays have the same form."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Final

from implicata.lexicons.discourse import SPEECH_KINDS
from implicata.lexicons.tables import Row

GAP: Final = "*"
ANY: Final = "phrase"
"""The part of speech of an entry that matches whatever the tagger says."""

FRAMES: Final[dict[str, tuple[str, ...]]] = {
    "sentiment": ("feels", "wants", "stirs", "judges", "comments", "addresses", "person"),
    "connotation": ("loaded", "divisive"),
    "effect": ("subject", "valued", "ills"),
    "influencer": ("self", "other", "purpose", "forced"),
    "affix": ("fixed",),
    "speech": tuple(SPEECH_KINDS),
    "cue": (
        *("accident", "compelled", "purpose", "excuse"),
        *("negator", "nobody", "not-negation", "reverses-when-negated"),
        *("condition", "possibility", "obligation", "irrealis"),
        *("intensifier", "downtoner", "excess", "sarcasm", "mishap"),
        *("act", "portion", "carrier", "expression"),
        *("labelling", "displaying", "perceiving"),
        *("about", "opposition", "reason", "author", "own", "anaphor", "report", "editorial"),
    ),
}

_KINDS = {"cues": "cue", "effects": "effect", "influencers": "influencer", "affixes": "affix"}
_PARTS = {
    **{part: part for part in ("verb", "noun", "adj", "adv", ANY)},
    **{"v": "verb", "n": "noun", "adjective": "adj", "adverb": "adv", "any": ANY},
}
_SIGNS = {
    **dict.fromkeys(("+", "+1", "1", "positive", "pos", "+effect", "retainer"), 1),
    **dict.fromkeys(("-", "-1", "negative", "neg", "-effect", "reverser"), -1),
    **dict.fromkeys(("0", "neutral", "null", "none", "cancel"), 0),
}
_USUAL_FRAME = {"verb": "feels", "adv": "comments"}
# Terms are cut where the parser's tokenizer cuts text.
_TOKEN = re.compile(
    r"n't|'\w+|\w+(?=n't)|can(?=not\b)|got(?=ta\b)|gon(?=na\b)"
    r"|\w+(?:[.&/]\w+|(?<!\d)-\d\w*)*|\S"
)


@dataclass(frozen=True, slots=True)
class Entry:
    kind: str
    term: str
    words: tuple[str, ...]
    pos: str
    sign: int
    """0 cancels the term, or masks the listed words inside a neutral phrase."""
    intensity: float
    score: float
    """The probability that a use of the term has this sense."""
    frames: frozenset[str]


def kind_of(row: Row) -> str:
    """The lexicon that a line of an overlay belongs to."""
    kind = row["kind"].lower()
    if not kind:
        return "effect" if row["polarity"].lower().endswith("effect") else "sentiment"
    return _KINDS.get(kind) or row.one_of("kind", FRAMES)


def terms_of(row: Row) -> list[str]:
    cell = row["term"].lower().replace("’", "'")
    terms = [" ".join(term.split()) for term in cell.split(",") if term.strip()]
    if not terms or any(term.startswith(GAP) or term.endswith(GAP) for term in terms):
        raise row.error(f"bad term {row['term']!r}; write a word, with {GAP} only between words")
    return terms


def pos_of(row: Row) -> str | None:
    return _PARTS[row.one_of("pos", _PARTS)] if row["pos"] else None


def read_entries(
    row: Row, kind: str, terms: list[str], pos: str, old: Entry | None = None
) -> list[Entry]:
    """What `row` says of each term. Its empty cells keep the values of the `old` entry."""
    frames = frozenset(row["frame"].lower().replace(",", " ").split())
    if unknown := frames.difference(FRAMES[kind]):
        choices = ", ".join(FRAMES[kind])
        raise row.error(f"unknown frame {min(unknown)!r} for {kind}; write one of {choices}")
    polarity = row["polarity"].lower().replace("−", "-").replace("–", "-").removesuffix(".0")
    if not frames and old and kind != "cue":
        frames = old.frames - {"divisive"} if polarity else old.frames
    if polarity == "conflict" and kind == "connotation":
        sign, frames = 1, frames | {"divisive"}
    elif polarity in _SIGNS:
        sign = _SIGNS[polarity]
    elif not polarity and (kind in ("cue", "speech") or (old and old.sign)):
        sign = old.sign if old and old.sign else 1
    else:
        raise row.error(f"unknown polarity {row['polarity']!r}; write '+', '-' or 'cancel'")
    if kind == "sentiment" and frames <= {"person"}:
        frames |= {_USUAL_FRAME.get(pos, "judges")}
    if sign and not frames and kind in ("cue", "speech"):
        raise row.error(f"a {kind} entry needs a frame; write one of {', '.join(FRAMES[kind])}")
    intensity = row.fraction("intensity", old.intensity if old and old.sign else 0.7)
    # Whoever lists a word for their own texts means it, however rare the sense is in news.
    score = row.fraction("score", 0.9)
    return [
        Entry(kind, term, tuple(_TOKEN.findall(term)), pos, sign, intensity, score, frames)
        for term in terms
    ]
