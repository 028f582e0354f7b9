"""Lets the encoder revise what the lexicons propose about effects, opining and irony."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from msgspec import structs

from implicata.detectors.learned.heads import NEGATIVE, NONE, POSITIVE, WHOLE, Floats, Head
from implicata.detectors.learned.scoring import Scored
from implicata.detectors.scene import Scene
from implicata.rules.evidence import Atom, Choice, Proposal

_ENCODER_SHARE = {"effect": 0.5, "opining": 0.4, "ironic": 0.25}
"""How much the encoder's probability counts, against the lexical one."""
_SURE = 0.6
"""What the lexicons missed is proposed from this probability."""


def pool(scene: Scene, passages: list[Scored], choices: Iterable[Choice]) -> Iterator[Choice]:
    places = {word.start: (scored, word) for scored in passages for word in scored.units}
    seen = set()
    praise = []
    for choice in choices:
        predicate, (node, *rest) = choice[0].atom if choice else ("", ("",))
        span = scene.spans.get(str(node))
        if span is None or span.head not in places:
            yield choice
            continue
        scored, word = places[span.head]
        seen.add((predicate, word))
        if predicate == "polarity" and rest == [1]:
            praise.append((node, scored, word))
        if predicate == "effect" and word.pos == "VERB" and choice[0].detector == "effects":
            yield _pooled_effect(choice, scored.alone[scored.units[word], Head.EFFECT])
        elif predicate == "opining":
            yield _pooled(choice[0], 1 - scored.alone[WHOLE, Head.OPINING, NONE])
        elif predicate == "ironic":
            yield _pooled(choice[0], scored.alone[WHOLE, Head.IRONY, POSITIVE])
        else:
            yield choice
    for node, scored, word in praise:
        chance = round(float(scored.alone[WHOLE, Head.IRONY, POSITIVE]), 3)
        if chance >= _SURE and ("ironic", word) not in seen:
            cue, reason = scene.span(word, word, word), "learned: the sentence reads as sarcasm"
            yield (Proposal(Atom("ironic", (node,)), chance, "encoder", reason, cue, None, True),)


def _pooled(proposal: Proposal, chance: float) -> Choice:
    share = _ENCODER_SHARE[proposal.atom.predicate]
    score = (1 - share) * proposal.score + share * float(chance)
    return (structs.replace(proposal, score=round(score, 3)),)


def _pooled_effect(choice: Choice, chances: Floats) -> Choice:
    classes = (POSITIVE if proposal.atom.args[1] == 1 else NEGATIVE for proposal in choice)
    return tuple(_pooled(p, chances[c])[0] for p, c in zip(choice, classes, strict=True))
