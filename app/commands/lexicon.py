"""`implicata lexicon`: look a word up, or export, review and rebuild the effect lexicon."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(help="Look up, export, review or rebuild the lexicons.", no_args_is_help=True)


@app.command()
def export(
    output: Annotated[Path, typer.Option("--output", "-o", help="The .tff file to write.")],
    glosses: Annotated[bool, typer.Option(help="Include WordNet's glosses.")] = False,
) -> None:
    """Write the effect of every verb sense in the format of +/-EffectWordNet."""
    from implicata.lexicons.senses import read_senses

    output.write_text("".join(entry.tff(glosses) for entry in read_senses().values()))


@app.command()
def show(word: str) -> None:
    """Print what each lexicon says about a word or phrase."""
