"""Learns the rule weights on the labels that the encoder never saw."""

from calibrate import is_right
from passages import passages

from implicata import Analyzer
from implicata.engine.learning import learn_weights


def rule_weights(data, backend="ilp"):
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
    return learn_weights(examples, backend=backend)
