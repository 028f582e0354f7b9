"""Matches patterns against facts one at a time. Slower than the joins, but it can leave gaps."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import Any, TypeAlias

from implicata.rules.syntax import ANYTHING, Pattern, Product, Term, Variable, variables

Binding: TypeAlias = dict[Variable, Any]


def fill(term: Term, binding: Binding) -> Any:
    """The term's value, with None wherever the binding has none."""
    match term:
        case Variable():
            return binding.get(term)
        case Product():
            return term.sign * prod(binding.get(factor, 0) for factor in term.factors) or None
        case Pattern():
            return (term.predicate, *(fill(arg, binding) for arg in term.args))
    return term


def unify(term: Term, value: Any, binding: Binding) -> Iterator[Binding]:
    """Each way to extend the binding so that the term has the value. None matches anything."""
    if value is None or term == ANYTHING:
        yield binding
    elif isinstance(term, Variable):
        if binding.get(term, value) == value:
            yield binding | {term: value}
    elif isinstance(term, Product):
        unknown = [factor for factor in dict.fromkeys(variables(term)) if factor not in binding]
        for signs in product((1, -1), repeat=len(unknown)):
            extended = binding | dict(zip(unknown, signs, strict=True))
            if fill(term, extended) == value:
                yield extended
    elif isinstance(term, Pattern):
        if isinstance(value, tuple) and value[0] == term.predicate:
            found = [binding]
            for arg, part in zip(term.args, value[1:], strict=True):
                found = [more for so_far in found for more in unify(arg, part, so_far)]
            yield from found
    elif term == value:
        yield binding
