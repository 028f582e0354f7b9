"""The articles that a question is about. Every command selects and counts through this module."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Final, Literal, TypeAlias

from implicata.results import SourceKind
from implicata.study import dates
from implicata.study.aliases import Aliases, read_aliases
from implicata.study.dates import Days, Order
from implicata.study.directory import Directory
from implicata.study.errors import StudyError
from implicata.study.fields import NONE, cell, read_conditions, values
from implicata.study.links import Links
from implicata.study.records import Claim, Offsets, Record, read_results
from implicata.study.survey import Survey

Label: TypeAlias = Literal["positive", "negative", "conflict", "neutral"]
File: TypeAlias = str | Path

LABELS: Final[tuple[Label, ...]] = ("positive", "negative", "conflict", "neutral")
SOURCES: Final[tuple[SourceKind, ...]] = ("reader", "writer", "entity")


@dataclass(eq=False)
class Article:
    number: int
    """Its place among the selected articles, from 0."""
    record: Record
    days: Days | None
    directory: Directory

    @cached_property
    def named(self) -> dict[Offsets, str]:
        """The entity of each mention that has one."""
        return self.directory.name_mentions(self.record, self.days.first if self.days else None)

    @property
    def date(self) -> str:
        """As precise as it was given."""
        units: tuple[dates.Unit, ...] = ("day", "week", "month", "quarter", "year")
        labels = (dates.period_of(self.days, unit) for unit in units)
        return next((label for label in labels if label != dates.UNDATED), dates.UNDATED)

    def claims(self, source: SourceKind, holder: str | None = None) -> dict[Offsets, list[Claim]]:
        """One kind of source's attitudes toward each named mention, but not toward oneself."""
        found: dict[Offsets, list[Claim]] = {}
        named = self.named
        for claim in [claim for claim in self.record.attitudes if claim.source.kind == source]:
            target = claim.target.start, claim.target.end
            if target in named:
                who = named.get(claim.source.offsets)
                if holder in (None, who) and who != named[target]:
                    found.setdefault(target, []).append(claim)
        return found


def label(claims: Iterable[Claim]) -> Label:
    """A mention counts once, however many people hold an attitude toward it."""
    polarities = {claim.polarity for claim in claims}
    return "neutral" if not polarities else "conflict" if len(polarities) > 1 else polarities.pop()


class Study:
    """Results files, with the aliases and filters that the commands take as options.

    Each question streams the files once more. `notes` then says what the reader should know.
    """

    def __init__(
        self,
        results: File | Sequence[File],
        *,
        aliases: File | None = None,
        where: Sequence[str] | None = None,
        since: str | None = None,
        until: str | None = None,
        during: str | None = None,
        min_score: float | None = None,
        date_field: str | None = None,
        date_order: Order | None = None,
    ) -> None:
        given = [Path(file) for file in ([results] if isinstance(results, File) else results)]
        # A pattern such as results* also brings the record of the run.
        files = [path for path in given if not path.name.endswith(".run.json")] or given
        self.paths = [*{path.resolve(): path for path in files}.values()]
        self._order, self._min_score = date_order, min_score
        self._only_undated = during == dates.UNDATED
        self._window = self._read_window(since, until, during)
        self._conditions = read_conditions(where or ())
        table = read_aliases(Path(aliases), date_order) if aliases else Aliases()
        self.survey = survey = Survey(self.paths, self._conditions, date_field)
        dated = bool(self._window) or any(row.dated for row in table.rows)
        self.date_field = survey.date_field(needed=dated)
        self.directory = Directory(Links(survey.names), table, survey.linked_names())
        limits = {"since": since, "until": until, "during": during, "score at least": min_score}
        self.filters = [*(where or ()), *(f"{k} {v}" for k, v in limits.items() if v)]
        self.notes: dict[str, str] = {}
        if left_out := {k: n for k, n in survey.statuses.items() if k != "ok"}:
            counts = ", ".join(f"{n:,} {status}" for status, n in left_out.items())
            self.notes["status"] = f"Rows that were not analysed are left out: {counts}."

    def articles(self) -> Iterator[Article]:
        count = unreadable = 0
        for path in self.paths:
            orders = self._orders(path)
            for line, record in read_results(path, Record):
                if record.status != "ok" or not all(c.holds(record) for c in self._conditions):
                    continue
                value = cell(record, self.date_field) if self.date_field else None
                days = dates.read_date(value, f"{path}:{line}", orders)
                if not days and self.date_field and values(record, self.date_field) != [NONE]:
                    unreadable += 1
                    self.notes["dates"] = (
                        f"Dates that cannot be read count as {dates.UNDATED}: {unreadable:,}, "
                        f"such as {value!r:.40} at {path.name}:{line}."
                    )
                if self._is_within(days):
                    if least := self._min_score:
                        record.attitudes = tuple(a for a in record.attitudes if a.score >= least)
                    yield Article(count, record, days, self.directory)
                    count += 1
        if not count:
            raise StudyError(f"no article fits {' and '.join(self.filters)}; widen the filters")

    @cached_property
    def usual_source(self) -> SourceKind:
        """The reader, unless these are the results of a model that judges only for the writer."""
        kinds: set[SourceKind] = set()
        for path in self.paths:
            for _, record in read_results(path, Record):
                kinds.update(claim.source.kind for claim in record.attitudes)
                if kinds - {"writer"}:
                    return "reader"
        return "writer" if kinds else "reader"

    def holder(self, asked: str | None, sources: Sequence[SourceKind]) -> str | None:
        if asked and {*sources} != {"entity"}:
            raise StudyError("--holder is someone in the text; leave out --source, or give entity")
        return self.directory.find(asked) if asked else None

    def require_found(self, names: Iterable[str | None], found: Iterable[str]) -> None:
        """A misspelt name gets an error, and not a table of empty cells."""
        for name in sorted({*filter(None, names)} - {*found}):
            if error := self.directory.unknown(name):
                raise error

    def _orders(self, path: Path) -> frozenset[Order]:
        if self._order or not self.date_field:
            return frozenset({self._order}) if self._order else dates.ORDERS
        return self.survey.date_orders(path, self.date_field)

    def _is_within(self, days: Days | None) -> bool:
        if self._only_undated:
            return days is None
        window = self._window
        return not window or bool(days and window.first <= days.first and days.last <= window.last)

    def _read_window(self, since: str | None, until: str | None, during: str | None) -> Days | None:
        orders = frozenset({self._order}) if self._order else dates.ORDERS
        first, last = date.min, date.max
        for option, text in ("--since", since), ("--until", until), ("--during", during):
            if not text or (option == "--during" and text in ("all", dates.UNDATED)):
                continue
            if not (days := dates.read_date(text, option, orders)):
                raise StudyError(f"{option}: {text!r} is not a date; write 2020-03-01 or 2020-Q1")
            first = first if option == "--until" else max(first, days.first)
            last = last if option == "--since" else min(last, days.last)
        return None if (first, last) == (date.min, date.max) else Days(first, last)
