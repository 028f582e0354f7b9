"""Reads evidence as a linguist types it: one choice a line, such as `effect(cut, -) 0.8`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from lark import Token

from implicata.rules.checks import check_pattern
from implicata.rules.evidence import READER, WRITER, Atom, Choice, Evidence, Node, Proposal, Span
from implicata.rules.parser import Source
from implicata.rules.syntax import MAX_NESTING, Fact, Pattern, Predicate, Term


def parse_facts(text: str, predicates: Mapping[str, Predicate], file: str = "facts") -> Evidence:
    """`entity(Mention, Name)` lines make the mentions with one name the same thing."""
    evidence = Evidence()
    groups: dict[Node, list[Node]] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        choice = _choice(Source(line, file, number), predicates)
        if choice[0].atom.predicate != "entity":
            evidence.choices.append(choice)
            continue
        mention, name = (groups.setdefault(str(n), [str(n)]) for n in choice[0].atom.args)
        if mention is not name:
            name += mention
            groups |= dict.fromkeys(mention, name)
    # Typed facts have no text, so offsets only put each entity's name before its other mentions.
    for entity, group in enumerate(group for node, group in groups.items() if node == group[0]):
        for at, node in enumerate(group):
            evidence.spans[node] = Span(node, at, at + len(node), at, entity)
    return evidence


def parse_fact(text: str, predicates: Mapping[str, Predicate]) -> Fact:
    atom = _choice(Source(text, "query"), predicates)[0].atom
    return (atom.predicate, *atom.args)


def _choice(source: Source, predicates: Mapping[str, Predicate]) -> Choice:
    options: list[Any] = source.parse("choice").children
    proposals, total = [], 0.0
    for option in options:
        fact, score = option.children
        pattern = _pattern(fact, source, 0)
        kind = check_pattern(pattern, predicates).kind
        if pattern.predicate == "entity" and (score or len(options) > 1):
            raise pattern.place.error(
                "coreference is taken as given; write it alone, with no score"
            )
        if kind in ("term", "builtin") and pattern.predicate != "entity":
            raise pattern.place.error("this cannot stand alone; give evidence or a state")
        total += float(score or 1)
        if total > 1 + 1e-6:
            place = source.at(score) if score else pattern.place
            raise place.error("the scores on this line pass 1; give each alternative its share")
        name, *args = _fact(pattern)
        proposals.append(Proposal(Atom(name, tuple(args)), float(score or 1)))
    return tuple(proposals)


def _pattern(tree: Any, source: Source, depth: int) -> Pattern:
    name, *args = tree.children
    if depth >= MAX_NESTING:
        raise source.at(name).error(f"this is nested more than {MAX_NESTING} deep; simplify it")

    def term(arg: Any) -> Term:
        if not isinstance(arg, Token):
            return _pattern(arg, source, depth + 1)
        if arg.type == "SIGN":
            return 1 if arg == "+" else -1
        if arg.type == "STRING":
            return arg[1:-1]
        return arg.lower() if arg.lower() in (WRITER, READER) else str(arg)

    return Pattern(str(name), tuple(map(term, args)), source.at(name))


def _fact(pattern: Pattern) -> Fact:
    return (pattern.predicate, *(_fact(a) if isinstance(a, Pattern) else a for a in pattern.args))


def write_fact(fact: Fact) -> str:
    """The fact as `parse_facts` reads it."""

    def write(arg: Any) -> str:
        if isinstance(arg, tuple):
            return write_fact(arg)
        if isinstance(arg, str):
            return arg if arg.isidentifier() else f'"{" ".join(arg.split())}"'
        return "+" if arg > 0 else "-"

    return f"{fact[0]}({', '.join(map(write, fact[1:]))})"
