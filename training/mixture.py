"""What the encoder reads in each epoch, from each set of labels."""

import random
import zlib

import msgspec
import numpy as np
from corpora import corpus, held_out, labelled
from spacy.tokens import DocBin

from implicata.detectors.learned.heads import MAX_TOKENS, Head, make_window
from implicata.detectors.parser import load_parser
from implicata.detectors.training.examples import (
    Marks,
    label,
    label_asked_pair,
    mark,
    shares,
    unit_at,
)
from implicata.detectors.training.fit import Example
from implicata.detectors.words import read_words

SIGNS = {"positive": 1, "negative": -1, "neutral": 0}


class Mixture:
    def __init__(self, data, scratch, tokenizer, disguise, sense_examples):
        self.tokenizer, self.disguise, self.scratch = tokenizer, disguise, scratch
        self.nlp = load_parser()
        self.nlp.select_pipes(enable="ner")

        def own(name):
            return self._examples(name, [r for r in labelled(data, name) if not held_out(r)])

        def public(name, marks=()):
            marks = {row["id"]: row | {"marked": True} for row in marks}
            rows = corpus(data, f"{name}.train").values()
            return self._examples(name, [marks.get(row["id"], {}) | row for row in rows])

        directed = public("directed")
        polar = [any(label[1:].any() for label in e.pairs.values()) for e in directed]
        # Each set, and the share of it that is drawn afresh for an epoch.
        self.sets = [
            (own("articles"), 1.0),
            (own("comments"), 1.0),
            (own("headlines"), 1.0),
            (public("newsmtsc", labelled(data, "newsmtsc")), 1.0),
            ([e for e, is_polar in zip(directed, polar, strict=True) if is_polar], 1.0),
            ([e for e, is_polar in zip(directed, polar, strict=True) if not is_polar], 0.34),
            (public("sentfin"), 0.2),
            (self._examples("senses", sense_examples), 0.6),
        ]

    def __call__(self, epoch):
        chance = random.Random(epoch)
        return [e for pool, share in self.sets for e in chance.sample(pool, int(share * len(pool)))]

    def _examples(self, name, rows):
        docs = self._parse(name, [row["text"] for row in rows])
        examples = (self._example(row, doc) for row, doc in zip(rows, docs, strict=True))
        return [example for example in examples if len(example.window.ids) <= MAX_TOKENS]

    def _parse(self, name, texts):
        saved = self.scratch / f"{name}-{zlib.crc32(repr(texts).encode())}.spacy"
        if not saved.exists():
            DocBin(docs=self.nlp.pipe(texts)).to_disk(saved)
        return DocBin().from_disk(saved).get_docs(self.nlp.vocab)

    def _example(self, row, doc):
        spans = [(target["start"], target["end"]) for target in row.get("targets", ())]
        if "valence" in row:
            spans = [(0, len(row["text"]))]
        window = make_window(self.tokenizer, self.disguise(read_words(doc)), spans)
        example = Example(window)
        if "valence" in row:
            valence = row["valence"] / 9
            label(example, window.asked(0), Head.VALENCE, shares(valence), weight=12)
            label(example, window.asked(0), Head.ASKED, shares(np.clip(3.5 * valence, -1, 1)), 0.4)
        elif "effect" in row:
            label(example, unit_at(window, row["verb"]), Head.EFFECT, np.array(row["effect"]), 3)
        elif row.get("marked") or "gold" not in row:
            mark(example, msgspec.convert(row, Marks))
        for gold in row.get("gold", ()):
            target = window.asked(spans.index(tuple(gold["target"])))
            polarity = shares(SIGNS[gold["label"]])
            if gold["source"] == "reader":
                label(example, target, Head.ASKED, polarity)
            else:
                source = window.asked(spans.index(tuple(gold["source"][0])))
                label_asked_pair(example, source, target, polarity)
        return example
