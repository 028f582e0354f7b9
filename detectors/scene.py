"""One document as every detector sees it: its words, who is mentioned and who is speaking."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING, Literal, Protocol

from implicata.detectors.words import Word, read_words
from implicata.rules.evidence import WRITER, Choice, Node, Span

if TYPE_CHECKING:
    from spacy.tokens import Doc

Form = Literal["name", "pronoun", "role", "description"]


@dataclass(slots=True, eq=False)
class Mention:
    """A noun phrase or pronoun, from `first` to `last` inclusive."""

    head: Word
    first: Word
    last: Word
    form: Form
    entity: int
    animate: bool
    """A person, a group or a body that can hold an attitude."""


class Scene:
    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        self.text = doc.text
        self.words = read_words(doc)
        self.sentences = [list(run) for _, run in groupby(self.words, attrgetter("sentence"))]
        self.mentions: dict[Word, Mention] = {}
        self.spans: dict[Node, Span] = {}

    def node(self, word: Word, facet: str = "") -> Node:
        """The name in evidence of the mention, event or opinion that `word` heads.

        A `facet` names a second thing on the same word, such as a second opinion.
        """
        node = f"w{word.i}{facet}"
        if node not in self.spans:
            mention = self.mentions.get(word)
            first, last = (mention.first, mention.last) if mention else (word, word)
            self.spans[node] = self.span(first, last, word, mention.entity if mention else None)
        return node

    def span(self, first: Word, last: Word, head: Word, entity: int | None = None) -> Span:
        return Span(self.text[first.start : last.end], first.start, last.end, head.start, entity)

    def voice(self, word: Word) -> Node | None:
        """Whose words these are: the writer's, a speaker's, or None for an unknown speaker's."""
        return WRITER


class Detector(Protocol):
    def __call__(self, scene: Scene) -> Iterable[Choice]:
        """Propose scored alternatives about the nodes of `scene`."""
