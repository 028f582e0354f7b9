"""The pipeline: parse, detect, reason, report. A text's result does not depend on its batch."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from implicata.admission import (
    RefusedError,
    TargetLike,
    admit_targets,
    admit_text,
    require_english,
    valid_text,
)
from implicata.attitudes import report
from implicata.batching import batches
from implicata.calibration import calibrate
from implicata.detection import Detection, Panel
from implicata.detectors.lexical import lexical_detectors
from implicata.detectors.parser import load_parser, parse, require_parse
from implicata.detectors.scene import Detector, Scene
from implicata.engine.outcome import Outcome
from implicata.engine.reasoner import Reasoner
from implicata.events import collect_events
from implicata.lexicons.lexicon import load_lexicon
from implicata.options import Options
from implicata.results import Analysis
from implicata.rules.errors import ImplicataError
from implicata.rules.library import load_rules
from implicata.trained import load_trained

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

Input: TypeAlias = "str | Doc | Mapping[str, Any] | None"
"""A text, a parsed Doc, or a row with `text` and optionally `id`, `targets` and other fields."""

T = TypeVar("T")
R = TypeVar("R")

_ROW_FIELDS = ("text", "id", "targets")


class Analyzer:
    """Takes the options of `implicata analyze` as keywords, and any detectors of your own."""

    def __init__(self, *, extra_detectors: Sequence[Detector] = (), **options: Any) -> None:
        self.options = given = Options.of(**options)
        rules = load_rules(
            map(Path, given.rules), given.disable_rule, not given.no_rules, given.enable_rule
        )
        self.reasoner = Reasoner(
            rules, given.backend, Path(given.weights) if given.weights else None
        )
        self._lexicon = load_lexicon([Path(file) for file in given.lexicon])
        trained, self._other_language = load_trained(given)
        self._extra_detectors = [*trained, *extra_detectors]

    @cached_property
    def nlp(self) -> Language:
        """The parser. It is not loaded while every input is a Doc."""
        if self._other_language:
            return self._other_language.tokenizer()
        return load_parser(self.options.parser)

    @cached_property
    def _panel(self) -> Panel:
        if self._other_language:
            return Panel("", [], self._extra_detectors)
        shipped = lexical_detectors(self._lexicon)
        if self.options.detectors == "all":
            from implicata.detectors.learned.detector import LearnedDetector

            shipped = [LearnedDetector(shipped)]
        return Panel(self.options.detectors, shipped, self._extra_detectors, self._lexicon.overlaid)

    def __call__(self, text: str | Doc, targets: Iterable[TargetLike] | None = None) -> Analysis:
        """Raises RefusedError for a text that `pipe` would mark as refused."""
        return self.conclude([self.detect(text, targets)])[0]

    def pipe(self, inputs: Iterable[Input]) -> Iterator[Analysis]:
        """One Analysis for each input, in order. A bad one gets a status, and the rest go on."""
        return (analysis for analysis, _ in self.pipe_with_detections(inputs))

    def pipe_with_detections(self, inputs: Iterable[Input]) -> Iterator[tuple[Analysis, Detection]]:
        for rows in batches(_rows(inputs), lambda row: len(_text(row)), self.options.backend):
            for row, (analysis, detection) in zip(rows, self._isolated(rows), strict=True):
                analysis.id = row.get("id")
                analysis.meta = {key: row[key] for key in row if key not in _ROW_FIELDS}
                yield analysis, detection

    def detect(self, text: str | Doc, targets: Iterable[TargetLike] | None = None) -> Detection:
        """The evidence alone, which `conclude` or `reasoner.reason` takes further."""
        return self._detect([self._admit(text, targets)])[0]

    def conclude(self, detections: Sequence[Detection]) -> list[Analysis]:
        outcomes = self.reasoner.reason_all([detection.evidence for detection in detections])
        return list(map(self.report, detections, outcomes))

    def report(self, detection: Detection, outcome: Outcome) -> Analysis:
        scored = calibrate(detection, outcome)
        sure = [pair for pair in scored if pair[1] >= self.options.min_score]
        return Analysis(
            text=detection.text,
            truncated=outcome.truncated,
            mentions=detection.mentions,
            entities=detection.entities,
            events=collect_events(outcome.accepted, detection.evidence.spans),
            attitudes=report(detection, outcome, sure, self.options.proofs),
        )

    def _admit(
        self, given: Any, targets: Iterable[TargetLike] | None
    ) -> tuple[str | Doc, list[tuple[int, int]]]:
        from spacy.tokens import Doc

        text = admit_text(given.text if isinstance(given, Doc) else given)
        offsets = admit_targets(text, targets)
        if self._other_language:
            self._other_language.admit(text)
            return text, offsets
        require_english(text)
        return require_parse(given) if isinstance(given, Doc) else text, offsets

    def _detect(
        self, admitted: Sequence[tuple[str | Doc, list[tuple[int, int]]]]
    ) -> list[Detection]:
        texts = [given for given, _ in admitted if isinstance(given, str)]
        parsed = (doc for few in batches(texts, len) for doc in parse(self.nlp, few))
        docs = (next(parsed) if isinstance(given, str) else given for given, _ in admitted)
        return list(map(self._examine, docs, (targets for _, targets in admitted)))

    def _examine(self, doc: Doc, targets: Sequence[tuple[int, int]]) -> Detection:
        """An empty target has no words to judge, so it is only a mention."""
        scene = self._scene(doc, [(start, end) for start, end in targets if start < end])
        return self._panel(scene, {start for start, end in targets if start == end})

    def _scene(self, doc: Doc, targets: Iterable[tuple[int, int]]) -> Scene:
        if self._other_language:
            return self._other_language.scene(doc, targets)
        return Scene(doc, self._lexicon.speech, targets)

    def _isolated(self, rows: Sequence[Mapping[str, Any]]) -> Iterator[tuple[Analysis, Detection]]:
        """Analyses the rows together, in one call to the solver even if some are refused."""

        def detect(some: Sequence[Mapping[str, Any]]) -> list[Detection]:
            return self._detect([self._admit(row.get("text"), row.get("targets")) for row in some])

        detected = _halving(detect, rows)
        concluded = iter(_halving(self.conclude, [d for d in detected if isinstance(d, Detection)]))
        for row, detection in zip(rows, detected, strict=True):
            result = next(concluded) if isinstance(detection, Detection) else detection
            if isinstance(result, Analysis) and isinstance(detection, Detection):
                yield result, detection
                continue
            refused = isinstance(result, RefusedError)
            analysis = Analysis(text=valid_text(_text(row)))
            analysis.status = "refused" if refused else "failed"
            analysis.reason = str(result) if refused else f"{type(result).__name__}: {result}"
            yield analysis, Detection()


def _halving(step: Callable[[Sequence[T]], list[R]], items: Sequence[T]) -> list[R | Exception]:
    """Takes the items together. If one of them is at fault, its error stands in its place."""
    try:
        return [*step(items)]
    except Exception as error:
        if isinstance(error, ImplicataError) and not isinstance(error, RefusedError):
            raise
        if len(items) <= 1:
            return [error.with_traceback(None)]
    half = len(items) // 2
    return _halving(step, items[:half]) + _halving(step, items[half:])


def analyze(text: str | Doc, targets: Iterable[TargetLike] | None = None) -> Analysis:
    """Analyse one text with the default options."""
    return _default_analyzer()(text, targets)


@cache
def _default_analyzer() -> Analyzer:
    return Analyzer()


def _text(row: Mapping[str, Any]) -> str:
    text = row.get("text")
    return text if isinstance(text, str) else getattr(text, "text", "")


def _rows(inputs: Iterable[Input]) -> Iterator[Mapping[str, Any]]:
    for given in [inputs] if isinstance(inputs, str) else inputs:
        yield given if isinstance(given, Mapping) else {"text": given}
