"""WordNet's example sentences as uses of a verb whose sense, and so whose effect, is known."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from implicata.lexicons.induction.wordnet import Sense, open_wordnet, verb_senses
from implicata.lexicons.senses import read_senses


def sense_examples(wordnet_dir: str | Path) -> list[dict[str, Any]]:
    """A row for each example: its text, where its verb starts, and (null, +, -) probabilities."""
    wordnet = open_wordnet(Path(wordnet_dir))
    entries = read_senses()
    return [
        {"text": text, "verb": start, "effect": list(entries[sense.offset].probabilities)}
        for sense, _, text, start in located_examples(wordnet, verb_senses(wordnet))
    ]


def located_examples(
    wordnet: Any, senses: Sequence[Sense]
) -> Iterator[tuple[Sense, str, str, int]]:
    """Each (sense, word, sentence, start of the verb), less examples that lack the word."""

    @cache
    def lemmas(form: str) -> set[str]:
        # The public `morphy` gives one lemma only, and "fell" or "found" has two.
        return {form, *wordnet._morphy(form, "v")}

    for sense in senses:
        words = sorted((word.text.split() for word in sense.words), key=len, reverse=True)
        for text in sense.examples:
            tokens = [(m.start(), m[0].lower()) for m in re.finditer(r"\w+(?:-\w+)*", text)]
            found = (
                (sense, " ".join(word), text, start)
                for word in words
                for place, (start, form) in enumerate(tokens)
                if word[0] in lemmas(form) and set(word[1:]) <= {t for _, t in tokens[place:]}
            )
            if first := next(found, None):
                yield first
