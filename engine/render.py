"""Shows a proof as text, a terminal tree, HTML or a graph. The user's words always stay text."""

from __future__ import annotations

import re
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from implicata.engine.proof import Proof

if TYPE_CHECKING:
    from networkx import DiGraph
    from rich.tree import Tree

_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


class _Line(NamedTuple):
    text: str
    aside: str
    is_rule: bool
    below: list[_Line]


def _outline(proof: Proof) -> _Line:
    """A claim on one line, its rule on the next, and the premises below the rule."""
    below = [_outline(premise) for premise in proof.premises]
    aside = ["" if proof.score is None else f"{proof.score:.2f}"]
    if proof.rule:
        below = [_Line(f"{_clean(proof.rule)}:", _clean(proof.reason), True, below)]
    else:
        aside.append(_clean(proof.reason))
    return _Line(_clean(proof.claim), "  ".join(filter(None, aside)), False, below)


def _clean(words: str) -> str:
    return _UNPRINTABLE.sub(" ", words)


def _gap(line: _Line) -> str:
    return "" if not line.aside else " " if line.is_rule else "  "


def text(proof: Proof) -> str:
    def rows(line: _Line) -> list[str]:
        found = [line.text + _gap(line) + line.aside]
        for child in line.below:
            first, rest = ("└─ ", "   ") if child is line.below[-1] else ("├─ ", "│  ")
            found += [(rest if i else first) + row for i, row in enumerate(rows(child))]
        return found

    return "\n".join(rows(_outline(proof)))


def tree(proof: Proof) -> Tree:
    from rich.text import Text
    from rich.tree import Tree

    def branch(line: _Line, style: str = "") -> Tree:
        label = (line.text, "cyan" if line.is_rule else style)
        node = Tree(Text.assemble(label, _gap(line), (line.aside, "dim")), guide_style="dim")
        node.children = [branch(child) for child in line.below]
        return node

    return branch(_outline(proof), "bold")


def html(proof: Proof) -> str:
    """A fragment that needs no style sheet and no script."""

    def block(line: _Line) -> str:
        tag = "i" if line.is_rule else "span"
        aside = f'<span style="opacity:.7">{escape(line.aside)}</span>'
        label = f"<{tag}>{escape(line.text)}</{tag}> {aside}"
        if not line.below:
            return f"<div>{label}</div>"
        below = f'<div style="margin-left:1.2em">{"".join(map(block, line.below))}</div>'
        return f"<details open><summary>{label}</summary>{below}</details>"

    return f'<div class="implicata-proof">{block(_outline(proof))}</div>'


def graph(proof: Proof) -> DiGraph[int]:
    """Claims, numbered in reading order, with an edge from each premise to its conclusion."""
    from networkx import DiGraph

    found: DiGraph[int] = DiGraph()

    def add(claim: Proof) -> int:
        number = len(found)
        score = {} if claim.score is None else {"score": claim.score}
        found.add_node(number, claim=claim.claim, rule=claim.rule, reason=claim.reason, **score)
        for premise in claim.premises:
            found.add_edge(add(premise), number, rule=claim.rule)
        return number

    add(proof)
    return found
