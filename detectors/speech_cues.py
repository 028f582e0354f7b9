"""The words that hand the floor to someone, such as "said", each with its speaker."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from implicata.detectors.mentions import Mention
from implicata.detectors.names import noun_class
from implicata.detectors.words import Word
from implicata.lexicons.discourse import pronouns

_SHARES_SUBJECT = ("conj", "advcl", "xcomp", "pcomp", "prep", "acomp", "dep")
_INFERENCES = ("suggest", "imply", "signal", "point", "continue", "add", "confirm")
"""With a thing as subject these report no speech: "This suggests that ..." is the writer's."""
_SCHEDULES = ("expect", "ask", "tell", "charge")
_LONGEST_APPOSITION = 25
_FARTHEST = 8


@dataclass(slots=True, eq=False)
class Cue:
    """A word such as "said" or "according", with its speaker if the text gives one."""

    word: Word
    kind: str
    speaker: Mention | None
    asserted: bool = True
    """False in "never said that" and "denied that", whose content is nobody's view."""
    complete: bool = False
    """Whether what was said stands in the same sentence."""


class CueFinder:
    def __init__(
        self, words: list[Word], around: Mapping[Word, Mention], speech: Mapping[str, str]
    ) -> None:
        self._words, self._around, self._speech = words, around, speech

    def __call__(self, sentence: list[Word]) -> list[Cue]:
        speech = self._speech
        return [
            cue
            for word in sentence
            if (word.lemma in speech or word.lower in speech or word.lower == "according")
            and (cue := self._cue(word, speech.get(word.lemma) or speech.get(word.lower, "")))
        ]

    def _cue(self, word: Word, kind: str) -> Cue | None:
        if word.lower == "according":
            source = (word.child("prep") or word).child("pobj")
            return Cue(word, "according", self._author(source)) if source else None
        if word.pos == "NOUN":
            if kind == "charge" and word.lemma not in ("charge", "view"):
                return None
            if kind == "deny" and any(child.lower in ("no", "little") for child in word.children):
                return None
            if word.lemma in ("view", "opinion") and word.head.lower == "in" and word.child("poss"):
                return Cue(word.head, "according", self._owner(word))
            return Cue(word, "noun", self._owner(word), kind != "deny")
        if kind == "noun" or word.pos not in ("VERB", "ADJ") or word.dep == "amod":
            return None
        if word.lemma in ("see", "cast", "paint", "view") and not _preposition(word, "as"):
            return None
        subject = self._subject(word)
        if not subject and kind == "say" and word.tag == "VBD":
            subject = self._name_before(word)
        speaker = self._author(subject)
        if speaker and _is_mute(speaker) and (kind != "say" or word.lemma in _INFERENCES):
            return None
        if word.lemma in _SCHEDULES and word.tag == "VBN" and word.child("xcomp"):
            return None
        negated = _is_negated(word, subject)
        if (kind == "deny" and negated) or (word.tag == "VB" and not speaker):
            # "Nobody can deny that", "note that" and "it is fair to say" lead to one's own view.
            return None
        if speaker and speaker.form == "pronoun" and _is_mute(speaker):
            speaker = None
        if word.lemma in ("think", "believe") and word.child("neg"):
            # "She doesn't think it is fair" gives her view: that it is not.
            negated = False
        return Cue(word, kind, speaker, kind != "deny" and not negated)

    def _subject(self, verb: Word) -> Word | None:
        """Who does it, also where the verb borrows its subject, as in "left, saying that"."""
        if agent := verb.child("agent"):
            return agent.child("pobj")
        if verb.pos == "VERB" and verb.child("auxpass") and verb.lemma != "convince":
            return None
        if verb.tag == "VBN" and verb.dep in ("acl", "advcl") and not verb.child("aux"):
            return None
        if verb.tag in ("VBD", "VBZ") and not verb.child("nsubj"):
            # In '"No," said Okafor' the parser may take the speaker for an object.
            after = verb.child("dobj", "npadvmod", "attr", "oprd")
            if after and verb.lemma == "say" and verb.dep != "conj" and after.i > verb.i:
                return after
        for borrowed in range(_FARTHEST):
            subjects = [c for c in verb.children if c.dep in ("nsubj", "nsubjpass")]
            if subjects:
                mention = self._around.get(subjects[-1])
                # In "argues that the cuts hurt, and has vowed", the cuts have not vowed.
                if not (borrowed and verb.dep == "ccomp" and mention and _is_mute(mention)):
                    return subjects[-1]
            if verb.dep in ("acl", "relcl"):
                return None if any(c.tag == "TO" for c in verb.children) else verb.head
            if verb.dep not in _SHARES_SUBJECT and not subjects:
                break
            if verb.dep == "xcomp" and verb.head.lemma == "be":
                break
            # "asked her to say", "quoted her as saying"
            controlled = verb.dep == "xcomp" or verb.lower == "as"
            if controlled and (controller := verb.head.child("dobj")):
                return controller
            verb = verb.head
        return None

    def _name_before(self, verb: Word) -> Word | None:
        """A long title or an apposition can make the parser lose the subject of "said"."""
        before = self._words[max(verb.i - _LONGEST_APPOSITION, 0) : verb.i]
        for word in reversed(before):
            if word.sentence != verb.sentence or word.tag in ("VBD", "VBZ", "``", "''"):
                break
            mention = self._around.get(word)
            if mention and mention.name:
                following = self._words[word.i + 1]
                described = following.text == before[-1].text == "," and mention.type == "person"
                if following is verb or described:
                    return mention.head
        return None

    def _author(self, word: Word | None) -> Mention | None:
        """The mention at `word`; for "Okafor's letter", Okafor."""
        if word is None:
            return None
        if noun_class(word).kind == "text" and (owner := self._owner(word)):
            return owner
        if word.pos == "NUM" and (whole := _preposition(word, "of")):
            word = whole.child("pobj") or word
        return self._around.get(word)

    def _owner(self, noun: Word) -> Mention | None:
        source = _preposition(noun, "by", "from")
        owner = noun.child("poss") or (source and source.child("pobj"))
        if not owner and noun.dep == "dobj" and noun.head.lemma in ("make", "express", "voice"):
            owner = self._subject(noun.head)
        return self._around.get(owner) if owner else None


def _preposition(word: Word, *wanted: str) -> Word | None:
    return next((c for c in word.children if c.dep == "prep" and c.lower in wanted), None)


def _is_mute(mention: Mention) -> bool:
    speaks = mention.animate or mention.name or mention.person
    return not speaks and noun_class(mention.head).kind != "text"


def _is_negated(verb: Word, subject: Word | None) -> bool:
    if verb.dep == "xcomp" and verb.head.lemma in ("decline", "refuse", "fail"):
        return True
    if subject:
        pronoun, article = pronouns().get(subject.lower), subject.child("det")
        if (pronoun and pronoun.case == "negative") or (article and article.lower == "no"):
            return True
    return any(child.dep == "neg" and child.i < verb.i for child in verb.children)
