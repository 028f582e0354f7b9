"""What a trained model is asked of a scene: its targets, else its names, else its sentences."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from implicata.detectors.custom.folder import Model
from implicata.detectors.custom.language import fold
from implicata.detectors.custom.plain import PlainScene
from implicata.detectors.scene import Mention, Scene
from implicata.detectors.targets import Target
from implicata.detectors.words import Word
from implicata.rules.evidence import READER, Node


class Question(NamedTuple):
    source: Node
    target: Node
    read: Target
    """The span whose label is the answer."""


def questions(scene: Scene, model: Model, names_only: bool) -> tuple[list[Question], set[Word]]:
    """Also the words of the names to hide, so that who is named cannot sway the answer."""
    source, unit = model.manifest.source, model.manifest.unit
    if scene.targets:
        return [Question(source, target.node, target) for target in scene.targets], set()
    # A parse finds every name in a sentence, and a label for the sentence is not about them all.
    if not names_only and (unit != "target" or isinstance(scene, PlainScene)):
        runs = [scene.words] if unit == "text" else scene.sentences
        wholes = [whole for run in runs if (whole := _whole(scene, run))]
        scene.spans.update({whole.node: whole.span for whole in wholes})
        asked = [(whole.node, whole.head, whole) for whole in wholes]
        mentions = []
    else:
        mentions = [m for m in scene.mentions.values() if _is_topic(scene, m, model)]
        sentences = {run[0].sentence: _whole(scene, run) for run in scene.sentences}
        asked = []
        for head in (mention.head for mention in mentions):
            node = scene.node(head)
            whole = sentences[head.sentence] if unit != "target" else None
            asked.append((node, head, whole or Target(node, scene.spans[node], head)))
    voiced = ((READER if source == READER else scene.voice(word), n, r) for n, word, r in asked)
    named = (mention for mention in mentions if mention.form in ("name", "pronoun"))
    return (
        [Question(voice, node, read) for voice, node, read in voiced if voice and voice != node],
        {word for m in named for word in scene.words[m.first.i : m.last.i + 1]},
    )


def _is_topic(scene: Scene, mention: Mention, model: Model) -> bool:
    entity = scene.entities.get(mention.entity)
    named = entity is not None and entity.name is not None
    return named or (mention.form != "pronoun" and fold(mention.head.text) in model.heads)


def _whole(scene: Scene, run: Sequence[Word]) -> Target | None:
    words = [word for word in run if not word.text.isspace()]
    if not any(character.isalnum() for word in words for character in word.text):
        return None
    head = next((word for word in words if word.head is word), words[0])
    return Target(f"s{words[0].i}", scene.span(words[0], words[-1], head), head)
