"""From rows to documents: which column is what, ids for rows without one, and titles."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct, field

from implicata.admission import RefusedError, admit_targets, admit_text
from implicata.corpus.inputs import Input
from implicata.corpus.reading import Format, format_of, read_rows
from implicata.corpus.rows import Row


class Layout(Struct, frozen=True):
    """How to read the inputs. Without an `id_column`, "id" serves where there is one."""

    text_column: str = "text"
    id_column: str | None = None
    title_column: str | None = None
    format: Format | None = None
    encoding: str | None = None


class Document(Struct):
    id: Any
    text: str = ""
    meta: dict[str, Any] = field(default_factory=dict)
    targets: list[tuple[int, int]] = field(default_factory=list)
    body_start: int = 0
    problem: str | None = None


def read_documents(inputs: Iterable[Input], layout: Layout) -> Iterator[Document]:
    """One for each row, and one for each file of plain text."""
    named = [layout.text_column, *filter(None, (layout.id_column, layout.title_column))]
    for name, path in (file for given in inputs for file in given.files()):
        format = layout.format or format_of(path, named, layout.encoding)
        columns = named[:1] if format in ("text", "lines") else named
        for row in read_rows(path, *columns, encoding=layout.encoding, format=format, name=name):
            yield _document(row, name if format == "text" else f"{name}:{row.number}", layout)


def targets_of(row: Row) -> Any:
    """The row's `targets`, for `admit_targets` to check. In a table they are written as JSON."""
    targets = row.get("targets")
    try:
        return json.loads(targets.strip() or "null") if isinstance(targets, str) else targets
    except (ValueError, RecursionError):
        return [targets]


def _document(row: Row, fallback_id: str, layout: Layout) -> Document:
    id_column = layout.id_column or "id"
    used = {row.name_of(column) for column in (layout.text_column, id_column, "targets")}
    given_id, text = row.get(id_column), row.get(layout.text_column)
    document = Document(
        fallback_id if given_id is None or not str(given_id).strip() else given_id,
        text if isinstance(text, str) else "",
        {name: value for name, value in row.fields.items() if name not in used},
    )
    try:
        if row.problem or row.name_of(layout.text_column) is None:
            raise RefusedError(row.problem or f"the row has no {layout.text_column!r}; add it")
        document.targets = admit_targets(admit_text(text), targets_of(row))
    except RefusedError as error:
        document.problem = f"{row.where}: {error}"
    if layout.title_column and (title := row.get(layout.title_column)):
        _put_title(document, str(title).strip())
    return document


def _put_title(document: Document, title: str) -> None:
    """Many feeds already open the text with its title, which must not count twice."""
    opening = document.text.lstrip().partition("\n")[0]
    if title and opening.casefold().split() != title.casefold().split():
        shift = document.body_start = len(title) + 2
        document.text = f"{title}\n\n{document.text}"
        document.targets = [(start + shift, end + shift) for start, end in document.targets]
