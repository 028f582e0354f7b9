"""Induction on a small sense graph of our own, so that no WordNet is needed."""

from types import SimpleNamespace

import numpy as np
import pytest

from implicata.lexicons.effects import EffectLexicon, Use
from implicata.lexicons.induction import models
from implicata.lexicons.induction.build import write_lexicon
from implicata.lexicons.induction.entries import induce
from implicata.lexicons.induction.examples import located_examples
from implicata.lexicons.induction.uses import Example
from implicata.lexicons.induction.wordnet import Sense, Word
from implicata.lexicons.labels import Label
from implicata.lexicons.senses import read_senses
from implicata.lexicons.tables import LexiconError

TRANSITIVE = ("Somebody _ something",)
FAMILIES = {
    "1": ("make sound again", Label("+effect", "object", 1)),
    "2": ("waste away slowly", Label("-effect", "subject", 0.6)),
    "3": ("look at closely", Label("null")),
}


def sense(offset, word, definition, parent=None, **about):
    links = {"hypernym": (parent,)} if parent else {}
    return Sense(offset, (Word(word, frames=TRANSITIVE, **about),), definition, links=links)


SENSES = [
    *(
        sense(f"{f}{n:02}", f"verb{f}{n}", gloss, f"{f}00" if n else None)
        for f, (gloss, _) in FAMILIES.items()
        for n in range(15)
    ),
    sense("401", "glim", "zorp", "100", count=1, nouns=(("glimming", 1.0),)),
    sense("402", "glim", "blick", "300", count=3),
    sense("403", "snarf", "waste away slowly"),
]
LABELS = {f"{f}{n:02}": label for f, (_, label) in FAMILIES.items() for n in range(12)}
ROW = {s.offset: row for row, s in enumerate(SENSES)}


@pytest.fixture(scope="module")
def entries():
    return induce(SENSES, LABELS)


def test_propagation_reaches_the_closed_form_of_local_and_global_consistency():
    edges = np.zeros((len(SENSES), len(SENSES)))
    for child in SENSES:
        for parent in child.links.get("hypernym", ()):
            edges[ROW[child.offset], ROW[parent]] = edges[ROW[parent], ROW[child.offset]] = 1
    scale = np.diag(np.maximum(edges.sum(axis=1), 1) ** -0.5)
    seeds = np.eye(len(SENSES))[:, :2]
    system = np.eye(len(SENSES)) - models.SPREAD * scale @ edges @ scale
    exact = (1 - models.SPREAD) * np.linalg.solve(system, seeds)
    assert models.SenseModels(SENSES).spread(seeds) == pytest.approx(exact, abs=0.002)


def test_the_graph_needs_no_gloss_and_the_gloss_needs_no_graph():
    both, targets = models.SenseModels(SENSES), models.effect_targets(SENSES, LABELS)
    assert both.graph(targets)[ROW["401"]].argmax() == 1
    assert both.gloss(targets)[ROW["403"]].argmax() == 2


def test_an_unlabelled_sense_takes_after_its_family(entries):
    assert entries[ROW["114"]].label == Label("+effect", "object", 1)
    assert entries[ROW["214"]].label == Label("-effect", "subject", 0.6)
    assert entries[ROW["314"]].label == Label("null")
    assert not entries[ROW["114"]].labelled


def test_a_label_stands_against_its_family():
    entry = induce(SENSES, LABELS | {"113": Label("-effect", "object", 0.2)})[ROW["113"]]
    assert entry.label.effect == "-effect"
    assert entry.negative > 0.8


def test_a_label_for_no_sense_is_refused():
    with pytest.raises(LexiconError, match="999 is no verb sense"):
        induce(SENSES, LABELS | {"999": Label("null")})


def test_a_built_lexicon_chooses_senses_by_the_class_of_an_argument(entries, tmp_path):
    tools, views = ("artifact", "tool"), ("location", "view")
    classes = {"saw": tools, "axe": tools, "vale": views, "glen": views}
    examples = [Example("401", "glim", Use(object="saw"))] * 8
    examples += [Example("402", "glim", Use(object="vale"))] * 8
    examples += [Example("300", "verb30", Use(object="cloud"))] * 200
    write_lexicon(SENSES, entries, classes, examples, tmp_path)
    senses = EffectLexicon(tmp_path).senses
    assert senses("glim", object="axe").positive > 0.5 > senses("glim", object="glen").positive
    assert senses("glimming", noun=True).positive > 0.5
    assert senses("kill") is None
    assert [e.label for e in read_senses(tmp_path).values()] == [e.label for e in entries]


def test_an_example_is_located_at_its_inflected_verb():
    wordnet = SimpleNamespace(_morphy=lambda form, pos: [form.removesuffix("ed")])
    examples = ("She talked him round", "no such word here", "they talk")
    found = located_examples(wordnet, [Sense("1", (Word("talk round"),), "", examples)])
    assert [row[1:] for row in found] == [("talk round", "She talked him round", 4)]
