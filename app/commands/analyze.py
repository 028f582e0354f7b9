"""`implicata analyze`: a corpus to results."""

from __future__ import annotations

from pathlib import Path

from typer import Context

from implicata.commands import options


def analyze(
    context: Context,
    inputs: list[Path],
    output: options.Output,
    backend: options.Backend = "ilp",
    detectors: options.Detectors = "all",
    no_rules: options.NoRules = False,
    min_score: options.MinScore = None,
) -> None:
    """Analyse JSON Lines."""
    import msgspec

    from implicata.analyzer import Analyzer
    from implicata.files import replacing

    analyzer = Analyzer(**options.analysis_options(context))
    rows = (msgspec.json.decode(line) for path in inputs for line in path.open("rb"))
    with replacing(output) as draft, draft.open("wb") as lines:
        for analysis in analyzer.pipe(rows):
            lines.write(msgspec.json.encode(analysis) + b"\n")
