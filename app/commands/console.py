"""The terminal that proofs are printed on. It reads nothing in a user's text as markup."""

from __future__ import annotations

from collections.abc import Sequence

from rich.console import Console


def plain_console() -> Console:
    return Console(markup=False, highlight=False, emoji=False)


def print_proofs(proofs: Sequence[object], truncated: bool) -> None:
    console = plain_console()
    for proof in proofs or ["No attitudes found."]:
        console.print(proof)
    if truncated:
        console.print("A budget cut the reasoning short, so attitudes may be missing.")
