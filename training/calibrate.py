"""Fits the calibrator on labels that the encoder never saw: python training/calibrate.py DATA"""

import json
from collections import defaultdict
from pathlib import Path

import numpy as np
import typer
from passages import passages
from scipy.special import expit
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from implicata import Analyzer
from implicata.calibration import COEFFICIENTS, describe, source_kind

BANDS = (0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
BOTH_READINGS = ("attitudes", "confirmed")
# The heads for spans that are asked about were fitted on that very task. The bias lets their
# likeliest label through at the default --min-score.
ASKED = {"all asked": {"judged": 1.0, "bias": 0.4}}
SHIFTS = {
    # Caution, so that four in five of the attitudes of each kind are right on whole articles.
    "all reader": {"bias": -0.35},
    "all entity": {"learned": -0.35},
    # "short" is tuned on implicatures.dev, where the encoder doubts sound double negations.
    "all writer": {"bias": -0.3, "learned": -0.3, "short": 1.2},
}
"""Log-odds that are added to the fitted weights."""


def is_right(found, detection, rows, readings=BOTH_READINGS):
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
    """Yields a passage's number, a conclusion, whether to fit it as right, and whether it is."""
    analyzer = Analyzer(detectors=detectors)
    for number, (text, rows) in enumerate(
        [*passages(data, "articles"), *passages(data, "comments")]
    ):
        # On news the default pipeline leans to silence: only the first reading counts as right.
        strict = detectors == "all" and "id" in rows[0]
        detection = analyzer.detect(text)
        for case in describe(detection, analyzer.reasoner.reason(detection.evidence)):
            right = is_right(case.conclusion, detection, rows)
            listed = is_right(case.conclusion, detection, rows, ["attitudes"])
            yield number, case, listed if strict else right, right


def fit(group, found):
    """Prints the reliability by cross-validation, and returns the weights fitted on all."""
    passage, described, fitted, right = zip(*found, strict=True)
    columns = DictVectorizer(sparse=False)
    x, y = columns.fit_transform([case.features for case in described]), np.array(fitted)
    model = LogisticRegression(fit_intercept=False)
    (shifts,) = columns.transform([SHIFTS.get(group, {})])
    folds = list(GroupKFold(5).split(x, y, passage))
    odds = cross_val_predict(model, x, y, cv=folds, method="decision_function")
    score = expit(odds + x @ shifts)
    band = np.digitize(score, BANDS)
    for number in sorted(set(band) - {0}):
        here = band == number
        mean, share = score[here].mean(), np.array(right)[here].mean()
        print(f"{group}: {here.sum()} scored near {mean:.2f}, of which {share:.2f} are right")
    weights = dict(zip(columns.feature_names_, model.fit(x, y).coef_[0] + shifts, strict=True))
    return {name: round(weight, 3) for name, weight in weights.items()}


def calibrate(data: Path):
    groups = defaultdict(list)
    for detectors in ("all", "lexical"):
        for found in cases(data, detectors):
            groups[found[1].group].append(found)
    fitted = {group: fit(group, groups[group]) for group in sorted(groups)}
    COEFFICIENTS.write_text(json.dumps(ASKED | fitted, indent=1) + "\n")


if __name__ == "__main__":
    typer.run(calibrate)
