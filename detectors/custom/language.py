"""What is known of a language without a parser: its tokenizer and a few function words."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from implicata.detectors.custom.errors import ModelError
from implicata.lexicons.entries import ANY, GAP, Entry, kind_of, read_entries, terms_of
from implicata.lexicons.lexicon import load_lexicon
from implicata.lexicons.tables import read_table

if TYPE_CHECKING:
    from spacy.language import Language

ENGLISH = "en"
_FUNCTION_WORDS = Path(__file__).parent.parent / "data" / "languages.tsv"
_REACHES = {"negates-next": 1, "negates-previous": -1}
_ACCENTS_AND_JOINERS = re.compile("[\u0300-\u036f\u200b-\u200d\u00ad]")
_LIKELY = 0.5
"""A shipped term counts if it has its listed sense at least this often."""


class WordLists(Struct, frozen=True):
    """Stored with a model, so that it reads text as it did in training."""

    negators: dict[str, int] = {}
    """1 for one that reaches over the next words, -1 over the previous ones."""
    pronouns: dict[str, str] = {}
    """Whom each can stand for: male, female, female-or-plural or person."""
    endings: tuple[str, ...] = ()
    signs: dict[str, int] = {}
    """The polarity of each term, whose folded words are joined by spaces."""


def load_tokenizer(language: str) -> Language:
    """spaCy's tokenizer for the language, with sentences cut at punctuation."""
    import spacy

    try:
        nlp = spacy.blank(language)
    except ImportError as error:
        cause = " ".join(str(error).split())
        raise ModelError(
            f"spaCy has no tokenizer for the language {language!r}; give a code such as nl, or xx "
            "for any language that puts spaces between words"
            if "E048" in cause
            else f"the tokenizer for {language!r} needs another package: {cause}"
        ) from None
    nlp.add_pipe("sentencizer")
    return nlp


def lower(text: str) -> str:
    return unicodedata.normalize("NFC", text.casefold())


@lru_cache(1 << 16)
def fold(text: str) -> str:
    """One spelling for a word, whatever its case and accents. Indic vowel signs stay."""
    return _ACCENTS_AND_JOINERS.sub("", unicodedata.normalize("NFKD", text.casefold())) or text


def word_lists(nlp: Language, lexicons: Iterable[Path] = ()) -> WordLists:
    """The shipped lists for the tokenizer's language, with the user's on top."""
    negators, pronouns, endings = {}, {}, []
    for row in read_table(_FUNCTION_WORDS, "language", "role", "words"):
        for word in row["words"].split(", ") if row["language"] == nlp.lang else ():
            if row["role"] in _REACHES:
                negators[lower(word)] = _REACHES[row["role"]]
            elif row["role"] == "ending":
                endings.append(fold(word))
            else:
                pronouns[lower(word)] = row["role"]
    reach = next(iter(negators.values()), 1)
    signs = {}
    for entry in _entries(nlp.lang, lexicons):
        if entry.kind in ("sentiment", "connotation") and GAP not in entry.words:
            signs[" ".join(fold(token.text) for token in nlp.make_doc(entry.term))] = entry.sign
        if "negator" in entry.frames:
            negators[lower(entry.term)] = reach * entry.sign
        if "anaphor" in entry.frames:
            pronouns[lower(entry.term)] = "person" if entry.sign else ""
    return WordLists(negators, pronouns, tuple(endings), signs)


def _entries(language: str | None, lexicons: Iterable[Path]) -> Iterable[Entry]:
    for entry in load_lexicon() if language == ENGLISH else ():
        if entry.kind != "cue" and entry.score >= _LIKELY and "divisive" not in entry.frames:
            yield entry
    for path in lexicons:
        for row in read_table(path, "term"):
            yield from read_entries(row, kind_of(row), terms_of(row), ANY)
