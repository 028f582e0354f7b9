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

    from implicata.analyzer import Analyzer
    from implicata.commands.console import plain_console, print_proofs
    from implicata.engine.proof import Proof
    from implicata.questions import explain_absence

    analyzer = Analyzer(**options.analysis_options(context))
    text = sys.stdin.read() if text == "-" else text
    answer = explain_absence(analyzer, text, why_not) if why_not else analyzer(text)
    if json:
        print(msgspec.json.encode(answer).decode())
    elif isinstance(answer, Proof):
        plain_console().print(answer)
    else:
        print_proofs([attitude.proof for attitude in answer.attitudes], answer.truncated)
