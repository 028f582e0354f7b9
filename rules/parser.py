"""Reads the rule language. Any text gives declarations and rules, or an error with its place."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from implicata.rules.evidence import READER, WRITER
from implicata.rules.syntax import (
    MAX_NESTING,
    Pattern,
    Place,
    Predicate,
    Product,
    Rule,
    RuleError,
    Term,
    Variable,
)

_TOKEN_NAMES = {
    "$END": "the end",
    "COMPARE": "'==' or '!='",
    "NAME": "a lower-case name",
    "NUMBER": "a number such as 0.8",
    "RULE_NAME": "a name such as event-to-theme",
    "SCHEMA": "a schema number",
    "SIGN": "a sign (+ or -)",
    "STRING": "text in double quotes",
    "VARIABLE": "a capitalised variable",
    "WORD": "a name",
}


@cache
def _lark() -> Lark:
    grammar = files("implicata.rules").joinpath("data/language.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", start=["rules", "choice"])


def read_text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise RuleError(f"{path}: {error.strerror}; check the path") from None
    except UnicodeDecodeError:
        raise RuleError(f"{path}: this is not UTF-8 text; save it as UTF-8") from None


class Source:
    """A text that knows its file, so that each part of it can be pointed at."""

    def __init__(self, text: str, file: str, first_line: int = 1) -> None:
        self.text, self.file, self.first_line = text, file, first_line
        self.lines = text.split("\n")

    def place(self, line: int, column: int) -> Place:
        return Place(self.file, self.first_line + line - 1, column, self.lines[line - 1])

    def at(self, token: Token) -> Place:
        return self.place(token.line or 1, token.column or 1)

    def parse(self, start: str) -> Tree[Any]:
        try:
            return _lark().parse(self.text, start)
        except UnexpectedInput as error:
            raise self._explain(error) from None

    def _explain(self, error: UnexpectedInput) -> RuleError:
        place, found = self.place(max(error.line, 1), max(error.column, 1)), "cannot read this"
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            place = self.place(error.token.end_line or 1, error.token.end_column or 1)
            found = "the text ends too soon"
        wanted = sorted(
            _TOKEN_NAMES.get(name) or repr(_lark().get_terminal(name).pattern.value)
            for name in error.interactive_parser.accepts()  # type: ignore[no-untyped-call]
        )
        return place.error(f"{found}; write {' or '.join(wanted)}")


def parse_rules(text: str, file: str) -> tuple[list[tuple[Predicate, Place]], list[Rule]]:
    source = Source(text, file)
    items: list[Any] = source.parse("rules").children
    return (
        [_declaration(item, source) for item in items if item.data == "declaration"],
        [_rule(item, source) for item in items if item.data == "rule"],
    )


def _declaration(tree: Any, source: Source) -> tuple[Predicate, Place]:
    kind, head, phrase, quiet = tree.children
    pattern = _pattern(head, source)
    parameters = tuple(arg for arg in pattern.args if isinstance(arg, Variable))
    if len(set(parameters)) < len(pattern.args):
        raise pattern.place.error(
            "a declaration takes a different name for each argument; write it like "
            "effect(Event, e), with signs in lower case"
        )
    name, kind = pattern.predicate, kind.children[0].value
    return Predicate(name, kind, parameters, phrase[1:-1], bool(quiet)), pattern.place


def _rule(tree: Any, source: Source) -> Rule:
    name, gloss, settings, premises, blockers, verb, conclusions = tree.children

    def setting(kind: str) -> list[str]:
        return [item.children[0].value for item in settings.children if item.data == kind]

    def patterns(group: Any) -> tuple[Pattern, ...]:
        return tuple(_pattern(item, source) for item in group.children)

    return Rule(
        name.value,
        gloss[1:-1],
        patterns(premises),
        tuple(map(patterns, blockers.children)),
        patterns(conclusions),
        source.at(name),
        expects=verb.children[0] == "expect",
        weight=float(["1", *setting("weight")][-1]),
        schema=", ".join(setting("schema")),
        flags=frozenset(setting("flag")),
    )


def _pattern(tree: Any, source: Source, depth: int = 0) -> Pattern:
    if tree.data == "comparison":
        left, name, right = tree.children
        args = [left, right]
    else:
        name, *args = tree.children
    place = source.at(name)
    if depth >= MAX_NESTING:
        raise place.error(f"this is nested more than {MAX_NESTING} deep; use a shallower pattern")
    return Pattern(name.value, tuple(_term(arg, source, depth + 1) for arg in args), place)


def _term(item: Any, source: Source, depth: int) -> Term:
    if isinstance(item, Token):
        if item.type == "STRING":
            return item[1:-1]
        return str(item) if item in (WRITER, READER) else Variable(str(item))
    if item.data == "pattern":
        return _pattern(item, source, depth)
    tokens = [token for factor in item.children for token in factor.children]
    if len(tokens) == 1 and tokens[0].type == "NAME":
        return _term(tokens[0], source, depth)
    sign = -1 if sum(token in ("-", "−") for token in tokens) % 2 else 1
    factors = tuple(Variable(token.value) for token in tokens if token.type == "NAME")
    return Product(sign, factors) if factors else sign
