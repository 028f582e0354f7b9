"""Fits the calibrator on the labels that the encoder never saw: python training/calibrate.py DATA"""

import json
from collections import defaultdict
from pathlib import Path

import numpy as np
import typer
from passages import passages
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from implicata import Analyzer
from implicata.calibration import COEFFICIENTS, describe, source_kind

BANDS = (0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
# The encoder's heads for spans that are asked about were fitted on that very task.
ASKED = {"all asked": {"judged": 1.0}}


def is_right(found, detection, rows, readings=("attitudes", "confirmed")):
    """Another mention of the same entity will do for the source, and in one sentence the target."""
    spans = detection.evidence.spans
    row = next(row for row in reversed(rows) if row["at"] <= spans[found.target].head)

    def names(node, offset):
        offset += row["at"]
        same = (m for m in detection.mentions if m.entity == spans[node].entity)
        return spans[node].head == offset or any(
            m.head == offset or (m.form == "name" and m.start <= offset < m.end) for m in same
        )

    def holds(source):
        if source_kind(found.source) != "entity":
            return source == found.source
        if source == "speaker":
            return not 0 <= spans[found.source].head - row["at"] < len(row["text"])
        return isinstance(source, int) and names(found.source, source)

    labels = [label for reading in readings for label in row.get(reading, ())]
    signs = {s > 0 for by, s, at in labels if holds(by) and names(found.target, at)}
    return {"positive": {True}, "negative": {False}, "conflict": {True, False}}[
        found.polarity
    ] <= signs


def cases(data, detectors):
    """Yields the number of a passage, a conclusion about it, and whether that is right."""
    analyzer = Analyzer(detectors=detectors)
    held_out = [*passages(data, "articles"), *passages(data, "comments")]
    for number, (text, rows) in enumerate(held_out):
        detection = analyzer.detect(text)
        for case in describe(detection, analyzer.reasoner.reason(detection.evidence)):
            yield number, case, is_right(case.conclusion, detection, rows)


def fit(group, found):
    """Prints the reliability by cross-validation, and returns the weights fitted on all."""
    passage, described, right = map(list, zip(*found, strict=True))
    columns = DictVectorizer(sparse=False)
    x, right = columns.fit_transform([case.features for case in described]), np.array(right)
    model = LogisticRegression(fit_intercept=False)
    folds = list(GroupKFold(5).split(x, right, passage))
    score = cross_val_predict(model, x, right, cv=folds, method="predict_proba")[:, 1]
    band = np.digitize(score, BANDS)
    for b in sorted(set(band) - {0}):
        chosen = band == b
        print(
            f"{group}: {chosen.sum()} near {score[chosen].mean():.2f}, {right[chosen].mean():.2f} right"
        )
    weights = model.fit(x, right).coef_[0].round(3).tolist()
    return dict(zip(columns.feature_names_, weights, strict=True))


def calibrate(data: Path):
    groups = defaultdict(list)
    for detectors in ("all", "lexical"):
        for found in cases(data, detectors):
            groups[found[1].group].append(found)
    fitted = {group: fit(group, groups[group]) for group in sorted(groups)}
    COEFFICIENTS.write_text(json.dumps(ASKED | fitted, indent=1) + "\n")


if __name__ == "__main__":
    typer.run(calibrate)
