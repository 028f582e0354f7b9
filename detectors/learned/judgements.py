"""From the encoder's scores to `judged` evidence: who is for or against what."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from implicata.detectors.learned.heads import NEGATIVE, POSITIVE, Floats, Head, PairHead
from implicata.detectors.learned.scoring import Scored
from implicata.detectors.scene import Scene
from implicata.detectors.words import Word
from implicata.rules.evidence import READER, Atom, Choice, Node, Proposal

FLOOR = 0.05
"""Less likely attitudes are not proposed."""

_MOST_TRIGGERS = 3
_DEEPEST = 12


class _Judgement(NamedTuple):
    source: Node
    target: Node
    chances: Floats
    scored: Scored
    unit: int


def propose_judgements(scene: Scene, passages: list[Scored]) -> Iterator[Choice]:
    """One choice for each source and target. A span asked about has the last word on its head."""
    found: dict[tuple[Node, Node], _Judgement] = {}
    asked: defaultdict[tuple[Node, Node], list[_Judgement]] = defaultdict(list)
    for scored in passages:
        for judgement in _found(scene, scored):
            rival = found.setdefault(judgement[:2], judgement)
            if judgement.chances[0] < rival.chances[0]:
                found[judgement[:2]] = judgement
        for judgement in _asked(scored):
            asked[judgement[:2]].append(judgement)
    for pair, parts in asked.items():
        # A span that reaches over several windows gets their mean.
        loudest = min(parts, key=lambda part: part.chances[0])
        found[pair] = loudest._replace(chances=np.mean([p.chances for p in parts], axis=0))
    return filter(None, (_choice(scene, judgement) for judgement in found.values()))


def _found(scene: Scene, scored: Scored) -> Iterator[_Judgement]:
    asked = {target.head for target in scored.passage.targets}
    words = {
        unit: word
        for word, unit in scored.units.items()
        if word in scene.mentions or word.pos in ("VERB", "AUX") or word in asked
    }

    def likely(chances: Floats) -> Iterable[tuple[int, Word]]:
        units = (chances[:, 0] < 1 - FLOOR).nonzero()[0].tolist()
        return ((unit, words[unit]) for unit in units if unit in words)

    for unit, word in likely(reader := scored.alone[:, Head.READER]):
        yield _Judgement(READER, scene.node(word), reader[unit], scored, unit)
    first, last = scored.passage.words[0].start, scored.passage.words[-1].end
    for unit, word in likely(voiced := scored.alone[:, Head.VOICE]):
        voice = scene.voice(word)
        # The words of a speaker who is named here are a matter for the pair head.
        named = voice in scene.spans and first <= scene.spans[voice].head < last
        if voice and (not named or scene.quoted(word)):
            yield _Judgement(voice, scene.node(word), voiced[unit], scored, unit)
    for holder, held in zip(scored.holders, scored.paired[:, :, PairHead.FOUND], strict=False):
        for unit, word in likely(held):
            source = scene.holder(holder) if word is not holder else None
            if source and (scene.voice(word) == source or not _busy_elsewhere(holder, word)):
                yield _Judgement(source, scene.node(word), held[unit], scored, unit)


def _busy_elsewhere(holder: Word, word: Word) -> bool:
    """In "Nurses praised Olaf, and bankers blamed Ines", the bankers hold nothing about Olaf.

    A verb with no object of its own may well look back: "Olaf won, and bankers are furious."
    """
    verb = holder.head
    if holder.dep != "nsubj" or not verb.child("dobj") or _main_verb(verb) is not verb:
        return False
    return _main_verb(word) not in (verb, None)


def _main_verb(word: Word) -> Word | None:
    """The head of the independent clause that holds the word, if it is near."""
    for above in islice(chain([word], word.ancestors()), _DEEPEST):
        if above.head is above or (above.dep == "conj" and above.child("nsubj", "nsubjpass")):
            return above
    return None


def _asked(scored: Scored) -> Iterator[_Judgement]:
    targets = scored.passage.targets
    units = [scored.passage.window.asked(number) for number in range(len(targets))]
    for target, unit in zip(targets, units, strict=True):
        yield _Judgement(READER, target.node, scored.alone[unit, Head.ASKED], scored, unit)
    for source, held in zip(targets, scored.paired[len(scored.holders) :], strict=False):
        for target, unit in zip(targets, units, strict=True):
            if source.span.end <= target.span.start or target.span.end <= source.span.start:
                yield _Judgement(source.node, target.node, held[unit, PairHead.ASKED], scored, unit)


def _choice(scene: Scene, judgement: _Judgement) -> Choice:
    source, target, chances, scored, unit = judgement
    if source == READER:
        valence = scored.alone[unit, Head.VALENCE]
        intensity = abs(valence[POSITIVE] - valence[NEGATIVE])
    else:
        intensity = 0.5 + 0.5 * scored.alone[unit, Head.STRONG, POSITIVE]
    near = scene.spans[target].head
    triggers = sorted(scored.triggers, key=lambda word: abs(word.start - near))[:_MOST_TRIGGERS]
    quoted = ", ".join(f'"{word.text}"' for word in sorted(triggers, key=lambda word: word.i))
    reason = f"learned, with trigger words {quoted}" if triggers else "learned from the sentence"
    cue = scene.span(triggers[0], triggers[0], triggers[0]) if triggers else scene.spans[target]
    return tuple(
        Proposal(
            Atom("judged", (source, sign, target)),
            round(chance, 3),
            "encoder",
            reason,
            cue,
            round(float(intensity), 3),
            learned=True,
        )
        for sign, chance in zip((1, -1), chances[POSITIVE:].tolist(), strict=True)
        if chance >= FLOOR
    )
