"""`nlp.add_pipe("implicata")`. It adds `doc._.implicata` and a span group, and changes nothing.

spaCy imports this module for every pipeline, so the rest of the package is imported on first use.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc

from implicata.rules.errors import ImplicataError

if TYPE_CHECKING:
    from implicata.analyzer import Analyzer
    from implicata.bundle import Files
    from implicata.options import Options
    from implicata.results import Analysis

_FILES = "files.msgpack"


class ComponentError(ImplicataError):
    """The component does not fit the pipeline or the Doc."""


@Language.factory("implicata", assigns=["doc._.implicata", "doc.spans"], requires=["token.dep"])
def make_component(
    nlp: Language,
    name: str,
    backend: str | None = None,
    detectors: str | None = None,
    rules: list[str] | str | None = None,
    disable_rule: list[str] | str | None = None,
    enable_rule: list[str] | str | None = None,
    no_rules: bool | None = None,
    lexicon: list[str] | str | None = None,
    weights: str | None = None,
    model: str | None = None,
    aliases: str | None = None,
    min_score: float | None = None,
    proofs: bool | None = None,
    targets: str | None = None,
    parsed: bool = False,
) -> Component:
    """`targets` names a span group to judge. `parsed` says that Docs arrive with their parse."""
    given = dict(locals())

    from implicata.options import Options

    parses = any("token.dep" in nlp.get_pipe_meta(pipe).assigns for pipe in nlp.component_names)
    if not (parses or parsed):
        raise ComponentError(
            "the pipeline has no parser; start from implicata.load_parser(), or set "
            'config={"parsed": True} if its Docs are parsed elsewhere'
        )
    options = {key: given[key] for key in Options.__struct_fields__ if key in given}
    return Component(name, Options.of(**options), targets)


class Component:
    def __init__(self, name: str, options: Options, targets: str | None = None) -> None:
        from implicata.bundle import pack

        self.name, self.options, self.targets = name, options, targets
        self._files: Files = {}
        # A saved pipeline is built first, and gets its files back afterwards.
        with suppress(FileNotFoundError):
            self._files = pack(options)
        _register(name)

    @cached_property
    def analyzer(self) -> Analyzer:
        from implicata.bundle import pack, unpack

        return unpack(self.options, pack(self.options, self._files))

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int | None = None) -> Iterator[Doc]:
        """Batches go by length and back end, so `batch_size` is not used."""
        waiting, read = tee(docs)
        rows = ({"text": doc, "targets": self._targets(doc)} for doc in read)
        for analysis, doc in zip(self.analyzer.pipe(rows), waiting, strict=True):
            self._annotate(doc, analysis)
            yield doc

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        import msgspec

        from implicata.bundle import pack

        return msgspec.msgpack.encode(pack(self.options, self._files))

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Component:
        import msgspec

        from implicata.bundle import Files

        self._files = msgspec.msgpack.decode(data, type=Files)
        vars(self).pop("analyzer", None)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, _FILES).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Component:
        return self.from_bytes(Path(path, _FILES).read_bytes())

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "analyzer"}

    def _targets(self, doc: Doc) -> list[tuple[int, int]]:
        group = doc.spans.get(self.targets, ()) if self.targets else ()
        return [(span.start_char, span.end_char) for span in group]

    def _annotate(self, doc: Doc, analysis: Analysis) -> None:
        import msgspec

        key = _key(self.name)
        if self.name in doc.spans and key not in doc.user_data:
            raise ComponentError(_taken(f"doc.spans[{self.name!r}]"))
        # displaCy does not escape labels, so none holds any of the text.
        marks: set[tuple[int, int, str]] = set()
        for attitude in analysis.attitudes:
            source, target = attitude.source, attitude.target
            marks.add((target.start, target.end, f"{source.kind}:{attitude.polarity}"))
            if source.start is not None and source.end is not None:
                marks.add((source.start, source.end, "source"))
        spans = (doc.char_span(*mark, alignment_mode="expand") for mark in sorted(marks))
        doc.spans[self.name] = [span for span in spans if span is not None]
        doc.user_data[key] = msgspec.to_builtins(analysis)


def _key(name: str) -> str:
    return f"implicata.{name}"


def _stored(name: str, doc: Doc) -> Analysis | None:
    import msgspec

    from implicata.results import FORMAT, Analysis

    if (stored := doc.user_data.get(_key(name))) is None:
        return None
    if stored["format"] != FORMAT:
        raise ComponentError(f"the Doc has results in format {stored['format']}; analyse it anew")
    return msgspec.convert(stored, Analysis)


def _register(name: str) -> None:
    if not Doc.has_extension(name):
        Doc.set_extension(name, getter=partial(_stored, name))
    _, _, getter, _ = Doc.get_extension(name)
    if not (isinstance(getter, partial) and getter.func.__module__ == __name__):
        raise ComponentError(_taken(f"doc._.{name}"))


def _taken(place: str) -> str:
    return f'{place} is taken; choose another name, as in add_pipe("implicata", name="stance")'


# So that Docs read from a DocBin have their results with no component in the pipeline.
with suppress(ComponentError):
    _register("implicata")
