"""`implicata evaluate`: scores and comparisons on labelled data."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from implicata.commands import options
from implicata.commands.sharing import also_takes


@also_takes(options.analysis, but=["no_rules"])
def evaluate(
    context: Context,
    gold: Annotated[Path, Argument(help="Labelled data.")],
    compare: Annotated[
        list[str] | None,
        Option(
            help="A configuration: any of ilp, psl, local, no-rules, all and lexical, joined by +. "
            "Repeatable; the first is the baseline."
        ),
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="Write the table to a .md or .csv file.")
    ] = None,
) -> None:
    """Measure precision, recall and F by kind of source."""
    from implicata.evaluation import comparison
    from implicata.evaluation.gold import read_gold
    from implicata.evaluation.tables import markdown_table
    from implicata.files import extension, write_csv, writing

    given = options.analysis_options(context)
    results = comparison.evaluate(read_gold(gold), compare or [given["backend"]], **given)
    print(markdown_table(results), end="")
    if output and extension(output) in (".csv", ".tsv"):
        write_csv(output, comparison.Result._fields, results)
    elif output:
        with writing(output) as file:
            file.write(markdown_table(results))
