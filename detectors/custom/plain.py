"""A scene made from tokens alone. Its mentions are listed names and their pronouns."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from implicata.detectors.custom.names import Names
from implicata.detectors.scene import Entity, Scene
from implicata.detectors.targets import locate_targets
from implicata.detectors.words import Word, read_sentences, read_text, read_words
from implicata.rules.evidence import WRITER, Node

if TYPE_CHECKING:
    from spacy.tokens import Doc

_LONGEST_NAME = 5
"""A target of more words is a statement, and stands for nobody."""


class PlainScene(Scene):
    def __init__(
        self, doc: Doc, names: Names | None = None, targets: Iterable[tuple[int, int]] = ()
    ) -> None:
        self.doc = doc
        self.words = read_words(doc)
        self.text = read_text(doc, self.words)
        self.sentences = read_sentences(self.words)
        self.mentions, self.entities = names.find(self.words) if names else ({}, {})
        self._around, self.spans = {}, {}
        offsets = list(targets)
        statements = {end for start, end in offsets if not _is_name(self.text[start:end])}
        for head in [head for head in self.mentions if head.end in statements]:
            del self.mentions[head]
        self.targets = locate_targets(self, offsets)
        for span in (target.span for target in self.targets):
            # So that reports can count a target that no alias table lists.
            if span.entity is not None and span.text != self.text and _is_name(span.text):
                self.entities.setdefault(span.entity, Entity(span.text, "other"))

    def voice(self, word: Word) -> Node:
        """Without a parse, quotations are not told from the writer's own words."""
        return WRITER

    def quoted(self, word: Word) -> bool:
        return False


def _is_name(text: str) -> bool:
    return len(text.split(maxsplit=_LONGEST_NAME)) <= _LONGEST_NAME
