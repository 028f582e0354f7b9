"""Fits lexicons/data/constructions.tsv to the model-labelled sentences.

    python training/fit_constructions.py DATA_FOLDER

Each piece of lexical evidence is right if the labels hold the attitude that it leads to. The
weights are a logistic regression, drawn toward the table's `start` column where data is scarce.
"""

import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from corpora import corpus, held_out, labelled
from scipy.optimize import minimize
from scipy.special import expit

from implicata.detectors.confidence import log_odds
from implicata.detectors.connotations import opining
from implicata.detectors.intent import influencers_above, intent_features
from implicata.detectors.lexical import LexicalDetector
from implicata.detectors.parser import load_parser, parse
from implicata.detectors.scene import Scene
from implicata.lexicons.lexicon import load_lexicon
from implicata.lexicons.tables import DATA, read_table
from implicata.rules.evidence import WRITER

PULL = 3.0
"""How strongly a weight is drawn toward its starting value."""

MARKED = 0.75
"""The share of right attitudes that the labels mark on the same words. Two in five of a sample of
unmarked proposals were right when read (model-judged)."""


class Example(NamedTuple):
    features: dict
    prior: float
    right: bool
    word: object
    discount: float = 1
    """What the weights of the rules take off on the way from this evidence to the attitude."""


def passages(data, name):
    """Runs of neighbouring labelled sentences, so that speakers and pronouns can be followed."""
    runs = []
    for row in labelled(data, name):
        if held_out(row):
            continue
        run = runs[-1] if runs else {}
        place = (row.get("id"), row.get("field", "text"))
        if "id" in row and run.get("place") == place and 0 <= row["start"] - run["end"] < 6:
            whole = corpus(data, row["corpus"])[row["id"]][place[1]]
            run.update(end=row["end"], text=whole[run["start"] : row["end"]])
        else:
            run = {"place": place, "start": 0, "end": 0, **row, "att": []}
            runs.append(run)
        shift = row.get("start", 0) - run["start"]
        for source, strength, target in row.get("attitudes", ()):
            holder = source if isinstance(source, str) else source + shift
            run["att"].append((holder, 1 if strength > 0 else -1, target + shift))
    return runs


class Labels:
    def __init__(self, scene, attitudes):
        self.scene = scene
        self.words = {word.start: word for word in scene.words}
        self.held = {(self._thing(s), sign, self._thing(t)) for s, sign, t in attitudes}

    def _thing(self, offset):
        word = self.words.get(offset)
        mention = word and self.scene.mention_at(word)
        return ("entity", mention.entity) if mention else offset

    def hold(self, source, sign, target):
        if source is None:
            return False
        sources = [WRITER]
        if source != WRITER:
            head = self.scene.spans[source].head
            outside = self.words[head].sentence != target.sentence
            sources = [self._thing(head), *(["speaker"] if outside else [])]
        return any((one, sign, self._thing(target.start)) in self.held for one in sources)


def examples(detector, doc, attitudes):
    scene = Scene(doc)
    found, labels = detector.find(scene), Labels(scene, attitudes)
    reading, events = found.reading, found.events
    for opinion in found.opinions:
        holders = opinion.holders
        if holders == []:
            continue
        source = reading.actor(holders[0][0][0]) if holders else scene.voice(opinion.word)
        targets = [options[0][0] for options in opinion.targets]
        # The labels often mark the doer of a deplored act in place of the act.
        targets += [doer for t in targets if t in events for doer, _ in events[t].agent]
        right = any(labels.hold(source, opinion.sign, target) for target in targets)
        yield Example(opinion.features, opinion.match.entry.score, right, opinion.word)
    for word, features in opining(reading, found.connotations, events, found.opinions).items():
        if (connotation := found.connotations[word]).score >= 0.6:
            right = labels.hold(scene.voice(word), connotation.sign, word)
            yield Example(features, 0.5, right, word, 0.9)
    above = influencers_above(events)
    for word, event in events.items():
        plain = event.sign and not (event.influencer or event.negation or event.doubt)
        undone = word in above and above[word].bad
        if plain and event.theme and event.agent and not undone:
            (agent, _), (theme, _) = event.agent[0], event.theme[0]
            features = intent_features(reading, event, events, above.get(word))[0]
            if features and reading.animate(agent):
                right = labels.hold(reading.actor(agent), event.sign, theme)
                yield Example(features, 0.5, right, word, 0.95**3)


def fit(data, start):
    names = list(start)
    x = np.array([[e.features.get(name, 0) for name in names] for e in data])
    y, offset = np.array([e.right for e in data]), np.array([log_odds(e.prior) for e in data])
    most = MARKED * np.array([e.discount for e in data])
    origin = np.array(list(start.values()))

    def loss(weights):
        right, moved = expit(x @ weights + offset), weights - origin
        marked = most * right
        value = -np.sum(np.log(np.where(y, marked, 1 - marked))) + PULL * moved @ moved / 2
        return value, x.T @ ((marked - y) * (1 - right) / (1 - marked)) + PULL * moved

    return dict(zip(names, minimize(loss, origin, jac=True).x, strict=True))


def write_weights(data):
    path = DATA / "constructions.tsv"
    start = {row["construction"]: float(row["start"]) for row in read_table(path, "start")}
    weights, seen = fit(data, start), Counter(n for e in data for n, x in e.features.items() if x)
    lines = [line for line in path.read_text("utf-8").splitlines() if line.startswith("#")]
    lines.append("construction\tweight\tstart\texamples")
    lines += (f"{name}\t{weights[name]:.2f}\t{start[name]:g}\t{seen[name]}" for name in start)
    path.write_text("\n".join(lines) + "\n", "utf-8")


def main(folder):
    detector = LexicalDetector(load_lexicon())
    runs = [run for name in ("articles", "comments") for run in passages(folder, name)]
    docs = parse(load_parser(), [run["text"] for run in runs])
    pairs = zip(docs, runs, strict=True)
    write_weights([e for doc, run in pairs for e in examples(detector, doc, run["att"])])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
