"""`implicata rules`: list the rules, and check your own."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from implicata.commands import options

app = Typer(help="List the rules, and check your own.", no_args_is_help=True)


@app.command("list")
def list_rules(
    rules: options.Rules = None,
    weights: options.Weights = None,
    predicates: Annotated[
        bool, Option("--predicates", help="List the predicates that rules can use instead.")
    ] = False,
) -> None:
    """Show each rule's name, schema number, weight and meaning."""
    from rich.table import Column, Table

    from implicata.commands.console import plain_console
    from implicata.engine.reasoner import Reasoner
    from implicata.rules.library import load_rules

    loaded = Reasoner(load_rules(rules or ()), "local", weights).rules
    if predicates:
        table = Table(Column("Predicate", no_wrap=True), "Kind", "Meaning", box=None)
        for predicate in loaded.predicates.values():
            if predicate.kind != "builtin":
                table.add_row(str(predicate), predicate.kind, predicate.phrase)
    else:
        table = Table(Column("Rule", no_wrap=True), "Schema", "Weight", "Meaning", box=None)
        for rule in loaded.active + loaded.inactive:
            weight = f"{rule.weight:g}" if rule in loaded.active else "off"
            table.add_row(rule.name, rule.schema, weight, rule.gloss)
    plain_console().print(table)


@app.command()
def check(files: Annotated[list[Path], Argument(help="Rule files, checked together.")]) -> None:
    """Read rule files, and point at the first fault."""
    from implicata.engine.reasoner import Reasoner
    from implicata.rules.library import load_rules

    shipped, loaded = load_rules(), Reasoner(load_rules(files), "local").rules
    known = {rule.name for rule in shipped.active + shipped.inactive}
    for file in files:
        own = [r.name for r in loaded.active + loaded.inactive if r.place.file == str(file)]
        added = ", ".join(name for name in own if name not in known) or "no rule"
        replaced = ", ".join(name for name in own if name in known) or "none"
        print(f"{file}: no faults; adds {added}; overrides {replaced}")
