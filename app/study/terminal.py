"""Tables and passages as plain text. Nothing in them is read as markup or as a control code."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from implicata.study.fields import NONE, values
from implicata.study.names import printable
from implicata.study.passages import Passage, Passages
from implicata.study.statistic import Tally, mean_net
from implicata.study.trend import Cell, Trend, scale_for

_HALF_BAR = 10
_SHORT_FIELD = 60


def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Numbers stand to the right of their column, and words to the left."""
    lines = [[*header], *([*map(_cell, row)] for row in rows)]
    columns = []
    for place, column in enumerate(zip(*lines, strict=True)):
        numeric = any(isinstance(row[place], int | float) for row in rows)
        lengths = {text: cell_len(text) for text in {*column}}
        width = max(lengths.values())
        gaps = (" " * (width - lengths[text]) for text in column)
        columns.append([g + t if numeric else t + g for g, t in zip(gaps, column, strict=True)])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))


def _cell(value: object) -> str:
    return "" if value is None else f"{value:+.3f}" if isinstance(value, float) else str(value)


def trend_table(trend: Trend, cells: Sequence[Cell]) -> str:
    """With a small chart of each interval beside it."""
    reach = scale_for(cells)
    scale = f"{-reach:+.2f}".ljust(_HALF_BAR) + "0" + f"{reach:+.2f}".rjust(_HALF_BAR)
    header = [*map(printable, trend.header), scale]
    return table(header, [[*trend.row(cell), _bar(cell, reach)] for cell in cells])


def _bar(cell: Cell, reach: float) -> str:
    def place(value: float) -> int:
        return round(_HALF_BAR * (1 + max(-1, min(1, value / reach))))

    bar = [" "] * _HALF_BAR + ["|"] + [" "] * _HALF_BAR
    if cell.low is not None and cell.high is not None:
        for at in range(place(cell.low), place(cell.high) + 1):
            bar[at] = "+" if at == _HALF_BAR else "-"
    if cell.net is not None:
        beyond = "<" if cell.net < -reach else ">" if cell.net > reach else ""
        bar[place(cell.net)] = beyond or ("o" if cell.thin else "*")
    return "".join(bar)


def passage_text(passage: Passage, proofs: bool) -> str:
    record = passage.article.record
    fields = (", ".join(values(record, field)) for field in ("id", *record.meta))
    before, mention, after = passage.sentence()
    lines = [
        " | ".join(text for text in fields if text != NONE and len(text) <= _SHORT_FIELD),
        printable(f"{before}[[{mention}]]{after}"),
    ]
    for claim in passage.claims:
        stance = "torn about" if claim.polarity == "conflict" else f"{claim.polarity} toward"
        facts = f"{claim.score:.2f}, {claim.basis}"
        lines.append(f"  {passage.holder(claim)} is {stance} {passage.entity} ({facts})")
        if proofs:
            proof = claim.read_proof() or "no proof was stored; analyse without --no-proofs"
            lines += [f"    {line}" for line in str(proof).splitlines()]
    if not passage.claims:
        lines.append(f"  no attitude toward {passage.entity}")
    return "\n".join(lines) + "\n"


def passage_totals(passages: Passages, shown: int) -> Iterator[str]:
    yield f"{shown:,} of {passages.count:,} mentions ({', '.join(passages.labels)})."
    for name, tallies in passages.tallies.items():
        counts = ", ".join(f"{n:,} {kind}" for kind, n in Tally.total(tallies)._asdict().items())
        net = "" if (mean := mean_net(tallies)) is None else f"net {mean:+.3f}, "
        source = passages.holder or passages.source
        yield f"{name} ({source}): {net}{len(tallies):,} articles; {counts}."
