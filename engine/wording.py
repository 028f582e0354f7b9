"""Puts facts into words, with the phrases that the rule files declare."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from typing import Final

from implicata.rules.checks import SLOT
from implicata.rules.evidence import READER, WRITER, Node, Span
from implicata.rules.syntax import Fact, Predicate

_LONGEST: Final = 60


@cache
def _template(phrase: str, parameters: tuple[str, ...]) -> list[str | tuple[int, str, str]]:
    parts: list[str | tuple[int, str, str]] = []
    pieces = re.split(SLOT, phrase)
    for at in range(0, len(pieces) - 1, 4):
        text, name, positive, negative = pieces[at : at + 4]
        parts += [text, (1 + parameters.index(name), positive or "+", negative or "-")]
    return [*parts, pieces[-1]]


class Wording:
    def __init__(self, predicates: Mapping[str, Predicate], spans: Mapping[Node, Span]) -> None:
        self.predicates, self.spans = predicates, spans
        self._templates: dict[str, list[str | tuple[int, str, str]]] = {}

    def name(self, node: Node) -> str:
        if node in (WRITER, READER):
            return node
        span = self.spans.get(node)
        text = span.text if span else node
        return f'"{text}"' if len(text) <= _LONGEST else f'"{text[: _LONGEST - 1]}…"'

    def say(self, fact: Fact, either: bool = False) -> str:
        """With `either`, the fact is said with both its signs."""
        template = self._templates.get(fact[0])
        if template is None:
            if (predicate := self.predicates.get(fact[0])) is None:
                return f"{fact[0]}{fact[1:]}"
            names = tuple(parameter.name for parameter in predicate.parameters)
            template = self._templates[fact[0]] = _template(predicate.phrase, names)
        words = []
        for part in template:
            if isinstance(part, str):
                words.append(part)
            elif isinstance(arg := fact[part[0]], str):
                words.append(self.name(arg))
            elif isinstance(arg, tuple):
                words.append(self._embedded(arg))
            elif arg is None:
                words.append("something" if part[1] == "+" else f"{part[1]} or {part[2]}")
            elif either:
                words.append(f"both {part[1]} and {part[2]}")
                either = False
            else:
                words.append(part[1] if arg > 0 else part[2])
        return "".join(words)

    def _embedded(self, fact: Fact) -> str:
        return self.say(fact) if fact[0] == "idea" else f"[{self.say(fact)}]"
