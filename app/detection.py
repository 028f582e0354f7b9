"""The first half of an analysis: from a parsed Doc to evidence. What follows sees no token."""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass

from msgspec import Struct, field, structs

from implicata.detectors.scene import Detector, Scene
from implicata.results import Entity, Mention
from implicata.rules.evidence import Choice, Evidence, Node


class Detection(Struct):
    """All that the detectors found in one text."""

    text: str = ""
    evidence: Evidence = field(default_factory=Evidence)
    mentions: list[Mention] = field(default_factory=list)
    entities: list[Entity] = field(default_factory=list)
    targets: list[Node] = field(default_factory=list)
    detectors: str = ""
    """Which shipped detectors gave the evidence, "all" or "lexical": the calibration to use."""
    own: list[int] = field(default_factory=list)
    """The numbers of the choices that come from the user's detectors, model or word lists."""


@dataclass(frozen=True)
class Panel:
    """The detectors that examine each text."""

    name: str
    shipped: Sequence[Detector]
    own: Sequence[Detector]
    own_words: Set[str] = frozenset()

    def __call__(self, scene: Scene, empty_targets: Iterable[int] = ()) -> Detection:
        choices = [choice for detector in self.shipped for choice in detector(scene)]
        own = self._cued_by_own_words(scene, choices) if self.own_words else []
        shipped = len(choices)
        choices += (choice for detector in self.own for choice in detector(scene))
        scene.spans.update({target.node: target.span for target in scene.targets})
        return Detection(
            scene.text,
            Evidence(scene.spans, choices),
            _mentions(scene, empty_targets),
            [Entity(n, e.name, e.type, e.kb_id) for n, e in scene.entities.items() if e.name],
            [target.node for target in scene.targets],
            self.name,
            [*own, *range(shipped, len(choices))],
        )

    def _cued_by_own_words(self, scene: Scene, choices: Sequence[Choice]) -> list[int]:
        starts = {w.start for w in scene.words if not self.own_words.isdisjoint((w.lemma, w.lower))}
        return [
            number
            for number, choice in enumerate(choices)
            if any(p.cue and p.cue.head in starts and not p.learned for p in choice)
        ]


def _mentions(scene: Scene, empty_targets: Iterable[int]) -> list[Mention]:
    """A target stands in place of the mention with the same head."""
    asked = {target.head for target in scene.targets}
    found = [
        Mention(scene.text[start:end], start, end, head.start, mention.entity, mention.form)
        for head, mention in scene.mentions.items()
        if head not in asked
        for start, end in [(mention.first.start, mention.last.end)]
    ]
    for target in scene.targets:
        mention = scene.mentions.get(target.head)
        form = mention.form if mention else "description"
        found.append(Mention(**structs.asdict(target.span), form=form))
    found += (Mention("", at, at, at, None, "description") for at in empty_targets)
    return sorted(found, key=lambda mention: (mention.start, mention.end))
