"""Writes the effect lexicon. The same labels, WordNet and parser give the same files."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from implicata.lexicons.effects import NOUNS, WORDS, Reading
from implicata.lexicons.induction.entries import induce
from implicata.lexicons.induction.preferences import Classes, Group, Preferences, word_label
from implicata.lexicons.induction.uses import (
    Example,
    example_uses,
    news_uses,
    noun_classes,
    typical_uses,
)
from implicata.lexicons.induction.wordnet import Sense, verb_senses
from implicata.lexicons.labels import Label
from implicata.lexicons.senses import LICENCE, NOTICE, Entry, write_senses
from implicata.lexicons.tables import read_table

if TYPE_CHECKING:
    from spacy.language import Language

# "Support for the bill" names the event; a bare "support" may be a pillar.
_NO_EVENT = Reading(0, 0, "object", 0, 1, {"o": -1.0})


def build(wordnet: Any, labels: Mapping[str, Label], nlp: Language, folder: Path) -> None:
    senses = verb_senses(wordnet)
    entries = induce(senses, labels)
    examples = example_uses(wordnet, senses, nlp)
    write_lexicon(senses, entries, noun_classes(wordnet), examples, folder)


def write_lexicon(
    senses: Sequence[Sense],
    entries: Sequence[Entry],
    classes: Classes,
    examples: Iterable[Example],
    folder: Path,
) -> None:
    by_offset = {entry.offset: entry for entry in entries}
    verbs = Preferences(senses, by_offset, classes, examples)
    verbs.learn(typical_uses(), sampled=False)
    verbs.learn(news_uses(), sampled=True)
    lines = [_line(word, "verb", r) for word in verbs.groups for r in verbs.readings(word)]
    nouns = dict(_nominalisations(senses, by_offset))
    for row in read_table("effect-nominals.tsv", "noun", "verb"):
        if readings := verbs.readings(row["verb"]):
            nouns[row["noun"]] = [_nominal(reading) for reading in readings]
    lines += [_line(noun, "noun", r) for noun, readings in nouns.items() for r in readings]
    write_senses(entries, folder)
    (folder / LICENCE.name).write_bytes(LICENCE.read_bytes())
    columns = "term pos positive negative affected strength prior cues"
    _write(folder / WORDS, columns, lines)
    _write(folder / NOUNS, "noun broad narrow", ("\t".join([n, *c]) for n, c in classes.items()))


def _nominalisations(
    senses: Sequence[Sense], entries: Mapping[str, Entry]
) -> Iterator[tuple[str, list[Reading]]]:
    nouns: dict[str, dict[Label, Group]] = defaultdict(dict)
    for sense in senses:
        for word in sense.words:
            label = word_label(entries[sense.offset], word, noun=True)
            for noun, share in word.nouns:
                nouns[noun].setdefault(label, Group(label)).add(entries[sense.offset], share)
    for noun, groups in nouns.items():
        readings = [group.reading(group.weight, {}) for group in groups.values()]
        if (rest := 1 - sum(group.weight for group in groups.values())) > 0.01:
            readings.append(replace(_NO_EVENT, prior=rest))
        yield noun, readings


def _nominal(reading: Reading) -> Reading:
    """A verb's reading for its noun, where "of" marks the one affected: "the loss of jobs"."""
    cues = {feature: weight for feature, weight in reading.cues.items() if feature[0] == "o"}
    return replace(reading, affected="either", cues=cues)


def _line(term: str, pos: str, reading: Reading) -> str:
    signs = f"{round(reading.positive, 2):g}\t{round(reading.negative, 2):g}"
    weights = {feature: round(weight, 1) for feature, weight in sorted(reading.cues.items())}
    cues = " ".join(f"{feature}@{weight:g}" for feature, weight in weights.items() if weight)
    about = f"{reading.affected}\t{reading.strength:g}\t{reading.prior:.2g}"
    return f"{term}\t{pos}\t{signs}\t{about}\t{cues}"


def _write(path: Path, columns: str, lines: Iterable[str]) -> None:
    # The header is a comment, so that it sorts before every row.
    text = "".join(f"{line}\n" for line in sorted(lines))
    path.write_text(f"{NOTICE}# {columns}\n{text}", encoding="utf-8", newline="\n")
