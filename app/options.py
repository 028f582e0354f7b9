"""The options of an analysis: the same for the API, the command line and the spaCy component."""

from __future__ import annotations

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from implicata.rules.errors import ImplicataError

Backend = Literal["ilp", "psl", "local"]
Detectors = Literal["all", "lexical"]


class OptionError(ImplicataError):
    """An option is unknown, or has a value that it cannot take."""


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """Plain data, so that it can be stored with a run and sent to a worker."""

    backend: Backend = "ilp"
    detectors: Detectors = "all"
    rules: tuple[str, ...] = ()
    disable_rule: tuple[str, ...] = ()
    enable_rule: tuple[str, ...] = ()
    no_rules: bool = False
    lexicon: tuple[str, ...] = ()
    weights: str | None = None
    model: str | None = None
    aliases: str | None = None
    parser: str = "en_core_web_sm"
    min_score: Annotated[float, Meta(ge=0, le=1)] = 0.5
    proofs: bool = True

    @classmethod
    def of(cls, **given: Any) -> Options:
        """Checks keywords. A file may be a str or a Path, and one value may stand for a list."""
        values = {}
        for name, value in given.items():
            if value is None:
                continue
            if isinstance(getattr(cls(), name, None), tuple):
                value = value if isinstance(value, list | tuple) else [value]
            values[name] = msgspec.to_builtins(value, enc_hook=str)
        try:
            return msgspec.convert(values, cls)
        except msgspec.ValidationError as error:
            raise OptionError(
                f"{error}; the options are {', '.join(cls.__struct_fields__)}"
            ) from None
