"""Results of an evaluation as a Markdown table."""

from __future__ import annotations

from collections.abc import Sequence

from implicata.evaluation.comparison import Result

_HEADER = (
    "| Source | Configuration | Gold | Reported | Precision | Recall | F (95%) | Gain (95%) |\n"
    "|---|---|---:|---:|---:|---:|---|---|\n"
)


def markdown_table(results: Sequence[Result]) -> str:
    def line(r: Result) -> str:
        first = r.configuration == results[0].configuration
        gain = "" if first else f"{r.gain:+.3f} ({r.gain_low:+.3f} to {r.gain_high:+.3f})"
        return (
            f"| {r.source} | {r.configuration} | {r.gold} | {r.reported} | {r.precision:.3f} "
            f"| {r.recall:.3f} | {r.f:.3f} ({r.low:.3f} to {r.high:.3f}) | {gain} |\n"
        )

    return _HEADER + "".join(map(line, results))
