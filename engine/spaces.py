"""Private-state spaces: the chains of beliefs and sentiments, from the writer, that hold a fact.

A fact inside a space is stored as one nested fact, such as
`sentiment(writer, -, intends(Bush, trigger))`. The writer's own beliefs are the empty space.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

from implicata.rules.evidence import WRITER, Node, Sign
from implicata.rules.syntax import Fact

Space: TypeAlias = tuple[tuple[str, Node, Sign], ...]

_WRITER_BELIEVES = ("believes", WRITER, 1)


def inside(fact: Fact, depth: int) -> Iterator[tuple[Space, Fact]]:
    """What the fact puts into spaces, down to `depth` links. Nothing holds under a disbelief."""
    space: Space = ()
    while fact[0] == "sentiment" or (fact[0] == "believes" and fact[2] > 0):
        link, content = fact[:3], fact[3]
        if space or link != _WRITER_BELIEVES:
            space += (link,)
        if len(space) > depth:
            return
        fact = content if isinstance(content, tuple) else ("occurs", content)
        yield space, fact


def place(fact: Fact, space: Space) -> Fact:
    """The one nested fact which says that `fact` holds in `space`."""
    for link in reversed(space):
        # To believe that one has an attitude is just to have it.
        if link[0] != "believes" or link[1] != fact[1]:
            fact = (*link, fact)
    while fact[:3] == _WRITER_BELIEVES and isinstance(fact[3], tuple):
        fact = fact[3]
    return fact


def as_stored(fact: Fact) -> Fact:
    """That an event occurs is no fact of its own: it is the writer's belief in the event."""
    return (*_WRITER_BELIEVES, fact[1]) if fact[0] == "occurs" else fact


def as_beliefs(space: Space) -> Space:
    """The variant of a space with its sentiments replaced by beliefs."""
    return tuple(("believes", source, 1) for _, source, _ in space)


def nesting(fact: Fact) -> int:
    return 1 + max((nesting(arg) for arg in fact if isinstance(arg, tuple)), default=0)
