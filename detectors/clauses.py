"""Which event a comment is about: its own clause, the one it points back to, or its neighbour."""

from __future__ import annotations

from implicata.detectors import roles
from implicata.detectors.reading import REACH, Options, Reading
from implicata.detectors.words import Word

_FINITE = ("nsubj", "nsubjpass")


def statements(reading: Reading, verb: Word, score: float = roles.SURE) -> list[Options]:
    """What a clause says: each verb joined by "and", or the feeling in "is fond of"."""
    found: list[Options] = []
    # Whoever is sorry to hear that it closed is sorry that it closed.
    heard = verb.child("ccomp") if reading.has("perceiving", verb) else None
    verb = heard if heard and heard.i > verb.i and not verb.child("nsubj") else verb
    for member in roles.conjuncts(verb, REACH):
        joint = member.head.child("cc") if member is not verb else None
        if joint and (joint.lower != "and" or member.child(*_FINITE)):
            break
        state = member.child("acomp", "attr", "dobj")
        felt = state and (reading.has("influencer", state) or _is_feeling(reading, state))
        bare = member.lemma == "be" or reading.has("displaying", member)
        stands = state and bare and (felt or (member.lemma == "be" and state.pos != "PRON"))
        found.append([(state if state and stands else member, score)])
        aims = (w for w in member.children if w.dep == "advcl" and roles.is_infinitive(w))
        found += ([(aim, min(score, 0.6))] for aim in aims if not reading.has("influencer", member))
    return found


def _is_feeling(reading: Reading, word: Word) -> bool:
    match = reading.matches["sentiment"].get(word)
    return match is not None and "feels" in match.entry.frames


def complement(*governors: Word) -> Word | None:
    """The clause in "glad that it closed", "a pity that it closed" or "wrong to close it"."""
    for governor in governors:
        for child in governor.children:
            if not roles.is_verb(child) or child.i < governors[0].i:
                continue
            if child.dep in ("ccomp", "xcomp"):
                return child
            opener = child.children[0] if child.children else child
            introduced = opener.lower == "that" and opener.dep not in (*_FINITE, "dobj")
            if child.dep in ("acl", "relcl", "advcl") and introduced:
                return child
            if child.dep == "acl" and roles.is_infinitive(child):
                return child
    return None


def deeds(reading: Reading, *governors: Word) -> list[Options]:
    """The act in "shame on her for lying"."""
    for governor in governors:
        deed = roles.preposition_object(governor, "for")
        if deed and roles.is_verb(deed):
            return statements(reading, deed, roles.LIKELY)
    return []


def subordinate(verb: Word, *openers: str) -> Word | None:
    """The adverbial clause of `verb` that starts with one of these words."""
    for child in verb.children:
        if child.dep in ("advcl", "ccomp") and any(w.lower in openers for w in child.children[:2]):
            return child
    return None


def previous(reading: Reading, word: Word) -> Word | None:
    """The clause that "this" or "which" points back to."""
    own = roles.clause_of(word)
    if own.dep in ("conj", "relcl", "advcl", "parataxis") and own.head.i < own.i:
        return roles.clause_of(own.head)
    earlier = next((w for w in own.children if w.dep == "ccomp" and w.i < word.i), None)
    return earlier or _main_verb(reading, word.sentence - 1, word)


def neighbour(reading: Reading, words: list[Word]) -> Word | None:
    """The clause that an exclamation such as "What a shame!" is about."""
    head = words[0]
    if own := _main_verb(reading, head.sentence, head, words):
        return own
    around = [_main_verb(reading, head.sentence + step, head) for step in (1, -1)]
    acts = [verb for verb in around if verb and verb.lemma != "be"]
    return acts[0] if acts else None


def _main_verb(
    reading: Reading, index: int, beside: Word, skip: list[Word] | None = None
) -> Word | None:
    """The topmost finite verb of a sentence that is in the same voice as `beside`."""
    scene = reading.scene
    if not 0 <= index < len(scene.sentences):
        return None
    speaker, queue = reading.speaker(beside), [reading.root(index)]
    for word in queue:
        finite = roles.is_verb(word) and word.child(*_FINITE) and word not in (skip or ())
        if finite and (reading.speaker(word) == speaker or word.head in (skip or ())):
            return word
        if len(queue) < 4 * REACH:
            queue += word.children[: 2 * REACH]
    return None
