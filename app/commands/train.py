"""`implicata train`: learning from a user's labelled data."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Context, Option, Typer

from implicata.commands import options
from implicata.commands.sharing import also_takes

app = Typer(help="Learn from your own labelled data.", no_args_is_help=True)


@app.command()
def detector(
    file: Annotated[Path, Argument(help="A table of text, label and optionally target.")],
    output: Annotated[Path, Option("--output", "-o", help="The model folder to write.")],
    language: Annotated[str, Option(help="The texts' language, such as nl; xx for any.")] = "en",
    source: Annotated[
        Literal["writer", "reader"] | None,
        Option(help="Whose attitude the labels give. Without it: as the file says, or the writer."),
    ] = None,
    lexicon: Annotated[
        list[Path] | None, Option(help="A table of terms and their polarity. Repeatable.")
    ] = None,
    features: Annotated[
        list[str] | None,
        Option(help="Use only: words, pairs, letters, affixes, negation or lexicon. Repeatable."),
    ] = None,
    encoder: Annotated[
        str | None, Option(metavar="NAME", help="Also fine-tune this Hugging Face encoder.")
    ] = None,
    epochs: Annotated[int, Option(min=1, help="How often the encoder sees each row.")] = 3,
    encoding: Annotated[str | None, Option(help="Of a file that is not UTF-8: cp1252.")] = None,
) -> None:
    """Learn to judge text in another language or domain, for use with --model."""
    from rich.console import Console
    from rich.progress import Progress

    from implicata.training import describe, train_detector

    hidden = not (encoder and sys.stderr.isatty())
    with Progress(console=Console(stderr=True), transient=True, disable=hidden) as bar:
        task = bar.add_task("Fine-tuning", total=1)
        manifest = train_detector(
            file,
            output,
            language=language,
            source=source,
            lexicon=lexicon or (),
            features=features,
            encoder=encoder,
            epochs=epochs,
            encoding=encoding,
            progress=lambda done: bar.update(task, completed=done),
        )
    print(*describe(manifest), f"Wrote the model to {output}.", sep="\n")


@app.command()
@also_takes(options.analysis, but=["no_rules", "weights", "aliases", "min_score"])
def weights(
    context: Context,
    gold: Annotated[Path, Argument(help="Labelled data.")],
    output: options.Output,
) -> None:
    """Learn how far each rule can be trusted, for use with --weights."""
    from implicata.evaluation.gold import read_gold
    from implicata.evaluation.weights import train_weights
    from implicata.files import writing
    from implicata.rules.weights import write_weights

    with writing(output) as file:
        learned = train_weights(read_gold(gold), **options.analysis_options(context))
        file.write(write_weights(learned).decode())
    print(f"Wrote the weights of {len(learned)} rules to {output}.")
