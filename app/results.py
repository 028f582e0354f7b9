"""What an analysis holds. An Analysis is also one row of a results file, field for field."""

from __future__ import annotations

from typing import Any, Final, Literal

from msgspec import Struct, field

from implicata.engine.proof import Proof
from implicata.rules.evidence import Basis, Polarity, Span

FORMAT: Final = 1

SourceKind = Literal["writer", "entity", "reader"]
Status = Literal["ok", "refused", "failed"]


class Mention(Span, frozen=True, gc=False):
    form: Literal["name", "pronoun", "role", "description"] = "description"


class Entity(Struct, frozen=True, omit_defaults=True, gc=False):
    """Something that the document names. `id` is the `entity` of its mentions."""

    id: int
    name: str
    type: str
    kb_id: str | None = None


class Source(Struct, frozen=True, omit_defaults=True, gc=False):
    """Who holds an attitude. Only an `entity` has the fields of a span."""

    kind: SourceKind
    text: str | None = None
    start: int | None = None
    end: int | None = None
    head: int | None = None
    entity: int | None = None

    def __str__(self) -> str:
        return self.kind if self.text is None else f'"{self.text}"'


class Event(Struct, frozen=True):
    trigger: Span
    effect: Literal["+effect", "-effect"]
    """The trigger's own, before any reversal."""
    reversed: bool
    agent: Span | None
    theme: Span | None


class Attitude(Struct, frozen=True):
    source: Source
    target: Span
    polarity: Polarity
    score: float
    """How sure the product is: of the attitudes scored near 0.8, about 0.8 are right."""
    intensity: float
    """How strong the feeling is, from 0 to 1."""
    basis: Basis
    proof: Proof | None = None

    def __str__(self) -> str:
        stance = "torn about" if self.polarity == "conflict" else f"{self.polarity} toward"
        return f'{self.source} is {stance} "{self.target.text}"'


class Analysis(Struct):
    format: int = FORMAT
    id: Any = None
    text: str = ""
    meta: dict[str, Any] = field(default_factory=dict)
    status: Status = "ok"
    reason: str | None = None
    """Why the text was refused, or what failed."""
    body_start: int = 0
    """Where the text as given begins, if a title was put above it."""
    masked: list[tuple[int, int]] = field(default_factory=list)
    """The stretches of `text` that were ignored."""
    truncated: bool = False
    """Whether a budget cut the reasoning short."""
    mentions: list[Mention] = field(default_factory=list)
    entities: list[Entity] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    attitudes: list[Attitude] = field(default_factory=list)

    def _repr_html_(self) -> str:
        proofs = (attitude.proof for attitude in self.attitudes)
        return "".join(proof._repr_html_() for proof in proofs if proof)
