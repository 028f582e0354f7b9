"""The options with which `entities`, `trend`, `network`, `show` and `report` select articles."""

from __future__ import annotations

import sys
from inspect import signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

from typer import Argument, BadParameter, Context, Option

if TYPE_CHECKING:
    from implicata.study.articles import Study

Results = Annotated[list[Path], Argument(help="JSON Lines from `analyze`, compressed or not.")]
Aliases = Annotated[
    Path | None, Option(help="A table of entity, alias, and optionally from, until and same.")
]
Where = Annotated[
    list[str] | None, Option(metavar="FIELD=VALUE", help="Or FIELD!=VALUE. Repeatable.")
]
Since = Annotated[str | None, Option(help="The first day or period, such as 2020-03.")]
Until = Annotated[str | None, Option(help="The last day or period, which is included.")]
During = Annotated[str | None, Option(help="One period, such as 2020-Q1, or `undated`.")]
MinScore = Annotated[
    float | None, Option(min=0, max=1, help="Count only attitudes with at least this score.")
]
DateField = Annotated[str | None, Option(help="The field that holds the date.")]
DateOrder = Annotated[
    Literal["dmy", "mdy", "ymd"] | None, Option(help="How to read dates such as 01/02/2020.")
]
Entities = Annotated[
    list[str] | None, Option("--entity", "-e", help="A name or a description. Repeatable.")
]
Holder = Annotated[str | None, Option(help="Only the attitudes that this entity holds.")]
Period = Annotated[
    Literal["day", "week", "month", "quarter", "year", "all"] | None,
    Option("--period", "--per", help="By default, the finest that gives about 40 at most."),
]
By = Annotated[list[str] | None, Option(metavar="FIELD", help="A field to group by. Repeatable.")]
Seed = Annotated[int, Option(min=0, help="The same seed gives the same draws.")]
ThinBelow = Annotated[int, Option(min=0, help="Flag cells with fewer articles than this.")]
Types = Annotated[
    list[str] | None,
    Option("--type", help="person, organisation, place, group or other. Repeatable."),
]

TYPES = ("person", "organisation", "place", "group", "other")
TABLES = (".csv", ".tsv")
Choice = TypeVar("Choice", bound=str)


def filters(
    aliases: Aliases = None,
    where: Where = None,
    since: Since = None,
    until: Until = None,
    during: During = None,
    min_score: MinScore = None,
    date_field: DateField = None,
    date_order: DateOrder = None,
) -> None:
    """The group of options that `open_study` reads."""


def open_study(context: Context) -> Study:
    """The study's notes are printed when the command ends."""
    from implicata.study.articles import Study

    given = context.params
    study = Study(
        given["results"], **{name: given.get(name) for name in signature(filters).parameters}
    )
    context.call_on_close(lambda: [print(note, file=sys.stderr) for note in study.notes.values()])
    return study


def check_output(context: Context, path: Path | None, *extensions: str) -> None:
    """Before any work is done. It also keeps results and aliases from being overwritten."""
    from implicata.files import COMPRESSIONS, extension, is_stream

    if path is None or (is_stream(path) and not path.is_dir()):
        return
    packed = path.suffix.lower() in COMPRESSIONS and extension(path) not in (".csv", ".tsv")
    if extension(path) not in extensions or packed:
        raise BadParameter(f"{path} must end in {' or '.join(extensions)}.")
    inputs = filter(None, [*context.params["results"], context.params["aliases"]])
    if path.resolve() in (Path(file).resolve() for file in inputs):
        raise BadParameter(f"{path} is also an input; write to another file.")


def choose(given: list[str] | None, allowed: tuple[Choice, ...], option: str) -> list[Choice]:
    """The values of a repeatable option, each of which must be allowed."""
    known: dict[str, Choice] = {choice: choice for choice in allowed}
    try:
        return [known[value.casefold()] for value in given or ()]
    except KeyError as error:
        raise BadParameter(f"{option} {error} is not one of {', '.join(allowed)}.") from None
