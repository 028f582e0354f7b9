"""Prints the rule weights that fit the held-out labels: python training/rule_weights.py DATA

The weights in rules/data/ are these.
"""

from pathlib import Path

import typer
from calibrate import is_right
from passages import passages

from implicata import Analyzer
from implicata.engine.learning import learn_weights
from implicata.rules.weights import write_weights


def rule_weights(data: Path, backend: str = "ilp"):
    analyzer = Analyzer(backend=backend)
    examples = []
    for text, rows in (*passages(data, "articles"), *passages(data, "comments")):
        detection = analyzer.detect(text)
        labels = []
        for found in analyzer.reasoner.reason(detection.evidence).conclusions:
            if found.target in detection.evidence.spans:
                sides = (found._replace(polarity=side) for side in ("positive", "negative"))
                right = (side.polarity for side in sides if is_right(side, detection, rows))
                labels.append((found.source, next(right, "neutral"), found.target))
        examples.append((detection.evidence, labels))
    print(write_weights(learn_weights(examples, backend=backend)).decode())


if __name__ == "__main__":
    typer.run(rule_weights)
