"""How names and field values are compared and printed, in any script."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from implicata.lexicons.discourse import nouns

_IGNORED = re.compile("[.,\u0300-\u036f\u200b-\u200f\u00ad\ufeff]")
_UNPRINTABLE = re.compile("[\\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]+")


@lru_cache(1 << 17)
def name_key(text: str) -> str:
    """One spelling for a name, whatever its case, accents, dots, article or possessive.

    >>> name_key("The U.S.") == name_key("US’s")
    True
    """
    plain = _IGNORED.sub("", unicodedata.normalize("NFKD", text.casefold())).replace("’", "'")
    return " ".join(plain.split()).removeprefix("the ").removesuffix("'s")


def printable(text: str) -> str:
    """On one line, and free of the codes that would steer a terminal or break XML."""
    return _UNPRINTABLE.sub(" ", text).strip()


def gender_of_title(key: str) -> str:
    """Male for "mr okafor", female for "first lady okafor"; else empty."""
    listed = (nouns().get(word) for word in key.split()[:-1])
    return next((noun.gender for noun in listed if noun and noun.gender), "")
