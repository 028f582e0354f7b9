"""Reads WordNet 3.0 into plain records, so that nothing else depends on NLTK."""

from __future__ import annotations

import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from implicata.lexicons.tables import LexiconError

HOW_TO_GET = (
    "run `pip install '.[lexicon]'` and `python -m nltk.downloader -d data wordnet`, "
    "unzip data/corpora/wordnet.zip, and name the folder that holds data.verb"
)


@dataclass(frozen=True, slots=True)
class Word:
    """One word in one verb sense."""

    text: str
    count: int = 0
    rank: int = 0
    """The place of this sense among the word's senses, the commonest first."""
    frames: tuple[str, ...] = ()
    nouns: tuple[tuple[str, float], ...] = ()
    """Nominalisations, each with the share of the noun's uses that name this event."""


@dataclass(frozen=True, slots=True)
class Sense:
    offset: str
    words: tuple[Word, ...]
    definition: str
    examples: tuple[str, ...] = ()
    topic: str = ""
    links: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Offsets by relation: hypernym, group, cause or entailment."""


def open_wordnet(folder: Path) -> Any:
    """NLTK's reader for `folder`, which must hold the unpatched WordNet 3.0."""
    try:
        import nltk
        from nltk.corpus.reader import WordNetCorpusReader
    except ImportError as error:
        raise LexiconError(f"building the lexicon needs NLTK; {HOW_TO_GET}") from error
    if not (folder / "data.verb").is_file():
        raise LexiconError(f"{folder}: no data.verb here; {HOW_TO_GET}")

    class Reader(WordNetCorpusReader):  # type: ignore[misc]
        def map_wn(self, version: str = "") -> None:
            """NLTK would look for a second WordNet here, to map translations."""

    # NLTK reads only below the folders on its search path.
    nltk.data.path.append(root := str(folder.resolve()))
    try:
        with warnings.catch_warnings(action="ignore"):
            reader = Reader(root, None)
        kill = reader.synset("kill.v.01").offset()
    except Exception as error:
        raise LexiconError(f"{folder}: NLTK cannot read it ({error}); {HOW_TO_GET}") from error
    if kill != 1323958:
        raise LexiconError(f"{folder}: the offsets are not those of WordNet 3.0; {HOW_TO_GET}")
    return reader


def noun_senses(wordnet: Any, noun: str) -> list[tuple[Any, float]]:
    """Each sense of a noun with its probability, by WordNet's own frequencies."""
    lemmas = wordnet.lemmas(noun.replace(" ", "_"), "n")
    weights = [weight(lemma.count(), rank) for rank, lemma in enumerate(lemmas)]
    return [(lemma.synset(), w / sum(weights)) for lemma, w in zip(lemmas, weights, strict=True)]


def weight(count: int, rank: int) -> float:
    """A sense's count, smoothed so that an unattested sense keeps a share by its rank."""
    return count + 0.3 / (1 + rank)


def verb_senses(wordnet: Any) -> list[Sense]:
    return [_sense(wordnet, synset) for synset in wordnet.all_synsets("v")]


def _sense(wordnet: Any, synset: Any) -> Sense:
    links = {
        "hypernym": synset.hypernyms(),
        "group": synset.verb_groups(),
        "cause": synset.causes(),
        "entailment": synset.entailments(),
    }
    return Sense(
        f"{synset.offset():08}",
        tuple(_word(wordnet, lemma) for lemma in synset.lemmas()),
        synset.definition().strip(" ;"),
        tuple(synset.examples()),
        synset.lexname(),
        {name: tuple(sorted(f"{s.offset():08}" for s in found)) for name, found in links.items()},
    )


def _word(wordnet: Any, lemma: Any) -> Word:
    from nltk.corpus.reader.wordnet import VERB_FRAME_STRINGS

    nouns: dict[str, float] = {}
    for noun in lemma.derivationally_related_forms():
        synset, name = noun.synset(), _text(noun)
        # Agents and tools ("killer", "cutter") are derived nouns too, but name no event.
        if synset.lexname() in ("noun.act", "noun.event", "noun.process"):
            verbs = sum(v.synset().pos() == "v" for v in noun.derivationally_related_forms())
            share = dict(noun_senses(wordnet, name)).get(synset, 0) / max(verbs, 1)
            nouns[name] = nouns.get(name, 0) + share
    return Word(
        _text(lemma),
        lemma.count(),
        [other.synset() for other in wordnet.lemmas(lemma.name(), "v")].index(lemma.synset()),
        tuple(VERB_FRAME_STRINGS[number] % "_" for number in lemma.frame_ids()),
        tuple(sorted((noun, share) for noun, share in nouns.items() if share)),
    )


def _text(lemma: Any) -> str:
    return str(lemma.name().lower().replace("_", " "))
