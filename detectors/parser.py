"""The English parser: the installed one, or else a copy fetched once into the user's cache."""

from __future__ import annotations

import os
import re
import sys
import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from implicata.rules.errors import ImplicataError

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

DEFAULT_PARSER = "en_core_web_sm"
_FOLDER = f"{DEFAULT_PARSER}-3.8.0"
_PACKAGE = f"noarch/spacy-model-{_FOLDER}-pyhd8ed1ab_0.conda"
_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n\s*")
_LONG_RUN = re.compile(r"(?<!\S)\S{100,}")
_SLICE = re.compile(r".{0,500}?(?:\W|_){25}(?=\W|_)|.{1,525}")
_PART = re.compile(
    # The rest if it is short; else as much as fits, cut at a paragraph, a sentence or a word.
    r"(?s).{1,20000}\Z|.{5000,20000}\n\s*|.{5000,20000}[.!?]\s+|.{5000,20000}\s+|.{20000}"
)


class ParserError(ImplicataError):
    """The spaCy pipeline cannot be had, or cannot parse."""


def load_parser(name: str = DEFAULT_PARSER) -> Language:
    import spacy

    try:
        return spacy.load(locate_parser() if name == DEFAULT_PARSER else name)
    except OSError as error:
        raise ParserError(
            f"cannot load the spaCy pipeline {name!r}; install it, or give its folder"
        ) from error


def require_parse(doc: Doc) -> Doc:
    if len(doc) and not all(map(doc.has_annotation, ("DEP", "POS", "LEMMA"))):
        raise ParserError(
            "the Doc has no parse; use a pipeline with a tagger, a parser and a lemmatizer, "
            f"such as {DEFAULT_PARSER}"
        )
    return doc


def parse(nlp: Language, texts: Sequence[str]) -> list[Doc]:
    """A long text is parsed in parts, so that memory does not grow with its length."""
    from spacy.tokens import Doc

    parts = [_PART.findall(text) or [""] for text in texts]
    docs = nlp.pipe(
        (tokenize(nlp, part) for cut in parts for part in cut),
        batch_size=len(texts) if all(len(cut) == 1 for cut in parts) else 1,
    )
    parsed = []
    for cut in parts:
        own = [next(docs) for _ in cut]
        if len(own) > 1:
            # spaCy's stubs lack `exclude`.
            whole = Doc.from_docs(own, False, exclude=["tensor"])  # type: ignore[call-arg]
            own = [whole]
        parsed += own
    return parsed


def tokenize(nlp: Language, text: str) -> Doc:
    """A Doc ready to parse, in which a blank line ends a sentence, as after a headline."""
    doc = _make_doc(nlp, text)
    openings = [gap.end() for gap in _BLANK_LINE.finditer(text)]
    if openings:
        # Setting Token.is_sent_start would scan the whole Doc each time.
        starts = np.isin(doc.to_array("IDX"), [0, *openings])
        doc.from_array(["SENT_START"], starts.astype("uint64"))  # type: ignore[arg-type]
    return doc


def _make_doc(nlp: Language, text: str) -> Doc:
    """spaCy peels one symbol at a time off a word and rescans it, so a long one goes in slices."""
    from spacy.tokens import Doc

    cuts = [
        piece.end()
        for run in _LONG_RUN.finditer(text)
        for piece in _SLICE.finditer(text, *run.span())
        if piece.end() < run.end()
    ]
    docs = [nlp.make_doc(text[start:end]) for start, end in pairwise([0, *cuts, len(text)])]
    return Doc.from_docs(docs, ensure_whitespace=False, attrs=["NORM"]) if cuts else docs[0]


def locate_parser() -> str | Path:
    """What to give `spacy.load` for the default parser, fetching it if need be."""
    if find_spec(DEFAULT_PARSER):
        return DEFAULT_PARSER
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("IMPLICATA_CACHE") or user_cache_path("implicata")) / _FOLDER
    if not folder.is_dir():
        print(f"Fetching the parser {_FOLDER} (13 MB) into {folder}, once.", file=sys.stderr)
        try:
            _fetch(folder)
        except Exception as error:  # rattler's errors share no base class
            raise ParserError(
                f"cannot fetch the parser ({error}); check the network and that {folder.parent} "
                "is writable, or set IMPLICATA_CACHE, then run `implicata download`"
            ) from error
    return folder


def _fetch(folder: Path) -> None:
    """The folder appears whole or not at all, even if two runs race or one is cut short."""
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    from rattler import Channel, Client
    from rattler.package_streaming import download_and_extract

    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        url = Channel("conda-forge").base_url + _PACKAGE
        download = download_and_extract(Client(timeout=300), url, Path(scratch))
        # A notebook already runs an event loop in this thread.
        with ThreadPoolExecutor(1) as thread:
            sha256, _ = thread.submit(asyncio.run, download).result()
        if sha256.hex() != _SHA256:
            raise ValueError("the download has the wrong checksum")
        try:
            Path(scratch, "site-packages", DEFAULT_PARSER, _FOLDER).rename(folder)
        except OSError:
            if not folder.is_dir():
                raise
