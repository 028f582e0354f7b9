"""`implicata train`: learning from a user's labelled data."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Typer

from implicata.commands import options

app = Typer(help="Learn from your own labelled data.", no_args_is_help=True)


@app.command()
def weights(
    context: Context,
    gold: Annotated[Path, Argument(help="Labelled data.")],
    output: options.Output,
    backend: options.Backend = "ilp",
    detectors: options.Detectors = "all",
    rules: options.Rules = None,
    disable_rule: options.DisableRule = None,
    enable_rule: options.EnableRule = None,
    lexicon: options.Lexicon = None,
    model: options.Model = None,
    parser: options.Parser = None,
) -> None:
    """Learn how far each rule can be trusted, for use with --weights."""
    from implicata.evaluation.gold import read_gold
    from implicata.evaluation.weights import train_weights
    from implicata.files import replacing
    from implicata.rules.weights import write_weights

    with replacing(output) as draft:
        learned = train_weights(read_gold(gold), **options.analysis_options(context))
        draft.write_bytes(write_weights(learned))
    print(f"Wrote the weights of {len(learned)} rules to {output}.")
