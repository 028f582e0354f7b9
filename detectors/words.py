"""A Doc's parse as plain Python objects, which are ten times quicker to walk than spaCy's."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc

_LABELS: list[int | str] = ["ORTH", "LOWER", "LEMMA", "POS", "TAG", "DEP", "ENT_TYPE"]
_NUMBERS: list[int | str] = ["IDX", "LENGTH", "HEAD", "SENT_START", "ENT_IOB"]
_BEGINS_ENTITY = 3
_WIDEST = 16
_STOPS = frozenset(".,;:!?")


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
    # Columns, not rows: a list for each token would keep the garbage collector busy.
    labels = doc.to_array(_LABELS).astype("uint64").reshape(-1, len(_LABELS)).T.tolist()
    numbers = doc.to_array(_NUMBERS).astype("int64").reshape(-1, len(_NUMBERS))
    strings = {key: doc.vocab.strings[key] for key in set().union(*labels)}
    texts, lowers, lemmas, *tags = (list(map(strings.__getitem__, column)) for column in labels)
    starts, lengths, heads, opens, iob = numbers.T
    opens[:1] = 0
    columns = (
        range(len(doc)),
        texts,
        lowers,
        [lemma.lower() or lower for lemma, lower in zip(lemmas, lowers, strict=True)],
        *tags,
        (iob == _BEGINS_ENTITY).tolist(),
        starts.tolist(),
        (starts + lengths).tolist(),
        (opens == 1).cumsum().tolist(),
    )
    words = list(map(Word, *columns))
    for word, offset in zip(words, heads.tolist(), strict=True):
        word.head = words[word.i + offset]
        if offset:
            word.head.children.append(word)
            # Before a line break, the parser may take a full stop for the end of a name.
            if word.text in _STOPS and word.pos in ("PROPN", "NOUN"):
                word.pos, word.tag, word.dep = "PUNCT", word.text, "punct"
    for word in words:
        if len(word.children) > _WIDEST:
            _chain_repeats(word)
    return words


def _chain_repeats(word: Word) -> None:
    """Hangs a long run of like dependents each on the one before, as spaCy does with conjuncts.

    Detectors scan a word's children freely, which would take quadratic time on an endless list.
    """
    seen: defaultdict[str, list[Word]] = defaultdict(list)
    children, word.children = word.children, []
    for child in children:
        like = seen[child.dep]
        if len(like) >= _WIDEST:
            child.head = like[-1]
        child.head.children.append(child)
        like.append(child)


def read_text(doc: Doc, words: list[Word]) -> str:
    """The same as `doc.text`, which builds a Token for every word and is far slower."""
    spaces = doc.to_array("SPACY").tolist()
    return "".join(
        [w.text + " " if space else w.text for w, space in zip(words, spaces, strict=True)]
    )


def read_sentences(words: list[Word]) -> list[list[Word]]:
    return [list(run) for _, run in groupby(words, attrgetter("sentence"))]
