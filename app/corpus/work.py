"""What a worker does with a batch: the same in this process, in a pool and on a cluster."""

from __future__ import annotations

import gzip
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from threading import Lock

import msgspec
from msgspec import Struct, field, structs

from implicata.analyzer import Analyzer
from implicata.bundle import Files, unpack
from implicata.corpus.documents import Document
from implicata.corpus.masks import Mask
from implicata.detection import Detection
from implicata.options import Options
from implicata.results import Analysis, Status
from implicata.saved import Saved

_MAX_STRINGS = 300_000
"""spaCy remembers every word that it has seen. Past this many, the parser is loaded afresh."""
_ONE_AT_A_TIME = Lock()
"""A Dask worker may have several threads, and an Analyzer serves one."""


class Job(Struct, frozen=True):
    """All that a worker needs besides the documents."""

    options: Options
    files: Files
    ignore: tuple[str, ...] = ()
    save_evidence: bool = False


class Tally(Struct):
    statuses: dict[str, int] = field(default_factory=dict)
    attitudes: int = 0
    truncated: int = 0
    empty: int = 0
    problems: list[tuple[str, str]] = field(default_factory=list)
    """The id and the reason of the first few rows that are not ok."""

    def __add__(self, other: Tally) -> Tally:
        return Tally(
            dict(Counter(self.statuses) + Counter(other.statuses)),
            self.attitudes + other.attitudes,
            self.truncated + other.truncated,
            self.empty + other.empty,
            [*self.problems, *other.problems][:3],
        )


class Done(Struct):
    """A finished batch. The lines are gzipped, and gzip streams can be joined."""

    results: bytes
    evidence: bytes
    tally: Tally

    def __add__(self, other: Done) -> Done:
        return Done(
            self.results + other.results, self.evidence + other.evidence, self.tally + other.tally
        )


def work(packed_job: bytes, documents: Sequence[Document]) -> Done:
    with _ONE_AT_A_TIME:
        job, analyzer = prepare(packed_job)
        done = _done(_analyse(job, analyzer, documents))
        if "nlp" in vars(analyzer) and len(analyzer.nlp.vocab.strings) > _MAX_STRINGS:
            del analyzer.nlp
        return done


@lru_cache(1)
def prepare(packed_job: bytes) -> tuple[Job, Analyzer]:
    job = msgspec.msgpack.decode(packed_job, type=Job)
    return job, unpack(job.options, job.files)


def given_up(document: Document) -> Done:
    reason = "the worker died each time that it took this text; split it, or give it more memory"
    return _done([(_unread(document, "failed", reason), None)])


def _analyse(
    job: Job, analyzer: Analyzer, documents: Sequence[Document]
) -> Iterator[tuple[Analysis, Detection | None]]:
    masks = [None if d.problem else Mask(d.text, job.ignore, d.targets) for d in documents]
    found = analyzer.pipe_with_detections(
        {"text": mask.kept, "targets": mask.targets} for mask in masks if mask
    )
    for document, mask in zip(documents, masks, strict=True):
        if mask is None:
            yield _unread(document, "refused", document.problem), None
            continue
        analysis, detection = next(found)
        analysis = _label(mask.restore(analysis), document)
        analysis.masked = mask.stretches
        yield analysis, mask.restore(detection) if job.save_evidence else None


def _unread(document: Document, status: Status, reason: str | None) -> Analysis:
    return _label(Analysis(status=status, reason=reason), document)


def _label(analysis: Analysis, document: Document) -> Analysis:
    analysis.id, analysis.text, analysis.meta = document.id, document.text, document.meta
    analysis.body_start = document.body_start
    return analysis


def _done(found: Iterable[tuple[Analysis, Detection | None]]) -> Done:
    results, saved, tally = [], [], Tally()
    for analysis, detection in found:
        results.append(analysis)
        if detection and analysis.status == "ok":
            given = {"text": analysis.text, "id": analysis.id, "meta": analysis.meta}
            saved.append(Saved(**structs.asdict(detection) | given))
        problems = [] if analysis.status == "ok" else [(str(analysis.id), analysis.reason or "")]
        statuses = {str(analysis.status): 1}
        empty = int(not problems and not analysis.text.strip())
        tally += Tally(statuses, len(analysis.attitudes), int(analysis.truncated), empty, problems)
    encode = msgspec.json.Encoder().encode_lines
    return Done(gzip.compress(encode(results), 1), gzip.compress(encode(saved), 1), tally)
