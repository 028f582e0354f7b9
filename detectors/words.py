"""A Doc's parse as plain Python objects, which are ten times quicker to walk than spaCy's."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc

_LABELS = ["ORTH", "LOWER", "LEMMA", "POS", "TAG", "DEP", "ENT_TYPE"]
_NUMBERS = ["IDX", "HEAD", "SENT_START", "ENT_IOB"]
_BEGINS_ENTITY = 3


@dataclass(slots=True, eq=False)
class Word:
    """One token. `i` is its index in the Doc, and a sentence's root is its own head."""

    i: int
    text: str
    lower: str
    lemma: str
    pos: str
    tag: str
    dep: str
    entity_type: str
    begins_entity: bool
    start: int
    end: int
    sentence: int
    head: Word = field(init=False, repr=False)
    children: list[Word] = field(default_factory=list, repr=False)

    def child(self, *deps: str) -> Word | None:
        """The first child that has one of these dependency labels."""
        for child in self.children:
            if child.dep in deps:
                return child
        return None

    def ancestors(self) -> Iterator[Word]:
        word = self
        while word.head is not word:
            word = word.head
            yield word


def read_words(doc: Doc) -> list[Word]:
    """One Word for each token, with its lemma in lower case."""
    labels = doc.to_array(_LABELS).tolist()
    numbers = doc.to_array(_NUMBERS).astype("int64").tolist()
    strings = {key: doc.vocab.strings[key] for key in {key for row in labels for key in row}}
    words = []
    sentence = -1
    for i, (row, (start, _, opens, iob)) in enumerate(zip(labels, numbers, strict=True)):
        text, lower, lemma, pos, tag, dep, entity_type = map(strings.__getitem__, row)
        sentence += opens == 1 or i == 0
        lemma, begins, end = lemma.lower() or lower, iob == _BEGINS_ENTITY, start + len(text)
        words.append(
            Word(i, text, lower, lemma, pos, tag, dep, entity_type, begins, start, end, sentence)
        )
    for word, (_, offset, _, _) in zip(words, numbers, strict=True):
        word.head = words[word.i + offset]
        if offset:
            word.head.children.append(word)
    return words


def read_sentences(words: list[Word]) -> list[list[Word]]:
    return [list(run) for _, run in groupby(words, attrgetter("sentence"))]
