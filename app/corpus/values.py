"""Typed values from JSON, Excel and Parquet, made fit to be written as JSON."""

from __future__ import annotations

import datetime
import math
from decimal import Decimal
from typing import Any

from implicata.admission import valid_text
from implicata.corpus.rows import Row

MAX_DEPTH = 50


def plain_row(fields: Any, where: str) -> Row:
    """A row from a format with typed values."""
    if not isinstance(fields, dict):
        return Row(where, problem='the row is no object; write {"text": "..."}')
    try:
        return Row(where, plain(fields))
    except RecursionError:
        return Row(where, problem=f"the row is nested over {MAX_DEPTH} deep; flatten it")


def plain(value: Any, depth: int = 0) -> Any:
    """The value as JSON can hold it. Dates are in ISO 8601, and NaN is None."""
    if depth > MAX_DEPTH:
        raise RecursionError
    match value:
        case str():
            return valid_text(value)
        case float():
            return value if math.isfinite(value) else None
        case None | int():
            return value
        case dict():
            return {valid_text(str(key)): plain(item, depth + 1) for key, item in value.items()}
        case list() | tuple():
            return [plain(item, depth + 1) for item in value]
        case datetime.date() | datetime.time():
            return value.isoformat()
        case bytes():
            return value.decode(errors="backslashreplace")
        case Decimal():
            return f"{value:f}"
    return str(value)
