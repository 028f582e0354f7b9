"""The first half of an analysis: from a parsed Doc to evidence. What follows sees no token."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct, field, structs

from implicata.detectors.scene import Detector, Scene
from implicata.results import Entity, Mention
from implicata.rules.evidence import Evidence, Node


class Detection(Struct):
    """All that the detectors found in one text."""

    text: str = ""
    evidence: Evidence = field(default_factory=Evidence)
    mentions: list[Mention] = field(default_factory=list)
    entities: list[Entity] = field(default_factory=list)
    targets: list[Node] = field(default_factory=list)


def detect(scene: Scene, detectors: Sequence[Detector]) -> Detection:
    choices = [choice for detector in detectors for choice in detector(scene)]
    scene.spans.update({target.node: target.span for target in scene.targets})
    entities = [
        Entity(number, entity.name, entity.type, entity.kb_id)
        for number, entity in scene.entities.items()
        if entity.name
    ]
    targets = [target.node for target in scene.targets]
    return Detection(
        scene.text, Evidence(scene.spans, choices), _mentions(scene), entities, targets
    )


def _mentions(scene: Scene) -> list[Mention]:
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
        found.append(
            Mention(*structs.astuple(target.span), mention.form if mention else "description")
        )
    return sorted(found, key=lambda mention: (mention.start, mention.end))
