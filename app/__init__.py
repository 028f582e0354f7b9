"""Who is for or against what in a text, implied attitudes included, with proofs.

Importing this package is instant: each name loads its module when it is first used.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from implicata.admission import RefusedError as RefusedError
    from implicata.analyzer import Analyzer as Analyzer
    from implicata.analyzer import analyze as analyze
    from implicata.detectors.parser import load_parser as load_parser
    from implicata.engine.proof import Proof as Proof
    from implicata.results import Analysis as Analysis
    from implicata.results import Attitude as Attitude
    from implicata.rules.errors import ImplicataError as ImplicataError
    from implicata.training import train_detector as train_detector

_MODULES = {
    "Analysis": "results",
    "Analyzer": "analyzer",
    "Attitude": "results",
    "ImplicataError": "rules.errors",
    "Proof": "engine.proof",
    "RefusedError": "admission",
    "analyze": "analyzer",
    "load_parser": "detectors.parser",
    "train_detector": "training",
}
__all__ = [*_MODULES]


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
