"""What a rule file means once it is read: predicates, patterns and rules, each with its place."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Final, Literal, TypeAlias

from implicata.rules.errors import ImplicataError

Fact: TypeAlias = tuple[Any, ...]
"""A predicate followed by its arguments: nodes, signs and other facts."""

Kind: TypeAlias = Literal["evidence", "state", "view", "relation", "term", "builtin"]

MAX_NESTING: Final = 8
"""How deep one fact may lie inside another."""


class RuleError(ImplicataError):
    """A fault in a file of rules, facts or weights."""


@dataclass(frozen=True, slots=True)
class Place:
    file: str
    line: int
    column: int
    text: str
    """The whole line."""

    def error(self, message: str) -> RuleError:
        start = max(0, self.column - 60)
        shown = "".join(c if c.isprintable() else " " for c in self.text[start : start + 120])
        caret = " " * (self.column - 1 - start) + "^"
        return RuleError(f"{self.file}:{self.line}: {message}\n    {shown}\n    {caret}")


@dataclass(frozen=True, slots=True)
class Variable:
    """Stands for a node or a fact if capitalised, else for a sign. `_` matches anything."""

    name: str

    @property
    def is_sign(self) -> bool:
        return self.name[0].islower()


@dataclass(frozen=True, slots=True)
class Product:
    """A sign worked out from others, such as `-p * q`."""

    sign: int
    factors: tuple[Variable, ...]


@dataclass(frozen=True, slots=True)
class Pattern:
    predicate: str
    args: tuple[Term, ...]
    place: Place = field(compare=False, repr=False)


Term: TypeAlias = Variable | Product | Pattern | str | int
ANYTHING: Final = Variable("_")


def variables(*terms: Term) -> Iterator[Variable]:
    for term in terms:
        match term:
            case Variable() if term != ANYTHING:
                yield term
            case Product():
                yield from term.factors
            case Pattern():
                yield from variables(*term.args)


@dataclass(frozen=True, slots=True)
class Predicate:
    name: str
    kind: Kind
    parameters: tuple[Variable, ...]
    phrase: str
    """How a proof says it, with `{Parameter}` and `{sign:if positive/if negative}`."""
    quiet: bool = False
    """Bookkeeping, which proofs leave out."""

    def __str__(self) -> str:
        return f"{self.name}({', '.join(p.name for p in self.parameters)})"


def _builtin(name: str, *parameters: str) -> tuple[str, Predicate]:
    return name, Predicate(name, "builtin", tuple(map(Variable, parameters)), "", quiet=True)


BUILTINS: Final = dict(
    [
        _builtin("==", "X", "Y"),
        _builtin("!=", "X", "Y"),
        _builtin("entity", "Mention", "Entity"),
        _builtin("contains", "Node", "Words"),
    ]
)


@dataclass(frozen=True, slots=True)
class Rule:
    name: str
    gloss: str
    premises: tuple[Pattern, ...]
    blockers: tuple[tuple[Pattern, ...], ...]
    """The rule is blocked where all the patterns of any one of these hold."""
    conclusions: tuple[Pattern, ...]
    place: Place = field(compare=False, repr=False)
    expects: bool = False
    """It concludes nothing, and asks the solver to accept evidence that a detector doubted."""
    weight: float = 1.0
    schema: str = ""
    flags: frozenset[str] = frozenset()

    @property
    def basis(self) -> Literal["stated", "learned", "inferred"]:
        if "stated" in self.flags:
            return "stated"
        return "learned" if "learned" in self.flags else "inferred"


@dataclass(frozen=True, slots=True)
class Rules:
    """A checked rule set. Both tuples are in order of name, so that no file's order matters."""

    predicates: Mapping[str, Predicate]
    active: tuple[Rule, ...]
    inactive: tuple[Rule, ...] = ()
    depth: int = 0
    """How many private-state spaces must be opened for the user's rules to find their premises."""
    own: frozenset[str] = frozenset()
    """The names of the rules that come from the user's files."""
