"""The one structure of a proof. It stands alone: showing it needs no rules and no engine."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from implicata.rules.evidence import Span

if TYPE_CHECKING:
    from rich.tree import Tree


class Proof(Struct, frozen=True, omit_defaults=True, gc=False):
    """A claim in plain words, and why it holds."""

    claim: str
    score: float | None = None
    """How strong the claim is. A remark, such as one about a missing premise, has none."""
    rule: str = ""
    """The rule that draws the claim from the premises. A leaf has none."""
    reason: str = ""
    """The rule's gloss, or a leaf's grounds."""
    detector: str = ""
    cue: Span | None = None
    premises: tuple[Proof, ...] = ()

    def walk(self) -> Iterator[Proof]:
        """This claim and all those below it, in reading order."""
        yield self
        for premise in self.premises:
            yield from premise.walk()

    def __str__(self) -> str:
        from implicata.engine.render import text

        return text(self)

    def __rich__(self) -> Tree:
        from implicata.engine.render import tree

        return tree(self)

    def _repr_html_(self) -> str:
        from implicata.engine.render import html

        return html(self)
