"""What a run tells its user: a progress bar, and at the end the totals and the repeats."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import get_args

from implicata.corpus.record import Record
from implicata.corpus.run import Progress
from implicata.results import Status

_SHOWN = 3
_LOG_SECONDS = 60


@contextmanager
def progress_bar(draw: bool) -> Iterator[Progress]:
    """Where no bar can be drawn, as in a log, there is a line a minute."""
    if not draw:
        last = time.monotonic()

        def log(done: int, total: int) -> None:
            nonlocal last
            if time.monotonic() - last >= _LOG_SECONDS:
                last = time.monotonic()
                print(f"{done:,} of {total:,} rows", file=sys.stderr)

        yield log
        return
    from rich import progress
    from rich.console import Console

    columns = *progress.Progress.get_default_columns(), progress.MofNCompleteColumn()
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task("Reading", total=None)
        yield lambda done, total: bar.update(
            task, description="Analysing", completed=done, total=total
        )


def summary(record: Record, path: Path | None) -> Iterator[str]:
    """`path` is where the whole record can be read."""
    totals, repeats = record.totals, record.repeats
    statuses = ", ".join(f"{totals.statuses.get(s, 0):,} {s}" for s in get_args(Status))
    rows = _count(sum(totals.statuses.values()), "row")
    yield f"{rows}: {statuses}; {_count(totals.attitudes, 'attitude')}."
    for id, reason in totals.problems:
        yield f"  {_shown(id)}: {_shown(reason, 300)}"
    if totals.empty:
        yield f"The text is empty in {_count(totals.empty, 'row')}."
    if totals.truncated:
        yield f"A budget cut the reasoning short in {_count(totals.truncated, 'row')}."
    if repeats.duplicate_rows:
        yield f"Duplicates: {_count(repeats.duplicate_rows, 'row')} with an earlier row's text."
        for ids in repeats.duplicates[:_SHOWN]:
            yield "  " + " = ".join(map(_shown, ids[:5])) + " = ..." * (len(ids) > 5)
    if repeats.repeated_ids:
        yield f"Ids that repeat: {', '.join(map(_shown, repeats.repeated_ids[:_SHOWN]))}"
    if repeats.paragraphs:
        yield "Repeated paragraphs, which --ignore or --ignore-paragraphs can mask:"
        for paragraph in repeats.paragraphs[:_SHOWN]:
            yield f"  in {paragraph.documents:,} texts: {_shown(paragraph.text)}"
    if path and (repeats.duplicate_rows or repeats.repeated_ids or repeats.paragraphs):
        yield f"The full lists are in {path}."


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _shown(value: object, width: int = 80) -> str:
    """On one line, and with no character that a terminal would obey."""
    text = str(value)
    return "".join(c if c.isprintable() else " " for c in text[:width]) + "..." * (
        len(text) > width
    )
