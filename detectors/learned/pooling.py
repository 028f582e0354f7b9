"""Lets the encoder revise what the lexicons propose about effects, opining and irony."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from msgspec import structs

from implicata.detectors.learned.heads import NEGATIVE, NONE, POSITIVE, WHOLE, Head
from implicata.detectors.learned.scoring import Scored
from implicata.detectors.scene import Scene
from implicata.detectors.words import Word
from implicata.rules.evidence import Atom, Choice, Proposal

_ENCODER_SHARE = {"effect": 0.35, "opining": 0.4, "ironic": 0.25}
"""How much the encoder's probability counts, against the lexical one."""
_SURE = 0.6
"""What the lexicons missed is proposed from this probability."""
_REASONS = {"effect": "learned from the verb's context", "ironic": "learned: it reads as sarcasm"}


def pool(scene: Scene, passages: list[Scored], choices: Iterable[Choice]) -> Iterator[Choice]:
    places = {word.start: (scored, word) for scored in passages for word in scored.units}
    proposed: set[tuple[str, Word]] = set()
    candidates: list[tuple[Atom, Scored, Word]] = []
    for choice in filter(None, choices):
        predicate, (node, *rest) = choice[0].atom
        span = scene.spans.get(str(node))
        if span and span.head in places:
            scored, word = places[span.head]
            proposed.add((predicate, word))
            if predicate == "polarity" and rest == [1]:
                candidates.append((Atom("ironic", (node,)), scored, word))
            # The encoder knows the effects of verbs, not those of nouns or of influencers.
            is_verb = word.pos == "VERB" and choice[0].detector == "effects"
            if is_verb if predicate == "effect" else predicate in _ENCODER_SHARE:
                choice = tuple(_pooled(proposal, scored, word) for proposal in choice)
        yield choice
    for scored, word in places.values():
        if word.pos == "VERB" and ("effect", word) not in proposed:
            candidates += ((Atom("effect", (scene.node(word), s)), scored, word) for s in (1, -1))
    for atom, scored, word in candidates:
        chance = round(_chance(atom, scored, word), 3)
        if chance >= _SURE and (atom.predicate, word) not in proposed:
            cue, reason = scene.span(word, word, word), _REASONS[atom.predicate]
            yield (Proposal(atom, chance, "encoder", reason, cue, learned=True),)


def _pooled(proposal: Proposal, scored: Scored, word: Word) -> Proposal:
    share = _ENCODER_SHARE[proposal.atom.predicate]
    score = (1 - share) * proposal.score + share * _chance(proposal.atom, scored, word)
    return structs.replace(proposal, score=round(score, 3))


def _chance(atom: Atom, scored: Scored, word: Word) -> float:
    if atom.predicate == "effect":
        sign = POSITIVE if atom.args[1] == 1 else NEGATIVE
        return float(scored.alone[scored.units[word], Head.EFFECT, sign])
    if atom.predicate == "ironic":
        return float(scored.alone[WHOLE, Head.IRONY, POSITIVE])
    return 1 - float(scored.alone[WHOLE, Head.OPINING, NONE])
