"""`implicata lexicon`: look a word up, or export, review and rebuild the effect lexicon."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from implicata.files import writing

if TYPE_CHECKING:
    from implicata.lexicons.labels import Label

app = typer.Typer(help="Look up, export, review or rebuild the lexicons.", rich_markup_mode=None)

_KEYS = (
    "Answer 0 for no effect, or + (help, creation, gain) or - (harm, destruction, loss).\n"
    "After a sign, add 1, 2 or 3 for routine, moderate or grave, and s if the subject is the one\n"
    "affected: -3s for 'die'. Enter skips a sense and q stops."
)


@app.command()
def show(
    word: Annotated[list[str], typer.Argument(help="A word or phrase, in its base form.")],
    lexicon: Annotated[list[Path] | None, typer.Option(help="An overlay; repeatable.")] = None,
) -> None:
    """Print what each lexicon says about a word or phrase."""
    term = " ".join(" ".join(word).lower().replace("_", " ").split())
    lines = [*_effect_lines(term), *_other_lines(term, lexicon or [])]
    typer.echo("\n".join(lines) or f"No lexicon lists {term!r}; try its base form.")


def _effect_lines(term: str) -> Iterator[str]:
    from implicata.lexicons.effects import effects_folder, load_effects
    from implicata.lexicons.senses import read_senses

    for pos in ("verb", "noun"):
        if readings := load_effects().readings(term, pos):
            total = sum(reading.prior for reading in readings)
            plus = sum(reading.prior * reading.positive for reading in readings) / total
            minus = sum(reading.prior * reading.negative for reading in readings) / total
            yield f"effect ({pos}, out of context): +effect {plus:.2f}, -effect {minus:.2f}"
        for entry in read_senses(effects_folder()).values() if pos == "verb" else ():
            if term in entry.words:
                label, origin = entry.label, "labelled" if entry.labelled else "inferred"
                how = f" on the {label.affected}, strength {label.strength:g}"
                effect = label.effect + how * (label.effect != "null")
                yield f"  {entry.offset}  {effect} ({origin}): {entry.gloss}"


def _other_lines(term: str, overlays: list[Path]) -> Iterator[str]:
    from implicata.lexicons.lexicon import load_lexicon

    lexicon = load_lexicon(overlays)
    for entry in lexicon:
        if entry.term == term and entry.kind != "speech":
            sign = ("cancelled", "positive", "negative")[entry.sign]
            values = [sign, f"intensity {entry.intensity:g}", f"score {entry.score:g}"]
            about = values * (entry.kind != "cue") + sorted(entry.frames)
            yield f"{entry.kind} ({entry.pos}): {', '.join(about)}"
    if term in lexicon.speech:
        yield f"speech: {lexicon.speech[term]}"


@app.command()
def export(
    output: Annotated[Path, typer.Option("--output", "-o", help="The .tff file to write.")],
    glosses: Annotated[bool, typer.Option(help="Include WordNet's glosses.")] = False,
) -> None:
    """Write the effect of every verb sense in the format of +/-EffectWordNet."""
    from implicata.lexicons.effects import effects_folder
    from implicata.lexicons.senses import LICENCE, read_senses

    with writing(output) as file:
        file.writelines(entry.tff(glosses) for entry in read_senses(effects_folder()).values())
    # The format has no room for a comment.
    typer.echo(f"If you share {output}, include WordNet's notice: {LICENCE}", err=True)


@app.command()
def review(
    output: Annotated[Path, typer.Option("--output", "-o", help="The labels file to add to.")],
    count: Annotated[int, typer.Option(min=1, help="How many senses to offer.")] = 20,
) -> None:
    """Label the unlabelled senses that are likeliest to have an effect."""
    from implicata.lexicons.effects import effects_folder
    from implicata.lexicons.review import next_batch, save_label

    batch, saved = next_batch(effects_folder(), output, count), 0
    typer.echo(_KEYS if batch else "Every sense has a label.")
    for entry in batch:
        typer.echo(f"\n{', '.join(entry.words)}: {entry.gloss}")
        while not re.fullmatch(r"[+-][123]?s?|0|q|", answer := _ask()):
            typer.echo(_KEYS)
        if answer == "q":
            break
        if answer:
            save_label(output, entry, _label(answer))
            saved += 1
    if saved:
        typer.echo(f"\nAdded {saved} to {output}. Give it to `implicata lexicon build --labels`.")


def _ask() -> str:
    return str(typer.prompt("effect", default="", show_default=False)).lower().replace(" ", "")


def _label(answer: str) -> Label:
    from implicata.lexicons.labels import Label

    if answer == "0":
        return Label("null")
    strength = 0.2 if "1" in answer else 1 if "3" in answer else 0.6
    return Label(f"{answer[0]}effect", "subject" if "s" in answer else "object", strength)


@app.command()
def build(
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write.")],
    wordnet: Annotated[Path | None, typer.Option(help="The folder of WordNet 3.0.")] = None,
    labels: Annotated[list[Path] | None, typer.Option(help="Your labels; repeatable.")] = None,
) -> None:
    """Rebuild the effect lexicon from the shipped labels and your own.

    To get WordNet 3.0, run `pip install '.[lexicon]'` and
    `python -m nltk.downloader -d data wordnet`, then unzip data/corpora/wordnet.zip.
    """
    from implicata.detectors.parser import load_parser
    from implicata.lexicons.induction.build import build as build_lexicon
    from implicata.lexicons.induction.wordnet import HOW_TO_GET, open_wordnet
    from implicata.lexicons.labels import read_labels
    from implicata.lexicons.tables import LexiconError

    if wordnet is None:
        raise LexiconError(f"--wordnet is missing; {HOW_TO_GET}")
    seeds, reader = read_labels(labels or []), open_wordnet(wordnet)
    output.mkdir(parents=True, exist_ok=True)
    typer.echo(f"Building from {len(seeds):,} labelled senses; allow two minutes.", err=True)
    build_lexicon(reader, seeds, load_parser(), output)
    typer.echo(f"Built. To use it, set IMPLICATA_EFFECTS={output.resolve()}", err=True)
