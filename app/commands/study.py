"""`implicata entities`, `trend`, `network`, `show` and `report`: questions put to results."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import BadParameter, Context, Option

from implicata.commands import selection
from implicata.commands.selection import TABLES, TYPES, check_output, choose, open_study
from implicata.commands.sharing import also_takes

Table = Annotated[Path | None, Option("--output", "-o", help="Write every row to a .csv or .tsv.")]
Top = Annotated[int, Option(min=1, help="How many to show.")]
_SOURCE = "reader (the portrayal, and the default), writer, or entity (people in the text)."


@also_takes(selection.filters, but=["min_score"])
def entities(
    context: Context,
    results: selection.Results,
    output: Table = None,
    draft: Annotated[Path | None, Option(help="Start an alias table in this new .csv.")] = None,
    entity: selection.Entities = None,
    types: selection.Types = None,
    top: Top = 30,
) -> None:
    """List who was found, under which forms, and draft an alias table."""
    from implicata.files import write_csv
    from implicata.study import entities as census
    from implicata.study.terminal import table

    check_output(context, output, *TABLES)
    check_output(context, draft, *TABLES)
    if draft and draft.is_file():
        raise BadParameter(f"{draft} exists and may hold your edits; name a new file.")
    kinds = choose(types, TYPES, "--type")
    found = census.entities(open_study(context), entity or (), types=kinds)
    print(table(census.HEADER, [p.row(12 if entity else 4) for p in found.profiles[:top]]))
    _say_if_cut(top, len(found.profiles), "entities")
    if output:
        write_csv(output, census.HEADER, (profile.row(100) for profile in found.profiles))
    if draft:
        write_csv(draft, census.DRAFT_HEADER, found.draft(top))


@also_takes(selection.filters)
def trend(
    context: Context,
    results: selection.Results,
    entity: selection.Entities = None,
    period: selection.Period = None,
    by: selection.By = None,
    source: Annotated[list[str] | None, Option(help=f"{_SOURCE} Repeatable.")] = None,
    holder: selection.Holder = None,
    output: Table = None,
    chart: Annotated[Path | None, Option(help="Draw the chart in an .svg file.")] = None,
    seed: selection.Seed = 0,
    thin_below: selection.ThinBelow = 10,
) -> None:
    """Net sentiment toward entities over time, with counts and intervals."""
    from implicata.files import write_csv
    from implicata.study import trend as trends
    from implicata.study.articles import SOURCES
    from implicata.study.terminal import trend_table

    check_output(context, output, *TABLES)
    check_output(context, chart, ".svg")
    if not entity:
        raise BadParameter("name whom to follow with --entity; `implicata entities` lists them.")
    chosen = choose(source, SOURCES, "--source")
    study = open_study(context)
    found = trends.trend(
        study,
        entity,
        period=period,
        by=by or (),
        sources=chosen or ["entity" if holder else study.usual_source],
        holder=holder,
        seed=seed,
        thin_below=thin_below,
    )
    cells = found.cells()
    if output:
        write_csv(output, found.header, map(found.row, cells))
    if chart:
        from implicata.study.chart import write_chart

        write_chart(chart, found, cells)
    if not output or output.is_file():
        # The periods are in the file, so the terminal gets their totals.
        print(trend_table(found, found.cells("all") if output else cells))


@also_takes(selection.filters)
def network(
    context: Context,
    results: selection.Results,
    output: Annotated[
        list[Path] | None,
        Option("--output", "-o", help="Write every edge to a .csv or .graphml. Repeatable."),
    ] = None,
    entity: selection.Entities = None,
    types: selection.Types = None,
    min_articles: Annotated[int, Option(min=1, help="Leave out rarer edges.")] = 1,
    top: Top = 30,
) -> None:
    """Who in the texts is for or against whom."""
    from implicata.files import extension, write_csv
    from implicata.study import network as networks
    from implicata.study.terminal import table

    for path in output or ():
        check_output(context, path, *TABLES, ".graphml")
    kinds = choose(types, TYPES, "--type")
    study = open_study(context)
    found = networks.network(study, entity or (), types=kinds, min_articles=min_articles)
    for path in output or ():
        if extension(path) == ".graphml":
            found.write_graphml(path)
        else:
            write_csv(path, networks.HEADER, (edge.row() for edge in found.edges))
    if all(path.is_file() for path in output or ()):
        print(table(networks.HEADER, [edge.row() for edge in found.edges[:top]]))
        _say_if_cut(top, len(found.edges), "edges")


@also_takes(selection.filters)
def show(
    context: Context,
    results: selection.Results,
    entity: selection.Entities = None,
    source: Annotated[Literal["reader", "writer", "entity"] | None, Option(help=_SOURCE)] = None,
    holder: selection.Holder = None,
    polarity: Annotated[
        list[str] | None,
        Option(
            help="positive, negative, conflict or neutral. Repeatable; all but neutral if none."
        ),
    ] = None,
    limit: Annotated[
        int | None, Option(min=0, help="How many mentions: 20 on the terminal, all in a file.")
    ] = None,
    sample: Annotated[int | None, Option(min=1, help="Draw this many at random.")] = None,
    seed: selection.Seed = 0,
    proofs: Annotated[bool, Option(help="Print each attitude's proof.")] = True,
    output: Table = None,
) -> None:
    """Print the sentences and proofs behind a number."""
    from implicata.files import write_csv
    from implicata.study.articles import LABELS
    from implicata.study.passages import HEADER, Passages
    from implicata.study.terminal import passage_text, passage_totals

    check_output(context, output, *TABLES)
    labels = choose(polarity, LABELS, "--polarity") or LABELS[:3]
    study = open_study(context)
    kind = source or ("entity" if holder else study.usual_source)
    matches = Passages(study, entity or (), kind, holder, labels)
    size = sample or (limit if limit is not None else sys.maxsize if output else 20)
    chosen = matches.sample(size, seed) if sample else matches.first(size)
    if output:
        write_csv(output, HEADER, (row for passage in chosen for row in passage.rows()))
    else:
        for passage in chosen:
            print(passage_text(passage, proofs))
    totals = passage_totals(matches, min(size, matches.count))
    print(*totals, sep="\n", file=sys.stderr if output else sys.stdout)


@also_takes(selection.filters)
def report(
    context: Context,
    results: selection.Results,
    output: Annotated[Path, Option("--output", "-o", help="The .html file to write.")],
    entity: selection.Entities = None,
    top: Annotated[int, Option(min=1, help="Without --entity: this many of the most named.")] = 12,
    types: selection.Types = None,
    period: selection.Period = None,
    by: selection.By = None,
    title: Annotated[str, Option(help="The heading of the report.")] = "Who is for or against whom",
    max_texts: Annotated[
        int, Option(min=0, help="Past this many articles, include the texts of a sample.")
    ] = 5000,
    seed: selection.Seed = 0,
    thin_below: selection.ThinBelow = 10,
) -> None:
    """Write one HTML file, which works offline, that leads from each number to its proofs."""
    from implicata.study.report import Layout, write_report

    check_output(context, output, ".html", ".htm")
    kinds = choose(types, TYPES, "--type")
    layout = Layout(title, entity or (), top, kinds, period, by or (), max_texts, seed, thin_below)
    write_report(output, open_study(context), layout)
    if output.is_file():
        print(f"Wrote {output} ({output.stat().st_size // 1000:,} kB).")


def _say_if_cut(shown: int, total: int, things: str) -> None:
    if total > shown:
        print(
            f"{shown} of {total:,} {things}; --top shows more, and -o writes all.", file=sys.stderr
        )
    elif not total:
        print(f"No {things} were found.", file=sys.stderr)
