"""What detectors tell the engine: scored alternatives about named stretches of text."""

from __future__ import annotations

from typing import Final, Literal, NamedTuple, TypeAlias

from msgspec import Struct, field

WRITER: Final = "writer"
READER: Final = "reader"

Node: TypeAlias = str
"""The name of a mention, an event or an opinion; or WRITER or READER."""

Sign: TypeAlias = int
"""+1 (positive, +effect) or -1."""

Polarity: TypeAlias = Literal["positive", "negative", "conflict"]
Basis: TypeAlias = Literal["stated", "inferred", "learned"]


class Span(Struct, frozen=True, gc=False):
    """A stretch of the input: `text == input[start:end]`, and its head word starts at `head`.

    The mentions of one thing share an `entity`. An event has none.
    """

    text: str
    start: int
    end: int
    head: int
    entity: int | None = None


class Atom(NamedTuple):
    """A predicate applied to nodes and signs, such as `Atom("effect", ("w4", -1))`."""

    predicate: str
    args: tuple[Node | Sign, ...]


class Proposal(Struct, frozen=True, omit_defaults=True, gc=False):
    """An atom that may hold, with the grounds that a proof will show for it."""

    atom: Atom
    score: float
    """The probability that the atom holds; 1 if it is given."""
    detector: str = ""
    reason: str = ""
    """A few words for an analyst, such as 'protect is +effect'."""
    cue: Span | None = None
    intensity: float | None = None
    """For a sentiment: how strong the feeling is, from 0 to 1."""
    learned: bool = False


Choice: TypeAlias = tuple[Proposal, ...]
"""Alternatives of which at most one holds. What their scores leave of 1 is the chance of none."""


class Evidence(Struct):
    """All that the detectors propose about one document."""

    spans: dict[Node, Span] = field(default_factory=dict)
    choices: list[Choice] = field(default_factory=list)
