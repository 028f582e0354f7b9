"""`implicata explain`: proofs for people."""

from __future__ import annotations

import sys
from typing import Annotated

from typer import Argument, Context, Option

from implicata.commands import options


def explain(
    context: Context,
    text: Annotated[str, Argument(help="The text, or - for standard input.")],
    why_not: Annotated[
        str | None,
        Option(help='Ask about an absent attitude, such as "writer negative council".'),
    ] = None,
    json: Annotated[bool, Option("--json", help="Print the analysis as JSON.")] = False,
    backend: options.Backend = "ilp",
    detectors: options.Detectors = "all",
    rules: options.Rules = None,
    disable_rule: options.DisableRule = None,
    enable_rule: options.EnableRule = None,
    no_rules: options.NoRules = False,
    lexicon: options.Lexicon = None,
    weights: options.Weights = None,
    model: options.Model = None,
    parser: options.Parser = None,
    min_score: options.MinScore = None,
) -> None:
    """Show who is for or against what in a text, and why."""
    import msgspec
    from rich.console import Console

    from implicata.analyzer import Analyzer
    from implicata.questions import explain_absence

    analyzer = Analyzer(**options.analysis_options(context))
    text = sys.stdin.read() if text == "-" else text
    answer = explain_absence(analyzer, text, why_not) if why_not else analyzer(text)
    console = Console(markup=False, highlight=False)
    if json:
        print(msgspec.json.encode(answer).decode())
    elif not hasattr(answer, "attitudes"):
        console.print(answer)
    else:
        for attitude in answer.attitudes:
            console.print(attitude.proof)
        if not answer.attitudes:
            console.print("No attitudes found.")
        if answer.truncated:
            console.print("A budget cut the reasoning short, so attitudes may be missing.")


def download() -> None:
    """Fetch the parser ahead of time."""
    from implicata.detectors.parser import locate_parser

    print(f"The parser is ready: {locate_parser()}")
