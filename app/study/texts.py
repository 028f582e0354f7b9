"""An article as the report's page needs it. Offsets count code points, as in the results."""

from __future__ import annotations

from typing import Any

from implicata.study.articles import SOURCES, Article, label
from implicata.study.fields import NONE, cell, values
from implicata.study.names import printable
from implicata.study.sentences import sentence_starts

_TITLE, _FIELD = 160, 60


def listed(article: Article) -> dict[str, Any]:
    """What a list of articles shows and searches."""
    record = article.record
    opening = record.text.lstrip().partition("\n")[0]
    title = printable(str(cell(record, "title") or cell(record, "headline") or opening))
    fields = {field: ", ".join(values(record, field)) for field in (*record.meta, "id")}
    return {
        "title": title if len(title) <= _TITLE else f"{title[:_TITLE]}…",
        "date": article.date,
        "fields": [
            (field, value)
            for field, value in fields.items()
            if value not in (NONE, title) and len(value) <= _FIELD
        ],
    }


def marked(article: Article) -> dict[str, Any]:
    """The text, its attitudes with their proofs, and how each named mention was counted."""
    record, named = article.record, article.named
    places = {id(claim): place for place, claim in enumerate(record.attitudes)}
    counted = {
        source: [
            (*offsets, label(claims), [places[id(claim)] for claim in claims])
            for offsets, claims in article.claims(source).items()
            if offsets in named
        ]
        for source in SOURCES
    }
    return {
        "text": record.text,
        "sentences": sentence_starts(record),
        "named": [(*offsets, name) for offsets, name in named.items()],
        "attitudes": record.attitudes,
        "counted": counted,
    }
