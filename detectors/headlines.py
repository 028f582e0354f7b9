"""Finds the verb of a headline that the parser has read as one long noun phrase."""

from __future__ import annotations

from itertools import groupby

from implicata.detectors.words import Word
from implicata.lexicons.effects import load_effects

_LONGEST = 16
_NOMINAL = ("NOUN", "PROPN")
_BEFORE_NOUN = {"ADJ": "amod", "DET": "det", "NUM": "nummod", "PRON": "poss"}
_BREAKS = (":", ";", "—", "|")


def is_title(sentence: list[Word]) -> bool:
    """Whether Every Long Word Has A Capital, so that capitals no longer mark names."""
    long = [word.text for word in sentence[: 2 * _LONGEST] if len(word.text) > 3]
    return len(long) > 2 and all(not text[0].islower() for text in long)


def mend_headlines(sentences: list[list[Word]]) -> None:
    """Rewire "Storm Wrecks Pier" as subject, verb and object, in place."""
    for sentence in sentences:
        if len(sentence) > 2 * _LONGEST:
            continue
        for _, run in groupby(sentence, lambda word: word.text in _BREAKS):
            part = list(run)
            finite = any(map(_is_finite, part))
            if 2 < len(part) <= _LONGEST and not finite:
                _mend(part, sentence)


def _is_finite(word: Word) -> bool:
    verb = word.pos in ("VERB", "AUX") and word.dep not in ("compound", "amod")
    return verb and word.child("nsubj", "nsubjpass", "expl") is not None


def _mend(part: list[Word], sentence: list[Word]) -> None:
    guesses = [(_as_verb(part, at), -at) for at in range(1, len(part) - 1)]
    (chance, lemma), at = max(guesses, key=lambda guess: (guess[0][0] >= 0.5, guess[1]))
    if chance < 0.5:
        return
    verb, before, after = part[-at], part[:-at], part[1 - at :]
    verb.pos, verb.tag, verb.lemma, verb.entity_type = "VERB", "VBZ", lemma, ""
    subject, thing = _phrase(before), _phrase(after)
    for word in sentence:
        if word.head is word or (word.head in part and word not in part):
            _attach(word, verb, "punct" if word.pos == "PUNCT" else "dep")
    _attach(verb, verb, "ROOT")
    # Words between the subject and the verb must not be left hanging from the object.
    for word in before[len(subject) :]:
        if word.head.i >= verb.i:
            _attach(word, subject[-1], word.dep)
    for phrase, dep in ((subject, "nsubj"), (thing, "dobj")):
        phrase[0].begins_entity = bool(phrase[0].entity_type)
        _attach(phrase[-1], verb, dep)
        for word in phrase[:-1]:
            _attach(word, phrase[-1], _BEFORE_NOUN.get(word.pos, "compound"))


def _as_verb(part: list[Word], at: int) -> tuple[float, str]:
    """How likely the word is to have an effect if it is a present-tense verb, and its lemma."""
    word, previous = part[at], part[at - 1]
    if previous.pos not in _NOMINAL or not _phrase(part[at + 1 :]) or not _phrase(part[:at]):
        return 0, ""
    form = word.lower
    if form.endswith("s") and not form.endswith("ss"):
        lemmas = [form[:-1], form[:-2], f"{form[:-3]}y"]
    else:
        lemmas = [form] if previous.tag in ("NNS", "NNPS") else []
    for lemma in lemmas:
        if effect := load_effects().senses(lemma, object="thing"):
            only_verb = not load_effects().classes(lemma)
            return max(effect.positive, effect.negative, only_verb), lemma
    return 0, ""


def _phrase(words: list[Word]) -> list[Word]:
    """The noun phrase with which `words` begin."""
    end = 0
    for at, word in enumerate(words):
        if word.pos in _NOMINAL:
            end = at + 1
        elif word.pos not in _BEFORE_NOUN and word.text != "-":
            break
    return words[:end]


def _attach(word: Word, head: Word, dep: str) -> None:
    if word.head is not word:
        word.head.children.remove(word)
    word.head, word.dep = head, dep
    if head is not word:
        head.children.append(word)
        head.children.sort(key=lambda child: child.i)
