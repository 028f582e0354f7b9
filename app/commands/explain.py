"""`implicata explain`: proofs for people."""

from __future__ import annotations

import sys
from typing import Annotated

from typer import Argument, Context, Option

from implicata.commands import options
from implicata.commands.sharing import also_takes


@also_takes(options.analysis)
def explain(
    context: Context,
    text: Annotated[str, Argument(help="The text, or - for standard input.")],
    why_not: Annotated[
        str | None,
        Option(help='Ask about an absent attitude, such as "writer negative council".'),
    ] = None,
    json: Annotated[bool, Option("--json", help="Print the analysis as JSON.")] = False,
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
