"""Who speaks a quotation: the tag after it, the words that lead up to it, or the last speaker."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from implicata.detectors.mentions import Mention
from implicata.detectors.names import MODIFIERS
from implicata.detectors.quotations import Paragraphs
from implicata.detectors.speech_cues import Cue
from implicata.detectors.words import Word

_STOPS = frozenset(".!?")
"""The parser's own sentence boundaries often fall on the wrong side of a quote mark."""
_REACH = 60
"""In words: how far from a quotation its speaker is sought."""


@dataclass(slots=True, eq=False)
class Passage:
    """Someone's own words, from index `first` up to `end`."""

    first: int
    end: int
    speaker: Mention | None = None
    outer: Passage | None = None


@dataclass(slots=True)
class SpeakerFinder:
    text: str
    words: list[Word]
    paragraphs: Paragraphs
    around: Mapping[Word, Mention]
    speech: Mapping[str, str]
    cues: dict[Word, Cue]
    frames: dict[Word, Cue]
    passages: list[Passage | None]

    def of_quotation(self, passage: Passage) -> Mention | None:
        inner = [w for w in self.words[passage.first : passage.end] if w.text[-1].isalnum()]
        if not inner:
            return None
        ending = self.text[inner[-1].end : self.words[passage.end - 1].end + 1]
        lead, tail = self._lead(passage.first, passage.outer), self._tail(passage)
        before, after = self._cues(lead), self._cues(tail)
        tag = after[0] if after and _is_tag(after[0], tail, ending, bool(lead)) else None
        if not (tag and tag.speaker) and any(mark in ending for mark in ",?!"):
            tag = self._mangled_tag(tail) or tag
        if tag:
            if lead and lead[0].text == ":":
                # 'She would not comment: "No," she said' reports only what is in the marks.
                self._unframe([word for word in lead if self.frames.get(word) is tag])
            return self._speaker(tag)
        for cue in filter(None, map(self.frames.get, (inner[0], inner[-1]))):
            if self.passages[cue.word.i] is passage.outer and (cue.speaker or lead):
                return self._speaker(cue) if cue.asserted or cue.kind == "deny" else None
        if lead and all(word.text[0].isupper() or len(word.text) < 4 for word in inner):
            # The title of a book or a programme, unless it is introduced as speech.
            before = before if lead[0].text in ",:" else []
            return self._speaker(before[0]) if before else None
        if before:
            return self._speaker(next((cue for cue in before if cue.speaker), before[0]))
        if lead:
            earlier = self._earlier_in_sentence(passage, lead)
            return earlier or (self._actor(lead) if len(inner) > 3 else None)
        if after and "." not in ending:
            return self._speaker(after[0])
        return self._last_speaker(passage) if len(inner) > 2 or not tail else None

    def introducer(self, first: int) -> Cue | None:
        """The "wrote" of "She wrote:", if the word at `first` follows such a sentence."""
        for cue in self._cues(self._lead(first, None)):
            if cue.kind == "say" and not cue.complete and cue.word.dep != "relcl":
                other = cue.speaker and cue.speaker.person not in (1, 2)
                return cue if other and cue.word.tag != "VB" else None
        return None

    def _mangled_tag(self, tail: list[Word]) -> Cue | None:
        """A tag that the parser has misread, by word order: "said Okafor", "Okafor notes"."""
        for i, verb in enumerate(tail[:5]):
            if self.speech.get(verb.lemma) != "say" or verb.lemma == verb.lower:
                continue
            if i:
                speaker = self.around.get(tail[i - 1])
                speaker = speaker if speaker and speaker.first is tail[0] else None
            else:
                near = filter(None, map(self.around.get, tail[1:8]))
                speaker = next((m for m in near if m.head.dep not in (*MODIFIERS, "poss")), None)
            if speaker:
                self._unframe(tail)
                self.cues[verb] = Cue(verb, "say", speaker)
                return self.cues[verb]
        return None

    def _unframe(self, words: list[Word]) -> None:
        for word in words:
            self.frames.pop(word, None)

    def _lead(self, first: int, outer: Passage | None) -> list[Word]:
        """The words of the same sentence before a quotation, nearest first."""
        lead: list[Word] = []
        for word in reversed(self.words[max(first - _REACH, 0) : first]):
            if word.text.isspace():
                if self._ends_paragraph(word) and (lead or self.words[word.i - 1].text != ":"):
                    break
            elif word.text in _STOPS:
                break
            elif self.passages[word.i] is outer:
                if lead and word.sentence != lead[-1].sentence and word.text.endswith("."):
                    break
                lead.append(word)
        return lead if any(word.text[0].isalnum() for word in lead) else []

    def _tail(self, passage: Passage) -> list[Word]:
        tail = []
        for word in self.words[passage.end : passage.end + _REACH]:
            if self.passages[word.i] is not passage.outer or self._ends_paragraph(word):
                break
            if not word.text.isspace():
                tail.append(word)
            if word.text in _STOPS:
                break
        return tail

    def _ends_paragraph(self, word: Word) -> bool:
        at = self.paragraphs.at
        return "\n" in word.text and at(word.end) != at(word.start - 1)

    def _cues(self, words: list[Word]) -> list[Cue]:
        """Verbs of the main clause come first, and nouns last."""
        cues = [self.cues[word] for word in words if word in self.cues]
        return sorted(
            (cue for cue in cues if cue.kind != "noun" or cue.speaker),
            key=lambda cue: (cue.kind == "noun", cue.word.dep in ("relcl", "acl")),
        )

    def _speaker(self, cue: Cue) -> Mention | None:
        speaker = cue.speaker
        if speaker and speaker.person == 1 and (passage := self.passages[speaker.head.i]):
            return passage.speaker
        return speaker if speaker and speaker.person != 2 else None

    def _earlier_in_sentence(self, passage: Passage, lead: list[Word]) -> Mention | None:
        """The fragments quoted in one sentence have one speaker."""
        for earlier in reversed(self.passages[max(lead[-1].i - 1, 0) : passage.first]):
            if earlier and earlier.outer is passage.outer and earlier is not passage.outer:
                finished = any(w.text in _STOPS for w in self.words[earlier.end - 2 : earlier.end])
                return None if finished else earlier.speaker
        return None

    def _actor(self, words: list[Word]) -> Mention | None:
        """The subject of the main clause, if it is someone who can speak."""
        colon = bool(words) and words[0].text == ":"
        main = ("ROOT", "ccomp") if colon else ("ROOT",)
        for word in reversed(words):
            if word.dep == "nsubj" and word.head.dep in main:
                mention = self.around.get(word)
                announced = mention and mention.name and colon
                speaks = mention and (mention.animate or announced) and mention.person not in (1, 2)
                return mention if speaks else None
        return None

    def _last_speaker(self, passage: Passage) -> Mention | None:
        """A quotation that stands alone goes on from the sentence before it."""
        at = passage.first
        new_paragraph = False
        while at and at > passage.first - _REACH and not self.words[at - 1].text[-1].isalnum():
            at -= 1
            new_paragraph |= self._ends_paragraph(self.words[at])
        if not at:
            return None
        previous = self.passages[at - 1]
        if previous and previous is not passage.outer:
            # In a dialogue, a question is answered by someone else.
            asked = "?" in self.text[self.words[at - 1].end : self.words[passage.first].start]
            while previous.outer and previous.outer is not passage.outer:
                previous = previous.outer
            return None if asked and new_paragraph else previous.speaker
        sentence = self._lead(at, passage.outer)
        spoken = [cue for cue in reversed(self._cues(sentence)) if cue.kind != "noun"]
        main = [cue for cue in spoken if cue.word not in self.frames and cue.speaker]
        if main:
            cue = min(main, key=lambda cue: (cue.kind != "say", cue.word.dep != "ROOT"))
            return None if new_paragraph and cue.word.lemma == "ask" else self._speaker(cue)
        return self._actor(sentence)


def _is_tag(cue: Cue, tail: list[Word], ending: str, embedded: bool) -> bool:
    """Whether the words after a quotation are its "she said"."""
    subject = cue.speaker and cue.speaker.head.head is cue.word
    if cue.word.dep in ("relcl", "acl") or tail[0].pos in ("CCONJ", "SCONJ"):
        return False
    if embedded and not (subject and cue.speaker and cue.speaker.head.i >= tail[0].i):
        return False
    own_content = any(c.dep == "ccomp" and c.i > cue.word.i for c in cue.word.children)
    if "," in ending:
        return cue.kind in ("say", "according") or not embedded
    if "." in ending and tail[0].text[0].isupper():
        return cue.kind == "say" and len(tail) < 6 and tail[-1].text == "." and not embedded
    return cue.kind in ("say", "according") and not own_content
