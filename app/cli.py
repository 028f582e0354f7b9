"""The `implicata` command. Whatever goes wrong ends in one line: the cause and the remedy."""

from __future__ import annotations

import errno
import sys

import typer

from implicata.commands import (
    analyze,
    download,
    evaluate,
    explain,
    lexicon,
    reason,
    rules,
    study,
    train,
)
from implicata.rules.errors import ImplicataError

app = typer.Typer(
    help="Who is for or against what in a text, implied attitudes included, with proofs.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command()(explain.explain)
app.command()(analyze.analyze)
app.command()(study.entities)
app.command()(study.trend)
app.command()(study.network)
app.command()(study.show)
app.command()(study.report)
app.command()(download.download)
app.command()(reason.reason)
app.command()(evaluate.evaluate)
app.add_typer(train.app, name="train")
app.add_typer(rules.app, name="rules")
app.add_typer(lexicon.app, name="lexicon")

_REMEDIES = {
    errno.ENOENT: "check the path",
    errno.EISDIR: "name a file",
    errno.ENOSPC: "free some space and run again",
}


def main() -> None:
    try:
        sys.exit(app(sys.argv[1:] or ["--help"], standalone_mode=False))
    except ImplicataError as error:
        _fail(str(error))
    except typer.TyperException as error:
        _fail(f"{' '.join(error.format_message().split())} See --help.", status=2)
    except typer.Abort:
        _fail("interrupted", status=130)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        remedy = _REMEDIES.get(error.errno or 0, "check the path and its permissions")
        _fail(f"{where}{error.strerror or error}; {remedy}")


def _fail(message: str, status: int = 1) -> None:
    print(f"implicata: {message}", file=sys.stderr)
    sys.exit(status)
