"""A whole run. Its outputs appear only when it is complete, and it can be resumed until then."""

from __future__ import annotations

import sqlite3
import tempfile
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import msgspec
from msgspec import structs

from implicata.batching import batches
from implicata.corpus.cluster import Cluster
from implicata.corpus.documents import Document, Layout, read_documents
from implicata.corpus.errors import RunError
from implicata.corpus.inputs import Input, file_sha256, gather
from implicata.corpus.ledger import Ledger
from implicata.corpus.outputs import check_fields, check_output, write_lines, write_results
from implicata.corpus.pools import LocalPool, in_order
from implicata.corpus.reading import check_encoding
from implicata.corpus.record import Plan, Record
from implicata.corpus.survey import survey
from implicata.corpus.work import Done, Job, prepare, work
from implicata.files import is_stream, replacing

Progress = Callable[[int, int], None]
"""Is told how many rows are done, and of how many."""


@dataclass(frozen=True)
class Run:
    job: Job
    layout: Layout
    output: Path
    evidence: Path | None = None
    workers: int = 1
    cluster: str | None = None
    resume: bool = False

    @property
    def partial(self) -> Path:
        return Path(f"{self.output}.partial")

    @property
    def record(self) -> Path:
        return Path(f"{self.output}.run.json")

    @property
    def _outputs(self) -> list[Path]:
        return [self.output, *filter(None, [self.evidence])]

    def __call__(self, paths: Sequence[Path], progress: Progress) -> Record:
        self._check()
        with tempfile.TemporaryDirectory(prefix="implicata-") as scratch:
            inputs = gather(paths, [*self._outputs, self.partial, self.record], Path(scratch))
            plan = Plan.of(self.job, self.layout, inputs)
            if self.resume and not self.partial.exists() and (record := self._finished(plan)):
                return record
            folder = Path(scratch) if is_stream(self.output) else self.partial
            try:
                return self._with_ledger(Ledger(folder), plan, inputs, progress)
            except sqlite3.Error as error:
                raise RunError(
                    f"cannot store the work in {folder} or the temporary folder ({error}); "
                    "free some space, then run again with --resume"
                ) from None

    def _check(self) -> None:
        for path in self._outputs:
            check_output(path)
        if self.evidence and self.evidence.resolve() == self.output.resolve():
            raise RunError("the results and the evidence have one name; change either")
        if self.resume and is_stream(self.output):
            raise RunError("only a run that writes a file can be resumed; give -o FILE")
        if self.cluster and self.workers != 1:
            raise RunError("a cluster has workers of its own; leave out --workers")
        check_encoding(self.layout.encoding)
        prepare(msgspec.msgpack.encode(self.job))

    def _with_ledger(
        self, ledger: Ledger, plan: Plan, inputs: list[Input], progress: Progress
    ) -> Record:
        finished = False
        try:
            if not ledger.rows:
                ledger.begin(plan)
            elif self.resume:
                self._require_same(plan, ledger.plan(), ledger.folder)
            else:
                raise RunError(
                    f"an unfinished run has done {ledger.rows:,} rows; add --resume, or delete "
                    f"{ledger.folder} to start again"
                )
            record = self._complete(ledger, plan, inputs, progress)
            finished = True
            return record
        finally:
            ledger.close(keep=not finished and ledger.rows > 0)

    def _complete(
        self, ledger: Ledger, plan: Plan, inputs: list[Input], progress: Progress
    ) -> Record:
        found = survey(lambda: read_documents(inputs, self.layout), self.job.ignore)
        check_fields(self.output, found.fields)
        if not found.rows and self.output.is_file() and self.output.stat().st_size:
            raise RunError(f"the inputs have no rows, so {self.output} is kept; check them")
        progress(ledger.rows, found.rows)
        remaining = islice(read_documents(inputs, self.layout), ledger.rows, None)
        streamed = is_stream(self.output)

        def stored(batches: Iterable[Done]) -> Iterator[bytes]:
            for done in batches:
                ledger.add(structs.replace(done, results=b"") if streamed else done)
                progress(ledger.rows, found.rows)
                yield done.results

        with closing(self._analysed(remaining)) as analysed:
            if streamed:
                write_results(self.output, stored(analysed), found.fields)
            else:
                for _ in stored(analysed):
                    pass
        if changes := Plan.of(self.job, self.layout, inputs).changes_since(plan):
            raise RunError(
                f"{changes[0]} changed during the run; delete {ledger.folder} and run again"
            )
        record = Record(plan, [], ledger.tally, found.repeats)
        self._publish(ledger, record, found.fields)
        return record

    def _analysed(self, documents: Iterable[Document]) -> Generator[Done]:
        job = msgspec.msgpack.encode(self.job)
        cut = batches(documents, lambda document: len(document.text), self.job.options.backend)
        if self.cluster:
            yield from in_order(Cluster(job, self.cluster), cut)
        elif self.workers > 1:
            yield from in_order(LocalPool(job, self.workers), cut)
        else:
            yield from (work(job, batch) for batch in cut)

    def _publish(self, ledger: Ledger, record: Record, fields: Sequence[str]) -> None:
        """Every file is written in full before any of them replaces an earlier one."""
        with ExitStack() as stack:
            drafts = {}
            if not is_stream(self.output):
                record_draft = stack.enter_context(replacing(self.record, "partial"))
                drafts[self.output] = stack.enter_context(replacing(self.output, "partial"))
                write_results(drafts[self.output], ledger.read("results"), fields)
            if self.evidence:
                draft = stack.enter_context(replacing(self.evidence, "partial"))
                write_lines(draft, ledger.read("evidence"))
                drafts |= {} if is_stream(self.evidence) else {self.evidence: draft}
            if not is_stream(self.output):
                record.outputs = [(path.name, file_sha256(d)) for path, d in drafts.items()]
                record_draft.write_bytes(msgspec.json.format(msgspec.json.encode(record)) + b"\n")

    def _finished(self, plan: Plan) -> Record | None:
        """The record of this same run, if it came to its end and its outputs are untouched."""
        with suppress(FileNotFoundError, msgspec.DecodeError):
            record = msgspec.json.decode(self.record.read_bytes(), type=Record)
            files = [path for path in self._outputs if not is_stream(path)]
            if self.output.exists():
                self._require_same(plan, record.plan, self.output)
            if record.outputs == [(path.name, file_sha256(path)) for path in files]:
                return record
        return None

    def _require_same(self, plan: Plan, earlier: Plan, obstacle: Path) -> None:
        if changes := plan.changes_since(earlier):
            raise RunError(
                f"cannot resume, since these have changed: {', '.join(changes[:5])}; "
                f"put them back, or delete {obstacle} to start again"
            )
