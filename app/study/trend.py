"""Net sentiment by entity, source, group and period. A cell without articles stays empty."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import ceil
from typing import NamedTuple, TypeAlias

from implicata.results import SourceKind
from implicata.study import dates
from implicata.study.articles import LABELS, Article, Study, label
from implicata.study.dates import Days, Unit
from implicata.study.directory import UNCLEAR
from implicata.study.errors import StudyError
from implicata.study.fields import require_field, value_key, values
from implicata.study.names import name_key
from implicata.study.records import Offsets
from implicata.study.statistic import THIN_BELOW, Tally, interval, mean_net

Group: TypeAlias = tuple[str, ...]
"""One value for each field that is grouped by."""

MAX_CELLS = 1_000_000
_SCALES = (0.1, 0.2, 0.3, 0.4, 0.6, 0.8, 1.0)


class Observation(NamedTuple):
    """How one article treats one entity."""

    article: int
    entity: str
    source: SourceKind
    tally: Tally


class Cell(NamedTuple):
    entity: str
    source: SourceKind
    group: Group
    period: str
    articles: int = 0
    tally: Tally = Tally()
    net: float | None = None
    low: float | None = None
    high: float | None = None
    thin: bool = False


@dataclass
class Trend:
    entities: list[str]
    sources: list[SourceKind]
    by: list[str]
    holder: str | None
    unit: Unit
    seed: int
    thin_below: int
    placed: list[tuple[Days | None, list[Group]]]
    """The date and the groups of each selected article."""
    observations: list[Observation]

    @property
    def groups(self) -> list[Group]:
        found = {group for _, groups in self.placed for group in groups}
        return sorted(found, key=lambda group: [*map(value_key, group)])

    def periods(self, unit: Unit) -> list[str]:
        used = {dates.period_of(days, unit) for days, _ in self.placed}
        span = _span([d for d, _ in self.placed if dates.period_of(d, unit) != dates.UNDATED])
        if unit == "all" or span is None:
            return [*used]
        return [*dates.periods(span, unit), *used & {dates.UNDATED}]

    def cells(self, unit: Unit | None = None, grouped: bool = True) -> list[Cell]:
        """Every combination, in order. The arguments give totals over time or over groups."""
        unit = unit or self.unit
        axes = self.entities, self.sources, self.groups if grouped else [()], self.periods(unit)
        if (size := len(axes[0]) * len(axes[1]) * len(axes[2]) * len(axes[3])) > MAX_CELLS:
            raise StudyError(
                f"the table would have {size:,} rows, from {axes[3][0]} on; the limit is "
                f"{MAX_CELLS:,}, so take a longer --period, fewer groups, or --since and --until"
            )
        filled: defaultdict[tuple[object, ...], list[Tally]] = defaultdict(list)
        for article, entity, source, tally in self.observations:
            days, groups = self.placed[article]
            for group in groups if grouped else [()]:
                filled[entity, source, group, dates.period_of(days, unit)].append(tally)
        return [self._measure(Cell(*key), filled.get(key)) for key in product(*axes)]

    def _measure(self, empty: Cell, tallies: list[Tally] | None) -> Cell:
        if not tallies:
            return empty
        low, high = interval(tallies, self.seed)
        count, total, net = len(tallies), Tally.total(tallies), mean_net(tallies)
        thin = count < self.thin_below
        return empty._replace(articles=count, tally=total, net=net, low=low, high=high, thin=thin)

    @property
    def header(self) -> list[str]:
        counts = ["articles", "mentions", *LABELS, "net", "low", "high", "flag"]
        own = {"entity", "source", "period", *counts}
        fields = [f"{field} (field)" if field.casefold() in own else field for field in self.by]
        return ["entity", "source", *fields, "period", *counts]

    def row(self, cell: Cell) -> list[object]:
        figures = [
            None if x is None else round(x, 4) + 0.0 for x in (cell.net, cell.low, cell.high)
        ]
        flag = "empty" if not cell.articles else "thin" if cell.thin else ""
        place = [cell.entity, self.holder or cell.source, *cell.group, cell.period]
        return [*place, cell.articles, sum(cell.tally), *cell.tally, *figures, flag]


def trend(
    study: Study,
    entities: Sequence[str],
    *,
    period: Unit | None = None,
    by: Sequence[str] = (),
    sources: Sequence[SourceKind] = ("reader",),
    holder: str | None = None,
    seed: int = 0,
    thin_below: int = THIN_BELOW,
) -> Trend:
    """Without a `period`, takes the finest that gives about 40 periods at most."""
    names = [*dict.fromkeys(map(study.directory.find, entities))]
    kinds = [*dict.fromkeys(sources)]
    fields = [*dict.fromkeys(require_field(field, study.survey.fields) for field in by)]
    holder = study.holder(holder, kinds)
    study.survey.date_field(needed=period not in (None, "all"))
    placed: list[tuple[Days | None, list[Group]]] = []
    observations: list[Observation] = []
    spellings: dict[Group, Group] = {}
    found: Counter[str] = Counter()
    for article in study.articles():
        each = [values(article.record, field) for field in fields]
        groups = (spellings.setdefault((*map(value_key, g),), g) for g in product(*each))
        placed.append((article.days, [*dict.fromkeys(groups)]))
        present = {*article.named.values()}
        found.update(present)
        if not present.isdisjoint(names):
            observations += _observe(article, names, kinds, holder)
    study.require_found([*names, holder], found)
    _note_unclear(study, names, found)
    unit = period or dates.readable_unit(_span([days for days, _ in placed]))
    return Trend(names, kinds, fields, holder, unit, seed, thin_below, placed, observations)


def scale_for(cells: Sequence[Cell]) -> float:
    """How far an axis reaches from zero. A few wild thin cells do not flatten the rest."""
    solid = [abs(x) for c in cells if not c.thin for x in (c.net, c.low, c.high) if x is not None]
    nets = sorted(abs(cell.net) for cell in cells if cell.net is not None)
    needed = max([*solid, *nets[: ceil(len(nets) * 0.9)]], default=0)
    return next(reach for reach in _SCALES if reach >= round(needed, 9))


def _observe(
    article: Article, names: Sequence[str], sources: Sequence[SourceKind], holder: str | None
) -> Iterator[Observation]:
    mentions: dict[str, list[Offsets]] = {name: [] for name in names}
    for offsets, name in article.named.items():
        if name in mentions:
            mentions[name].append(offsets)
    for source in sources:
        claims = article.claims(source, holder)
        for name, spans in mentions.items():
            if spans:
                labels = [label(claims[span]) if span in claims else "neutral" for span in spans]
                yield Observation(article.number, name, source, Tally.of(labels))


def _note_unclear(study: Study, names: Sequence[str], found: Counter[str]) -> None:
    for name in sorted(name for name in found if name.endswith(UNCLEAR)):
        surname = name.removesuffix(UNCLEAR)
        if any(name_key(asked).endswith(f" {name_key(surname)}") for asked in names):
            study.notes[name] = (
                f"A bare {surname!r} could mean several people, and is not counted, in "
                f"{found[name]:,} of the articles. An alias can settle it."
            )


def _span(dated: Sequence[Days | None]) -> Days | None:
    known = [days for days in dated if days]
    return Days(min(d.first for d in known), max(d.last for d in known)) if known else None
