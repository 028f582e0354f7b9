"""A trend as SVG. Series differ in shape and dash as well as colour; an empty cell leaves a gap."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import ceil
from pathlib import Path
from typing import NamedTuple

from implicata.files import writing
from implicata.study.dates import UNDATED
from implicata.study.templates import template
from implicata.study.trend import Cell, Group, Trend, scale_for

_LEFT, _RIGHT, _PLOT, _LABEL_WIDTH, _KEY_WIDTH = 52, 14, 210, 76, 150
_ABOVE, _BELOW = 30, 34


class Style(NamedTuple):
    colour: str
    dash: str
    shape: str


_STYLES = (
    Style("#1f6aa5", "none", "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0"),
    Style("#b8610a", "6 3", "M-3.6-3.6h7.2v7.2h-7.2z"),
    Style("#7d4b9e", "2 3", "M0-4.8 4.6 3.6H-4.6z"),
    Style("#1d7f6b", "8 3 2 3", "M0-5 5 0 0 5-5 0z"),
    Style("#b03a5b", "12 3", "M0 4.8 4.6-3.6H-4.6z"),
    Style("#55595f", "4 5", "M-1.6-5h3.2v3.4H5v3.2H1.6V5h-3.2V1.6H-5v-3.2h3.4z"),
)


class Point(NamedTuple):
    cell: Cell
    x: float
    y: float
    top: float
    bottom: float
    beyond: int
    """1 or -1 if it lies above or below the scale, at whose edge it is then drawn."""
    link: str | None


class Series(NamedTuple):
    style: Style
    points: list[Point]
    segments: list[tuple[Point, Point]]


def write_chart(path: Path, trend: Trend, cells: Sequence[Cell]) -> None:
    with writing(path) as file:
        file.write(Chart(trend, cells).svg(cells, titled=True))


class Chart:
    """Fixes the periods, the scale and each group's style, so that the charts of `cells` agree."""

    def __init__(self, trend: Trend, cells: Sequence[Cell]) -> None:
        self._trend = trend
        periods = [period for period in trend.periods(trend.unit) if period != UNDATED]
        self._places = {period: place for place, period in enumerate(periods)}
        sizes: Counter[Group] = Counter()
        for cell in cells:
            sizes[cell.group] += cell.articles
        largest = {group for group, _ in sizes.most_common(len(_STYLES))}
        groups = [group for group in trend.groups if group in largest]
        self._styles = dict(zip(groups, _STYLES, strict=False))
        self._left_out = len(sizes) - len(groups)
        self._reach = scale_for(self._drawn(cells))

    def _drawn(self, cells: Sequence[Cell]) -> list[Cell]:
        return [c for c in cells if c.group in self._styles and c.period in self._places]

    def svg(
        self,
        cells: Sequence[Cell],
        *,
        width: int = 960,
        titled: bool = False,
        link: Callable[[Cell], str] | None = None,
    ) -> str:
        """One panel for each entity and kind of source."""
        panels: dict[str, list[Cell]] = {self._title(cell): [] for cell in cells}
        for cell in self._drawn(cells):
            if cell.articles:
                panels[self._title(cell)].append(cell)
        reach, step = self._reach, (width - _LEFT - _RIGHT) / max(len(self._places), 1)
        keys = [(" / ".join(group), style) for group, style in self._styles.items() if group]
        across = (width - _LEFT) // _KEY_WIDTH
        top = 20 * ceil(len(keys) / across) + (_ABOVE if titled else 0) + 14
        pitch = _PLOT + _BELOW + (_ABOVE if titled else 0)
        labelled = [*self._places.items()][:: ceil(_LABEL_WIDTH / step)]
        return template("chart.svg").render(
            panels={t: [*self._series(own, reach, step, link)] for t, own in panels.items()},
            keys=[
                (_LEFT + i % across * _KEY_WIDTH, 12 + i // across * 20, *key)
                for i, key in enumerate(keys)
            ],
            ticks=[(_PLOT * i / 4, reach * (1 - i / 2)) for i in range(5)],
            labels=[(min(_LEFT + step * (at + 0.5), width - 34), p) for p, at in labelled],
            size={"width": width, "left": _LEFT, "right": width - _RIGHT, "plot": _PLOT},
            top=top,
            pitch=pitch,
            height=top + pitch * len(panels) + (0 if titled else -6),
            titled=titled,
            thin_below=self._trend.thin_below,
            left_out=self._left_out,
        )

    def _title(self, cell: Cell) -> str:
        return f"{cell.entity}: net sentiment, source {self._trend.holder or cell.source}"

    def _series(
        self, cells: Sequence[Cell], reach: float, step: float, link: Callable[[Cell], str] | None
    ) -> Iterator[Series]:
        def height(value: float | None) -> float:
            return round(_PLOT / 2 * (1 - max(-1, min(1, (value or 0) / reach))), 1)

        by_group: defaultdict[Group, list[Cell]] = defaultdict(list)
        for cell in cells:
            by_group[cell.group].append(cell)
        # The series stand side by side within a period, so that their intervals can be told apart.
        gap = min(step * 0.6 / len(self._styles), 14) if self._styles else 0
        for rank, (group, style) in enumerate(self._styles.items()):
            shift = _LEFT + step / 2 + gap * (rank - (len(self._styles) - 1) / 2)
            points = [
                Point(
                    cell,
                    round(shift + step * self._places[cell.period], 1),
                    *(height(cell.net), height(cell.high), height(cell.low)),
                    (net > reach) - (net < -reach),
                    link(cell) if link else None,
                )
                for cell in by_group[group]
                for net in [cell.net or 0]
            ]
            places = self._places
            pairs = pairwise(points)
            joined = [
                (a, b) for a, b in pairs if places[b.cell.period] - places[a.cell.period] == 1
            ]
            yield Series(style, points, joined)
