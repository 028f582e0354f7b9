"""Answers "why not?" about an attitude that is named in the words of the text."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from msgspec import structs

from implicata.calibration import calibrate
from implicata.engine.proof import Proof
from implicata.rules.errors import ImplicataError
from implicata.rules.evidence import READER, WRITER, Node, Polarity

if TYPE_CHECKING:
    from implicata.analyzer import Analyzer
    from implicata.detection import Detection

_QUESTION = re.compile(
    r"(?i)\s*(?P<source>.+?)\s+(?:is\s+)?(?P<polarity>positive|negative)\s+"
    r"(?:towards?\s+)?(?P<target>.+?)\s*"
)


class QuestionError(ImplicataError):
    """The question does not name an attitude between parts of the text."""


def explain_absence(analyzer: Analyzer, text: str, question: str) -> Proof:
    """The nearest derivation of an attitude such as "writer negative council", and its gap."""
    asked = _QUESTION.fullmatch(question)
    if not asked:
        raise QuestionError(
            f"cannot read the question {question!r}; write SOURCE positive|negative TARGET, "
            "where SOURCE is writer, reader or words of the text"
        )
    detection = analyzer.detect(text)
    source, target = (_node(asked[end], detection) for end in ("source", "target"))
    outcome = analyzer.reasoner.reason(detection.evidence)
    polarity: Polarity = "positive" if asked["polarity"].lower() == "positive" else "negative"
    proof = outcome.why_not(source, polarity, target)
    least = analyzer.options.min_score
    for found, score in calibrate(detection, outcome):
        if (found.source, found.polarity, found.target) == (source, polarity, target):
            if score < least:
                return Proof(
                    f"too weak: {score:.2f} is under --min-score {least}", premises=(proof,)
                )
            return structs.replace(proof, score=round(score, 3))
    return proof


def _node(words: str, detection: Detection) -> Node:
    """The node of the first place where the words stand, or the words if they were never noted."""
    words = words.strip("\"'“”")
    if (root := words.lower().removeprefix("the ")) in (WRITER, READER):
        return root
    places = list(re.finditer(rf"(?i)(?<!\w){re.escape(words)}(?!\w)", detection.text))
    if not places:
        raise QuestionError(f"{words!r} is not in the text; use the text's own words")
    spans = detection.evidence.spans
    for place in places:
        if nodes := [node for node in spans if place.start() <= spans[node].head < place.end()]:
            return max(nodes, key=lambda node: (len(spans[node].text), -len(node)))
    return words
