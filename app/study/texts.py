"""An article as the report's page needs it. Offsets count code points, as in the results."""

from __future__ import annotations

from typing import Any

import msgspec

from implicata.study.articles import SOURCES, Article, label
from implicata.study.fields import NONE, cell, values
from implicata.study.names import printable
from implicata.study.records import Claim
from implicata.study.sentences import sentence_starts

_TITLE, _FIELD = 160, 60


class _Step(msgspec.Struct, omit_defaults=True, gc=False):
    """What the page shows of a proof. The offsets of its cues would only swell the file."""

    claim: str
    score: float | None = None
    rule: str = ""
    reason: str = ""
    premises: tuple[_Step, ...] = ()


_decode_proof = msgspec.json.Decoder(_Step | None).decode


def _shown(claim: Claim) -> dict[str, Any]:
    return msgspec.structs.asdict(claim) | {"proof": _decode_proof(claim.proof)}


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
        ]
        for source in SOURCES
    }
    return {
        "text": record.text,
        "sentences": sentence_starts(record),
        "named": [(*offsets, name) for offsets, name in named.items()],
        "attitudes": [_shown(claim) for claim in record.attitudes],
        "counted": counted,
    }
