"""Options that several commands share."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Context, Option

Output = Annotated[Path, Option("--output", "-o", help="The file to write.")]
Backend = Annotated[Literal["ilp", "psl", "local"], Option(help="How the evidence is weighed.")]
Detectors = Annotated[
    Literal["all", "lexical"], Option(help="`lexical` leaves out the learned detectors.")
]
Rules = Annotated[
    list[Path] | None, Option(help="A file of rules to add; the same name overrides. Repeatable.")
]
DisableRule = Annotated[list[str] | None, Option(help="A rule to switch off. Repeatable.")]
EnableRule = Annotated[
    list[str] | None, Option(help="A rule to switch on that ships switched off. Repeatable.")
]
NoRules = Annotated[bool, Option("--no-rules", help="Infer nothing; for comparisons.")]
Lexicon = Annotated[
    list[Path] | None, Option(help="A table of words to add, override or cancel. Repeatable.")
]
Weights = Annotated[Path | None, Option(help="Rule weights, from `implicata train weights`.")]
Model = Annotated[Path | None, Option(help="A model folder, from `implicata train detector`.")]
Aliases = Annotated[
    Path | None, Option(help="With a model of another language: a table of the names to judge.")
]
Parser = Annotated[str | None, Option(help="Another English spaCy pipeline, by name or folder.")]
MinScore = Annotated[
    float | None, Option(min=0, max=1, help="Report attitudes with at least this score.")
]


def analysis(
    backend: Backend = "ilp",
    detectors: Detectors = "all",
    rules: Rules = None,
    disable_rule: DisableRule = None,
    enable_rule: EnableRule = None,
    no_rules: NoRules = False,
    lexicon: Lexicon = None,
    weights: Weights = None,
    model: Model = None,
    aliases: Aliases = None,
    parser: Parser = None,
    min_score: MinScore = None,
) -> None:
    """The group of options that `analysis_options` reads."""


def analysis_options(context: Context) -> dict[str, Any]:
    """Those of a command's parameters that are keywords of `Analyzer`."""
    from implicata.options import Options

    return {k: v for k, v in context.params.items() if k in Options.__struct_fields__}
