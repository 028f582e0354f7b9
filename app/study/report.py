"""One HTML file that needs no network. Every figure in it is computed here, as `trend` does.

The page first reads a small index. Entities and texts lie in compressed blocks, each of which is
unpacked when it is wanted.
"""

from __future__ import annotations

import zlib
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import Any, NamedTuple
from urllib.parse import urlencode

import msgspec

from implicata.files import writing
from implicata.study.articles import SOURCES, Study
from implicata.study.chart import Chart
from implicata.study.dates import Unit, period_of
from implicata.study.entities import Profile, entities
from implicata.study.errors import StudyError
from implicata.study.network import Edge, network
from implicata.study.statistic import RESAMPLES, THIN_BELOW
from implicata.study.templates import DATA, template
from implicata.study.texts import listed, marked
from implicata.study.trend import Cell, Trend, trend

MAX_CELLS = 200_000
_SCRIPTS = ("page.js", "marks.js", "trends.js", "network.js", "reading.js", "routes.js")
_BLOCK_BYTES = 600_000
_COMMONEST_EDGES, _EDGES_OF_ENTITY = 500, 50


class Layout(NamedTuple):
    title: str = "Who is for or against whom"
    entities: Sequence[str] = ()
    """Who gets a page. If none are named, the `top` most named of `types` do."""
    top: int = 12
    types: Sequence[str] = ()
    period: Unit | None = None
    by: Sequence[str] = ()
    max_texts: int = 5000
    seed: int = 0
    thin_below: int = THIN_BELOW


def write_report(path: Path, study: Study, layout: Layout) -> None:
    profiles = _profiles(study, layout)
    found = trend(
        study,
        [profile.name for profile in profiles],
        period=layout.period,
        by=layout.by,
        sources=SOURCES,
        seed=layout.seed,
        thin_below=layout.thin_below,
    )
    if len(found.periods(found.unit)) * len(found.groups) * len(profiles) * 3 > MAX_CELLS:
        raise StudyError(
            f"a report holds {MAX_CELLS:,} cells; take a longer --period, or fewer groups"
        )
    edges = _edges(network(study, types=layout.types).edges, found.entities)
    texts = _texts_to_include(study, found, layout)
    script = "\n".join((DATA / name).read_text(encoding="utf-8") for name in _SCRIPTS)
    page = template("report.html").stream(
        title=layout.title,
        style=(DATA / "report.css").read_text(encoding="utf-8"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        blocks=_blocks(study, found, profiles, edges, texts),
    )
    with writing(path) as file:
        file.writelines(page)


def _profiles(study: Study, layout: Layout) -> list[Profile]:
    if not layout.entities:
        profiles = entities(study, types=layout.types).profiles[: layout.top]
        if not profiles:
            raise StudyError("no one is named in these articles; give --entity a description")
        return profiles
    found = {profile.name: profile for profile in entities(study, layout.entities).profiles}
    names = dict.fromkeys(map(study.directory.find, layout.entities))
    return [found.get(name) or Profile(name, study.directory.type_of(name)) for name in names]


def _edges(edges: list[Edge], names: Sequence[str]) -> list[Edge]:
    """The commonest, and those that an entity's page lists."""
    room = {(name, end): _EDGES_OF_ENTITY for name in names for end in (0, 1)}
    kept = []
    for rank, edge in enumerate(edges):
        ends = [end for end in ((edge.holder, 0), (edge.target, 1)) if room.get(end)]
        room.update({end: room[end] - 1 for end in ends})
        if ends or rank < _COMMONEST_EDGES:
            kept.append(edge)
    return kept


def _texts_to_include(study: Study, found: Trend, layout: Layout) -> set[int]:
    numbers: Sequence[int] = range(len(found.placed))
    if len(numbers) > layout.max_texts:
        numbers = sorted({observation.article for observation in found.observations})
        numbers = Random(layout.seed).sample(numbers, min(layout.max_texts, len(numbers)))
        study.notes["texts"] = (
            f"The figures cover all {len(found.placed):,} articles, but the report holds the "
            f"texts of {len(numbers):,}. `implicata show` prints from all of them."
        )
    return {*numbers}


def _blocks(
    study: Study, found: Trend, profiles: list[Profile], edges: list[Edge], texts: set[int]
) -> Iterator[tuple[str, str]]:
    groups = {group: place for place, group in enumerate(found.groups)}
    yield "index", _packed(_index(study, found, profiles, edges, texts))
    for place, block in enumerate(_entity_blocks(found, texts)):
        yield f"entity-{place}", _packed(block)
    catalogue: dict[int, dict[str, Any]] = {}
    waiting: dict[int, msgspec.Raw] = {}
    count = 0
    for article in study.articles():
        if article.number in texts:
            days, own = found.placed[article.number]
            place_in_trend = {
                "period": period_of(days, found.unit),
                "groups": [*map(groups.get, own)],
            }
            catalogue[article.number] = listed(article) | place_in_trend | {"block": count}
            waiting[article.number] = msgspec.Raw(msgspec.json.encode(marked(article)))
        if sum(map(len, waiting.values())) > _BLOCK_BYTES:
            yield f"texts-{count}", _packed(waiting)
            waiting, count = {}, count + 1
    yield f"texts-{count}", _packed(waiting)
    yield "catalogue", _packed(catalogue)


def _index(
    study: Study, found: Trend, profiles: list[Profile], edges: list[Edge], texts: set[int]
) -> dict[str, Any]:
    return {
        "articles": len(found.placed),
        "files": [path.name for path in study.paths],
        "filters": study.filters,
        "notes": [*study.notes.values()],
        "source": study.usual_source,
        "unit": found.unit,
        "periods": found.periods(found.unit),
        "by": found.by,
        "groups": [" / ".join(group) for group in found.groups],
        "seed": found.seed,
        "resamples": RESAMPLES,
        "thinBelow": found.thin_below,
        "entities": [
            {"name": p.name, "type": p.type, "articles": p.articles, "mentions": p.mentions}
            | {"forms": p.forms.most_common(16)}
            for p in profiles
        ],
        "edges": [
            dict(zip(("holder", "target", "articles"), row, strict=False))
            | {"tally": [*row[3:6], 0], "net": row[6], "stance": row[7]}
            | {"rows": [(n, *tally) for n, tally in edge.tallies.items() if n in texts]}
            for edge in edges
            for row in [edge.row()]
        ],
    }


def _entity_blocks(found: Trend, texts: set[int]) -> Iterator[dict[str, Any]]:
    """For each kind of source: the cells with their totals, the chart, and each article's tally."""
    groups = {group: place for place, group in enumerate(found.groups) if group}
    detailed = found.cells()
    charts = {kind: Chart(found, [c for c in detailed if c.source == kind]) for kind in SOURCES}
    totals = found.cells("all") + found.cells(grouped=False) + found.cells("all", grouped=False)
    cells: defaultdict[tuple[str, str], list[Cell]] = defaultdict(list)
    figures: defaultdict[tuple[str, str], dict[str, Any]] = defaultdict(dict)
    rows: defaultdict[tuple[str, str], list[tuple[int, ...]]] = defaultdict(list)
    for cell in detailed:
        cells[cell.entity, cell.source].append(cell)
    for cell in detailed + totals:
        if cell.articles:
            key = f"{groups.get(cell.group, 'all')}/{cell.period}"
            figures[cell.entity, cell.source][key] = dict([*cell._asdict().items()][4:])
    for article, entity, source, tally in found.observations:
        if article in texts:
            rows[entity, source].append((article, *tally))

    def link(cell: Cell) -> str:
        where = {"entity": found.entities.index(cell.entity), "source": cell.source}
        query = where | {"group": groups.get(cell.group, "all"), "period": cell.period}
        return f"#sentences?{urlencode(query)}"

    for entity in found.entities:
        yield {
            source: {
                "cells": figures[entity, source],
                "rows": rows[entity, source],
                "chart": charts[source].svg(cells[entity, source], width=800, link=link),
            }
            for source in SOURCES
        }


def _packed(value: object) -> str:
    """Base64 has no character that means anything in HTML, so no text can break out of a block."""
    return b64encode(zlib.compress(msgspec.json.encode(value))).decode()
