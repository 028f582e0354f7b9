"""A user's trained model in an analysis: alone in another language, or as one more witness."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from implicata.admission import RefusedError, recognise
from implicata.options import OptionError, Options

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

    from implicata.detectors.custom.detector import TrainedDetector
    from implicata.detectors.scene import Scene

_FEWEST_WORDS = 50
_SURE_PERCENT = 90
"""Related languages are told apart only in a long text that is nearly all in one."""


class OtherLanguage:
    """What takes the place of the English parser and its scenes."""

    def __init__(self, detector: TrainedDetector, aliases: dict[str, str]) -> None:
        from implicata.detectors.custom.names import Names

        self._manifest = detector.model.manifest
        self._names = Names(aliases, self.tokenizer(), detector.model.lists) if aliases else None

    def tokenizer(self) -> Language:
        from implicata.detectors.custom.language import load_tokenizer

        return load_tokenizer(self._manifest.language)

    def admit(self, text: str) -> None:
        expected = self._manifest.recognised
        if expected and len(text.split(maxsplit=_FEWEST_WORDS)) > _FEWEST_WORDS:
            found = recognise(text, expected)
            if found and found.code != expected and found.percent >= _SURE_PERCENT:
                raise RefusedError(
                    f"the text seems to be {found.name}, and the model is for the language "
                    f"{self._manifest.language!r}; analyse it with a model of its own language"
                )

    def scene(self, doc: Doc, targets: Iterable[tuple[int, int]]) -> Scene:
        from implicata.detectors.custom.plain import PlainScene

        return PlainScene(doc, self._names, targets)


def load_trained(options: Options) -> tuple[list[TrainedDetector], OtherLanguage | None]:
    """The detector of `options.model`, if any, and its language if that is not English."""
    detectors, other = [], None
    if options.model:
        from implicata.detectors.custom.detector import TrainedDetector
        from implicata.detectors.custom.folder import load_model
        from implicata.detectors.custom.language import ENGLISH

        model = load_model(Path(options.model))
        detectors = [TrainedDetector(model, names_only=bool(options.aliases))]
        if model.manifest.language != ENGLISH:
            if options.lexicon or options.parser != Options().parser:
                raise OptionError(
                    "a model of another language uses no --parser, and holds its own lexicon; "
                    "give --lexicon to `implicata train detector`"
                )
            other = OtherLanguage(detectors[0], _names(options.aliases))
    if options.aliases and not other:
        raise OptionError(
            "an analysis takes --aliases only with a --model of another language; in English, "
            "names are found without it, so give it to `implicata entities` and the reports"
        )
    return detectors, other


def _names(path: str | None) -> dict[str, str]:
    """The entity of each name. A dated alias stands for itself, until a report knows the date."""
    if path is None:
        return {}
    from implicata.study.aliases import read_aliases
    from implicata.study.names import name_key

    table = read_aliases(Path(path))
    names = {name for row in table.rows if row.same for name in (row.entity, row.alias) if name}
    if not names:
        raise OptionError(f"{path} lists no names; add a row for each entity to look for")
    dated = {row.alias for row in table.rows if row.dated and row.alias != row.entity}
    entities = {name: table.entity_for(name_key(name), None) for name in names - dated}
    return {name: entities.get(name) or name for name in sorted(names)}
